CREATE TABLE semcat_private.categories (
    name TEXT PRIMARY KEY,
    data_category TEXT NOT NULL,
    title TEXT NOT NULL,
    special_category BOOLEAN NOT NULL,
    sensitivity TEXT NOT NULL);

CREATE TABLE semcat_private.assessments (
    column_id BIGINT PRIMARY KEY REFERENCES semcat_private.columns ON DELETE CASCADE,
    alone REAL NOT NULL,
    among_people REAL NOT NULL,
    category TEXT NOT NULL,
    reason TEXT NOT NULL,
    types TEXT[] NOT NULL,
    unread TEXT NOT NULL,
    leads REAL NOT NULL,
    inside TEXT[] NOT NULL);

CREATE TABLE semcat_private.table_subjects (
    table_id BIGINT PRIMARY KEY REFERENCES semcat_private.tables ON DELETE CASCADE,
    person REAL NOT NULL,
    about REAL NOT NULL,
    linked REAL DEFAULT 0 NOT NULL,
    person_table_id BIGINT,
    from_column_ids BIGINT[] DEFAULT '{}' NOT NULL,
    to_column_ids BIGINT[] DEFAULT '{}' NOT NULL);

ALTER TABLE semcat_private.typings
    ADD COLUMN categories TEXT[] DEFAULT '{}' NOT NULL, ADD COLUMN probability REAL,
    ADD COLUMN reason TEXT DEFAULT '' NOT NULL, ADD COLUMN rows_checked BIGINT;
ALTER TABLE semcat_private.column_types ADD COLUMN category TEXT;
ALTER TABLE semcat_private.tables
    ADD COLUMN deep BOOLEAN DEFAULT false NOT NULL, ADD COLUMN reads TEXT[] DEFAULT '{}' NOT NULL;

-- A special category is a new kind of finding. A steward who saw a column flagged saw that too.
UPDATE semcat_private.decisions SET seen = seen || '{special}' WHERE 'personal' = ANY (seen);

-- The next scan assesses every table again. Until then each keeps its results.
UPDATE semcat_private.tables SET fingerprint = '';
