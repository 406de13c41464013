-- CART: subsets of categories, unknowns, pruning and best-first growth.
\i sql/support/begin.sql

SELECT o ->> 'criterion' AS criterion, o ->> 'categories' AS categories, o ->> 'missing' AS missing,
       o ->> 'threshold' AS threshold, o ->> 'prune' AS prune
FROM jsonb_extract_path(cart('lenses', 'lens'), 'options') o;

-- The Gini gain of tear_rate is 0.211806. Every split has two branches.
SELECT save('m', cart('lenses', 'lens', '{"prune": "none"}'));
SELECT feature, round(gain, 6) AS gain FROM nodes('m') WHERE depth = 0;
SELECT count(*) = 2 * count(DISTINCT parent) AS is_binary,
       count_where('lenses', $$predict('m', t) = lens$$) AS rows_right
FROM nodes('m') WHERE depth > 0;

-- The best subset is as good as the best of all 127, for two classes and for three.
CREATE TABLE eight AS
    SELECT chr(97 + k) AS letter, k, noise(i, 2) < noise(k, 3) AS two,
           (noise(i, 2) < noise(k, 3))::int + (noise(i, 4) < noise(k, 5))::int AS three
    FROM generate_series(1, 400) i, mod(noise(i, 1), 8) k;
SELECT target, round(gain, 9) = (SELECT round(max(gini_gain(f)), 9) FROM (
           SELECT frequency_table(subset >> k & 1, to_jsonb(e) ->> target) AS f
           FROM eight e, generate_series(1, 127) subset GROUP BY subset) s) AS is_best
FROM unnest('{two,three}'::text[]) target,
     nodes(fit('eight', target, '{letter}', algorithm => 'cart', options => '{"prune": "none"}'))
WHERE depth = 0;
SELECT show(cart('SELECT chr(97 + i % 6) AS letter, i % 6 IN (0, 4) AS vowel
                  FROM generate_series(1, 60) i', 'vowel'));

-- 200 categories have too many subsets to try, yet each of 5 classes gets one leaf.
SELECT leaves(cart($$SELECT 'v' || i % 200 AS x, i % 5 AS y FROM generate_series(1, 2000) i$$, 'y'));

-- missing: x is 1..4 for a, 5..10 for b, and NULL in two more rows of a. z mimics x but for one row.
CREATE TABLE gaps AS
    SELECT x, CASE WHEN x <= 5 THEN 'low' ELSE 'high' END AS z, CASE WHEN x <= 4 THEN 'a' ELSE 'b' END AS y
    FROM generate_series(1, 10) x, generate_series(1, 3)
    UNION ALL VALUES (NULL::integer, 'low', 'a'), (NULL, 'low', 'a');
CREATE TABLE treated AS
    SELECT missing, cart('gaps', 'y', '{"prune": "none", "max_depth": 1}'
                                      || jsonb_build_object('missing', missing)) AS m
    FROM unnest('{learned,surrogate,drop,fractional}'::text[]) missing;
SELECT missing, show(m) FROM treated;
SELECT missing, round(predict_proba(m, '{"z": "low"}', 'a'), 4) AS low,
       round(predict_proba(m, '{"z": "high"}', 'a'), 4) AS high,
       round(predict_proba(m, '{}', 'a'), 4) AS nothing_known
FROM treated;

-- A row needs the columns of the surrogates too.
SELECT missing, refusal(format('SELECT predict(%L::jsonb, t) FROM (SELECT 1 AS x) t', m))
FROM treated WHERE missing IN ('learned', 'surrogate');

-- A surrogate may run against its split, and the next stands in where the first is unknown too.
CREATE TABLE mirrored AS
    SELECT x, -x AS first, CASE x WHEN 1 THEN 9 ELSE x END AS second, x > 4 AS y
    FROM generate_series(1, 10) x;
SELECT input, predict(m, input)
FROM cart('mirrored', 'y', '{"missing": "surrogate", "prune": "none"}') m,
     unnest(ARRAY['{"x": 9, "first": -2}', '{"first": -2, "second": 9}', '{"first": -9, "second": 2}',
                  '{"second": 2}', '{"second": 9}', '{}']::jsonb[]) input;

-- "learned" can split on IS NULL. Having met no NULL, it takes the heaviest branch.
SELECT show(cart('SELECT CASE WHEN i > 4 THEN i END AS x, i > 4 AS y FROM generate_series(1, 10) i', 'y'));
SELECT cut, predict(cart(format('SELECT x, x > %s AS y FROM generate_series(1, 10) x', cut), 'y'), '{}')
FROM unnest('{3,7}'::int[]) cut;

-- a x8, b x6, a x2 along x. The root costs 16 * 15/32 = 7.5 and the node {b x6, a x2} 3, so the
-- first split removes 4.5 / 7.5 = 0.6 and the second 0.4.
CREATE TABLE steps AS SELECT x, x BETWEEN 9 AND 14 AS y FROM generate_series(1, 16) x;
SELECT round(cp, 9) AS cp, leaves, round(impurity, 9) AS impurity
FROM pruning_path(cart('steps', 'y', '{"prune": "none"}'));
SELECT cp, leaves(cart('steps', 'y', jsonb_build_object('cp', cp)))
FROM unnest('{0,0.39,0.41,0.59,0.61,1}'::float8[]) cp;

-- The first split of XOR removes nothing. It stands or falls with those below, at 1/3 each.
CREATE TABLE xor AS SELECT i % 2 AS a, i / 2 % 2 AS b, i % 2 <> i / 2 % 2 AS y FROM generate_series(1, 8) i;
SELECT round(cp, 9) AS cp, leaves, impurity FROM pruning_path(cart('xor', 'y', '{"cp": 0.33}'));
SELECT * FROM pruning_path(cart('xor', 'y', '{"cp": 0.34}'));

-- Three leaves are real; a tenth of the labels is wrong.
SET client_min_messages = warning;
CREATE TABLE noisy AS
    SELECT noise(i, 1) AS a, noise(i, 2) AS b, chr(97 + noise(i, 3) % 5) AS c,
           (noise(i, 1) > 300 AND noise(i, 2) > 400) <> (noise(i, 4) < 100) AS y
    FROM generate_series(1, 1000) i;
SELECT save('full', cart('noisy', 'y', '{"prune": "none"}'));

-- A cp between two rows of the path gives the tree of the first, with its impurity.
SELECT count(*) > 10 AS is_long, bool_and(leaves(m) = leaves) AS same_leaves,
       bool_and(abs(impurity - (SELECT sum(2 * errors * (1 - errors / weight)) / 1000
                                FROM nodes(m) WHERE is_leaf)) < 1e-12) AS same_impurity
FROM (SELECT *, lead(cp, 1, 1) OVER (ORDER BY cp) AS next FROM pruning_path('full')) p,
     cart('noisy', 'y', jsonb_build_object('cp', (cp + next) / 2)) m;

-- Validation finds the real tree, whatever the seed, the threads and the order of the rows.
CREATE VIEW grid AS SELECT a, b, 'a' AS c FROM generate_series(25, 999, 50) a, generate_series(25, 999, 50) b;
SELECT prune, seed, leaves(m) BETWEEN 3 AND 25 AS is_small, leaves(model('full')) > 100 AS was_big,
       count_where('grid', 'predict($1, t)::boolean = (a > 300 AND b > 400)', m) >= 390 AS is_right,
       (SELECT sum(weight) FROM nodes(m) WHERE is_leaf) AS weight,
       m = cart('SELECT * FROM noisy ORDER BY b, a', 'y', m -> 'options') AS any_order
FROM unnest('{cost_complexity,reduced_error}'::text[]) prune, generate_series(0, 2) seed,
     cart('noisy', 'y', jsonb_build_object('prune', prune, 'seed', seed)) m;
SET decision_tree.max_threads = 1;
SELECT save('alone', cart('noisy', 'y'));
SET decision_tree.max_threads = 3;
SELECT cart('noisy', 'y') = model('alone') AS any_threads,
       leaves(model('alone')) IN (SELECT leaves FROM pruning_path('full')) AS is_on_the_path;

-- Each cp of the path gives its row's tree.
SELECT bool_and(leaves(cart('noisy', 'y', jsonb_build_object('cp', cp))) = leaves) AS each_step
FROM pruning_path('full');

-- A row with a fractional weight stays in one fold, so it cannot vouch for itself.
SELECT leaves(fit('SELECT a, b, noise(a, b) < 500 AS y, 20.5 AS w FROM noisy', 'y', weight => 'w',
                  algorithm => 'cart'));

-- Noise alone is pruned away, and a table smaller than the number of folds still trains.
SELECT leaves(cart('SELECT a, b, noise(a, b) < 500 AS y FROM noisy', 'y'));
SELECT prune, size, (SELECT sum(weight) FROM nodes(m) WHERE is_leaf) AS weight
FROM unnest('{cost_complexity,reduced_error}'::text[]) prune, generate_series(1, 3) size,
     cart(format('SELECT x, x > 1 AS y FROM generate_series(1, %s) x', size), 'y',
          jsonb_build_object('prune', prune)) m;

-- On a large table the subtree is chosen from the nodes' counts.
CREATE TABLE large AS
    SELECT a, b, (a > 30 AND b > 40) <> (noise(i, 3) < 100) AS y
    FROM generate_series(1, 100001) i, mod(i, 101) a, mod(i, 103) b;
SELECT condition, prediction FROM rules(cart('large', 'y'));

-- Other algorithms prune in these ways too, and cart in theirs.
SELECT algorithm, prune,
       leaves(fit('noisy', 'y', algorithm => algorithm, options => jsonb_build_object('prune', prune)))
       < leaves(fit('noisy', 'y', algorithm => algorithm, options => '{"prune": "none"}')) AS is_smaller
FROM (VALUES ('id3', 'cost_complexity'), ('id3', 'reduced_error'), ('cart', 'error')) v(algorithm, prune);

-- max_leaves: the third leaf goes to the side that gains more, whether it is the first or the last.
CREATE TABLE sides AS
    SELECT x, CASE WHEN x <= 2 THEN 'a' WHEN x <= 20 THEN 'b' WHEN x <= 34 THEN 'c' ELSE 'd' END AS y
    FROM generate_series(1, 40) x;
SELECT sign, condition, prediction
FROM unnest('{1,-1}'::int[]) sign,
     rules(cart(format('SELECT x * %s AS x, y FROM sides', sign), 'y', '{"max_leaves": 3, "prune": "none"}'));
SELECT bool_and(leaves(cart('noisy', 'y', jsonb_build_object('max_leaves', n, 'prune', 'none'))) = n) AS exact
FROM generate_series(1, 20) n;

\i sql/support/end.sql
