-- Every option of id3 and c4.5.
\i sql/support/begin.sql

SELECT name, default_value FROM options WHERE name IN ('prune_confidence', 'unseen') ORDER BY 1;
SELECT count(*) AS listed FROM options
WHERE algorithms @> '{id3,c4.5}' AND description <> '' AND name = ANY ('{task,criterion,max_depth,
    max_leaves,min_leaf,min_split,min_gain,categories,threshold,missing,unseen,prune,
    prune_confidence,subtree_raising,max_bins,categorical,ordered}');
SELECT algorithm, o ->> 'criterion' AS criterion, o ->> 'min_leaf' AS min_leaf,
       o ->> 'min_split' AS min_split, o ->> 'prune' AS prune, o ->> 'threshold' AS threshold,
       o ->> 'categories' AS categories, o ->> 'missing' AS missing, o ->> 'unseen' AS unseen
FROM unnest('{id3,c4.5}'::text[]) algorithm,
     jsonb_extract_path(fit('cases', 'class', algorithm => algorithm), 'options') o;

-- Names ignore case, and a model's own options give it again.
SELECT fit('cases', 'class', algorithm => 'C45', options => '{"Criterion": "GINI"}')
       = c45('cases', 'class', '{"criterion": "gini"}') AS any_case,
       c45('cases', 'class', c45('cases', 'class') -> 'options') = c45('cases', 'class') AS again;

-- criterion: "fine" gains 1 at a ratio of 1/2, "coarse" gains 0.549 at a ratio of 0.575. "odd" gains
-- nothing, which brings the average gain, that a winner by ratio must reach, down to 0.516.
CREATE TABLE two AS
    SELECT chr(97 + i / 2) AS fine, i < 3 AS coarse, i % 2 = 1 AS odd, i < 4 AS y
    FROM generate_series(0, 7) i;
SELECT criterion, feature, round(gain, 3) AS gain
FROM unnest('{gain,gain_ratio,gini}'::text[]) criterion,
     nodes(id3('two', 'y', jsonb_build_object('criterion', criterion)))
WHERE depth = 0;

-- Growth limits. The nodes of the lenses tree weigh 24, 12, 6 and 6, 3 and 2.
SELECT options, leaves(m), (SELECT max(depth) FROM nodes(m)) AS depth
FROM unnest(ARRAY['{}', '{"max_depth": 0}', '{"max_depth": 2}', '{"max_leaves": 3}',
                  '{"min_leaf": 3}', '{"min_split": 12}', '{"min_split": 13}', '{"min_gain": 0.54}',
                  '{"min_gain": 0.55}']::jsonb[]) options,
     id3('lenses', 'lens', options) m;
SELECT bool_and(leaves(id3('lenses', 'lens', jsonb_build_object('max_leaves', n))) <= n) AS obeyed
FROM generate_series(2, 10) n;

-- categories
CREATE TABLE letters AS
    SELECT chr(97 + i % 6) AS letter, i % 6 IN (0, 4) AS vowel FROM generate_series(1, 60) i;
SELECT leaves(c45('letters', 'vowel')) AS multiway;
SELECT show(c45('letters', 'vowel', '{"categories": "grouped"}'));

-- prune: Quinlan's leaves of 6, 9 and 1 are charged 3.27 errors, and one leaf for all 16 only 2.5.
CREATE TABLE votes AS
    SELECT vote, party
    FROM (VALUES ('n', 'd', 6), ('y', 'd', 9), ('u', 'r', 1)) v(vote, party, n), generate_series(1, n);
SELECT leaves(c45('votes', 'party')) AS pruned,
       leaves(c45('votes', 'party', '{"prune": "none"}')) AS unpruned,
       leaves(c45('votes', 'party', '{"prune_confidence": 0.9}')) AS confident,
       leaves(id3('votes', 'party', '{"prune": "error"}')) AS pruned_id3;
SELECT show(c45('lenses', 'lens'));

CREATE TABLE noisy AS
    SELECT noise(i, 1) AS a, noise(i, 2) / 10.0 AS b, chr(97 + noise(i, 3) % 5) AS c,
           nullif(noise(i, 4) % 10, 0) AS d, noise(i, 1) + noise(i, 2) + noise(i, 5) > 1500 AS y
    FROM generate_series(1, 3000) i;
SELECT nested(c45('noisy', 'y')) <> nested(c45('noisy', 'y', '{"subtree_raising": false}'))
    AS raising_matters;

-- categorical, ordered and task
SELECT show(id3('SELECT i % 3 AS code, i % 3 = 1 AS y FROM generate_series(1, 6) i', 'y',
                '{"categorical": ["code"]}'));
SELECT show(id3('SELECT i::text AS n, i > 9 AS y FROM generate_series(8, 11) i', 'y',
                '{"ordered": ["n"]}'));
SELECT show(id3('SELECT i, (i / 3 + 0.5)::float8 AS y FROM generate_series(1, 4) i', 'y',
                '{"task": "classification"}'));

-- max_bins: four bins of 1..100 can be cut only at the quartiles.
CREATE TABLE line AS SELECT x, x > 30 AS y FROM generate_series(1, 100) x;
SELECT bins, condition
FROM unnest('{0,4,100}'::int[]) bins, nodes(id3('line', 'y', jsonb_build_object('max_bins', bins)))
WHERE condition LIKE '%<=%';

-- A table is large above 100,000 rows.
CREATE TABLE large AS
    SELECT i, i * 7919 % 10007 AS a, i % 1009 AS b, chr(97 + i % 7) AS c, nullif(i % 13, 0) AS d,
           (i * 7919 % 10007 + i % 1009 * 5 + i % 7 * 300 > 8000) <> (i % 31 = 0) AS y
    FROM generate_series(1, 100001) i;
SELECT size, o -> 'max_bins' AS max_bins, o -> 'subtree_raising' AS subtree_raising
FROM unnest('{100000,100001}'::int[]) size,
     jsonb_extract_path(c45('SELECT a, y FROM large LIMIT ' || size, 'y', '{"max_depth": 1}'),
                        'options') o;

-- Neither threads nor the order of rows changes a model.
CREATE FUNCTION variant(threads integer, source text, algorithm text, options jsonb) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT set_config('decision_tree.max_threads', threads::text, true);
    SELECT fit(source, 'y', '{a,b,c,d}', algorithm => algorithm, options => options) $$;
SELECT source, algorithm, options, leaves(one) > 20 AS is_big,
       variant(3, source, algorithm, options) = one AS any_threads,
       variant(2, format('SELECT * FROM %s ORDER BY b DESC', source), algorithm, options) = one
           AS any_order
FROM (VALUES ('noisy', 'id3', '{}'::jsonb), ('noisy', 'c4.5', '{"categories": "grouped"}'),
             ('noisy', 'id3', '{"max_leaves": 40, "max_bins": 16}'), ('large', 'c4.5', '{}'))
         v(source, algorithm, options),
     variant(1, source, algorithm, options) one;

SELECT options, refusal(format($$SELECT c45('cases', 'class', %L)$$, options))
FROM unnest(ARRAY['[]', '{"criterion": "ginni"}', '{"max_depth": -1}', '{"max_depth": 1.5}',
    '{"max_leaves": 0}', '{"min_leaf": "2"}', '{"max_bins": 1}', '{"max_bins": 256}',
    '{"prune_confidence": 0}', '{"prune": "none", "prune_confidence": 0.1}',
    '{"subtree_raising": 1}', '{"categorical": "a2"}', '{"categorical": ["a22"]}',
    '{"categorical": ["a2"], "ordered": ["a2"]}', '{"min_leaf": 1, "MIN_LEAF": 2}']) options;

\i sql/support/end.sql
