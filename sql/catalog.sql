-- catalog and annotate, the warning for a new version, and the notice for a JSON key.
\i sql/support/begin.sql
SELECT version FROM train('m', $$SELECT a1, a2, class FROM cases WHERE a1 <> '<b>'$$, 'class', algorithm => 'id3');
SELECT save('saved', fit('lenses', 'lens', algorithm => 'forest', options => '{"trees": 3}'));
SELECT save('old', model('m') - 'summaries');
INSERT INTO models VALUES ('damaged', 1, '7'), ('damaged', 2, '{"features": 1, "score": {"metric": null}, "summaries": {"rows": "x"}}');
SELECT name, version, algorithm, target, features, "rows", source, (SELECT string_agg(key, ',') FROM jsonb_each(scores)) AS scored, note,
       size = pg_column_size(model) AND (c.trained_at, c.trained_by) = (m.trained_at, m.trained_by) AS agrees
FROM catalog() c JOIN models m USING (name, version) ORDER BY 1, 2;

-- A note replaces the one before, unless it is NULL, and scores add up.
SELECT annotate('m', 1, 'first', '{"auc": 0.5, "f1": 0.25}'), annotate('m', 1, 'second'), annotate('m', 1, NULL, '{"auc": 0.75}');
SELECT note, scores - 'training accuracy' AS scores, scores ? 'training accuracy' AS keeps_its_own FROM catalog() WHERE name = 'm';
SELECT annotate('saved', 1, string_agg(md5(i::text), '')) FROM generate_series(1, 5000) i;
SELECT annotate('saved', 1, NULL, '{"a": 1}');
SELECT length(note) FROM catalog() WHERE name = 'saved';
SELECT refusal(format('SELECT annotate(%s)', arguments))
FROM unnest(ARRAY[$$'m', 2, ''$$, $$'n', 1, ''$$, $$'m', NULL, ''$$, $$'m', 1, '', '[1]'$$]) arguments;
BEGIN READ ONLY;
SELECT refusal($$SELECT annotate('m', 1, '')$$);
ROLLBACK;

-- Details go with their version, however it is removed.
SELECT drop_model('saved');
SELECT name FROM model_details ORDER BY 1;
CREATE TABLE copied AS SELECT name, version, model FROM models WHERE name = 'm';
TRUNCATE models;
INSERT INTO models TABLE copied;
SELECT name, source, note FROM catalog();
DELETE FROM models;
SELECT version FROM train('m', 'cases', 'class', '{a1}', algorithm => 'id3');
SELECT name, source, note FROM catalog();

-- The store's privileges and policies govern the details too.
CREATE ROLE regress_analyst;
CREATE ROLE regress_reader;
GRANT SELECT ON cases TO PUBLIC;
GRANT SELECT, INSERT ON models TO regress_analyst;
SET ROLE regress_reader;
SELECT state_of('SELECT catalog()') AS catalog, state_of('TABLE model_details') AS directly, state_of($$SELECT annotate('m', 1, '')$$) AS annotate;
SET ROLE regress_analyst;
SELECT version FROM train('own', 'SELECT * FROM cases', 'class', algorithm => 'id3');
SELECT annotate('own', 1, 'mine'), refusal($$SELECT annotate('m', 1, 'theirs')$$);
RESET ROLE;
GRANT SELECT, UPDATE ON models TO regress_reader;
ALTER TABLE models ENABLE ROW LEVEL SECURITY;
CREATE POLICY reads ON models FOR SELECT USING (name = 'own');
SET ROLE regress_reader;
SELECT name, source, note, trained_by FROM catalog();
SELECT state_of($$SELECT annotate('m', 1, '')$$) AS hidden, refusal($$SELECT annotate('own', 1, '')$$) AS not_to_be_updated;
RESET ROLE;
DROP POLICY reads ON models;
ALTER TABLE models DISABLE ROW LEVEL SECURITY;
SET ROLE regress_reader;
SELECT annotate('own', 1, 'reviewed');
RESET ROLE;

-- A store of 1.0.0 has no details, and works without them until it is given some.
CREATE SCHEMA team;
GRANT ALL ON SCHEMA team TO regress_analyst;
SELECT create_store('team');
DROP TABLE team.model_details;
SELECT version FROM train('team.m', 'cases', 'class', algorithm => 'id3');
SELECT name, "rows", source FROM catalog('team');
SELECT refusal($$SELECT annotate('team.m', 1, '')$$);
-- Another role's table of that name is given nothing.
CREATE TABLE team.model_details (LIKE model_details INCLUDING ALL);
\set VERBOSITY terse
ALTER TABLE team.model_details OWNER TO regress_analyst;
SELECT version FROM train('team.m', 'cases', 'class', algorithm => 'id3');
\set VERBOSITY default
SELECT count(*) FROM team.model_details;
DROP TABLE team.model_details;
ALTER TABLE team.models OWNER TO regress_analyst, ALTER trained_at SET DEFAULT clock_timestamp();
SELECT create_store('team'), annotate('team.m', 1, 'kept');
SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'team';
SELECT version FROM train('team.m', 'cases', 'class', algorithm => 'id3');
SELECT name, version, source, note FROM catalog('team');
SELECT state_of($$SELECT create_store('team')$$) AS again, state_of($$SELECT catalog('test')$$) AS no_store;
DROP TABLE team.models;
DROP SCHEMA team;

-- Only a column that the version before did not test is worth a warning. A damaged one can be replaced.
SELECT save('v', id3('SELECT a1, class FROM cases', 'class'));
SELECT save('v', id3('cases', 'class', '{"max_depth": 1}'));
SELECT version FROM train('v', 'cases', 'class', algorithm => 'c4.5');
SELECT save('v', model('v', 1));
INSERT INTO models VALUES ('v', 7, '{"format": 99}');
SELECT save('v', model('v', 3));

-- A key that nearly names a missing feature gets one notice in a statement.
SELECT save('lenses', id3('lenses', 'lens'));
SELECT count(predict('lenses', jsonb_build_object('Tear Rate', tear_rate, 'astigmatik', astigmatic, 'age', age))) FROM lenses;
SELECT predict('lenses', '{"tear_rate": "normal", "astigmatik": "no"}');
-- These get none: the feature is there too, the key is far off, or it is the target.
SELECT predict('lenses', '{"tear_rate": "reduced", "tear_rates": 1}'), predict('lenses', '{"tear_rate": "reduced", "ago": 1, "lens": 1}');
SELECT predict('v', '{"a1": "B", "a4": 1}');

DELETE FROM models;
DROP OWNED BY regress_analyst, regress_reader;
DROP ROLE regress_analyst, regress_reader;
\i sql/support/end.sql
