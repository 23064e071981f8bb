ALTER TABLE semcat_private.tables ADD COLUMN inherits TEXT[] DEFAULT '{}' NOT NULL;

ALTER TABLE semcat_private.probes
    ADD COLUMN sought INTEGER DEFAULT '0' NOT NULL,
    DROP CONSTRAINT probes_pkey, ADD PRIMARY KEY (from_column_ids, to_column_ids, sought);

CREATE TABLE semcat_private.table_sketches (
    table_id BIGINT PRIMARY KEY REFERENCES semcat_private.tables ON DELETE CASCADE,
    sampled_rows INTEGER NOT NULL,
    digest BYTEA NOT NULL,
    columns JSONB NOT NULL,
    hashes BYTEA NOT NULL,
    layout BIGINT NOT NULL,
    headers INTEGER[] NOT NULL,
    tokens INTEGER[] NOT NULL,
    doubt REAL DEFAULT '0' NOT NULL);
CREATE INDEX ix_semcat_private_table_sketches_layout ON semcat_private.table_sketches (layout);
CREATE INDEX table_sketches_tokens ON semcat_private.table_sketches USING gin (tokens);

CREATE TABLE semcat_private.found_overlaps (
    table_id BIGINT PRIMARY KEY REFERENCES semcat_private.tables ON DELETE CASCADE,
    other_table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    confidence REAL NOT NULL,
    evidence TEXT NOT NULL,
    share_found REAL,
    share_equal REAL,
    is_redundant BOOLEAN);
CREATE INDEX ix_semcat_private_found_overlaps_other_table_id ON semcat_private.found_overlaps (other_table_id);

-- The next scan sketches every table. Until then each keeps its results.
UPDATE semcat_private.tables SET fingerprint = '';
