-- Parallel plans give what serial ones give.
\i sql/support/begin.sql

CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE TABLE many WITH (parallel_workers = 2) AS
    SELECT i, nullif(noise(i, 1) % 50, 7) AS x, (enum_range(NULL::size))[1 + i % 3] AS size,
           noise(i, 2) / 7.0::float8 AS w,
           CASE WHEN noise(i, 1) % 50 + i % 3 * 10 + noise(i, 3) / 50 > 40 THEN 'a' ELSE 'b' END AS y
    FROM generate_series(1, 20000) i;
CREATE TABLE parts WITH (parallel_workers = 2) AS
    SELECT frequency_table(x, y, w) AS f FROM many GROUP BY i % 500;
ANALYZE many, parts;

CREATE VIEW totals AS
    SELECT class_counts(y) AS a, class_counts(y, w) AS b, frequency_table(size, y) AS c,
           frequency_table(x, y, w) AS d, class_counts(y) FILTER (WHERE i = 5) AS one_row,
           class_counts(y) FILTER (WHERE i < 0) AS no_row
    FROM many;
CREATE VIEW groups AS SELECT size, frequency_table(x, y, w) FROM many GROUP BY size;
CREATE VIEW merged AS SELECT merge_frequencies(f) FROM parts;
CREATE VIEW predictions AS
    SELECT sum(i) FILTER (WHERE predict('m', t) = 'a') AS a, sum(i * predict_leaf(model('m'), t)) AS b,
           sum(i * predict_proba('m', to_jsonb(t), 'a')::numeric) AS c
    FROM many t;

CREATE FUNCTION rows_of(view regclass) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    result text[];
BEGIN
    EXECUTE format('SELECT array_agg(v::text ORDER BY v::text) FROM %s v', view) INTO result;
    RETURN result;
END $$;
CREATE FUNCTION workers_aggregate(view regclass) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE format('EXPLAIN (ANALYZE, FORMAT JSON) SELECT array_agg(v::text ORDER BY v::text) '
                   'FROM %s v', view) INTO plan;
    RETURN plan @? '$.** ? (@."Workers Launched" > 0).** ? (@."Partial Mode" == "Partial")';
END $$;

SET max_parallel_workers_per_gather = 0;
SELECT save('m', fit('many', 'y', '{x,size}', algorithm => 'c4.5'));
CREATE TABLE serial AS
    SELECT view, rows_of(view) FROM unnest('{totals,groups,merged,predictions}'::regclass[]) view;
SELECT (SELECT d FROM totals) = (TABLE merged) AS merged_is_whole;

-- The leader takes no part, so every row passes through a worker.
SET max_parallel_workers_per_gather = 2;
SET parallel_leader_participation = off;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT view, workers_aggregate(view), rows_of(view) = rows_of AS equal FROM serial;

-- Training reads through workers too.
CREATE FUNCTION in_worker(leader integer) RETURNS boolean LANGUAGE plpgsql PARALLEL SAFE
    AS 'BEGIN RETURN pg_backend_pid() <> leader; END';
SELECT fit(format('SELECT * FROM many WHERE in_worker(%s)', pg_backend_pid()), 'y', '{x,size}',
           algorithm => 'c4.5') = model('m') AS equal;

-- A store's policy runs wherever the prediction does. If it cannot, the error gives the remedies.
CREATE FUNCTION is_visible(name text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM pg_temp.visible WHERE visible.name = $1);
EXCEPTION WHEN undefined_table THEN
    RETURN false;
END $$;
CREATE TEMPORARY TABLE visible AS SELECT 'm' AS name;
SELECT create_store('test'), save('test.m', model('m'));
ALTER TABLE test.models ENABLE ROW LEVEL SECURITY;
CREATE POLICY listed ON test.models USING (is_visible(name));
CREATE ROLE regress_reader;
GRANT SELECT ON test.models, many, visible TO regress_reader;
SET ROLE regress_reader;
\set predicting 'SELECT count(predict(''test.m'', t)) FROM many t WHERE i <= 100'
SELECT regexp_replace(refusal(:'predicting'), ':.*\n', ': ') AS refusal;
SELECT model('test.m') AS model \gset
SELECT count(predict(:'model'::jsonb, t)) FROM many t WHERE i <= 100;
SET max_parallel_workers_per_gather = 0;
:predicting;
RESET ROLE;
DROP OWNED BY regress_reader;
DROP ROLE regress_reader;

\i sql/support/end.sql
