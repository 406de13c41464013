\i sql/support/begin.sql
\set ECHO none
\i sql/support/visits.sql
\set ECHO all
SELECT number, engine, leaves(model) > 10 AS is_a_tree FROM in_memory ORDER BY number;

CREATE TABLE ensembles AS
SELECT r, follow(r, 'visits') AS model FROM (VALUES
    ((0, 'forest', 'grade', 'weight', '{"trees": 2, "max_leaves": 300}')::recipes),
    ((0, 'forest', 'amount', NULL, '{"trees": 2, "max_leaves": 50}')::recipes),
    ((0, 'boosting', 'grade', 'weight', '{"trees": 2, "subsample": 0.7, "early_stopping": 1}')::recipes),
    ((0, 'boosting', 'amount', NULL, '{"trees": 3, "monotone": {"age": 1}}')::recipes)) v(r);
CREATE TABLE summaries AS SELECT * FROM train('m', 'visits', 'grade', exclude => '{id, amount}', weight => 'weight', algorithm => 'c4.5', options => '{"max_depth": 3}');

-- With temporary space, the table is binned once.
SET decision_tree.memory_limit = '16MB';
SELECT number, algorithm, engine_for(number, 'visits') FROM recipes ORDER BY number;
SELECT last_run() ->> 'reason' AS reason, (last_run() ->> 'peak_memory')::bigint <= 16 << 20 AS is_within;

-- Without it, each pass reads the table.
SET temp_file_limit = 0;
SET max_parallel_workers_per_gather = 0;
SELECT number, algorithm, engine_for(number, 'visits') FROM recipes WHERE number <= 5 ORDER BY number;
SELECT last_run() ->> 'reason' AS reason, last_run() -> 'rows' AS rows, (last_run() ->> 'peak_memory')::bigint <= 16 << 20 AS is_within;

-- In parallel workers: without the leader's help, a function that knows where it runs gives every row.
CREATE FUNCTION is_worker(leader integer) RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$ BEGIN RETURN pg_backend_pid() <> leader; END $$;
SET max_parallel_workers_per_gather = 2;
SET parallel_leader_participation = off;
SELECT engine_for(4, format('SELECT * FROM visits WHERE is_worker(%s + id * 0)', pg_backend_pid()));
RESET parallel_leader_participation;
SELECT number, algorithm, engine_for(number, 'visits') FROM recipes ORDER BY number;

-- train gives the same summary, score included.
INSERT INTO summaries SELECT * FROM train('m', 'visits', 'grade', exclude => '{id, amount}', weight => 'weight', algorithm => 'c4.5', options => '{"max_depth": 3}');
SELECT count(*), count(DISTINCT to_jsonb(s) - 'version') AS different, last_run() ->> 'engine' AS engine FROM summaries s;
SELECT drop_model('m');

-- After a try in memory, one pass surveys a table without weights, and each level takes one more.
SET decision_tree.memory_limit = '5MB';
SET max_parallel_workers_per_gather = 0;
SELECT leaves(fit('visits', 'is_member', '{share}', algorithm => 'cart', options => '{"max_depth": 3, "prune": "none"}')), last_run() ->> 'engine' AS engine, last_run() -> 'passes' AS passes;
SET decision_tree.memory_limit = '16MB';
RESET max_parallel_workers_per_gather;
RESET temp_file_limit;

-- A source that might differ is read once.
CREATE FUNCTION count_call() RETURNS boolean LANGUAGE plpgsql VOLATILE
    AS $$ BEGIN RETURN set_config('test.calls', (current_setting('test.calls')::int + 1)::text, false) <> ''; END $$;
SET test.calls = 0;
SELECT engine_for(2, 'SELECT * FROM visits WHERE (SELECT count_call())');
SELECT current_setting('test.calls') AS calls, last_run() ->> 'reason' AS reason;
SELECT engine_for(6, 'SELECT * FROM visits LIMIT 400000');
SELECT engine_for(3, 'SELECT v.* FROM visits v JOIN recipes ON number = 1');

SELECT (r).algorithm, follow(r, 'visits') = model AS is_equal, last_run() ->> 'engine' AS engine FROM ensembles;

-- Identifiers are left out without being held. A column of many categories gets a pass of its own.
CREATE TABLE texts AS
SELECT md5(id::text) AS token, md5((-id)::text)::uuid AS key, repeat(md5(id::text), 10) AS note,
       'street ' || id % 20000 AS street, repeat(md5((id % 60000)::text), 10) AS remark, age, is_member
FROM visits WHERE id <= 120000;
SET decision_tree.memory_limit = '12MB';
SELECT cart('SELECT token, key, note, street, age, is_member FROM texts', 'is_member', '{"max_depth": 1, "prune": "none"}') AS by_passes,
       last_run() ->> 'engine' AS engine \gset
SELECT refusal($$SELECT fit('texts', 'is_member', '{remark}')$$);
RESET decision_tree.memory_limit;
SELECT :'engine' AS engine, cart('SELECT street, age, is_member FROM texts', 'is_member', '{"max_depth": 1, "prune": "none"}') = :'by_passes' AS is_equal;
SET decision_tree.memory_limit = '16MB';

-- What cannot go by passes says so.
SELECT refusal($$SELECT fit('visits', 'grade', exclude => '{id}', algorithm => 'c4.5', options => '{"subtree_raising": true}')$$) ~ '^53400.*since subtree raising needs the rows in memory' AS says_why;
SELECT regexp_replace(refusal($$SELECT fit('visits', 'grade', exclude => '{id}', algorithm => 'cart', options => '{"min_leaf": 1, "prune": "none"}')$$), '\d{3}MB', 'N', 'g') AS refusal;

-- A full temporary space stores nothing, and leaves nothing.
SET temp_file_limit = '2MB';
SELECT state_of($$SELECT train('m', 'visits', 'grade', exclude => '{id}', algorithm => 'boosting')$$) AS ensemble,
       state_of($$SELECT train('m', 'SELECT * FROM visits LIMIT 400000', 'grade', exclude => '{id}')$$) AS read_once;
SELECT engine_for(3, 'visits') AS one_tree;

-- The spool would fit in half of this limit, but a cursor takes nearly all of it.
SET temp_file_limit = '15MB';
SELECT engine_for(3, 'visits') AS alone;
DECLARE held CURSOR WITH HOLD FOR SELECT repeat('x', 1000) FROM generate_series(1, 15000);
SELECT engine_for(3, 'visits') AS beside_a_cursor;
CLOSE held;
RESET temp_file_limit;
SELECT (SELECT count(*) FROM models) AS models, (SELECT count(*) FROM pg_ls_tmpdir()) AS files;

-- More columns than a function takes
\set ECHO none
SELECT format('CREATE VIEW wide AS SELECT grade, %s, city FROM visits WHERE id <= 101000',
              string_agg(format('(age + id %% %s) %% 50 AS c%1$s', i), ', ')) FROM generate_series(1, 110) i \gexec
\set ECHO all
SET temp_file_limit = 0;
SELECT cart('wide', 'grade', '{"max_depth": 2}') AS wide_model, last_run() ->> 'engine' AS wide_engine \gset
RESET temp_file_limit;
RESET decision_tree.memory_limit;
SELECT :'wide_engine' AS engine, cart('wide', 'grade', '{"max_depth": 2}') = :'wide_model' AS is_equal;

-- The aggregate takes nothing on trust.
SELECT refusal($$SELECT pass('\x05', 1)$$);
SELECT refusal($$SELECT pass('\x07', 1)$$);
SELECT refusal($$SELECT pass(NULL, 1)$$);
SELECT refusal($$SELECT pack(point(1, 2))$$);

\i sql/support/end.sql
