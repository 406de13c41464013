-- Boosting that chooses its rounds, the algorithm best, and held-out scores.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

CREATE TABLE a AS
    SELECT i, x1, x2, gauss(i, 3) AS x3, uniform(i, 4) < 0.5 AS coin, uniform(i, 5) < 1 / (1 + exp(-2 * x1 - x2)) AS y,
           uniform(i, 6) < 1 / (1 + exp(6.5 - 1.2 * x1 - 0.8 * x2)) AS rare, 3 * x1 + x2 + gauss(i, 7) AS amount
    FROM generate_series(1, 40000) i, gauss(i, 1) x1, gauss(i, 2) x2;
CREATE VIEW fresh AS SELECT * FROM a WHERE i > 20000;
CREATE FUNCTION boosted(target text, options jsonb = '{}', n integer = 2000, algorithm text = 'boosting') RETURNS jsonb LANGUAGE sql
    RETURN fit('SELECT * FROM a WHERE i <= ' || n, target, '{x1,x2,x3}', algorithm => algorithm, options => options);

-- A coin costs ln 2 = 0.693 at best. Given rounds are kept, and overfit it.
SELECT metric(boosted('coin'), 'fresh', 'log_loss') < 0.70 AS stops,
       metric(m, 'fresh', 'log_loss') > 0.72 AS overfits, jsonb_array_length(m -> 'trees') AS trees
FROM boosted('coin', '{"trees": 100}') m;

-- The noise has a standard deviation of 1.
SELECT metric(m, 'fresh', 'rmse') < 1.1 AS is_close, m -> 'options' ? 'trees' AS has_trees,
       boosted('amount', m -> 'options') = m AS can_be_repeated
FROM boosted('amount') m;

-- A class of 0.4% keeps its rate, and class weights move only the decision.
SELECT boosted('rare', '{}', 20000) AS plain, boosted('rare', '{"class_weight": "balanced"}', 20000) AS balanced \gset
SELECT avg(predict_proba(:'plain'::jsonb, f, true)) / (SELECT avg(rare::int) FROM a WHERE i <= 20000) BETWEEN 0.8 AND 1.2 AS keeps_rate,
       bool_and(predict_proba(:'plain'::jsonb, f, true) = predict_proba(:'balanced'::jsonb, f, true)) AS same_probabilities,
       avg((predict(:'balanced'::jsonb, f) = 'true')::int) FILTER (WHERE rare) > 0.5 AS finds_rare
FROM fresh f;

SELECT weight, metric(m, 'fresh', 'log_loss') < metric(boosted('y'), 'fresh', 'log_loss') + 0.03 AS still_learns
FROM unnest('{1e4,1e13}'::float8[]) weight,
     fit(format('SELECT x1, x2, x3, y, CASE i WHEN 1 THEN %s ELSE 1 END AS w FROM a WHERE i <= 2000', weight), 'y',
         weight => 'w', algorithm => 'boosting') m;

-- Weights that balance a class of 15 rows do not keep those rows from being held out.
CREATE TABLE balanced AS
    SELECT CASE WHEN y THEN 0.8 + 0.2 * uniform(i, 1) ELSE uniform(i, 1) END AS x, y, CASE WHEN y THEN 100 ELSE 1 END AS w
    FROM generate_series(1, 1515) i, LATERAL (SELECT i <= 15) s(y);
SELECT count(*) > 12 AS finds_them
FROM fit('balanced', 'y', weight => 'w', algorithm => 'boosting') m, balanced b WHERE y AND predict(m, b) = 'true';

RESET client_min_messages;
SELECT boosted('y', '{}', 99) IS NOT NULL AS is_trained;
SET client_min_messages = warning;

-- Too few rows, and the cells of a contingency table, cannot be held out.
SELECT boosted('y', '{}', 99) -> 'options' -> 'trees' AS few, m -> 'options' -> 'trees' AS cells,
       round(predict_proba(m, '{"g": 60}', true), 1) AS of_60
FROM fit($$SELECT g, y, CASE WHEN y THEN g ELSE 100 - g END AS n FROM generate_series(1, 99) g, unnest('{t,f}'::bool[]) y$$,
         'y', weight => 'n', algorithm => 'boosting') m;

-- A tree can learn a coin by heart, but its score is on other rows.
SELECT t.algorithm, n, t.metric, CASE WHEN t.metric LIKE 'training%' THEN t.score > 0.9 ELSE abs(t.score - 0.5) < 0.05 END AS is_as_expected
FROM (VALUES ('id3', 50), ('id3', 2000), ('id3', 25000), ('auto', 2000), ('boosting', 2000), ('best', 2000)) v(algorithm, n),
     train('m', 'SELECT x1, x2, coin FROM a WHERE i <= ' || n, 'coin', algorithm => v.algorithm) t;
SELECT t.metric, t.score BETWEEN 0.95 AND 1.2 AS is_honest
FROM train('m', 'SELECT x1, x2, amount FROM a WHERE i <= 2000', 'amount', algorithm => 'boosting') t;

SELECT boosted('y', '{}', 1000, 'best') AS best \gset
SELECT m ->> 'algorithm' AS algorithm, jsonb_array_length(m -> 'chosen') AS recipes,
       (SELECT sum((c ->> 'share')::numeric) FROM jsonb_array_elements(m -> 'chosen') c) AS shares,
       metric(m, 'fresh', 'log_loss') < metric(boosted('y', '{}', 1000), 'fresh', 'log_loss') AS beats_boosting,
       differences(m, '(SELECT * FROM fresh LIMIT 200)', 'true'), (SELECT feature FROM importance(m) LIMIT 1) AS top,
       fit('SELECT * FROM a WHERE i <= 1000 ORDER BY x3', 'y', '{x1,x2,x3}', algorithm => 'best') = m AS ignores_order
FROM (SELECT :'best'::jsonb) s(m);
SELECT predict(fit('lenses', 'lens', algorithm => 'best'), '{"tear_rate": "reduced"}');
SELECT refusal($$SELECT boosted('y', '{"trees": 5}', 100, 'best')$$);

-- A constraint is about the class that PostgreSQL sorts last, or the one that is named.
CREATE TYPE risk AS ENUM ('low', 'high');
SELECT low, high, options, predict_proba(m, '{"x1": 2}', class) - predict_proba(m, '{"x1": -2}', class) > 0.5 AS rises
FROM (VALUES ('5', '10', '10', '{}'::jsonb), ('-1.5', '-1', '-1', '{"task": "classification"}'),
             ($$'low'::risk$$, $$'high'::risk$$, 'high', '{}'), ($$'b'$$, $$'a'$$, 'a', '{}'),
             ($$'b'$$, $$'a'$$, 'a', '{"positive": "a"}'), ('true', 'false', 'false', '{"positive": false}')) v(low, high, class, options),
     fit(format('SELECT x1, CASE WHEN y THEN %s ELSE %s END AS y FROM a WHERE i <= 500', high, low), 'y',
         algorithm => 'boosting', options => options || '{"monotone": {"x1": 1}}') m;
SELECT refusal($$SELECT boosted('y', '{"positive": "maybe"}')$$);
SELECT refusal($$SELECT fit('lenses', 'lens', options => '{"positive": "soft"}')$$);

-- NULL has no place in the order, so it may be the lowest under a rising constraint.
SELECT round(predict_value(m, '{"x": 0}')) AS at_0, round(predict_value(m, '{"x": 1}')) AS at_1,
       round(predict_value(m, '{"x": null}'), 0) AS at_null
FROM fit('SELECT nullif(i % 3, 2) x, CASE i % 3 WHEN 2 THEN 0.0 ELSE 100 END y FROM generate_series(1, 900) i', 'y',
         algorithm => 'boosting', options => '{"monotone": {"x": 1}}') m;

SELECT refusal($$SELECT tune('SELECT x1, y FROM a WHERE i <= 30', 'y', '{"max_depth": [0, 1]}', folds => 30, metric => 'auc')$$);

-- The spool gives the model of memory.
CREATE TABLE large AS
    SELECT i % 19 AS x, 'c' || i % 30 AS c, uniform(i, 2) < 0.2 + 0.5 * (i % 3 = 0)::int AS y FROM generate_series(1, 240000) i;
\set options '{"learning_rate": 1, "max_leaves": 3, "random_thresholds": true, "subsample": 0.9}'
SELECT fit('large', 'y', algorithm => 'boosting', options => :'options') AS m \gset
SET decision_tree.memory_limit = '6MB';
SELECT fit('large', 'y', algorithm => 'boosting', options => :'options') = :'m' AS is_equal, last_run() ->> 'engine' AS engine;
RESET decision_tree.memory_limit;

\i sql/support/end.sql
