-- The three queries that listing.py describes. SQLAlchemy's inspection parses SHOW CREATE TABLE, which
-- is denied for a view to a user who has only SELECT, and for a table to one with column grants.
-- Views are asked for apart, or MySQL puts the error of a broken one into other tables' comments.
SELECT table_schema, table_name,
       IF(engine IN ('FEDERATED', 'CONNECT', 'SPIDER', 'SPHINX'), 'foreign', 'table'), table_comment, NULL
FROM information_schema.tables
WHERE table_schema = :schema AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')
UNION ALL
SELECT table_schema, table_name, 'view', NULL, view_definition
FROM information_schema.views WHERE table_schema = :schema;

-- An unusual collation is kept with its type, since a join has to name it.
SELECT table_schema, table_name, column_name,
       IF(collation_name <> usual, CONCAT(column_type, ' collate ', collation_name), column_type),
       column_comment, privileges LIKE '%select%'
FROM information_schema.columns LEFT JOIN (
    SELECT collation_name AS usual FROM information_schema.columns
    WHERE table_schema = :schema AND collation_name IS NOT NULL
    GROUP BY usual ORDER BY count(*) DESC, usual LIMIT 1) commonest ON true
WHERE table_schema = :schema ORDER BY ordinal_position;

SELECT table_schema, table_name, constraint_name,
       CASE WHEN referenced_table_name IS NOT NULL THEN 'FOREIGN KEY'
            WHEN constraint_name = 'PRIMARY' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END,
       column_name, referenced_table_schema, referenced_table_name, referenced_column_name
FROM information_schema.key_column_usage WHERE table_schema = :schema ORDER BY ordinal_position;
