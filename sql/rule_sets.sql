-- algorithm => 'rules': simplified, ordered rules with a default class.
\i sql/support/begin.sql

-- (a and b) or (c and d). A tree must repeat one of the terms; rules need not.
CREATE TABLE terms AS
    SELECT a, b, c, d, a AND b OR c AND d AS y
    FROM unnest('{f,t}'::bool[]) a, unnest('{f,t}'::bool[]) b, unnest('{f,t}'::bool[]) c,
         unnest('{f,t}'::bool[]) d, generate_series(1, 20);
SELECT algorithm, row_count, metric, score
FROM train('terms', 'terms', 'y', algorithm => 'rules');
SELECT max(regexp_count(condition, ' AND ')) + 1 AS most_tests,
       (SELECT max(depth) FROM nodes(c45('terms', 'y'))) AS in_the_tree
FROM rules('terms');

CREATE TABLE noisy AS
    SELECT noise(i, 1) AS a, nullif(noise(i, 2) / 100, 0) AS b, chr(97 + noise(i, 3) % 5) AS c,
           CASE WHEN noise(i, 4) < 80 THEN 'other' WHEN noise(i, 1) > 600 AND noise(i, 2) > 300 THEN 'high'
                WHEN noise(i, 3) % 5 = 0 THEN 'first' ELSE 'other' END AS y
    FROM generate_series(1, 2000) i;
CREATE TABLE summary AS SELECT * FROM train('m', 'noisy', 'y', algorithm => 'rules');
SELECT score > 0.9 AS is_good, abs(score - count_where('noisy', $$predict('m', t) = y$$) / 2000.0) < 0.01 AS is_accuracy,
       leaves = (SELECT count(*) FROM rules('m')) AS counts_rules
FROM summary;

-- Rules are numbered in order, and only the last is unconditional.
SELECT min(rule) = 0 AND max(rule) = count(*) - 1 AS is_numbered,
       array_agg(rule) FILTER (WHERE condition = 'true') = ARRAY[max(rule)] AS default_is_last,
       count(DISTINCT condition) = count(*) AS no_duplicates
FROM rules('m');

-- The first rule that holds fires, and an unknown fails a test, just as in CASE.
SELECT count_where('noisy', format($$predict_leaf('m', t) = CASE %s END$$,
                                   string_agg(format('WHEN %s THEN %s', condition, rule), ' ' ORDER BY rule))) AS same_rule,
       count_where('noisy', format($$predict('m', to_jsonb(t)) = CASE %s END$$,
                                   string_agg(format('WHEN %s THEN %L', condition, prediction), ' ' ORDER BY rule))) AS same_class
FROM rules('m');
SELECT predict_leaf('m', '{}') = max(rule) AS unknown_gets_the_default,
       predict_leaf('m', '{"c": "new"}') = max(rule) AS so_does_unseen
FROM rules('m');

-- A rule's support and confidence describe all rows that meet it; the default's, the rows left over.
SELECT bool_and(support = count_where('noisy', covered)) AS support,
       bool_and(round(support * confidence, 6) = count_where('noisy', format('%s AND y = %L', covered, prediction)))
           AS confidence,
       bool_and(0 = count_where('noisy', format(
           $$predict_leaf('m', t) = %s AND abs(predict_proba('m', t, %L::text) - %s) > 1e-12$$,
           rule, prediction, confidence))) AS probability
FROM rules('m'),
     coalesce(nullif(condition, 'true'), format($$predict_leaf('m', t) = %s$$, rule)) covered;

-- It is a model like any other.
SELECT fit('SELECT * FROM noisy ORDER BY a DESC', 'y', algorithm => 'rules') = model('m') AS any_order,
       fit('noisy', 'y', algorithm => 'RULES', options => model('m') -> 'options') = model('m') AS again,
       (SELECT count(*) FROM show('m')) = (SELECT count(*) FROM rules('m')) AS a_line_for_each,
       ARRAY(SELECT node FROM nodes('m') WHERE is_leaf) = ARRAY(SELECT rule FROM rules('m')) AS a_node_for_each;
SELECT refusal($$SELECT pruning_path('m')$$);
SELECT refusal($$SELECT export('m', 'nested')$$);
SELECT refusal($$SELECT predict_value('m', '{}')$$);
SELECT refusal($$SELECT predict('m', t) FROM (SELECT 1 AS a, 1 AS b) t$$);
SELECT refusal($$SELECT predict(fit('noisy', 'y', algorithm => 'rules', options => '{"unseen": "error"}'),
                                '{"c": "new"}')$$);

-- Damage is found on reading.
SELECT path, state_of(format($$SELECT predict(%L::jsonb, '{}')$$, jsonb_set(model('m'), path::text[], value::jsonb)))
FROM (VALUES ('{rules}', '[]'), ('{rules,0,class}', '3'), ('{rules,0,conditions,0,feature}', '3'),
             ('{rules,0,weight}', '0'), ('{rules,0,value}', '[0, 0, 0]'),
             ('{rules,-1,conditions}', '[{"feature": 0, "above": "1"}]')) v(path, value);

-- With nothing to learn, the default stands alone.
SELECT * FROM rules(fit($$SELECT 1 AS x, unnest('{a,a,a,b}'::text[]) AS y$$, 'y', algorithm => 'rules'));

\i sql/support/end.sql
