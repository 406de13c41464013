-- with_cutoff, prune_at, refresh and the option first_splits.
\i sql/support/begin.sql
SET client_min_messages = warning;
CREATE TABLE data AS
SELECT i, nullif(noise(i, 1) % 50, 7) AS x, 'k' || nullif(noise(i, 2) % 5, 4) AS kind, noise(i, 3) % 2 AS coin,
       'c' || noise(i, 6) % 3 AS junk, date '2024-01-01' + noise(i, 7) % 300 AS day,
       noise(i, 1) % 50 + noise(i, 2) % 5 * 8 + noise(i, 4) % 40 > 85 AS y,
       (noise(i, 1) % 50 + noise(i, 2) % 5 * 8 + noise(i, 5) % 30) / 40 AS three,
       (noise(i, 1) % 50 + noise(i, 2) % 5 * 8 + noise(i, 5) % 30)::float8 AS amount
FROM generate_series(1, 900) i;
CREATE VIEW first_half AS SELECT * FROM data WHERE i <= 450;
CREATE VIEW second_half AS SELECT * FROM data WHERE i > 450;
CREATE TABLE fitted AS
SELECT a AS algorithm, target, fit('first_half', target, '{x, kind}', algorithm => a,
       options => CASE WHEN a IN ('forest', 'boosting') THEN '{"trees": 5}'::jsonb ELSE '{}' END) AS model
FROM unnest('{c4.5,cart,chaid,rules,auto,forest,boosting}'::text[]) a, unnest('{y,three,amount}'::text[]) target
WHERE target <> 'amount' OR a NOT IN ('c4.5', 'rules');

-- A cutoff. The leaves of a1 have class2 in 3 of 5, 0 of 4 and 2 of 5 rows, and a row on the cutoff has the class.
SELECT c45('cases', 'class', '{"max_depth": 1, "prune": "none"}') AS stump \gset
SELECT cutoff, string_agg(prediction, ' ' ORDER BY node) AS leaves
FROM unnest('{0,0.4,0.41,0.6,0.61,1}'::float8[]) cutoff, nodes(with_cutoff(:'stump'::jsonb, 'class2', cutoff))
WHERE is_leaf GROUP BY 1 ORDER BY 1;
SELECT with_cutoff(with_cutoff(:'stump'::jsonb, 'class1', 0.1), 'class2', 0.4) = with_cutoff(:'stump'::jsonb, 'class2', 0.4) AS replaces,
       with_cutoff(:'stump'::jsonb, 'class2', 0.4) -> 'format' AS format;

-- It holds in predict, the SQL export and evaluate, at cutoffs that some rows lie on, and leaves the probabilities alone.
CREATE FUNCTION check_cutoff(model jsonb, target text, class text, OUT wrong bigint, OUT exported bigint, OUT recall_agrees boolean)
LANGUAGE plpgsql AS $$
DECLARE
    point record;
    changed jsonb;
BEGIN
    SELECT * INTO point FROM curve(model, 'second_half', class) ORDER BY abs(flagged - 0.4), cutoff LIMIT 1;
    changed := with_cutoff(model, class, point.cutoff);
    wrong := (SELECT count(*) FROM second_half t, predict_proba(model, t) p
              WHERE predict_proba(changed, t) <> p OR predict(changed, t) <> CASE WHEN (p ->> class)::float8 >= point.cutoff THEN class
                    ELSE (SELECT key FROM jsonb_each(p - class) ORDER BY round(value::numeric, 12) DESC, key LIMIT 1) END);
    exported := count_where('second_half', format('predict($1, t) <> (%s)', export(changed, 'sql')), changed);
    recall_agrees := (SELECT abs(value - point.recall) < 1e-12 FROM evaluate(changed, 'second_half') e
                      WHERE metric = 'recall' AND e.class = check_cutoff.class);
END $$;
SELECT algorithm, target, c.* FROM fitted, check_cutoff(model, target, CASE target WHEN 'y' THEN 'true' ELSE '2' END) c
WHERE target <> 'amount' ORDER BY 2, 1;

-- It goes before costs, which still choose among the other classes.
SELECT predict(with_cutoff(id3($$SELECT 1 AS x, unnest('{a,a,a,b,c}'::text[]) AS y$$, 'y', '{"costs": {"b": {"a": 9, "c": 9}, "c": {"a": 8}}}'),
                           class, cutoff), '{}')
FROM (VALUES ('a', 0.6), ('a', 0.7), ('b', 0.3)) v(class, cutoff);

SELECT refusal(format('SELECT with_cutoff(%L::jsonb, %s)', :'stump', arguments))
FROM unnest(ARRAY[$$'class2', 20$$, $$'class2', -0.1$$, $$'class2', 'NaN'$$, $$'class3', 0.5$$]) arguments;
SELECT refusal(format('SELECT with_cutoff(%L::jsonb, 1, 0.5)', model)) FROM fitted WHERE algorithm = 'cart' AND target = 'amount';
SELECT refusal($$SELECT with_cutoff(id3('SELECT 1 AS x, true AS y', 'y'), true, 0.5)$$);
SELECT refusal(format('SELECT predict(%L::jsonb, ''{}'')', :'stump'::jsonb || '{"format": 2, "cutoff": {"class": 2, "probability": 0.5}}'));

-- Pruning node 1 leaves its 5 rows in one leaf, and the later nodes move up.
SELECT c45('cases', 'class') AS tree \gset
SELECT node, parent, condition, is_leaf, prediction, weight FROM nodes(prune_at(:'tree'::jsonb, 1));
SELECT prune_at(prune_at(:'tree'::jsonb, 5), 1) -> 'trees' = :'stump'::jsonb -> 'trees' AS is_the_stump,
       prune_at(:'tree'::jsonb, 2) = :'tree'::jsonb AS leaf_stays, leaves(prune_at(:'tree'::jsonb, 0)) AS at_root;
-- The rows that do not pass the node keep their predictions, surrogates and learned NULLs included.
SELECT missing, count(*) FILTER (WHERE CASE WHEN predict_leaf(pruned, t) = 1 THEN predict_leaf(m, t) NOT BETWEEN 1 AND 1 + removed
                                            ELSE predict_value(pruned, t) <> predict_value(m, t) END) AS moved, min(removed) > 1 AS has_removed
FROM unnest('{learned,surrogate}'::text[]) missing,
     fit('data', 'amount', '{x, kind, coin}', algorithm => 'cart', options => jsonb_build_object('missing', missing)) m,
     prune_at(m, 1) pruned, CAST(2 * (leaves(m) - leaves(pruned)) AS integer) removed, data t GROUP BY 1 ORDER BY 1;
SELECT refusal(format('SELECT prune_at(%L::jsonb, %s)', :'tree', node)) FROM unnest('{8,-1}'::integer[]) node;
SELECT refusal(format('SELECT prune_at(%L::jsonb, 0)', model)) FROM fitted WHERE algorithm IN ('forest', 'rules') AND target = 'y' ORDER BY algorithm;

-- Refreshing on the training rows gives the training's counts, however NULLs were treated.
CREATE FUNCTION same_nodes(one jsonb, other jsonb) RETURNS boolean LANGUAGE sql RETURN (
    SELECT bool_and(a.condition IS NOT DISTINCT FROM b.condition AND abs(a.weight - b.weight) < 1e-6 AND abs(a.errors - b.errors) < 1e-6 * (1 + a.errors)
                    AND (a.prediction = b.prediction OR a.distribution IS NULL AND abs(a.prediction::float8 - b.prediction::float8) < 1e-6))
    FROM nodes(one) a FULL JOIN nodes(other) b USING (node));
SELECT algorithm, target, options, same_nodes(m, refresh(m, 'data'))
FROM (VALUES ('c4.5', 'y', '{}'::jsonb), ('id3', 'three', '{"missing": "drop"}'), ('cart', 'y', '{"missing": "surrogate"}'), ('cart', 'amount', '{}'),
             ('chaid', 'three', '{}'), ('auto', 'y', '{}'), ('rules', 'y', '{}')) v(algorithm, target, options),
     fit('data', target, '{x, kind}', algorithm => algorithm, options => options) m;
SELECT max(abs(predict_proba(m, t, true) - predict_proba(fresh, t, true))) < 1e-9 AS shrinks_as_auto_does
FROM fit('data', 'y', '{x, kind}') m, refresh(m, 'data') fresh, data t;

SELECT max(abs(predict_proba(m, t, true) - predict_proba(fresh, t, true))) < 1e-9 AS scales_small_weights
FROM fit('SELECT *, 0.001 AS w FROM data', 'y', '{x, kind}', weight => 'w') m, refresh(m, 'SELECT *, 0.001 AS w FROM data') fresh, data t;
SELECT refresh(refresh(model, 'data', '{"values": false}'), 'data') = refresh(model, 'data') AS only_auto_shrinks
FROM fitted WHERE algorithm = 'cart' AND target = 'y';

-- On other rows, each leaf has what GROUP BY finds there, with weights.
CREATE VIEW weighted AS SELECT *, 1 + i % 3 AS w FROM data;
SELECT count(*) > 5 AS has_leaves, bool_and(n.weight = g.weight AND abs(n.prediction::float8 - mean) < 1e-9 AND abs(errors - (squares - g.weight * mean ^ 2)) < 1e-6) AS agree
FROM fit('SELECT * FROM weighted WHERE i <= 450', 'amount', '{x, kind}', weight => 'w', algorithm => 'cart') m,
     nodes(refresh(m, 'SELECT * FROM weighted WHERE i > 450')) n,
     LATERAL (SELECT sum(w) AS weight, sum(w * amount) / sum(w) AS mean, sum(w * amount ^ 2) AS squares
              FROM weighted t WHERE i > 450 AND predict_leaf(m, t) = n.node HAVING count(*) > 0) g;

-- A leaf without rows follows its parent.
RESET client_min_messages;
SELECT show(refresh(:'stump'::jsonb, $$SELECT a1, 'class2' AS class FROM cases WHERE a1 <> 'B'$$));
SET client_min_messages = warning;

-- Only recounting changes no prediction, where no row is blended. Each tree's root then has the new rows.
SELECT algorithm, target, (SELECT array_agg(DISTINCT round(weight, 6)) FROM nodes(fresh) WHERE node = 0) AS roots,
       (SELECT count(*) FROM data t WHERE (algorithm <> 'c4.5' OR (x, kind) IS NOT NULL)
        AND CASE target WHEN 'amount' THEN predict_value(fresh, t) <> predict_value(model, t)
                        ELSE (predict(fresh, t), predict_proba(fresh, t)) <> (predict(model, t), predict_proba(model, t)) END) AS changed
FROM fitted, refresh(model, 'SELECT * FROM second_half LIMIT 40', '{"values": false}') fresh WHERE algorithm <> 'rules' ORDER BY 2, 1;
SELECT count_where('data', format('abs(predict_proba($1, t, 2) - (%s)) > 1e-12', export(fresh, 'sql', '{"class": "2"}')), fresh) AS exported
FROM fitted, refresh(model, 'SELECT * FROM second_half LIMIT 40', '{"values": false}') fresh WHERE algorithm = 'c4.5' AND target = 'three';

SELECT refusal(format('SELECT refresh(%L::jsonb, %L, %L)', model, source, options))
FROM (VALUES (1, 'forest', 'y', 'data', '{}'), (2, 'rules', 'y', 'data', '{"values": false}'), (3, 'cart', 'y', 'data', '{"value": false}'),
             (4, 'cart', 'y', 'data', '{"values": 0}'), (5, 'cart', 'y', 'SELECT * FROM data LIMIT 0', '{}'),
             (6, 'cart', 'y', 'SELECT x, kind FROM data', '{}'), (7, 'cart', 'three', 'SELECT x, kind, 9 AS three FROM data', '{}'),
             (8, 'cart', 'amount', $$SELECT x, kind, 'infinity'::float8 AS amount FROM data$$, '{}')) v(n, algorithm, target, source, options)
JOIN fitted USING (algorithm, target) ORDER BY n;

-- The first splits are on columns that are noise. They survive every pruning, and the signal is found below.
CREATE FUNCTION tested_at(model jsonb, level integer) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(DISTINCT feature, ',') FROM nodes(model) WHERE depth = level);
SELECT algorithm, target, options, tested_at(m, 0) AS root, tested_at(m, 1) AS second, tested_at(m, 2) ~ 'x|kind' AS third
FROM (VALUES ('id3', 'y', '{}'::jsonb), ('c4.5', 'three', '{}'), ('c4.5', 'three', '{"subtree_raising": false}'), ('cart', 'y', '{}'), ('cart', 'y', '{"cp": 1}'),
             ('cart', 'y', '{"prune": "reduced_error"}'), ('cart', 'y', '{"max_leaves": 4}'), ('chaid', 'y', '{"min_leaf": 10}'),
             ('chaid', 'amount', '{"min_leaf": 10}'), ('auto', 'y', '{}'), ('auto', 'y', '{"max_leaves": 4}'), ('auto', 'amount', '{}')) v(algorithm, target, options),
     fit('data', target, '{x, kind, coin, junk}', algorithm => algorithm, options => options || '{"first_splits": ["coin", "junk"]}') m;
SELECT tested_at(fit('data', 'y', '{x, day}', options => '{"first_splits": ["day"]}'), 0) AS by_any_part;

RESET client_min_messages;
SELECT tested_at(fit('data', 'y', '{x, coin}', options => '{"first_splits": ["coin", "coin"]}'), 1) AS where_it_is_constant;
SELECT refusal(format('SELECT fit(''data'', ''y'', ''{x, coin}'', algorithm => %L, options => %L)', algorithm, options))
FROM (VALUES ('auto', '{"first_splits": ["cion"]}'), ('auto', '{"first_splits": "coin"}'), ('forest', '{"first_splits": ["coin"]}'),
             ('auto', '{"first_splits": ["coin", "x"], "max_depth": 1}')) v(algorithm, options);

-- Beyond memory the tree is the same, and so are its summaries.
CREATE TABLE large AS SELECT hashint4(i) % 1000 AS x, nullif(i % 7, 3) AS coin, 'k' || i % 11 AS kind, hashint4(i) % 1000 + hashint4(-i) % 900 > 0 AS y
FROM generate_series(1, 100100) i;
ANALYZE large;
SELECT fit('large', 'y', options => '{"first_splits": ["kind", "coin"], "max_depth": 4}') AS in_memory \gset
SET decision_tree.memory_limit = '2MB';
SELECT fit('large', 'y', options => '{"first_splits": ["kind", "coin"], "max_depth": 4}') = :'in_memory' AS is_equal,
       last_run() ->> 'engine' <> 'memory' AS is_elsewhere, tested_at(:'in_memory', 0) AS root, tested_at(:'in_memory', 1) AS second;
RESET decision_tree.memory_limit;
\i sql/support/end.sql
