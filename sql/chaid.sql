-- CHAID. A node splits where alpha_split is at least the adjusted p, which lets a test measure it.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE FUNCTION chaid(source text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, 'y', algorithm => 'chaid', options => '{"min_leaf": 1, "max_depth": 1}' || options);
CREATE FUNCTION groups(model jsonb) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(condition, '; ' ORDER BY node) FROM nodes(model) WHERE depth = 1);
CREATE FUNCTION has_p(source text, p float8, options jsonb = '{}') RETURNS boolean LANGUAGE sql
    RETURN leaves(chaid(source, options || jsonb_build_object('alpha_split', p * 1.0002))) > 1
       AND leaves(chaid(source, options || jsonb_build_object('alpha_split', p * 0.9998))) = 1;
-- For each value, so many rows of either class.
CREATE FUNCTION counts(xs anyarray, yes integer[], no integer[]) RETURNS TABLE (x anyelement, y boolean)
LANGUAGE sql AS $$SELECT x, i <= a FROM unnest(xs, yes, no) v(x, a, b), generate_series(1, a + b) i$$;

SELECT o -> 'alpha_merge' AS alpha_merge, o -> 'alpha_split' AS alpha_split, o -> 'max_bins' AS max_bins,
       o -> 'max_depth' AS max_depth, o -> 'min_split' AS min_split, o -> 'min_leaf' AS min_leaf,
       o -> 'exhaustive' AS exhaustive, o ->> 'prune' AS prune
FROM jsonb_extract_path(fit('lenses', 'lens', algorithm => 'chaid'), 'options') o;

-- Chi-square 5.0505, without Yates's correction
CREATE TABLE two AS SELECT * FROM counts('{a,b}'::text[], '{8,3}', '{2,7}');
SELECT groups(chaid('two')), has_p('two', 0.024619);

-- Chi-square 27.4286. The multiplier is 3 for categories, 2 for ordered values, and with
-- "exhaustive" 3 * 8 / 2 = 12 and 3 * 2 / 2 = 3.
CREATE TABLE three AS SELECT * FROM counts('{a,b,c}'::text[], '{30,30,10}', '{10,10,30}');
CREATE TABLE ranks AS SELECT * FROM counts('{1,2,3}'::int[], '{30,30,10}', '{10,10,30}');
SELECT source, exhaustive, groups(chaid(source, o)), has_p(source, 4.890e-7 / 3 * multiplier, o)
FROM (VALUES ('three', false, 3), ('ranks', false, 2), ('three', true, 12), ('ranks', true, 3))
         v(source, exhaustive, multiplier),
     jsonb_build_object('exhaustive', exhaustive) o;

-- The multipliers for c values in r groups. The groups hold 10%, 50% and 90% of one class, and in
-- a floating column the last value is NULL.
CREATE FUNCTION grouped(c integer, r integer) RETURNS TABLE (k integer, g integer, y boolean)
LANGUAGE sql AS $$
    SELECT k, g, i <= 2 + 8 * g
    FROM generate_series(0, c - 1) k, div(k * r, c) d, CAST(d AS integer) g, generate_series(1, 20) i $$;
SELECT kind, c, r, multiplier, leaves(chaid(source)),
       has_p(source, multiplier * (SELECT chi_square_p(frequency_table(g, y)) FROM grouped(c, r)))
FROM (VALUES ('ordered', 'k', '{3,6,36}'::int[]), ('nominal', 'chr(97 + k)', '{7,25,9330}'),
             ('floating', 'nullif(k, 0)', '{5,12,92}')) k(kind, x, multipliers),
     unnest('{4,5,10}'::int[], '{2,3,3}'::int[], multipliers) v(c, r, multiplier),
     format('SELECT %s AS x, y FROM grouped(%s, %s)', x, c, r) source;

-- 30/10 against 24/16 has p 0.152.
CREATE TABLE close AS SELECT * FROM counts('{a,b,c}'::text[], '{30,24,10}', '{10,16,30}');
SELECT options, groups(chaid('close', options))
FROM unnest(ARRAY['{"alpha_merge": 0.15}', '{"alpha_merge": 0.16}']::jsonb[]) options;

-- Exhaustive CHAID keeps the stage with the smallest p.
CREATE TABLE stages AS SELECT * FROM counts('{a,b,c}'::text[], '{38,20,2}', '{2,20,38}');
SELECT source, groups(chaid(source, '{"exhaustive": true}')),
       chi_square_p(frequency_table(x, y)) < chi_square_p(frequency_table(x = 'c', y)) AS three_is_best
FROM (SELECT 'close' AS source, * FROM close UNION ALL SELECT 'stages', * FROM stages) t
GROUP BY 1 ORDER BY 1;

-- Only neighbours merge in an ordered column. An enum is ordered as it was declared.
CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE TABLE bent AS SELECT * FROM counts('{small,medium,large}'::size[], '{30,10,30}', '{10,30,10}');
CREATE TABLE rising AS SELECT * FROM counts('{small,medium,large}'::size[], '{30,30,10}', '{10,10,30}');
SELECT groups(chaid('bent')) AS enum, groups(chaid('SELECT x::text, y FROM bent')) AS text,
       groups(chaid('bent', '{"categorical": ["x"]}')) AS categorical;
SELECT groups(m), predict(m, '{"x": "small"}') AS small, predict(m, '{"x": "large"}') AS large
FROM chaid('rising') m;

-- NULL joins the group that it resembles, or stays apart.
SELECT yes, groups(m), round(predict_proba(m, '{}', true), 3) AS of_null
FROM unnest('{4,20,36}'::int[]) yes,
     chaid(format('SELECT * FROM counts(ARRAY[1, 2, NULL], ARRAY[4, 36, %s], ARRAY[36, 4, %s])',
                  yes, 40 - yes)) m;
SELECT groups(chaid($$SELECT * FROM counts('{a,b,NULL}'::text[], '{4,36,36}', '{36,4,4}')$$)) AS nominal,
       groups(chaid($$SELECT * FROM counts('{1,NULL}'::int[], '{4,36}', '{36,4}')$$)) AS one_value;

-- A group under min_leaf is folded into the most similar one.
CREATE TABLE small AS SELECT * FROM counts('{a,b,c}'::text[], '{10,60,20}', '{90,40,0}');
SELECT min_leaf, groups(chaid('small', jsonb_build_object('min_leaf', min_leaf)))
FROM unnest('{20,21}'::int[]) min_leaf;

-- Ten bins of 1..1000 can be cut only at the hundreds.
SELECT groups(chaid('SELECT x, x > 330 AS y FROM generate_series(1, 1000) x'));

-- The smallest adjusted p wins, even where every p is too small for a double.
SELECT feature
FROM nodes(fit($$SELECT i > 2 AS weak, i > 4 AS strong, i > 4 AS y, 1e6 AS w FROM generate_series(1, 8) i$$,
               'y', weight => 'w', algorithm => 'chaid'))
WHERE depth = 0;

-- F test: with 2 and d degrees of freedom p is (1 + 2F / d) ^ (-d / 2), which is the unexplained
-- share of the squared error to the power d / 2. Here that is (6 / 156) ^ 3, and the multiplier is 1.
CREATE TABLE amounts AS
    SELECT chr(97 + g) AS x, (5 * g + e + 0.5)::float8 AS y FROM generate_series(0, 2) g, generate_series(-1, 1) e;
SELECT show(chaid('amounts'));
SELECT has_p('amounts', (6 / 156.0) ^ 3);
SELECT groups(chaid($$TABLE amounts UNION ALL SELECT 'd', y FROM amounts WHERE x = 'a'$$));

\i sql/support/end.sql
