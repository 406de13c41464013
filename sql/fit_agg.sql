-- fit_agg: a model for each group, equal to what fit gives on that group's rows.
\i sql/support/begin.sql

SELECT fit_agg(l, 'lens') = fit('lenses', 'lens') AS two_arguments,
       fit_agg(l, 'lens', 'ID3') = id3('lenses', 'lens') AS three,
       fit_agg(l.*, 'lens', 'id3', '{"max_depth": 1}') = id3('lenses', 'lens', '{"max_depth": 1}') AS four,
       fit_agg(l, 'lens', NULL, NULL) = fit('lenses', 'lens') AS defaults
FROM lenses l;

-- The primary key is left out, with one NOTICE for all groups. A dropped column shifts nothing.
CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE TABLE sales (id integer PRIMARY KEY, gone text, shop integer, a numeric, b text, c size, w integer, y boolean);
ALTER TABLE sales DROP gone;
INSERT INTO sales
    SELECT i, i % 4, nullif(noise(i, 1), 7) / 10.0, repeat(chr(97 + noise(i, 2) % 4), 3),
           (enum_range(NULL::size))[noise(i, 3) % 4], noise(i, 4) % 3,
           CASE WHEN i % 50 > 0 THEN noise(i, 1) + noise(i, 2) % 4 * 100 + noise(i, 5) / 5 > 500 + i % 4 * 100 END
    FROM generate_series(1, 1000) i;
ANALYZE sales;
SELECT shop, save('shop' || shop, fit_agg(s, 'y', 'cart')) FROM sales s GROUP BY shop ORDER BY shop;
SELECT count(DISTINCT model) AS different FROM models;
SET client_min_messages = warning;

CREATE TABLE wanted AS
    SELECT algorithm, options, shop,
           fit('SELECT * FROM sales WHERE shop = ' || shop, 'y', features, exclude, weight, algorithm) AS m
    FROM unnest('{id3,c4.5,cart,chaid,rules,auto}'::text[]) algorithm, generate_series(0, 3) shop,
         (VALUES (NULL::text[], NULL::text[], NULL), ('{b,a}', NULL, NULL), (NULL, '{b}', 'w'))
             v(features, exclude, weight),
         jsonb_build_object('features', features, 'Exclude', exclude, 'weight', weight) options;
CREATE VIEW grouped AS
    SELECT algorithm, options, shop, fit_agg(s, 'y', algorithm, options) AS m
    FROM sales s, (SELECT DISTINCT algorithm, options FROM wanted) o GROUP BY 1, 2, 3;
CREATE FUNCTION strategy(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT json) ' || query INTO plan;
    RETURN jsonb_path_query_first(plan, 'strict $.**.Strategy') #>> '{}';
END $$;

SET enable_sort = off;
SELECT strategy('TABLE grouped'), count(*) AS equal FROM grouped NATURAL JOIN wanted;
SET work_mem = '64kB';
SELECT strategy('TABLE grouped'), count(*) AS equal_when_spilled FROM grouped NATURAL JOIN wanted;
RESET work_mem;
RESET enable_sort;
SET enable_hashagg = off;
SELECT strategy('TABLE grouped'), count(*) AS equal FROM grouped NATURAL JOIN wanted;
RESET enable_hashagg;

-- Grouping sets, FILTER, ORDER BY, a subquery's rows, regression, and a rescan
SELECT shop, fit_agg(s, 'y') = fit('SELECT * FROM sales' || coalesce(' WHERE shop = ' || shop, ''), 'y') AS equal
FROM sales s GROUP BY ROLLUP (shop) ORDER BY shop;
SELECT fit_agg(s, 'y', 'cart') FILTER (WHERE shop = 1) = model('shop1') AS filtered,
       fit_agg(s, 'y', 'cart' ORDER BY a DESC) FILTER (WHERE shop = 2) = model('shop2') AS ordered
FROM sales s;
SELECT fit_agg(s, 'a') = fit('SELECT b, y, a FROM sales', 'a') AS equal FROM (SELECT b, y, a FROM sales) s;
SELECT bool_and((SELECT fit_agg(s, 'y', 'cart') FROM sales s WHERE shop = n) = model('shop' || n)) AS equal
FROM generate_series(0, 3) n;

-- No rows give NULL, and the NULL rows of an outer join are passed over.
SELECT fit_agg(s, 'y') FROM sales s WHERE false;
SELECT n, fit_agg(s, 'y', 'cart') = model('shop3') AS equal
FROM generate_series(3, 4) n LEFT JOIN sales s ON shop = n GROUP BY n ORDER BY n;

SELECT arguments, refusal(format('SELECT fit_agg(%s) FROM sales s', arguments))
FROM unnest(ARRAY[$$s, NULL$$, $$s, 'yy'$$, $$s, 'y', 'crat'$$, $$s, 'y', 'cart', '[]'$$,
    $$s, 'y', 'cart', '{"features": "a"}'$$, $$s, 'y', 'cart', '{"exclude": ["bb"]}'$$,
    $$s, 'y', 'cart', '{"weight": 2}'$$, $$s, 'y', 'cart', '{"weight": "b"}'$$,
    $$s, 'y', 'cart', '{"feature": ["a"]}'$$, $$s, 'y', 'cart', '{"weight": "w", "WEIGHT": "a"}'$$,
    $$s, 'y', CASE shop WHEN 0 THEN 'cart' ELSE 'id3' END$$]) arguments;
SELECT refusal($$SELECT fit_agg(s, 'y') FROM sales s WHERE y IS NULL$$);
SELECT refusal($$SELECT cart('sales', 'y', '{"weight": "w"}')$$);
SELECT state_of($$SELECT fit_agg(s, 'y') OVER () FROM sales s$$) AS as_a_window_function;

-- The memory limit covers all groups together. A sorted plan holds one group at a time.
CREATE TABLE big AS
    SELECT i % 40 AS g, i::float8 AS a, -i::float8 AS b, i / 3.0::float8 AS c, i > 100000 AS y
    FROM generate_series(1, 200000) i;
ANALYZE big;
CREATE VIEW each_group AS SELECT fit_agg(t, 'y', 'c4.5') AS m FROM big t GROUP BY g;
SET decision_tree.memory_limit = '4MB';
SET decision_tree.max_threads = 1;
SET enable_sort = off;
SELECT strategy('TABLE each_group'), state_of('SELECT count(m) FROM each_group');
RESET enable_sort;
SET enable_hashagg = off;
SELECT strategy('TABLE each_group'), count(m) FROM each_group;
RESET enable_hashagg;

-- Many small groups
RESET decision_tree.memory_limit;
SELECT count(*) AS groups, bool_and(leaves(m) = 2) AS split
FROM (SELECT fit_agg(t, 'y', 'id3', '{"features": ["x"]}') AS m
      FROM (SELECT i / 2 AS g, i AS x, i % 2 AS y FROM generate_series(0, 3999) i) t GROUP BY g) s;

\i sql/support/end.sql
