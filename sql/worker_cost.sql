-- Each parallel worker compiles a model for itself, so a large one needs many rows to be worth it.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE TABLE many WITH (parallel_workers = 2) AS
    SELECT i % 5000 AS z, noise(i, 1) AS x, noise(i, 2) % 2 = 0 AS y FROM generate_series(1, 20000) i;
ANALYZE many;
SELECT create_store('test');
SELECT save('test.small', cart('many', 'y', '{"max_depth": 1}')),
       save('test.large', fit('many', 'y', algorithm => 'forest', options => '{"trees": 5}'));
SELECT pg_column_size(model('test.large')) BETWEEN 200000 AND 10000000 AS is_large;

CREATE FUNCTION is_parallel(query text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
    RETURN plan @? '$.**."Workers Planned"';
END $$;

SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET min_parallel_table_scan_size = 0;
\set few 'SELECT count(predict(%s, t)) FROM many t WHERE x = 7'
SELECT is_parallel(format(:'few', $$'test.small'$$)) AS small,
       is_parallel(format(:'few', $$'test.large'$$)) AS large,
       is_parallel(format(:'few', quote_literal(model('test.large')) || '::jsonb')) AS large_constant;
SELECT is_parallel($$SELECT count(predict('test.large', t)) FROM many t$$) AS all_rows,
       is_parallel($$SELECT count(*) FROM many t WHERE predict('test.large', t) = 'x'$$) AS as_filter;
SELECT is_parallel($$SELECT count(*) FROM many t WHERE x = 7 AND predict('test.large', t) = 'x'$$) AS filters_few,
       is_parallel(format(:'few', $$'Test.large'$$)) AS other_spelling;
SELECT is_parallel($$SELECT predict_proba('test.large', t) FROM many t WHERE predict('test.large', t) = 'x'$$)
       AS filter_and_result;
SELECT oid::regprocedure AS unknown_to_a_first_plan FROM pg_proc
WHERE prosrc ~ '^decision_tree_(predict|class_proba|explain)' AND proname !~ 'columns' AND prosupport = 0;

-- Planning keeps no lock on the store.
BEGIN;
SELECT is_parallel(format(:'few', $$'test.large'$$));
SELECT count(*) AS locks FROM pg_locks WHERE relation IN ('test.models'::regclass, 'test.models_pkey'::regclass);
COMMIT;

-- Planning raises none of the errors of a name, and tells nothing of a model that may not be read.
SELECT name, is_parallel(format(:'few', quote_literal(name)))
FROM unnest('{test.missing, missing.large, public.large, a.b.c, .large, ""}'::text[]) name;
CREATE ROLE regress_planner;
GRANT SELECT ON many TO regress_planner;
SET ROLE regress_planner;
SELECT is_parallel(format(:'few', $$'test.large'$$)) AS without_privilege;
RESET ROLE;
DROP OWNED BY regress_planner;
DROP ROLE regress_planner;

\i sql/support/end.sql
