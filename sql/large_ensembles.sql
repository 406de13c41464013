-- Margins far from 0, and models whose SQL would nest deeply.
\i sql/support/begin.sql
\i sql/support/scores.sql
SET client_min_messages = warning;
\set VERBOSITY terse

CREATE FUNCTION odds(margin float8) RETURNS float8 LANGUAGE sql RETURN exp(greatest(margin, -700));

-- Whole steps on noise drive the margins into the thousands.
CREATE TABLE s AS
    SELECT hashint4(i) & 15 AS a, hashint4(i + 7777) & 15 AS b, 'c' || abs(hashint4(i + 99999) % 5) AS y
    FROM generate_series(1, 1500) i;
SELECT FROM train('s', 's', 'y', algorithm => 'boosting', options => '{"learning_rate": 1, "trees": 300, "min_leaf": 1}');

-- Each node covers a box of the inputs, and a margin is the sum of the leaves that cover its input.
CREATE TABLE splits AS
    SELECT tree - 1 AS tree, node - 1 AS node, parent::integer, value::float8, feature IS NULL AS is_leaf,
           t -> 'feature' ->> parent::integer = '0' AS is_on_a, branch IS NOT NULL AS is_low,
           floor(max(branch::float8) OVER (PARTITION BY tree, parent))::integer + 1 AS cut
    FROM jsonb_array_elements(model('s') -> 'trees') WITH ORDINALITY trees(t, tree),
         ROWS FROM (jsonb_array_elements_text(t -> 'parent'), jsonb_array_elements_text(t -> 'value'),
                    jsonb_array_elements_text(t -> 'feature'), jsonb_array_elements_text(t -> 'branch'))
             WITH ORDINALITY n(parent, value, feature, branch, node);
ANALYZE splits;
CREATE TABLE margins AS
    WITH RECURSIVE boxes AS (
        SELECT tree, node, value, is_leaf, int4range(0, 16) AS of_a, int4range(0, 16) AS of_b FROM splits WHERE node = 0
        UNION ALL
        SELECT c.tree, c.node, c.value, c.is_leaf, CASE WHEN is_on_a THEN of_a * side ELSE of_a END,
               CASE WHEN is_on_a THEN of_b ELSE of_b * side END
        FROM boxes p JOIN splits c ON (c.tree, c.parent) = (p.tree, p.node),
             int4range(CASE WHEN NOT is_low THEN cut END, CASE WHEN is_low THEN cut END) side)
    SELECT a, b, 'c' || class AS class, ((SELECT model('s') -> 'base') -> class)::float8 + steps AS margin
    FROM (SELECT a, b, tree::integer % 5 AS class, sum(value) AS steps
          FROM boxes, generate_series(lower(of_a), upper(of_a) - 1) a, generate_series(lower(of_b), upper(of_b) - 1) b
          WHERE is_leaf GROUP BY 1, 2, 3) sums;
CREATE TABLE shares AS
    SELECT a, b, class, margin, highest, odds(margin - highest) / sum(odds(margin - highest)) OVER (PARTITION BY a, b) AS share
    FROM (SELECT *, max(margin) OVER (PARTITION BY a, b) AS highest FROM margins) m;
SELECT count(*) AS probabilities, bool_or(margin > 300 AND margin < highest) AS two_lie_far_out,
       count(*) FILTER (WHERE abs(predict_proba('s', t, class) - share) > 1e-9) AS wrong,
       count(*) FILTER (WHERE margin = highest AND abs((explain('s', t) -> 'probability')::float8 - share) > 1e-9 AND a = 0) AS wrongly_explained
FROM shares t;
SELECT abs(value - (SELECT avg(-ln(greatest(share, 2 ^ -52))) FROM s JOIN shares USING (a, b) WHERE class = y)) < 1e-6 AS has_its_log_loss
FROM evaluate('s', 's') WHERE metric = 'log_loss';

-- One round of stumps, with margins set by hand. For x = 1 they are the base plus 2, -1 and -1.
CREATE TABLE three AS SELECT x, x AS y FROM generate_series(1, 3) x;
CREATE FUNCTION based(base jsonb, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN jsonb_set(fit(format('SELECT * FROM three LIMIT %s', greatest(2, jsonb_array_length(base))), 'y', algorithm => 'boosting',
                         options => options || '{"trees": 1, "learning_rate": 1}'), '{base}', base);

-- Margins 1 apart give e / (1 + e) = 0.731059, wherever they lie. The export agrees, and no exp() overflows.
SELECT base, round(predict_proba(m, '{"x": 1}', 1), 6) AS first, round(predict_proba(m, '{"x": 1}', 2), 6) AS second,
       predict(m, '{"x": 1}'), differences(m, 'three') + differences(m, 'three', '1') + differences(m, 'three', '3') AS differences
FROM unnest('{"[0, 4, -99]", "[297, 301, 0]", "[298, 302, 0]", "[5000, 5004, -5000]", "[-5000, -4996, -9000]",
              "[1e100, -1e100, 0]"}'::text[]) base, based(base::jsonb) m;

-- Under costs the class follows from the probabilities: 3 has 0.993 of it, and is worth the risk.
SELECT predict(m, '{"x": 1}'), differences(m, 'three') FROM based('[1000, 0, 1008]', '{"costs": {"1": {"3": 5}}}') m;

-- Only a model whose margins can get so far pays for that with a longer export.
SELECT base, export(based(base), 'sql', '{"class": 1}') ~ 'abs' AS can_shift
FROM unnest('{"[297, 0, 0]", "[299, 0, 0]", "[0, 0, -298]", "[0, 0, -300]"}'::jsonb[]) base;

-- Two classes have one margin, whose sign decides however large it is.
SELECT base, options, predict(m, '{"x": 1}'), round(predict_proba(m, '{"x": 1}', 2), 6) AS second,
       differences(m, 'three') + differences(m, 'three', '1') + differences(m, 'three', '2') AS differences
FROM unnest('{[5000], [-5000]}'::jsonb[]) base, unnest(ARRAY['{}', '{"costs": {"1": {"2": 1000}}}']::jsonb[]) options,
     based(base, options) m;

-- Stumps, and for x = 1 or 2 what each adds: its second or third node's value.
CREATE TABLE two AS SELECT x, x * 10.0::float8 / 3 AS y FROM generate_series(1, 2) x;
CREATE TABLE stumps AS
    SELECT trees, fit('two', 'y', algorithm => 'boosting', options => jsonb_build_object('trees', trees, 'learning_rate', 1.0 / trees)) AS m
    FROM unnest('{1000, 1001, 5000, 100000}'::integer[]) trees;
CREATE FUNCTION in_blocks(model jsonb, x integer) RETURNS float8 LANGUAGE sql RETURN (
    SELECT sum(part ORDER BY block)
    FROM (SELECT (i - 1) / 1000 AS block, sum(step ORDER BY i) AS part
          FROM (SELECT i, (t -> 'value' -> x)::float8 AS step FROM jsonb_array_elements(model -> 'trees') WITH ORDINALITY v(t, i)
                UNION ALL SELECT 0, (model #> '{base,0}')::float8) steps
          GROUP BY 1) parts);
SELECT trees, bool_and(predict_value(m, t) = in_blocks(m, x)) AS adds_in_blocks FROM stumps, two t GROUP BY 1 ORDER BY 1;
SELECT trees, differences(m, 'two') FROM stumps WHERE trees <= 1001;
SELECT trees, differences(m, 'two') FROM stumps WHERE trees > 1001;

-- Such a sum also serves in a view, which a dump can write out, and in a generated column.
SELECT export(m, 'sql') AS expression FROM stumps WHERE trees = 5000 \gset
CREATE VIEW scored AS SELECT x, :expression AS predicted FROM two;
CREATE TABLE stored (x integer, predicted float8 GENERATED ALWAYS AS (:expression) STORED);
INSERT INTO stored VALUES (1), (2);
SELECT count(*) AS right_in_both, length(pg_get_viewdef('scored')) > 5000 AS is_written
FROM scored JOIN stored USING (x, predicted), stumps WHERE trees = 5000 AND predicted = in_blocks(m, x);

-- Forests, and boosting for classes
CREATE TABLE few AS SELECT i % 4 AS x, noise(i, 1) % 3 AS y, noise(i, 1) % 3 = 0 AS is_first, noise(i, 2) / 7.0::float8 AS amount
                    FROM generate_series(1, 30) i;
SELECT algorithm, target, differences(m, 'few') + differences(m, 'few', m #>> '{classes,0}') AS differences
FROM (VALUES ('forest', 'amount'), ('forest', 'y'), ('boosting', 'is_first'), ('boosting', 'y')) v(algorithm, target),
     fit('few', target, '{x}', algorithm => algorithm, options => '{"trees": 5001, "max_depth": 1}') m;

-- The most classes, with the odds 1 to 10,000. Those add up to 50,005,000.
SELECT round(predict_proba(m, '{}', '00007') * 50005000, 6) AS odds, differences(m, 'two', '00007')
FROM (SELECT model || jsonb_build_object('classes', jsonb_agg(lpad(i::text, 5, '0') ORDER BY i), 'base', jsonb_agg(ln(i) ORDER BY i),
                                         'trees', jsonb_agg(model #> '{trees,0}')) AS m
      FROM based('[0, 0, 0]', '{"max_depth": 0}') model, generate_series(1, 10000) i GROUP BY model) built;

-- A cost for nearly each of as many classes makes 7 the cheapest.
CREATE TABLE crowd AS SELECT 1 AS x, i::text AS y FROM generate_series(0, 9999) i;
SELECT predict(m, '{}'), differences(m, '(SELECT 1 AS x)')
FROM (SELECT jsonb_object_agg(i, '{"7": 0.5}'::jsonb) FROM generate_series(8, 9999) i) v(costs),
     fit('crowd', 'y', algorithm => 'forest', options => jsonb_build_object('trees', 1, 'costs', costs)) m;

-- The deepest tree, in which every test sends NULL to its leaf. The leaves predict 0, 1, 2 and so on.
CREATE TABLE chain AS
    SELECT jsonb_set(cart('two', 'y', '{"missing": "learned"}'), '{trees,0}', jsonb_build_object(
        'parent', jsonb_agg(CASE WHEN i > 0 THEN (i - 1) / 2 * 2 END), 'branch', jsonb_agg(CASE WHEN i % 2 = 1 THEN (i / 2)::text END),
        'feature', jsonb_agg(CASE WHEN is_test THEN 0 END), 'unknown', jsonb_agg(CASE WHEN is_test THEN i + 1 END),
        'gain', jsonb_agg(CASE WHEN is_test THEN 1 END), 'weight', jsonb_agg(1), 'value', jsonb_agg(i / 2), 'squared_error', jsonb_agg(0))) AS m
    FROM generate_series(0, 20000) i, LATERAL (SELECT i % 2 = 0 AND i < 20000) v(is_test);
SELECT count_where('(SELECT unnest(''{NULL, 0, 99, 100, 101, 9999, 10000}''::integer[]) AS x)',
                   format('%s = coalesce(x, 0)', export(m, 'sql'))) AS right_of_7
FROM chain;

-- There too a NULL goes its own way: here at the 150th test, which is on another column.
SELECT count_where('(SELECT * FROM (VALUES (500, NULL, 149), (500, 0, 149), (500, 200, 500), (120, NULL, 120)) v(x, z, y))',
                   format('%s = y', export(m, 'sql'))) AS right_of_4
FROM (SELECT jsonb_set(jsonb_insert(m, '{features,1}', '{"name": "z", "type": "integer", "ordered": true}'), '{trees,0,feature,298}', '1') AS m
      FROM chain) edited;

\i sql/support/end.sql
