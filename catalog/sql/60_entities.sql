-- An entity view is a list of tables joined to functions that read them by name, as the caller. So
-- it depends on none of them, and shows no row or column that the caller could not select.

-- `identifiers` maps the view's columns to the table's. One is null while its column is gone and the
-- table has new ones, until the catalog-wide job says which takes its place. That job also removes
-- retired tables, so a file that another replaces leaves no gap.
CREATE OR REPLACE VIEW semcat_private.entity_sources AS
SELECT m.view_name, t.table_id, t.table_name, t.relation_schema, t.relation_name,
       (SELECT jsonb_object_agg(key, identifier)
        FROM (SELECT key, (SELECT identifier FROM columns WHERE column_id = value::bigint AND NOT retired)
              FROM jsonb_each_text(m.columns) OFFSET 0) AS link
        WHERE identifier IS NOT NULL OR EXISTS (
            SELECT FROM columns c WHERE c.table_id = t.table_id AND NOT c.retired
              AND NOT jsonb_path_query_array(m.columns, '$.*') @> to_jsonb(c.column_id))) AS identifiers,
       t.origin IS NOT NULL AS is_loaded,
       (SELECT name FROM sources s WHERE s.source_id = t.source_id) AS source, t.schema_name AS source_schema
FROM entity_members m JOIN tables t USING (table_id);

-- The columns of every relation in semcat_entities. A view that had an attribute named `source` or
-- `source_schema` before those said where a row is from keeps it, and has `_source` or `_source_schema`.
CREATE OR REPLACE VIEW semcat_private.entity_view_columns AS
SELECT relname::text AS view_name, attnum AS position, attname::text AS name, format_type(atttypid, NULL) AS type,
       attnum > 2 AND (attname !~ '^_?source(_schema)?$' OR EXISTS (
           SELECT FROM pg_attribute o WHERE (o.attrelid, o.attname) = (c.oid, ('_' || a.attname)::name))) AS is_attribute
FROM pg_class c JOIN pg_attribute a ON attrelid = c.oid AND attnum > 0
WHERE relnamespace = 'semcat_entities'::regnamespace;

-- VOLATILE, to see a reload that was committed after the caller's statement began.
CREATE OR REPLACE FUNCTION semcat_entities.latest_identifiers(view_name text, table_id bigint)
RETURNS jsonb LANGUAGE sql VOLATILE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT identifiers FROM semcat_private.entity_sources m WHERE (m.view_name, m.table_id) = ($1, $2)
$$;

CREATE OR REPLACE FUNCTION semcat_private.define_entity_view(view_name text, names text[], types text[])
RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    placed text[] := ARRAY(SELECT name FROM semcat_private.entity_view_columns c
                           WHERE c.view_name = $1 ORDER BY position);
    provenance text[] := '{source_table,source_table_id}'::text[] || ARRAY(
        SELECT CASE WHEN name = ANY (names) OR '_' || name = ANY (placed) THEN '_' || name ELSE name END
        FROM unnest('{source,source_schema}'::text[]) AS name);
BEGIN
    EXECUTE (
        SELECT format($view$
            CREATE OR REPLACE VIEW semcat_entities.%1$I AS
            SELECT %2$s
            FROM semcat_private.entity_sources m,
                 semcat_entities.slices(
                     %1$L, m.table_id,
                     semcat_entities.open_member(format('%%I.%%I', m.relation_schema, m.relation_name)),
                     m.is_loaded, m.identifiers,
                     ARRAY(SELECT format('%%I.%%I', relation_schema, relation_name)
                           FROM semcat_private.entity_sources WHERE view_name = %1$L AND NOT is_loaded),
                     %4$L, %5$L) s,
                 semcat_entities.rows_of(s.query) AS r (misfits text[], %3$s)
            WHERE m.view_name = %1$L;
            COMMENT ON VIEW semcat_entities.%1$I IS
            'Each thing of this entity type and its subtypes, once, from the tables that the caller may read.'$view$,
            view_name,
            string_agg(coalesce(origin || ' AS ' || name, format($column$
                CASE WHEN %1$L = ANY (r.misfits)
                     THEN semcat_entities.refuse(%2$L, %1$L, m.table_name, s.unsettled, NULL::%3$s)
                     ELSE r.c%4$s END AS %1$I$column$, name, view_name, type::regtype, n)),
                       ', ' ORDER BY array_position(placed || provenance || names, name)),
            string_agg(format('c%s %s', n, type::regtype), ', ' ORDER BY n) FILTER (WHERE origin IS NULL), names, types)
        FROM unnest(names, types) WITH ORDINALITY AS wanted (name, type, n)
        FULL JOIN unnest(provenance, '{m.table_name,m.table_id,m.source,m.source_schema}'::text[])
            AS own (name, origin) USING (name));
END $$;

-- The views that are there take the definition above, and keep their columns.
SELECT semcat_private.define_entity_view(view_name, array_agg(name ORDER BY position), array_agg(type ORDER BY position))
FROM entity_views JOIN entity_view_columns USING (view_name)
WHERE position > 2 AND CASE WHEN is_attribute THEN true
                            ELSE pg_get_viewdef(format('semcat_entities.%I', view_name)::regclass) !~ 'm\.source_schema' END
GROUP BY view_name;

CREATE OR REPLACE VIEW semcat.entity_views AS
SELECT y.type_id, y.name AS entity_type, v.view_name, format('semcat_entities.%I', v.view_name) AS relation,
       (SELECT count(*) FROM entity_members m WHERE m.view_name = v.view_name) AS table_count
FROM entity_views v JOIN entity_types y USING (type_id)
WHERE v.is_current;
COMMENT ON VIEW semcat.entity_views IS
'The view in semcat_entities of each entity type. relation is the name to select from, and table_count is of the tables that it reads.';

CREATE OR REPLACE VIEW semcat.entity_columns AS
SELECT m.view_name, link.key AS view_column, m.table_id, s.name AS source, t.schema_name, t.table_name,
       link.value::bigint AS column_id,
       (SELECT name FROM columns WHERE column_id = link.value::bigint) AS column_name
FROM entity_members m
JOIN tables t USING (table_id)
JOIN sources s USING (source_id)
CROSS JOIN jsonb_each_text(m.columns) AS link
WHERE NOT t.retired;
COMMENT ON VIEW semcat.entity_columns IS
'Which column of which table each column of an entity view reads.';

CREATE OR REPLACE VIEW semcat.entity_tables AS
SELECT e.view_name, e.table_id, s.name AS source, t.schema_name, t.table_name, t.row_count,
       e.reason IS NULL AS is_member, e.reason, e.other_table_id, o.table_name AS other_table_name,
       CASE WHEN d.verdict IS NULL THEN 'model' ELSE 'steward' END AS decided_by
FROM (SELECT view_name, table_id, reason, other_table_id FROM entity_omissions
      UNION ALL SELECT view_name, table_id, NULL, NULL FROM entity_members) e
JOIN tables t USING (table_id)
JOIN sources s USING (source_id)
LEFT JOIN decided_members d USING (view_name, table_id)
LEFT JOIN tables o ON o.table_id = e.other_table_id
WHERE NOT t.retired;
COMMENT ON VIEW semcat.entity_tables IS
'The tables that each entity view reads, and those of its type that it leaves out. reason is view_of, copy, subset, extends, same_name, same_base, child, lookup, part, unlike or unsure, each of the other table; or else unreachable or rejected.';
