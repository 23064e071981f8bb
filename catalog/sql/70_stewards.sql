CREATE OR REPLACE VIEW semcat.data_subjects AS
SELECT j.table_id, s.name AS source, t.schema_name, t.table_name, 
       round((j.about + j.linked * (1 - j.about))::numeric, 2)::real AS about_people,
       p.table_id AS person_table_id, p.schema_name AS person_schema, p.table_name AS person_table,
       -- A path passes a table once, so the columns between two tables are those of one key.
       (SELECT string_agg(concat(pairs, ' AND ' || quote_ident(k.table_name) || '.' || (
                   SELECT condition FROM relationships r
                   WHERE (r.from_column_ids, r.to_column_ids) = (from_ids, to_ids))), ', ' ORDER BY step)
        FROM (SELECT min(n) AS step, ft.table_name,
                     array_agg(from_id ORDER BY n) AS from_ids, array_agg(to_id ORDER BY n) AS to_ids,
                     string_agg(format('%I.%I = %I.%I', ft.table_name, fc.identifier, tt.table_name, tc.identifier),
                                ' AND ' ORDER BY n) AS pairs
              FROM unnest(j.from_column_ids, j.to_column_ids) WITH ORDINALITY AS pair (from_id, to_id, n)
              JOIN columns fc ON fc.column_id = from_id JOIN tables ft ON ft.table_id = fc.table_id
              JOIN columns tc ON tc.column_id = to_id JOIN tables tt ON tt.table_id = tc.table_id
              GROUP BY ft.table_id, tt.table_id) k) AS joins
FROM table_subjects j
JOIN tables t USING (table_id)
JOIN sources s USING (source_id)
LEFT JOIN tables p ON p.table_id = j.person_table_id AND NOT p.retired
WHERE NOT t.retired;
COMMENT ON VIEW semcat.data_subjects IS
'Whose rows each table holds. about_people is the probability that they are people or about people. person_table is the table of people that joins lead to, in order; a table of people is its own.';

CREATE OR REPLACE VIEW semcat.personal_data AS
SELECT table_id, source, schema_name, table_name,
       (SELECT entity_type FROM semcat.tables t WHERE t.table_id = c.table_id) AS entity_type,
       (SELECT row_count FROM tables t WHERE t.table_id = c.table_id) AS row_count,
       count(*) FILTER (WHERE sensitivity = 'personal') AS personal_columns,
       count(*) FILTER (WHERE sensitivity = 'secret') AS secret_columns,
       count(*) FILTER (WHERE sensitivity IS NULL) AS unassessed_columns,
       count(*) FILTER (WHERE sensitivity <> 'none' AND decided_by = 'steward') AS reviewed_columns,
       string_agg(identifier, ', ' ORDER BY position) FILTER (WHERE sensitivity <> 'none') AS column_names,
       string_agg(DISTINCT semantic_type, ', ' ORDER BY semantic_type)
           FILTER (WHERE sensitivity <> 'none') AS semantic_types,
       (SELECT string_agg(DISTINCT k.data_category, ', ' ORDER BY k.data_category) FROM categories k
        WHERE k.name = ANY (string_to_array(string_agg(array_to_string(c.category || c.other_categories, ' '), ' '), ' ')))
           AS data_categories,
       count(*) FILTER (WHERE special_category) AS special_columns
FROM semcat.columns c
WHERE sensitivity IS DISTINCT FROM 'none' AND (SELECT require_whole())
GROUP BY table_id, source, schema_name, table_name;
COMMENT ON VIEW semcat.personal_data IS
'One row for each table that has personal or secret columns, or columns that could not be assessed. reviewed_columns counts the sensitive ones on which a steward has decided, and special_columns those of a special category. On a damaged catalog it raises an error.';

CREATE OR REPLACE VIEW semcat.personal_data_by_source AS
SELECT source,
       count(DISTINCT table_id) AS table_count,
       count(DISTINCT table_id) FILTER (WHERE sensitivity <> 'none') AS sensitive_tables,
       count(*) AS column_count,
       count(*) FILTER (WHERE sensitivity = 'personal') AS personal_columns,
       count(*) FILTER (WHERE sensitivity = 'secret') AS secret_columns,
       count(*) FILTER (WHERE sensitivity IS NULL) AS unassessed_columns,
       count(*) FILTER (WHERE sensitivity <> 'none' AND decided_by = 'steward') AS reviewed_columns,
       (SELECT string_agg(DISTINCT k.data_category, ', ' ORDER BY k.data_category) FROM categories k
        WHERE k.name = ANY (string_to_array(string_agg(array_to_string(c.category || c.other_categories, ' '), ' '), ' ')))
           AS data_categories,
       count(*) FILTER (WHERE special_category) AS special_columns
FROM semcat.columns c
WHERE (SELECT require_whole())
GROUP BY source;
COMMENT ON VIEW semcat.personal_data_by_source IS
'How much of each source is personal or secret, and how much of that a steward has decided on. On a damaged catalog it raises an error.';

CREATE OR REPLACE VIEW semcat.hierarchy AS
SELECT y.type_id, y.parent_id, y.name, y.depth, y.path, repeat('  ', y.depth - 1) || y.name AS outline,
       y.table_count, y.total_table_count, below.row_count AS total_row_count,
       own.column_count AS total_column_count, own.sensitive_columns AS total_sensitive_columns,
       below.confidence AS mean_confidence
FROM semcat.taxonomy y,
     LATERAL (SELECT array_agg(t.table_id) AS table_ids, sum(t.row_count)::bigint AS row_count,
                     avg(t.confidence)::real AS confidence
              FROM type_closure c JOIN semcat.tables t ON t.type_id = c.descendant_id
              WHERE c.ancestor_id = y.type_id) below,
     LATERAL (SELECT count(*) AS column_count,
                     count(*) FILTER (WHERE sensitivity <> 'none') AS sensitive_columns
              FROM semcat.columns WHERE table_id = ANY (below.table_ids)) own
ORDER BY string_to_array(y.path, ' > ');
COMMENT ON VIEW semcat.hierarchy IS
'The entity types in tree order, with outline indented by depth. Each total, and mean_confidence, is over the tables of the type and of its subtypes.';

CREATE OR REPLACE VIEW semcat.coverage AS
SELECT r.run_id, r.command, r.started_at, r.model, r.taxonomy,
       (m.figures -> 'tables')::bigint AS table_count,
       (m.figures -> 'typed_tables')::real AS typed_tables,
       (m.figures -> 'table_confidence')::real AS table_confidence,
       (m.figures -> 'columns')::bigint AS column_count,
       (m.figures -> 'typed_columns')::real AS typed_columns,
       (m.figures -> 'column_confidence')::real AS column_confidence,
       (m.figures -> 'assessed_columns')::real AS assessed_columns
FROM runs r
JOIN (SELECT run_id, jsonb_object_agg(metric, value) AS figures
      FROM metrics WHERE scope = 'coverage' GROUP BY run_id) m USING (run_id);
COMMENT ON VIEW semcat.coverage IS
'The catalog as each run that inferred anything left it: the shares of tables and of columns that have a type, the mean confidence of those types, and the share of columns whose sensitivity was assessed. The column figures are the model''s, before stewards'' decisions.';
