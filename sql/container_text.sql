-- A condition on a feature from inside a column reads as SQL.
\i sql/support/begin.sql
\i sql/support/scores.sql

CREATE TABLE shop AS
SELECT jsonb_build_object('plan', plan, 'seats', seats, 'twin', seats + i % 3, 'since', since, 'trial', i % 2 = 0, 'size', (seats / 10)::text) AS attrs,
       CASE WHEN on_sale THEN '{sale}' ELSE '{}' END::text[] AS tags, CASE i % 3 WHEN 0 THEN '{sale}'::text[] WHEN 1 THEN '{}' END AS gaps, ARRAY[0, seats / 10.0]::real[] AS v, seats::money AS price,
       i, plan, seats, since, on_sale
FROM generate_series(1, 600) i,
     LATERAL (VALUES ((ARRAY['free', 'pro', 'team', 'it''s', NULL])[1 + noise(i, 1) % 5], 1 + noise(i, 2) % 50, date '2021-01-01' + noise(i, 3), noise(i, 4) < 300)) v(plan, seats, since, on_sale);
CREATE FUNCTION learn(target text, features text[], algorithm text = 'cart', options jsonb = '{}') RETURNS jsonb LANGUAGE sql SET client_min_messages = warning
    RETURN fit(format('SELECT *, %s AS y FROM shop', target), 'y', features, algorithm => algorithm, options => options);

CREATE TABLE fitted (name text, model jsonb);
INSERT INTO fitted VALUES
    ('list', learn($$plan IN ('pro', 'team') IS TRUE$$, '{attrs.plan}', 'auto')),
    ('null', learn('plan IS NULL', '{attrs.plan}', 'auto')),
    ('number', learn('seats > 30 AND on_sale', '{attrs.seats, tags}')),
    ('gaps', learn('(i % 3)::text', '{gaps}', 'auto')),
    ('month', learn('extract(month FROM since) > 9', '{attrs.since}', 'auto')),
    ('date', learn($$since > '2022-05-01'$$, '{attrs.since}')),
    ('position', learn('seats > 30', '{v}')),
    ('money', learn('seats > 30', '{price}')),
    ('ranges', learn('seats BETWEEN 11 AND 30', '{attrs.seats}', 'chaid')),
    ('rules', learn('seats BETWEEN 11 AND 20 AND NOT on_sale', '{attrs.seats, tags}', 'rules')),
    ('ordered text', learn('seats >= 30', '{attrs.size}', 'cart', '{"ordered": ["attrs.size"]}')),
    ('ordered words', learn($$plan > 'p' IS TRUE$$, '{attrs.plan}', 'cart', '{"ordered": ["attrs.plan"]}')),
    ('ordered date', learn($$since > '2022-05-01'$$, '{attrs.since}', 'cart', '{"ordered": ["attrs.since"]}')),
    ('ordered element', learn('on_sale', '{tags}', 'cart', '{"ordered": ["tags.sale"]}')),
    ('categorical', learn('seats IN (3, 7)', '{attrs.seats}', 'cart', '{"categorical": ["attrs.seats"]}')),
    ('strict', learn('seats IN (3, 7) AND on_sale', '{attrs.seats, tags}', 'cart', '{"categorical": ["attrs.seats"], "unseen": "error"}'));
SELECT name, show(model) FROM fitted WHERE name NOT IN ('categorical', 'strict');
SELECT name, condition FROM fitted, rules(model);
SELECT export(model, 'sql') FROM fitted WHERE name IN ('number', 'gaps', 'rules', 'ordered date');

-- The export agrees with predict, and each rule of a tree selects its leaf's rows.
SELECT name, differences(model, 'shop'),
       (SELECT count(*) FROM rules(model) r(id, condition) WHERE model ->> 'algorithm' <> 'rules'
           AND count_where('shop', format('(%s) AND predict_leaf($1, t.*) <> %s', condition, id), model) > 0) AS wrong_rules
FROM fitted;

-- The other formats
SELECT model AS number FROM fitted WHERE name = 'number' \gset
SELECT condition, feature FROM nodes(:'number'::jsonb);
SELECT jsonb_path_query(explain(model, '{"attrs": {"seats": 15}, "tags": []}'), '$.path[*].condition') AS step FROM fitted WHERE name IN ('number', 'rules');
SELECT export(model, format) FROM fitted, unnest('{code,nested}'::text[]) format WHERE name IN ('list', 'number', 'gaps');
SELECT export(learn('seats > 30', '{attrs.seats, attrs.twin, v}', 'cart', '{"missing": "surrogate"}'), 'code');
SELECT name, array_agg(found[1]) AS texts FROM fitted, regexp_matches(export(model, 'svg'), '>([^<]+)</text>', 'g') found WHERE name IN ('list', 'number', 'gaps', 'rules') GROUP BY 1 ORDER BY 1;

-- Users' text stays text, and on one line. Each condition can be run, and selects its node's rows.
CREATE TABLE odd AS
SELECT jsonb_build_object(E'it''s "\\\n</script>日本', CASE WHEN i % 4 = 0 THEN E'a''\\\nb' ELSE 'null' END) AS "Odd ""one""", ARRAY[CASE WHEN i % 4 = 1 THEN E'(x''\n)' END, 'x'] AS U&"two\000Alines",
       jsonb_build_object('::numeric', CASE WHEN i % 40 = 3 THEN '"n/a"' ELSE to_jsonb(i % 4) END) AS mixed, i % 4 = 0 AS by_key, i % 4 = 1 AS by_tag, i % 4 >= 2 AS by_number
FROM generate_series(1, 200) i;
UPDATE odd SET U&"two\000Alines" = array_remove(U&"two\000Alines", NULL);
SET client_min_messages = warning;
SELECT condition, count_where('odd', condition, m) AS selected, differences(m, 'odd')
FROM (VALUES ('by_key', 'Odd "one"'), ('by_tag', E'two\nlines'), ('by_number', 'mixed')) v(target, feature), fit('odd', target, ARRAY[feature], algorithm => 'cart') m, nodes(m)
WHERE condition IS NOT NULL;

\i sql/support/end.sql
