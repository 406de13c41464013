-- Faults that users have met in other tree learners. Each case runs with id3 and c4.5.
\i sql/support/begin.sql

CREATE FUNCTION both_trees(source text, options jsonb = '{}', weight text = NULL) RETURNS SETOF jsonb
LANGUAGE sql AS $$
    SELECT fit(source, 'y', weight => weight, algorithm => algorithm,
               options => '{"min_leaf": 1, "min_split": 2, "prune": "none"}' || options)
    FROM unnest('{id3,c4.5}'::text[]) algorithm $$;
CREATE FUNCTION thrice(a anyelement, b anyelement) RETURNS TABLE (x anyelement, y text) LANGUAGE sql
    AS $$SELECT x, y FROM (VALUES (a, 'a'), (b, 'b')) v(x, y), generate_series(1, 3)$$;

-- Close values stay apart, also in the stored model.
CREATE TABLE tiny AS SELECT * FROM thrice(0::float8, 1e-9::float8);
CREATE TABLE huge AS SELECT * FROM thrice(9007199254740992, 9007199254740993);
CREATE TABLE near AS SELECT * FROM thrice(2.3::float8, 2.30000001::float8);
CREATE TABLE adjacent AS SELECT * FROM thrice(1.0000000000000002::float8, 1.0000000000000004::float8);
CREATE FUNCTION rows_right(source text, model jsonb, OUT n bigint) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM save('m', model::text::jsonb);
    EXECUTE format($q$SELECT count(*) FROM %s t
                      WHERE predict('m', t) = y AND predict('m', to_jsonb(t)) = y$q$, source) INTO n;
END $$;
SELECT source, array_agg(leaves(m)) AS leaves, array_agg(rows_right(source, m)) AS rows_right
FROM unnest('{tiny,huge,near,adjacent}'::text[]) source, unnest('{lower,midpoint,observed}'::text[]) rule,
     both_trees(source, jsonb_build_object('threshold', rule)) m
GROUP BY 1 ORDER BY 1;

-- The type of a value does not change its path.
SELECT predict(m, '{"x": 5.1}') FROM both_trees('SELECT * FROM thrice(5.1::real, 5.2::real)') m;

-- Ties go to the first column.
SELECT nested(m), count(*)
FROM unnest('{1,0.01,1000}'::float8[]) w, generate_series(1, 5) shuffle,
     both_trees(format('SELECT i AS z, -i AS a, i > 3 AS y, %s AS w FROM generate_series(1, 6) i '
                       'ORDER BY noise(i, %s)', w, shuffle), weight => 'w') m
GROUP BY 1;

-- Names and labels are only text.
CREATE TABLE odd AS
    SELECT v AS "Unit ""Price"", EUR", 'is ' || v AS y
    FROM unnest(ARRAY['p,q', 'it''s', '<b>&', '', 'NULL', '近视']) v, generate_series(1, 3);
SELECT leaves(m), rows_right('odd', m), nested(m) FROM both_trees('odd') m;
SELECT show('m');

-- A NULL target decides nothing.
CREATE TABLE late (x integer, y text);
INSERT INTO late VALUES (1, NULL), (1, 'a'), (1, 'a'), (2, 'b'), (2, 'b');
SELECT algorithm, row_count, rows_skipped, predict_proba(id3('late', 'y'), '{}')
FROM unnest('{id3,c4.5}'::text[]) a, train('m', 'late', 'y', algorithm => a);

-- Nothing to split on
SELECT leaves(m), predict_proba(m, '{"constant": 2}', 'a')
FROM both_trees($$SELECT 1 AS constant, NULL::text AS empty, NULL::float8 AS void,
                         unnest('{a,a,a,b}'::text[]) AS y$$) m;
SELECT show(m) FROM both_trees($$SELECT 'a' AS y$$) m;

-- A new category
CREATE TABLE colours AS SELECT * FROM thrice('red'::text, 'blue');
SELECT predict_proba(m, '{"x": "green"}') FROM both_trees('colours') m;
SELECT refusal(format($$SELECT predict(%L::jsonb, '{"x": "green"}')$$, m)),
       predict_proba(m, '{"x": null}') AS null_is_no_category
FROM both_trees('colours', '{"unseen": "error"}') m;

-- An identifier does not win.
CREATE VIEW plain AS SELECT age, prescript, astigmatic, tear_rate, lens AS y FROM lenses;
CREATE TABLE numbered AS TABLE plain;
ALTER TABLE numbered ADD id serial PRIMARY KEY, ADD email text UNIQUE;
UPDATE numbered SET email = id || '@example.com';
SELECT ARRAY(SELECT both_trees('numbered')) = ARRAY(SELECT both_trees('plain')) AS equal;

\i sql/support/end.sql
