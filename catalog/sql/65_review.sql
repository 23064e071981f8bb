CREATE OR REPLACE VIEW semcat.decisions AS
SELECT d.source, d.schema_name, d.table_name, d.column_name, d.kind, d.value, d.verdict,
       d.decided_by, d.decided_at, t.table_id, c.column_id,
       is_reopened(CASE d.kind WHEN 'category' THEN '' ELSE d.value END, d.verdict, d.seen, y.sensitivity, y.findings) AS is_reopened,
       CASE WHEN d.seen = '{}' THEN 'none' ELSE array_to_string(d.seen, ', ') END AS seen,
       CASE WHEN d.kind IN ('primary_key', 'relationship', 'overlap', 'alignment')
                THEN NOT EXISTS (SELECT FROM decided_links l
                                 WHERE (l.table_id, l.kind, l.value) = (t.table_id, d.kind, d.value) OFFSET 0)
            WHEN d.column_name = '' THEN t.table_id IS NULL
            ELSE d.source <> '' AND c.column_id IS NULL END AS is_waiting
FROM decisions d
LEFT JOIN sources s ON s.name = d.source
LEFT JOIN tables t ON (t.source_id, t.schema_name, t.table_name, t.retired)
                    = (s.source_id, d.schema_name, d.table_name, false)
LEFT JOIN columns c ON (c.table_id, c.identifier, c.retired) = (t.table_id, d.column_name, false)
LEFT JOIN typings y ON y.column_id = c.column_id;
COMMENT ON VIEW semcat.decisions IS
'What stewards accepted and rejected, with who and when. The ids are null while the table or column is not in the catalog, and is_waiting is true while any that the decision names is not. For a sensitivity or a category, seen is what semcat had found in the column at the time. A decision that lowered it is reopened, and does not apply, while semcat finds more than that.';

-- Why a value in the form of 42_decided.sql cannot be decided for the table `own`, or null.
CREATE OR REPLACE FUNCTION semcat_private.value_problem(own text[], kind text, value text) RETURNS text
LANGUAGE sql IMMUTABLE RETURN (
    SELECT CASE
        WHEN (CASE kind WHEN 'primary_key' THEN v.columns IS NOT NULL AND v.link IS NULL AND v.other IS NULL
                        WHEN 'overlap' THEN v.link IS NOT NULL AND v.other IS NOT NULL AND coalesce(v.columns, v.other_columns) IS NULL
                        ELSE v.link = form.link AND v.columns IS NOT NULL AND v.other_columns IS NOT NULL END) IS NOT TRUE
            THEN format('The value for %s is written like this: %s', kind, form.example)
        WHEN kind = 'overlap' AND v.link NOT IN ('copy', 'subset', 'view_of', 'extends', 'same_layout')
            THEN 'An overlap is copy, subset, view_of, extends or same_layout'
        WHEN kind = 'alignment' AND cardinality(v.columns || v.other_columns) > 2
            THEN 'An alignment is of one column with one other'
        WHEN cardinality(v.columns) <> cardinality(v.other_columns)
            THEN format('A key has as many columns as it refers to, not %s and %s',
                        cardinality(v.columns), cardinality(v.other_columns))
        WHEN (SELECT count(a) > count(DISTINCT a) OR count(b) > count(DISTINCT b)
              FROM unnest(v.columns, v.other_columns) AS pair (a, b)) THEN 'A key has each column once'
        WHEN v.other = own AND kind = 'overlap' THEN 'A table cannot overlap itself'
        WHEN v.other = own AND kind = 'alignment' THEN 'Two columns of one table are never the same attribute'
        WHEN v.other = own AND v.columns = v.other_columns THEN 'A key cannot refer to itself' END
    FROM (VALUES ('primary_key', NULL, '(order_id, line_no)'),
                 ('relationship', 'references', '(cust) references source.schema.customers (id)'),
                 ('alignment', 'matches', '(total) matches source.schema.invoices (total_due)'),
                 ('overlap', NULL, 'copy source.schema.orders')) AS form (of_kind, link, example)
    LEFT JOIN read_value(value) v ON true
    WHERE form.of_kind = kind);

-- The same decision as the other table would hold it, if it is the same from both sides.
CREATE OR REPLACE FUNCTION semcat_private.mirrored(own text[], value text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN (SELECT write_value(other_columns, link, own, columns) FROM read_value(value) WHERE link IN ('matches', 'same_layout'));

-- The key of the type that has this key, view or name.
CREATE OR REPLACE FUNCTION semcat_private.view_key(wanted text) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT key FROM entity_views JOIN entity_types USING (type_id)
        WHERE wanted IN (key, view_name, 'semcat_entities.' || view_name) OR lower(wanted) = lower(name)
        ORDER BY wanted = key DESC, wanted = view_name DESC, view_name LIMIT 1);

-- The type in use that is spelled so, but for case and the marks between words. Where several are, a built-in
-- one is accepted, and the very one that is named is rejected.
CREATE OR REPLACE FUNCTION semcat_private.known_type(wanted text, verdict text) RETURNS text LANGUAGE sql STABLE
RETURN (SELECT name FROM (SELECT name, 0 AS rank FROM column_types
                          UNION SELECT value, 1 FROM decisions WHERE kind = 'semantic_type' AND verdict = 'accept') types
        WHERE translate(lower(name), ' -', '__') = translate(lower(wanted), ' -', '__')
        ORDER BY $2 = 'reject' AND name = wanted DESC, rank, name = wanted DESC, name LIMIT 1);

-- Its messages are written for users: the command line shows them. It returns null for an import that gave way.
CREATE OR REPLACE FUNCTION semcat_private.record_decision(
    source text, schema_name text, table_name text, column_name text, kind text, value text,
    verdict text, decided_by text DEFAULT NULL, decided_at timestamptz DEFAULT NULL, seen text DEFAULT NULL)
RETURNS text LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    typing record;
    standing decisions;
    findings text[];
    own text[] := ARRAY[source, schema_name, table_name];
    link_kinds text[] := '{primary_key,relationship,overlap,alignment}';
    table_kinds text[] := '{entity_type,view_member}' || link_kinds;
    kinds text[] := '{semantic_type,sensitivity,category,term}' || table_kinds || '{type_name,type_parent}';
    parts record;
    problem text := CASE
        WHEN coalesce(kind, '') <> ALL (kinds) THEN 'The kind must be one of ' || array_to_string(kinds, ', ')
        WHEN coalesce(verdict, '') NOT IN ('accept', 'reject') THEN 'The verdict must be accept or reject'
        WHEN coalesce(value, '') = '' THEN format('There is no %s to %s. Name one', kind, verdict)
        WHEN octet_length(concat(source, schema_name, table_name, column_name, value)) > 2000
            THEN 'The names and the value are too long'
        WHEN kind = 'sensitivity' AND value NOT IN ('none', 'personal', 'secret')
            THEN 'A sensitivity is none, personal or secret'
        WHEN kind = 'category' AND EXISTS (TABLE categories) AND value NOT IN (SELECT name FROM categories)
            THEN format('No category is named %s. See: SELECT * FROM semcat.categories', value)
        WHEN kind = 'semantic_type' AND (length(value) > 63 OR value ~ '[[:cntrl:]]' OR value <> btrim(value))
            THEN 'A type''s name is one line of up to 63 characters'
        WHEN kind NOT LIKE 'type\_%' AND '' IN (source, table_name) THEN 'A decision needs a source and a table'
        WHEN kind = ANY (table_kinds) AND column_name <> '' THEN format('The kind %s is decided for a table, not a column', kind)
        WHEN kind <> ALL (table_kinds) AND column_name = '' THEN format('A %s is decided for a column', kind)
        ELSE value_problem(own, kind, value) END;
BEGIN
    IF problem IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = problem;
    END IF;
    PERFORM begin_edit();
    SELECT * INTO parts FROM read_value(value) WHERE kind = ANY (link_kinds);
    IF FOUND THEN
        value := write_value(parts.columns, parts.link, parts.other, parts.other_columns);
    ELSIF kind = 'view_member' THEN
        value := coalesce(view_key(value), value);
    ELSIF kind = 'semantic_type' THEN
        value := coalesce(known_type(value, verdict), value);
    END IF;
    SELECT y.* INTO typing
    FROM sources s JOIN tables t USING (source_id) JOIN columns c USING (table_id) JOIN typings y USING (column_id)
    WHERE (s.name, t.schema_name, t.table_name, c.identifier) = (source, schema_name, table_name, column_name)
      AND NOT c.retired AND NOT t.retired;
    -- An import that does not say what was seen passes ''. It confirms no stored decision anew.
    findings := CASE WHEN kind NOT IN ('sensitivity', 'category') THEN NULL
                     WHEN seen <> '' THEN array_remove(string_to_array(seen, ', '), 'none')
                     ELSE coalesce((SELECT d.seen FROM decisions d WHERE seen = ''
                                    AND (d.source, d.schema_name, d.table_name, d.column_name, d.kind, d.value, d.verdict)
                                      = (source, schema_name, table_name, column_name, kind, value, verdict)),
                                   typing.findings) END;
    -- An import replaces no decision that was made after its own, and does not make one that stands anew.
    SELECT d.* INTO standing FROM decisions d
    WHERE (d.source, d.schema_name, d.table_name, d.column_name, d.kind) = (source, schema_name, table_name, column_name, kind)
      AND slot(kind, d.value) = slot(kind, value) AND (d.value = value OR (verdict, d.verdict) = ('accept', 'accept'))
      AND (d.decided_at > decided_at OR (d.value, d.verdict, d.decided_by, d.decided_at, d.seen)
                                        IS NOT DISTINCT FROM (value, verdict, decided_by, decided_at, findings));
    IF FOUND THEN
        RETURN CASE WHEN (standing.value, standing.verdict) = (value, verdict) THEN value END;
    END IF;
    -- Two tables overlap in one way only.
    DELETE FROM decisions d
    WHERE (d.source, d.schema_name, d.table_name, d.kind) IN ((source, schema_name, table_name, kind),
                                                              (parts.other[1], parts.other[2], parts.other[3], kind))
      AND kind = ANY (link_kinds)
      AND CASE WHEN kind = 'overlap' AND (verdict, d.verdict) = ('accept', 'accept')
               THEN (SELECT v.other IN (own, parts.other) FROM read_value(d.value) v)
               ELSE d.value = mirrored(own, value) END;
    DELETE FROM decisions d
    WHERE (d.source, d.schema_name, d.table_name, d.column_name, d.kind)
          = (source, schema_name, table_name, column_name, kind)
      AND (d.value = value OR (verdict, d.verdict) = ('accept', 'accept') AND slot(kind, d.value) = slot(kind, value)
           OR is_reopened(CASE d.kind WHEN 'category' THEN '' ELSE d.value END, d.verdict, d.seen, typing.sensitivity, typing.findings));
    INSERT INTO decisions (source, schema_name, table_name, column_name, kind, value, verdict, decided_by, decided_at, seen)
    VALUES (source, schema_name, table_name, column_name, kind, value, verdict,
            coalesce(decided_by, steward()), coalesce(decided_at, now()), findings);
    RETURN value;
END
$$;

CREATE OR REPLACE FUNCTION semcat.decide(column_id bigint, kind text, value text, verdict text DEFAULT 'accept')
RETURNS text LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
#variable_conflict use_variable
DECLARE
    c record;
BEGIN
    PERFORM lock_decisions();
    SELECT * INTO c FROM semcat.columns v WHERE v.column_id = column_id;
    PERFORM refuse(format('No column has the id %s', column_id)) WHERE NOT FOUND;
    IF kind IN ('primary_key', 'relationship', 'entity_type') THEN
        RETURN semcat.decide_table(c.table_id, kind, coalesce(
            value, CASE WHEN kind <> 'entity_type' THEN write_value(ARRAY[c.identifier], NULL, NULL, NULL) END), verdict);
    END IF;
    RETURN record_decision(c.source, c.schema_name, c.table_name, c.identifier, kind,
                           CASE kind WHEN 'semantic_type' THEN coalesce(value, c.semantic_type)
                                     WHEN 'sensitivity' THEN coalesce(value, c.sensitivity)
                                     WHEN 'category' THEN coalesce(value, c.category)
                                     WHEN 'term' THEN coalesce(  -- a term that is gone can still be rejected
                                         (SELECT term_iri FROM semcat.term_decisions d
                                          WHERE (d.column_id, d.term_iri) = (column_id, value)),
                                         term_to_decide(column_id, value))
                                     ELSE value END, verdict);
END
$$;
COMMENT ON FUNCTION semcat.decide IS
'Sets a column''s semantic_type, sensitivity, category or term, or with the verdict reject rules a value out. A new type name makes a new type. The next scan spreads the decision to similar columns. It also takes a primary_key, relationship or entity_type, for the column''s table.';

CREATE OR REPLACE FUNCTION semcat.accept(column_id bigint, kind text DEFAULT 'semantic_type', value text DEFAULT NULL)
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT semcat.decide(column_id, kind, value, 'accept')
$$;
COMMENT ON FUNCTION semcat.accept IS
'Accepts a value for a column, by default its present semantic type, and returns the value.';

CREATE OR REPLACE FUNCTION semcat.reject(column_id bigint, kind text DEFAULT 'semantic_type', value text DEFAULT NULL)
RETURNS text LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT semcat.decide(column_id, kind, value, 'reject')
$$;
COMMENT ON FUNCTION semcat.reject IS
'Rules out a value for a column, by default its present semantic type, and returns the value.';

CREATE OR REPLACE FUNCTION semcat.undo(column_id bigint, kind text DEFAULT 'semantic_type', value text DEFAULT NULL)
RETURNS bigint LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT begin_edit();
    SELECT refuse(format('No column has the id %s', $1)) WHERE NOT EXISTS (SELECT FROM present_columns WHERE column_id = $1);
    WITH gone AS (
        DELETE FROM decisions d USING semcat.columns c
        WHERE c.column_id = $1
          AND (d.source, d.schema_name, d.table_name, d.column_name, d.kind)
              = (c.source, c.schema_name, c.table_name, c.identifier, $2)
          AND ($3 IS NULL OR d.value = $3 OR $2 = 'semantic_type' AND d.value = known_type($3, 'reject'))
        RETURNING 1)
    SELECT count(*) FROM gone
$$;
COMMENT ON FUNCTION semcat.undo IS
'Withdraws the decisions of one kind on a column, or only that on the given value. Returns how many there were.';
