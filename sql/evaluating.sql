-- evaluate and confusion_matrix.
\i sql/support/begin.sql

CREATE FUNCTION scores(model jsonb, source text) RETURNS SETOF text LANGUAGE sql AS $$
    SELECT concat(class || ': ', string_agg(metric || ' ' || coalesce(round(value, 6)::float8::text, 'NULL'), ', '))
    FROM evaluate(model, source) GROUP BY class ORDER BY class NULLS FIRST $$;

-- The leaves give yes the probabilities 1/4 (p), 3/4 (q) and 1 (r).
CREATE TABLE known (x text, y text, w float8);
INSERT INTO known VALUES ('p', 'no', 3), ('p', 'yes', 1), ('q', 'no', 1), ('q', 'yes', 3), ('r', 'yes', 2);
SELECT save('m', fit('known', 'y', weight => 'w', algorithm => 'id3'));

-- 8 of 10 are right, where chance gets 0.52. Of the 24 pairs of a yes and a no, 17 are in order and
-- 6 tie. The log loss is -(6 ln 3/4 + 2 ln 1/4) / 10.
SELECT scores(model('m'), 'known');
SELECT * FROM confusion_matrix('m', 'known');

-- Without the weight's column each row counts once, and rows without a target do not count.
SELECT * FROM confusion_matrix('m', $$SELECT x, y FROM known UNION ALL SELECT 'p', NULL$$);
SELECT array_agg(round(value, 12)) = (SELECT array_agg(round(value, 12)) FROM evaluate('m', 'known')) AS as_copies
FROM evaluate('m', 'SELECT x, y FROM known, generate_series(1, w::integer)');
SELECT * FROM confusion_matrix('m', 'SELECT x, y, (x = ''r'')::integer * 0.25 AS w FROM known');

-- A class that training never met has probability 0, which costs -ln 2^-52 = 36.043653.
SELECT scores(model('m'), $$SELECT * FROM (VALUES ('r', 'yes'), ('p', 'maybe')) v(x, y)$$);
SELECT * FROM confusion_matrix('m', $$SELECT * FROM (VALUES ('r', 'yes'), ('p', 'maybe')) v(x, y)$$);

-- With one class, and that always predicted, much is undefined.
SELECT scores(model('m'), $$SELECT 'r' AS x, 'yes' AS y$$);

-- Regression: the misses are 1, -1, 0 and 4, and the squared deviations add up to 154.
SET client_min_messages = warning;
SELECT save('r', cart('SELECT i AS x, i * 10.0 AS y FROM generate_series(1, 2) i', 'y',
                      '{"min_leaf": 1, "prune": "none"}'));
SELECT scores(model('r'), 'SELECT * FROM (VALUES (1, 11), (1, 9), (2, 20), (2, 24), (2, ''NaN''::real)) v(x, y)');
SELECT scores(model('r'), 'SELECT i AS x, 10 AS y FROM generate_series(1, 2) i');

-- Columns are converted as predict converts them, and a class may be spelled in another type.
CREATE EXTENSION citext SCHEMA test;
CREATE TABLE typed AS
    SELECT noise(i, 1) % 9 AS n, ('K' || noise(i, 2) % 3)::citext AS k, date '2024-01-01' + noise(i, 3) % 9 AS d,
           (noise(i, 4) % 9 / 10.0)::real AS r, noise(i, 5) % 3 * interval '1 day' AS span
    FROM generate_series(1, 500) i;
CREATE VIEW labelled AS
    SELECT *, (n / 5 + (k = 'k1')::integer + (d > '2024-01-04')::integer + (r > 0.35)::integer
               + (span > '1 day')::integer) % 3 AS y
    FROM typed;
SELECT value AS accuracy
FROM evaluate(id3('labelled', 'y'), 'SELECT y::numeric(3, 1), n::numeric, upper(k) AS k, to_json(d) #>> ''{}'' AS d,
                                            r::text::numeric, span::text FROM labelled')
WHERE metric = 'accuracy';
SELECT refusal($$SELECT evaluate(id3('labelled', 'y'), 'SELECT y, n, k, d, r, ''soon'' AS span FROM labelled')$$);

-- Many batches, on one thread and on several
CREATE TABLE many AS
    SELECT nullif(noise(i, 1), 0) AS x, chr(97 + noise(i, 2) % 9) AS k, (noise(i, 1) + noise(i, 3)) / 700 AS y
    FROM generate_series(1, 70000) i;
SELECT save('many', c45('SELECT * FROM many LIMIT 500', 'y'));
CREATE VIEW mismatches AS
    SELECT count(*) FROM confusion_matrix('many', 'many')
    FULL JOIN (SELECT y::text, predict('many', t), count(*)::float8 FROM many t GROUP BY 1, 2) g(actual, predicted, n)
        USING (actual, predicted)
    WHERE count IS DISTINCT FROM n;
SET decision_tree.max_threads = 1;
TABLE mismatches;
SET decision_tree.max_threads = 3;
SET decision_tree.memory_limit = '1MB';
TABLE mismatches;
RESET decision_tree.memory_limit;

-- Each of these rows is blended through the whole tree, so that one batch would take seconds.
SELECT save('bushy', id3('SELECT noise(i, 1) AS a, noise(i, 2) AS b, noise(i, 3) % 26 AS y
                          FROM generate_series(1, 6000) i', 'y'));
SELECT cpu_seconds() AS before \gset
BEGIN;
SET LOCAL decision_tree.max_threads = 2;
SET LOCAL statement_timeout = '300ms';
\set VERBOSITY sqlstate
SELECT count(*), pg_sleep(600) FROM evaluate('bushy', 'SELECT y, NULL AS a, NULL AS b FROM many');
\set VERBOSITY default
ROLLBACK;
SELECT cpu_seconds() - :before < 1.5 AS is_prompt;

SELECT count(*) AS of_null FROM evaluate('m', NULL);
SELECT refusal($$SELECT evaluate('m', 'SELECT x FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT y FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT x, y, y FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT * FROM known WHERE false')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT x, y, -w AS w FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT x, y, x AS w FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT ARRAY[x] AS x, y FROM known')$$);
SELECT refusal($$SELECT evaluate('m', 'SELECT x, k + random() AS y FROM generate_series(1, 10001) k, lower(''p'') x')$$);
SELECT refusal($$SELECT evaluate('r', 'SELECT w AS x, y FROM known')$$);
SELECT refusal($$SELECT evaluate('r', 'SELECT x, w AS y FROM known')$$);
SELECT refusal($$SELECT confusion_matrix('r', 'SELECT 1 AS x, 1 AS y')$$);
SELECT refusal($$SELECT evaluate(jsonb_set(model('m'), '{target,name}', '"x"'), 'known')$$);
SELECT state_of($$SELECT evaluate('m', 'DELETE FROM known RETURNING *')$$);

\i sql/support/end.sql
