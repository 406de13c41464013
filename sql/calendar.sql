-- The hour, weekday, day and month of dates and timestamps as features.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- The shop is busy from 9:00 to 16:59 on Monday to Friday, for ten weeks.
CREATE TABLE shop AS
    SELECT at, extract(isodow FROM at) <= 5 AND extract(hour FROM at) BETWEEN 9 AND 16 AS busy
    FROM generate_series(timestamp '2024-01-01 00:20', '2024-03-10 23:59', '1 hour') at;
CREATE TABLE later AS SELECT at + interval '700 days' AS at, busy FROM shop;
SELECT fit('shop', 'busy') AS m \gset
SELECT show(:'m'::jsonb);
SELECT condition, prediction FROM rules(:'m'::jsonb);
SELECT metric(:'m', 'later', 'accuracy');
SELECT :'m'::jsonb -> 'format' AS format, :'m'::jsonb -> 'features' AS features;

-- The feature stays the column.
SELECT DISTINCT feature FROM nodes(:'m'::jsonb) WHERE NOT is_leaf;
SELECT * FROM importance(:'m'::jsonb);
SELECT feature, importance > 0.05 AS matters FROM importance(:'m'::jsonb, 'later');
SELECT e ->> 'prediction' AS prediction, (SELECT array_agg(k) FROM jsonb_object_keys(e -> 'contributions') k) AS contributors,
       round((e ->> 'baseline')::float8 + (e -> 'contributions' ->> 'at')::float8 - (e ->> 'probability')::float8, 9) AS rest,
       e -> 'path' -> 0 ->> 'feature' AS first_feature, e -> 'path' -> 0 ->> 'value' AS value
FROM explain(:'m'::jsonb, '{"at": "2031-05-06T10:00"}') e;

-- Without the option a timestamp is a trend, as it is for the classic algorithms.
SELECT fit('shop', 'busy', options => '{"calendar": false}') -> 'features' AS without,
       cart('shop', 'busy') -> 'features' AS cart,
       metric(cart('shop', 'busy', '{"calendar": true}'), 'later', 'accuracy') AS cart_with,
       metric(fit('shop', 'busy', algorithm => 'rules', options => '{"calendar": true}'), 'later', 'accuracy') AS rules_with;
SELECT options, value > 0.99 AS is_good FROM tune('shop', 'busy', '{"calendar": [false, true]}');

-- Each part of each type is SQL's own, at any distance from today and in any time zone.
SET timezone = 'Asia/Kathmandu';
CREATE TABLE times AS
    SELECT z, z AT TIME ZONE 'UTC' AS utc, (z AT TIME ZONE 'UTC')::date AS d
    FROM (SELECT timestamptz '2000-01-01 00:00+00' + make_interval(days => (uniform(i, 1) * 4e6 - 2e6)::int, mins => noise(i, 2) * 3)
          FROM generate_series(1, 1500) i
          UNION ALL VALUES (timestamptz 'infinity'), ('-infinity'), (NULL), ('2024-02-29 23:59:59.999999+00'),
                           ('200000-12-31 00:00+00')) s(z);
SELECT name, part, count_where('times', format('predict_value($1, t.*) <> %s', y), m) AS wrong,
       count_where('times', format('(%s) <> %s', export(m, 'sql'), y), m) AS wrong_in_sql
FROM unnest('{z,utc,d}'::text[]) name, unnest('{hour,isodow,day,month,doy}'::text[]) part,
     format('coalesce(extract(%s FROM utc), -5)', part) y,
     cart(format('SELECT %I, %s::float8 AS y FROM times', name, y), 'y', '{"calendar": true, "prune": "none", "min_leaf": 1}') m
WHERE (name, part) <> ('d', 'hour') ORDER BY 1, 2;
RESET timezone;

-- The export suits a generated column.
SELECT format('ALTER TABLE times ADD guess text GENERATED ALWAYS AS (%s) STORED',
              export(fit('SELECT z, extract(hour FROM utc) < 6 AS y FROM times', 'y'), 'sql')) AS statement \gset
:statement;
SELECT count(*) FILTER (WHERE guess::boolean <> (extract(hour FROM utc) < 6)) AS wrong FROM times;

SELECT algorithm, metric(m, 'later', 'auc') > 0.99 AS learns, differences(m, 'later', 'true')
FROM unnest('{forest,boosting}'::text[]) algorithm, fit('shop', 'busy', algorithm => algorithm, options => '{"trees": 40}') m;

-- A test for NULL names the column, and none of its parts.
SELECT condition FROM nodes(fit($$SELECT CASE WHEN i % 2 = 0 THEN date '2020-01-01' + i END AS d, i % 2 = 0 AS y
                                  FROM generate_series(1, 1000) i$$, 'y')) WHERE node > 0;

-- Parts would break a monotone constraint on their column.
SELECT fit('shop', 'busy', algorithm => 'boosting', options => '{"trees": 5, "monotone": {"at": 1}}') -> 'features';

-- Every way of reading the rows gives one model.
CREATE TABLE events AS
    SELECT at, i % 7 AS n, extract(hour FROM at) < 6 OR uniform(i, 1) < 0.1 AS y
    FROM generate_series(1, 110000) i,
         LATERAL (SELECT CASE WHEN i % 50 > 0 THEN timestamp '2020-01-01' + i * interval '17 min' END) s(at);
SELECT fit('events', 'y') AS m \gset
SELECT condition FROM nodes(:'m'::jsonb) WHERE node = 1;
SELECT fit_agg(e, 'y') = :'m' AS by_aggregate FROM events e;
SET decision_tree.memory_limit = '5MB';
SELECT fit(source, 'y') = :'m' AS is_equal, last_run() ->> 'engine' AS engine
FROM unnest(ARRAY['events', 'SELECT * FROM events WHERE random() >= 0']) source;
RESET decision_tree.memory_limit;

SELECT refusal(format('SELECT show(%L::jsonb)', jsonb_set(:'m', '{features,2,part}', '"century"')));
SELECT refusal(format('SELECT show(%L::jsonb)', jsonb_set(:'m', '{features,2,name}', '"n"')));

\i sql/support/end.sql
