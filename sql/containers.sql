-- Features from inside jsonb, arrays, tsvector and money.
\i sql/support/begin.sql
\i sql/support/scores.sql

CREATE TYPE colour AS ENUM ('red', 'green', 'blue');
CREATE TABLE shop AS
SELECT jsonb_build_object('plan', plan, 'usage', jsonb_build_object('seats', seats), 'since', since, 'trial', i % 2 = 0, 'labels', jsonb_build_array('l' || i % 3, i % 4)) AS attrs,
       ARRAY['t' || i % 5] || CASE WHEN on_sale THEN '{sale}'::text[] END AS tags, ARRAY[i % 7, 100] AS ids, ARRAY[(enum_range(NULL::colour))[1 + i % 3]] AS colours,
       to_tsvector('simple', CASE WHEN is_angry THEN 'refund now' ELSE 'thanks now' END) AS words, ARRAY[noise(i, 6), level, noise(i, 7)]::real[] AS v, (seats * 1.5)::money AS price,
       plan = 'pro' AS by_plan, seats > 30 AS by_seats, since >= '2024-03-01' AS by_date, i % 3 = 1 AS by_label, i % 4 = 2 AS by_number, on_sale, i % 7 = 3 AS by_id, is_angry, level > 5 AS by_level
FROM generate_series(1, 600) i,
     LATERAL (VALUES (CASE WHEN noise(i, 1) < 400 THEN 'pro' ELSE 'free' END, 1 + noise(i, 2) % 50, date '2024-01-01' + noise(i, 3) % 100, noise(i, 4) < 300, noise(i, 5) < 300, noise(i, 8) % 10))
         v(plan, seats, since, on_sale, is_angry, level);

-- A container is left out until it is named.
SELECT leaves(fit('SELECT attrs, tags, by_seats, by_plan FROM shop', 'by_plan', options => '{"prune": "none"}'));
SELECT * FROM features(fit('SELECT attrs, ids, colours, words, v, price, by_plan FROM shop', 'by_plan', options => '{"expand": true}'));

-- Each finds its signal. The export, a JSON row and evaluate agree with predict.
CREATE TABLE fitted AS
SELECT target, fit('shop', target, ARRAY[feature]) AS model
FROM (VALUES ('by_plan', 'attrs'), ('by_seats', 'attrs'), ('by_date', 'attrs'), ('by_label', 'attrs'), ('by_number', 'attrs.labels.2'), ('on_sale', 'tags'), ('by_id', 'ids'),
             ('by_label', 'colours'), ('is_angry', 'words'), ('by_level', 'v'), ('by_seats', 'price')) v(target, feature);
SELECT show(model) FROM fitted;
SELECT condition FROM fitted, rules(model);
SELECT export(model, 'sql') FROM fitted;
SELECT target, metric(model, 'shop', 'accuracy') AS accuracy, differences(model, 'shop'),
       count_where('shop', 'predict($1, to_jsonb(t.*)) IS DISTINCT FROM predict($1, t.*)', model) AS as_json
FROM fitted;

-- Every algorithm takes them, and so do the other functions that learn.
SELECT algorithm, metric(m, 'shop', 'accuracy') AS accuracy, differences(m, '(SELECT * FROM shop LIMIT 50)')
FROM unnest('{id3,c4.5,cart,chaid,rules,forest,boosting}'::text[]) algorithm,
     fit('shop', 'on_sale', '{tags, ids, words}', algorithm => algorithm, options => CASE WHEN algorithm IN ('forest', 'boosting') THEN '{"trees": 30}' ELSE '{}' END::jsonb) m;
SELECT value FROM cross_validate('shop', 'by_plan', '{attrs}') WHERE metric = 'accuracy';
SELECT options, value FROM tune('SELECT attrs, by_plan FROM shop', 'by_plan', '{"max_depth": [1]}', options => '{"expand": ["attrs"]}');
SELECT feature FROM rank_features('shop', 'by_plan', '{attrs, tags}') LIMIT 1;
SELECT fit_agg(s, 'by_plan', 'auto', '{"features": ["attrs", "tags"]}') = fit('shop', 'by_plan', '{attrs, tags}') AS aggregate_agrees,
       fit('SELECT * FROM shop ORDER BY price DESC', 'by_plan', '{attrs, tags}') = fit('shop', 'by_plan', '{attrs, tags}') AS in_any_order
FROM shop s;
SELECT anomaly_score(m, '{"attrs": {"plan": "gold"}}') > 0.9 AS is_strange FROM fit('shop', NULL, '{attrs.plan}', algorithm => 'isolation') m;

-- Options name a feature in full or with dots. Importance adds up by column.
SELECT fit('SELECT attrs, tags, (by_seats AND on_sale)::integer * 1.0 AS y FROM shop', 'y', exclude => $${attrs.since,"attrs ->> 'trial'"}$$,
           options => '{"expand": true, "monotone": {"attrs.usage.seats": 1}, "task": "regression"}') AS two \gset
SELECT column_name, count(*) AS features, sum(importance) > 0.2 AS matters FROM importance(:'two'::jsonb) JOIN features(:'two'::jsonb) USING (feature) GROUP BY 1 ORDER BY 1;
SELECT feature, value FROM contributions(:'two'::jsonb, '{"attrs": {"usage": {"seats": 40}}, "tags": ["sale"]}') ORDER BY 1;
SELECT count(*) > 5 AS has_values FROM partial_dependence(:'two'::jsonb, 'shop', 'attrs.usage.seats');
SELECT feature FROM drift(:'two'::jsonb, $$SELECT attrs - 'usage' AS attrs, tags FROM shop$$) LIMIT 1;
CREATE VIEW judged AS SELECT attrs, tags, (by_seats AND on_sale)::integer AS y FROM shop;
SELECT report(:'two'::jsonb, 'judged') LIKE '%seats%' AS has_report, metric(refresh(:'two'::jsonb, 'judged'), 'judged', 'rmse') AS rmse,
       (SELECT count(*) FROM importance(:'two'::jsonb, 'judged') WHERE importance > 0) AS permuted;

-- Prediction reads only what the model tests.
SELECT predict(model, '{"attrs": {"plan": "pro", "since": "never", "usage": {"seats": "many"}}}') FROM fitted WHERE target = 'by_plan';

-- Odd values. In each case the export agrees with predict.
CREATE TABLE odd AS
SELECT jsonb_build_object('n', CASE WHEN i % 10 = 0 THEN '"n/a"' WHEN i % 10 = 1 THEN 'null' WHEN i % 10 = 2 THEN '[1]' ELSE to_jsonb(i % 50) END,
                          E'it''s a.b "\\ 日本', CASE i % 4 WHEN 0 THEN '1' WHEN 1 THEN '"one"' WHEN 2 THEN '{"x": 1}' ELSE 'true'::jsonb END) - CASE WHEN i % 9 = 0 THEN 'n' ELSE '' END AS "select",
       CASE i % 5 WHEN 0 THEN '{}' WHEN 1 THEN '{NULL,it''s}' WHEN 2 THEN '{NULL}' WHEN 3 THEN '{{a,b},{c,it''s}}'::varchar[] END AS tags,
       CASE i % 4 WHEN 0 THEN '{}' WHEN 1 THEN ARRAY[i % 8, NULL, 3] WHEN 2 THEN ('[0:1]={1,' || i % 8 || '}')::numeric[] ELSE '{{1,2},{3,4}}' END AS v,
       CASE i % 3 WHEN 0 THEN array_to_tsvector(ARRAY[E'a''b\\c', 'x y']) WHEN 1 THEN '' END AS words, to_json(i % 3) AS scalar, noise(i, 1) % 3 + i % 4 + i % 5 + i % 3 + i % 50 / 10.0 AS y
FROM generate_series(1, 400) i;
SELECT * FROM features(fit('odd', 'y', options => '{"expand": true}'));
SET client_min_messages = warning;
SELECT feature, algorithm, leaves(m) > 1 AS splits, differences(m, 'odd')
FROM unnest('{select,tags,v,words,scalar}'::text[]) feature, unnest('{cart,boosting}'::text[]) algorithm,
     fit('odd', 'y', ARRAY[feature], algorithm => algorithm, options => CASE algorithm WHEN 'cart' THEN '{"prune": "none"}' ELSE '{"trees": 5}' END::jsonb) m;
RESET client_min_messages;

-- Bad input
SELECT model AS seats FROM fitted WHERE target = 'by_seats' LIMIT 1 \gset
SELECT predict(:'seats'::jsonb, '{"attrs": {"usage": {"seats": "40"}}}') AS as_text, predict(:'seats'::jsonb, t) IS NOT NULL AS bare_null FROM (SELECT NULL AS attrs) t;
SELECT refusal(format('SELECT ' || call, :'seats'))
FROM unnest(ARRAY[$$predict(%L::jsonb, '{"attrs": {"usage": {"seats": "many"}}}')$$, $$predict(%L::jsonb, t) FROM (SELECT 1 AS attrs) t$$, $$predict(%L::jsonb, t) FROM (SELECT 1 AS x) t$$,
                  $$evaluate(%L::jsonb, 'SELECT ''{"usage": {"seats": []}}''::jsonb AS attrs, true AS by_seats')$$,
                  $$show(jsonb_set(%L::jsonb, '{features,0,from,bare_element}', '"1; DROP TABLE shop"'))$$,
                  $$fit('shop', 'by_plan', options => '{"expand": ["on_sale"]}')$$, $$fit('shop', 'by_plan', options => '{"expand": "attrs"}')$$, $$fit('shop', 'by_plan', '{attrs.plna}')$$,
                  $$fit('shop', 'by_plan', '{attrs}', options => '{"group": "attrs.plan"}')$$, $$fit('shop', 'by_plan', '{attrs}', options => '{"categorical": ["attrs"]}')$$,
                  $$fit('SELECT array_fill(1.5, ''{9000}'') AS v, i AS y FROM generate_series(1, 3) i', 'y', '{v}')$$]) call;

SELECT refusal($$SELECT fit('SELECT ''"\u0000"''::json AS j, true AS y', 'y', '{j}')$$) LIKE '22P05:%' AS is_refused;
SELECT fit($$SELECT '{a}'::char(3)[] AS padded, i AS y FROM generate_series(1, 3) i$$, 'y', '{padded}');

SELECT * FROM features(fit($$SELECT jsonb_build_object('k', i % 2, 'embedding', ARRAY[i + 0.5], 'lines', '[null, {"b": 1}]'::jsonb) AS j, i % 2 = 0 AS y FROM generate_series(1, 40) i$$, 'y', '{j}'));
CREATE DOMAIN paint AS colour;
SELECT state_of($$SELECT fit('SELECT ARRAY[colours[1]::paint] AS paints, on_sale FROM shop', 'on_sale', '{paints}')$$);
SELECT refusal($$SELECT fit('shop', 'by_plan', '{attrs}', '{attrs.labels}')$$);

-- A date keeps its calendar parts beside a long vector.
SELECT show(fit($$SELECT date '2020-01-01' + i AS d, array_fill(0::real, '{3072}') AS v, extract(isodow FROM date '2020-01-01' + i) > 5 AS y FROM generate_series(1, 700) i$$, 'y', '{d, v}'));

-- Cross-validation keeps a byte for each row and element, and eight would not fit.
SET decision_tree.memory_limit = '64MB';
SELECT value FROM cross_validate($$SELECT ARRAY['a' || i % 900, 'b' || i % 7] AS tags, i % 7 < 2 AS y FROM generate_series(1, 9000) i$$, 'y', '{tags}', algorithm => 'cart', folds => 2) WHERE metric = 'accuracy';
RESET decision_tree.memory_limit;

-- Of 3,000 tags with 20 rows each, a telling one is found although it is not among the commonest.
CREATE TABLE tagged AS SELECT ARRAY['t' || i % 3000, 'u' || i / 20] AS tags, i % 3000 = 2999 OR noise(i, 1) < 20 AS y FROM generate_series(0, 59999) i;
SELECT show(fit('tagged', 'y', '{tags}', options => '{"max_depth": 1}'));

-- Very many keys, and very deep nesting
SELECT * FROM features(fit($$SELECT (SELECT jsonb_object_agg(i || '-' || k, 1) FROM generate_series(1, 100) k) || jsonb_build_object('x', i % 2) AS j, i % 2 = 0 AS y FROM generate_series(1, 3000) i$$, 'y', '{j}'));
SELECT * FROM features(fit($$SELECT ('{"x": ' || i % 2 || ', "a": ' || repeat('{"a": ', 2000) || '1' || repeat('}', 2001))::jsonb AS j, i % 2 = 0 AS y FROM generate_series(1, 40) i$$, 'y', '{j}'));

-- A table that does not fit in memory gives the same model, from a spool and by passes.
CREATE TABLE large AS SELECT attrs, tags, v, price, k, (by_seats::integer + on_sale::integer + by_level::integer + by_date::integer) * 1.5 AS y FROM shop, generate_series(1, 200) k;
ANALYZE large;
CREATE FUNCTION on_large() RETURNS jsonb LANGUAGE sql RETURN fit('large', 'y', options => '{"expand": true, "max_depth": 4, "task": "regression"}');
SELECT on_large() AS in_memory \gset
SET decision_tree.memory_limit = '10MB';
SELECT on_large() = :'in_memory' AS is_same, last_run() ->> 'engine' AS engine;
SET temp_file_limit = 0;
SELECT on_large() = :'in_memory' AS is_same, last_run() ->> 'engine' AS engine;
\i sql/support/end.sql
