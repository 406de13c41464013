-- Trains on the view "data", and prints the tree, some predictions and a cross-validated score.
-- Variables: target, options.

SELECT algorithm, row_count, rows_skipped, excluded, leaves, depth
FROM decision_tree.train('demo', source => 'data', target => :'target', options => :'options',
                         exclude => ARRAY(SELECT name::text FROM left_out));

SELECT decision_tree.show('demo');

-- Ordered by a hash, because the first rows of a sorted file would all be of one class.
CREATE VIEW sample AS SELECT * FROM data d ORDER BY md5(ROW(d.*)::text) LIMIT 10;

SELECT decision_tree.model('demo') ->> 'task' = 'regression' AS is_regression \gset
\if :is_regression
    \set predict predict_value
\else
    \set predict predict
\endif

SELECT left(ROW(s.*)::text, 60) AS "row", s.:"target" AS actual,
       decision_tree.:predict('demo', s.*) AS predicted
FROM sample s;

-- Training has given the same notices. Its own score is not held out on a large table.
SET client_min_messages = warning;
SELECT least(count(:"target"), 5) AS folds, count(:"target") > 1 AS can_be_divided FROM data \gset
\if :can_be_divided
    SELECT metric AS "cross-validated", round(value::numeric, 4) AS score,
           round(stddev::numeric, 4) AS "stddev over folds"
    FROM decision_tree.cross_validate('data', :'target', options => :'options', folds => :folds,
                                      exclude => ARRAY(SELECT name::text FROM left_out))
    WHERE class IS NULL AND metric IN ('accuracy', 'balanced_accuracy', 'auc', 'rmse', 'mae', 'r2');
\endif
