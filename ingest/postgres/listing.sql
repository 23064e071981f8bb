-- One row for each table, with its columns as JSON. It locks no table, so a locked one is listed too.
-- It has no order, so that rows arrive as they are made, and a long listing is not taken for silence.
WITH foreign_keys AS (
    -- A key on a partition counts for the whole partitioned table.
    SELECT relid, jsonb_agg(DISTINCT key) AS keys
    FROM (
        SELECT coalesce(pg_partition_root(k.conrelid)::oid, k.conrelid) AS relid,
               jsonb_build_object('columns', jsonb_agg(a.attname ORDER BY place), 'schema', n.nspname,
                                  'table', c.relname, 'keys', jsonb_agg(b.attname ORDER BY place)) AS key
        FROM pg_constraint k
        CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS pair (own, theirs, place)
        JOIN pg_attribute a ON (a.attrelid, a.attnum) = (k.conrelid, pair.own)
        JOIN pg_attribute b ON (b.attrelid, b.attnum) = (k.confrelid, pair.theirs)
        JOIN pg_class c ON c.oid = coalesce(pg_partition_root(k.confrelid)::oid, k.confrelid)
        JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE k.contype = 'f' AND %(relations)s::text[] IS NULL
        GROUP BY k.oid, k.conrelid, n.nspname, c.relname
    ) AS each
    GROUP BY relid
)
SELECT c.oid::text AS oid, n.nspname AS schema_name, c.relname AS table_name,
       CASE WHEN c.relkind = 'f' OR c.relkind = 'p' AND c.oid IN (
                     SELECT pg_partition_root(oid) FROM pg_class WHERE relkind = 'f' AND relispartition)
                 THEN 'foreign'
            WHEN c.relkind = 'v' THEN 'view'
            WHEN c.relispopulated THEN 'table'
            ELSE 'names' END AS kind,
       d.description AS comment,
       coalesce(foreign_keys.keys, '[]') AS foreign_keys,
       ARRAY(SELECT a.attname::text FROM pg_constraint k
             CROSS JOIN unnest(k.conkey) WITH ORDINALITY AS own (attnum, place)
             JOIN pg_attribute a ON (a.attrelid, a.attnum) = (k.conrelid, own.attnum)
             WHERE k.conrelid = c.oid AND k.contype = 'p' ORDER BY place) AS declared_key,
       -- Both go all the way, since what lies between may not be scanned.
       CASE WHEN c.relkind NOT IN ('v', 'm') THEN '{}' ELSE ARRAY(
           WITH RECURSIVE used (oid) AS (
               SELECT c.oid
               UNION
               SELECT p.refobjid FROM used
               JOIN pg_rewrite r ON (r.ev_class, r.ev_type) = (used.oid, '1')
               JOIN pg_depend p ON (p.classid, p.objid, p.refclassid) = ('pg_rewrite'::regclass, r.oid, 'pg_class'::regclass))
           SELECT DISTINCT coalesce(pg_partition_root(oid)::oid, oid)::text FROM used WHERE oid <> c.oid ORDER BY 1
       ) END AS reads,
       ARRAY(WITH RECURSIVE above (oid) AS (
                 SELECT c.oid UNION SELECT inhparent FROM above JOIN pg_inherits ON inhrelid = above.oid)
             SELECT oid::text FROM above WHERE oid <> c.oid ORDER BY 1) AS inherits,
       -- The versions of a view's query, and of the views and functions beneath it. pg_get_viewdef
       -- would lock its tables.
       CASE WHEN c.relkind = 'v' THEN (
           WITH RECURSIVE used (classid, objid) AS (
               SELECT 'pg_class'::regclass::oid, c.oid
               UNION
               SELECT p.refclassid, p.refobjid FROM used
               JOIN pg_rewrite r ON (used.classid, used.objid) = ('pg_class'::regclass, r.ev_class)
               JOIN pg_depend p ON (p.classid, p.objid) = ('pg_rewrite'::regclass, r.oid))
           SELECT md5(string_agg(version, ' ' ORDER BY version))
           FROM used, LATERAL (
               SELECT xmin::text AS version FROM pg_rewrite
               WHERE (classid, objid) = ('pg_class'::regclass, ev_class)
               UNION ALL
               SELECT xmin::text FROM pg_proc WHERE (classid, objid) = ('pg_proc'::regclass, oid)) v
       ) END AS definition,
       (SELECT coalesce(json_agg(json_build_object(
                   'identifier', a.attname,
                   'number', a.attnum,
                   'data_type', format_type(a.atttypid, a.atttypmod),
                   'base_type', CASE WHEN t.typtype NOT IN ('d', 'e') THEN format_type(t.oid, NULL) ELSE (
                       WITH RECURSIVE chain AS (
                           SELECT t.oid, t.typtype, t.typbasetype
                           UNION ALL
                           SELECT b.oid, b.typtype, b.typbasetype
                           FROM pg_type b JOIN chain ON b.oid = chain.typbasetype)
                       SELECT CASE typtype WHEN 'e' THEN 'text' ELSE format_type(oid, NULL) END
                       FROM chain WHERE typtype <> 'd') END,
                   'comment', (SELECT description FROM pg_description
                               WHERE (objoid, classoid, objsubid) = (c.oid, 'pg_class'::regclass, a.attnum)),
                   'is_unique', EXISTS (SELECT FROM pg_index i
                                        WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid
                                          AND i.indnkeyatts = 1 AND i.indkey[0] = a.attnum
                                          AND i.indpred IS NULL),
                   'readable', has_schema_privilege(n.oid, 'USAGE')
                               AND coalesce(has_column_privilege(c.oid, a.attnum, 'SELECT'), false)
               ) ORDER BY a.attnum), '[]')
        FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
        WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped) AS columns
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_description d ON (d.objoid, d.classoid, d.objsubid) = (c.oid, 'pg_class'::regclass, 0)
LEFT JOIN foreign_keys ON foreign_keys.relid = c.oid
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
  AND (c.oid = ANY (%(relations)s::text[]::regclass[])
       OR %(relations)s::text[] IS NULL
          AND n.nspname !~ '^pg_' AND n.nspname <> ALL (%(hidden)s)
          AND c.oid NOT IN (SELECT objid FROM pg_depend
                            WHERE classid = 'pg_class'::regclass AND deptype = 'e'))
