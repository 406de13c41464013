-- A tree is walked over a row's fields where they lie. An exact tree fits its rows, so the rule
-- that made the classes is the expected answer.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE FUNCTION exact(source text) RETURNS jsonb LANGUAGE sql
    RETURN cart(source, 'y', '{"prune": "none", "min_leaf": 1, "max_depth": 200}');

-- Texts of every short length that differ in one byte, and long, compressed and external ones.
CREATE TABLE words AS
    SELECT overlay(repeat('w', n) PLACING 'x' FROM at) AS word, ((n + at) % 2)::text AS y
    FROM generate_series(1, 20) n, generate_series(1, n) at
    UNION ALL SELECT repeat('w', n), (n % 2)::text FROM unnest('{0, 126, 127, 3000, 3001}'::int[]) n
    UNION ALL SELECT string_agg(md5(i::text), ''), '1' FROM generate_series(1, 300) i;
INSERT INTO words SELECT w.* FROM words w, generate_series(1, 9);
SELECT count_where('words', 'predict($1, t) = y', m) AS stored_of_2160,
       count_where($$(SELECT word || '' AS word, y FROM words)$$, 'predict($1, t) = y', m) AS computed
FROM exact('words') m;

-- More categories than are looked up in place, with two branches for all or a branch for each.
CREATE TABLE codes AS SELECT 'code ' || i % 1500 AS code, (noise(i % 1500, 1) % 2)::text AS y
                      FROM generate_series(1, 15000) i;
SELECT count_where('codes', 'predict($1, t) = y', m) AS right_of_15000
FROM unnest(ARRAY[exact('codes'), id3('codes', 'y')]) m;

-- More splits on one column than a category has bits for.
CREATE TABLE pairs AS
    SELECT 'a' || a AS a, 'b' || b AS b, (noise(a * 100 + b, 1) % 2)::text AS y
    FROM generate_series(1, 60) a, generate_series(1, 60) b;
SELECT count_where('pairs', 'predict($1, t) = y', m) AS right_of_3600,
       (SELECT count(*) > 256 FROM nodes(m) WHERE feature = 'a' AND NOT is_leaf) AS many
FROM exact('pairs') m;

-- The least and the greatest value of a type are not taken for unknown ones. JSON is never walked
-- in place, so it says where an unknown value goes.
CREATE TABLE ends AS
    SELECT big, double, (coalesce(big > 0, false) OR coalesce(double > 1, true))::text AS y
    FROM unnest('{-9223372036854775808, -1, 1, 2, 9223372036854775807, NULL}'::bigint[]) big,
         unnest('{-Infinity, -1, -0, 1, 2, 3, Infinity, NaN, NULL}'::float8[]) double,
         generate_series(1, 10);
SELECT algorithm, leaves(m) > 2 AS splits,
       count_where('ends', 'predict_proba($1, t) = predict_proba($1, to_jsonb(t))', m) AS equal_of_540
FROM unnest('{auto, c4.5, cart, chaid}'::text[]) algorithm, fit('ends', 'y', algorithm => algorithm) m;

\i sql/support/end.sql
