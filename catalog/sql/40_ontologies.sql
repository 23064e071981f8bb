CREATE OR REPLACE VIEW semcat.ontologies AS
SELECT o.name, o.version, o.location,
       (SELECT count(*) FROM terms m WHERE m.ontology_id = o.ontology_id AND NOT m.retired)
         AS term_count,
       o.added_at
FROM ontologies o;
COMMENT ON VIEW semcat.ontologies IS
'The ontologies and glossaries that columns are matched to.';

CREATE OR REPLACE VIEW semcat.terms AS
SELECT o.name AS ontology, m.iri AS term_iri, m.label AS term_label, m.kind,
       nullif(m.definition, '') AS definition,
       nullif(array_to_string(m.synonyms || m.loose_synonyms, ' | '), '') AS synonyms,
       nullif(array_to_string(m.translations, ' | '), '') AS translations,
       nullif(array_to_string(m.domains, ' '), '') AS domains,
       nullif(array_to_string(m.ranges, ' '), '') AS ranges
FROM terms m JOIN ontologies o USING (ontology_id)
WHERE NOT m.retired;
COMMENT ON VIEW semcat.terms IS
'One row for each class, property or concept of each ontology. Obsolete ones are left out.';

CREATE OR REPLACE VIEW semcat.term_edges AS
SELECT o.name AS ontology, e.iri AS term_iri, m.label AS term_label,
       coalesce(e.relation, 'is a') AS relation, e.target AS target_iri, t.label AS target_label
FROM term_edges e
JOIN ontologies o USING (ontology_id)
JOIN terms m USING (ontology_id, iri)
JOIN terms t ON (t.ontology_id, t.iri) = (e.ontology_id, e.target);
COMMENT ON VIEW semcat.term_edges IS
'Links between terms. The relation is "is a" from a term to its parent, or the name of another, such as "part of".';

-- Walked on demand, since a large ontology has millions of these pairs. UNION ends a cycle.
CREATE OR REPLACE VIEW semcat.term_closure AS
SELECT o.name AS ontology, a.iri AS ancestor_iri, a.label AS ancestor_label,
       below.iri AS descendant_iri
FROM terms a
JOIN ontologies o USING (ontology_id),
LATERAL (
    WITH RECURSIVE walk (iri) AS (
        SELECT a.iri
        UNION
        SELECT e.iri FROM walk JOIN term_edges e ON e.target = walk.iri
        WHERE e.ontology_id = a.ontology_id AND e.relation IS NULL
    )
    SELECT iri FROM walk
) below
WHERE NOT a.retired;
COMMENT ON VIEW semcat.term_closure IS
'Each term with itself and with every term below it. Filter it by the ancestor.';

CREATE OR REPLACE VIEW semcat.term_decisions AS
SELECT d.source, d.schema_name, d.table_name, coalesce(c.name, d.column_name) AS column_name,
       c.column_id, d.value AS term_iri,
       CASE WHEN d.verdict = 'reject' THEN 'rejected' ELSE 'accepted' END AS status,
       NOT EXISTS (SELECT FROM terms m WHERE m.iri = d.value AND NOT m.retired) AS term_is_gone,
       d.decided_by, d.decided_at
FROM decisions d
LEFT JOIN (columns c JOIN tables t USING (table_id) JOIN sources s USING (source_id))
       ON (s.name, t.schema_name, t.table_name, c.identifier)
        = (d.source, d.schema_name, d.table_name, d.column_name)
      AND NOT c.retired AND NOT t.retired
WHERE d.kind = 'term';
COMMENT ON VIEW semcat.term_decisions IS
'What stewards decided about terms. term_is_gone flags a decision whose term is in no ontology any more.';

CREATE OR REPLACE VIEW semcat.ontology_candidates AS
SELECT c.column_id, c.table_id, s.name AS source, t.schema_name, t.table_name,
       c.name AS column_name, k.*
FROM columns c
JOIN tables t USING (table_id)
JOIN sources s USING (source_id),
LATERAL (
    SELECT o.name AS ontology,
           CASE WHEN NOT m.retired THEN row_number() OVER (
               PARTITION BY m.ontology_id
               ORDER BY m.retired, d.verdict = 'reject' IS TRUE, d.verdict IS NULL, k.rank,
                        m.iri COLLATE "C"
           )::integer END AS rank,
           m.iri AS term_iri, m.label AS term_label, k.score,
           CASE WHEN d.verdict IS NULL THEN 'suggested'
                WHEN d.verdict = 'reject' THEN 'rejected'
                WHEN m.retired THEN 'term_gone'
                ELSE 'accepted' END AS status,
           d.decided_by, d.decided_at
    FROM (SELECT * FROM candidates WHERE column_id = c.column_id) k
    FULL JOIN (
        SELECT d.*, m.ontology_id, m.iri FROM decisions d JOIN terms m ON m.iri = d.value
        WHERE (d.source, d.schema_name, d.table_name, d.column_name, d.kind)
            = (s.name, t.schema_name, t.table_name, c.identifier, 'term')
    ) d USING (ontology_id, iri)
    JOIN terms m USING (ontology_id, iri)
    JOIN ontologies o USING (ontology_id)
) k
WHERE NOT c.retired AND NOT t.retired;
COMMENT ON VIEW semcat.ontology_candidates IS
'The ranked terms for each column in each ontology, and no suggestion where no term fits. status is suggested, accepted (ranked first), rejected (ranked last), or term_gone: accepted, then dropped by a release. score is the probability that the term is right, and null for a term that only a steward proposed.';

CREATE OR REPLACE VIEW semcat.column_terms AS
SELECT column_id, table_id, source, schema_name, table_name, column_name,
       ontology, term_iri, term_label, score, status
FROM semcat.ontology_candidates
WHERE status = 'accepted' OR (status = 'suggested' AND rank = 1);
COMMENT ON VIEW semcat.column_terms IS
'What each column is mapped to in each ontology: its accepted terms, or else its best suggestion.';

CREATE OR REPLACE FUNCTION semcat.columns_of_term(term text) RETURNS SETOF semcat.column_terms
LANGUAGE sql STABLE SET search_path FROM CURRENT SET jit = off AS $$
    SELECT * FROM semcat.column_terms
    WHERE (ontology, term_iri) IN (
        SELECT ontology, descendant_iri FROM semcat.term_closure
        WHERE ancestor_iri = term OR lower(ancestor_label) = lower(term)
    )
    ORDER BY source, schema_name, table_name, column_name, ontology, term_iri
$$;
COMMENT ON FUNCTION semcat.columns_of_term IS
'The columns mapped to a term or to any below it. The term is given by its IRI or its label.';

-- A filter on column_terms would rank the candidates of every column first.
CREATE OR REPLACE FUNCTION semcat.term_columns(term_iris text[]) RETURNS SETOF semcat.column_terms
LANGUAGE sql STABLE SECURITY DEFINER SET search_path FROM CURRENT SET jit = off AS $$
    SELECT mapped.*
    FROM (SELECT column_id FROM candidates WHERE iri = ANY (term_iris)
          UNION SELECT column_id FROM semcat.term_decisions WHERE term_iri = ANY (term_iris)) c,
         LATERAL (SELECT * FROM semcat.column_terms WHERE column_id = c.column_id OFFSET 0) mapped
    WHERE mapped.term_iri = ANY (term_iris)
$$;
COMMENT ON FUNCTION semcat.term_columns IS
'The rows of column_terms for just these terms, without a pass over every column.';

-- A steward names a term by its IRI or its label, or leaves it out to mean the best candidate.
CREATE OR REPLACE FUNCTION semcat_private.term_to_decide(wanted bigint, term text)
RETURNS text LANGUAGE plpgsql STABLE SET search_path FROM CURRENT AS $$
DECLARE
    iris text[];
BEGIN
    IF term IS NULL OR EXISTS (SELECT FROM terms WHERE iri = term) THEN
        RETURN coalesce(term, (SELECT term_iri FROM semcat.column_terms WHERE column_id = wanted
                               ORDER BY status = 'accepted', score DESC, ontology, term_iri LIMIT 1));
    END IF;
    iris := ARRAY(SELECT DISTINCT term_iri FROM semcat.terms WHERE term_label = term ORDER BY 1);
    IF iris = '{}' THEN
        iris := ARRAY(SELECT DISTINCT term_iri FROM semcat.terms
                      WHERE lower(term_label) = lower(term) ORDER BY 1);
    END IF;
    IF cardinality(iris) <> 1 THEN
        RAISE invalid_parameter_value USING MESSAGE = CASE WHEN iris = '{}'
            THEN format('No ontology has a term with the IRI or label %s', term)
            ELSE format('Several terms are labelled %s. Name one of %s', term, array_to_string(iris[:5], ', ')) END;
    END IF;
    RETURN iris[1];
END
$$;
