INSERT INTO sketch_key SELECT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())
WHERE NOT EXISTS (SELECT FROM sketch_key);

CREATE OR REPLACE VIEW semcat_private.present_columns AS
SELECT column_id FROM columns c JOIN tables t USING (table_id) WHERE NOT c.retired AND NOT t.retired;

-- Each table's primary key, if it has one.
CREATE OR REPLACE VIEW semcat_private.current_keys AS
SELECT DISTINCT ON (table_id) table_id, column_ids, confidence, declared, evidence,
       CASE WHEN declared THEN 'source' ELSE 'model' END AS decided_by
FROM keys
WHERE confidence >= 0.5
  AND cardinality(column_ids) = (SELECT count(*) FROM present_columns WHERE column_id = ANY (column_ids))
ORDER BY table_id, confidence DESC, column_ids;

-- One row for each foreign key. Its id follows from its columns, and is exact as a JSON number.
CREATE OR REPLACE VIEW semcat_private.current_relationships AS
SELECT hashtextextended(from_column_ids::text || to_column_ids::text, 0) & (1::bigint << 53) - 1 AS relationship_id,
       from_table_id, to_table_id, from_column_ids, to_column_ids, confidence, declared, evidence,
       cardinality, condition, CASE WHEN declared THEN 'source' ELSE 'model' END AS decided_by
FROM relationships
WHERE NOT EXISTS (SELECT FROM unnest(from_column_ids || to_column_ids) AS own (column_id)
                  WHERE NOT EXISTS (SELECT FROM present_columns p WHERE p.column_id = own.column_id OFFSET 0));

CREATE OR REPLACE VIEW semcat.relationships AS
SELECT pair.from_column_id, pair.to_column_id, r.confidence, r.declared, r.evidence,
       r.from_table_id, fs.name AS from_source, ft.schema_name AS from_schema,
       ft.table_name AS from_table, fc.name AS from_column,
       r.to_table_id, ts.name AS to_source, tt.schema_name AS to_schema,
       tt.table_name AS to_table, tc.name AS to_column,
       r.relationship_id, pair.position::integer, r.cardinality, r.condition, r.decided_by
FROM current_relationships r
CROSS JOIN unnest(r.from_column_ids, r.to_column_ids) WITH ORDINALITY AS pair (from_column_id, to_column_id, position)
JOIN columns fc ON fc.column_id = pair.from_column_id
JOIN tables ft ON ft.table_id = r.from_table_id
JOIN sources fs ON fs.source_id = ft.source_id
JOIN columns tc ON tc.column_id = pair.to_column_id
JOIN tables tt ON tt.table_id = r.to_table_id
JOIN sources ts ON ts.source_id = tt.source_id;
COMMENT ON VIEW semcat.relationships IS
'Each column that refers to a key, with that key. A declared foreign key has confidence 1, and a row for each of its columns. The others were inferred, and evidence says from what.';

CREATE OR REPLACE VIEW semcat.type_relationships AS
SELECT f.type_id AS from_type_id, f.name AS from_type, t.type_id AS to_type_id, t.name AS to_type,
       count(*) AS relationship_count, max(r.confidence) AS confidence, bool_or(r.declared) AS declared,
       string_agg(DISTINCT r.from_column, ', ' ORDER BY r.from_column) AS via
FROM semcat.relationships r
JOIN table_types ft ON ft.table_id = r.from_table_id
JOIN entity_types f ON f.type_id = ft.type_id
JOIN table_types tt ON tt.table_id = r.to_table_id
JOIN entity_types t ON t.type_id = tt.type_id
GROUP BY f.type_id, f.name, t.type_id, t.name;
COMMENT ON VIEW semcat.type_relationships IS
'The relationships rolled up to entity types, such as Order to Customer. via names the referring columns, and confidence is the highest among them.';
