-- The options group and time, and the notices of a score that misleads.
\i sql/support/begin.sql
\i sql/support/scores.sql

-- Each customer has a random label for all 12 months, and features that tell customers apart.
CREATE TABLE months AS
SELECT c AS customer, date '2024-01-01' + m * interval '1 month' AS month, round(uniform(c, 1) * 90000) AS income,
       'town ' || floor(uniform(c, 2) * 300) AS town, floor(uniform(c * 12 + m, 3) * 20) AS calls, uniform(c, 4) < 0.5 AS y
FROM generate_series(1, 1500) c, generate_series(0, 11) m;
CREATE FUNCTION auc(source text, options jsonb, algorithm text = 'auto', folds integer = 5) RETURNS float8 LANGUAGE sql
    RETURN (SELECT value FROM cross_validate(source, 'y', algorithm => algorithm, options => options, folds => folds) WHERE metric = 'auc');

SELECT auc('months', '{}', 'c4.5') > 0.9 AS is_fooled;
SELECT algorithm, abs(auc('months', '{"group": "customer"}' || options, algorithm, 3) - 0.5) < 0.05 AS is_honest
FROM (VALUES ('id3', '{}'::jsonb), ('c4.5', '{}'), ('cart', '{}'), ('chaid', '{}'), ('rules', '{}'), ('auto', '{}'),
             ('forest', '{"trees": 10}'), ('boosting', '{}'), ('best', '{}')) v(algorithm, options);
SELECT t.algorithm, metric, abs(score - 0.5) < 0.05 AS is_honest
FROM (VALUES ('auto', '{}'::jsonb), ('forest', '{"trees": 20}'), ('boosting', '{}')) v(algorithm, options),
     train('m', 'months', 'y', algorithm => v.algorithm, options => '{"group": "customer"}' || options) t;

-- Pruning by folds, early stopping and the shrinking of categories all see that there is nothing to learn.
SELECT leaves(cart('SELECT income, calls, y FROM months', 'y')) > 300 AS by_rows;
SET client_min_messages = warning;
SELECT leaves(cart('SELECT customer, income, calls, y FROM months', 'y', '{"group": "customer"}')) < 10 AS by_groups;
SELECT jsonb_array_length(fit('months', 'y', algorithm => 'boosting', options => '{"group": "customer"}') -> 'trees') < 100 AS stops;
SELECT leaves(fit('months', 'y', '{town}')) > 1 AS town_by_rows,
       leaves(fit('months', 'y', '{town}', options => '{"group": "customer"}')) < leaves(fit('months', 'y', '{town}')) AS town_by_groups;

-- Neither column is a feature, and any type will do for a group.
SELECT string_agg(feature, ', ' ORDER BY feature) AS features
FROM importance(cart('months', 'y', '{"group": "customer", "time": "month", "max_depth": 2}'));
SELECT type, abs(auc(format('SELECT md5(customer::text)::%s AS id, income, y FROM months', type), '{"group": "id"}', 'c4.5') - 0.5) < 0.05 AS is_honest
FROM unnest('{text,uuid}'::text[]) type;

-- With a fold for each group, the result is that of fitting without each group.
CREATE TABLE shops AS SELECT i % 4 AS shop, i / 40 AS week, noise(i, 1) % 10 AS x, noise(i, 1) % 10 + noise(i, 2) % 7 + i % 4 > 9 AS y
FROM generate_series(0, 319) i;
CREATE FUNCTION by_hand(trained text, scored text, folds integer[]) RETURNS numeric LANGUAGE sql RETURN (
    SELECT round(sum(count_where(format('(SELECT * FROM shops WHERE %s)', format(scored, k)), 'predict($1, t) = y::text',
                                 id3(format('SELECT x, y FROM shops WHERE %s', format(trained, k)), 'y')))
                 / sum(count_where('shops', format(scored, k))), 9) FROM unnest(folds) k);
CREATE FUNCTION validated(options jsonb, folds integer) RETURNS numeric LANGUAGE sql RETURN (
    SELECT round(value, 9) FROM cross_validate('shops', 'y', '{x}', algorithm => 'id3', options => options, folds => folds)
    WHERE metric = 'accuracy');
SELECT validated('{"group": "shop"}', 4) = by_hand('shop <> %s', 'shop = %s', '{0,1,2,3}') AS groups,
       validated('{"time": "week"}', 4) = by_hand('week < %s', 'week = %s', '{4,5,6,7}') AS times,
       validated('{"time": "week"}', 7) = by_hand('week < %s', 'week = %s', '{1,2,3,4,5,6,7}') AS all_times,
       validated('{"group": "shop", "time": "week"}', 4)
       = by_hand('shop <> %s AND week < 6', 'shop = %s AND week >= 6', '{0,1,2,3}') AS "both";

-- The rule wanders from month to month, so shuffled folds, which know each month's rule, overstate.
CREATE TABLE drifting AS
SELECT m AS month, a, b, c, a + 1.2 * (sin(m * 2.4) * b + cos(m * 2.4) * c) + 0.5 * gauss(i, 4) > 0 AS y
FROM generate_series(1, 13000) i, LATERAL (SELECT 1 + i % 13 AS m, gauss(i, 1) AS a, gauss(i, 2) AS b, gauss(i, 3) AS c) v;
CREATE VIEW past AS SELECT * FROM drifting WHERE month <= 12;
SELECT abs(auc('past', '{"time": "month"}', 'boosting') - next) < 0.03 AS by_time, auc('past', '{}', 'boosting') - next > 0.1 AS shuffled
FROM metric(fit('past', 'y', algorithm => 'boosting', options => '{"time": "month"}'), 'SELECT * FROM drifting WHERE month = 13', 'auc') next;

-- The rule turns over in the latest fifth. Every score sees that, and every model still learns from those rows.
CREATE TABLE turning AS SELECT i / 100 AS day, (i >= 800)::integer AS era, i % 2 AS x, (i % 2 = 0) <> (i >= 800) AS y FROM generate_series(0, 999) i;
SELECT t.algorithm, metric, score
FROM unnest('{cart,forest,boosting}'::text[]) a, train('turning_' || a, 'turning', 'y', algorithm => a,
     options => '{"time": "day"}'::jsonb || CASE a WHEN 'cart' THEN '{"prune": "none"}'::jsonb ELSE '{}' END) t;
SELECT name, predict(name, '{"era": 1, "x": 1}') AS latest FROM models WHERE name ~ 'turning' ORDER BY name;

-- The model is the same for any order of the rows, any threads and any engine.
CREATE TABLE large AS SELECT 'c' || i / 10 AS customer, i % 24 AS month, 's' || i / 10 % 40 AS shop, noise(i / 10, 1) AS x,
                             (noise(i / 10, 1) + noise(i / 10, 2) + i / 10 % 40 * 9)::float8 AS y
FROM generate_series(1, 100100) i;
ANALYZE large;
CREATE FUNCTION agrees(algorithm text, options jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    left_out text[] := CASE WHEN NOT options ? 'group' THEN '{customer}' END;
    model jsonb := fit('SELECT * FROM large ORDER BY x', 'y', exclude => left_out, algorithm => algorithm, options => options);
BEGIN
    SET LOCAL decision_tree.max_threads = 1;
    SET LOCAL decision_tree.memory_limit = '6MB';
    RETURN concat_ws(' ', fit('large', 'y', exclude => left_out, algorithm => algorithm, options => options) = model, last_run() ->> 'engine');
END $$;
SELECT agrees('forest', '{"group": "customer", "trees": 2, "max_leaves": 8}');
SELECT agrees('forest', '{"group": "customer", "time": "month", "trees": 2, "max_leaves": 8}');
SELECT agrees('boosting', '{"group": "customer", "time": "month", "trees": 3, "max_leaves": 6, "early_stopping": 2, "subsample": 0.8}');
SELECT agrees('boosting', '{"time": "month", "trees": 3, "max_leaves": 6, "early_stopping": 2}');
RESET client_min_messages;

SELECT refusal(format('SELECT cross_validate(%L, ''y'', options => %L, folds => %s)', source, options, folds))
FROM (VALUES ('SELECT nullif(shop, 2) AS shop, x, y FROM shops', '{"group": "shop"}', 2),
             ('SELECT nullif(week, 2) AS week, x, y FROM shops', '{"time": "week"}', 2),
             ('shops', '{"group": "shop"}', 5), ('shops', '{"time": "week"}', 8),
             ('SELECT * FROM shops WHERE shop = 1', '{"group": "shop"}', 2),
             ('SELECT * FROM shops WHERE shop = 0 OR shop = 1 AND week = 7', '{"group": "shop", "time": "week"}', 2),
             ('shops', '{"group": "y"}', 2), ('shops', '{"group": "shop", "time": "shop"}', 2),
             ('shops', '{"group": "shop", "categorical": ["shop"]}', 2),
             ('shops', '{"group": "shpo"}', 2), ('shops', '{"group": ["shop"]}', 2)) v(source, options, folds);
SELECT refusal($$SELECT fit('SELECT * FROM shops WHERE week = 1', 'y', options => '{"time": "week"}')$$);

-- Times as text are in order only if they start with the year.
SELECT count(*) > 0 AS is_validated FROM unnest('{YYYY-MM,YYYY-FMMM,MM/YYYY}'::text[]) pattern,
     cross_validate(format('SELECT to_char(date ''2023-09-01'' + week * 31, %L) AS month, x, y FROM shops', pattern), 'y', options => '{"time": "month"}', folds => 2);

-- A notice tells of repeated rows and of a column that gives the target away, but not of rows that repeat by chance.
SELECT FROM train('m', 'SELECT noise(i, 1) % 40 AS a, noise(i, 2) % 40 AS b, noise(i, 3) % 40 AS c, noise(i, 1) % 40 + noise(i, 4) % 40 > 40 AS y
                        FROM generate_series(1, 500) i, generate_series(1, 2)', 'y');
SELECT FROM train('m', 'SELECT shop, x, CASE WHEN y THEN week END AS cancelled_in, y FROM shops', 'y');
SELECT FROM train('m', 'SELECT shop, x, y FROM shops', 'y');
SELECT count(drop_model(name)) AS dropped FROM (SELECT DISTINCT name FROM models) m;

\i sql/support/end.sql
