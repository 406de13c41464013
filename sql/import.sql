-- import, on small files of LightGBM and XGBoost, with the predictions that those libraries gave.
\i sql/support/begin.sql
\set ECHO none
\set listing `cd tests/fixtures && for f in lightgbm/*.[tj]* xgboost/*.[ju]*; do echo "$f $(base64 -w0 $f)"; done`
CREATE TABLE files AS
SELECT split_part(line, ' ', 1) AS name, decode(split_part(line, ' ', 2), 'base64') AS content
FROM string_to_table(:'listing', E'\n') line;
\set ECHO all
CREATE FUNCTION file(wanted text) RETURNS text LANGUAGE sql
    RETURN (SELECT convert_from(content, 'UTF8') FROM files WHERE name = wanted);
CREATE TABLE recorded (x float8, n float8, colour text, file text, outputs jsonb);
\copy recorded FROM 'tests/fixtures/lightgbm/predictions.csv' (FORMAT csv, HEADER)
UPDATE recorded SET file = 'lightgbm/' || file;
\copy recorded FROM 'tests/fixtures/xgboost/predictions.csv' (FORMAT csv, HEADER)
UPDATE recorded SET file = 'xgboost/' || file WHERE file NOT LIKE '%/%';

-- Most rows have a value on a threshold, or a step beside one. Of two classes, the second is recorded.
CREATE TABLE imported AS SELECT name, import(content) AS m FROM files;
SELECT name, m ->> 'link' AS link, m -> 'classes' AS classes, m #>> '{loss, name}' AS loss,
       count(*) > 30 AS has_rows,
       max(abs(theirs::float8 - CASE WHEN m ->> 'task' = 'regression' THEN predict_value(m, r)
                                     WHEN m ->> 'link' = 'logistic' THEN predict_proba(m, r, 1)
                                     ELSE predict_proba(m, r, place - 1) END))
       / max(abs(theirs::float8)) < CASE WHEN name LIKE 'l%' THEN 1e-12 ELSE 1e-6 END AS agrees
FROM imported JOIN recorded r ON file = name, jsonb_array_elements(outputs) WITH ORDINALITY o(theirs, place)
GROUP BY 1, 2, 3, 4 ORDER BY 1;
SELECT name, m -> 'imported' AS imported, m -> 'features' AS features FROM imported
WHERE name IN ('lightgbm/zeros.txt', 'xgboost/binary.json') ORDER BY 1;

-- A file as people save it gives the same model.
SELECT name, bool_and(import(changed) = m) AS is_same
FROM imported, file(name) f,
     unnest(ARRAY[f, replace(f, E'\n', E'\r\n'), U&'\FEFF' || f, E'\n ' || f || E'\n\n', rtrim(f, E'\n'),
                  CASE WHEN name LIKE '%.json' THEN jsonb_pretty(f::jsonb) ELSE f END]) changed
WHERE name IN ('lightgbm/binary.txt', 'lightgbm/classes.json', 'xgboost/binary.json') GROUP BY 1 ORDER BY 1;

-- Worked out by hand. The 32-bit numbers around 2 are 2 - 2^-23 and 2, and a tie rounds to 2.
CREATE FUNCTION stump(attributes text = '', condition text = '2') RETURNS text LANGUAGE sql
RETURN format($${"version": [1, 7, 0], "learner": {"attributes": {%s}, "feature_names": ["f0"],
    "objective": {"name": "reg:squarederror"},
    "learner_model_param": {"base_score": "1E2", "num_class": "0", "num_feature": "1"},
    "gradient_booster": {"name": "gbtree", "model": {"gbtree_model_param": {"num_parallel_tree": "1"},
    "tree_info": [0, 0], "trees": [%2$s, %2$s]}}}}$$, attributes, format($${"tree_param": {},
    "left_children": [1, -1, -1], "right_children": [2, -1, -1], "split_indices": [0, 0, 0],
    "split_conditions": [%s, 1, 10], "default_left": [true, false, false],
    "loss_changes": [8, 0, 0], "sum_hessian": [4, 1, 3]}$$, condition));
SELECT f0, predict_value(import(stump()), t) AS whole, predict_value(import(stump('"best_iteration": "0"')), t) AS best,
       predict_value(import(stump('"best_iteration": "0"'), 'XGBoost', '{"best_iteration": false}'), t) AS not_best,
       predict_value(import(stump(condition => '-Infinity')), t) AS only_nulls_left
FROM (SELECT unnest(ARRAY[2, 2 - 2::float8 ^ -24, 2 - 2::float8 ^ -24 - 2::float8 ^ -52, '-Infinity', 'NaN', NULL]) AS f0) t;

-- The fields of a ROW are named f1 and so on, which must not pass for unnamed features.
SELECT refusal($$SELECT predict_value(import(replace(replace(replace(stump(), '["f0"]', '[]'), '"num_feature": "1"', '"num_feature": "2"'),
                                                     '"split_indices": [0', '"split_indices": [1')), ROW(1, 2))$$);

-- A number may be a boolean, or stand for a category.
SELECT predict_value(import(stump(condition => '0.5')), '{"f0": true}') AS true_is_1,
       predict_value(import(stump(condition => '0.5')), t) AS false_is_0 FROM (SELECT false AS f0) t;
SELECT size, predict_value(import(stump(), NULL, '{"features": ["size"], "categories": {"size": ["s", "m", "l"]}}'), t)
FROM (SELECT unnest(ARRAY['s', 'm', 'l', 'new', NULL]) AS size) t;

-- Names as Python reads them: the padding of a char(n), the digits of a widened real, and its own spellings.
CREATE FUNCTION named(categories jsonb) RETURNS jsonb LANGUAGE sql
    RETURN import(stump(condition => '1'), NULL, jsonb_build_object('categories', jsonb_build_object('f0', categories)));
SELECT predict_value(named('["missing", "US ", "GBR"]'), t) FROM (SELECT 'US'::char(3) AS f0) t;
SELECT predict_value(named('["US ", "UK ", "GBR", "missing", "other"]'), t) FROM (SELECT 'UK'::char(3) AS f0) t;
SELECT refusal($$SELECT predict_value(named('["NA", "US ", "NA "]'), t) FROM (SELECT 'US'::char(3) AS f0) t$$);
SELECT named('["Paris ", "Rome", "Ulm"]') #> '{features, 0, categories}' AS not_padding;
SELECT predict_value(named('[0.10000000149011612, 2.700000047683716]'), t) FROM (SELECT 2.7::real AS f0) t;
SELECT refusal($$SELECT predict_value(named('["False", "True"]'), t) FROM (SELECT true AS f0) t$$);
SELECT refusal($$SELECT predict_value(named('["1.0", "1.5"]'), t) FROM (SELECT 1::float8 AS f0) t$$);
SELECT refusal($$SELECT predict_value(named('["10", "02"]'), t) FROM (SELECT 2 AS f0) t$$);
SELECT f0, predict_value(named('["1", "2"]'), t) FROM generate_series(2, 3) f, LATERAL (SELECT f AS f0) t;

SELECT import(file('xgboost/binary.json'), NULL, '{"classes": ["no ", "yes"]}') -> 'classes' AS as_given;
SELECT actual, predicted
FROM import(file('xgboost/binary.json'), NULL, '{"classes": ["no ", "yes"]}') m,
     confusion_matrix(with_cutoff(m, 'no ', 0), $$SELECT 1 AS x, 1 AS n, 'red' AS colour, 'no'::char(3) AS target$$);

-- Classes keep the file's meaning in any order.
SELECT count(*) FILTER (WHERE predict_proba(named, r, 'a') <> predict_proba(m, r, 1)
                           OR predict_proba(named, r, 'z') <> predict_proba(m, r, 0)) AS differing,
       min(named ->> 'positive') AS positive, min(named #>> '{target, name}') AS target
FROM imported JOIN recorded r ON file = name, import(file(name), options => '{"classes": ["z", "a"], "target": "y"}') named
WHERE name LIKE '%/binary.%';
SELECT max(abs(predict_proba(named, r, 'a') - predict_proba(m, r, 2))) < 1e-15 AS is_third
FROM imported JOIN files USING (name) JOIN recorded r ON file = name,
     import(content, options => '{"classes": ["m", "z", "a"]}') named
WHERE name LIKE '%/classes.%';

SELECT options, refusal(format('SELECT import(file(''xgboost/binary.json''), NULL, %L)', options))
FROM unnest(ARRAY['{"feature": []}', '{"features": ["a"]}', '{"features": ["a", "a", "b"]}', '{"features": [1, 2, 3]}',
                  '{"classes": [1, 2, 3]}', '{"classes": [1, "a"]}', '{"classes": [1, 1]}', '{"target": "x"}',
                  '{"categories": {"color": ["a"]}}', '{"categories": {"colour": ["a"]}}', '[]']) options;
SELECT refusal($$SELECT import(stump(), NULL, '{"classes": [0, 1]}')$$);
SELECT refusal($$SELECT import(stump(), 'onnx')$$);
SELECT refusal($$SELECT import(NULL)$$);
SELECT refusal($$SELECT import(id3('lenses', 'lens')::text)$$);
SELECT refusal(format('SELECT save(''m'', %L)', file(name))) FROM files WHERE name IN ('lightgbm/classes.json', 'xgboost/binary.json');

-- Other kinds of file.
SELECT refusal(format('SELECT import(%L::bytea)', content))
FROM unnest(ARRAY['', 'model.txt', '\x80049500', '\x1f8b08', '\xfffe7400', '\xc328', '{"a": 1}', '[{"nodeid": 0}]',
                  'binf' || decode(rpad(repeat('00', 20) || '0100000006', 272, '0'), 'hex')
                         || '\x0a00000000000000' || 'reg:linear' || '\x0600000000000000' || 'gbtree']::bytea[]) content;

-- Changed files.
SELECT old, new, split_part(refusal(format('SELECT import(%L)', regexp_replace(file(name), old, new))), E'\n', 1) AS refusal
FROM (VALUES ('lightgbm/binary.txt', 'version=v4', 'version=v5'), ('lightgbm/binary.txt', 'version=v4', ''),
             ('lightgbm/binary.txt', 'is_linear=0', 'is_linear=1'), ('lightgbm/binary.txt', '=binary', '=novel'),
             ('lightgbm/binary.txt', 'num_leaves=5', 'num_leaves=4000000000'),
             ('lightgbm/binary.txt', 'left_child=[^ ]+', 'left_child=0'),
             ('lightgbm/binary.txt', 'left_child=[^ ]+', 'left_child=-99'),
             ('lightgbm/binary.txt', 'split_feature=\d', 'split_feature=3'),
             ('lightgbm/binary.txt', 'leaf_value=[^ ]+', 'leaf_value=nan'),
             ('lightgbm/binary.txt', 'max_feature_idx=2', 'max_feature_idx=2000000000'),
             ('lightgbm/binary.txt', 'Tree=1', 'Tree=2'), ('lightgbm/binary.txt', '"red"', '"\\u0000"'),
             ('xgboost/binary.json', '"version":\[3', '"version":[4'), ('xgboost/binary.json', '"name":"gbtree"', '"name":"gblinear"'),
             ('xgboost/binary.json', '"version":\[3,4', '"version":[3,2'),
             ('xgboost/binary.json', 'binary:logistic', 'binary:hinge'),
             ('xgboost/binary.json', '"base_score":"[^"]*"', '"base_score":"2"'),
             ('xgboost/binary.json', '"num_feature":"3","num_target"', '"num_feature":"2000000000","num_target"'),
             ('xgboost/binary.json', '"tree_info":\[0', '"tree_info":[1'),
             ('xgboost/binary.json', '"left_children":\[1', '"left_children":[2')) t(name, old, new);

-- A file that was cut short is refused, unless it ends where one of LightGBM's command line does.
SELECT name, state_of(format('SELECT import(%L::bytea)', substr(content, 1, size))) AS state,
       bool_and(rtrim(encode(substr(content, 1, size), 'escape'), E'\n') LIKE '%end of parameters') AS ends_as_a_whole_one
FROM files, generate_series(0, length(content) - 2) size
WHERE name IN ('lightgbm/binary.txt', 'xgboost/binary.json', 'xgboost/classes.ubj') GROUP BY 1, 2 ORDER BY 1, 2;

-- Small files that would be huge in memory, and large ones.
SELECT refusal($$SELECT import('{U' || '\x01'::bytea || 'a[$Z#L' || '\x7fffffffffffffff'::bytea)$$);
SELECT refusal($$SELECT import('{"a":' || repeat('[', 1000000))$$);
SET decision_tree.memory_limit = '2MB';
SELECT refusal($$SELECT import('{"a":[' || repeat('0,', 200000) || '0]}')$$);
SELECT refusal($$SELECT import(replace(file('lightgbm/binary.txt'), 'leaf_value=', 'leaf_value=' || repeat('0 ', 400000)))$$);
SELECT import(file('lightgbm/binary.txt')) IS NOT NULL AS memory_is_free_again;
RESET decision_tree.memory_limit;

-- What a stored model says of its import is checked.
SELECT split_part(refusal(format('SELECT save(''m'', %L)', jsonb_set(m, path::text[], value::jsonb))), E'\n', 1) AS refusal
FROM imported, (VALUES ('{imported, weights}', '"some"'), ('{base, 0}', '1e31'), ('{features, 0, type}', '"real"'),
                       ('{features, 2, zero_is_missing}', 'true')) t(path, value)
WHERE name = 'xgboost/binary.json';

\i sql/support/end.sql
