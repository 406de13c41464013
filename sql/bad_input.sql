-- Bad input gets a clear error, a fitting SQLSTATE and a hint.
\i sql/support/begin.sql

SELECT save('contacts', id3('lenses', 'lens'));

-- Unknown names
SELECT refusal($$SELECT id3('lensez', 'lens')$$);
SELECT refusal($$SELECT id3('test.lensez', 'lens')$$);
SELECT refusal($$SELECT id3('lenses', 'lense')$$);
SELECT refusal($$SELECT fit('lenses', 'lens', features => '{tearrate}', algorithm => 'id3')$$);
SELECT refusal($$SELECT fit('lenses', 'lens', exclude => '{aeg}', algorithm => 'id3')$$);
SELECT refusal($$SELECT fit('cases', 'class', weight => 'a22', algorithm => 'id3')$$);
SELECT refusal($$SELECT predict('contact', '{}')$$);
SELECT refusal($$SELECT id3('lenses', 'lens', '{"maxdepth": 1}')$$);
SELECT split_part(refusal($$SELECT fit('lenses', 'lens', algorithm => 'c4.6')$$), ' The algorithms', 1);

-- Arguments that contradict each other, or are NULL
SELECT refusal($$SELECT fit('lenses', 'lens', '{age,lens}', algorithm => 'id3')$$);
SELECT refusal($$SELECT fit('cases', 'a2', weight => 'a2', algorithm => 'id3')$$);
SELECT refusal($$SELECT id3('SELECT age, age, lens FROM lenses', 'lens')$$);
SELECT refusal($$SELECT id3(NULL, 'lens')$$);
SELECT refusal($$SELECT id3('lenses', NULL)$$);
SELECT refusal($$SELECT fit('lenses', 'lens', '{NULL}', algorithm => 'id3')$$);

-- Nothing to learn from
SELECT refusal($$SELECT id3('SELECT * FROM lenses WHERE false', 'lens')$$);
SELECT refusal($$SELECT id3('SELECT age, NULL::text AS lens FROM lenses', 'lens')$$);
SELECT refusal($$SELECT id3('SELECT FROM lenses', 'lens')$$);
SELECT refusal($$SELECT rank_features('SELECT * FROM lenses WHERE false', 'lens')$$);

-- Unsupported types, and too many classes
SELECT refusal($$SELECT fit('SELECT point(1, 2) AS p, 1 AS y', 'y', '{p}', algorithm => 'id3')$$);
SELECT refusal($$SELECT id3('SELECT 1 AS x, ARRAY[1] AS y', 'y')$$);
SELECT refusal($$SELECT id3('SELECT 1 AS x, i::text AS y FROM generate_series(1, 10001) i', 'y')$$);

-- Bad weights
SELECT w, refusal(format($$SELECT fit(%L, 'lens', weight => 'w', algorithm => 'id3')$$,
                         format('SELECT *, %s AS w FROM lenses', w)))
FROM unnest(ARRAY['-1', 'NULL::int', $$'NaN'::float8$$, $$'Infinity'::numeric$$, '0', '1e300', 'age']) w;

-- Sources that are not one SELECT, or that write
CREATE SEQUENCE counter;
CREATE FUNCTION wipe() RETURNS integer LANGUAGE sql AS 'DELETE FROM lenses RETURNING 1';
SELECT source, refusal(format($$SELECT id3(%L, 'lens')$$, source))
FROM unnest(ARRAY['TABLE lenses; DROP TABLE lenses', 'CREATE TABLE t AS TABLE lenses; TABLE t',
    '-- a remark only', 'DELETE FROM nowhere',
    'DELETE FROM lenses RETURNING *', 'DROP TABLE lenses', 'EXPLAIN TABLE lenses',
    'WITH d AS (DELETE FROM lenses RETURNING *) TABLE d', 'SELECT * INTO copy FROM lenses',
    'SELECT * FROM lenses FOR UPDATE', 'SELECT * FROM (SELECT * FROM lenses FOR SHARE) l']) source;
SELECT source, state_of(format($$SELECT id3(%L, 'lens')$$, source))
FROM unnest(ARRAY['SELECT *, wipe() FROM lenses', $$SELECT *, nextval('counter') FROM lenses$$,
    'SELEC * FROM lenses', 'SELECT * FROM lenses) AS l, (SELECT 1', 'SELECT $1 AS lens', '']) source;
SELECT count(*) AS untouched FROM lenses;

-- A syntax error points into the source.
SELECT fit('SELECT * FROM FROM lenses', 'lens', algorithm => 'id3');

-- Inputs that cannot be scored
SELECT input, refusal(format($$SELECT predict('contacts', %s) FROM lenses l,
                               (SELECT age, prescript, astigmatic FROM lenses) short,
                               (SELECT *, 'old' AS age FROM lenses) twice$$, input))
FROM unnest(ARRAY['short', 'twice', 'ROW(l.age, l.prescript)', '42', 'l.age', $$'[1]'$$,
                  $$'{"AGE": "young"}'$$, $$'{"age": ["young"]}'$$]) input;
SELECT refusal($$SELECT predict_proba('contacts', '{}', 'firm')$$);
SELECT refusal($$SELECT predict('{"format": 1}', '{}')$$);

-- Damaged models
SELECT path, value, refusal(format($$SELECT predict(%L::jsonb, '{}')$$,
                                   jsonb_set(c45('cases', 'class'), path::text[], value::jsonb)))
FROM (VALUES ('{format}', '3'), ('{format}', '"1"'), ('{trees}', '[]'), ('{classes}', '["a", "a"]'),
             ('{features,1,type}', '"money"'), ('{trees,0,parent,1}', '1'), ('{trees,0,feature,0}', '3'),
             ('{trees,0,branch,1}', '[7]'), ('{trees,0,branch,2}', '"high"'), ('{trees,0,weight}', '[14]'),
             ('{trees,0,value,2}', '[-1, 0]')) v(path, value);

-- Every reader validates, also what was put into the table directly.
INSERT INTO models (name, version, model) VALUES ('damaged', 1, model('contacts') - 'trees');
SELECT call, state_of('SELECT ' || call)
FROM unnest(ARRAY[$$predict('damaged', '{}')$$, $$predict_proba('damaged', '{}')$$,
    $$predict_leaf('damaged', '{}')$$, $$show('damaged')$$, $$nodes('damaged')$$,
    $$export('damaged', 'text')$$, $$model('damaged')$$, $$save('m', '{}')$$, $$show('null'::jsonb)$$]) call;
SELECT drop_model('damaged');

-- Counts of one
SELECT refusal($$SELECT id3('SELECT 1 AS x, NULL::text AS y', 'y')$$);
SELECT refusal(format('SELECT entropy(%L::jsonb)', f))
FROM unnest(ARRAY['{"type": "text", "classes": ["a"], "values": ["x"], "counts": [], "unknown": [0]}',
                  '{"type": "text", "classes": ["a"], "values": [], "counts": [[1]], "unknown": [0]}']) f;

\i sql/support/end.sql
