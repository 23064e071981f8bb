-- The catalog-wide job stores the priorities. Decisions are read here, so a decided item goes at once.
CREATE OR REPLACE VIEW semcat_private.open_items AS
SELECT p.*, c.table_id, s.name AS source, t.schema_name, t.table_name, c.position
FROM priorities p JOIN columns c USING (column_id) JOIN tables t USING (table_id) JOIN sources s ON s.source_id = t.source_id
WHERE NOT c.retired AND NOT t.retired;

CREATE OR REPLACE VIEW semcat_private.settled_items AS
SELECT p.column_id, p.kind, p.value
FROM open_items p JOIN columns c USING (column_id)
JOIN decisions d ON (d.source, d.schema_name, d.table_name, d.kind, d.column_name)
                  = (p.source, p.schema_name, p.table_name, p.kind,
                     CASE WHEN p.kind IN ('semantic_type', 'sensitivity') THEN c.identifier ELSE '' END)
-- An accepted foreign key settles the guesses for its columns, but not a polymorphic key's other parts.
WHERE p.value IN (d.value, '') OR d.verdict = 'accept' AND (
    p.kind <> 'relationship'
    OR split_part(d.value, ') references ', 1) = split_part(p.value, ') references ', 1)
       AND NOT EXISTS (SELECT FROM relationships WHERE from_table_id = p.table_id AND condition IS NOT NULL));

-- What is shown of an item. A table's or a key's stands under its first column.
CREATE OR REPLACE VIEW semcat_private.item_guesses AS
SELECT p.column_id, p.kind, p.value AS stored, c.column_name, c.sensitivity, guess.value, guess.confidence,
       CASE WHEN p.kind = 'sensitivity' AND c.sensitivity IS NULL THEN 'it may be personal'
            WHEN guess.value IS NULL THEN 'unknown' WHEN guess.confidence < 0.9 THEN 'uncertain' ELSE 'unconfirmed' END
           || CASE WHEN p.others > 0 THEN format(', with %s more like it', p.others) ELSE '' END AS reason,
       CASE p.kind WHEN 'semantic_type' THEN c.evidence WHEN 'sensitivity' THEN c.sensitivity_evidence
                   WHEN 'entity_type' THEN (SELECT evidence FROM table_roles WHERE table_id = c.table_id)
                   WHEN 'primary_key' THEN (SELECT min(evidence) FROM keys WHERE table_id = c.table_id
                                            AND (column_ids[1], confidence) = (p.column_id, p.confidence))
                   ELSE (SELECT min(evidence) FROM relationships WHERE from_table_id = c.table_id
                         AND (from_column_ids[1], confidence) = (p.column_id, p.confidence)) END AS evidence
FROM priorities p, LATERAL (SELECT * FROM semcat.columns WHERE column_id = p.column_id OFFSET 0) c,
     LATERAL (SELECT CASE p.kind WHEN 'semantic_type' THEN c.semantic_type
                                 WHEN 'sensitivity' THEN coalesce(c.sensitivity, p.value) ELSE p.value END AS value,
                     CASE p.kind WHEN 'semantic_type' THEN c.confidence ELSE p.confidence END AS confidence) guess;

-- Decisions that need another look. Each is a group of its own.
CREATE OR REPLACE VIEW semcat_private.lapsed_items AS
SELECT column_id, c.table_id, c.source, c.schema_name, c.table_name, c.column_name, c.position, d.kind,
       coalesce(d.value, CASE d.kind WHEN 'category' THEN c.category ELSE c.sensitivity END) AS value, NULL::real AS confidence,
       d.reason, d.priority, c.sensitivity, CASE WHEN d.value IS NULL THEN c.evidence END AS evidence,
       -(hashtextextended(concat(column_id, d.kind, d.value), 0) & (1::bigint << 53) - 1) AS group_id, c.category
FROM (SELECT column_id, 'term' AS kind, term_iri AS value, 'its term is gone' AS reason, 1e6::real AS priority
      FROM semcat.term_decisions WHERE term_is_gone AND status = 'accepted'
      UNION
      SELECT column_id, kind, NULL, 'reopened: it looks more sensitive than when it was decided', 2e6::real
      FROM semcat.decisions WHERE is_reopened) d
JOIN LATERAL (SELECT * FROM semcat.columns WHERE column_id = d.column_id OFFSET 0) c USING (column_id);

CREATE OR REPLACE VIEW semcat.review_queue AS
SELECT column_id, table_id, source, schema_name, table_name, column_name, kind, value, confidence,
       reason, priority, sensitivity, evidence, group_id, category
FROM (
    (SELECT p.column_id, p.table_id, p.source, p.schema_name, p.table_name, g.column_name, p.position, p.kind, g.value,
            g.confidence, g.reason, p.priority, g.sensitivity, g.evidence, p.group_id, p.category
     -- Sorted first, so that the first rows look up only their own columns.
     FROM (SELECT * FROM open_items ORDER BY priority DESC) p,
          LATERAL (SELECT * FROM item_guesses WHERE (column_id, kind, stored) = (p.column_id, p.kind, p.value) OFFSET 0) g
     WHERE NOT EXISTS (SELECT FROM settled_items WHERE (column_id, kind, value) = (p.column_id, p.kind, p.value) OFFSET 0)
     ORDER BY p.priority DESC)
    UNION ALL
    TABLE lapsed_items) items
ORDER BY priority DESC, source COLLATE "C", schema_name COLLATE "C", table_name COLLATE "C", position, kind, value COLLATE "C";
COMMENT ON VIEW semcat.review_queue IS
'What to review, in order of priority, the highest first: reopened decisions, accepted terms that are gone, doubtful personal data, and then the decisions that would settle the most doubt. value is the present guess, and semcat.decide(column_id, kind, value) takes any row: that of a key or an entity type has its first column. The same thing in tables of one name, such as each tenant''s, has one group_id.';

CREATE OR REPLACE VIEW semcat.review_groups AS
SELECT * FROM (
    (SELECT k.group_id, own.size, own.column_id, own.table_id, k.source, own.schema_name, own.table_name, g.column_name,
            k.kind, g.value, g.confidence, g.reason, k.priority, g.sensitivity, g.evidence, k.category
     FROM (SELECT DISTINCT ON (priority, group_id) priority, group_id, p.kind, category, s.name AS source
           FROM priorities p JOIN sources s USING (source_id) ORDER BY priority DESC, group_id) k,
          LATERAL (SELECT *, count(*) OVER () AS size FROM open_items p
                   WHERE group_id = k.group_id AND NOT EXISTS (
                       SELECT FROM settled_items WHERE (column_id, kind, value) = (p.column_id, p.kind, p.value) OFFSET 0)
                   ORDER BY schema_name COLLATE "C", table_name COLLATE "C" LIMIT 1) own,
          LATERAL (SELECT * FROM item_guesses WHERE (column_id, kind, stored) = (own.column_id, own.kind, own.value) OFFSET 0) g
     ORDER BY k.priority DESC, k.group_id)
    UNION ALL
    SELECT group_id, 1::bigint, column_id, table_id, source, schema_name, table_name, column_name,
           kind, value, confidence, reason, priority, sensitivity, evidence, category
    FROM lapsed_items) groups
ORDER BY priority DESC, group_id;
COMMENT ON VIEW semcat.review_groups IS
'semcat.review_queue with one row for each group: its first undecided item, and their number as size.';
