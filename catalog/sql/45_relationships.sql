INSERT INTO sketch_key SELECT uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())
WHERE NOT EXISTS (SELECT FROM sketch_key);

CREATE OR REPLACE VIEW semcat_private.present_columns AS
SELECT column_id FROM columns c JOIN tables t USING (table_id) WHERE NOT c.retired AND NOT t.retired;

-- Decisions are read here, not copied, so they show at once.
-- Each table's primary key, if it has one. An accepted one that semcat knew of keeps its order.
CREATE OR REPLACE VIEW semcat_private.current_keys AS
SELECT DISTINCT ON (table_id) * FROM (
    SELECT table_id, column_ids, confidence, declared, evidence,
           CASE WHEN declared THEN 'source' ELSE 'model' END AS decided_by
    FROM keys k
    WHERE confidence >= 0.5
      AND cardinality(column_ids) = (SELECT count(*) FROM present_columns WHERE column_id = ANY (column_ids))
      AND NOT EXISTS (SELECT FROM decided_keys d
                      WHERE d.table_id = k.table_id AND d.column_ids @> k.column_ids AND d.column_ids <@ k.column_ids)
    UNION ALL
    SELECT d.table_id, coalesce(k.column_ids, d.column_ids), 1::real, k.declared IS TRUE,
           concat_ws('; ', 'accepted by ' || d.decided_by, k.evidence), 'steward'
    FROM decided_links d
    LEFT JOIN keys k ON d.table_id = k.table_id AND d.column_ids @> k.column_ids AND d.column_ids <@ k.column_ids
    WHERE (d.kind, d.verdict) = ('primary_key', 'accept')) found
ORDER BY table_id, decided_by = 'steward' DESC, confidence DESC, column_ids;

CREATE OR REPLACE VIEW semcat.keys AS
SELECT k.table_id, c.column_id, own.position::integer, k.declared, k.confidence,
       t.source, t.schema_name, t.table_name, c.name AS column_name, k.evidence, k.decided_by
FROM current_keys k
JOIN named_tables t USING (table_id)
CROSS JOIN unnest(k.column_ids) WITH ORDINALITY AS own (column_id, position)
JOIN columns c USING (column_id);
COMMENT ON VIEW semcat.keys IS
'Each table''s primary key, with a row for each of its columns, in the order of position. decided_by is source for a declared key and steward for an accepted one, which both have confidence 1, and model for an inferred one.';

-- Equal for two foreign keys that list the same pairs of columns in any order.
CREATE OR REPLACE FUNCTION semcat_private.column_pairs(from_ids bigint[], to_ids bigint[]) RETURNS bigint[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT ARRAY[a, b] FROM unnest(from_ids, to_ids) AS pair (a, b) ORDER BY 1);

-- One row for each foreign key. Its id follows from its columns, and is exact as a JSON number.
CREATE OR REPLACE VIEW semcat_private.current_relationships AS
SELECT hashtextextended(from_column_ids::text || to_column_ids::text, 0) & (1::bigint << 53) - 1 AS relationship_id, *
FROM (
    SELECT from_table_id, to_table_id, from_column_ids, to_column_ids, confidence, declared, evidence,
           cardinality, condition, CASE WHEN declared THEN 'source' ELSE 'model' END AS decided_by
    FROM relationships r
    WHERE NOT EXISTS (SELECT FROM unnest(from_column_ids || to_column_ids) AS own (column_id)
                      WHERE NOT EXISTS (SELECT FROM present_columns p WHERE p.column_id = own.column_id OFFSET 0))
      -- An accepted key displaces the guesses for its columns, but not a polymorphic key's other parts.
      AND NOT EXISTS (SELECT FROM decided_relationships d
                      WHERE d.from_table_id = r.from_table_id
                        AND d.from_column_ids @> r.from_column_ids AND d.from_column_ids <@ r.from_column_ids
                        AND (d.verdict = 'accept' AND NOT r.declared AND r.condition IS NULL
                             OR column_pairs(d.from_column_ids, d.to_column_ids) = column_pairs(r.from_column_ids, r.to_column_ids))
                      OFFSET 0)
    UNION ALL
    SELECT d.table_id, d.other_table_id,
           coalesce(r.from_column_ids, d.column_ids), coalesce(r.to_column_ids, d.other_column_ids),
           1::real, r.declared IS TRUE, concat_ws('; ', 'accepted by ' || d.decided_by, r.evidence),
           coalesce(r.cardinality, CASE
               WHEN EXISTS (SELECT FROM current_keys k WHERE k.table_id = d.table_id AND k.column_ids <@ d.column_ids)
                 OR EXISTS (SELECT FROM columns c JOIN tables t USING (table_id) LEFT JOIN profiles p USING (column_id)
                            WHERE c.column_id = ANY (d.column_ids)
                              AND (c.is_unique OR p.distinct_ratio = 1 AND p.sampled_rows >= t.row_count))
               THEN 'one_to_one' ELSE 'many_to_one' END),
           r.condition, 'steward'
    FROM decided_links d
    LEFT JOIN LATERAL (SELECT * FROM relationships
                       WHERE (from_table_id, to_table_id) = (d.table_id, d.other_table_id)
                         AND column_pairs(from_column_ids, to_column_ids) = column_pairs(d.column_ids, d.other_column_ids)
                       ORDER BY from_column_ids LIMIT 1) r ON true
    WHERE (d.kind, d.verdict) = ('relationship', 'accept')) found;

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
'Each column that refers to a key, with that key''s column. The columns of one foreign key share its relationship_id, in the order of position: join on them all. cardinality is one_to_one or many_to_one. A polymorphic key has a relationship for each table that it refers to, and condition is the SQL that those referring rows meet. decided_by is source for a declared key and steward for an accepted one, which both have confidence 1, and model for an inferred one, where evidence says from what.';

CREATE OR REPLACE VIEW semcat.type_relationships AS
SELECT f.type_id AS from_type_id, f.name AS from_type, t.type_id AS to_type_id, t.name AS to_type,
       count(DISTINCT r.relationship_id) AS relationship_count, max(r.confidence) AS confidence, bool_or(r.declared) AS declared,
       string_agg(DISTINCT r.from_column, ', ' ORDER BY r.from_column) AS via
FROM semcat.relationships r
JOIN table_types ft ON ft.table_id = r.from_table_id
JOIN entity_types f ON f.type_id = ft.type_id
JOIN table_types tt ON tt.table_id = r.to_table_id
JOIN entity_types t ON t.type_id = tt.type_id
GROUP BY f.type_id, f.name, t.type_id, t.name;
COMMENT ON VIEW semcat.type_relationships IS
'The relationships rolled up to entity types, such as Order to Customer. relationship_count counts foreign keys, via names the referring columns, and confidence is the highest among them.';
