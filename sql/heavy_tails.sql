-- Skewed columns, heavy-tailed targets and wild values.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- 93% of the claims are 0, and the others are lognormal. The score is against the true expected amount.
CREATE TABLE claims AS
    SELECT i, x1, x2, CASE WHEN uniform(i, 3) < p THEN 1000 * exp(1.2 * gauss(i, 4)) ELSE 0 END AS y, p * 1000 * exp(0.72) AS truth
    FROM generate_series(1, 24000) i, gauss(i, 1) x1, gauss(i, 2) x2, LATERAL (SELECT 1 / (1 + exp(3 - x1 - 0.5 * x2))) s(p);
SELECT algorithm, metric(m, 'SELECT x1, x2, truth AS y FROM claims WHERE i > 20000', 'r2') > 0.35 AS learns,
       (SELECT avg(predict_value(m, c)) / avg(y) FROM claims c WHERE i <= 20000) BETWEEN 0.9 AND 1.1 AS keeps_total
FROM unnest('{auto,boosting}'::text[]) algorithm, fit('SELECT x1, x2, y FROM claims WHERE i <= 20000', 'y', algorithm => algorithm) m;

-- The noise has a standard deviation of 15, so the median error is 10.1 at best.
CREATE TABLE prices AS
    SELECT i, area, 50 + 2 * area + 15 * gauss(i, 2) AS y FROM generate_series(1, 3000) i, LATERAL (SELECT 30 + 120 * uniform(i, 1)) s(area);
SELECT algorithm, wild,
       (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY abs(y - predict_value(m, p))) FROM prices p WHERE i > 1000) < 12 AS survives
FROM unnest('{auto,boosting}'::text[]) algorithm, unnest('{23000,-1e9,1e15}'::float8[]) wild,
     fit(format('SELECT area, CASE i WHEN 1 THEN %s ELSE y END AS y FROM prices WHERE i <= 1000', wild), 'y', algorithm => algorithm) m;

-- Ratings have ties at both ends, and nothing may change where a table becomes large or leaves memory.
CREATE TABLE ratings AS
    SELECT i, x, CASE i WHEN 7 THEN 99999 ELSE 1 + floor(x * 5) END::float8 AS y FROM generate_series(1, 100001) i, uniform(i, 1) x;
SELECT algorithm, n, round(predict_value(m, '{"x": 0.1}')) AS low, round(predict_value(m, '{"x": 0.9}')) AS high
FROM (VALUES ('auto', 2000), ('boosting', 2000), ('auto', 100001), ('boosting', 100001)) v(algorithm, n),
     fit('SELECT x, y FROM ratings WHERE i <= ' || n, 'y', algorithm => algorithm) m;
SELECT w, round(predict_value(m, '{"x": 0.1}')) AS low
FROM unnest('{0.5,100.5}'::float8[]) w,
     fit(format('SELECT x, y, %s AS w FROM ratings WHERE i <= 2000', w), 'y', weight => 'w', algorithm => 'boosting') m;
-- Three claims among 200 rows are too many to be mistakes, so the mean stays 15,000 / 200.
SELECT round(predict_value(fit('SELECT 1 AS x, CASE WHEN i <= 3 THEN 5000 WHEN i = 4 THEN 0.01 ELSE 0 END AS y FROM generate_series(1, 200) i',
                               'y', options => '{"max_depth": 0}'), '{}')) AS mean;
CREATE VIEW wide_ratings AS SELECT x, y, i % 2 a, i % 3 b, i % 4 c, i % 5 d, i % 6 e, i % 7 f, i % 8 g, i % 9 h FROM ratings;
SELECT fit('wide_ratings', 'y') AS in_memory \gset
SET decision_tree.memory_limit = '4MB';
SELECT fit('wide_ratings', 'y') = :'in_memory' AS is_equal;
SELECT last_run() ->> 'engine' AS engine;
RESET decision_tree.memory_limit;

-- The held-out rows miss by their noise of 0.29, which must not round to 0 beside a wild value.
SELECT metric, round(score::numeric, 1) AS score
FROM train('m', 'SELECT i % 2 AS x, CASE WHEN i = 1 THEN 1e9 ELSE uniform(i, 1) END AS y, i = 1 AS is_wild FROM generate_series(1, 30000) i',
           'y', algorithm => 'cart', options => '{"min_leaf": 1, "prune": "none"}');

-- The notices name the cause. The typo is taken as 9.979 + 3 * (9.979 - 0.04), but cross_validate judges by its real value.
CREATE TABLE typo AS
    SELECT i % 10 AS x, noise(i, 1) AS other, CASE i WHEN 1 THEN 100000 ELSE i % 10 + i / 1000.0 END::float8 AS y
    FROM generate_series(1, 1000) i;
RESET client_min_messages;
SELECT metric, round(score::numeric) AS score FROM train('m', 'typo', 'y', '{x}');
SET client_min_messages = warning;
SELECT value > 3000 AS counts_the_typo FROM cross_validate('typo', 'y', '{x}') WHERE metric = 'rmse';
RESET client_min_messages;
SELECT leaves(cart('SELECT other, y FROM typo', 'y'));
SET client_min_messages = warning;

-- A tail that a feature predicts is no noise, and a large table's bins keep it.
CREATE TABLE skewed AS SELECT i, x, 10 * x + gauss(i, 2) AS y FROM generate_series(1, 130000) i, exp(1.5 * gauss(i, 1)) x;
SELECT algorithm, n, abs(predict_value(m, '{"x": 60}') / 600 - 1) < 0.15 AS at_60, predict_value(m, '{"x": 300}') > 1500 AS at_300
FROM (VALUES ('auto', 20000), ('auto', 100001), ('cart', 100001), ('boosting', 100001)) v(algorithm, n),
     fit('SELECT x, y FROM skewed WHERE i <= ' || n, 'y', algorithm => algorithm) m;

-- Eight huge amounts, whose split is doubtful, must not keep the ordinary ones from being learned.
SELECT abs(predict_value(m, '{"x": 0.5}') - 5) < 1.5 AS at_half, abs(predict_value(m, '{"x": 3}') - 30) < 3 AS at_3
FROM fit('SELECT x, y FROM skewed WHERE i <= 100001 UNION ALL SELECT 1000 * i, 10000 * i FROM generate_series(1, 8) i', 'y') m;

-- A class of 0.1% at either end of a column keeps its recall.
SELECT rare, value > 0.8 AS is_found
FROM unnest(ARRAY['x > 100', 'x < 0.01']) rare,
     evaluate(fit(format('SELECT x, %s AS y FROM skewed WHERE i <= 100001', rare), 'y'),
              format('SELECT x, %s AS y FROM skewed WHERE i > 100001', rare))
WHERE metric = 'recall' AND class = 'true';

\i sql/support/end.sql
