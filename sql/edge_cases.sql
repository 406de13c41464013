-- Faults that users have met in other tree learners. Each case runs with every single-tree algorithm.
\i sql/support/begin.sql

CREATE VIEW algorithms AS SELECT unnest('{id3,c4.5,cart,chaid,auto}'::text[]) AS algorithm;
CREATE FUNCTION all_trees(source text, options jsonb = '{}', weight text = NULL) RETURNS SETOF jsonb
LANGUAGE sql AS $$
    SELECT fit(source, 'y', weight => weight, algorithm => algorithm,
               options => '{"min_leaf": 1, "min_split": 2, "prune": "none"}' || options)
    FROM algorithms $$;
CREATE FUNCTION thrice(a anyelement, b anyelement) RETURNS TABLE (x anyelement, y text) LANGUAGE sql
    AS $$SELECT x, y FROM (VALUES (a, 'a'), (b, 'b')) v(x, y), generate_series(1, 3)$$;

-- The rows that the stored model, asked with a row and with JSON, and its rules all get right
CREATE FUNCTION rows_right(source text, model jsonb) RETURNS bigint LANGUAGE sql AS $$
    SELECT save('m', model::text::jsonb);
    SELECT count_where(source, format(
        $q$predict('m', t) = y AND predict('m', to_jsonb(t)) = y AND CASE %s END = y$q$,
        string_agg(format('WHEN %s THEN %L', condition, prediction), ' ')))
    FROM rules('m') $$;

-- Close values stay apart, also in the stored model.
CREATE TABLE tiny AS SELECT * FROM thrice(0::float8, 1e-9::float8);
CREATE TABLE huge AS SELECT * FROM thrice(9007199254740992, 9007199254740993);
CREATE TABLE near AS SELECT * FROM thrice(2.3::float8, 2.30000001::float8);
CREATE TABLE near_numeric AS SELECT * FROM thrice(2.3, 2.30000001);
CREATE TABLE adjacent AS SELECT * FROM thrice(1.0000000000000002::float8, 1.0000000000000004::float8);
SELECT source, count(*) AS models, array_agg(DISTINCT leaves(m)) AS leaves, array_agg(DISTINCT n) AS rows_right
FROM unnest('{tiny,huge,near,near_numeric,adjacent}'::text[]) source,
     unnest('{lower,midpoint,observed}'::text[]) rule,
     all_trees(source, jsonb_build_object('threshold', rule)) m, rows_right(source, m) n
GROUP BY 1 ORDER BY 1;

-- The type of a value does not change its path.
SELECT m ->> 'algorithm' AS algorithm, predict(m, '{"x": 5.1}') AS number, predict(m, '{"x": "5.1"}') AS string,
       (SELECT predict(m, t) FROM (SELECT 5.1::float8 AS x) t) AS float8
FROM all_trees('SELECT * FROM thrice(5.1::real, 5.2::real)') m;

-- Ties go to the first column.
SELECT m ->> 'algorithm' AS algorithm, nested(m), count(*)
FROM unnest('{1,0.01,1000}'::float8[]) w, generate_series(1, 5) shuffle,
     all_trees(format('SELECT i AS z, -i AS a, i > 3 AS y, %s AS w FROM generate_series(1, 6) i, '
                      'generate_series(1, 3) copy ORDER BY noise(i * 3 + copy, %s)', w, shuffle), weight => 'w') m
GROUP BY 1, 2 ORDER BY 1;

-- A row of weight 0 does not move a threshold.
CREATE TABLE few AS
    SELECT x, y, w
    FROM (VALUES (1, 'a', 1), (2, 'a', 1), (8, 'b', 1), (9, 'b', 1), (3, 'b', 0)) v(x, y, w), generate_series(1, 3);
SELECT m ->> 'algorithm' AS algorithm, nested(m), predict(m, '{"x": 4}')
FROM all_trees('few', '{"threshold": "midpoint"}', 'w') m;
SELECT nested(fit('SELECT DISTINCT * FROM few', 'y', weight => 'w', algorithm => 'cart',
                  options => '{"prune": "none"}'));

-- Names and labels are only text.
CREATE TABLE odd AS
    SELECT v AS "Unit ""Price"", EUR", 'is ' || v AS y
    FROM unnest(ARRAY['p,q', 'it''s', '<b>&', '', 'NULL', '近视']) v, generate_series(1, 3);
SELECT m ->> 'algorithm' AS algorithm, jsonb_array_length(m #> '{features,0,categories}') AS categories,
       leaves(m), rows_right('odd', m)
FROM all_trees('odd') m;
SELECT nested(id3('odd', 'y'));
SELECT show(id3('odd', 'y'));

-- A split that changes probabilities, but no label, is not pruned away.
CREATE TABLE risk AS
    SELECT x, y FROM (VALUES ('A', 'no', 300), ('B', 'no', 60), ('B', 'yes', 40)) v(x, y, n), generate_series(1, n);
SELECT leaves(m), round(predict_proba(m, '{"x": "A"}', 'yes'), 1) AS a, round(predict_proba(m, '{"x": "B"}', 'yes'), 1) AS b
FROM (VALUES (fit('risk', 'y')), (cart('risk', 'y', '{"prune": "cost_complexity", "cp": 0.01}')),
             (cart('risk', 'y'))) v(m);

-- A NULL target decides nothing.
CREATE TABLE late (x integer, y text);
INSERT INTO late VALUES (1, NULL), (1, 'a'), (1, 'a'), (2, 'b'), (2, 'b');
SELECT t.algorithm, row_count, rows_skipped, leaves, score
FROM algorithms a, train('late', 'late', 'y', algorithm => a.algorithm,
                         options => '{"min_leaf": 1, "min_split": 2, "prune": "none"}') t;
SELECT DISTINCT model -> 'classes' AS classes FROM models WHERE name = 'late';
SELECT refusal(format($$SELECT fit(%L, 'y', algorithm => %L)$$, source, algorithm)), count(*)
FROM algorithms, unnest(ARRAY['TABLE late LIMIT 0', 'SELECT x, NULL::text AS y FROM late']) source
GROUP BY 1 ORDER BY 1;

-- NULLs are counted into a child.
CREATE TABLE gaps AS SELECT * FROM unnest('{NULL,NULL,10,20,30,40}'::int[], '{1,1,1,5,5,5}'::float8[]) t(x, y);
SELECT algorithm, nested(m), predict_value(m, '{"x": null}') AS of_null, predict_value(m, '{"x": 16}') AS of_16
FROM unnest('{cart,chaid,auto}'::text[]) algorithm,
     fit('SELECT * FROM gaps' || CASE algorithm WHEN 'chaid' THEN ' UNION ALL TABLE gaps' ELSE '' END,
         'y', algorithm => algorithm,
         options => '{"task": "regression", "min_leaf": 1, "min_split": 2, "prune": "none"}') m;

-- Nothing to split on
SELECT leaves(m), predict_proba(m, '{"constant": 2}', 'a')
FROM all_trees($$SELECT 1 AS constant, NULL::text AS empty, NULL::float8 AS void,
                        unnest('{a,a,a,b}'::text[]) AS y$$) m;
SELECT DISTINCT show(m) FROM all_trees($$SELECT 'a' AS y$$) m;

-- A new category is an unknown.
CREATE TABLE colours AS SELECT * FROM thrice('red'::text, 'blue') UNION ALL VALUES ('red', 'a'), ('red', 'a');
SELECT m ->> 'algorithm' AS algorithm, predict_proba(m, '{"x": "green"}') AS green,
       predict_proba(m, '{"x": null}') AS unknown
FROM all_trees('colours') m;
SELECT refusal(format($$SELECT predict(%L::jsonb, '{"x": "green"}')$$, m)),
       predict(m, '{"x": null}') AS null_is_no_category, count(*)
FROM all_trees('colours', '{"unseen": "error"}') m GROUP BY 1, 2;

-- An identifier does not win.
CREATE VIEW plain AS SELECT age, prescript, astigmatic, tear_rate, lens AS y FROM lenses;
CREATE TABLE numbered AS TABLE plain;
ALTER TABLE numbered ADD id serial PRIMARY KEY, ADD email text UNIQUE;
UPDATE numbered SET email = id || '@example.com';
SELECT ARRAY(SELECT all_trees('numbered')) = ARRAY(SELECT all_trees('plain')) AS equal;

-- Many categories: 50,000 values over 150,000 rows, of which the value tells the class
CREATE TABLE many AS SELECT 'v' || i % 50000 AS x, i % 50000 % 3 = 0 AS y FROM generate_series(1, 150000) i;
SET decision_tree.memory_limit = '64MB';
SELECT t.algorithm, row_count, excluded, leaves > 1 AS splits,
       score = 1 OR t.algorithm = 'chaid' AS is_right -- CHAID pools the lightest categories.
FROM algorithms a, train('many', 'many', 'y', algorithm => a.algorithm,
                         options => '{"min_leaf": 1, "min_split": 2, "prune": "none"}') t;

\i sql/support/end.sql
