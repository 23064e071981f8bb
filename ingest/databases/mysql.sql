-- The three queries that listing.py describes. SQLAlchemy's inspection parses SHOW CREATE TABLE, which
-- is denied for a view to a user who has only SELECT, and for a table to one with column grants.
SELECT t.table_schema, t.table_name,
       CASE WHEN table_type = 'VIEW' THEN 'view'
            WHEN engine IN ('FEDERATED', 'CONNECT', 'SPIDER', 'SPHINX') THEN 'foreign' ELSE 'table' END,
       CASE WHEN table_type <> 'VIEW' THEN table_comment END, view_definition
FROM information_schema.tables t
LEFT JOIN (SELECT table_schema, table_name, view_definition FROM information_schema.views
           WHERE table_schema = :schema) v ON CAST(v.table_name AS BINARY) = CAST(t.table_name AS BINARY)
WHERE t.table_schema = :schema AND table_type NOT IN ('SEQUENCE', 'TEMPORARY');

SELECT table_schema, table_name, column_name, column_type, column_comment, privileges LIKE '%select%'
FROM information_schema.columns WHERE table_schema = :schema ORDER BY ordinal_position;

SELECT table_schema, table_name, constraint_name,
       CASE WHEN referenced_table_name IS NOT NULL THEN 'FOREIGN KEY'
            WHEN constraint_name = 'PRIMARY' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END,
       column_name, referenced_table_schema, referenced_table_name, referenced_column_name
FROM information_schema.key_column_usage WHERE table_schema = :schema ORDER BY ordinal_position;
