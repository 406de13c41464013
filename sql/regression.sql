-- Regression trees, and how the task is decided.
\i sql/support/begin.sql

-- The mean is 6.5 and the squared error 154. The halves have means 1.5 and 11.5, and 2 each of it.
CREATE TABLE six AS
    SELECT * FROM unnest('{1,2,3,4,5,6}'::int[], '{0.5,1.5,2.5,10.5,11.5,12.5}'::float8[]) t(x, y);
SELECT algorithm, row_count, leaves, depth, metric, round(score, 6) AS score, round(sqrt(4 / 6.0), 6) AS by_hand
FROM train('m', 'six', 'y', algorithm => 'cart', options => '{"min_leaf": 3, "prune": "none"}');
SELECT show('m');
SELECT node, condition, prediction, weight, round(errors, 6) AS errors, distribution, round(gain, 6) AS gain
FROM nodes('m');
SELECT * FROM rules('m');
SELECT round(cp, 6) AS cp, leaves, round(impurity * 6, 6) AS squared_error FROM pruning_path('m');
SELECT export('m', 'nested');
SELECT predict_value('m', t) AS of_row, predict_value(model('m'), to_jsonb(t)) AS of_jsonb,
       predict_value('m', to_json(t)::text) AS of_text, predict_leaf('m', t) AS leaf
FROM six t WHERE x IN (3, 4);
SELECT predict_value(NULL::text, '{}') AS no_model, predict_value('m', NULL::jsonb) AS no_input;

SELECT refusal($$SELECT predict('m', '{"x": 1}')$$);
SELECT refusal($$SELECT predict_proba('m', '{"x": 1}')$$);
SELECT refusal($$SELECT predict_proba('m', '{"x": 1}', 1.5)$$);
SELECT refusal($$SELECT predict_value(id3('lenses', 'lens'), l) FROM lenses l$$);

-- The first split is the best of all cuts, or of all subsets.
CREATE TABLE noisy AS
    SELECT noise(i, 1) % 100 AS a, chr(97 + k) AS letter, k, 1 + noise(i, 4) % 3 AS w,
           (noise(i, 1) % 100 / 40 * 30 + noise(k, 5) % 20 + noise(i, 3) / 100.0)::float8 AS y
    FROM generate_series(1, 600) i, mod(noise(i, 2), 6) k;
WITH sides AS (SELECT 'a' AS feature, cut, var_pop(y) * count(*) AS error
               FROM noisy, generate_series(0, 98) cut GROUP BY cut, a <= cut
               UNION ALL
               SELECT 'letter', subset, var_pop(y) * count(*)
               FROM noisy, generate_series(1, 31) subset GROUP BY subset, subset >> k & 1),
     splits AS (SELECT feature, sum(error) AS error FROM sides GROUP BY feature, cut)
SELECT feature, abs(min(error) - (
           SELECT sum(errors) FROM nodes(fit('noisy', 'y', ARRAY[feature], algorithm => 'cart',
                                             options => '{"max_depth": 1}')) WHERE is_leaf)) < 1e-4 AS is_best
FROM splits GROUP BY 1 ORDER BY 1;

-- A leaf predicts the weighted mean of its rows, and no score on other rows beats the noise.
CREATE VIEW unweighted AS SELECT a, letter, y FROM noisy;
CREATE TABLE trained AS
    SELECT name, score
    FROM (VALUES ('cart', 'cart', '{}'::jsonb), ('held_out', 'cart', '{"prune": "reduced_error"}'),
                 ('chaid', 'chaid', '{}'), ('auto', 'auto', '{}')) v(n, a, o),
         train(n, 'noisy', 'y', '{a,letter}', weight => 'w', algorithm => a, options => o);
SELECT name, bool_and(abs(predicted - mean) < 1e-7) AS is_mean,
       score > 0.9 * 10 / sqrt(12) AS is_held_out,
       score < (SELECT stddev_pop(y) / 2 FROM noisy) AS is_good
FROM (SELECT name, score, predicted, sum(w * y) / sum(w) AS mean
      FROM trained, noisy t, predict_value(name, t) predicted
      GROUP BY name, score, predicted, predict_leaf(name, t)) leaves
GROUP BY name, score ORDER BY name;
SELECT algorithm, fit('unweighted', 'y', algorithm => algorithm)
                  = fit('SELECT * FROM unweighted ORDER BY y', 'y', algorithm => algorithm) AS any_order
FROM unnest('{cart,chaid,auto}'::text[]) algorithm;

-- Under "fractional" an unknown gets the blend of the branches: 6.5.
SELECT round(predict_value(cart('six', 'y', '{"min_leaf": 3, "cp": 0, "missing": "fractional"}'), '{}'), 9);

-- The target's type decides the task, unless "task" does.
SELECT type, task AS asked,
       cart(format('SELECT i AS x, (i / 2)::%s AS y FROM generate_series(1, 40) i', type), 'y',
            jsonb_build_object('task', task, 'prune', 'none')) ->> 'task' AS task
FROM unnest('{smallint,bigint,real,float8,numeric}'::text[]) type,
     unnest('{NULL,classification,regression}'::text[]) task;
SELECT refusal($$SELECT fit('SELECT i AS x, i AS y FROM generate_series(1, 51) i', 'y')$$);
SELECT refusal($$SELECT fit('lenses', 'lens', options => '{"task": "regression"}')$$);
SELECT refusal($$SELECT fit('SELECT 1 AS x, true AS y', 'y', options => '{"task": "regression"}')$$);
SELECT refusal($$SELECT fit('SELECT 1 AS x, current_date AS y', 'y', options => '{"task": "regression"}')$$);

-- A NOTICE names "task" for up to 10 whole values, unless it was given.
CREATE FUNCTION task_for(y text, options jsonb = '{}') RETURNS text LANGUAGE sql
    RETURN cart(format('SELECT i AS x, %s AS y FROM generate_series(0, 109) i', y), 'y', options) ->> 'task';
SELECT task_for('(i / 11)::float8');
SELECT task_for('(i / 11)::numeric', '{"task": "regression"}') AS given,
       task_for('(i / 10)::float8') AS eleven, task_for('i / 55 + 0.5') AS not_whole;
SELECT task_for('2.5') AS constant;

-- NULL and NaN targets are skipped.
SELECT row_count, rows_skipped
FROM unnest('{real,float8,numeric}'::text[]) type,
     train('m', format($$SELECT x, y::%s FROM six UNION ALL VALUES (7, 'NaN'::%1$s), (8, NULL)$$, type), 'y',
           algorithm => 'cart', options => '{"min_leaf": 3, "cp": 0}');

-- Neither the scale of the target nor a far origin hides a step.
SELECT low, high, algorithm, leaves(m), predict_value(m, '{"x": 0}') = low AS low_is_exact,
       predict_value(m, '{"x": 1}') = high AS high_is_exact
FROM (VALUES (1e-30::float8, 2e-30::float8), (-1e30, 1e30), (1e15, 1e15 + 1), (0.1, 0.1000000001),
             (1e-100, 2e-100), (1e-200, 2e-200), (-1e-300, 1e-300), (1e-9, 1e9)) v(low, high),
     unnest('{cart,chaid,auto}'::text[]) algorithm,
     fit(format('SELECT i %% 2 AS x, CASE i %% 2 WHEN 0 THEN %L::float8 ELSE %L END AS y
                 FROM generate_series(1, 200) i', low, high), 'y',
         algorithm => algorithm, options => '{"task": "regression"}') m;

-- One outlier does not blur the other rows.
SELECT x, predict_value(m, t)
FROM cart('SELECT * FROM six UNION ALL SELECT 7, 1e12', 'y', '{"min_leaf": 1, "prune": "none"}') m, six t;

SELECT y, refusal(format($$SELECT cart('SELECT 1 AS x, ''%s''::%s AS y', 'y')$$, y, type))
FROM (VALUES ('Infinity', 'float8'), ('-Infinity', 'numeric'), ('1e300', 'float8'), ('1e400', 'numeric')) v(y, type);

\i sql/support/end.sql
