-- Boosting's quantised gradients, its dense histograms, and the score that it takes from its margins.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;

-- The 70 narrow columns fill two blocks of codes, and "shop" needs wider codes.
SELECT format($$CREATE TABLE wide AS
                SELECT %s, 's' || i %% 400 AS shop, nullif(i %% 9, 0) AS gaps, i %% 7 + i %% 9 + i %% 400 / 100.0 + gauss(i, 1) AS y
                FROM generate_series(1, 100001) i$$,
              string_agg(format('(i %% %s)::smallint AS c%1$s', n), ', ')) AS statement
FROM generate_series(2, 70) n \gset
:statement;
CREATE TABLE wide_classes AS TABLE wide;
ALTER TABLE wide_classes ALTER y TYPE boolean USING y > 8;
CREATE VIEW classes AS SELECT c5, c7, c11, c70, shop, gaps, width_bucket(y, '{6,11}') AS y FROM wide;

-- The spool counts lists of entries, and shares neither the quantised counter nor the kept histograms.
CREATE FUNCTION agrees(source text, options jsonb, memory text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    on_threads jsonb;
    alone jsonb;
BEGIN
    SET LOCAL decision_tree.max_threads = 3;
    on_threads := fit(source, 'y', algorithm => 'boosting', options => options);
    SET LOCAL decision_tree.max_threads = 1;
    alone := fit(source, 'y', algorithm => 'boosting', options => options);
    PERFORM set_config('decision_tree.memory_limit', memory, true);
    RETURN concat_ws(' ', alone = on_threads, fit(source, 'y', algorithm => 'boosting', options => options) = alone,
                     last_run() ->> 'engine');
END $$;
SELECT agrees('wide', '{"trees": 2, "max_leaves": 12}', '14MB');
SELECT agrees('wide_classes', '{"trees": 2, "max_leaves": 12}', '14MB');
SELECT agrees('classes', '{"trees": 2, "max_leaves": 12, "node_feature_fraction": 0.5, "subsample": 0.7}', '6MB');
-- A tree of so many leaves cannot keep the histograms of all.
SELECT agrees('SELECT c5, c7, c11, c13, gaps, y FROM wide', '{"trees": 1, "max_leaves": 700}', '7MB');

-- Every row of a bin has the largest gradient, of one sign, which would overflow a word that was widened late.
-- One step from even odds is 0.5 / 0.25, and 1 / (1 + e^2) is 0.119.
SELECT round(predict_proba(m, '{"x": 0}', 1), 3) AS low, round(predict_proba(m, '{"x": 1}', 1), 3) AS high
FROM fit('SELECT i / 60000 AS x, i / 60000 AS y FROM generate_series(0, 119999) i', 'y',
         algorithm => 'boosting', options => '{"trees": 1, "learning_rate": 1}') m;

-- Small amounts keep their precision beside amounts that vary by a million.
SELECT x, round(predict_value(m, jsonb_build_object('x', x)), 2) AS amount
FROM fit('SELECT i % 4 AS x, CASE i % 4 WHEN 0 THEN noise(i, 1) % 1000000 ELSE i % 4 END::float8 AS y FROM generate_series(1, 120000) i', 'y',
         algorithm => 'boosting', options => '{"trees": 30, "learning_rate": 0.5}') m, generate_series(1, 3) x;

-- The rates of 1 and 10 in 100,000 are far below the unit of a quantised gradient.
SELECT round(1e5 * predict_proba(m, '{"x": 0}', true)) AS low, round(1e5 * predict_proba(m, '{"x": 1}', true)) AS high
FROM fit('SELECT i / 100000 AS x, i = 0 OR i >= 199990 AS y FROM generate_series(0, 199999) i', 'y',
         algorithm => 'boosting', options => '{"trees": 12, "learning_rate": 1}') m;

-- min_leaf is exact: the 20 rows of x = 0 make a leaf, and 19 do not.
SELECT n, leaves(fit(format('SELECT (i > %s)::int AS x, (i %% 2 + (i > %1$s)::int)::float8 AS y FROM generate_series(1, 100001) i', n), 'y',
                     algorithm => 'boosting', options => '{"trees": 1, "min_leaf": 20}'))
FROM unnest('{19,20}'::int[]) n;

-- The score from the margins is that of the finished model.
CREATE VIEW two AS SELECT c5, c7, gaps, y > 8 AS y FROM wide LIMIT 3000;
CREATE VIEW three AS SELECT * FROM classes LIMIT 3000;
CREATE VIEW number AS SELECT c5, c7, gaps, y FROM wide LIMIT 3000;
SELECT source, t.metric, abs(t.score - metric(fit(source, 'y', algorithm => 'boosting', options => o), source, substr(t.metric, 10))) < 1e-12 AS is_equal
FROM unnest('{two,three,number}'::text[]) source, CAST('{"trees": 7, "subsample": 0.5}' AS jsonb) o,
     train('m', source, 'y', algorithm => 'boosting', options => o) t;

\i sql/support/end.sql
