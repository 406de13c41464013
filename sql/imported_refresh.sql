-- refresh supplies the weights and the summaries that a model lacks.
\i sql/support/begin.sql
\i sql/support/imported.sql
SET client_min_messages = warning;
CREATE FUNCTION recounted(model jsonb, source text = 'eight') RETURNS jsonb LANGUAGE sql RETURN refresh(model, source, '{"values": false}');
CREATE FUNCTION counts(model jsonb) RETURNS TABLE (node integer, prediction text, weight numeric, errors numeric, gain numeric) LANGUAGE sql
    AS 'SELECT node, prediction, round(weight, 6), round(errors, 6), round(gain, 6) FROM nodes(model) WHERE tree = 0';

-- The leaves of 0, 6 and 12 get the amounts {2, 2, 2}, {6} and {10, 10, 14, 14}. So node 1 predicts 6 / 4, and the root 54 / 8.
-- The means are 2 and 6 about 3, which gains 3, and 3 and 12 about 7.5, which gains 4.5 squared.
SELECT * FROM counts(recounted(weightless('cart', 'amount')));
-- A boosted tree's own values count: 0 and 6 about 1.5, and 1.5 and 12 about 6.75.
SELECT * FROM counts(recounted(weightless('boosting', 'amount')));
-- The classes are {1, 0, 0}, {1} and {1, 1, 0, 1}. Gini's impurity falls from 1/2 to 1/3 at node 1, and from 15/32 to 14/32 at the root.
SELECT * FROM counts(recounted(weightless('forest', 'y')));
SELECT m -> 'imported' ->> 'weights' AS weights, m #> '{trees,0,probabilities}' AS probabilities, explain(m, '{"x": 1}') -> 'baseline' AS baseline,
       show(m, 0), predict_proba(prune_at(m, 1), '{"x": 1}', 1) AS pruned
FROM recounted(weightless('cart', 'y')) m;
-- With values, the leaves take the means.
SELECT * FROM counts(refresh(weightless('cart', 'amount'), 'eight'));
-- A branch without rows gains nothing, and does not move its parent.
SELECT node, round(prediction::float8, 6), weight, gain FROM counts(recounted(weightless('boosting', 'amount'), 'SELECT * FROM eight WHERE x > 2'));

-- Hessians become rows, and the splits keep their gains of 30 and 10.
SELECT node, weight, round(weight * gain, 3) AS whole_gain FROM counts(recounted(xgboost()));
SELECT export(recounted(xgboost()), 'svg', '{"tree": 0}') ~ '3 leaves, 8 rows \(imported from XGBoost\)' AS has_rows;

-- No prediction changes, even where no row came, and all that was refused now works.
CREATE TABLE imported AS
SELECT weightless(algorithm, target) AS model FROM unnest('{cart,forest,boosting}'::text[]) algorithm, unnest('{y,amount}'::text[]) target
UNION ALL VALUES (lightgbm()), (xgboost());
SELECT count(*) FILTER (WHERE CASE model ->> 'task' WHEN 'regression' THEN predict_value(fresh, t) <> predict_value(model, t)
                                   ELSE (predict(fresh, t), predict_proba(fresh, t)) <> (predict(model, t), predict_proba(model, t)) END) AS changed,
       count(*), count(explain(fresh, t) -> 'contributions') AS explained
FROM imported, unnest(ARRAY['eight', 'SELECT * FROM eight LIMIT 1']) source, recounted(model, source) fresh, eight t;
SELECT count(export(fresh, 'html', '{"tree": 0}')) AS pages, count(export(fresh, 'svg', '{"tree": 0, "max_depth": 1}')) AS pictures,
       min((SELECT round(sum(importance), 6) FROM importance(fresh))) AS importance, max((SELECT round(max(psi), 6) FROM drift(fresh, 'eight'))) AS psi
FROM imported, recounted(model) fresh;

-- The 0 of x counts as NULL, and the colours 0 and 4 as unseen. The file took "spare" for a number, so its text is left out.
SELECT refusal($$SELECT drift(lightgbm(), 'eight')$$);
SELECT jsonb_array_elements(recounted(lightgbm()) #> '{summaries,features}');
SELECT feature, nulls_then, nulls_now, unseen_then, unseen_now
FROM drift(recounted(lightgbm(), 'SELECT x, colour, y, amount AS spare FROM eight'), 'SELECT 0 AS x, 9 AS colour, 3 AS spare') ORDER BY 1;
-- Those were not the training rows, and a second refresh keeps them.
SELECT save('m', recounted(lightgbm()));
SELECT "rows", recounted(model('m'), 'SELECT * FROM eight LIMIT 2') #> '{summaries,rows}' AS summarized FROM catalog();
SELECT drop_model('m');

-- A model of version 1.0.0 gets summaries that tell drift from none, as training's own do.
CREATE VIEW many AS
SELECT i, nullif(noise(i, 1), 7) + i * 1e-6::float8 AS x, 'k' || noise(i, 2) % 60 / (1 + noise(i, 3) % 2 * 20) AS kind, date '2024-01-01' + noise(i, 4) % 300 AS day,
       1 + i % 3 AS w, noise(i, 1) + noise(i, 5) / 3 > 600 AS y, noise(i, 1) / 334 AS three, 1e9::float8 + noise(i, 1) + noise(i, 5) / 3 AS amount
FROM generate_series(1, 40000) i;
CREATE TABLE earlier AS SELECT * FROM many WHERE i <= 36000;
CREATE TABLE later AS SELECT * FROM many WHERE i > 36000;
SELECT algorithm, target, (SELECT max(psi) < 0.02 FROM drift(fresh, 'later')) AS is_calm,
       (SELECT string_agg(feature, ' ' ORDER BY feature) FROM drift(fresh, 'SELECT x / 2 AS x, kind, day, w FROM later') WHERE psi > 0.25) AS moved
FROM (VALUES ('cart', 'y', '{"max_depth": 2}'::jsonb), ('rules', 'y', '{"max_depth": 2}'), ('forest', 'three', '{"trees": 3}'),
             ('boosting', 'y', '{"trees": 20}'), ('boosting', 'amount', '{"trees": 20}')) v(algorithm, target, options),
     fit('SELECT * FROM earlier WHERE i <= 2000', target, '{x, kind, day}', weight => 'w', algorithm => algorithm, options => options) m,
     refresh(m - 'summaries', 'earlier', jsonb_build_object('values', algorithm = 'rules')) fresh;
-- The memory does not grow with the rows.
SET decision_tree.memory_limit = '2MB';
SELECT s -> 'rows' AS rows, jsonb_array_length(s #> '{features,0,up_to}') BETWEEN 9 AND 11 AS has_deciles
FROM jsonb_extract_path(recounted(weightless('boosting', 'amount'), 'SELECT i / 7.0::float8 AS x, 0 AS amount FROM generate_series(1, 400000) i'), 'summaries') s;
RESET decision_tree.memory_limit;
\i sql/support/end.sql
