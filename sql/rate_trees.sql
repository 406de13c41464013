-- Trees of rates: the loss poisson for auto and cart.
\i sql/support/begin.sql
\i sql/support/scores.sql

-- There are 30 events in 100 years. A rate is (events + 1) / (years + 100 / 30): 7 / 83.33 and 25 / 23.33.
CREATE TABLE towns AS
SELECT CASE WHEN i <= 40 THEN 'village' ELSE 'city' END AS place, CASE WHEN i <= 40 THEN 2 ELSE 0.5 END AS years,
       (i <= 6 OR i > 56)::integer AS claims
FROM generate_series(1, 80) i;
SELECT fit('towns', 'claims', options => '{"loss": "poisson", "exposure": "years"}') AS towns \gset
SELECT show(:'towns'::jsonb);
SELECT * FROM nodes(:'towns'::jsonb);
SELECT * FROM rules(:'towns'::jsonb);
SELECT predict_value(:'towns'::jsonb, '{"place": "city"}'), explain(:'towns'::jsonb, '{"place": "city"}');
SELECT * FROM contributions(:'towns'::jsonb, '{"place": "city"}');
SELECT metric, round(value, 6) FROM evaluate(:'towns'::jsonb, 'towns');
SELECT round(avg(2 * (CASE claims WHEN 1 THEN -ln(m) ELSE 0 END - claims + m)), 6) AS poisson_deviance
FROM towns, CAST(years * CASE place WHEN 'city' THEN 25 / (20 + 100 / 30.0) ELSE 7 / (80 + 100 / 30.0) END AS float8) m;
SELECT export(:'towns'::jsonb, 'mermaid');

-- Cutting the root leaves 31 / 103.33, and doubling the years halves the rates.
SELECT show(prune_at(:'towns'::jsonb, 0));
SELECT show(refresh(:'towns'::jsonb, 'SELECT place, 2 * years AS years, claims FROM towns'));

-- The splits, rates and events are those of rpart 4.1.27 with cbind(e, n) ~ a + b and the same limits.
CREATE TABLE no_ties AS
SELECT a, b, e, floor(e * (0.3::float8 + 1.2::float8 * (a > 6000)::integer + b / 9000::float8) * u / 504 + 0.3::float8) AS n
FROM generate_series(1, 1500) i,
     LATERAL (VALUES (i * 7919 % 10007, i * 3571 % 9973, (1 + i * 37 % 100) / 50::float8, (i * i * 31 + i * 17) % 1009)) v(a, b, e, u);
SELECT show(cart('no_ties', 'n', '{"loss": "poisson", "exposure": "e", "max_depth": 3, "min_leaf": 20, "prune": "none"}'));

-- A leaf without events still has a rate above 0. NULLs, categories and weights are exported as they are predicted.
CREATE TABLE policies AS
SELECT nullif(noise(i, 1) % 60, 7) + 18 AS age, 'Area ' || nullif(noise(i, 2) % 7, 6) AS area, 0.1 + uniform(i, 3) AS years, 1 + i % 3 AS w,
       CASE WHEN noise(i, 2) % 7 = 0 THEN 0 ELSE (uniform(i, 4) < (0.1 + uniform(i, 3)) * CASE WHEN noise(i, 1) % 60 < 10 THEN 0.6 ELSE 0.15 END)::integer END AS claims
FROM generate_series(1, 4000) i;
SELECT algorithm, leaves(m) BETWEEN 3 AND 8 AS is_small, differences(m, 'policies'), count_where('policies', 'NOT predict_value($1, t.*) > 0', m) AS not_positive,
       (SELECT round(sum(w * years * predict_value(m, t)) / sum(w * claims), 1) FROM policies t) AS balance
FROM unnest('{auto,cart}'::text[]) algorithm,
     fit('policies', 'claims', algorithm => algorithm, weight => 'w', options => '{"loss": "poisson", "exposure": "years"}') m;

-- Counted rows give the tree of the rows themselves. A leaf can have no events.
SELECT show(fit('SELECT place, years, claims, count(*) AS n FROM towns GROUP BY 1, 2, 3', 'claims', weight => 'n', algorithm => 'cart',
                options => '{"loss": "poisson", "exposure": "years", "prune": "none"}'));
SELECT show(fit('SELECT i > 50 AS x, (i > 50)::integer * 3 AS n FROM generate_series(1, 100) i', 'n', options => '{"loss": "poisson"}'));

-- Noise gives no split, whatever the unit of the exposure.
SET client_min_messages = warning;
SELECT leaves(fit(format('SELECT noise(i, 1) AS x, (noise(i, 2) < 70)::integer AS n, %s AS e FROM generate_series(1, 3000) i', unit), 'n',
                  options => '{"loss": "poisson", "exposure": "e"}'))
FROM unnest('{0.001,1,365,1e9}'::text[]) unit;
\i sql/support/end.sql
