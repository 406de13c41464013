\set ECHO none
-- Small files of other tools, models like those from ONNX, and rows for them.

-- Tree 0 sends x <= 5 on to a test of colour in (1, 3), but 0 and NULL to the right. Tree 1 tests colour = 2.
CREATE FUNCTION lightgbm(options jsonb = '{"features": ["x", "colour", "spare"], "target": "y"}') RETURNS jsonb LANGUAGE sql
RETURN import('tree
version=v4
num_tree_per_iteration=1
max_feature_idx=2
objective=binary sigmoid:1
feature_names=Column_0 Column_1 Column_2
feature_infos=[0:9] 0:1:2:3:4 none

Tree=0
num_leaves=3
num_cat=1
split_feature=0 1
split_gain=12 3
threshold=5 0
decision_type=4 1
left_child=1 -1
right_child=-3 -2
leaf_value=-2 1 2
leaf_count=2 2 4
cat_boundaries=0 1
cat_threshold=10

Tree=1
num_leaves=2
num_cat=1
split_feature=1
split_gain=1
threshold=0
decision_type=1
left_child=-1
right_child=-2
leaf_value=0.5 -0.5
leaf_count=2 6
cat_boundaries=0 1
cat_threshold=4

end of trees
end of parameters
', options => options);

-- Its one tree tests x < 0.5, and then colour < 2.5 on the right.
CREATE FUNCTION xgboost() RETURNS jsonb LANGUAGE sql
RETURN import('{"version": [2, 1, 0], "learner": {
    "feature_names": ["x", "colour"], "objective": {"name": "reg:squarederror"},
    "learner_model_param": {"base_score": "10", "num_class": "0", "num_feature": "2"},
    "gradient_booster": {"name": "gbtree", "model": {"tree_info": [0], "trees": [{
        "tree_param": {}, "left_children": [1, -1, 3, -1, -1], "right_children": [2, -1, 4, -1, -1],
        "split_indices": [0, 0, 1, 0, 0], "split_conditions": [0.5, -4, 2.5, 2, 6], "default_left": [1, 0, 0, 0, 0],
        "loss_changes": [30, 0, 10, 0, 0], "sum_hessian": [2.5, 0.5, 2, 1.5, 0.5]}]}}}}', options => '{"target": "amount"}');

-- The trees test x <= 5, and then x <= 2 on the left. Each leaf weighs 1, and nothing else is known.
CREATE FUNCTION weightless(algorithm text, target text) RETURNS jsonb LANGUAGE sql
RETURN (SELECT jsonb_build_object(
            'format', 2, 'algorithm', algorithm, 'weight', NULL, 'options', '{"missing": "learned", "unseen": "missing"}'::jsonb,
            'imported', '{"format": "onnx", "weights": "none", "single_precision": false}'::jsonb,
            'task', CASE target WHEN 'y' THEN 'classification' ELSE 'regression' END,
            'target', jsonb_build_object('name', target, 'type', CASE target WHEN 'y' THEN 'integer' ELSE 'double precision' END),
            'classes', CASE target WHEN 'y' THEN '["0", "1"]'::jsonb ELSE '[]' END,
            'features', '[{"name": "x", "type": "double precision", "ordered": true}]'::jsonb,
            'link', CASE target WHEN 'y' THEN 'logistic' ELSE 'identity' END, 'base', '[0]'::jsonb,
            'trees', CASE algorithm WHEN 'cart' THEN jsonb_build_array(tree) ELSE jsonb_build_array(tree, tree) END)
        FROM jsonb_set('{"parent": [null, 0, 1, 1, 0], "branch": [null, "5", "2", null, null], "feature": [0, 0, null, null, null],
                         "unknown": [4, 3, null, null, null], "gain": [0, 0, null, null, null], "weight": [3, 2, 1, 1, 1],
                         "squared_error": [0, 0, 0, 0, 0]}', '{value}',
                       CASE WHEN target = 'y' AND algorithm <> 'boosting' THEN '[[1.5, 1.5], [1.25, 0.75], [1, 0], [0.25, 0.75], [0.25, 0.75]]'::jsonb
                            ELSE '[6, 3, 0, 6, 12]' END) tree);

CREATE TABLE eight(x, colour, spare, y, amount) AS
VALUES (0, 1, 'a', 1, 2::float8), (1, 1, 'b', 0, 2), (2, 3, 'a', 0, 2), (4, 2, 'b', 1, 6),
       (6, 4, 'a', 1, 10), (7, 2, 'b', 1, 10), (9, NULL, 'a', 0, 14), (NULL, 0, 'b', 1, 14);
\set ECHO all
