-- The export sql and the conditions of rules, for models whose files do not know the columns' types.
\i sql/support/begin.sql

-- The first threshold lies between the real 5.15 and the double 5.15. The decision type 4 makes 0
-- missing, and 8 only NaN.
CREATE FUNCTION lightgbm(decision integer, categories jsonb = '{"colour": ["red", "green", "blue"]}')
RETURNS jsonb LANGUAGE sql RETURN import(format('tree
version=v4
num_class=1
num_tree_per_iteration=1
max_feature_idx=2
objective=regression
feature_names=x colour code
feature_infos=[-9:9] 0:1:2 0:1:2

Tree=0
num_leaves=4
num_cat=2
split_feature=0 1 2
split_gain=1 1 1
threshold=5.1500000000000012 0 1
decision_type=%s 1 1
left_child=1 -1 -3
right_child=2 -2 -4
leaf_value=1 2 4 8
leaf_weight=1 1 1 1
leaf_count=1 1 1 1
cat_boundaries=0 1 2
cat_threshold=5 2
shrinkage=1


end of trees
end of parameters
', decision), options => jsonb_build_object('categories', categories));

CREATE FUNCTION xgboost(objective text) RETURNS jsonb LANGUAGE sql RETURN import(jsonb_build_object(
    'version', '[2, 1, 0]'::jsonb,
    'learner', jsonb_build_object(
        'feature_names', '["x"]'::jsonb, 'feature_types', '["float"]'::jsonb,
        'objective', jsonb_build_object('name', objective),
        'learner_model_param',
        '{"base_score": "3E-1", "num_class": "0", "num_feature": "1", "num_target": "1"}'::jsonb,
        'gradient_booster', jsonb_build_object('name', 'gbtree', 'model', (
            SELECT jsonb_build_object('tree_info', jsonb_agg(0), 'trees', jsonb_agg(
                '{"left_children": [1, -1, -1], "right_children": [2, -1, -1], "split_indices": [0, 0, 0],
                  "split_type": [0, 0, 0], "sum_hessian": [2, 1, 1], "loss_changes": [1, 0, 0],
                  "categories": [], "categories_nodes": [], "categories_segments": [], "categories_sizes": [],
                  "tree_param": {"num_nodes": "3", "size_leaf_vector": "1"}}'::jsonb
                || jsonb_build_object('default_left', ARRAY[i % 2, 0, 0], 'split_conditions',
                                      ARRAY[i * 0.515, noise(i, 1) / 1e4, noise(i, 2) / -1e4]) ORDER BY i))
            FROM generate_series(1, 20) i))))::text);

SELECT export(lightgbm(4), 'sql');

CREATE TYPE shade AS ENUM ('red', 'green', 'pink');
CREATE TABLE inputs AS
    SELECT * FROM unnest('{NULL,NaN,-Infinity,Infinity,-1,-1e-35,0,1e-36,1e-30,5.149999,5.15,5.150001,6}'::float8[]) x,
                  unnest('{NULL,red,green,pink}'::text[]) colour, unnest('{NULL,NaN,0,1,1.5,7}'::float8[]) code;
CREATE FUNCTION typed(type text) RETURNS text LANGUAGE sql RETURN format(
    '(SELECT x::%1$s, code::%1$s, colour::%2$s FROM inputs WHERE %3$s)', type,
    CASE type WHEN 'real' THEN 'shade' ELSE 'text' END,
    CASE WHEN type ~ 'int' THEN 'coalesce(abs(x), 0) + coalesce(code, 0) < 99' ELSE 'true' END);
CREATE TABLE types AS SELECT unnest('{integer,bigint,numeric,real,float8}'::text[]) AS type;

-- The dialect standard adds XGBoost's trees in 64 bits, and postgresql in 32 as predict does.
SELECT name, sum(count_where(typed(type), format('%s IS DISTINCT FROM %s', export(m, 'sql', options), call), m))
           AS postgresql,
       sum(count_where(typed(type), format('(abs(%s - %s) < 1e-6) IS NOT TRUE',
                                           export(m, 'sql', options || '{"dialect": "standard"}'), call), m))
           AS standard
FROM (VALUES ('zero is missing', lightgbm(4), '{}'::jsonb, 'predict_value($1, t)'),
             ('lightgbm', lightgbm(8), '{}', 'predict_value($1, t)'),
             ('xgboost', xgboost('reg:squarederror'), '{}', 'predict_value($1, t)'),
             ('xgboost, log', xgboost('count:poisson'), '{}', 'predict_value($1, t)'),
             ('xgboost, classes', xgboost('binary:logistic'), '{"class": 1}', 'predict_proba($1, t, 1)'))
         v(name, m, options, call), types
GROUP BY 1 ORDER BY 1;

SELECT export(lightgbm(4), 'sql') AS expression \gset
CREATE TABLE generated (x real, colour text, code integer, y float8 GENERATED ALWAYS AS (:expression) STORED);
INSERT INTO generated VALUES (5.15, 'red', 1), (0, 'red', 1) RETURNING y;

-- Padded names match without their padding, and 32-bit names match whatever rounds to them.
CREATE TABLE named AS
    SELECT * FROM unnest('{1,9}'::float8[]) x, unnest('{NULL,US,"US ","US   ",GBR," US",""}'::text[]) colour,
                  unnest('{NULL,NaN,0.1,0.10000000149011612,0.100000002,0.10000001,2.5}'::float8[]) code;
SELECT text_type, number_type,
       count_where(source, format('%s IS DISTINCT FROM predict_value($1, t)', export(m, 'sql')), m) AS postgresql,
       count_where(source, format('%s IS DISTINCT FROM predict_value($1, t)',
                                  export(m, 'sql', '{"dialect": "standard"}')), m) AS standard
FROM lightgbm(8, '{"colour": ["US ", "GBR", "   "], "code": [2.5, 0.10000000149011612, 3]}') m,
     unnest('{text,char(3)}'::text[]) text_type, unnest('{real,float8,numeric}'::text[]) number_type,
     format('(SELECT x, colour::%s, code::%s FROM named)', text_type, number_type) source;

-- A single tree has rules. Without weights, they have no support.
CREATE TABLE tree AS
    SELECT m || jsonb_build_object('format', 2, 'features', '[{"name": "x", "type": "double precision", "ordered": true},
            {"name": "colour", "type": "text", "ordered": false, "categories": ["blue", "red"]}]'::jsonb,
        'imported', '{"format": "onnx", "weights": "none", "single_precision": false}'::jsonb) AS m
    FROM cart($$SELECT x::float8, colour, x > 5.15 AND colour = 'blue' AS y
                FROM unnest('{4,5.1,5.2}'::numeric[]) x, unnest('{blue,red}'::text[]) colour$$, 'y',
              '{"min_leaf": 1, "min_split": 2, "prune": "none", "missing": "learned"}') m;
SELECT r.* FROM tree, rules(m) r;
SELECT type, bool_and(count_where(typed(type), condition) > 0) FILTER (WHERE prediction = 'false') AS are_met,
       sum(count_where(typed(type), format('%s AND x::float8 <> ''NaN'' AND predict($1, t) <> %L', condition,
                                           prediction), m)) AS wrong
FROM types, tree, rules(m) GROUP BY 1 ORDER BY 1;

CREATE TABLE named_tree AS
    SELECT m || '{"format": 2, "imported": {"format": "onnx", "weights": "none", "single_precision": false}}' AS m
    FROM cart($$SELECT colour, code, colour = 'US' AND code < 1 AS y
                FROM unnest('{US,GBR}'::char(3)[]) colour, unnest('{0.1,2.5}'::real[]) code$$, 'y',
              '{"min_leaf": 1, "min_split": 2, "prune": "none", "missing": "learned", "categorical": ["code"]}') m;
SELECT condition, prediction, count_where('named', condition) AS met,
       count_where('named', format('%s AND predict($1, t) <> %L', condition, prediction), m) AS wrong
FROM named_tree, rules(m);

\i sql/support/end.sql
