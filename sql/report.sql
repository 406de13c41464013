-- report: its figures are those of the other functions. tests/browser has the page drawn.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE FUNCTION data_of(page text) RETURNS jsonb LANGUAGE sql
    RETURN split_part(split_part(page, '<script id="data" type="application/json">', 2), '</script>', 1)::jsonb;
CREATE FUNCTION figures(model jsonb, source text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN data_of(report(model, source, options));
CREATE FUNCTION near(a float8, b float8) RETURNS boolean LANGUAGE sql
    RETURN coalesce(abs(a - b) <= 1e-9 * (1 + abs(b)), a IS NULL AND b IS NULL);

-- By hand: x = 1 has 3 of 4 rows "yes", and x = 2 has 1 of 6.
CREATE TABLE ten AS SELECT 1 + (i > 4)::int AS x, CASE WHEN i IN (1, 2, 3, 5) THEN 'yes' ELSE 'no' END AS y
FROM generate_series(1, 10) i;
SELECT cart('ten', 'y', '{"prune": "none", "min_leaf": 1, "min_split": 2}') AS stump \gset
SELECT figures(:'stump', 'ten') AS d \gset
SELECT key, round((:'d'::jsonb->'metrics'->key)::float8, 4) AS model, round(value::float8, 4) AS baseline
FROM jsonb_each(:'d'::jsonb->'baseline') ORDER BY 1;
SELECT key, value FROM jsonb_each(:'d'::jsonb->'classes') WHERE key <> 'cutoffs' ORDER BY 1;
SELECT at FROM jsonb_array_elements(:'d'::jsonb#>'{classes,cutoffs}') at
WHERE (at->0)::float8 IN (0, 0.16, 0.17, 0.75, 0.76, 1);

-- The slider starts at the model's cutoff. A miss that costs 4 false alarms makes that 1 / 5.
SELECT name, figures(model, 'ten', options)#>'{classes,own_cutoff}' AS own_cutoff
FROM (VALUES ('a cutoff', with_cutoff(:'stump'::jsonb, 'yes', 0.123456789), '{}'::jsonb),
             ('of the other class', with_cutoff(:'stump'::jsonb, 'no', 0.3), '{}'),
             ('seen from this one', with_cutoff(:'stump'::jsonb, 'no', 0.3), '{"class": "yes"}'),
             ('costs', cart('ten', 'y', '{"costs": {"yes": {"no": 4}}}'), '{}'),
             ('a tie, which "no" wins', cart('SELECT * FROM ten WHERE x = 1 AND y = ''no'' UNION SELECT 1, ''yes''', 'y'), '{}'),
             ('the same for "no"', cart('SELECT * FROM ten WHERE x = 1 AND y = ''no'' UNION SELECT 1, ''yes''', 'y'), '{"class": "no"}'))
     v(name, model, options);

-- With weights, NULLs, a date and every kind of model.
CREATE TABLE people AS
SELECT nullif(a % 40, 7) AS age, (ARRAY['red', 'green', 'blue', NULL])[1 + b % 4] AS colour,
       date '2024-01-01' + c % 14 AS day, 1 + i % 3 * 0.5 AS w,
       a % 40 + 10 * (b % 4) + 20 * (c % 7 / 5) + d / 40.0 AS amount
FROM generate_series(1, 600) i, LATERAL (SELECT noise(i, 1), noise(i, 2), noise(i, 3), noise(i, 4)) n(a, b, c, d);
CREATE VIEW two AS SELECT age, colour, day, w, amount > 60 AS y FROM people;
CREATE VIEW three AS SELECT age, colour, day, w, width_bucket(amount, '{40,60}'::numeric[])::text AS y FROM people;
CREATE VIEW amounts AS SELECT age, colour, day, w, amount AS y FROM people;
CREATE TABLE reports AS
SELECT source, algorithm, class, model, figures(model, source) AS d
FROM (VALUES ('two', 'true'), ('three', '2'), ('amounts', NULL)) s(source, class),
     unnest(ARRAY['auto', 'c4.5', 'rules', 'forest', 'boosting']) algorithm,
     LATERAL (SELECT fit(source, 'y', algorithm => algorithm, weight => 'w',
                         options => CASE WHEN algorithm IN ('forest', 'boosting') THEN '{"trees": 10}' ELSE '{}' END::jsonb)
              WHERE class IS NOT NULL OR algorithm NOT IN ('c4.5', 'rules') OFFSET 0) m(model);

SELECT source, algorithm, d#>>'{model,kind}' AS kind, d->'picture' <> 'null' AS drawn,
       (SELECT bool_and(near((d->'metrics'->>metric)::float8, value))
        FROM evaluate(model, source) e WHERE e.class IS NULL) AS metrics,
       (SELECT bool_and(near((f->>1)::float8, importance))
        FROM importance(model, source, CASE WHEN class IS NULL THEN 'rmse' ELSE 'log_loss' END)
        LEFT JOIN jsonb_array_elements(d#>'{importance,features}') f ON f->>0 = feature) AS importance,
       (SELECT bool_and(near((e->>1)::float8, p.prediction))
        FROM jsonb_array_elements(d#>'{dependence,features}') f
        CROSS JOIN jsonb_array_elements(f->'effects') e
        LEFT JOIN LATERAL (SELECT * FROM partial_dependence(model, source, f->>'name', class) WHERE class IS NOT NULL
                           UNION ALL SELECT * FROM partial_dependence(model, source, f->>'name') WHERE class IS NULL) p
               ON p.value IS NOT DISTINCT FROM e->>0) AS dependence
FROM reports ORDER BY 1, 2;

SELECT source, algorithm,
       (SELECT bool_and(EXISTS (SELECT FROM curve(model, source, class)
                                WHERE near(tp, (p->>0)::float8) AND near(fp, (p->>1)::float8)))
        FROM jsonb_array_elements(d#>'{classes,curve}') p) AS curve,
       (SELECT jsonb_agg(jsonb_build_array(weight, predicted, actual) ORDER BY bin)
        FROM calibration(model, source, class)) = d#>'{classes,calibration}' AS calibration,
       (SELECT bool_and(ARRAY[at->>1, at->>2, at->>3, at->>4]::float8[] = counts)
        FROM jsonb_array_elements(d#>'{classes,cutoffs}') at,
             LATERAL (SELECT ARRAY[coalesce(sum(count) FILTER (WHERE actual = class AND predicted = class), 0),
                                   coalesce(sum(count) FILTER (WHERE actual <> class AND predicted = class), 0),
                                   coalesce(sum(count) FILTER (WHERE actual = class AND predicted <> class), 0),
                                   coalesce(sum(count) FILTER (WHERE actual <> class AND predicted <> class), 0)]
                      FROM confusion_matrix(with_cutoff(model, class, (at->>0)::float8), source)) c(counts)
        WHERE (at->>0)::numeric % 0.1 = 0) AS cutoffs,
       (SELECT array_agg(count ORDER BY actual, predicted) FROM confusion_matrix(model, source)) =
           ARRAY(SELECT jsonb_path_query(d, '$.classes.confusion.cells[*][*] ? (@ > 0)')::float8) AS confusion
FROM reports WHERE class IS NOT NULL ORDER BY 1, 2;

-- Numbers by hand: the leaves predict 3 and 30, and miss by 0, 1, 1, 2, 2 and ten times that.
CREATE TABLE fives AS SELECT x, (x * i)::float8 AS y FROM unnest('{1,10}'::int[]) x, generate_series(1, 5) i;
SELECT figures(cart('fives', 'y', '{"prune": "none", "min_leaf": 1, "min_split": 2}'), 'fives') AS d \gset
SELECT key, round((:'d'::jsonb->'metrics'->key)::float8, 4) AS model, round(value::float8, 4) AS baseline
FROM jsonb_each(:'d'::jsonb->'baseline') ORDER BY 1;
SELECT key, value FROM jsonb_each(:'d'::jsonb->'numbers') WHERE key IN ('mean', 'misses', 'bands') ORDER BY 1;
SELECT (r->'start')::float8 + (bin - 1) * (r->'width')::float8 AS residual, share
FROM jsonb_extract_path(:'d', 'numbers', 'residuals') r, jsonb_array_elements(r->'shares') WITH ORDINALITY s(share, bin)
WHERE share <> '0';
SELECT (g->'start')::float8 + (x - 1) * (g->'width')::float8 AS predicted,
       (g->'start')::float8 + (y - 1) * (g->'width')::float8 AS actual, share
FROM jsonb_extract_path(:'d', 'numbers', 'grid') g, jsonb_array_elements(g->'shares') WITH ORDINALITY c(shares, x),
     jsonb_array_elements(shares) WITH ORDINALITY s(share, y)
WHERE share <> '0';

-- A large source is sampled from end to end, under a small memory limit: only its last third has x = 2.
SET decision_tree.memory_limit = '16MB';
SELECT d->'rows' AS rows, d#>'{classes,confusion,cells}' AS cells, d#>'{importance,rows}' AS sample,
       -- A shuffle moves 4 rows in 9 to the wrong leaf: 2 / 9 * (ln 4.5 + ln (10 / 3)) = 0.60.
       round((d#>'{importance,features,0,1}')::float8, 1) AS rise
FROM figures(:'stump', $$SELECT 1 + i / 400000 AS x, CASE WHEN i < 400000 THEN 'yes' ELSE 'no' END AS y
                         FROM generate_series(0, 599999) i$$) d;
RESET decision_tree.memory_limit;

-- A rare class gets finer cutoffs, and calibration bins that tell its rows apart.
CREATE TABLE rare AS SELECT x, i <= x AS y FROM unnest('{2,8,20}'::int[]) x, generate_series(1, 2000) i;
SELECT jsonb_array_length(d->'cutoffs') AS cutoffs, d#>'{cutoffs,1,0}' AS finest, d->'calibration' AS calibration
FROM jsonb_extract_path(figures(id3('rare', 'y', '{"categorical": ["x"]}'), 'rare'), 'classes') d;

-- Values of single rows stay out: a rare category, and a class that training never met.
SELECT position('secret' IN page) AS secret, data_of(page)#>'{classes,unseen}' AS unseen,
       jsonb_path_query_array(data_of(page), '$.dependence.features[*] ? (@.name == "colour").effects[*][0]') AS colours
FROM reports, report(model, $$SELECT * FROM three UNION ALL VALUES (1, 'secret', current_date, 1, '1'),
                                                                   (1, 'red', current_date, 1, 'secret class')$$) page
WHERE source = 'three' AND algorithm = 'auto';

-- Odd models and sources.
SELECT name, d->'rows' AS rows, d->'skipped' AS skipped, d#>'{metrics,auc}' AS auc, d#>'{classes,curve}' AS curve,
       d#>'{importance,features}' AS importance, d#>'{model,rows}' AS trained_on
FROM (VALUES ('one leaf', cart('ten', 'y', '{"max_depth": 0}'), 'ten'),
             ('one class in the model', cart('SELECT * FROM ten WHERE y = ''no''', 'y'), 'ten'),
             ('one row', :'stump', 'SELECT 1 AS x, ''yes'' AS y UNION ALL SELECT 1, NULL'),
             ('only NULLs', :'stump', 'SELECT NULL::int AS x, y FROM ten'),
             ('no summaries', :'stump'::jsonb - 'summaries', 'SELECT 1 AS x, ''no'' AS y FROM ten'),
             ('damaged summaries', jsonb_set(:'stump', '{summaries,rows}', '"many"'), 'SELECT 1 AS x, ''no'' AS y FROM ten'))
     v(name, model, source), figures(model, source) d;
SELECT d#>'{classes,count}' AS classes, jsonb_array_length(d#>'{classes,listed}') AS listed,
       jsonb_array_length(d#>'{classes,confusion,cells}') AS in_matrix, d#>'{classes,own_cutoff}' AS own_cutoff,
       (SELECT sum(cell::float8) FROM jsonb_path_query(d, '$.classes.confusion.cells[*][*]') cell) AS rows
FROM (VALUES ('SELECT i % 200 AS x, (i % 200)::text AS y FROM generate_series(1, 2000) i')) s(source),
     figures(cart(source, 'y'), source) d;

-- Only a name brings the history, and only to those who may read the store.
SELECT FROM train('stump', $$SELECT * FROM ten WHERE y <> 'confidential'$$, 'y', algorithm => 'cart');
SELECT FROM annotate('stump', 1, '</script>');
SELECT (data_of(report('stump', 'ten'))->'history') - '{trained_at,trained_by,scores}'::text[] AS history;
SELECT report('stump', 'ten', '{"source": false}') LIKE '%confidential%' AS without_source,
       report(model('stump'), 'ten') LIKE '%confidential%' AS of_jsonb;
CREATE ROLE regress_reviewer;
GRANT SELECT ON ten TO regress_reviewer;
SET ROLE regress_reviewer;
SELECT state_of($$SELECT report('stump', 'ten')$$);
RESET ROLE;
DROP OWNED BY regress_reviewer;
DROP ROLE regress_reviewer;

-- Neither page holds the summaries, and both are ASCII.
SELECT :'stump'::jsonb ? 'summaries' AS in_model, page LIKE '%"summaries"%' AS in_page, page ~ '^[\n -~]*$' AS ascii
FROM unnest(ARRAY[report(:'stump'::jsonb, 'ten', '{"title": "Kündigung"}'), export(:'stump'::jsonb, 'html')]) page;

SELECT options, refusal(format('SELECT report(%L::jsonb, ''ten'', %L)', :'stump', options))
FROM unnest(ARRAY['{"titel": "a"}', '{"bins": 5}', '{"class": "maybe"}', '{"class": []}', '{"title": " "}',
                  '{"source": "no"}', '{"max_depth": -1}', '[]', '{"class": null, "Title": "a"}']) options;
SELECT refusal(format('SELECT report(%L::jsonb, %L, %L)', model, source, options))
FROM reports, unnest(ARRAY['{"class": 1}', '{"max_depth": 1}']) options WHERE source = 'amounts' AND algorithm = 'forest';
SELECT refusal(format('SELECT report(%L::jsonb, %L)', :'stump', source))
FROM unnest(ARRAY['SELECT * FROM ten WHERE false', 'SELECT x FROM ten']) source;

-- In a picture, a list that is cut short names the largest categories, if the model knows them.
CREATE TABLE towns AS
SELECT 'town number ' || n AS town, n > 40 AS y
FROM generate_series(11, 41) n, generate_series(1, CASE n WHEN 40 THEN 90 WHEN 39 THEN 60 WHEN 41 THEN 99 ELSE 10 END)
UNION ALL SELECT 'village number ' || n, true FROM generate_series(11, 50) n, generate_series(1, 5);
SELECT name, substring(export(model, 'mermaid') FROM 'town number \d+,.{1,6}town number \d+') AS first_named
FROM fit('towns', 'y', algorithm => 'chaid') m,
     LATERAL (VALUES ('with summaries', m), ('without', m - 'summaries'),
                     ('damaged', jsonb_set(m, '{summaries,features}', '[{}]'))) v(name, model);

-- A leaf that refresh left without rows has no share.
SELECT options, ARRAY(SELECT regexp_matches[1] FROM regexp_matches(
           export(refresh(:'stump'::jsonb, 'SELECT * FROM ten WHERE x = 1'), 'svg', options), '>([^<>]*(?:rows|lift[^<>]*|\(0\)))<', 'g')) AS words
FROM unnest(ARRAY['{}', '{"class": "yes"}']::jsonb[]) options;
RESET client_min_messages;

\i sql/support/end.sql
