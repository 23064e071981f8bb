-- Ranks the review queue. An item's score is the doubt that deciding it would settle, in columns.
DELETE FROM priorities p
WHERE kind NOT IN ('semantic_type', 'sensitivity')
   OR NOT EXISTS (SELECT FROM columns c WHERE c.column_id = p.column_id AND NOT retired AND NOT {chosen});

WITH chosen AS MATERIALIZED (
    SELECT column_id, table_id, source, schema_name, table_name, position, identifier, semantic_type, confidence,
           sensitivity, sensitive_probability AS chance, category,
           type_is_accepted OR decided_by = 'steward' AND semantic_type IS NULL AS is_decided,
           (sampled_rows > 0 AND null_ratio < 1) IS TRUE AS has_values
    FROM semcat.columns WHERE {chosen}),
-- Columns of one cluster and one type are alike, and a decision on one spreads to the rest. So their
-- uncertainty adds up for the most typical, and counts less for each further one. Those with no values are
-- in a cluster apart. Uncertainty is in whole thousandths, so that its sums do not depend on the order of the rows.
fresh AS (
    SELECT c.*, coalesce(semantic_type, '') AS value, k.closeness,
           CASE WHEN has_values THEN coalesce(k.cluster_id, 0) ELSE -1 - coalesce(k.cluster_id, 0) END AS cluster_id,
           CASE WHEN NOT is_decided
                THEN ((1 - coalesce(confidence, 0.3)) * CASE sensitivity WHEN 'none' THEN 1000 ELSE 2000 END)::integer
           END AS uncertainty
    FROM chosen c LEFT JOIN cluster_members k USING (column_id)),
kept AS (
    SELECT cluster_id, value, count(*) AS size, count(uncertainty) AS open, sum(uncertainty) AS total
    FROM priorities WHERE kind = 'semantic_type' GROUP BY 1, 2),
-- A key or a table's type bears on all its table's columns.
of_tables (kind, table_id, column_id, value, confidence) AS (
    SELECT 'relationship', from_table_id, from_column_ids[1],
           (link_value(NULL, from_column_ids, 'references', NULL, to_column_ids)).value, confidence
    FROM relationships
    WHERE confidence < 0.9 AND (from_column_ids || to_column_ids) <@ ARRAY(
        SELECT column_id FROM present_columns WHERE column_id = ANY (from_column_ids || to_column_ids))
    UNION ALL
    SELECT 'primary_key', table_id, column_ids[1], (link_value(NULL, column_ids, NULL, NULL, NULL)).value, confidence
    FROM (SELECT DISTINCT ON (table_id) * FROM keys ORDER BY table_id, confidence DESC, column_ids) likeliest
    WHERE confidence >= 0.5 AND confidence < 0.9
      AND column_ids <@ ARRAY(SELECT column_id FROM present_columns WHERE column_id = ANY (column_ids))
    UNION ALL
    SELECT 'entity_type', table_id, c.column_id, y.name, confidence
    FROM table_types JOIN entity_types y USING (type_id) JOIN columns c USING (table_id)
    WHERE confidence < 0.9 AND c.position = 1 AND NOT c.retired),
-- Items are one group if they have the same source, table name but for digits, kind and subject, which has the guess.
items (column_id, table_id, kind, value, subject, cluster_id, uncertainty, others, category, confidence, score, tier) AS (
    SELECT column_id, table_id, 'semantic_type', value, (identifier, value)::text, cluster_id, uncertainty,
           coalesce(open, 0) + count(uncertainty) OVER alike - (uncertainty IS NOT NULL)::integer, NULL, NULL::real,
           (coalesce(total, 0) + coalesce(sum(uncertainty) OVER alike, 0))::float8 / 1000
           / (coalesce(size, 0) + row_number() OVER alike) ^ 2, has_values::integer
    FROM fresh LEFT JOIN kept USING (cluster_id, value)
    WINDOW alike AS (
        PARTITION BY cluster_id, value
        ORDER BY uncertainty IS NOT NULL, closeness * uncertainty DESC NULLS LAST,
                 source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C", position
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
    UNION ALL
    -- Doubt about a column that is not flagged counts double.
    SELECT column_id, table_id, 'sensitivity', coalesce(y.sensitivity, 'personal'),
           (identifier, y.sensitivity, y.findings)::text, 0, NULL, 0, coalesce(y.categories[1], category), chance,
           least(chance, 1 - chance) * CASE WHEN y.sensitivity IS NULL THEN 2 ELSE 1 END,
           CASE WHEN NOT has_values THEN 0 WHEN chance BETWEEN 0.2 AND 0.8 THEN 2 ELSE 1 END
    FROM chosen JOIN typings y USING (column_id) WHERE chance IS NOT NULL AND y.sensitivity IS DISTINCT FROM 'none'
    UNION ALL
    SELECT column_id, table_id, kind, value,
           CASE kind WHEN 'entity_type' THEN value
                     ELSE (SELECT (columns, other[1], nullif(other[2], schema_name), translate(other[3], '0123456789', ''),
                                   other_columns)::text FROM read_value(value)) END,
           0, NULL, 0, NULL, confidence,
           (1 - confidence) * (SELECT count(*) FROM columns WHERE table_id = t.table_id AND NOT retired),
           ((row_count > 0) IS NOT FALSE)::integer
    FROM of_tables JOIN (SELECT table_id, schema_name, row_count FROM tables) t USING (table_id)),
grouped AS (
    SELECT i.*, source_id,
           hashtextextended((s.name, translate(table_name, '0123456789', ''), i.kind, subject, category)::text, 0)
               & (1::bigint << 53) - 1 AS group_id
    FROM items i JOIN tables t USING (table_id) JOIN sources s USING (source_id) WHERE NOT t.retired)
INSERT INTO priorities (column_id, kind, value, source_id, group_id, cluster_id, uncertainty, others, category, confidence, priority)
SELECT column_id, kind, value, source_id, group_id, cluster_id, uncertainty, others, category, confidence,
       -- What has no values comes last, below 0. A group has one priority.
       coalesce((SELECT priority FROM priorities p WHERE p.group_id = g.group_id LIMIT 1),
                max(CASE tier WHEN 0 THEN -1 / (1 + score) WHEN 1 THEN least(score, 1e5) ELSE 1e5 * (1 + score) END)
                    OVER (PARTITION BY group_id))
FROM grouped g ON CONFLICT DO NOTHING;
