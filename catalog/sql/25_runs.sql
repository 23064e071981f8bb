CREATE OR REPLACE VIEW semcat.sources AS
SELECT s.name AS source, s.kind, s.location, s.scanned_at,
       (SELECT count(*) FROM tables t WHERE t.source_id = s.source_id AND NOT t.retired) AS table_count,
       array_to_string(s.include, ' ') AS include, array_to_string(s.exclude, ' ') AS exclude
FROM sources s;
COMMENT ON VIEW semcat.sources IS
'The folders, files and databases that were scanned, with their filters. No password is kept.';

CREATE OR REPLACE VIEW semcat.runs AS
SELECT run_id, command, started_at, finished_at, status, model, encoder, taxonomy,
       cardinality(failures) AS failure_count, nullif(array_to_string(failures, E'\n'), '') AS failures
FROM runs;
COMMENT ON VIEW semcat.runs IS
'What ran, and with which model. status is done, failed (for some tables or sources) or unfinished.';

-- A source or file that cannot be read has no table for its error, which only its run has.
CREATE OR REPLACE VIEW semcat.failures AS
WITH unread AS (SELECT source, table_id, schema_name, table_name, error FROM semcat.tables WHERE error IS NOT NULL),
scans AS (SELECT *, run_id = max(run_id) OVER () AS is_last FROM runs WHERE command = 'scan' AND finished_at IS NOT NULL)
TABLE unread
UNION
SELECT s.name, NULL, NULL, NULL, substr(failure, coalesce(length(s.name) + 3, 1))
FROM scans r
CROSS JOIN unnest(r.failures) AS failure
LEFT JOIN sources s ON failure ^@ (s.name || ': ')
WHERE (r.is_last OR r.finished_at >= s.scanned_at)
  AND NOT reverse(failure) ^@ ANY (ARRAY(SELECT DISTINCT reverse(error) FROM unread));  -- a table's, which is above
COMMENT ON VIEW semcat.failures IS
'What could not be read when it was last scanned. A file that did not load, or a whole source, has no table_id, and error names it. source is null for one that has never been read.';

CREATE OR REPLACE VIEW semcat.changes AS
SELECT h.run_id, r.started_at AS changed_at, h.change, h.table_id, s.name AS source, t.schema_name,
       t.table_name, h.column_id, c.name AS column_name, h.detail
FROM changes h
JOIN runs r USING (run_id)
JOIN tables t USING (table_id)
JOIN sources s USING (source_id)
LEFT JOIN columns c USING (column_id);
COMMENT ON VIEW semcat.changes IS
'What each run found: table added, dropped or renamed; column added, dropped, renamed or retyped; new personal data; decision reopened; type suggested, after a decision on a similar column.';

CREATE OR REPLACE VIEW semcat.metrics AS
SELECT run_id, scope, metric, value FROM metrics;
COMMENT ON VIEW semcat.metrics IS 'What each run measured of its own result, and what `semcat evaluate` scored.';
