-- Models that are read in slices, kept in a compact form, and compiled once.
\i sql/support/begin.sql

-- Its trees are chains of 60 splits. In the t-th, x = i leads to a leaf of value i * t + shift.
CREATE FUNCTION chains(trees integer, shift integer = 0) RETURNS jsonb LANGUAGE sql RETURN
    '{"format": 1, "algorithm": "boosting", "task": "regression", "classes": [], "weight": null,
      "target": {"name": "y", "type": "integer"}, "link": "identity", "base": [0],
      "features": [{"name": "x", "type": "integer", "ordered": true}],
      "options": {"missing": "learned", "unseen": "missing"}}'::jsonb
    || (SELECT jsonb_build_object('trees', jsonb_agg(tree ORDER BY t))
        FROM generate_series(1, trees) t,
        LATERAL (SELECT jsonb_build_object(
                    'parent', jsonb_agg(CASE WHEN n > 0 THEN (n - 1) / 2 * 2 END ORDER BY n),
                    'branch', jsonb_agg(CASE WHEN n % 2 = 1 THEN (n / 2)::text END ORDER BY n),
                    'feature', jsonb_agg(CASE WHEN n % 2 = 0 AND n < 120 THEN 0 END ORDER BY n),
                    'unknown', jsonb_agg(NULL::integer),
                    'gain', jsonb_agg(1),
                    'weight', jsonb_agg(CASE n % 2 WHEN 0 THEN 61 - n / 2 ELSE 1 END ORDER BY n),
                    'value', jsonb_agg(n / 2 * t + shift ORDER BY n)) AS tree
                 FROM generate_series(0, 120) n) one);
CREATE TABLE points AS SELECT x FROM generate_series(0, 60) x;
SELECT save('a', chains(200)), save('b', chains(200, 1)), save('c', chains(200, 2)), save('tiny', chains(1));

-- The trees 1 to 200 add up to 20,100 x, in any storage and with any keys around them.
CREATE TABLE kept (how text, external jsonb, compressed jsonb);
ALTER TABLE kept ALTER external SET STORAGE EXTERNAL;
INSERT INTO kept
SELECT how, model('a') || more, model('a') || more
FROM (VALUES ('plain', '{}'::jsonb), ('an odd key before', '{"a": "bcd"}'),
             ('many keys', (SELECT jsonb_object_agg(repeat('k', i), i) FROM generate_series(1, 70) i))) v(how, more);
SELECT how, pg_column_size(external) > 1000000 AS is_large,
       count(*) FILTER (WHERE predict_value(external, p) = 20100 * x) AS in_slices,
       count(*) FILTER (WHERE predict_value(compressed, p) = 20100 * x) AS decompressed
FROM kept, points p GROUP BY 1, 2 ORDER BY 1;

-- Each x is equally likely, so the baseline is that of x = 30. Listings read the whole model again.
SELECT round((e ->> 'baseline')::numeric, 3) AS baseline, round((e -> 'contributions' ->> 'x')::numeric, 3) AS of_x
FROM explain('a', '{"x": 31}') e;
SELECT name, tree, max(number[1]::integer) AS last_leaf
FROM unnest('{a,b}'::text[]) name, unnest('{1,199}'::integer[]) tree,
     regexp_matches(export(name, 'code', jsonb_build_object('tree', tree)), '\d+', 'g') number
GROUP BY 1, 2 ORDER BY 1, 2;

-- Damage is found and named wherever it lies.
CREATE FUNCTION damaged(path text[], value jsonb) RETURNS text LANGUAGE sql RETURN split_part(refusal(
    format($$SELECT save('damaged', jsonb_set(model('a'), %L, %L))$$, path, value)), E'\n', 1);
SELECT damaged(path::text[], value::jsonb)
FROM (VALUES ('{trees,199,weight,120}', '0'), ('{trees,199,value,0}', '1e999'), ('{trees,100,parent,2}', '0.0'),
             ('{trees,150}', '"abc"'), ('{trees,199}', 'null'), ('{trees,0}', '[]'), ('{trees}', '{}'),
             ('{trees}', '7'), ('{options,deep}', repeat('[', 20) || repeat(']', 20))) v(path, value);
SELECT path, levels, damaged(path::text[], (repeat('[', levels) || repeat(']', levels))::jsonb)
FROM (VALUES ('{trees,9,extra}', 13), ('{trees,9,extra}', 14), ('{trees,9,gain,1}', 13)) v(path, levels);
SELECT split_part(refusal(format($$SELECT predict(%L::jsonb, '{}')$$, m)), E'\n', 1)
FROM unnest(ARRAY['1', '"trees"', '["trees", []]', '{}']) m;

-- Every spelling of a number gives the double that PostgreSQL reads from it.
SELECT count(*) AS numbers, count(*) FILTER (WHERE predict_value(
           jsonb_set(model('tiny'), '{trees,0,value,1}', to_jsonb(n)), '{"x": 0}') = n::text::float8) AS exact
FROM unnest(ARRAY[0, 1, 9999, 10000, 0.1, 0.30000000000000004, 9007199254740993, 1 / 3.0,
                  round(1 / 7.0, 300), 1.00000000000000011102230246251565404236316680908203126]) digits,
     unnest(ARRAY[1, -1, 1e-3, 1e18, -1e-22, 1e80, 1e-300]) factor, LATERAL (SELECT digits * factor) v(n);

-- The limit applies to the compact form, which is smaller than the jsonb and than the whole form.
\connect
SET search_path = test, decision_tree;
SET decision_tree.memory_limit = '1MB';
SELECT predict_value('a', '{"x": 1}');
SELECT refusal($$SELECT count(*) FROM importance('a')$$);
SELECT refusal($$SELECT predict_value(chains(400), '{"x": 1}')$$);
SELECT sum(predict_value('a', p) + predict_value('b', p)) FROM points p WHERE x < 3;

-- Each model is compiled once: in one query, in turn, and from a table in several transactions.
\connect
SET search_path = test, decision_tree;
SET decision_tree.memory_limit = '2MB';
SET client_min_messages = debug1;
SELECT sum(predict_value('a', p) + predict_value('b', p) + predict_value('c', p)) = 3 * 20100 * 1830 + 61 * 600 AS is_right
FROM points p;
SELECT predict_value('tiny', '{"x": 1}');
SELECT predict_value('a', '{"x": 1}');
SELECT predict_value('tiny', '{"x": 1}');
SELECT predict_value(model, '{"x": 1}') FROM models WHERE name = 'b';
SELECT predict_value(external, '{"x": 1}') FROM kept WHERE how = 'plain';
SELECT predict_value(external, '{"x": 2}') FROM kept WHERE how = 'plain';

-- A new value in its place is another model.
UPDATE kept SET external = jsonb_set(external, '{base,0}', '1') WHERE how = 'plain';
SELECT predict_value(external, '{"x": 2}') FROM kept WHERE how = 'plain';
RESET client_min_messages;

\i sql/support/end.sql
