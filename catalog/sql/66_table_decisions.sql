-- Decisions on tables. A value in the form of 42_decided.sql may leave parts out: it then stands for
-- the present key or overlap that fits it, or for each decision that does.

-- A table, which may be given by its columns alone. It is all null if neither is given.
CREATE OR REPLACE FUNCTION semcat_private.named_side(INOUT table_id bigint, column_ids bigint[], OUT names text[], OUT columns text[])
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    wanted bigint;
    own record;
BEGIN
    FOREACH wanted IN ARRAY coalesce(column_ids, '{}') LOOP
        SELECT c.table_id, c.identifier INTO own FROM columns c JOIN present_columns USING (column_id) WHERE column_id = wanted;
        PERFORM refuse(format('No column has the id %s', wanted)) WHERE NOT FOUND;
        PERFORM refuse('The columns of a key are all of one table') WHERE own.table_id <> table_id;
        table_id := own.table_id;
        columns := columns || own.identifier;
    END LOOP;
    SELECT ARRAY[source, schema_name, table_name] INTO names FROM named_tables t WHERE t.table_id = named_side.table_id;
    PERFORM refuse(format('No table has the id %s', table_id)) WHERE names IS NULL AND table_id IS NOT NULL;
END
$$;

CREATE OR REPLACE FUNCTION semcat_private.link_value(
    INOUT table_id bigint, column_ids bigint[], link text, other_table_id bigint, other_column_ids bigint[], OUT value text)
LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT own.table_id, nullif(write_value(own.columns, link, other.names, other.columns), '')
    FROM named_side($1, $2) own, named_side($4, $5) other
$$;

CREATE OR REPLACE FUNCTION semcat.decision_value(
    INOUT table_id bigint, column_ids bigint[], link text, other_table_id bigint, other_column_ids bigint[], OUT value text)
LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT * FROM link_value($1, $2, $3, $4, $5)
$$;
COMMENT ON FUNCTION semcat.decision_value IS
'The table and the value that semcat.decide_table and semcat.undo_table take for a key, an overlap or an alignment, from ids. link is references, matches or a kind of overlap. A side may be given by its table, by its columns, or not at all.';

CREATE OR REPLACE FUNCTION semcat_private.fits(own text[], kind text, value text, wanted text) RETURNS boolean
LANGUAGE sql IMMUTABLE RETURN wanted IS NULL OR EXISTS (
    SELECT FROM read_value(value) v, read_value(wanted) w
    WHERE CASE WHEN value_problem(own, kind, wanted) IS NULL
               THEN value = write_value(w.columns, w.link, w.other, w.other_columns)
               ELSE (w.columns IS NULL OR v.columns @> w.columns) AND (w.link IS NULL OR v.link = w.link)
                AND (w.other IS NULL OR v.other = w.other) AND (w.other_columns IS NULL OR v.other_columns @> w.other_columns) END);

-- A value with what it left out filled in, as far as that can be. Its names are all in the catalog.
CREATE OR REPLACE FUNCTION semcat_private.whole_value(own_id bigint, own text[], kind text, wanted text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    w record;
    other_id bigint;
    present text[];
BEGIN
    SELECT * INTO w FROM read_value(coalesce(wanted, ''));
    IF NOT FOUND THEN
        RETURN wanted;
    END IF;
    SELECT table_id INTO other_id FROM named_tables WHERE (source, schema_name, table_name) = (w.other[1], w.other[2], w.other[3]);
    PERFORM refuse('No table is named ' || write_value(NULL, NULL, w.other, NULL)) WHERE other_id IS NULL AND w.other IS NOT NULL;
    PERFORM refuse(format('%s has no column %s', write_value(NULL, NULL, side.names, NULL), given))
    FROM (VALUES (own_id, own, w.columns), (other_id, w.other, w.other_columns)) AS side (table_id, names, columns),
         unnest(side.columns) given
    WHERE NOT EXISTS (SELECT FROM columns c WHERE (c.table_id, c.identifier, c.retired) = (side.table_id, given, false));
    IF (CASE kind WHEN 'primary_key' THEN wanted <> '' WHEN 'overlap' THEN (w.link, w.other) IS NOT NULL
                  ELSE (w.columns, w.other_columns) IS NOT NULL END) THEN
        RETURN wanted;
    ELSIF kind = 'overlap' THEN
        present := ARRAY(SELECT (link_value(own_id, NULL, o.kind, o.other_table_id, NULL)).value
                         FROM semcat.table_overlaps o WHERE o.table_id = own_id);
    ELSE
        present := ARRAY(SELECT (link_value(own_id, column_ids, NULL, NULL, NULL)).value
                         FROM current_keys WHERE table_id = own_id AND kind = 'primary_key'
                         UNION ALL
                         SELECT (link_value(own_id, from_column_ids, 'references', NULL, to_column_ids)).value
                         FROM current_relationships WHERE from_table_id = own_id AND kind = 'relationship');
    END IF;
    present := ARRAY(SELECT value FROM unnest(present) value WHERE fits(own, kind, value, wanted) ORDER BY value COLLATE "C");
    PERFORM refuse(format(E'%s fit. Name one:\n  %s', cardinality(present), array_to_string(present, E'\n  ')))
    WHERE cardinality(present) > 1;
    RETURN coalesce(present[1],
                    (SELECT write_value(w.columns, 'references', w.other, (named_side(table_id, column_ids)).columns)
                     FROM current_keys WHERE table_id = other_id AND kind = 'relationship' AND cardinality(w.columns) = 1),
                    refuse(format('semcat knows no such %s of %s. Name its %s', kind, write_value(NULL, NULL, own, NULL),
                                  CASE kind WHEN 'overlap' THEN 'other table and its kind, such as copy'
                                            WHEN 'primary_key' THEN 'columns' ELSE 'columns on both sides' END)));
END
$$;

CREATE OR REPLACE FUNCTION semcat.decide_table(table_id bigint, kind text, value text, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    SELECT record_decision(own.names[1], own.names[2], own.names[3], '', kind, CASE
               WHEN own.names IS NULL THEN refuse('A decision needs a table')
               WHEN kind IN ('primary_key', 'relationship', 'overlap', 'alignment') THEN whole_value($1, own.names, kind, value)
               WHEN kind = 'view_member' AND value IS NOT NULL THEN coalesce(view_key(value),
                   refuse(format('No entity view is named %s. See: SELECT * FROM semcat.entity_views', value)))
               WHEN kind = 'view_member' THEN (SELECT key FROM entity_types WHERE type_id = t.type_id)
               ELSE coalesce(value, t.entity_type) END, verdict)
    FROM named_side($1, NULL) own LEFT JOIN semcat.tables t ON t.table_id = $1
$$;
COMMENT ON FUNCTION semcat.decide_table IS
'Sets a table''s entity_type, or with the kind view_member puts it in the named entity view. The verdict reject rules the type out, or keeps the table out. A null value is the table''s own type. Both take effect at the next scan. It also takes a primary_key, relationship, overlap or alignment as semcat.decisions writes it.';

CREATE OR REPLACE FUNCTION semcat.decide_key(table_id bigint, column_ids bigint[] DEFAULT NULL, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    SELECT semcat.decide_table(v.table_id, 'primary_key', v.value, verdict) FROM link_value($1, $2, NULL, NULL, NULL) v
$$;
COMMENT ON FUNCTION semcat.decide_key IS
'Accepts or rejects these columns as a table''s primary key, by default the present one. It shows at once. Returns the decision''s value.';

CREATE OR REPLACE FUNCTION semcat.decide_relationship(
    from_column_ids bigint[], to_column_ids bigint[] DEFAULT NULL, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    SELECT semcat.decide_table(v.table_id, 'relationship', v.value, verdict) FROM link_value(NULL, $1, 'references', NULL, $2) v
$$;
COMMENT ON FUNCTION semcat.decide_relationship IS
'Accepts or rejects a foreign key, by default the present one of these columns. It shows at once. Returns the decision''s value.';

CREATE OR REPLACE FUNCTION semcat.decide_overlap(
    table_id bigint, other_table_id bigint, kind text DEFAULT NULL, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    SELECT semcat.decide_table(v.table_id, 'overlap', v.value, verdict) FROM link_value($1, NULL, $3, $2, NULL) v
$$;
COMMENT ON FUNCTION semcat.decide_overlap IS
'Accepts or rejects that a table is a copy, subset or view_of the other, extends it or has the same_layout; by default, what semcat found. Entity views follow at the next scan. Returns the decision''s value.';

CREATE OR REPLACE FUNCTION semcat.decide_alignment(column_id bigint, other_column_id bigint, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    SELECT semcat.decide_table(v.table_id, 'alignment', v.value, verdict) FROM link_value(NULL, ARRAY[$1], 'matches', NULL, ARRAY[$2]) v
$$;
COMMENT ON FUNCTION semcat.decide_alignment IS
'Makes columns of two tables one attribute, or with the verdict reject parts them. Entity views follow at the next scan. Returns the decision''s value.';

CREATE OR REPLACE FUNCTION semcat.undo_table(table_id bigint, kind text, value text DEFAULT NULL)
RETURNS bigint LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT begin_edit();
    WITH gone AS (
        DELETE FROM decisions d USING named_side($1, NULL) own
        WHERE (d.column_name, d.kind) = ('', $2) AND own.names IS NOT NULL AND CASE
            WHEN ARRAY[d.source, d.schema_name, d.table_name] <> own.names THEN EXISTS (
                SELECT FROM read_value(d.value) v, mirrored(ARRAY[d.source, d.schema_name, d.table_name], d.value) ours
                WHERE v.other = own.names AND ours IS NOT NULL AND fits(own.names, $2, ours, $3))
            WHEN $2 = 'entity_type' THEN lower(d.value) = lower(coalesce($3, d.value))
            WHEN $2 = 'view_member' THEN $3 IS NULL OR d.value = $3 OR view_key(d.value) = view_key($3)
            ELSE fits(own.names, $2, d.value, $3) END
        RETURNING 1)
    SELECT count(*) FROM gone
$$;
COMMENT ON FUNCTION semcat.undo_table IS
'Withdraws the decisions of one kind on a table, or only that on the given value. Returns how many there were.';
