ALTER TABLE semcat_private.tables
    ADD COLUMN declared_key TEXT[] DEFAULT '{}' NOT NULL, ADD COLUMN foreign_keys JSONB DEFAULT '[]' NOT NULL;
ALTER TABLE semcat_private.columns ADD COLUMN foreign_key BOOLEAN;
UPDATE semcat_private.columns SET foreign_key = targets <> '[]';
ALTER TABLE semcat_private.columns ALTER foreign_key SET NOT NULL;

CREATE TABLE semcat_private.keys (
    table_id BIGINT REFERENCES semcat_private.tables ON DELETE CASCADE,
    column_ids BIGINT[],
    confidence REAL NOT NULL,
    declared BOOLEAN NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (table_id, column_ids));

INSERT INTO semcat_private.keys
SELECT table_id, array_agg(column_id ORDER BY position), 1, true, 'declared as the primary key'
FROM semcat_private.columns WHERE primary_key AND NOT retired GROUP BY table_id;

-- Which columns made up one declared key was not stored. Until the next scan, those that refer to
-- one table are taken as one key, and the second to refer to a column begins another.
UPDATE semcat_private.tables t SET foreign_keys = found.keys
FROM (SELECT table_id, jsonb_agg(key) AS keys
      FROM (SELECT table_id, jsonb_build_object(
                       'columns', jsonb_agg(identifier ORDER BY position), 'schema', target -> 0,
                       'table', target -> 1, 'keys', jsonb_agg(target -> 2 ORDER BY position)) AS key
            FROM (SELECT c.*, target, row_number() OVER (PARTITION BY table_id, target ORDER BY position) AS turn
                  FROM semcat_private.columns c, jsonb_array_elements(targets) AS target WHERE NOT retired) pairs
            GROUP BY table_id, target -> 0, target -> 1, turn) grouped
      GROUP BY table_id) found
WHERE found.table_id = t.table_id;
ALTER TABLE semcat_private.columns DROP COLUMN targets;

CREATE TABLE semcat_private.pairs AS
SELECT r.*, c.table_id AS from_table_id, k.table_id AS to_table_id, c.position, c.is_unique,
       CASE WHEN declared THEN row_number() OVER (PARTITION BY c.table_id, to_column_id, declared ORDER BY c.position)
            ELSE -from_column_id END AS turn
FROM semcat_private.relationships r
JOIN semcat_private.columns c ON c.column_id = from_column_id
JOIN semcat_private.columns k ON k.column_id = to_column_id;

-- Users' views may depend on the public view, so it is emptied and not dropped.
DO $$
BEGIN
    IF to_regclass('semcat.relationships') IS NOT NULL THEN
        EXECUTE (SELECT format('CREATE OR REPLACE VIEW semcat.relationships AS SELECT %s WHERE false',
                               string_agg(format('NULL::%s AS %I', atttypid::regtype, attname), ', ' ORDER BY attnum))
                 FROM pg_attribute WHERE attrelid = to_regclass('semcat.relationships') AND attnum > 0);
    END IF;
END $$;
DROP TABLE semcat_private.relationships, semcat_private.probes;

CREATE TABLE semcat_private.relationships (
    from_table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    to_table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    from_column_ids BIGINT[],
    to_column_ids BIGINT[],
    confidence REAL NOT NULL,
    declared BOOLEAN NOT NULL,
    evidence TEXT NOT NULL,
    cardinality TEXT NOT NULL,
    condition TEXT,
    PRIMARY KEY (from_column_ids, to_column_ids));
CREATE INDEX ix_semcat_private_relationships_from_table_id ON semcat_private.relationships (from_table_id);
CREATE INDEX ix_semcat_private_relationships_to_table_id ON semcat_private.relationships (to_table_id);

INSERT INTO semcat_private.relationships
SELECT from_table_id, to_table_id, array_agg(from_column_id ORDER BY position), array_agg(to_column_id ORDER BY position),
       min(confidence), declared, min(evidence), CASE WHEN bool_or(is_unique) THEN 'one_to_one' ELSE 'many_to_one' END
FROM semcat_private.pairs GROUP BY from_table_id, to_table_id, declared, turn;
DROP TABLE semcat_private.pairs;

CREATE TABLE semcat_private.probes (
    from_table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    to_table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    from_column_ids BIGINT[],
    to_column_ids BIGINT[],
    digests TEXT NOT NULL,
    overlap JSONB NOT NULL,
    PRIMARY KEY (from_column_ids, to_column_ids));
CREATE INDEX ix_semcat_private_probes_from_table_id ON semcat_private.probes (from_table_id);
CREATE INDEX ix_semcat_private_probes_to_table_id ON semcat_private.probes (to_table_id);

DELETE FROM semcat_private.sketches;
ALTER TABLE semcat_private.sketches
    DROP is_whole, DROP is_key, DROP is_main_key, DROP is_marked, DROP words,
    ADD sampled INTEGER NOT NULL, ADD filled INTEGER NOT NULL, ADD variety INTEGER NOT NULL,
    ADD low DOUBLE PRECISION NOT NULL, ADD high DOUBLE PRECISION NOT NULL;

-- The next scan sketches every table again. Until then each keeps its results.
UPDATE semcat_private.tables SET fingerprint = '';
