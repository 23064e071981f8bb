-- table_id is the derived table, and other_table_id the one to keep.
CREATE OR REPLACE VIEW semcat_private.proposed_overlaps AS
SELECT f.table_id, f.other_table_id, f.kind, f.confidence,
       f.evidence || CASE WHEN is_itself THEN '; it may be the other itself, scanned twice' ELSE '' END AS evidence,
       'model' AS decided_by, share_found, share_equal,
       -- A link table's rows may all be in a wide one that was built from it. Such claims are weak.
       CASE WHEN NOT is_itself AND (f.confidence >= 0.9 OR NOT is_redundant) THEN is_redundant END AS is_redundant
FROM found_overlaps f
JOIN (tables t JOIN sources ts USING (source_id)) ON t.table_id = f.table_id
JOIN (tables o JOIN sources os USING (source_id)) ON o.table_id = f.other_table_id,
-- Two sources can be one database, or a folder and a part of it.
LATERAL (SELECT (t.hint, t.table_name) = (o.hint, o.table_name) AND t.source_id <> o.source_id
                AND (t.origin IS NULL OR ts.location ^@ os.location OR os.location ^@ ts.location)) twice (is_itself)
UNION ALL
SELECT v.table_id, t.table_id, 'view_of', 1, 'its query reads the other', 'source', NULL, NULL, NULL
FROM tables v, unnest(v.reads) AS hint JOIN tables t USING (hint) WHERE t.source_id = v.source_id
UNION ALL
-- To drop a child is to take its rows out of the parent too.
SELECT c.table_id, t.table_id, 'subset', 1, 'it inherits from the other, which shows its rows but does not hold them',
       'source', 1, 1, false
FROM tables c, unnest(c.inherits) AS hint JOIN tables t USING (hint) WHERE t.source_id = c.source_id
UNION ALL
(SELECT DISTINCT ON (r.from_table_id, r.to_table_id)
        r.from_table_id, r.to_table_id, 'extends', least(r.confidence, own.confidence, theirs.confidence),
        'its primary key refers to the other''s, and columns that it adds: ' || headers.added,
        CASE WHEN r.declared AND own.declared AND theirs.declared THEN 'source' ELSE 'model' END, NULL, NULL, false
 FROM current_relationships r
 -- A join would work out every table's key again for each relationship.
 CROSS JOIN LATERAL (SELECT * FROM current_keys WHERE table_id = r.from_table_id OFFSET 0) own
 CROSS JOIN LATERAL (SELECT * FROM current_keys WHERE table_id = r.to_table_id OFFSET 0) theirs
 CROSS JOIN LATERAL (
     SELECT count(*) FILTER (WHERE NOT is_shared) AS added, count(*) FILTER (WHERE is_shared) AS shared
     FROM columns c, LATERAL (SELECT EXISTS (
         SELECT FROM columns o WHERE (o.table_id, o.identifier, o.retired) = (r.to_table_id, c.identifier, false))) s (is_shared)
     WHERE c.table_id = r.from_table_id AND NOT c.retired AND c.column_id <> ALL (own.column_ids)) headers
 WHERE r.from_table_id <> r.to_table_id AND r.condition IS NULL AND r.cardinality = 'one_to_one'
   AND r.from_column_ids @> own.column_ids AND r.from_column_ids <@ own.column_ids
   AND r.to_column_ids @> theirs.column_ids AND r.to_column_ids <@ theirs.column_ids
   -- Two lists of different things may well have the same serial ids, and then have much the same columns.
   AND headers.added > 0 AND (r.decided_by <> 'model' OR headers.added >= headers.shared)
   AND NOT EXISTS (SELECT FROM found_overlaps WHERE table_id = r.from_table_id AND kind <> 'same_layout')
   AND NOT EXISTS (SELECT FROM found_overlaps WHERE (table_id, other_table_id) = (r.to_table_id, r.from_table_id))
 ORDER BY r.from_table_id, r.to_table_id, r.confidence DESC);

CREATE OR REPLACE VIEW semcat_private.current_overlaps AS
WITH decided AS MATERIALIZED (SELECT * FROM decided_overlaps),
accepted AS (SELECT * FROM decided WHERE verdict = 'accept')
SELECT p.table_id, p.other_table_id, p.kind,
       CASE WHEN d.verdict IS NULL THEN p.confidence ELSE 1 END AS confidence, p.evidence,
       CASE WHEN d.verdict IS NULL THEN p.decided_by ELSE 'steward' END AS decided_by,
       p.share_found, p.share_equal, p.is_redundant
FROM proposed_overlaps p
LEFT JOIN decided d USING (table_id, other_table_id, kind)
JOIN tables t ON t.table_id = p.table_id AND NOT t.retired
JOIN tables o ON o.table_id = p.other_table_id AND NOT o.retired
WHERE d.verdict = 'accept'
   OR d.verdict IS NULL
      AND (p.table_id, p.other_table_id) NOT IN (SELECT table_id, other_table_id FROM accepted)
      -- From a table that a steward keeps to one that a steward calls derived, it could close a circle.
      AND NOT (p.decided_by = 'model' AND p.table_id IN (SELECT other_table_id FROM accepted)
               AND p.other_table_id IN (SELECT table_id FROM accepted))
UNION ALL
SELECT table_id, other_table_id, kind, 1, 'accepted by a steward', 'steward', NULL, NULL, NULL
FROM accepted a
WHERE NOT EXISTS (SELECT FROM proposed_overlaps p
                  WHERE (p.table_id, p.other_table_id, p.kind) = (a.table_id, a.other_table_id, a.kind));

CREATE OR REPLACE VIEW semcat.table_overlaps AS
SELECT v.table_id, ts.name AS source, t.schema_name, t.table_name, t.row_count, v.kind,
       v.other_table_id, os.name AS other_source, o.schema_name AS other_schema_name,
       o.table_name AS other_table_name, o.row_count AS other_row_count,
       v.confidence, v.share_found, v.share_equal, v.is_redundant, v.evidence, v.decided_by
FROM current_overlaps v
JOIN tables t ON t.table_id = v.table_id
JOIN sources ts ON ts.source_id = t.source_id
JOIN tables o ON o.table_id = v.other_table_id
JOIN sources os ON os.source_id = o.source_id;
COMMENT ON VIEW semcat.table_overlaps IS
'Each table that is a copy, subset, view_of or one-to-one extension (extends) of another, or has the same_layout and other rows. The other table is the one to keep. share_found of its checked rows are in the other, and share_equal are unchanged there. is_redundant is true if every row was checked and the other holds all that it does, false if it holds something more, and otherwise null.';
