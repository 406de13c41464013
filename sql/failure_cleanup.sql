-- A failed or cancelled training stores nothing and leaks no memory.
\i sql/support/begin.sql

CREATE TABLE data AS
    SELECT i, noise(i, 1) * 1000 + noise(i, 2) AS a, noise(i, 3) / 7.0::float8 AS b,
           chr(97 + i % 20) AS c, noise(i, 1) + noise(i, 4) / 2 > 750 AS y
    FROM generate_series(1, 30000) i;
SET decision_tree.max_threads = 1;
SELECT c45('data', 'y') AS reference \gset

-- The least limit, to 16 kB, under which the training works. Any leak would raise it.
CREATE FUNCTION least_limit() RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    fails integer = 1024;
    works integer = 1024 + 16384;
BEGIN
    WHILE works - fails > 16 LOOP
        PERFORM set_config('decision_tree.memory_limit', ((fails + works) / 2)::text, true);
        IF state_of($q$SELECT c45('data', 'y')$q$) = '53400' THEN
            fails = (fails + works) / 2;
        ELSE
            works = (fails + works) / 2;
        END IF;
    END LOOP;
    RETURN works;
END $$;
SELECT least_limit() AS needed \gset
SELECT :needed BETWEEN 1100 AND 16384 AS is_inside_the_search;

CREATE FUNCTION failures(source text, weight text = NULL) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_agg(DISTINCT state_of(format($q$SELECT train('m', %L, 'y', weight => %L,
                                                              algorithm => 'c4.5')$q$, source, weight)))
    FROM generate_series(1, 8) $$;

-- Out of memory, early and late
SET decision_tree.memory_limit = '1MB';
SELECT regexp_replace(refusal($$SELECT c45('data', 'y')$$), '[0-9.]+ ?[kMG]B', 'N', 'g');
SELECT failures('data');
SELECT :needed - 32 AS nearly \gset
SET decision_tree.memory_limit = :nearly;
SELECT failures('data');
RESET decision_tree.memory_limit;

-- Failures near the end of the scan: the source's, the core's, and a cancel
SELECT failures('SELECT *, 1 / (i - 29000) FROM data');
SELECT failures('SELECT *, 29000 - i AS w FROM data', 'w');
SELECT failures('SELECT * FROM data WHERE CASE i WHEN 29000 THEN pg_cancel_backend(pg_backend_pid())
                                                 ELSE true END');

-- A failure to store
ALTER TABLE models ADD CONSTRAINT closed CHECK (false);
SELECT failures('data');
ALTER TABLE models DROP CONSTRAINT closed;

-- A timeout, most likely while threads grow the tree. The sleep sees to it that one comes.
BEGIN;
SET LOCAL decision_tree.max_threads = 2;
SET LOCAL statement_timeout = '100ms';
\set VERBOSITY sqlstate
SELECT train('m', 'SELECT i, a, b, i % 2 AS y FROM data', 'y', algorithm => 'id3',
             options => '{"max_depth": 5000}'), pg_sleep(600);
\set VERBOSITY default
ROLLBACK;

-- The aggregates' states count against the same limit, and are freed too.
SELECT state_of('SELECT frequency_table(a, y, 29000 - i) FROM data') AS failed,
       state_of('SELECT frequency_table(a, y) FROM data GROUP BY c LIMIT 1') AS left_early;

SELECT count(*) AS stored FROM models;
SELECT count(*) AS contexts FROM pg_backend_memory_contexts WHERE name = 'decision_tree batch';
SET decision_tree.memory_limit = :needed;
SELECT c45('data', 'y') = :'reference' AS still_fits;

-- The amount that a refusal names is enough, even where the tree has a leaf for every few rows.
CREATE TABLE static AS
    SELECT noise(i, 1) * 1000 + noise(i, 2) AS a, nullif(noise(i, 3) % 50, 0) AS b,
           chr(97 + noise(i, 4) % 4) AS y, noise(i, 5)::float8 AS amount
    FROM generate_series(1, 12000) i;
ANALYZE static;
CREATE FUNCTION follow_hint(algorithm text, target text, OUT at_first text, OUT as_advised text)
LANGUAGE plpgsql AS $$
DECLARE
    training text = format($q$SELECT fit('static', %L, '{a,b}', algorithm => %L)$q$, target, algorithm);
    answer text;
BEGIN
    SET LOCAL decision_tree.memory_limit = '1MB';
    answer = refusal(training);
    at_first = split_part(answer, ':', 1);
    EXECUTE coalesce(substring(answer FROM $r$SET decision_tree.memory_limit = '[^']+'$r$), '');
    as_advised = refusal(training);
END $$;
SET client_min_messages = warning;
SELECT algorithm, target, at_first, as_advised
FROM (VALUES ('id3', 'y'), ('c4.5', 'y'), ('cart', 'y'), ('cart', 'amount'), ('auto', 'amount')) v(algorithm, target),
     follow_hint(algorithm, target);
RESET decision_tree.memory_limit;

-- A model in the cache takes nothing from the limit, be it idle or in use.
CREATE TABLE codes AS SELECT 'code ' || i % 20000 AS code, i % 20000 % 2 AS y FROM generate_series(1, 60000) i;
SELECT FROM train('codes', 'codes', 'y', algorithm => 'cart', options => '{"prune": "none"}');
SELECT predict('codes', '{"code": "code 7"}');
SET decision_tree.memory_limit = '1MB';
SELECT entropy('{"a": 1, "b": 1}');
SELECT predict('codes', '{"code": "code 8"}'), entropy('{"a": 1, "b": 1}');
SET decision_tree.memory_limit = :needed;
SET decision_tree.max_threads = 1;
SELECT c45('data', 'y') = :'reference' AS still_fits;
RESET decision_tree.memory_limit;

\i sql/support/end.sql
