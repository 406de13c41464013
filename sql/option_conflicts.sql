-- Options that make no sense together, or with the algorithm or the target.
\i sql/support/begin.sql

CREATE TABLE t AS SELECT i AS x, i > 100 AS class, i / 7.0 AS amount FROM generate_series(1, 200) i;
CREATE FUNCTION try(target text, algorithm text, options jsonb) RETURNS text LANGUAGE sql
    RETURN refusal(format($$SELECT fit('t', %L, '{x}', algorithm => %L, options => %L)$$,
                          target, algorithm, options));

-- Learners of classes, given amounts
SELECT algorithm, options, try('amount', algorithm, options)
FROM unnest('{id3,c4.5,rules}'::text[]) algorithm, unnest(ARRAY['{}', '{"task": "regression"}']::jsonb[]) options;

-- The wrong task
SELECT options, try('amount', 'cart', options)
FROM unnest(ARRAY['{"criterion": "gini"}', '{"prune": "error"}', '{"class_weight": "balanced"}',
                  '{"costs": {"1": {"2": 3}}}']::jsonb[]) options;
SELECT try('class', 'cart', '{"criterion": "variance"}');

-- The wrong algorithm
SELECT algorithm, options, try('class', algorithm, options)
FROM (VALUES ('cart', '{"alpha_split": 0.1}'::jsonb), ('c4.5', '{"exhaustive": true}'),
             ('c4.5', '{"criterion": "variance"}'), ('cart', '{"prune": "auto"}'),
             ('chaid', '{"criterion": "gini"}'), ('chaid', '{"categories": "binary"}'),
             ('chaid', '{"missing": "surrogate"}'), ('rules', '{"prune": "none"}'),
             ('rules', '{"missing": "learned"}'), ('rules', '{"cp": 0.1}')) v(algorithm, options);

-- One option against another, given or by default
SELECT algorithm, options, try('class', algorithm, options)
FROM (VALUES ('cart', '{"cp": 0.1, "prune": "none"}'::jsonb), ('c4.5', '{"cp": 0.1}'),
             ('cart', '{"prune_confidence": 0.1}'), ('id3', '{"subtree_raising": true}'),
             ('c4.5', '{"missing": "surrogate"}'), ('cart', '{"missing": "surrogate", "categories": "multiway"}'),
             ('c4.5', '{"missing": "drop", "subtree_raising": true}')) v(algorithm, options);

-- An exhaustive search has no use for alpha_merge, so its model does not list one either.
SELECT try('class', 'chaid', '{"exhaustive": true, "alpha_merge": 0.05}');
SELECT options, m -> 'options' -> 'alpha_merge' AS alpha_merge,
       fit('lenses', 'lens', algorithm => 'chaid', options => m -> 'options') = m AS trains_again
FROM unnest(ARRAY['{"exhaustive": true}', '{"exhaustive": true, "alpha_merge": null}',
                  '{"exhaustive": false, "alpha_merge": 0.5}']::jsonb[]) options,
     fit('lenses', 'lens', algorithm => 'chaid', options => options || '{"min_leaf": 2}') m;

-- Out of range
SELECT algorithm, options, try('class', algorithm, options)
FROM (VALUES ('cart', '{"cp": 1.5}'::jsonb), ('chaid', '{"alpha_split": 0}'), ('chaid', '{"alpha_merge": 2}'),
             ('chaid', '{"exhaustive": "yes"}'), ('cart', '{"seed": -1}')) v(algorithm, options);

-- Every mixture either trains a model that can be read and trained again from its own options, or
-- is refused with a hint.
SET client_min_messages = warning;
CREATE TABLE gaps AS
    SELECT nullif(noise(i, 1) % 8, 0) AS a, nullif(chr(97 + noise(i, 2) % 5), 'a') AS b,
           noise(i, 1) % 8 / 4 + noise(i, 2) % 5 / 3 + noise(i, 3) / 900 AS y
    FROM generate_series(1, 60) i;
CREATE FUNCTION is_sound(algorithm text, options jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    m jsonb;
    hint text;
BEGIN
    m = fit('gaps', 'y', algorithm => algorithm, options => options);
    RETURN fit('gaps', 'y', algorithm => algorithm, options => m -> 'options') = m
           AND count_where('gaps', 'predict_leaf($1, t) >= 0', m) = 60
           AND (SELECT count(*) FROM show(m)) > 0 AND (SELECT count(condition) FROM rules(m)) > 0;
EXCEPTION WHEN invalid_parameter_value OR datatype_mismatch THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
    RETURN m IS NULL AND hint <> '';
END $$;
SELECT algorithm, options
FROM unnest('{id3,c4.5,cart,chaid,rules,auto}'::text[]) algorithm,
     unnest('{classification,regression}'::text[]) task,
     unnest('{NULL,multiway,binary,grouped}'::text[]) categories,
     unnest('{fractional,learned,surrogate,drop}'::text[]) missing,
     unnest('{NULL,none,error,cost_complexity,reduced_error}'::text[]) prune,
     jsonb_strip_nulls(jsonb_build_object('task', task, 'categories', categories, 'missing', missing,
                                          'prune', prune, 'min_leaf', 2)) options
WHERE NOT is_sound(algorithm, options);

SELECT refusal($$SELECT fit('SELECT 1 AS x, 1.5 AS y', 'y', algorithm => 'boosting', options => '{"monotone": {"X": 1, "x": -1}}')$$);

\i sql/support/end.sql
