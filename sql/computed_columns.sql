-- A function's result may have any bits above those of its type. hashtext and hashint4 leave zeros
-- there, so their negative results look like large positive ones.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE TABLE t AS SELECT i AS id, i AS x, CASE WHEN i < 0 THEN 'neg' ELSE 'pos' END AS y FROM generate_series(-50, 49) i;
SELECT FROM train('sign', 't', 'y', '{x}');
SELECT x, predict('sign', s), predict('sign', to_jsonb(s)) FROM (SELECT hashtext('1') x) s;

-- No SQL function gives such a smallint, so one is declared over the same C function.
CREATE FUNCTION small_hash(integer) RETURNS smallint LANGUAGE internal IMMUTABLE STRICT AS 'hashint4';
CREATE DOMAIN whole AS integer;
CREATE VIEW computed AS
    SELECT hashint4(i) AS x, small_hash(i) AS small, hashint4(i)::whole AS of_domain,
           hashint4(i % 3 + 1) AS class, CASE WHEN hashint4(i) < 0 THEN 'neg' ELSE 'pos' END AS y
    FROM generate_series(1, 200) i;
CREATE TABLE stored AS TABLE computed;

-- Every way to predict: the direct walk, blending, rules and both kinds of ensemble.
SELECT algorithm, count_where('(SELECT x, y FROM computed)', 'predict($1, t) = y', m) AS of_integer,
       count_where('(SELECT of_domain AS x, y FROM computed)', 'predict($1, t) = y', m) AS of_domain,
       count_where('(SELECT small AS x FROM computed)', 'predict($1, t) = CASE WHEN x < 0 THEN ''neg'' ELSE ''pos'' END', m) AS of_smallint,
       (SELECT value FROM evaluate(m, 'computed') WHERE metric = 'accuracy') AS accuracy
FROM unnest('{auto, c4.5, rules, forest, boosting}'::text[]) algorithm, fit('t', 'y', '{x}', algorithm => algorithm) m;

-- Training and counting give what they give on a stored copy.
SELECT target, feature, fit('computed', target, ARRAY[feature], algorithm => 'id3') = fit('stored', target, ARRAY[feature], algorithm => 'id3') AS equal
FROM unnest('{y, class}'::text[]) target, unnest('{x, small, of_domain}'::text[]) feature;
SELECT (SELECT ROW(class_counts(class), frequency_table(x, y), frequency_table(small, class)) FROM computed)
       = (SELECT ROW(class_counts(class), frequency_table(x, y), frequency_table(small, class)) FROM stored) AS equal;
SELECT class_counts(hashtext('1'));
SELECT ARRAY(SELECT r FROM rank_features('computed', 'y') r)::text = ARRAY(SELECT r FROM rank_features('stored', 'y') r)::text AS equal;

-- So do passes, which take the columns as an aggregate's arguments.
CREATE TABLE numbers AS SELECT i FROM generate_series(1, 300000) i;
CREATE VIEW large AS SELECT hashint4(i) AS x, small_hash(i) AS small, hashint4(i) < -1000 AND small_hash(i) < -10 AS y FROM numbers;
CREATE TABLE large_copy AS TABLE large;
ANALYZE numbers;
SELECT cart('large_copy', 'y', '{"max_depth": 2}') AS model \gset
SET decision_tree.memory_limit = '4MB';
SET max_parallel_workers_per_gather = 0;
SET temp_file_limit = 0;
SELECT cart('large', 'y', '{"max_depth": 2}') = :'model' AS equal, last_run() ->> 'engine' AS engine;

\i sql/support/end.sql
