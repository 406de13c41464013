-- class_weight and costs steer splits and labels, but not probabilities.
\i sql/support/begin.sql

-- P(yes) is 0.02 for A and 0.25 for B. Over all it is 55 in 450.
CREATE TABLE rare AS
    SELECT x, y
    FROM (VALUES ('A', 'no', 245), ('A', 'yes', 5), ('B', 'no', 150), ('B', 'yes', 50)) v(x, y, n),
         generate_series(1, n);

-- B turns to yes where a missed yes counts more than 3 false alarms, and A above 49.
SET client_min_messages = warning;
SELECT options, predict(m, '{"x": "A"}') AS a, predict(m, '{"x": "B"}') AS b,
       predict_proba(m, '{"x": "B"}') AS of_b, string_agg(algorithm, ', ' ORDER BY algorithm) AS algorithms
FROM unnest(ARRAY['{"class_weight": {"yes": 2.9}}', '{"class_weight": {"yes": 3}}', '{"class_weight": {"yes": 3.1}}',
                  '{"class_weight": {"no": 0.3}}', '{"class_weight": {"yes": 50}}', '{"class_weight": "Balanced"}',
                  '{"costs": {"yes": {"no": 2.9}}}', '{"costs": {"yes": {"no": 3.1, "yes": 0}}}',
                  '{"costs": {"no": {"yes": 0.3}}}',
                  '{"costs": {"yes": {"no": 2}}, "class_weight": {"yes": 2}}']::jsonb[])
         WITH ORDINALITY o(options, n),
     unnest('{id3,cart,chaid}'::text[]) algorithm,
     fit('rare', 'y', algorithm => algorithm, options => options) m
GROUP BY n, 1, 2, 3, 4 ORDER BY n;
RESET client_min_messages;

-- Pruning by errors keeps a split that now changes a label.
SELECT algorithm, options, predict(m, '{"x": "A"}') AS a, predict(m, '{"x": "B"}') AS b,
       predict_proba(m, '{"x": "B"}', 'yes') AS of_b
FROM unnest('{c4.5,rules,auto}'::text[]) algorithm,
     unnest(ARRAY['{"class_weight": "balanced"}', '{"costs": {"yes": {"no": 10}}}']::jsonb[]) options,
     fit('rare', 'y', algorithm => algorithm, options => options) m;

-- Every reader gives the steered label with the real counts. The accuracy is (245 + 50) / 450.
SELECT round(score, 6) AS score
FROM train('m', 'rare', 'y', algorithm => 'cart', options => '{"class_weight": "balanced"}');
SELECT show('m');
SELECT * FROM rules('m');
SELECT prediction, weight, errors, distribution FROM nodes('m') WHERE is_leaf;
SELECT nested(model('m')), cart('rare', 'y', model('m') -> 'options') = model('m') AS again;

-- A class weight chooses the splits and the pruning path that the same row weights choose.
CREATE TABLE noisy AS
    SELECT noise(i, 1) AS a, chr(97 + noise(i, 2) % 6) AS b, y, CASE WHEN y THEN 8 ELSE 1 END AS w
    FROM generate_series(1, 600) i, LATERAL (SELECT noise(i, 1) + noise(i, 2) % 6 * 100 + noise(i, 3) > 1800) v(y);
CREATE FUNCTION outline(model jsonb) RETURNS text[] LANGUAGE sql
    RETURN ARRAY(SELECT condition || ': ' || prediction FROM rules(model) ORDER BY 1)
           || ARRAY(SELECT concat_ws(' ', round(cp, 8), leaves, round(impurity, 8)) FROM pruning_path(model));
SELECT steering,
       outline(m) = outline(fit('noisy', 'y', weight => 'w', algorithm => 'cart', options => '{"cp": 0.01}')) AS as_weights,
       outline(m) = outline(cart('SELECT a, b, y FROM noisy', 'y', '{"cp": 0.01}')) AS as_plain
FROM unnest(ARRAY['{"class_weight": {"true": 8}}', '{"costs": {"true": {"false": 8}}}',
                  '{"class_weight": {"true": 2, "false": 2}}', '{"class_weight": {}, "costs": {}}']::jsonb[]) steering,
     cart('SELECT a, b, y FROM noisy', 'y', steering || '{"cp": 0.01}') m;

-- The cheapest answer may be a class that the leaf lacks: for 5 high and 5 low, "high" and "low"
-- cost 50 and "mid" 10. For a blended row they cost 55, 105 and 15.
CREATE TABLE grades AS
    SELECT x, y FROM (VALUES (1, 'high'), (1, 'low'), (2, 'mid'), (3, 'high')) v(x, y), generate_series(1, 5);
SELECT input, predict(m, input), predict_proba(m, input)
FROM id3('grades', 'y', '{"costs": {"high": {"low": 10}, "low": {"high": 10}}}') m,
     unnest(ARRAY['{"x": 1}', '{"x": 3}', '{}']::jsonb[]) input;

-- An error may be free.
SELECT nested(id3('rare', 'y', '{"costs": {"no": {"yes": 0}}}'));

SELECT options, refusal(format($$SELECT cart('rare', 'y', %L)$$, options))
FROM unnest(ARRAY['{"class_weight": {"yess": 2}}', '{"costs": {"Yes": {"no": 2}}}', '{"costs": {"yes": {"maybe": 2}}}',
    '{"costs": {"yes": {"yes": 1}}}', '{"costs": {"yes": 2}}', '{"costs": {"yes": {"no": -1}}}',
    '{"class_weight": "balance"}', '{"class_weight": {"yes": 0}}', '{"class_weight": {"yes": "2"}}',
    '{"class_weight": [1, 2]}', '{"costs": {"yes": {"no": 0}, "no": {"yes": 0}}}']) options;

-- To auto a row that counts many times is no more evidence, so it fits far less noise than c4.5.
SELECT 3 * leaves(fit(source, 'y', options => options)) < leaves(c45(source, 'y', options)) AS is_smaller
FROM (VALUES ('SELECT noise(i, 1) AS a, noise(i, 2) AS b, noise(i, 3) < 40 AS y FROM generate_series(1, 3000) i',
              '{"class_weight": "balanced", "missing": "learned"}'::jsonb)) v(source, options);

-- A numeric class may be named with any number of trailing zeros. The rare class has 1 row against
-- 2, so it wins if it counts 3 times.
SET client_min_messages = warning;
SELECT rare, options, predict(m, '{}'), m -> 'decision' AS decision
FROM (VALUES ('1.0', '{"class_weight": {"1": 3}}'::jsonb), ('1', '{"class_weight": {"1.00": 3}}'),
             ('1.0', '{"class_weight": {"1": 1.5}}'),
             ('1.50', '{"costs": {"1.5": {"10": 3}, "10.00": {"1.500": 0.5}}}')) v(rare, options),
     cart(format('SELECT unnest(ARRAY[10.0, 10.0, %s]) AS y', rare), 'y',
          options || '{"task": "classification"}') m;

-- Text has only one spelling.
SELECT refusal($$SELECT cart('SELECT ''1.0'' AS y', 'y', '{"class_weight": {"1": 2}}')$$);

\i sql/support/end.sql
