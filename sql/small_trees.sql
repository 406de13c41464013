-- What auto and chaid make of few leaves, and the probabilities of auto and forests.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- The root has 300 of 400 rows in class a. With 10 imaginary rows at its shares, the 300 pure rows
-- give (300 + 7.5) / 310, and the 100 others 7.5 / 110. The counts stay real.
CREATE TABLE pure AS SELECT i > 300 AS x, CASE WHEN i > 300 THEN 'b' ELSE 'a' END AS y FROM generate_series(1, 400) i;
SELECT round(predict_proba(m, '{"x": false}', 'a') * 310, 9) AS of_a, round(predict_proba(m, '{"x": true}', 'a') * 110, 9) AS of_b,
       differences(m, 'pure', 'a')
FROM fit('pure', 'y') m;
SELECT show(fit('pure', 'y'));
SELECT predict_proba(cart('pure', 'y'), '{"x": false}');

-- Shrinking does not change a leaf's class.
SELECT predict(m, '{"x": true}'), predict_proba(m, '{"x": true}', 'b') BETWEEN 0.5 AND 0.99 AS is_cautious
FROM fit($$SELECT i > 400 AS x, CASE WHEN i > 400 THEN 'b' ELSE 'a' END AS y FROM generate_series(1, 406) i$$, 'y') m;

-- A forest has half an imaginary row, which gives about 0.125 / 300.5.
SELECT round(p, 4) AS of_b, differences(m, 'pure', 'b'), m -> 'shrinkage' AS shrinkage
FROM fit('pure', 'y', algorithm => 'forest') m, predict_proba(m, '{"x": false}', 'b') p;

SELECT refusal(format('SELECT show(%L::jsonb)', jsonb_set(fit('pure', 'y'), '{trees,0,probabilities,1}', '[0.5, 0.75]')));
SELECT refusal(format('SELECT show(%L::jsonb)', fit('pure', 'y') || '{"shrinkage": 2}'));

-- An exclusive or among columns of noise takes four leaves, also below another split.
CREATE TABLE a AS
    SELECT i, uniform(i, 1) AS n1, uniform(i, 2) < 0.5 AS n2, uniform(i, 3) AS u, uniform(i, 4) AS n3, uniform(i, 5) AS v,
           uniform(i, 6) < 0.5 AS p, uniform(i, 7) < 0.5 AS n4, uniform(i, 8) < 0.5 AS q
    FROM generate_series(1, 105000) i;
SELECT y, n, leaves(m) <= 8 AS is_small,
       metric(m, format('SELECT *, %s AS y FROM a WHERE i > 101000', y),
              CASE m ->> 'task' WHEN 'regression' THEN 'r2' ELSE 'accuracy' END) > 0.97 AS learns
FROM (VALUES ('p <> q', 300), ('p <> q', 101000), ('(u > 0.5) <> (v > 0.5)', 3000), ('(p <> q)::int * 1.5', 3000),
             ($$CASE WHEN n2 THEN 'other' ELSE (p <> q)::text END$$, 3000)) c(y, n),
     fit(format('SELECT *, %s AS y FROM a WHERE i <= %s', y, n), 'y', exclude => '{i}') m;
SELECT fit('SELECT *, p <> q AS y FROM a', 'y', exclude => '{i}') AS m \gset
SET decision_tree.memory_limit = '3MB';
SELECT fit('SELECT *, p <> q AS y FROM a', 'y', exclude => '{i}') = :'m' AS is_equal, last_run() ->> 'engine' AS engine;
RESET decision_tree.memory_limit;

-- g has five groups that differ, and within one of them x decides. A branch for each group would use
-- up five leaves, and leave half of that group wrong.
CREATE TABLE groups AS
    SELECT CASE WHEN i <= 2000 THEN 'mixed' ELSE 'g' || i % 4 END AS g, noise(i, 1) < 500 AS x,
           CASE WHEN i <= 2000 THEN noise(i, 1) < 500 ELSE noise(i, 2) < (ARRAY[0, 20, 60, 130])[1 + i % 4] END AS y
    FROM generate_series(1, 12000) i;
SELECT algorithm, most, leaves(m) <= most AS fits, metric(m, $$SELECT * FROM groups WHERE g = 'mixed'$$, 'accuracy')
FROM unnest('{auto,chaid}'::text[]) algorithm, unnest('{3,5}'::int[]) most,
     fit('groups', 'y', algorithm => algorithm, options => jsonb_build_object('max_leaves', most)) m;

\i sql/support/end.sql
