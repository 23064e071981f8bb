-- The history of decisions. An edit is what one transaction of a steward's added and removed.

CREATE OR REPLACE FUNCTION semcat_private.refuse(problem text) RETURNS text
LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    RAISE invalid_parameter_value USING MESSAGE = problem;
END
$$;

-- Stewards take turns, so that only one accepted value is left, and so does a rename, so that no
-- decision is stored under a name that has just gone. Nothing else in a scan takes this lock.
CREATE OR REPLACE FUNCTION semcat_private.lock_decisions() RETURNS void
LANGUAGE sql RETURN pg_advisory_xact_lock(hashtextextended('semcat decisions', 0));

-- Everyone is the owner on the embedded server, so the owner may say who is at work.
CREATE OR REPLACE FUNCTION semcat_private.steward() RETURNS text LANGUAGE sql STABLE
RETURN coalesce(CASE WHEN session_user = current_user THEN nullif(current_setting('semcat.steward', true), '') END,
                session_user);

-- Decisions on one target bear on each other if they are of one kind and have the same slot.
CREATE OR REPLACE FUNCTION semcat_private.slot(kind text, value text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN kind IN ('term', 'relationship', 'overlap', 'alignment', 'view_member') THEN value ELSE '' END;

-- Edits are made under the lock, so their ids are in the order of their commits.
CREATE OR REPLACE VIEW semcat_private.open_edit AS
SELECT edit_id FROM (SELECT * FROM edits ORDER BY edit_id DESC LIMIT 1) latest
WHERE transaction_id = txid_current() AND made_at = now();

CREATE OR REPLACE FUNCTION semcat_private.begin_edit() RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    SELECT lock_decisions();
    INSERT INTO edits (transaction_id, made_by) SELECT txid_current(), steward() WHERE NOT EXISTS (TABLE open_edit)
$$;

-- The trigger on decisions runs this. A scan that moves decisions to a new name begins no edit.
CREATE OR REPLACE FUNCTION semcat_private.note_step() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    d decisions := coalesce(NEW, OLD);
BEGIN
    INSERT INTO edit_steps (edit_id, is_removal, source, schema_name, table_name, column_name, kind, value, verdict,
                            decided_by, decided_at, seen)
    SELECT edit_id, TG_OP = 'DELETE', d.source, d.schema_name, d.table_name, d.column_name, d.kind, d.value, d.verdict,
           d.decided_by, d.decided_at, d.seen
    FROM open_edit;
    RETURN NULL;
END
$$;

CREATE OR REPLACE VIEW semcat.edits AS
SELECT edit_id, e.made_by, e.made_at, e.reverts, (SELECT edit_id FROM edits WHERE reverts = e.edit_id) AS reverted_by,
       p.step_id AS step, p.is_removal, p.source, p.schema_name, p.table_name, p.column_name, p.kind, p.value, p.verdict,
       t.table_id, c.column_id,
       CASE p.kind WHEN 'semantic_type' THEN y.semantic_type WHEN 'sensitivity' THEN y.sensitivity
                   WHEN 'category' THEN y.categories[1] END AS inferred
FROM edits e
JOIN edit_steps p USING (edit_id)
LEFT JOIN sources s ON s.name = p.source
LEFT JOIN tables t ON (t.source_id, t.schema_name, t.table_name, t.retired) = (s.source_id, p.schema_name, p.table_name, false)
LEFT JOIN columns c ON (c.table_id, c.identifier, c.retired) = (t.table_id, p.column_name, false)
LEFT JOIN typings y ON y.column_id = c.column_id;
COMMENT ON VIEW semcat.edits IS
'The history of decisions: each that was made, or with is_removal replaced or withdrawn, in the order of step. Those of one transaction share an edit_id. The names are those of the time. For a column, inferred is what semcat finds by itself.';

CREATE OR REPLACE FUNCTION semcat.rival_edits(edit_id bigint, since bigint)
RETURNS TABLE (rival_id bigint, made_by text, made_at timestamptz)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT AS $$
    SELECT DISTINCT e.edit_id, e.made_by, e.made_at
    FROM edit_steps own JOIN edit_steps other USING (source, schema_name, table_name, column_name, kind)
    JOIN edits e ON e.edit_id = other.edit_id
    WHERE own.edit_id = $1 AND e.edit_id > $2 AND e.edit_id <> $1 AND slot(kind, own.value) = slot(kind, other.value)
      -- An edit and its undoing cancel out.
      AND NOT EXISTS (SELECT FROM edits u WHERE u.reverts = e.edit_id) AND (e.reverts > $2) IS NOT TRUE
    ORDER BY 1 DESC
$$;
COMMENT ON FUNCTION semcat.rival_edits IS
'The other edits after the one numbered since that decide the same things as this one, the latest first. A program can roll back if there are any, so as not to overwrite what its user has not seen.';

CREATE OR REPLACE FUNCTION semcat.revert(edit_id bigint DEFAULT NULL) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path FROM CURRENT AS $$
#variable_conflict use_column
DECLARE
    undone edits;
    p edit_steps;
BEGIN
    PERFORM lock_decisions();
    SELECT * INTO undone FROM edits e
    WHERE CASE WHEN $1 IS NOT NULL THEN edit_id = $1
               ELSE made_by = steward() AND reverts IS NULL AND NOT EXISTS (SELECT FROM edits WHERE reverts = e.edit_id) END
      AND EXISTS (SELECT FROM edit_steps s WHERE s.edit_id = e.edit_id)
    ORDER BY edit_id DESC LIMIT 1;
    PERFORM refuse(coalesce('No edit has the id ' || $1, steward() || ' has no edit to undo')) WHERE NOT FOUND;
    PERFORM refuse('That edit undid another. To have that back, decide again') WHERE undone.reverts IS NOT NULL;
    PERFORM refuse(made_by || ' has undone that edit already') FROM edits WHERE reverts = undone.edit_id;
    PERFORM refuse(format('%s has decided on the same thing since, in edit %s. Undo that first', made_by, rival_id))
    FROM semcat.rival_edits(undone.edit_id, undone.edit_id);
    INSERT INTO edits (transaction_id, made_by, reverts) VALUES (txid_current(), steward(), undone.edit_id);
    FOR p IN SELECT * FROM edit_steps WHERE edit_id = undone.edit_id ORDER BY step_id DESC LOOP
        IF p.is_removal THEN
            INSERT INTO decisions (source, schema_name, table_name, column_name, kind, value, verdict, decided_by, decided_at, seen)
            VALUES (p.source, p.schema_name, p.table_name, p.column_name, p.kind, p.value, p.verdict, p.decided_by, p.decided_at, p.seen)
            ON CONFLICT DO NOTHING;
        ELSE
            DELETE FROM decisions
            WHERE (source, schema_name, table_name, column_name, kind, value, verdict, decided_at)
                = (p.source, p.schema_name, p.table_name, p.column_name, p.kind, p.value, p.verdict, p.decided_at);
        END IF;
        PERFORM refuse(format('%s has another name now. Withdraw or change its decision instead',
                              concat_ws('.', p.table_name, nullif(p.column_name, '')))) WHERE NOT FOUND;
    END LOOP;
    UPDATE edits SET transaction_id = NULL WHERE reverts = undone.edit_id;
    RETURN undone.edit_id;
END
$$;
COMMENT ON FUNCTION semcat.revert IS
'Undoes an edit of semcat.edits, by default your latest: what it decided is withdrawn, and what it replaced or withdrew is back. Returns its id.';
