-- Forests and boosting.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE FUNCTION forest(source text, target text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, algorithm => 'forest', options => options);
CREATE FUNCTION boosted(source text, target text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, algorithm => 'boosting', options => options);

-- From the mean 4, the residuals are -3 and 3. With l2 2, each step is half of 6 / (2 + 2); the
-- next round has 2.25 left, of which it takes a quarter again.
CREATE TABLE steps AS SELECT i AS x, CASE WHEN i > 2 THEN 7.0 ELSE 1.0 END AS y FROM generate_series(1, 4) i;
SELECT save('steps', boosted('steps', 'y', '{"trees": 2, "learning_rate": 0.5, "l2": 2}'));
SELECT tree, node, condition, prediction, weight, errors, distribution, gain FROM nodes('steps');
SELECT model('steps') -> 'link' AS link, model('steps') -> 'base' AS base, predict_value('steps', '{"x": 9}');
SELECT show('steps', tree => 1);
SELECT export('steps', 'sql');

-- Two classes start at the odds 1 to 3. With p = 1/4, the step is -(1/4) / (3/16) for false rows
-- and (3/4) / (3/16) for the true one. Three classes start at 1/3, and step by 2 and -1.
SELECT m -> 'link' AS link, round((m #> '{base,0}')::float8, 6) AS base, m #> '{trees,0,value}' -> 1 AS low,
       m #> '{trees,0,value}' -> 2 AS high, round(predict_proba(m, '{"x": 4}', true), 6) AS probability,
       round((explain(m, '{"x": 1}') -> 'margin')::float8, 6) AS margin_of_false
FROM boosted('SELECT x, x = 4 AS y FROM steps', 'y', '{"trees": 1, "learning_rate": 1}') m;
SELECT m -> 'link' AS link, jsonb_array_length(m -> 'trees') AS trees, round(predict_proba(m, '{"x": 1}', 1), 6) AS probability
FROM boosted('SELECT x, x AS y FROM steps WHERE x < 4', 'y', '{"trees": 1, "learning_rate": 1}') m;

CREATE TABLE data AS
    SELECT i, nullif(noise(i, 1) / 10.0, 0)::float8 AS a, CASE WHEN i % 9 > 0 THEN noise(i, 2) / 50 END AS b,
           CASE WHEN i > 1490 THEN 'new' WHEN i % 11 > 0 THEN 'k' || noise(i, 3) % 12 END AS c, noise(i, 4) AS junk,
           noise(i, 1) + noise(i, 2) + noise(i, 3) % 12 % 3 * 300 + noise(i, 5) / 4 AS amount
    FROM generate_series(1, 1500) i;
CREATE VIEW two AS SELECT a, b, c, junk, amount > 1400 AS y, i FROM data;
CREATE VIEW three AS SELECT a, b, c, junk, least(2, amount / 700) AS y, i FROM data;
CREATE VIEW numbers AS SELECT a, b, c, junk, amount::float8 AS y, i FROM data;
CREATE FUNCTION first_rows(source text) RETURNS text LANGUAGE sql
    RETURN format('SELECT a, b, c, junk, y FROM %s WHERE i <= 1000', source);
CREATE FUNCTION held_out(model jsonb, source text) RETURNS float8 LANGUAGE sql
    RETURN (SELECT value FROM evaluate(model, format('SELECT * FROM %s WHERE i > 1000', source))
            WHERE metric IN ('accuracy', 'r2'));

-- Both do well on new rows, where guessing gets half right, and give least importance to the junk.
SELECT source, algorithm, held_out(m, source) > 0.8 AS is_accurate,
       (SELECT feature FROM importance(m, format('SELECT * FROM %s WHERE i > 1000', source)) OFFSET 3) AS least,
       (SELECT round(sum(importance), 9) FROM importance(m)) AS gains
FROM unnest('{two,three,numbers}'::text[]) source, unnest('{forest,boosting}'::text[]) algorithm,
     fit(first_rows(source), 'y', algorithm => algorithm) m;

-- The out-of-bag score is near that on new rows, and far from that on the training rows.
SELECT metric, score FROM train('f', first_rows('two'), 'y', algorithm => 'forest') \gset
SELECT :'metric' AS metric, model('f') -> 'score' = jsonb_build_object('metric', :'metric', 'value', :score) AS is_stored,
       abs(:score - held_out(model('f'), 'two')) < 0.04 AS is_near,
       (SELECT value > 0.99 FROM evaluate('f', first_rows('two')) WHERE metric = 'accuracy') AS fits_training;
SELECT metric FROM (VALUES ('numbers', 'forest', '{}'::jsonb), ('two', 'boosting', '{}'),
                           ('two', 'boosting', '{"early_stopping": 3}'), ('numbers', 'boosting', '{"early_stopping": 3}'))
                       v(source, algorithm, options),
                   train('t', first_rows(source), 'y', algorithm => algorithm, options => options || '{"trees": 9}');

-- The sql export is exact, on held-out rows with a new category too.
SELECT source, algorithm, options,
       count_where(source, CASE source WHEN 'numbers' THEN format('(%s) <> predict_value($1, t)', export(m, 'sql'))
           ELSE format('(%s) <> predict($1, t) OR (%s) <> predict_proba($1, t, %L)', export(m, 'sql'),
                       export(m, 'sql', jsonb_build_object('class', m #>> '{classes,0}')), m #>> '{classes,0}') END, m) AS differences
FROM (VALUES ('numbers', '{}'::jsonb), ('two', '{}'), ('two', '{"class_weight": {"true": 4}}'), ('three', '{}'),
             ('three', '{"costs": {"0": {"1": 5}}}')) v(source, options),
     unnest('{forest,boosting}'::text[]) algorithm,
     fit(first_rows(source), 'y', algorithm => algorithm, options => options || '{"trees": 7, "max_leaves": 40}') m;

-- Class weights move the labels, and leave the mean probability near the real share of 1 in 10.
CREATE VIEW rare AS SELECT a, c, noise(i, 7) < 2 * coalesce(a, 0) AS y FROM data;
WITH models AS MATERIALIZED (
    SELECT algorithm, fit('rare', 'y', algorithm => algorithm, options => '{"class_weight": "balanced", "max_leaves": 2}') AS m
    FROM unnest('{forest,boosting}'::text[]) algorithm)
SELECT algorithm, avg(predict(m, t)::boolean::integer) > 0.25 AS flags_more,
       avg(predict_proba(m, t, true)) BETWEEN 0.08 AND 0.13 AS keeps_the_share
FROM models, rare t GROUP BY 1 ORDER BY 1;

-- In boosting a weight is that many copies. In a forest it outvotes a lighter row.
CREATE VIEW weighted AS SELECT b, c, y, 1 + i % 3 AS w FROM numbers;
SELECT max(abs(predict_value(m, t) - predict_value(n, t))) < 1e-3 AS as_copies
FROM fit('weighted', 'y', weight => 'w', algorithm => 'boosting', options => '{"trees": 5}') m,
     boosted('SELECT b, c, y FROM weighted, generate_series(1, w)', 'y', '{"trees": 5}') n, weighted t;
SELECT predict(fit('SELECT 1 AS x, i > 10 AS y, CASE WHEN i > 10 THEN 1 ELSE 50 END AS w FROM generate_series(1, 40) i',
                   'y', weight => 'w', algorithm => 'forest'), '{"x": 1}');

-- The rest of what takes a model or trains one
SELECT algorithm, (SELECT fit_agg(t, 'y', algorithm, '{"trees": 3}') FROM steps t) = m AS as_aggregate,
       fit('steps', 'y', algorithm => algorithm, options => m -> 'options') = m AS trains_again,
       (SELECT options -> 'trees' FROM tune('two', 'y', '{"trees": [1, 30]}', exclude => '{i}', algorithm => algorithm) LIMIT 1) AS best,
       (SELECT array_agg(key ORDER BY key) FROM jsonb_object_keys(explain(m, '{"x": 1}')) key) AS explained
FROM unnest('{forest,boosting}'::text[]) algorithm, fit('steps', 'y', algorithm => algorithm, options => '{"trees": 3}') m;
SELECT format, export(m, format, '{"tree": 4}') ~ 'margin of y = 1, tree 4 alone' AS is_named
FROM boosted(first_rows('three'), 'y', '{"trees": 2}') m, unnest('{svg,dot,html}'::text[]) format;

-- A large model becomes jsonb, and is read again, a tree at a time.
CREATE VIEW odd AS SELECT a AS U&"a\000A", b, c || E'\n' AS c, noise(i, 9) AS y FROM data;
SELECT trees, length(m::text) > 400000 AS is_large, jsonb_array_length(m -> 'trees') AS count,
       m = m::text::jsonb AS reads_back, m #> '{target,name}' AS after_the_trees, m -> 'weight' AS weight,
       count_where('(SELECT * FROM odd LIMIT 50)', format('(%s) <> predict_value($1, t)', export(m, 'sql')), m) AS differences
FROM unnest('{5,6,7}'::integer[]) trees,
     forest('odd', 'y', jsonb_build_object('task', 'regression', 'trees', trees, 'min_leaf', 1)) m;

-- One row, one class, and no feature
SELECT algorithm, predict(fit(source, 'y', algorithm => algorithm), '{}')
FROM unnest('{forest,boosting}'::text[]) algorithm,
     unnest(ARRAY['SELECT 1 AS x, 7 AS y', 'SELECT x, 7 AS y FROM steps', 'SELECT 7 - x / 4 AS y FROM steps']) source;

SELECT refusal($$SELECT show('steps')$$);
SELECT refusal($$SELECT export('steps', 'svg', '{"tree": 2}')$$);
SELECT refusal($$SELECT rules('steps')$$);
SELECT refusal($$SELECT pruning_path('steps')$$);
SELECT refusal($$SELECT predict_leaf('steps', '{}')$$);
SELECT refusal(format('SELECT boosted(%L, %L, %L)', first_rows(source), 'y', options))
FROM (VALUES ('two', '{"monotone": {"c": 1}}'), ('two', '{"monotone": {"jnk": 1}}'), ('two', '{"monotone": {"a": 2}}'),
             ('three', '{"monotone": {"a": 1}}'), ('two', '{"validation_fraction": 0.2}'), ('two', '{"prune": "none"}'),
             ('two', '{"missing": "fractional"}')) v(source, options);
SELECT refusal($$SELECT boosted('SELECT 1 AS x, 1 AS y', 'y', '{"early_stopping": 1}')$$);
SELECT refusal(format('SELECT predict_value(%L::jsonb, %L)', jsonb_set(model('steps'), path, value), '{}'))
FROM (VALUES ('{base}'::text[], '[]'::jsonb), ('{link}', '"softmax"'), ('{trees}', '[]'), ('{options,missing}', '"drop"')) v(path, value);

-- Another library's name for an option leads to ours.
SELECT refusal($$SELECT forest('two', 'y', '{"n_estimators": 3}')$$);

-- What cannot fit is refused after the first trees.
SELECT regexp_replace(refusal($$SELECT forest('two', 'y', '{"trees": 100000, "max_leaves": 1000}')$$), 'about \S+', 'about N');
-- Under early stopping, that many are only a cap.
SELECT boosted('two', 'y', '{"trees": 100000, "early_stopping": 5}') -> 'trees'
     = boosted('two', 'y', '{"trees": 1000, "early_stopping": 5}') -> 'trees' AS stops_alike;
SET decision_tree.memory_limit = '8MB';
SELECT regexp_replace(refusal($$SELECT boosted('three', 'y', '{"trees": 5000}')$$), '\d{2,}MB', 'N', 'g');
RESET decision_tree.memory_limit;

-- Progress is by tree.
CREATE TABLE large AS SELECT noise(i, 1) AS a, noise(i, 2) AS b, noise(i, 3) % 2 AS y FROM generate_series(1, 60000) i;
\setenv PGDATABASE :DBNAME
\! tests/support/cancel-at-notice 'growing, [0-9]+ of 25000 trees' "SELECT decision_tree.fit('test.large', 'y', algorithm => 'boosting', options => '{\"trees\": 25000}')" | sed -E 's/, [0-9]+/, N/'

\i sql/support/end.sql
