-- last_run() and the notices of a long training.
\i sql/support/begin.sql

SELECT last_run();
SELECT leaves(c45('cases', 'class'));
SELECT r -> 'engine' AS engine, r -> 'passes' AS passes, r -> 'rows' AS rows,
       (r -> 'peak_memory')::bigint > 0 AS used_memory
FROM last_run() r;
CREATE VIEW phases AS
    SELECT array_agg(key ORDER BY key), sum(value::float8) <= (last_run() -> 'seconds')::float8 + 1e-5 AS fit_the_total
    FROM jsonb_each(last_run() -> 'phases');
TABLE phases;
SELECT leaves FROM train('m', 'cases', 'class', algorithm => 'rules');
TABLE phases;

-- A training that fails leaves the last report.
SELECT state_of($$SELECT c45('SELECT * FROM cases WHERE false', 'class')$$), last_run() -> 'rows' AS rows;

-- The source takes at least 6 seconds. Notices depend on the clock, so awk judges them: the first may
-- come after 3 seconds, and each next one 2 seconds later. This connection has them turned off.
CREATE VIEW slow AS
    SELECT i % 7 AS x, i % 7 > 2 AS y FROM generate_series(1, 200) i
    WHERE pg_sleep(0.03) IS NOT NULL;
\setenv PGDATABASE :DBNAME
\! psql -Xq -c "SELECT decision_tree.fit('test.slow', 'y')" 2>&1 | awk -v due=3 '/^NOTICE:  [0-9]+ s: reading, [0-9]+ rows/ { n++; early += $2 < due; due = $2 + 2 } END { print (n >= 2 ? "several" : n), "notices,", early, "too early" }'
SELECT leaves(fit('slow', 'y')), (last_run() #> '{phases,reading}')::float8 > 5 AS was_reading;

\i sql/support/end.sql
