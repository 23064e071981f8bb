CREATE OR REPLACE VIEW semcat.joins AS
SELECT relationship_id, from_table_id, from_source, from_schema, from_table,
       string_agg(from_column, ', ' ORDER BY position) AS from_columns,
       to_table_id, to_source, to_schema, to_table, string_agg(to_column, ', ' ORDER BY position) AS to_columns,
       cardinality, condition, confidence, declared, decided_by, evidence,
       array_agg(from_column_id ORDER BY position) AS from_column_ids,
       array_agg(to_column_id ORDER BY position) AS to_column_ids
FROM semcat.relationships
GROUP BY relationship_id, from_table_id, from_source, from_schema, from_table, to_table_id, to_source, to_schema,
         to_table, cardinality, condition, confidence, declared, decided_by, evidence;
COMMENT ON VIEW semcat.joins IS
'The relationships with one row for each foreign key, however many columns it has.';

-- Whether a column is named for the table that it refers to, as customer_id is and created_by is not.
CREATE OR REPLACE FUNCTION semcat_private.is_named_for(own text, table_name text, key text)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(own) = lower(key)
    -- Less its last letter, category is in categories.
    OR lower(own) ^@ nullif(left(lower(table_name), -1), '') IS TRUE
    OR strpos(translate(lower(table_name), '_ -', ''),
              nullif(left(translate(replace(lower(own), lower(key), ''), '_ -', ''), -1), '')) > 0 IS TRUE;

-- The steps of the cheapest path from any joined table to any wanted one, by Dijkstra's search from both ends,
-- so that a hub's many keys are seldom read. A path that `rose` to a parent pays a toll to go down again, since
-- that pairs rows which only share the parent.
CREATE OR REPLACE FUNCTION semcat_private.cheapest_path(
    joined bigint[], parents bigint[], wanted bigint[], source_ids bigint[], toll numeric DEFAULT 4)
RETURNS bigint[] LANGUAGE sql STABLE
SET search_path FROM CURRENT SET jit = off SET enable_seqscan = off AS $$
    WITH RECURSIVE
    -- No index leads from a table to the decisions that refer to it, so they are read once.
    accepted AS MATERIALIZED (SELECT * FROM current_relationships WHERE decided_by = 'steward'),
    links AS NOT MATERIALIZED (SELECT * FROM current_relationships WHERE decided_by <> 'steward' UNION ALL TABLE accepted),
    -- Up each key and down it. A move costs 1, and more for a doubtful key, for tables of unlike size, and for
    -- a key in a role (created_by) the more keys lead to its table. Between equals, the earlier column wins.
    --
    -- A move that `undoes` the last one's `choice` matches few rows or none: down a polymorphic key and up it
    -- again (its column's id), as no row refers to two tables, or up from one subtype and down to another (0).
    moves AS NOT MATERIALIZED (
        SELECT here, there, is_up, is_many, ARRAY[[relationship_id, f.table_id, t.table_id, is_many::integer]] AS step,
               CASE WHEN is_up THEN going_up ELSE going_down END AS choice,
               CASE WHEN is_up THEN going_down ELSE going_up END AS undoes,
               concat_ws(' ', f.schema_name, f.table_name, own.identifier, t.schema_name, t.table_name, key.identifier) AS name,
               (1 + 4 * (1 - confidence) + own.position / 1e5::float8
                + coalesce(abs(ln((f.row_count + 1)::float8 / (t.row_count + 1))) / 8, 0)
                + CASE WHEN is_named_for(own.identifier, t.table_name, key.identifier) THEN 0 ELSE (
                      SELECT ln(1 + count(*)) FROM (SELECT FROM relationships WHERE to_table_id = t.table_id LIMIT 20) k)
                  END)::numeric(12, 5) AS cost
        FROM (SELECT *, from_table_id AS here, to_table_id AS there, true AS is_up FROM links
              UNION ALL SELECT *, to_table_id, from_table_id, false FROM links) r
        JOIN tables f ON f.table_id = from_table_id
        JOIN tables t ON t.table_id = to_table_id
        JOIN columns own ON own.column_id = from_column_ids[cardinality(from_column_ids)]
        JOIN columns key ON key.column_id = to_column_ids[cardinality(to_column_ids)],
        LATERAL (SELECT cardinality = 'many_to_one' AS is_many, CASE cardinality WHEN 'one_to_one' THEN 0 END AS going_up,
                        CASE WHEN condition IS NOT NULL THEN own.column_id END AS going_down) kind
        WHERE here <> there AND ARRAY[f.source_id, t.source_id] <@ source_ids),
    -- Each round holds the best ways yet to each table, and the last only the answer.
    search (is_forward, table_id, rose, choice, cost, names, passed, steps, is_open) AS (
        SELECT id = ANY (joined), id, id = ANY (parents), NULL::bigint, 0::numeric, '' COLLATE "C",
               array_remove(CASE WHEN id = ANY (joined) THEN joined ELSE wanted END, id), '{}'::bigint[], true
        FROM unnest(joined || wanted) AS id
        UNION ALL (
            WITH known AS (TABLE search),
            ends AS (SELECT is_forward, min(cost) AS lowest FROM known WHERE is_open GROUP BY 1),
            -- No move costs less than 1, so these cannot get cheaper.
            due AS (SELECT k.* FROM known k JOIN ends USING (is_forward) WHERE is_open AND cost < lowest + 1),
            best AS (
                SELECT a.cost + b.cost + toll * (a.rose AND b.rose)::integer
                       + CASE WHEN a.choice = b.choice THEN toll / 2 ELSE 0 END AS cost, a.steps || b.steps AS steps
                FROM known a JOIN known b USING (table_id)
                WHERE a.is_forward AND NOT b.is_forward AND NOT a.passed && b.passed
                  AND (nullif(a.choice, 0) = b.choice) IS NOT TRUE
                ORDER BY 1, a.names, b.names LIMIT 1),
            -- While a cheaper path may exist, the end with fewer keys to read goes on.
            chosen AS (
                SELECT is_forward, lowest FROM ends e
                WHERE (SELECT count(*) = 2 AND sum(lowest) + 1 <= ALL (SELECT cost FROM best) FROM ends)
                ORDER BY (SELECT count(*) FROM (
                              SELECT FROM due d LEFT JOIN LATERAL (
                                  SELECT FROM relationships WHERE to_table_id = d.table_id AND NOT d.rose OFFSET 0) r ON true
                              WHERE d.is_forward = e.is_forward LIMIT 10000) keys), lowest, is_forward
                LIMIT 1),
            taken AS (SELECT due.* FROM due JOIN chosen USING (is_forward))
            SELECT NULL, NULL, NULL, NULL, cost, NULL, NULL, steps, NULL FROM best WHERE NOT EXISTS (TABLE chosen)
            UNION ALL (
                SELECT DISTINCT ON (is_forward, table_id, rose, choice) * FROM (
                    SELECT k.is_forward, table_id, rose, choice, cost, names, passed, steps,
                           is_open AND (k.is_forward <> c.is_forward OR cost >= lowest + 1) AS is_open
                    FROM known k, chosen c
                    UNION ALL
                    SELECT is_forward, table_id, false, choice, cost + toll, names, passed, steps, true
                    FROM taken WHERE rose
                    UNION ALL
                    SELECT t.is_forward, s.there, CASE WHEN s.is_many THEN s.is_up ELSE t.rose END, s.choice,
                           t.cost + s.cost + CASE WHEN t.choice = s.undoes THEN toll / 2 ELSE 0 END,
                           t.names || s.name, t.passed || t.table_id,
                           CASE WHEN t.is_forward THEN t.steps || s.step ELSE s.step || t.steps END, true
                    FROM taken t, LATERAL (SELECT * FROM moves WHERE here = t.table_id AND (is_up OR NOT is_many OR NOT t.rose)
                                           OFFSET 0) s
                    WHERE s.there <> ALL (t.passed) AND (nullif(t.choice, 0) = s.undoes) IS NOT TRUE) found
                ORDER BY is_forward, table_id, rose, choice, cost, is_open, names)))
    SELECT steps FROM search WHERE is_forward IS NULL
$$;

CREATE OR REPLACE FUNCTION semcat.join_tree(table_ids bigint[])
RETURNS TABLE (step integer, table_id bigint, direction text, multiplies boolean, shared_parent boolean,
               relationship_id bigint, from_table_id bigint, to_table_id bigint)
LANGUAGE plpgsql STABLE SECURITY DEFINER ROWS 5 SET search_path FROM CURRENT SET jit = off AS $$
DECLARE
    joined bigint[] := table_ids[:1];
    -- Tables that are joined one to one count as one, and go by the first of them.
    leaders bigint[] := joined;
    parents bigint[] := '{}';
    source_ids bigint[] := ARRAY(
        SELECT o.source_id FROM tables t JOIN sources s USING (source_id)
        JOIN sources o ON o.location = s.location OR o.is_local AND s.is_local WHERE t.table_id = ANY (table_ids));
    path bigint[];
    is_many boolean;
    leader bigint;
BEGIN
    WHILE NOT table_ids <@ joined LOOP
        path := cheapest_path(joined,
                              ARRAY(SELECT id FROM unnest(joined, leaders) AS j (id, head) WHERE head = ANY (parents)),
                              ARRAY(SELECT unnest(table_ids) EXCEPT SELECT unnest(joined)), source_ids);
        EXIT WHEN path IS NULL;
        FOR n IN 1 .. array_length(path, 1) LOOP
            step := cardinality(joined);
            relationship_id := path[n][1];
            from_table_id := path[n][2];
            to_table_id := path[n][3];
            is_many := path[n][4];
            direction := CASE WHEN from_table_id = ANY (joined) THEN 'to_parent' ELSE 'to_child' END;
            table_id := CASE direction WHEN 'to_parent' THEN to_table_id ELSE from_table_id END;
            leader := leaders[array_position(joined, from_table_id + to_table_id - table_id)];
            multiplies := is_many AND direction = 'to_child';
            shared_parent := multiplies AND leader = ANY (parents);
            joined := joined || table_id;
            leaders := leaders || CASE WHEN is_many THEN table_id ELSE leader END;
            IF is_many THEN
                parents := parents || leaders[array_position(joined, to_table_id)];
            END IF;
            RETURN NEXT;
        END LOOP;
    END LOOP;
END $$;
COMMENT ON FUNCTION semcat.join_tree IS
'The keys that best join several tables, a row for each. It starts at the first table and adds the nearest of the others in turn, leaving out any that no path reaches. table_id is the table that the step adds, and the other columns are as in join_path.';

CREATE OR REPLACE FUNCTION semcat.join_path(from_table_id bigint, to_table_id bigint)
RETURNS TABLE (step integer, direction text, multiplies boolean, shared_parent boolean,
               from_column_id bigint, to_column_id bigint, confidence real, declared boolean, evidence text,
               from_table_id bigint, from_source text, from_schema text, from_table text, from_column text,
               to_table_id bigint, to_source text, to_schema text, to_table text, to_column text,
               relationship_id bigint, "position" integer, cardinality text, condition text, decided_by text)
LANGUAGE sql STABLE ROWS 5 SET search_path FROM CURRENT SET jit = off AS $$
    SELECT j.step, j.direction, j.multiplies, j.shared_parent, r.*
    FROM semcat.join_tree(ARRAY[$1, $2]) j, LATERAL (
        SELECT from_column_id, to_column_id, confidence, declared, evidence,
               from_table_id, from_source, from_schema, from_table, from_column,
               to_table_id, to_source, to_schema, to_table, to_column,
               relationship_id, position, cardinality, condition, decided_by
        FROM semcat.relationships
        WHERE (from_table_id, relationship_id) = (j.from_table_id, j.relationship_id) OFFSET 0) r
    ORDER BY j.step, r.position
$$;
COMMENT ON FUNCTION semcat.join_path IS
'The rows of relationships along the best path from one table to another, in order, or none. The columns of a composite key share a step. direction is to_parent along a key and to_child against it. multiplies says that a row can match many. shared_parent says that it matches them only because both refer to the same row, as of a lookup table.';
