-- The export sql in the dialect standard. tests/peers runs it in SQLite and DuckDB too.
\i sql/support/begin.sql
SET client_min_messages = warning;
SET DateStyle = ISO;
SET TimeZone = 'UTC';

CREATE FUNCTION standard(model jsonb, options jsonb = '{}') RETURNS text LANGUAGE sql
    RETURN export(model, 'sql', options || '{"dialect": "standard"}');

SELECT standard(fit('lenses', 'lens'));
SELECT standard(fit('cases', 'class', algorithm => 'rules'), '{"class": "class1"}');
SELECT standard(fit('lenses', 'lens', algorithm => 'boosting', options => '{"trees": 1, "min_leaf": 8}'));
SELECT standard(m, '{"tree": 1}') ~ 'DOUBLE PRECISION' AS of_one_tree,
       export(m, 'sql', '{"dialect": "PostgreSQL"}') = export(m, 'sql') AS is_default
FROM fit('lenses', 'lens', algorithm => 'boosting', options => '{"trees": 1}') m;

-- The rows on which the class differs, or a number by more than rounding
CREATE FUNCTION differences(model jsonb, source text) RETURNS bigint LANGUAGE sql AS $$
    SELECT count_where(source, string_agg(format('(' || test || ') IS NOT TRUE', standard(model, options), class),
                                          ' OR '), model)
    FROM (SELECT '{}'::jsonb, NULL, CASE model ->> 'task'
              WHEN 'regression' THEN 'abs(%s - predict_value($1, t)) <= 1e-12 * (1 + abs(predict_value($1, t)))'
              ELSE '%s = predict($1, t)' END
          UNION ALL
          (SELECT jsonb_build_object('class', class), class, 'abs(%s - predict_proba($1, t, %L)) <= 1e-12'
           FROM jsonb_array_elements_text(model -> 'classes') class LIMIT 2)) v(options, class, test) $$;

-- Every type. One value is kept from training, and is tried with NULL and NaN.
\i sql/support/samples.sql
INSERT INTO samples VALUES
    ('date', '{-infinity,0001-01-01,2024-02-03,2024-02-04,2024-02-05,infinity}', '{}'),
    ('timestamptz', '{2024-02-03 04:05:06+02,2024-02-03 04:05:06.000001+02,2024-02-04,2024-02-05}', '{}'),
    ('real', '{0.1,0.2,5.1,16777216}', '{"categorical": ["x"]}'), ('citext', '{a,Ä,c,ö}', '{}');
CREATE FUNCTION outcome(type text, xs text[], options jsonb, OUT wrong text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TABLE sample AS SELECT x::%s, n %% 2 AS y, n
                    FROM unnest($1) WITH ORDINALITY v(x, n), generate_series(1, 4 + n)', type)
    USING xs || NULL::text || CASE WHEN type ~ 'real|float|numeric' THEN 'NaN' END;
    SELECT sum(differences(m, 'sample')) INTO wrong
    FROM (VALUES ('id3', '{}'::jsonb), ('cart', '{"unseen": "typical"}'), ('rules', '{}')) v(algorithm, more),
         fit('SELECT x, y FROM sample WHERE n <> 3', 'y', '{x}', algorithm => algorithm,
             options => options || more || '{"min_leaf": 1}') m;
    DROP TABLE sample;
EXCEPTION WHEN feature_not_supported THEN
    wrong = SQLERRM;
END $$;
SELECT type, options, wrong FROM samples, outcome(type, xs, options) WHERE wrong <> '0';

-- Each algorithm, and each way to choose a class. Rows past the 200th have categories of their own.
CREATE TABLE mixed AS
    SELECT i, CASE WHEN u % 11 = 0 THEN 'NaN' WHEN u % 7 > 0 THEN u / 7.0::float8 END AS a,
           nullif(u / 100 + noise(i, 3) / 400, 4) AS b, 'v' || nullif(v * (5 + i / 201 * 3) / 1000, 2) AS c,
           (u + v + noise(i, 4) / 4) / 600 AS y
    FROM generate_series(1, 300) i, noise(i, 1) u, noise(i, 2) v;
CREATE FUNCTION learned(algorithm text, options jsonb) RETURNS jsonb LANGUAGE sql
    RETURN fit('SELECT a, b, c, y FROM mixed WHERE i <= 200', 'y', algorithm => algorithm, options => options);
SELECT algorithm, options, sum(differences(m, 'mixed')) AS differences,
       sum(differences(with_cutoff(m, '1', 0.3), 'mixed')) AS with_cutoff
FROM (VALUES ('auto', '{}'::jsonb), ('cart', '{"missing": "surrogate"}'), ('c4.5', '{}'), ('rules', '{}'),
             ('forest', '{"trees": 3}'), ('boosting', '{"trees": 3}')) v(algorithm, options),
     unnest('{"{}", "{\"costs\": {\"0\": {\"1\": 3}}}"}'::jsonb[]) more,
     learned(algorithm, options || more || '{"task": "classification"}') m
GROUP BY 1, 2 ORDER BY 1;
SELECT differences(learned('boosting', '{"trees": 150, "loss": "poisson"}'), 'mixed') AS of_a_long_sum;
SELECT standard(m, '{"class": "1"}') ~ '< -300' AS clamps, differences(m, 'mixed')
FROM jsonb_set(learned('boosting', '{"trees": 3, "task": "classification"}'), '{base}', '[900, 901, 0, -900]') m;

-- Calendar parts come from a value's text, which must be ISO 8601 in UTC.
CREATE TABLE moments AS
    SELECT make_timestamptz(year, 1, 1, 0, 0, 0) + hours * interval '1 hour' AS at
    FROM unnest('{4,1900,2000,2023,2024}'::integer[]) year, generate_series(0, 8750, 49) hours;
CREATE FUNCTION of_part(part text) RETURNS jsonb LANGUAGE sql
    RETURN cart(format('SELECT at, extract(%s FROM at)::float8 AS y FROM moments', part), 'y',
                '{"calendar": true, "min_leaf": 1, "prune": "none"}');
SELECT part, m -> 'features' @> jsonb_build_array(jsonb_build_object('part', part)) AS is_tested,
       differences(m, 'moments')
FROM unnest('{hour,isodow,day,month,doy}'::text[]) part, of_part(part) m;
SELECT export(of_part('isodow'), 'sql', jsonb_build_object('dialect', dialect, 'max_depth', 1))
FROM unnest('{standard,sqlite,duckdb}'::text[]) dialect;
SELECT format('SELECT %s FROM moments', standard(of_part('isodow'))) AS query \gset
SET TimeZone = 'Asia/Kathmandu';
SELECT refusal(:'query');
SET TimeZone = 'UTC';
SET DateStyle = German;
SELECT state_of(:'query');
SET DateStyle = ISO;

-- Names and values stay text, whatever a backslash means.
CREATE TABLE odd AS
    SELECT v AS """); DROP TABLE x; --", v AS y
    FROM unnest(ARRAY['''); DROP TABLE x; --', E'a\nb\\', E'\\'' OR true --', E'\\\\', '近视', '']) v,
         generate_series(1, 3);
SELECT differences(id3('odd', 'y'), 'odd');
SET standard_conforming_strings = off;
SET escape_string_warning = off;
SELECT differences(id3('odd', 'y'), 'odd');
RESET standard_conforming_strings;

SELECT standard(cart('lenses', 'lens', '{"unseen": "error", "max_depth": 1}')) AS expression \gset
SELECT :expression AS of_null FROM (SELECT NULL AS tear_rate) t;
SELECT refusal(format('SELECT %s FROM (SELECT ''dry'' AS tear_rate) t', :'expression'));

-- A chain of tests stays flat, unless it blends.
CREATE TABLE chain AS SELECT i AS x, i % 2 AS y FROM generate_series(0, 300) i;
SELECT regexp_count(standard(m), 'CASE') AS cases, differences(m, 'chain')
FROM cart('chain', 'y', '{"prune": "none"}') m;
SELECT refusal($$SELECT standard(cart('chain', 'y', '{"prune": "none", "missing": "fractional"}'))$$);

-- In SQLite, a column may capture the keywords true and false, and names have no case.
CREATE TABLE flags AS SELECT nullif(x, 7) AS x, x > 90 AS a, x % 2 = 0 AS b, x / 100 + x % 2 AS y FROM chain;
SELECT standard(m) !~* 'true|false' AS has_no_keyword, differences(m, 'flags')
FROM cart('flags', 'y', '{"missing": "surrogate"}') m;
SELECT refusal($$SELECT standard(cart('SELECT x AS a, x % 2 AS "A", x > 99 AS y FROM chain', 'y'))$$);

-- The guards of numbers in text and of plain dates hold only in SQLite.
CREATE TABLE spelled AS SELECT x::text, date '2024-01-01' + x % 2 AS day, x / 200 + x % 2 AS y FROM chain;
CREATE TABLE guarded AS
    SELECT cart('SELECT x, y FROM spelled', 'y', '{"ordered": ["x"], "max_depth": 1}') AS m
    UNION ALL SELECT cart('SELECT day, y FROM spelled', 'y', '{"calendar": false}');
INSERT INTO spelled VALUES ('NaN', '10000-01-01', 0), ('Infinity', '2500-01-01 BC', 0);
SELECT standard(m), differences(m, 'spelled') FROM guarded;

SELECT refusal($$SELECT standard(id3('SELECT x, x::text AS y FROM chain', 'y'))$$);
SELECT refusal($$SELECT standard(cart('SELECT jsonb_build_object(''a'', x) AS j, x > 99 AS y FROM chain', 'y',
                                      '{"expand": true}'))$$);
SELECT refusal($$SELECT export(fit('lenses', 'lens'), 'sql', '{"dialect": "oracle"}')$$);
SELECT refusal($$SELECT export(fit('lenses', 'lens'), 'sql', '{"dialect": 1}')$$);
SELECT refusal($$SELECT export(fit('lenses', 'lens'), 'code', '{"dialect": "standard"}')$$);

\i sql/support/end.sql
