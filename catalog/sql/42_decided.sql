-- A decision on a key, an overlap or an alignment is stored on a table, and its value names the rest:
--   primary_key    (line_no, order_id)
--   relationship   (cust) references shop.public.customers (id)
--   alignment      (total) matches files."Orders 2024" (total_due)
--   overlap        copy shop.public.orders
-- Only the next two functions know this form. They are whole in themselves, since views call them
-- with their readers' rights.

-- `other` is a source, a schema and a table. A part that is left out is null. Other text gives no row.
CREATE OR REPLACE FUNCTION semcat_private.read_value(value text)
RETURNS TABLE (columns text[], link text, other text[], other_columns text[])
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE ROWS 1 SET search_path FROM CURRENT AS $$
DECLARE
    token text;
    shape text := '';  -- the value with each name as an n
    names text[];
    name text;
BEGIN
    FOR token IN SELECT (regexp_matches(value, '(?:"[^"]*")+|[^ "(),.]+|[^ ]', 'g'))[1] LOOP
        name := CASE WHEN token ~ '^".+"$' THEN replace(substr(token, 2, length(token) - 2), '""', '"')
                     WHEN token !~ '["(),.]' THEN token END;
        IF name IS NULL THEN
            shape := shape || token;
        ELSE
            IF shape ~ '^\([^)]*$' THEN columns := columns || name;
            ELSIF shape ~ '\([^)]*$' THEN other_columns := other_columns || name;
            ELSE names := names || name;
            END IF;
            shape := shape || 'n';
        END IF;
    END LOOP;
    IF shape ~ '^(\(n(,n)*\))?n?(n(\.n){1,2}(\(n(,n)*\))?)?$' THEN
        IF shape ~ '(^|\))n(n|$)' THEN
            link := lower(names[1]);
            names := nullif(names[2:], '{}');
        END IF;
        other := CASE cardinality(names) WHEN 2 THEN ARRAY[names[1], '', names[2]] ELSE names END;
        RETURN NEXT;
    END IF;
END
$$;

-- Columns are sorted, so that equal decisions have equal values. quote_ident varies with the server.
CREATE OR REPLACE FUNCTION semcat_private.write_value(columns text[], link text, other text[], other_columns text[])
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN (
    SELECT concat_ws(' ', '(' || string_agg(quoted, ', ' ORDER BY rank COLLATE "C", n) FILTER (WHERE part = 1) || ')', link,
                     string_agg(quoted, '.' ORDER BY n) FILTER (WHERE part = 2 AND name <> ''),
                     '(' || string_agg(quoted, ', ' ORDER BY rank COLLATE "C", n) FILTER (WHERE part = 3) || ')')
    FROM (VALUES (1, columns), (2, other), (3, other_columns)) AS parts (part, names),
         unnest(names) WITH ORDINALITY AS own (name, n),
         LATERAL (SELECT columns[n] AS rank, CASE WHEN name ~ '^[A-Za-z0-9_]+$' THEN name
                                                  ELSE '"' || replace(name, '"', '""') || '"' END AS quoted) written);

-- With a join to sources, statistics from before a large import make one table read all its source's decisions.
CREATE OR REPLACE VIEW semcat_private.named_tables AS
SELECT table_id, (SELECT name FROM sources s WHERE s.source_id = t.source_id) AS source, schema_name, table_name
FROM tables t WHERE NOT retired;

-- Those decisions whose tables and columns are all present. A key's columns are in their table's order.
CREATE OR REPLACE VIEW semcat_private.decided_links AS
SELECT t.table_id, d.kind, d.value, d.verdict, d.decided_by, v.link, o.table_id AS other_table_id,
       ids.column_ids, ids.other_column_ids
FROM decisions d
JOIN named_tables t USING (source, schema_name, table_name)
CROSS JOIN read_value(d.value) v
LEFT JOIN LATERAL (SELECT table_id FROM named_tables
                   WHERE (source, schema_name, table_name) = (v.other[1], v.other[2], v.other[3]) OFFSET 0) o ON true
CROSS JOIN LATERAL (
    SELECT array_agg(c.column_id ORDER BY oc.position, c.position) AS column_ids,
           array_agg(oc.column_id ORDER BY oc.position, c.position) AS other_column_ids,
           bool_or(c.column_id IS NULL OR oc.column_id IS NULL AND v.other IS NOT NULL) AS is_missing
    FROM unnest(v.columns, v.other_columns) AS pair (name, other_name)
    LEFT JOIN columns c ON (c.table_id, c.identifier, c.retired) = (t.table_id, pair.name, false)
    LEFT JOIN columns oc ON (oc.table_id, oc.identifier, oc.retired) = (o.table_id, pair.other_name, false)) ids
WHERE d.column_name = '' AND d.kind IN ('primary_key', 'relationship', 'overlap', 'alignment')
  AND (o.table_id IS NULL) = (v.other IS NULL) AND ids.is_missing IS NOT TRUE;

CREATE OR REPLACE VIEW semcat_private.decided_keys AS
SELECT table_id, column_ids, verdict FROM decided_links WHERE kind = 'primary_key';

CREATE OR REPLACE VIEW semcat_private.decided_relationships AS
SELECT table_id AS from_table_id, other_table_id AS to_table_id,
       column_ids AS from_column_ids, other_column_ids AS to_column_ids, verdict
FROM decided_links WHERE kind = 'relationship';

-- table_id is the derived table.
CREATE OR REPLACE VIEW semcat_private.decided_overlaps AS
SELECT table_id, other_table_id, link AS kind, verdict FROM decided_links WHERE kind = 'overlap';

-- Each pair is here both ways round.
CREATE OR REPLACE VIEW semcat_private.decided_alignments AS
SELECT pair.column_id, pair.other_column_id, verdict
FROM decided_links,
     unnest(column_ids || other_column_ids, other_column_ids || column_ids) AS pair (column_id, other_column_id)
WHERE kind = 'alignment';

-- The value is the key of the view's type, which a rename leaves alone. An import that came before
-- the view may have left a name, from which a type's key is usually made.
CREATE OR REPLACE VIEW semcat_private.decided_members AS
SELECT DISTINCT ON (t.table_id, v.view_name) t.table_id, v.view_name, d.verdict
FROM decisions d
JOIN named_tables t USING (source, schema_name, table_name)
JOIN (entity_views v JOIN entity_types y USING (type_id)) ON y.key IN (d.value, 'type:' || lower(translate(d.value, '_', ' '))) OR d.value = v.view_name
WHERE d.kind = 'view_member'
ORDER BY t.table_id, v.view_name, d.decided_at DESC;
