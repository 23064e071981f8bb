ALTER TABLE semcat_private.entity_views
    ADD COLUMN decided_table_ids BIGINT[] DEFAULT '{}' NOT NULL,
    ADD COLUMN decided_column_ids BIGINT[] DEFAULT '{}' NOT NULL;

CREATE TABLE semcat_private.entity_omissions (
    view_name TEXT NOT NULL REFERENCES semcat_private.entity_views ON DELETE CASCADE,
    table_id BIGINT NOT NULL REFERENCES semcat_private.tables ON DELETE CASCADE,
    reason TEXT NOT NULL,
    other_table_id BIGINT,
    PRIMARY KEY (view_name, table_id));
CREATE INDEX ix_semcat_private_entity_omissions_table_id ON semcat_private.entity_omissions (table_id);

-- The next scan chooses every view's members again.
INSERT INTO semcat_private.settings SELECT 'recompute', 'true' WHERE EXISTS (SELECT FROM semcat_private.entity_views)
ON CONFLICT (name) DO UPDATE SET value = excluded.value;
