-- Columns of many values, and values that training never met.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- Each of 2,000 postcodes has five training rows and an effect as large as that of x. "shop" is noise.
CREATE TABLE a AS
    SELECT i, x, 'p' || code AS postcode, 's' || noise(i, 3) % 400 AS shop, x + gauss(code, 4) + gauss(i, 5) AS amount,
           uniform(i, 6) < 1 / (1 + exp(-x - 1.5 * gauss(code, 4))) AS class
    FROM generate_series(1, 16000) i, gauss(i, 1) x, LATERAL (SELECT floor(uniform(i, 2) * 2000)::int) c(code);
CREATE VIEW fresh AS SELECT * FROM a WHERE i > 10000;
CREATE FUNCTION learned(algorithm text, target text, features text[]) RETURNS jsonb LANGUAGE sql
    RETURN fit('SELECT * FROM a WHERE i <= 10000', target, features, algorithm => algorithm,
               options => CASE algorithm WHEN 'forest' THEN '{"trees": 20, "min_leaf": 10}' ELSE '{}' END::jsonb);

-- x explains a third of the variance. The best estimate from five rows adds 5/6 of another third.
SELECT algorithm, with_postcode > alone + 0.12 AS uses_signal, with_shop > alone - 0.02 AS ignores_noise
FROM unnest('{auto,forest,boosting}'::text[]) algorithm,
     metric(learned(algorithm, 'amount', '{x}'), 'fresh', 'r2') alone,
     metric(learned(algorithm, 'amount', '{x,postcode}'), 'fresh', 'r2') with_postcode,
     metric(learned(algorithm, 'amount', '{x,shop}'), 'fresh', 'r2') with_shop;
SELECT algorithm, with_postcode < alone - 0.04 AS uses_signal, with_shop < alone + 0.01 AS ignores_noise
FROM unnest('{auto,forest,boosting}'::text[]) algorithm,
     metric(learned(algorithm, 'class', '{x}'), 'fresh', 'log_loss') alone,
     metric(learned(algorithm, 'class', '{x,postcode}'), 'fresh', 'log_loss') with_postcode,
     metric(learned(algorithm, 'class', '{x,shop}'), 'fresh', 'log_loss') with_shop;

-- A quarter of the rows have a postcode of their own, and 200 common ones explain 60% of the variance.
CREATE TABLE long_tail AS
    SELECT i, 'p' || code AS postcode, 2 * gauss(code, 4) + gauss(i, 5) AS y
    FROM generate_series(1, 6000) i, LATERAL (SELECT CASE WHEN i % 4 = 0 THEN 1000 + i ELSE floor(uniform(i, 2) * 200)::int END) c(code);
SELECT metric(fit('SELECT postcode, y FROM long_tail WHERE i <= 3000', 'y'), 'SELECT * FROM long_tail WHERE i > 3000', 'r2') > 0.5 AS uses_signal;

-- The ranking keeps its order, and says which places are luck.
RESET client_min_messages;
SELECT feature FROM rank_features('SELECT shop, x, class FROM a WHERE i <= 1500', 'class');
SELECT feature FROM rank_features($$SELECT shop, x, right(shop, 1) < '5' AS y FROM a$$, 'y');
SET client_min_messages = warning;

-- The regions give 10, 11 and 12, and NULL gives 100.
CREATE TABLE regions AS
    SELECT (ARRAY['north', 'south', 'west'])[1 + i % 3] AS region, 10.0 + i % 3 AS y FROM generate_series(1, 900) i
    UNION ALL SELECT NULL, 100 FROM generate_series(1, 1200);
CREATE TABLE asked AS SELECT unnest('{north,south,west,east,NULL}'::text[]) AS region;
SELECT algorithm, options, predict_value(m, '{"region": "east"}') BETWEEN 9.5 AND 12.5 AS is_typical,
       round(predict_value(m, '{"region": null}')) AS of_null, differences(m, 'asked'), m -> 'format' AS format
FROM (VALUES ('auto', '{}'::jsonb), ('forest', '{}'), ('boosting', '{}'), ('cart', '{"unseen": "typical"}'),
             ('auto', '{"unseen": "missing"}'), ('cart', '{}')) v(algorithm, options),
     fit('regions', 'y', algorithm => algorithm, options => options) m;

-- Without a branch for the rest it ends at the node, and among ordered categories it is the middle one.
SELECT options, round(predict_value(m, '{"region": "east"}'), 2) AS east, differences(m, 'asked')
FROM (VALUES ('{"categories": "multiway"}'::jsonb), ('{"ordered": ["region"]}')) v(options),
     fit('SELECT * FROM regions WHERE region IS NOT NULL', 'y', options => options) m;

-- A blank among numbers would make their order that of text.
CREATE TABLE blanks AS
    SELECT CASE WHEN i % 100 = 0 THEN ' ' ELSE (i * 7)::text END AS amount, i > 130 AS y FROM generate_series(1, 300) i;
SELECT refusal($$SELECT fit('blanks', 'y', options => '{"ordered": ["amount"]}')$$);
SELECT show(fit($$SELECT (ARRAY['1', '2', '3', '4', '5+'])[1 + i % 5] AS size, i % 5 > 2 AS y FROM generate_series(1, 50) i$$,
                'y', options => '{"ordered": ["size"]}'));
RESET client_min_messages;
SELECT leaves(cart('SELECT * FROM blanks UNION ALL SELECT * FROM blanks', 'y'));

\i sql/support/end.sql
