-- The exports sql and code.
\i sql/support/begin.sql

SELECT export(fit('lenses', 'lens'), 'sql');
SELECT export(fit('lenses', 'lens'), 'sql', '{"class": "soft"}');
SELECT export(fit('lenses', 'lens'), 'sql', '{"max_depth": 0}');
SELECT export(fit('cases', 'class', algorithm => 'rules'), 'sql');
SELECT export(c45('cases', 'class'), 'sql', '{"max_depth": 1}');

SELECT export(fit('lenses', 'lens'), 'code');
SELECT export(c45('cases', 'class'), 'code', '{"max_depth": 1}');
SELECT export(fit('cases', 'class', algorithm => 'rules'), 'code');

SELECT refusal($$SELECT export(c45('cases', 'class'), 'sql', '{"class": "class3"}')$$);
SELECT refusal($$SELECT export(c45('cases', 'class'), 'sql', '{"class": []}')$$);
SELECT refusal($$SELECT export(c45('cases', 'class'), 'code', '{"class": "class1"}')$$);
SELECT refusal($$SELECT export(cart('cases', 'a2', '{"task": "regression", "min_leaf": 1, "cp": 0}'), 'sql', '{"class": 70}')$$);

-- The rows on which the expression, or that of a class's probability, differs in the least.
SET client_min_messages = warning;
CREATE FUNCTION differences(model jsonb, source text) RETURNS bigint LANGUAGE sql AS $$
    SELECT count_where(source, string_agg(format('(%s) IS DISTINCT FROM %s', export(model, 'sql', options), call),
                                          ' OR '), model)
    FROM (SELECT '{}'::jsonb, CASE model ->> 'task' WHEN 'regression' THEN 'predict_value($1, t)'
                                                    ELSE 'predict($1, t)' END
          UNION ALL
          (SELECT jsonb_build_object('class', class), format('predict_proba($1, t, %L)', class)
           FROM jsonb_array_elements_text(model -> 'classes') class LIMIT 2)) v(options, call) $$;
SELECT count_where('cases', format('(%s) <> predict($1, t)', export(m, 'sql', '{"max_depth": 1}')), m)
           AS of_a_cut_tree, differences(m, 'cases') AS of_the_whole
FROM c45('cases', 'class') m;

-- Every type. One value is kept from training, and is tried with NULL and NaN. Only text that is
-- read as dates needs a cast that a generated column cannot have.
\i sql/support/samples.sql
CREATE FUNCTION failures(type text, xs text[], options jsonb) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    failed text[];
BEGIN
    EXECUTE format('CREATE TABLE sample AS SELECT x::%s, n %% 2 AS y, n
                    FROM unnest($1) WITH ORDINALITY v(x, n), generate_series(1, 4 + n)', type)
    USING xs || NULL::text || CASE WHEN type ~ 'real|float|numeric' THEN 'NaN' END;
    failed = ARRAY(SELECT concat_ws(' ', algorithm, missing, problem)
                   FROM (VALUES ('id3', 'fractional'), ('id3', 'drop'), ('cart', 'learned'),
                                ('cart', 'fractional'), ('chaid', NULL), ('rules', NULL)) v(algorithm, missing),
                        fit('SELECT x, y FROM sample WHERE n <> 3', 'y', '{x}', algorithm => algorithm,
                            options => options || jsonb_build_object('missing', missing, 'min_leaf', 1)) m,
                        concat(nullif(differences(m, 'sample'), 0), nullif(state_of(format(
                            'CREATE TABLE g (LIKE sample, p text GENERATED ALWAYS AS (%s) STORED); DROP TABLE g',
                            export(m, 'sql'))), 'ACCEPTED')) problem
                   WHERE problem <> '');
    DROP TABLE sample;
    RETURN failed;
END $$;
SELECT type, xs[1], options, failed FROM samples, failures(type, xs, options) failed WHERE failed <> '{}';
SET DateStyle = 'German, DMY';
SET TimeZone = 'Asia/Kathmandu';
SET IntervalStyle = sql_standard;
SET extra_float_digits = -3;
SET standard_conforming_strings = off;
SELECT type, failed FROM samples, failures(type, xs, options) failed
WHERE type ~ 'text|real|date|time|interval' AND options = '{}' AND failed <> '{}';
RESET DateStyle;
RESET TimeZone;
RESET IntervalStyle;
RESET extra_float_digits;
RESET standard_conforming_strings;

-- Random tables and options. Rows past the 150th are held out, and have categories of their own.
CREATE FUNCTION pick(seed integer, salt integer, VARIADIC choices text[]) RETURNS text LANGUAGE sql
    RETURN choices[1 + noise(seed, salt) % cardinality(choices)];
CREATE FUNCTION random_table(seed integer)
RETURNS TABLE (i integer, a float8, b text, c size, d integer, e date, f real, g boolean, y integer)
LANGUAGE sql AS $$
    SELECT i, CASE WHEN v[1] % 11 = 0 THEN 'NaN' WHEN NOT gone[1] THEN v[1] / 7.0::float8 END,
           CASE WHEN NOT gone[2] THEN 'v' || v[2] * (2 + seed % 19 + i / 151 * 3) / 1000 END,
           CASE WHEN NOT gone[3] THEN (enum_range(NULL::size))[1 + v[3] * (3 + i / 151) / 1000] END,
           CASE WHEN NOT gone[4] THEN (v[1] + v[4] / 4) / 100 END,
           CASE WHEN NOT gone[5] THEN date '2024-01-01' + (v[2] + v[5] / 3) / 50 END,
           CASE WHEN v[6] % 13 = 0 THEN 'NaN' WHEN NOT gone[6] THEN (v[6] / 10.0)::real END,
           CASE WHEN NOT gone[7] THEN v[3] + v[7] / 3 > 600 END,
           (v[1] / 400 + v[2] / 300 * (v[3] / 500) + v[6] / 800 + v[8] / 900) % (2 + seed % 3)
    FROM generate_series(1, 250) i,
         LATERAL (SELECT array_agg(noise(i, seed * 20 + k)) AS v,
                         array_agg(noise(i, seed * 20 + k + 10) < noise(seed, k) % 4 * 100 + i / 151 * 200) AS gone
                  FROM generate_series(1, 8) k) draws $$;
CREATE FUNCTION random_options(seed integer, algorithm text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object('min_leaf', pick(seed, 1, '1', '2', '6')::integer)
        || CASE algorithm WHEN 'rules' THEN '{}' WHEN 'chaid' THEN '{"alpha_split": 1, "alpha_merge": 0.3}'
                ELSE pick(seed, 2, '{"missing": "fractional"}', '{"missing": "fractional"}', '{"missing": "learned"}',
                          '{"missing": "drop"}', '{"missing": "surrogate", "categories": "binary"}',
                          '{"missing": "fractional", "categories": "grouped"}')::jsonb
                     || pick(seed, 3, '{}', '{"prune": "none"}')::jsonb END
        || pick(seed, 4, '{}', '{}', '{"ordered": ["b", "c"]}', '{"categorical": ["d", "e"]}')::jsonb
        || pick(seed, 5, '{}', '{"class_weight": "balanced"}', '{"costs": {"0": {"1": 3}, "1": {"0": 0.5}}}',
                CASE WHEN algorithm IN ('auto', 'cart', 'chaid') THEN '{"task": "regression"}' ELSE '{}' END)::jsonb $$;
CREATE TABLE random_rows AS SELECT seed, r.* FROM generate_series(1, 120) seed, random_table(seed) r;
CREATE INDEX ON random_rows (seed);
SELECT algorithm, count(*) AS tables, avg(leaves(m)) > 4 AS are_not_trivial,
       sum(differences(m, format('(SELECT * FROM random_rows WHERE seed = %s)', seed))) AS differences
FROM generate_series(1, 120) seed,
     LATERAL (SELECT ('{auto,c4.5,cart,chaid,id3,rules}'::text[])[1 + seed % 6]) v(algorithm),
     fit(format('SELECT * FROM random_rows WHERE seed = %s AND i <= 150', seed), 'y', exclude => '{seed,i}',
         algorithm => algorithm, options => random_options(seed, algorithm)) m
GROUP BY 1 ORDER BY 1;

-- Both classes have 7 rows. Blending rounds against the first, which still wins the tie.
SELECT predict(m, '{}'), predict_proba(m, '{}', 'a') < predict_proba(m, '{}', 'b') AS rounds,
       differences(m, '(SELECT NULL::integer AS x)')
FROM id3($$SELECT x, y FROM (VALUES (1, 'a', 2), (1, 'b', 4), (2, 'a', 5), (2, 'b', 3)) v(x, y, n),
                            generate_series(1, n)$$, 'y') m;

-- A chain 1,500 tests deep, and a test with 5,000 branches
CREATE TABLE chain AS SELECT i AS x, i % 2 AS y FROM generate_series(0, 1500) i;
SELECT (SELECT max(depth) FROM nodes(m)), differences(m, '(SELECT * FROM chain WHERE x % 99 = 0)')
FROM cart('chain', 'y', '{"prune": "none"}') m;
CREATE TABLE fan AS SELECT nullif(i / 2, 5000)::text AS x, i / 2 % 2 AS y FROM generate_series(0, 10000) i;
SELECT leaves(m), differences(m, '(SELECT * FROM fan WHERE x IS NULL OR x LIKE ''%777'')') FROM id3('fan', 'y') m;

-- Names and values stay text, in a view and in a generated column.
CREATE TABLE odd AS
    SELECT v AS """); DROP TABLE x; --", v AS y, i
    FROM unnest(ARRAY['</script>', '''); DROP TABLE x; --', E'a\nb\\', '近视', '', 'NULL', '%s']) v,
         generate_series(1, 3) i;
SELECT export(id3('odd', 'y'), 'sql') AS expression \gset
CREATE VIEW scored AS SELECT y, :expression AS predicted FROM odd;
ALTER TABLE odd ADD predicted text GENERATED ALWAYS AS (:expression) STORED;
SELECT count(*) AS right_in_view, (SELECT count(*) FROM odd WHERE predicted = y) AS right_in_column
FROM scored WHERE predicted = y;
SELECT export(id3('SELECT * FROM odd WHERE y ~ ''[<\n]|DROP''', 'y', '{"max_depth": 1}'), 'code');

-- With "unseen": "error", the expression fails where predict does.
SELECT export(cart('lenses', 'lens', '{"unseen": "error", "max_depth": 1}'), 'sql') AS expression \gset
SELECT :expression AS of_null FROM (SELECT NULL AS tear_rate) t;
SELECT refusal(format('SELECT %s FROM (SELECT ''dry'' AS tear_rate) t', :'expression'));

\i sql/support/end.sql
