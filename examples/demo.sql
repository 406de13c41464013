-- What `make demo` runs, after lenses.sql.

SELECT * FROM decision_tree.train('lenses', source => 'lenses', target => 'lens');

SELECT decision_tree.show('lenses');

SELECT l.*, decision_tree.predict('lenses', l.*) FROM lenses l WHERE age = 'young';

SELECT decision_tree.predict_proba('lenses', '{"tear_rate": "normal", "astigmatic": "no"}');
