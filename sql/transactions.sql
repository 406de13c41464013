-- What reading a source sees of its transaction, and that it leaves the transaction as it was.
\i sql/support/begin.sql
SET client_min_messages = warning;
CREATE TABLE t AS SELECT i AS id, i AS x, CASE WHEN i < 0 THEN 'neg' ELSE 'pos' END AS y FROM generate_series(-50, 49) i;

-- A model that the same statement stored is the one judged. A single leaf gets half of the rows right.
SELECT FROM train('snap', 't', 'y', '{x}', options => '{"max_depth": 0}');
SELECT e.value FROM train('snap', 't', 'y', '{x}') r, evaluate(r.name, 't') e WHERE e.metric = 'accuracy';
SELECT c.* FROM train('first', 't', 'y', '{x}') r, confusion_matrix(r.name, 't') c;
SELECT i.feature, i.importance > 0 AS matters FROM train('second', 't', 'y', '{x}') r, importance(r.name, 't') i;

-- That holds at every call, even with a constant name.
CREATE FUNCTION retrained(depth integer) RETURNS text LANGUAGE sql
    RETURN (SELECT 't' FROM train('snap', 't', 'y', '{x}', options => jsonb_build_object('max_depth', depth)));
SELECT depth, (e).value FROM (SELECT depth, evaluate('snap', retrained(depth)) AS e FROM unnest('{0, 1, 0}'::int[]) depth) s
WHERE (e).metric = 'accuracy';

-- Every reader of a source sees the rows that a function has written earlier in the statement.
CREATE FUNCTION refilled(copies integer) RETURNS text LANGUAGE sql AS $$
    DELETE FROM cases WHERE a2 < 0;
    INSERT INTO cases (a2, class) SELECT -1, 'added' FROM generate_series(1, copies);
    SELECT 'cases' $$;
SELECT row_count FROM train('m', refilled(6), 'class');
SELECT weight FROM nodes(fit(refilled(7), 'class')) WHERE depth = 0;
SELECT sum(count) FROM confusion_matrix('m', refilled(8));
SELECT known_fraction FROM rank_features(refilled(14), 'class', '{a1}');
SELECT refilled(0);
SELECT count(*) > 0 AS has_the_class FROM cross_validate(refilled(9), 'class', folds => 2) WHERE class = 'added';

-- A statement's own writes to the source stay hidden, as from a subquery, even behind a trigger. So
-- each group learns from its 5 known rows, however many the UPDATE has filled in.
CREATE TABLE gaps AS SELECT i % 2 AS grp, 1 AS x, CASE WHEN i <= 10 THEN i::float8 END AS y, 0 AS seen FROM generate_series(1, 20) i;
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM FROM gaps; RETURN NEW; END';
CREATE TRIGGER touch BEFORE UPDATE ON gaps FOR EACH ROW EXECUTE FUNCTION touch();
UPDATE gaps SET y = 0, seen = (SELECT weight FROM nodes(fit('SELECT x, y FROM gaps WHERE grp = ' || grp, 'y')) WHERE depth = 0)
WHERE y IS NULL;
SELECT seen, count(*) FROM gaps WHERE y = 0 GROUP BY seen;
-- So do they from a source that reads the table through a function.
CREATE FUNCTION known() RETURNS SETOF gaps LANGUAGE plpgsql STABLE AS 'BEGIN RETURN QUERY TABLE gaps; END';
UPDATE gaps SET y = NULL WHERE y = 0;
UPDATE gaps SET y = 0, seen = (SELECT weight FROM nodes(fit('SELECT x, y FROM known() WHERE grp = ' || grp, 'y')) WHERE depth = 0)
WHERE y IS NULL;
SELECT seen, count(*) FROM gaps WHERE y = 0 GROUP BY seen;
-- The same holds for an aggregate whose function reads it: the 10 known rows are counted every time.
CREATE FUNCTION count_known(bigint, integer) RETURNS bigint LANGUAGE plpgsql STABLE AS 'BEGIN RETURN count(y) FROM gaps; END';
CREATE AGGREGATE known_count(integer) (sfunc = count_known, stype = bigint);
UPDATE gaps SET y = NULL WHERE y = 0;
UPDATE gaps SET y = 0, seen = (SELECT weight FROM nodes(fit('SELECT 1 AS x, true AS y, known_count(' || grp || ') AS w', 'y', weight => 'w')))
WHERE y IS NULL;
SELECT seen, count(*) FROM gaps WHERE y = 0 GROUP BY seen;
-- An immutable function reads no table, so it hides nothing: the 14 rows and the 3 added ones are seen.
CREATE FUNCTION halved(x numeric) RETURNS numeric LANGUAGE plpgsql IMMUTABLE AS 'BEGIN RETURN x / 2; END';
SELECT refilled(0);
SELECT row_count FROM train('m', 'SELECT halved(a2::numeric) AS a2, class FROM ' || refilled(3), 'class');
-- A statement that reads the table cannot be told from one that writes it: it sees 14 rows, and no more.
SELECT refilled(0);
SELECT (SELECT row_count FROM train('m', refilled(a2), 'class')) FROM cases LIMIT 1;
WITH moved AS (DELETE FROM gaps RETURNING *)
SELECT (SELECT count(*) FROM moved) AS moved, (SELECT row_count FROM train('m', 'gaps', 'y', '{x}')) AS trained_on;

-- A failure does not make the next transaction of a chain read-only. One that was read-only stays so.
\set VERBOSITY sqlstate
BEGIN;
SELECT fit('SELECT 1 AS x', 'typo');
ROLLBACK AND CHAIN;
CREATE TABLE z (i int);
SELECT evaluate('first', 'SELECT 1 / (x - 7) AS x, y FROM t');
ROLLBACK AND CHAIN;
SELECT rank_features('missing', 'y');
ROLLBACK AND CHAIN;
SHOW transaction_read_only;
ROLLBACK;
BEGIN READ ONLY;
SELECT state_of($$SELECT fit('SELECT 1 AS x', 'typo')$$), fit('t', 'y') IS NOT NULL AS trained;
SHOW transaction_read_only;
ROLLBACK;
\set VERBOSITY default

-- A source may train in its turn, until the stack or the threads run out.
CREATE FUNCTION nesting(levels integer) RETURNS integer LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN levels = 0 THEN 0
           ELSE predict(fit(format('SELECT nesting(%s) + 1 AS y', levels - 1), 'y'), '{}')::integer END;
END $$;
SELECT nesting(30);
SET max_stack_depth = '200kB';
SELECT state_of('SELECT nesting(100000)');
RESET max_stack_depth;
SELECT nesting(2);

-- A source's names may come to mean something else between two parses of it.
CREATE SCHEMA other;
CREATE TABLE other.t AS SELECT 'text' AS x, 'pos' AS y;
CREATE FUNCTION moved() RETURNS boolean LANGUAGE plpgsql IMMUTABLE
    AS $$ BEGIN RETURN set_config('search_path', 'other, test, decision_tree', true) <> ''; END $$;
SELECT refusal($$SELECT fit('SELECT x, y FROM t WHERE moved()', 'y')$$);
DROP SCHEMA other CASCADE;

-- A pooler's DISCARD ALL ends one client's use of the connection.
SELECT fit('t', 'y') IS NOT NULL AS trained, last_run() -> 'rows' AS rows;
DISCARD PLANS;
SELECT last_run() -> 'rows' AS rows;
DISCARD ALL;
SELECT decision_tree.last_run();

\i sql/support/end.sql
