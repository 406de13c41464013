-- pgvector's types. make leaves this test out where pgvector is not installed.
\i sql/support/begin.sql
\i sql/support/scores.sql
CREATE EXTENSION vector SCHEMA test;

CREATE TABLE items AS
SELECT a::vector(40) AS v, a::halfvec(40) AS h, a, a[17] > 0.3 AS y
FROM generate_series(1, 400) i, LATERAL (SELECT array_agg(round(uniform(i, k), 2)::real ORDER BY k) AS a FROM generate_series(1, 40) k) s;

-- They are left out until they are named, and then give the planted position.
SELECT leaves(fit('SELECT v, h, y, y AS x FROM items', 'y'));
SET client_min_messages = warning;
CREATE TABLE fitted AS
SELECT name, algorithm, fit('items', 'y', ARRAY[name], algorithm => algorithm, options => options::jsonb) AS model
FROM unnest('{v,h}'::text[]) name, (VALUES ('auto', '{}'), ('boosting', '{"trees": 20}')) r(algorithm, options);
SELECT name, algorithm, (SELECT feature FROM importance(model) ORDER BY importance DESC LIMIT 1), metric(model, 'items', 'accuracy') AS accuracy,
       differences(model, 'items', 'true'), count_where('items', 'predict_proba($1, to_jsonb(t.*)) IS DISTINCT FROM predict_proba($1, t.*)', model) AS as_json
FROM fitted;
SELECT model AS planted FROM fitted WHERE name = 'v' AND algorithm = 'auto' \gset
SELECT * FROM features(:'planted'::jsonb) LIMIT 2;

-- A vector gives the tree of its array, and either may stand in for the other.
SELECT :'planted'::jsonb -> 'trees' = fit('items', 'y', '{a}') -> 'trees' AS is_same, metric(:'planted'::jsonb, 'SELECT a AS v, y FROM items', 'accuracy') AS from_array,
       metric(:'planted'::jsonb, 'SELECT h AS v, y FROM items', 'accuracy') AS from_halfvec,
       count_where('items', $$predict($1, jsonb_build_object('v', a)) <> y::text$$, :'planted') AS wrong_from_json_array;

-- 3,072 dimensions
CREATE TABLE wide AS
SELECT a::vector(3072) AS v, a::halfvec(3072) AS h, a[3000] > 0.5 AS y
FROM generate_series(1, 60) i, LATERAL (SELECT array_agg(uniform(i * 4, k) ORDER BY k) AS a FROM generate_series(1, 3072) k) s;
SELECT (SELECT count(*) FROM features(m)) AS features, (SELECT feature FROM nodes(m) WHERE NOT is_leaf), metric(m, 'wide', 'accuracy') AS accuracy, differences(m, 'wide')
FROM unnest('{v,h}'::text[]) name, fit('wide', 'y', ARRAY[name], algorithm => 'cart', options => '{"prune": "none"}') m;
RESET client_min_messages;

-- Unequal lengths, and NULL
CREATE TABLE ragged AS
SELECT CASE WHEN i % 7 > 0 THEN (ARRAY[i % 5, i % 4, i % 11])[:1 + i % 3]::vector END AS v, (i % 5 + i % 3 + i % 11 + i % 7)::float8 AS y FROM generate_series(1, 300) i;
SELECT (SELECT count(DISTINCT feature) FROM nodes(m) WHERE NOT is_leaf) AS tested, differences(m, 'ragged'),
       count_where('ragged', 'predict_value($1, to_jsonb(t.*)) IS DISTINCT FROM predict_value($1, t.*)', m) AS as_json
FROM fit('ragged', 'y', '{v}', algorithm => 'cart', options => '{"prune": "none"}') m;

-- Bad input
SELECT refusal(format(call, :'planted'))
FROM unnest(ARRAY[$$SELECT predict(%L::jsonb, '{"v": 1}')$$, $$SELECT predict(%L::jsonb, t) FROM (SELECT v::sparsevec FROM items) t$$,
                  $$SELECT fit('SELECT v::sparsevec, y FROM items', 'y', '{v}')$$]) call;

-- Beyond memory
CREATE TABLE large AS SELECT subvector(v, 11, 10) AS v, subvector(h, 1, 10) AS h, a[17] + a[2]::float8 AS y FROM items, generate_series(1, 300);
ANALYZE large;
CREATE FUNCTION on_large() RETURNS jsonb LANGUAGE sql RETURN fit('large', 'y', options => '{"expand": true, "max_depth": 3}');
SELECT on_large() AS in_memory \gset
SET decision_tree.memory_limit = '10MB';
SELECT on_large() = :'in_memory' AS is_same, last_run() ->> 'engine' AS engine;
SET temp_file_limit = 0;
SELECT on_large() = :'in_memory' AS is_same, last_run() ->> 'engine' AS engine;
\i sql/support/end.sql
