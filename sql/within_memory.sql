\i sql/support/begin.sql
SET client_min_messages = warning;

-- The limit that an error suggests works, and is at most three times the need.
CREATE FUNCTION suggestion(call text, after text = 'memory_limit = ', OUT works boolean, OUT is_near boolean) LANGUAGE plpgsql
SET decision_tree.memory_limit = '1MB' AS $$
DECLARE
    suggested text := substring(refusal(call) FROM after || '''(\w+)''');
BEGIN
    PERFORM set_config('decision_tree.memory_limit', suggested, true);
    works := refusal(call) = 'ACCEPTED';
    PERFORM set_config('decision_tree.memory_limit', (pg_size_bytes(suggested) / 3 / 1024)::text, true);
    is_near := state_of(call) = '53400';
END $$;
SET decision_tree.max_threads = 2;
\set ECHO none
SELECT format('CREATE TABLE wide AS SELECT %s, noise(i, 0) %% 3 AS y FROM generate_series(1, 1000) i',
              string_agg(format('hashint4(i * 1000 + %s) AS c%1$s', n), ', ')) FROM generate_series(1, 600) n \gexec
\set ECHO all
CREATE TABLE noisy AS
SELECT hashint4(i) AS a, hashint4(-i) AS b, hashint8(i + 1000000) AS c, (hashint4(i) / 4 + hashint8(i + 2000000) / 2) > 0 AS y
FROM generate_series(1, 120000) i;
ANALYZE wide, noisy;
SELECT source, algorithm, s.*
FROM (VALUES ('wide', 'chaid'), ('wide', 'c4.5'), ('noisy', 'id3'), ('noisy', 'cart')) v(source, algorithm),
     suggestion(format('SELECT fit(%L, ''y'', algorithm => %L)', source, algorithm)) s;

-- Boosting that chooses its rounds may need any number of them, so its suggestion allows for all.
CREATE TABLE few AS SELECT a, b, abs(c % 3) AS y FROM noisy LIMIT 3000;
SELECT algorithm, works FROM unnest('{boosting,best}'::text[]) algorithm,
     suggestion(format('SELECT fit(''few'', ''y'', algorithm => %L)', algorithm));
SELECT works FROM suggestion($$SELECT fit('few', 'y', algorithm => 'boosting')$$, 'early, ');
SELECT * FROM suggestion($$SELECT fit('few', 'y', algorithm => 'boosting', options => '{"trees": 20}')$$);

-- A clean target gives a small tree, for which the hint names a lower limit.
CREATE TABLE clean AS SELECT a, b, c, a > 0 AS y FROM noisy LIMIT 50000;
ANALYZE clean;
SELECT * FROM suggestion($$SELECT fit('clean', 'y', algorithm => 'id3')$$, 'noise, ');
RESET client_min_messages;

-- Long texts that are all different are left out without being held, in a small table and a large one.
CREATE VIEW letters AS
SELECT i, repeat(md5(i::text), 1000) AS body, repeat(md5((i / 2)::text), 1000) AS twice, i % 10 AS x, i % 10 > 6 AS y
FROM generate_series(1, 600) i;
SET decision_tree.memory_limit = '8MB';
SELECT show(cart('SELECT body, x, y FROM letters', 'y'));
SELECT refusal($$SELECT fit('letters', 'y', '{body}')$$);
SELECT refusal($$SELECT fit('SELECT twice, y FROM letters', 'y')$$);
SELECT show(cart('SELECT body, n % 10 AS x, n % 10 > 6 AS y FROM generate_series(1, 110000) n LEFT JOIN letters ON i * 100 = n', 'y'));
RESET decision_tree.memory_limit;

-- evaluate keeps no rows. The AUC is Mann and Whitney's, from the mean ranks.
SELECT save('boosted', fit('SELECT * FROM noisy LIMIT 3000', 'y', algorithm => 'boosting', options => '{"trees": 20}'));
CREATE TABLE expected AS
WITH scored AS (SELECT y, predict_proba('boosted', t, true) AS p FROM noisy t),
     ranked AS (SELECT *, rank() OVER (ORDER BY p) + (count(*) OVER (PARTITION BY p) - 1) / 2.0 AS place FROM scored),
     sums AS (SELECT sum(place) FILTER (WHERE y) AS places, sum(y::int) AS positives, sum(1 - y::int) AS negatives,
                     avg(-ln(CASE WHEN y THEN p ELSE 1 - p END)) AS log_loss FROM ranked)
SELECT v.* FROM sums, LATERAL (VALUES ('auc', (places - positives * (positives + 1) / 2) / positives / negatives),
                                      ('log_loss', log_loss)) v(metric, value);
SELECT metric, abs(e.value - x.value) < 1e-12 AS is_exact FROM evaluate('boosted', 'noisy') e JOIN expected x USING (metric) ORDER BY 1;
SET decision_tree.memory_limit = '2MB';
SELECT metric, abs(e.value - x.value) < 1e-5 AS is_near FROM evaluate('boosted', 'noisy') e JOIN expected x USING (metric) ORDER BY 1;
SELECT (SELECT value FROM evaluate('boosted', 'noisy') WHERE metric = 'auc')
       = (SELECT value FROM evaluate('boosted', 'SELECT * FROM noisy ORDER BY a') WHERE metric = 'auc') AS in_any_order;
SELECT sum(count) FROM confusion_matrix('boosted', 'noisy');
RESET decision_tree.memory_limit;
SELECT drop_model('boosted');

-- Cross-validation does not follow a chain of useless splits to its end, but keeps a useful one whole.
SET client_min_messages = warning;
SELECT leaves(cart('SELECT i AS x, i % 2 AS y FROM generate_series(1, 20000) i', 'y'));
SELECT leaves(cart('SELECT i / 20 AS x, i / 20 % 2 AS y FROM generate_series(0, 5999) i', 'y'));

-- A model's numbers, of any size and sign, have the very bytes that PostgreSQL would give them.
SELECT count(*) AS numbers, count(*) FILTER (WHERE (m #> '{trees, 0, value, 0}')::float8 = y) AS kept,
       count(*) FILTER (WHERE record_image_eq(ROW(m), ROW(m::text::jsonb))) AS same_bytes
FROM unnest('{0, 1, -7, 1.00000005, -12345.678901234567}'::float8[]) x, generate_series(-20, 20) power,
     LATERAL (SELECT x * 10 ^ power AS y) number,
     fit(format('SELECT 1 AS x, %L::float8 AS y', y), 'y', algorithm => 'cart') m;

-- So do a long model and its escaped text.
CREATE TABLE long_models AS
SELECT id3('noisy', 'y') AS model
UNION ALL
SELECT fit($$SELECT repeat('é"],\', 40) || i AS x, i % 2 AS y FROM generate_series(1, 9000) i$$, 'y', '{x}', algorithm => 'id3');
SELECT length(model::text) > 2 << 20 AS is_long, model = model::text::jsonb AS is_equal,
       model #>> '{trees, 0, weight, 0}' AS rows FROM long_models;
SELECT count_where('noisy', $$predict($1, t)::boolean = y$$, model) > 110000 AS predicts FROM long_models LIMIT 1;
SELECT model #>> '{features, 0, categories, 8999}' = repeat('é"],\', 40) || '999' AS has_its_last FROM long_models OFFSET 1;

-- SQL that is too long to run easily comes with a warning. Other formats do not.
CREATE TABLE long_names AS SELECT id3('SELECT repeat(chr(97 + i % 12), 1000000) AS x, i % 2 AS y FROM generate_series(1, 24) i', 'y') AS model;
SELECT length(export(model, 'sql')) > 10 << 20 AS is_long FROM long_names;
SELECT length(export(model, 'nested')) > 10 << 20 AS is_long FROM long_names;

\i sql/support/end.sql
