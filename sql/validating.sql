-- cross_validate and tune.
\i sql/support/begin.sql

-- With a fold for each row, the folds are known: the result is that of fitting without each row.
CREATE TABLE numbered AS SELECT row_number() OVER () AS id, * FROM lenses;
SELECT algorithm, round(value, 9) = round(avg(hit), 9) AS mean, round(v.stddev, 9) = round(stddev(hit), 9) AS stddev
FROM unnest('{id3,c4.5,cart,auto}'::text[]) algorithm,
     cross_validate('lenses', 'lens', algorithm => algorithm, folds => 24) v, numbered n,
     LATERAL (SELECT (lens = predict(fit(format('SELECT * FROM numbered WHERE id <> %s', id), 'lens',
                                         exclude => '{id}', algorithm => algorithm), n))::integer::float8) h(hit)
WHERE metric = 'accuracy' GROUP BY algorithm, value, v.stddev ORDER BY 1;

-- Such folds still give the metrics of all rows together.
CREATE TABLE held_out AS
    SELECT lens, predict(fit(format('SELECT * FROM numbered WHERE id <> %s', id), 'lens', exclude => '{id}'), n) AS guess
    FROM numbered n;
SELECT count(*) AS metrics, bool_and(abs(v.value - e.value) < 1e-12) AS agree
FROM cross_validate('lenses', 'lens', folds => 24) v
JOIN evaluate(id3('SELECT DISTINCT lens, lens AS guess FROM lenses', 'lens'), 'held_out') e
    ON (v.metric, v.class) IS NOT DISTINCT FROM (e.metric, e.class)
WHERE v.metric NOT IN ('log_loss', 'auc', 'average_precision', 'brier');

-- Each of 5 folds has 2 rare rows and 18 common ones, so a lone leaf scores the same on all.
CREATE TABLE skewed AS SELECT i AS x, CASE WHEN i > 90 THEN 'rare' ELSE 'common' END AS y FROM generate_series(1, 100) i;
SELECT metric, class, round(value, 6) AS value, round(stddev, 6) AS stddev
FROM cross_validate('skewed', 'y', options => '{"max_depth": 0}', folds => 5);
SELECT metric, round(value, 6) AS value
FROM cross_validate('SELECT *, CASE y WHEN ''rare'' THEN 27 ELSE 1 END AS w FROM skewed', 'y', weight => 'w',
                    options => '{"max_depth": 0}', folds => 5) WHERE metric ~ 'accuracy';

-- Predicting 1, 2, 3 and 6 by the mean of the others misses by 8/3, 4/3, 0 and 4: squares of 224/9,
-- against deviations of 14.
SET client_min_messages = warning;
SELECT metric, round(value, 6) AS value, round(stddev, 6) AS stddev
FROM cross_validate('SELECT 0 AS x, unnest(''{1,2,3,6}''::float8[]) AS y', 'y', folds => 4);
RESET client_min_messages;

-- The source is read once. An identifier is left out, with one notice. Forced in, it is no help.
CREATE TEMPORARY SEQUENCE reads;
CREATE TABLE coins (id integer PRIMARY KEY, name text, x integer, y boolean);
INSERT INTO coins SELECT i, 'n' || i, noise(i, 1), noise(i, 2) < 500 FROM generate_series(1, 400) i;
SELECT value BETWEEN 0.4 AND 0.6 AS is_chance, currval('reads')
FROM cross_validate('SELECT * FROM coins WHERE nextval(''reads'') > 0', 'y', algorithm => 'id3') WHERE metric = 'accuracy';
SELECT value BETWEEN 0.4 AND 0.6 AS is_chance
FROM cross_validate('coins', 'y', '{name}', algorithm => 'id3', options => '{"unseen": "error"}') WHERE metric = 'accuracy';
SET client_min_messages = warning;

-- Without its one odd value, this column reads as numbers. Held out, that value is unknown.
SELECT value FROM cross_validate($$SELECT coalesce(nullif(i, 0)::text, 'n/a') AS x, i / 5 AS y
                                   FROM generate_series(0, 9) i, generate_series(1, least(i + 1, 9))$$,
                                 'y', options => '{"ordered": ["x"]}') WHERE metric = 'baseline_accuracy';

-- The seed chooses the folds.
SELECT count(*) AS runs, count(DISTINCT value) AS results
FROM unnest('{1,1,2}'::integer[]) seed,
     cross_validate('coins', 'y', algorithm => 'id3', options => jsonb_build_object('seed', seed))
WHERE metric = 'log_loss';

-- A class with one row is missing from one training, whose options may still name it.
SELECT metric, value, stddev
FROM cross_validate($$SELECT * FROM skewed UNION ALL SELECT 0, 'single'$$, 'y',
                    options => '{"class_weight": {"single": 2}, "costs": {"rare": {"single": 2}}}')
WHERE class = 'single' AND metric = 'recall';

-- tune gives what cross_validate gives for each combination, the best first.
CREATE TABLE data AS
    SELECT noise(i, 1) AS a, noise(i, 2) AS b, noise(i, 1) + noise(i, 2) + noise(i, 3) / 2 > 1500 AS y
    FROM generate_series(1, 600) i;
SELECT v.metric, count(*) AS combinations, bool_and(t.value = v.value AND t.stddev = v.stddev) AS agree,
       CASE array_agg(t.value ORDER BY place) WHEN array_agg(t.value ORDER BY t.value) THEN 'lowest'
                                              WHEN array_agg(t.value ORDER BY t.value DESC) THEN 'highest' END AS first
FROM (VALUES (NULL, 'y'), ('AUC', 'y'), ('log_loss', 'y'), ('f1:true', 'y'), (NULL, 'a'), ('r2', 'a')) m(goal, target),
     jsonb_build_object('task', CASE target WHEN 'a' THEN 'regression' END, 'prune', 'none', 'MAX_DEPTH', 9) fixed,
     tune('data', target, '{"max_depth": [1, 3, null], "max_bins": [0, 4]}', algorithm => 'cart', options => fixed,
          metric => goal) WITH ORDINALITY t(options, value, stddev, place),
     cross_validate('data', target, algorithm => 'cart', options => t.options, folds => 5) v
WHERE concat_ws(':', v.metric, class) = coalesce(lower(goal), CASE target WHEN 'a' THEN 'rmse' ELSE 'accuracy' END)
GROUP BY 1 ORDER BY 1;

-- A lone leaf finds no rare row: its mean recall is 1/2, and it has no precision for that class.
SELECT options, value FROM tune('SELECT y AS x, y FROM skewed', 'y', '{"max_depth": [0, 1, 2]}', metric => 'recall');
SELECT options, value FROM tune('SELECT y AS x, y FROM skewed', 'y', '{"max_depth": [0, 1]}', metric => 'precision:rare');
SELECT options, round(value, 6) AS mean_precision FROM tune('skewed', 'y', '{"max_depth": [0]}', metric => 'precision');

SELECT refusal($$SELECT cross_validate('lenses', 'lens', folds => 25)$$);
SELECT refusal($$SELECT cross_validate('lenses', 'lens', folds => 1)$$);
SELECT refusal($$SELECT cross_validate('lenses', 'lens', folds => NULL)$$);
SELECT refusal($$SELECT cross_validate('lenses', 'lense')$$);
SELECT refusal($$SELECT cross_validate('lenses', 'lens', options => '{"class_weight": {"sof": 2}}')$$);
SELECT refusal($$SELECT cross_validate('SELECT * FROM lenses WHERE false', 'lens')$$);

-- These are refused before the source is read.
SELECT grid, refusal(format('SELECT tune(%L, %L, %L, metric => %L)', 'SELECT a / 0 AS a, y FROM data', 'y', grid, metric))
FROM (VALUES (NULL, NULL), ('[]', NULL), ('{}', NULL), ('{"max_depth": 3}', NULL), ('{"max_depth": []}', NULL),
             ('{"max_dept": [1]}', NULL), ('{"max_depth": [1, -1]}', NULL), ('{"group": ["a"]}', NULL),
             ('{"prune": ["cost_complexity", "none"], "cp": [0.1]}', NULL), ('{"seed": [1]}', 'acuracy'),
             ('{"seed": [1]}', 'rmse'), ('{"seed": [1]}', 'auc:true')) v(grid, metric);
SELECT refusal(format('SELECT tune(%L, %L, %L)', 'data', 'y', jsonb_build_object('seed', jsonb_agg(i), 'max_depth', jsonb_agg(i))))
FROM generate_series(1, 32) i;
SELECT refusal($$SELECT tune('data', 'y', '{"seed": [1]}', metric => 'f1:yes')$$);

-- Memory, and a timeout in the midst of many trainings
CREATE TABLE large AS SELECT noise(i, 1) AS a, noise(i, 2) AS b, noise(i, 3) % 2 AS y FROM generate_series(1, 60000) i;
SET decision_tree.memory_limit = '1MB';
SELECT refusal($$SELECT cross_validate('large', 'y')$$);
RESET decision_tree.memory_limit;
SELECT cpu_seconds() AS before \gset
BEGIN;
SET LOCAL decision_tree.max_threads = 2;
SET LOCAL statement_timeout = '500ms';
\set VERBOSITY sqlstate
SELECT count(*), pg_sleep(600) FROM cross_validate('large', 'y', folds => 60000);
\set VERBOSITY default
ROLLBACK;
SELECT cpu_seconds() - :before < 3 AS is_prompt;
\setenv PGDATABASE :DBNAME
\! tests/support/cancel-at-notice cross-validating "SELECT decision_tree.cross_validate('test.large', 'y', folds => 60000)"

\i sql/support/end.sql
