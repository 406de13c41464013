-- The option interval, and predict_interval.
\i sql/support/begin.sql
\i sql/support/scores.sql

-- The noise is five times as wide for one kind, which the prediction itself does not show.
CREATE TABLE sales AS
SELECT i, x, kind, 20 * x + CASE kind WHEN 'wild' THEN 5 ELSE 1 END * gauss(i, 2) + CASE kind WHEN 'wild' THEN 8 ELSE 0 END AS price
FROM generate_series(1, 8000) i, LATERAL (VALUES (uniform(i, 1), CASE i % 2 WHEN 0 THEN 'wild' ELSE 'calm' END)) v(x, kind);
CREATE VIEW past AS SELECT x, kind, price FROM sales WHERE i <= 4000;
CREATE VIEW future AS SELECT x, kind, price FROM sales WHERE i > 4000;
CREATE TABLE fitted AS
SELECT algorithm, options, fit('past', 'price', algorithm => algorithm, options => options || '{"interval": 0.9}') AS model
FROM (VALUES ('auto', '{}'::jsonb), ('cart', '{"prune": "none"}'), ('chaid', '{}'), ('forest', '{"trees": 20}'), ('boosting', '{"trees": 60}'),
             ('boosting', '{"loss": "absolute", "trees": 60}')) v(algorithm, options);
SELECT algorithm, options, covered BETWEEN 0.88 AND 0.93 AS covers, least(wild, calm) > 0.82 AS covers_both, wider > 2 AS adapts, is_sound,
       abs(metric(model, 'future', 'coverage') - covered) < 1e-12 AS is_evaluated,
       model -> 'trees' = fit('past', 'price', algorithm => algorithm, options => options) -> 'trees' AS is_same_model
FROM fitted, LATERAL (
    SELECT avg(is_in) AS covered, avg(is_in) FILTER (WHERE kind = 'wild') AS wild, avg(is_in) FILTER (WHERE kind = 'calm') AS calm,
           sum(high - low) FILTER (WHERE kind = 'wild') / sum(high - low) FILTER (WHERE kind = 'calm') AS wider,
           bool_and(value = predict_value(model, t) AND value BETWEEN low AND high) AS is_sound
    FROM future t, predict_interval(model, t), CAST(price BETWEEN low AND high AS integer) is_in) figures;

-- A column that changes only the noise is in no split of the tree, but widens the range.
CREATE TABLE flagged AS SELECT uniform(i, 1) AS x, i % 5 = 0 AS is_noisy, 10 * uniform(i, 1) + CASE i % 5 WHEN 0 THEN 5 ELSE 0.5 END * gauss(i, 2) AS y, i FROM generate_series(1, 8000) i;
SELECT is_noisy, avg((y BETWEEN low AND high)::integer) BETWEEN 0.75 AND 0.96 AS covers
FROM fit('SELECT * FROM flagged WHERE i <= 4000', 'y', '{x, is_noisy}', options => '{"interval": 0.9}') m, flagged t, predict_interval(m, t) WHERE i > 4000 GROUP BY 1 ORDER BY 1;

-- Columns of noise are not asked for.
SELECT low < high AS has_range
FROM fit('SELECT uniform(i, 1) AS x, uniform(i, 3) AS a, ''n'' || i % 40 AS c, 10 * uniform(i, 1) + gauss(i, 2) AS y FROM generate_series(1, 3000) i', 'y', options => '{"interval": 0.9}') m,
     (SELECT 0.5 AS x) t, predict_interval(m, t);

-- A shop's rows share its noise, and x tells the shop. Only `group` gives a range that holds for new shops.
CREATE TABLE shops AS SELECT i / 10 AS shop, uniform(i / 10, 1) AS x, gauss(i / 10, 2) + gauss(i, 3) / 10 AS y FROM generate_series(0, 5999) i;
SELECT options, CASE WHEN covered < 0.5 THEN 'far too few' WHEN covered BETWEEN 0.85 AND 0.96 THEN 'right' END AS covered
FROM unnest(ARRAY['{}', '{"group": "shop"}']::jsonb[]) options,
     metric(fit('SELECT * FROM shops WHERE shop < 300', 'y', '{x}', algorithm => 'cart', options => options || '{"interval": 0.9, "prune": "none"}'),
            'SELECT * FROM shops WHERE shop >= 300', 'coverage') covered;

SELECT fit('SELECT * FROM shops WHERE shop < 10', 'y', '{x}', algorithm => 'cart', options => '{"interval": 0.9, "group": "shop", "prune": "none"}') ? 'interval' AS has_interval;

-- The noise has lately tripled. Under `time` the range comes from the latest rows.
CREATE TABLE days AS SELECT i AS day, uniform(i, 1) AS x, 10 * uniform(i, 1) + CASE WHEN i > 2200 THEN 3 ELSE 1 END * gauss(i, 2) AS y FROM generate_series(1, 5000) i;
SELECT options, CASE WHEN covered < 0.8 THEN 'too few' WHEN covered BETWEEN 0.86 AND 0.94 THEN 'right' END AS covered
FROM unnest(ARRAY['{}', '{"time": "day"}']::jsonb[]) options,
     metric(fit('SELECT * FROM days WHERE day <= 3000', 'y', '{x}', options => options || '{"interval": 0.9}'), 'SELECT * FROM days WHERE day > 3000', 'coverage') covered;

-- A third of these amounts are 0, and the others even up to 100. So nine tenths lie from 0 to 85.
SELECT low, high BETWEEN 82 AND 90 AS is_right
FROM predict_interval(fit('SELECT 1 AS x, greatest(0, 150 * uniform(i, 1) - 50) AS y FROM generate_series(1, 3000) i', 'y', options => '{"interval": 0.9}'), '{"x": 1}');
SELECT round(low, 4) AS low, value, round(high, 4) AS high
FROM predict_interval(fit('SELECT i AS x, 7.5 AS y FROM generate_series(1, 100) i', 'y', options => '{"interval": 0.9}'), '{"x": 1}');

-- By name, with NULLs, and in cross-validation
SELECT model AS tree FROM fitted WHERE algorithm = 'auto' \gset
SELECT save('prices', :'tree'::jsonb);
SELECT (predict_interval('prices', t)).low < (predict_interval('prices', t)).high AS has_range FROM (SELECT NULL::float8 AS x, 'new' AS kind) t;
SELECT predict_interval('prices', NULL::jsonb) IS NULL AS is_null;
SELECT value BETWEEN 0.87 AND 0.93 AS covers FROM cross_validate('past', 'price', options => '{"interval": 0.9}') WHERE metric = 'coverage';

-- An edited model loses its range, which no longer holds.
SELECT refusal($$SELECT predict_interval(prune_at('prices', 2), '{"x": 1}')$$);
SELECT refusal($$SELECT predict_interval(refresh('prices', 'future'), '{"x": 1}')$$);
SELECT refusal($$SELECT predict_interval(fit('lenses', 'lens'), l) FROM lenses l$$);
SELECT refusal($$SELECT fit('lenses', 'lens', options => '{"interval": 0.9}')$$);
SELECT refusal($$SELECT fit('past', 'price', options => '{"interval": 90}')$$);
SELECT refusal($$SELECT fit('SELECT * FROM past LIMIT 10', 'price', options => '{"interval": 0.9}')$$);
SELECT refusal($$SELECT fit('SELECT x, 1 AS e, 1 AS n FROM past', 'n', options => '{"interval": 0.9, "loss": "poisson", "exposure": "e"}')$$);
\i sql/support/end.sql
