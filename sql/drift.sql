-- drift, and the summaries that training keeps for it.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- Then: 50 a, 30 b, 20 NULL, and n from 1 to 100. Now: 20 a, 40 b, 30 NULL, 10 z, and n from 11 to 110.
CREATE TABLE before AS SELECT n, CASE WHEN n <= 50 THEN 'a' WHEN n <= 80 THEN 'b' END AS letter, n <= 50 AS y FROM generate_series(1, 100) n;
CREATE TABLE after AS SELECT n + 10 AS n, CASE WHEN n <= 20 THEN 'a' WHEN n <= 60 THEN 'b' WHEN n > 90 THEN 'z' END AS letter FROM generate_series(1, 100) n;
SELECT cart('before', 'y') AS small \gset
SELECT jsonb_pretty(:'small'::jsonb #> '{summaries,features,1}') AS letter, :'small'::jsonb #> '{summaries,features,0,up_to}' AS deciles;
CREATE FUNCTION psi(was float8[], is_now float8[]) RETURNS numeric LANGUAGE sql
    RETURN (SELECT round(sum((b - a) * ln(b / a)), 6) FROM unnest(was, is_now) v(a, b));
SELECT psi('{0.5,0.3,0.2,0.005}', '{0.2,0.4,0.3,0.1}') AS letter, psi('{0.1,0.005}', '{0.005,0.1}') AS n, psi('{0.5,0.5}', '{0.4,0.6}') AS prediction;
RESET client_min_messages;
SELECT feature, round(psi, 6) AS psi, nulls_then, nulls_now, unseen_then, unseen_now FROM drift(:'small'::jsonb, 'after');
SET client_min_messages = warning;

CREATE TABLE people AS
SELECT i, gauss(i, 1) AS x, CASE WHEN noise(i, 2) < 700 THEN round(exp(2 * gauss(i, 3))::numeric, 2) END AS skewed,
       (noise(i, 4) < 20)::integer AS flag, 'Kind ' || nullif(noise(i, 5) % 6, 5) AS kind, 'Zip ' || floor(uniform(i, 6) * 3000) AS zip,
       date '2024-01-01' + noise(i, 7) % 366 AS day, 7 AS constant, NULL::text AS empty,
       gauss(i, 1) + noise(i, 5) % 6 / 3.0 + gauss(i, 8) > 2 AS y, width_bucket(gauss(i, 1) + gauss(i, 8), '{-1,1}'::float8[]) AS three,
       exp(gauss(i, 1) / 2 + gauss(i, 8) / 2) AS amount
FROM generate_series(1, 6000) i;
CREATE VIEW trained_on AS SELECT * FROM people WHERE i % 3 > 0;
CREATE VIEW held_out AS SELECT * FROM people WHERE i % 3 = 0;
CREATE TABLE fitted AS
SELECT algorithm, target, fit('trained_on', target, '{x, skewed, flag, kind, zip, day, constant, empty}',
                              CASE algorithm WHEN 'id3' THEN '{zip}'::text[] END, algorithm => algorithm, options => options) AS model
FROM (VALUES ('auto', 'y', '{}'::jsonb), ('auto', 'amount', '{}'), ('c4.5', 'three', '{}'), ('id3', 'y', '{"missing": "drop", "categories": "binary", "max_depth": 3}'),
             ('rules', 'y', '{"categories": "multiway"}'), ('forest', 'y', '{}'), ('forest', 'amount', '{}'), ('boosting', 'y', '{}'), ('boosting', 'three', '{}'),
             ('boosting', 'amount', '{"trees": 30}')) v(algorithm, target, options);

-- It is quiet on held-out rows, though three in ten of their zips are new. A column that changed comes first.
SELECT algorithm, target, (SELECT max(psi) < 0.1 FROM drift(model, 'held_out')) AS is_quiet,
       (SELECT string_agg(feature, ', ') FROM drift(model, 'SELECT x + 1.5 AS x, skewed, flag, kind, zip, day, constant, empty FROM held_out') WHERE psi > 0.1) AS shifted,
       (SELECT feature FROM drift(model, 'SELECT x, skewed, flag, lower(kind) AS kind, zip, day, constant, empty FROM held_out') LIMIT 1) AS in_lower_case
FROM fitted;
SELECT model AS tree FROM fitted WHERE algorithm = 'auto' AND target = 'y' \gset
SELECT round(unseen_then, 1) AS expected, round(unseen_now, 1) AS found FROM drift(:'tree'::jsonb, 'held_out') WHERE feature = 'zip';
SELECT change, (SELECT feature FROM drift(:'tree'::jsonb, format('SELECT (jsonb_populate_record(h, jsonb_build_object(%s))).* FROM held_out h', change)) WHERE psi > 0.25 LIMIT 1)
FROM unnest(ARRAY[$$'zip', lower(zip)$$, $$'skewed', skewed * 100$$, $$'skewed', coalesce(skewed, 0)$$, $$'flag', 1 - flag$$, $$'day', day + 366$$,
                  $$'constant', 8$$, $$'empty', 'a'$$, $$'kind', NULL$$]) change;

-- A rare class on few rows is quiet too, though the runs of boosting differ much there.
CREATE TABLE rare AS
SELECT i, uniform(i, 1) AS x, uniform(i, 2) AS z, uniform(i, 3) < CASE WHEN uniform(i, 1) > 0.9 THEN 0.1 ELSE 0.003 END AS y,
       'z' || i % 80 AS zip, CASE WHEN uniform(i, 4) > 0.93 THEN 1 + uniform(i, 5) * 99 ELSE 0 END AS refund, 100000 + 20 * uniform(i, 1) AS far
FROM generate_series(1, 8000) i;
SELECT fit('SELECT * FROM rare WHERE i <= 3000', 'y', '{x, z, zip, refund}', algorithm => 'boosting') AS boosted \gset
SELECT max(psi) < 0.1 AS is_quiet FROM drift(:'boosted'::jsonb, 'SELECT * FROM rare WHERE i > 3000');
-- So is a table of few rows and many columns, on which boosting is surer of its own rows than of new ones.
SELECT format('CREATE TABLE wide AS SELECT i, %s, gauss(i, 1) + gauss(i, 2) + gauss(i, 3) + gauss(i, 0) > 0 AS y FROM generate_series(1, 3000) i',
              string_agg(format('gauss(i, %s) AS c%1$s', n), ', ')) AS statement FROM generate_series(1, 25) n \gset
:statement;
SELECT psi < 0.1 AS is_quiet FROM drift(fit('SELECT * FROM wide WHERE i <= 400', 'y', exclude => '{i}', algorithm => 'boosting'), 'SELECT * FROM wide WHERE i > 400')
WHERE feature = '(prediction)';
-- Changes show among many small categories, beside a dominant value, and in a target far from 0.
SELECT feature FROM drift(:'boosted'::jsonb, $$SELECT x, z, 'z7' AS zip, refund / 100 AS refund FROM rare$$) WHERE psi > 0.1 AND feature <> '(prediction)';
SELECT algorithm, psi > 1 AS has_moved FROM unnest('{cart,forest}'::text[]) algorithm,
     drift(fit('SELECT * FROM rare LIMIT 500', 'far', '{x}', algorithm => algorithm), 'SELECT * FROM rare WHERE x > 0.8') WHERE feature = '(prediction)';

-- A weight that is absent or very uneven gets a notice.
SELECT fit('SELECT *, CASE WHEN i % 100 = 0 THEN 5000 ELSE 1 END AS w FROM rare', 'y', '{x}', weight => 'w') AS weighted \gset
RESET client_min_messages;
SELECT FROM drift(:'weighted'::jsonb, 'rare') LIMIT 1;
SELECT FROM drift(:'weighted'::jsonb, 'SELECT *, CASE WHEN i % 100 = 0 THEN 5000 ELSE 1 END AS w FROM rare') LIMIT 1;
SET client_min_messages = warning;

-- Weights count on both sides, and a column that no split tests may be absent.
SELECT feature, round(psi, 6) AS psi, nulls_then, nulls_now
FROM fit('SELECT letter, y, CASE WHEN letter IS NULL THEN 4 ELSE 1 END AS w FROM before', 'y', weight => 'w', algorithm => 'cart') m,
     drift(m, $$SELECT * FROM (VALUES ('a', 5), ('b', 3), (NULL, 8)) v(letter, w)$$);
SELECT feature FROM drift(:'small'::jsonb, 'SELECT n FROM after');
-- A model that refuses new categories still reports them.
SELECT feature, unseen_now FROM drift(id3('SELECT letter, y FROM before', 'y', '{"unseen": "error"}'), 'after');

SELECT refusal(format('SELECT drift(%L::jsonb, %L)', model, source))
FROM (VALUES (:'small'::jsonb - 'summaries', 'after'), (:'small', 'SELECT letter FROM after'), (:'small', 'SELECT * FROM after LIMIT 0'),
             (:'small', $$SELECT 'many' AS n$$), (jsonb_set(:'small', '{summaries,features,0,shares}', '[1]'), 'after'),
             (jsonb_set(:'small', '{summaries}', '"mine"'), 'after')) v(model, source);
-- Only drift reads them, so a model of format 1 may use that key for something else.
SELECT predict(jsonb_set(:'small', '{summaries}', '"mine"'), '{"n": 1}');
\i sql/support/end.sql
