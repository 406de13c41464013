-- Every learner takes 1,000 classes and 1,500 columns.
\i sql/support/begin.sql

CREATE VIEW algorithms AS SELECT unnest('{id3,c4.5,cart,chaid,rules,auto}'::text[]) AS algorithm;

-- x tells the class; half tells which half of the classes it is in.
CREATE TABLE classes AS
    SELECT i % 1000 AS x, i % 1000 < 500 AS half, 'c' || i % 1000 AS y FROM generate_series(1, 4000) i;
SELECT t.algorithm, row_count, leaves > 1 AS splits
FROM algorithms a, train('classes', 'classes', 'y', algorithm => a.algorithm) t;
SELECT count(*) AS models, bool_and(jsonb_array_length(model -> 'classes') = 1000) AS all_classes,
       bool_and(abs(1 - (SELECT sum(value::float8) FROM jsonb_each(predict_proba(model, '{"x": 7}')))) < 1e-9)
           AS sums_to_1
FROM models;

-- Only the last column tells the class.
SELECT format('CREATE TABLE wide AS SELECT %s, i %% 2 AS last, i %% 2 = 1 AS y FROM generate_series(1, 200) i',
              string_agg(format('(i / 2 * %s %% 7)::smallint AS c%1$s', n), ', ')) AS wide
FROM generate_series(1, 1499) n \gset
:wide;
SELECT t.algorithm, score FROM algorithms a, train('wide', 'wide', 'y', algorithm => a.algorithm) t;
SELECT fit_agg(t, 'y') = fit('wide', 'y') AS equal FROM wide t;

\i sql/support/end.sql
