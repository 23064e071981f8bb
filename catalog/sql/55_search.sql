-- A word with its singulars and plurals. Most are not words, and so match nothing.
CREATE OR REPLACE FUNCTION semcat_private.spellings(word text) RETURNS text[]
LANGUAGE sql IMMUTABLE RETURN CASE
    WHEN length(word) < 2 THEN ARRAY[word]
    WHEN word LIKE '__%ies' THEN ARRAY[word, left(word, -1), left(word, -3) || 'y']
    WHEN word ~ '.(s|x|z|ch|sh)es$' THEN ARRAY[word, left(word, -1), left(word, -2)]
    WHEN word ~ '.[^s]s$' THEN ARRAY[word, left(word, -1), word || 'es']
    WHEN word ~ '(s|x|z|ch|sh)$' THEN ARRAY[word, word || 'es']
    WHEN word ~ '[^aeiou]y$' THEN ARRAY[word, left(word, -1) || 'ies']
    ELSE ARRAY[word, word || 's'] END;

-- Splits as inference/search.py does: at ASCII punctuation, at changes of case and around digits.
CREATE OR REPLACE FUNCTION semcat_private.split_query(query text) RETURNS text[]
LANGUAGE sql STABLE RETURN ARRAY(
    SELECT found[1]
    FROM regexp_matches(
        lower(regexp_replace(
            replace(normalize(regexp_replace(
                normalize(left(query, 500), NFKD), E'[\u0300-\u036f]', '', 'g'), NFC), 'ß', 'ss'),
            '([a-zß-ÿ])([A-ZÀ-Þ])', '\1 \2', 'g')),
        '[0-9]+|[^\x01-\x60\x7b-\x7f]+', 'g') AS found
    LIMIT 16);

CREATE OR REPLACE FUNCTION semcat_private.query_words(query text)
RETURNS TABLE (asked text, is_filler boolean)
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT DISTINCT word, is_stop AND NOT bool_and(is_stop) OVER ()
    FROM unnest(split_query(query)) AS word, coalesce(ts_lexize('english_stem', word) = '{}', false) AS is_stop
$$;

-- The phrases of up to four words that a word stands in, run together, as a type's phrases are indexed.
CREATE OR REPLACE FUNCTION semcat_private.phrases_with(asked text, words text[]) RETURNS SETOF text
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT unnest(spellings(array_to_string(words[first:last], '')))
    FROM generate_subscripts(words, 1) AS first, generate_series(first + 1, least(first + 3, cardinality(words))) AS last
    WHERE asked = ANY (words[first:last])
$$;

-- The indexed words that a query's word can stand for.
CREATE OR REPLACE FUNCTION semcat_private.readings(asked text)
RETURNS TABLE (word text, strength real)
LANGUAGE sql STABLE SET search_path FROM CURRENT AS $$
    SELECT unnest(spellings(asked)), 1
    UNION ALL
    SELECT unnest(spellings(split_part(pair, ':', 1))), split_part(pair, ':', 2)::real / 100
    FROM (SELECT related FROM related_words r WHERE r.word = ANY (spellings(asked))
          ORDER BY array_position(spellings(asked), r.word) LIMIT 1) own,
         string_to_table(related, ' ') AS pair
    UNION ALL
    -- What is no English word may be the start of one.
    (SELECT DISTINCT w.word, 0.6 FROM search_words w
     WHERE length(asked) >= 4 AND w.word > asked AND w.word < asked || '{'
       AND NOT EXISTS (SELECT FROM related_words r WHERE r.word = ANY (spellings(asked)))
     ORDER BY w.word LIMIT 20)
$$;

-- The planner cannot tell how many words will match, and guessing few would loop over them.
CREATE OR REPLACE FUNCTION semcat_private.best_entries(query text, k integer, only_kind text)
RETURNS TABLE (place tid, score real)
LANGUAGE sql STABLE SET search_path FROM CURRENT SET jit = off SET work_mem = '32MB'
SET enable_nestloop = off SET enable_mergejoin = off SET enable_seqscan = off AS $$
    WITH words AS MATERIALIZED (SELECT row_number() OVER ()::int AS n, * FROM query_words(query)),
    hits AS MATERIALIZED (
        SELECT q.n, q.is_filler, h.* FROM words q, LATERAL (
            SELECT w.text_id, w.kind, max(r.strength * w.weight) AS strength,
                   max(r.strength * w.share) AS share
            FROM (SELECT * FROM readings(q.asked) UNION ALL SELECT phrases_with(q.asked, split_query(query)), 1) r,
                 LATERAL (SELECT * FROM search_words w WHERE w.word = r.word OFFSET 0) w
            WHERE r.strength = 1 OR NOT q.is_filler AND r.strength * w.weight >= 0.3
            GROUP BY w.text_id, w.kind) h),
    -- A rare word says more than a common one, and "of" says next to nothing.
    weights AS MATERIALIZED (
        SELECT array_agg(weight / total ORDER BY n)::real[] AS of_word
        FROM (SELECT *, sum(weight) OVER () AS total
              FROM (SELECT n, CASE WHEN is_filler THEN 0.01
                                   ELSE 1 / ln(50 + coalesce(found, 0)::float8) END AS weight
                    FROM words LEFT JOIN (SELECT n, count(*) AS found FROM hits GROUP BY n) f USING (n)) w) w),
    texts AS MATERIALIZED (
        SELECT text_id, kind, sum(strength * (TABLE weights)[n]) AS matched,
               (0.8 + 0.2 * least(sum(share), 1)) * CASE kind WHEN 'term' THEN 0.9::real ELSE 1 END AS exactness
        FROM hits GROUP BY text_id, kind HAVING NOT bool_and(is_filler)),
    by_own_words AS (
        SELECT e.place, t.score
        FROM (SELECT text_id, matched * exactness AS score FROM texts
              WHERE kind = coalesce(only_kind, kind) ORDER BY score DESC, text_id LIMIT k) t,
             LATERAL (SELECT ctid AS place FROM search_entries e WHERE e.text_id = t.text_id LIMIT k) e),
    -- A column takes from its table the words that it lacks itself.
    matching_tables AS (
        SELECT e.table_id, t.text_id
        FROM (SELECT text_id FROM texts WHERE kind = 'table' ORDER BY matched DESC, text_id LIMIT 1000) t,
             LATERAL (SELECT table_id FROM search_entries e WHERE e.text_id = t.text_id OFFSET 0) e
        WHERE coalesce(only_kind, 'column') = 'column' AND (SELECT count(*) FROM words) > 1
        LIMIT 1000),
    their_columns AS MATERIALIZED (
        SELECT e.place, t.text_id AS table_text_id, own.*
        FROM matching_tables t,
             LATERAL (SELECT ctid AS place, text_id FROM search_entries e
                      WHERE e.table_id = t.table_id AND e.kind = 'column' OFFSET 0) e,
             texts own
        WHERE own.text_id = e.text_id),
    with_table_words AS (
        SELECT c.place, c.exactness * (c.matched + sum(
                   (TABLE weights)[lent.n] * greatest(0.85 * lent.strength - coalesce(own.strength, 0), 0)))
        FROM their_columns c
        JOIN hits lent ON lent.text_id = c.table_text_id AND lent.kind = 'table'
        LEFT JOIN hits own ON (own.text_id, own.n) = (c.text_id, lent.n)
        GROUP BY c.place, c.exactness, c.matched)
    SELECT place, max(score)::numeric(5, 3) AS score
    FROM (TABLE by_own_words UNION ALL TABLE with_table_words) AS both_ways
    WHERE score >= 0.25 GROUP BY place ORDER BY score DESC, place LIMIT k
$$;

-- It takes more entries than k, to order ties by name and to skip those that a scan has just retired.
CREATE OR REPLACE FUNCTION semcat.search(query text, k integer DEFAULT 10, only_kind text DEFAULT NULL)
RETURNS TABLE (kind text, name text, source text, schema_name text, table_name text,
               column_name text, detail text, score real,
               table_id bigint, column_id bigint, type_id bigint, term_iri text)
LANGUAGE sql STABLE SECURITY DEFINER ROWS 10 SET search_path FROM CURRENT SET jit = off AS $$
    SELECT e.kind, coalesce(nullif(c.column_name, ''), c.identifier, t.table_name, e.name) AS name,
           t.source, t.schema_name, t.table_name, c.column_name,
           CASE e.kind WHEN 'column' THEN c.semantic_type WHEN 'table' THEN t.entity_type ELSE e.detail END,
           best.score, e.table_id, e.column_id, coalesce(e.type_id, t.type_id), e.term_iri
    FROM best_entries(query, least(k, 100000) + 30, only_kind) best
    CROSS JOIN LATERAL (SELECT * FROM search_entries WHERE ctid = best.place OFFSET 0) e
    LEFT JOIN LATERAL (SELECT table_id, source, schema_name, table_name, entity_type, type_id
                       FROM semcat.tables WHERE table_id = e.table_id OFFSET 0) t ON true
    LEFT JOIN LATERAL (SELECT column_id, column_name, identifier, semantic_type
                       FROM semcat.columns WHERE column_id = e.column_id OFFSET 0) c ON true
    WHERE (e.table_id, e.column_id) IS NOT DISTINCT FROM (t.table_id, c.column_id)
    ORDER BY best.score DESC, array_position('{table,column,entity type,column type}', e.kind),
             t.source, t.schema_name, t.table_name, name, e.detail, e.term_iri
    LIMIT k
$$;
COMMENT ON FUNCTION semcat.search IS
'The k best matches for some words, by spelling and by meaning. kind is table, column, entity type, column type or term, and only_kind keeps one of those. detail is a table''s or column''s type, an entity type''s path, a column type''s description or a term''s ontology. score is 1 for the very name asked for. Words that match nothing return no rows.';
