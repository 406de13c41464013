-- A table's tuples are read where they lie. The model is that of the same values, computed.
\i sql/support/begin.sql
SET client_min_messages = warning;

-- Every alignment, short and long headers, compressed text, and NULLs in between.
CREATE TABLE layout AS
    SELECT noise(i, 1) < 500 AS flag, noise(i, 2)::bigint AS big, noise(i, 3)::smallint AS small, i AS dropped,
           (noise(i, 4) / 8.0)::real AS single, repeat('w', (ARRAY[0, 1, 126, 127, 3000])[1 + noise(i, 5) % 5]) AS word,
           nullif(noise(i, 6) % 9, 0) AS whole, point(i, i) AS unusable, nullif(noise(i, 7) % 9, 0) / 7.0 AS exact,
           noise(i, 8) * interval '1 day 1 second' AS span, md5((i % 5)::text)::uuid AS key,
           noise(i, 9) / 3.0::float8 AS double, 'c' || noise(i, 10) % 3 AS y
    FROM generate_series(1, 3000) i;
ALTER TABLE layout DROP dropped;

-- Older rows do not hold a column that was added with a default.
ALTER TABLE layout ADD added integer DEFAULT 5;
UPDATE layout SET added = 6, y = 'c0' WHERE big < 300;

CREATE VIEW computed AS
    SELECT flag AND true AS flag, big + 0 AS big, small + 0::smallint AS small, single * 1::real AS single,
           word || '' AS word, whole + 0 AS whole, exact + 0 AS exact, span * 1 AS span,
           key::text::uuid AS key, double + 0 AS double, y || '' AS y, added + 0 AS added
    FROM layout;
SELECT (SELECT count(DISTINCT feature) FROM nodes(m)) AS tested, m = id3('computed', 'y') AS equal
FROM id3('layout', 'y') m;
SELECT fit('layout', 'y', '{exact,flag}') = fit('computed', 'y', '{exact,flag}') AS equal;

-- A numeric becomes the double that PostgreSQL makes of it, by the short way or the long.
CREATE TABLE numbers AS
    SELECT row_number() OVER ()::text AS y, x FROM (
        SELECT DISTINCT ON (x::float8) x FROM (
            SELECT (noise(i, 1) - 500 || repeat(noise(i, 2)::text, i % 8) || 'e' || noise(i, 3) % 70 - 40)::numeric
            FROM generate_series(1, 500) i
            UNION ALL SELECT unnest('{0, 0.1, -0.3, 9007199254740993, 1e22, 1e23, 1e-22, 1e-23, 1e300}'::numeric[])
        ) v(x)) v;
SELECT count(*) > 490 AS many,
       bool_and(predict(m, t) = y) AS as_numeric,
       bool_and(predict(m, (SELECT v FROM (SELECT t.x::float8 AS x) v)) = y) AS as_double,
       m -> 'trees' = id3('SELECT x::float8, y FROM numbers', 'y') -> 'trees' AS equal
FROM numbers t, id3('numbers', 'y') m GROUP BY m;

-- On a table of many batches, one thread reads while another codes.
CREATE TABLE large AS
    SELECT (i * 7919::bigint % 100003) / 7.0::float8 AS x, 'k' || i % 1009 AS kind, nullif(i % 13, 0) AS n,
           (i * 7919::bigint % 100003 > 40000) <> ((i % 1009 < 300) <> (i % 17 = 0)) AS y
    FROM generate_series(1, 300000) i;
ANALYZE large;
SET decision_tree.max_threads = 1;
CREATE TABLE alone AS
    SELECT algorithm, fit('large', 'y', algorithm => algorithm, options => '{"max_depth": 6}') AS m
    FROM unnest('{auto,cart,c4.5}'::text[]) algorithm;
SELECT last_run() -> 'threads' AS threads;
SET decision_tree.max_threads = 3;
SELECT algorithm, m = fit('large', 'y', algorithm => algorithm, options => '{"max_depth": 6}') AS equal FROM alone;
SELECT last_run() -> 'threads' AS threads;

-- An error on the coding thread reaches the user.
SELECT refusal($$SELECT fit('SELECT *, CASE WHEN kind = ''k5'' AND x > 14000 THEN -1 ELSE 1 END AS w FROM large',
                            'y', weight => 'w')$$);

\i sql/support/end.sql
