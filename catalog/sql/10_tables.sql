CREATE OR REPLACE VIEW semcat.tables AS
SELECT t.table_id, s.name AS source, t.schema_name, t.table_name,
       CASE WHEN s.is_local THEN format('%I.%I', t.relation_schema, t.relation_name) END AS relation,
       t.origin, t.row_count, t.row_count_is_estimate,
       subject.name AS subject_column,
       own.type_id, own.name AS entity_type, top.type_id AS top_type_id, top.name AS top_type,
       typed.confidence, t.comment, t.error, e.subject_column_id, t.notes,
       r.role AS table_role, owner.table_id AS belongs_to_id, owner.table_name AS belongs_to, r.is_part,
       r.description AS table_description, r.evidence AS type_evidence
FROM tables t
JOIN sources s USING (source_id)
LEFT JOIN table_embeddings e
       ON e.table_id = t.table_id AND e.index_id = (SELECT index_id FROM indexes WHERE is_live)
LEFT JOIN columns subject ON subject.column_id = e.subject_column_id
LEFT JOIN table_types typed ON typed.table_id = t.table_id
LEFT JOIN entity_types own ON own.type_id = typed.type_id
LEFT JOIN entity_types top ON top.type_id = own.top_type_id
LEFT JOIN table_roles r ON r.table_id = t.table_id
LEFT JOIN tables owner ON owner.table_id = r.owner_id AND NOT owner.retired
WHERE NOT t.retired;
COMMENT ON VIEW semcat.tables IS
'One row for each table, with what it is about. table_role is entity, event, link, detail, lookup or log. A link, a detail or a log may belong to another table; if is_part, its entity_type is what it is about, and its rows are not such things. relation is the name to select from, and null for a table in another database. For a file, schema_name is its folder within the source, origin is its path, and notes says what loading it left out or could not settle.';
