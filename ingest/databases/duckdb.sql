-- The three queries that listing.py describes.
SELECT schema_name, table_name, 'table', comment, NULL
FROM duckdb_tables() WHERE database_name = current_database() AND NOT internal
UNION ALL
SELECT schema_name, view_name, 'view', comment, sql
FROM duckdb_views() WHERE database_name = current_database() AND NOT internal;

SELECT schema_name, table_name, column_name, data_type, comment, true
FROM duckdb_columns() WHERE database_name = current_database() ORDER BY column_index;

SELECT schema_name, table_name, constraint_index, constraint_type, own, schema_name, referenced_table,
       referenced_column_names[place]
FROM duckdb_constraints(), unnest(constraint_column_names) WITH ORDINALITY AS each (own, place)
WHERE database_name = current_database() ORDER BY place;
