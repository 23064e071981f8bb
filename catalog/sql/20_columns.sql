-- A decision that lowers a sensitivity holds until the column has a finding that the steward did not see.
-- So does one on a category, which is passed as no value, and one for personal data until it turns special.
-- none, personal and secret are in alphabetical order, here and below.
CREATE OR REPLACE FUNCTION semcat_private.is_reopened(
    value text, verdict text, seen text[], sensitivity text, findings text[])
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (NOT findings <@ seen
        AND CASE verdict WHEN 'accept' THEN value < sensitivity
                                         OR value = 'personal' AND 'special' = ANY (findings) AND 'special' <> ALL (seen)
                         ELSE value BETWEEN 'personal' AND sensitivity END) IS TRUE;

-- Decisions are read here, not copied, so one made in SQL shows at once. Another type than the
-- classifier's can raise a column's sensitivity; only a decision on the sensitivity lowers it.
CREATE OR REPLACE VIEW semcat.columns AS
SELECT c.column_id, c.table_id, s.name AS source, t.schema_name, t.table_name, c.position,
       c.name AS column_name, c.identifier, c.data_type,
       CASE WHEN d.accepted IS NOT NULL THEN d.accepted
            WHEN d.rejected @> ARRAY[coalesce(g.semantic_type, y.semantic_type)] THEN NULL
            WHEN g.column_id IS NOT NULL THEN g.semantic_type
            ELSE y.semantic_type END AS semantic_type,
       CASE WHEN d.accepted IS NOT NULL THEN 1
            WHEN d.rejected @> ARRAY[coalesce(g.semantic_type, y.semantic_type)] THEN NULL
            WHEN g.column_id IS NOT NULL THEN g.confidence
            ELSE y.confidence END AS confidence,
       l.sensitivity,
       k.cluster_id, a.attribute_id,
       CASE WHEN d.summary IS NULL THEN 'model' ELSE 'steward' END AS decided_by,
       CASE WHEN d.accepted IS NOT NULL AND d.reopened IS NULL THEN d.summary
            ELSE nullif(concat_ws('; ', d.summary, d.reopened, coalesce(g.evidence, y.evidence), nullif(y.reason, '')), '')
            END AS evidence,
       c.comment, c.primary_key, p.null_ratio, p.distinct_ratio, p.mean_length, p.sampled_rows,
       d.accepted IS NOT NULL AS type_is_accepted,
       q.data_category, CASE l.sensitivity WHEN 'none' THEN false ELSE q.special_category OR 
           o.others && ARRAY(SELECT name FROM categories WHERE special_category) END AS special_category,
       y.rows_checked, q.name AS category, y.probability AS sensitive_probability,
       nullif(y.reason, '') AS sensitivity_evidence, o.others AS other_categories
FROM columns c
JOIN tables t USING (table_id)
JOIN sources s USING (source_id)
LEFT JOIN profiles p USING (column_id)
LEFT JOIN typings y USING (column_id)
LEFT JOIN suggestions g USING (column_id)
LEFT JOIN cluster_members k USING (column_id)
LEFT JOIN attribute_members a USING (column_id)
LEFT JOIN LATERAL (
    SELECT (array_agg(value ORDER BY decided_at DESC, value)
                FILTER (WHERE kind = 'semantic_type' AND verdict = 'accept'))[1] AS accepted,
           array_agg(value) FILTER (WHERE kind = 'semantic_type' AND verdict = 'reject') AS rejected,
           (array_agg(value ORDER BY decided_at DESC, value)
                FILTER (WHERE kind = 'sensitivity' AND verdict = 'accept' AND holds))[1] AS sensitivity,
           array_agg(value) FILTER (WHERE kind = 'sensitivity' AND verdict = 'reject' AND holds) AS not_sensitivity,
           (array_agg(value ORDER BY decided_at DESC, value)
                FILTER (WHERE kind = 'category' AND verdict = 'accept' AND holds))[1] AS category,
           array_agg(value) FILTER (WHERE kind = 'category' AND verdict = 'reject') AS not_category,
           string_agg(told, '; ' ORDER BY kind, value) FILTER (WHERE holds) AS summary,
           string_agg(told || ' is reopened', '; ' ORDER BY value) FILTER (WHERE NOT holds) AS reopened
    FROM (SELECT *, NOT is_reopened(CASE kind WHEN 'category' THEN '' ELSE value END, verdict, seen, y.sensitivity, y.findings) AS holds,
                 format('%s %s %sed by %s', replace(kind, 'semantic_', ''), value, verdict, decided_by) AS told
          FROM decisions
          WHERE (source, schema_name, table_name, column_name) = (s.name, t.schema_name, t.table_name, c.identifier)
            AND kind IN ('semantic_type', 'sensitivity', 'category')) made) d ON true
LEFT JOIN column_types z ON z.name = coalesce(d.accepted, g.semantic_type) AND z.name IS DISTINCT FROM y.semantic_type
LEFT JOIN categories b ON b.name = coalesce(d.category, z.category, y.categories[1]) AND (d.not_category @> ARRAY[b.name]) IS NOT TRUE
CROSS JOIN LATERAL (SELECT greatest(y.sensitivity, g.sensitivity, nullif(z.least_sensitivity, 'none'),
                                    CASE WHEN d.category IS NOT NULL THEN b.sensitivity END) AS level) m
CROSS JOIN LATERAL (SELECT CASE WHEN d.sensitivity IS NOT NULL THEN d.sensitivity
                                WHEN d.not_sensitivity @> ARRAY[m.level] THEN CASE m.level WHEN 'personal' THEN 'none' END
                                ELSE m.level END AS sensitivity) l
LEFT JOIN categories q ON q.name = CASE l.sensitivity WHEN b.sensitivity THEN b.name WHEN 'personal' THEN 'other'
                                                      WHEN 'secret' THEN 'system_credential' END
CROSS JOIN LATERAL (SELECT CASE WHEN q.name IS NULL OR d.category IS NOT NULL THEN '{}'
                                ELSE array_remove(y.categories[2:], q.name) END AS others) o
WHERE NOT c.retired AND NOT t.retired;
COMMENT ON VIEW semcat.columns IS
'One row for each column, with what it holds. column_name is the header as written, and identifier is its name in SQL. A null semantic_type is unknown, and a null sensitivity is not assessed. decided_by is steward while a decision on either holds. The ratios are of the sample. A flagged column has a category, with its Fideslang key in data_category, and other_categories if its cells hold more; special_category says that one of them falls under the GDPR''s articles 9 and 10. rows_checked is how many rows were searched, and sensitive_probability and sensitivity_evidence are the model''s, before decisions. The latter also says why a column is not assessed.';

CREATE OR REPLACE VIEW semcat.column_types AS
SELECT y.name, y.parent, y.description, y.sensitivity, coalesce(used.count, 0) AS column_count, y.origin
FROM (SELECT name, parent, description, sensitivity,
             CASE WHEN definition IS NULL THEN 'builtin' ELSE 'file' END AS origin
      FROM column_types
      UNION ALL
      SELECT DISTINCT value, NULL, '', 'none', 'steward' FROM decisions
      WHERE kind = 'semantic_type' AND verdict = 'accept' AND value NOT IN (SELECT name FROM column_types)) y
LEFT JOIN (SELECT semantic_type, count(*) FROM semcat.columns GROUP BY 1) used
       ON used.semantic_type = y.name;
COMMENT ON VIEW semcat.column_types IS
'The semantic types that a column can have, and how many columns have each. origin is builtin, file (from `semcat column-types add`) or steward (first named in a decision).';

CREATE OR REPLACE VIEW semcat.categories AS
SELECT name, title, data_category, special_category, sensitivity FROM categories;
COMMENT ON VIEW semcat.categories IS
'What a flagged column can hold. data_category is the key in Fideslang, and special_category marks those of the GDPR''s articles 9 and 10.';

CREATE OR REPLACE VIEW semcat.column_clusters AS
SELECT k.cluster_id, k.label, m.size
FROM clusters k,
     LATERAL (SELECT count(*) AS size FROM cluster_members WHERE cluster_id = k.cluster_id) m
WHERE m.size > 0;
COMMENT ON VIEW semcat.column_clusters IS
'Groups of columns that hold the same kind of thing, named or not. Their ids change between runs.';
