-- Trains on the view "data", and prints the tree and some predictions. Variables: target, options.

SELECT * FROM decision_tree.train('demo', source => 'data', target => :'target'::name::text,
                                  exclude => ARRAY(SELECT name::text FROM left_out),
                                  options => :'options');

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
