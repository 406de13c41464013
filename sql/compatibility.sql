-- What users stored with a release opens whole, and gives the results that it gave then.
\i sql/support/begin.sql
\set ECHO none
\i tests/fixtures/results.sql
\set ECHO all
CREATE TABLE inputs (inputs jsonb);
CREATE TABLE stored (name text, model jsonb, results jsonb);
CREATE TABLE counted (name text, counts jsonb, results jsonb);
\copy inputs FROM 'tests/fixtures/format_1/inputs.tsv'
\copy stored FROM 'tests/fixtures/format_1/models.tsv'
\copy counted FROM 'tests/fixtures/format_1/frequencies.tsv'

SELECT name, results_of_model(model, inputs) = results AS is_same,
       (SELECT count(*) FROM nodes(model)) = (SELECT coalesce(sum(jsonb_array_length(tree -> 'parent')), jsonb_array_length(model -> 'rules'))
                                              FROM jsonb_array_elements(model -> 'trees') tree) AS is_whole,
       leaves(model), export(model, 'sql') <> '' AND export(model, 'svg', '{"tree": 0}') <> '' AS exports
FROM stored, inputs;

SELECT name, results_of_counts(counts) = results AS is_same, (SELECT merge_frequencies(c) FROM (VALUES (counts)) v(c)) = counts AS is_whole
FROM counted;

-- No algorithm is without a fixture.
SELECT unnest(algorithms) AS uncovered FROM options EXCEPT SELECT model ->> 'algorithm' FROM stored;

\i sql/support/end.sql
