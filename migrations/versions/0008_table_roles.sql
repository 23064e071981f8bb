CREATE TABLE semcat_private.table_roles (
    table_id BIGINT NOT NULL PRIMARY KEY REFERENCES semcat_private.tables ON DELETE CASCADE,
    role TEXT,
    owner_id BIGINT,
    is_part BOOLEAN NOT NULL,
    evidence TEXT,
    description TEXT NOT NULL);
CREATE INDEX ix_semcat_private_table_roles_owner_id ON semcat_private.table_roles (owner_id);

-- The next scan types every table again.
INSERT INTO semcat_private.settings SELECT 'recompute', 'true' WHERE EXISTS (SELECT FROM semcat_private.table_types)
ON CONFLICT (name) DO UPDATE SET value = excluded.value;
