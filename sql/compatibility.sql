-- What users stored with a release opens whole, and gives the results that it gave then.
\i sql/support/begin.sql
\set ECHO none
\i tests/fixtures/results.sql
CREATE EXTENSION citext;
\i tests/fixtures/sample.sql
\set ECHO all
CREATE TABLE inputs (inputs jsonb, folder integer DEFAULT current_setting('fixtures.folder')::integer);
CREATE TABLE stored (name text, model jsonb, results jsonb, metrics jsonb DEFAULT '{}',
                     folder integer DEFAULT current_setting('fixtures.folder')::integer);
CREATE TABLE counted (name text, counts jsonb, results jsonb);
SET fixtures.folder = 1;
\copy inputs (inputs) FROM 'tests/fixtures/format_1/inputs.tsv'
\copy stored (name, model, results) FROM 'tests/fixtures/format_1/models.tsv'
\copy counted FROM 'tests/fixtures/format_1/frequencies.tsv'
SET fixtures.folder = 2;
\copy inputs (inputs) FROM 'tests/fixtures/format_2/inputs.tsv'
\copy stored (name, model, results, metrics) FROM 'tests/fixtures/format_2/models.tsv'
\copy counted FROM 'tests/fixtures/format_2/frequencies.tsv'

SET client_min_messages = warning;
SELECT folder, name, results_of_model(model, inputs) = results AND metrics_of(model) @> metrics AS is_same,
       (SELECT count(*) FROM nodes(model)) = (SELECT coalesce(sum(jsonb_array_length(tree -> 'parent')), jsonb_array_length(model -> 'rules'))
                                              FROM jsonb_array_elements(model -> 'trees') tree) AS is_whole,
       leaves(model), export(model, 'sql') <> '' AND (model @> '{"imported": {"weights": "none"}}' OR export(model, 'svg', '{"tree": 0}') <> '') AS exports
FROM stored JOIN inputs USING (folder) ORDER BY folder, name COLLATE "C";

-- The summaries still describe the training rows. Where no category repeats, they expect new ones.
SELECT count(DISTINCT name) AS models, max(psi) < 0.01 AS is_still
FROM (SELECT * FROM stored WHERE model ? 'summaries' AND name <> 'inside embedding' OFFSET 0) s,
     drift(model, source_of(model))
WHERE feature <> '(prediction)' AND unseen_then < 1;

SELECT name, results_of_counts(counts) = results AS is_same, (SELECT merge_frequencies(c) FROM (VALUES (counts)) v(c)) = counts AS is_whole
FROM counted;

-- No algorithm is without a fixture.
SELECT unnest(algorithms) AS uncovered FROM options EXCEPT SELECT model ->> 'algorithm' FROM stored;

\i sql/support/end.sql
