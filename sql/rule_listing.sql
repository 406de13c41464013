-- rules(): each condition is SQL that selects the rows of its leaf.
\i sql/support/begin.sql

SELECT rule, condition, prediction, support, round(confidence, 4) AS confidence
FROM rules(c45('cases_unknown', 'class'));
SELECT count(*) AS of_null FROM rules(NULL::text);

-- Tests of one column are merged, and names and values are quoted where they must be.
CREATE FUNCTION conditions(source text, algorithm text = 'cart') RETURNS SETOF text LANGUAGE sql AS $$
    SELECT condition FROM rules(fit(source, 'y', algorithm => algorithm, options => '{"prune": "none"}')) $$;
SELECT conditions('SELECT i AS "order", i / 3 AS y FROM generate_series(0, 11) i');
SELECT conditions($$SELECT v AS "Two ""words""", v AS y FROM unnest(ARRAY['it''s', E'a\\b\n', '']) v$$);
SELECT conditions('SELECT nullif(i, 0) AS x, i > 2 AS y FROM generate_series(0, 5) i');
SELECT conditions('SELECT nullif(i, 0) AS x, i > 0 AS y FROM generate_series(0, 5) i');
SET client_min_messages = warning;
SELECT conditions('SELECT 1 AS x, 1 AS y');

-- Whether the condition of each rule holds for just those rows for which predict_leaf gives its
-- number. In a rule set it holds for those at least, and for none of a later rule.
CREATE FUNCTION agrees(model jsonb, source text) RETURNS boolean LANGUAGE sql AS $$
    SELECT count(*) > 1 AND sum(count_where(source, format('predict_leaf($1, t) = %s', rule), model))
                            = count_where(source, 'true')
           AND bool_and(0 = count_where(source, format(
               '((%s) IS TRUE) <> (predict_leaf($1, t) = %s) AND predict_leaf($1, t) >= %s',
               condition, rule, CASE WHEN model ? 'rules' THEN rule ELSE 0 END), model))
    FROM rules(model) $$;

\i sql/support/samples.sql

-- The algorithms, and ways to place a threshold, whose rules do not agree
CREATE FUNCTION failures(type text, xs text[], options jsonb) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    failed text[];
BEGIN
    EXECUTE format('CREATE TABLE sample AS SELECT x::%s, n %% 2 AS y
                    FROM unnest($1) WITH ORDINALITY v(x, n), generate_series(1, 8)', type) USING xs;
    failed = ARRAY(SELECT algorithm || ' ' || threshold
                   FROM unnest('{id3,c4.5,cart,chaid,rules,auto}'::text[]) algorithm,
                        unnest('{lower,midpoint}'::text[]) threshold,
                        fit('sample', 'y', algorithm => algorithm,
                            options => options || jsonb_build_object('threshold', threshold, 'min_leaf', 1)) m
                   WHERE (SELECT count(*) FROM rules(m)) > 1 AND NOT agrees(m, 'sample')
                      OR algorithm = 'cart' AND leaves(m) = 1);
    DROP TABLE sample;
    RETURN failed;
END $$;
SELECT type, options, failures(type, xs, options) FROM samples;

-- No setting changes what a condition means.
SET DateStyle = 'German, DMY';
SET TimeZone = 'Asia/Kathmandu';
SET IntervalStyle = sql_standard;
SET extra_float_digits = -3;
SET standard_conforming_strings = off;
SELECT type, options, failed FROM samples, failures(type, xs, options) failed
WHERE type ~ 'text|real|date|time|interval' AND failed <> '{}';
RESET DateStyle;
RESET TimeZone;
RESET IntervalStyle;
RESET extra_float_digits;
RESET standard_conforming_strings;

-- Deep trees that test a column again and again. Where unknowns have a side of their own, the
-- conditions hold for rows with unknowns too.
CREATE TABLE mixed AS
    SELECT nullif(noise(i, 1) % 20, 0) AS a, nullif(chr(97 + noise(i, 2) % 14), 'a') AS b,
           (enum_range(NULL::size))[noise(i, 3) % 5] AS c,
           (noise(i, 1) % 20 / 5 + noise(i, 2) % 14 / 4 + noise(i, 3) % 5 / 2 + noise(i, 4) / 900) / 2 AS y
    FROM generate_series(1, 400) i;
CREATE VIEW known AS SELECT * FROM mixed WHERE mixed IS NOT NULL;
SELECT algorithm, options, agrees(m, 'known') AS known,
       CASE WHEN m #>> '{options,missing}' = 'learned' THEN agrees(m, 'mixed') END AS unknown
FROM (VALUES ('id3', '{"max_depth": 2}'::jsonb), ('c4.5', '{}'), ('c4.5', '{"categories": "grouped"}'),
             ('c4.5', '{"missing": "learned"}'), ('cart', '{"prune": "none"}'), ('cart', '{"task": "regression"}'),
             ('cart', '{"missing": "surrogate"}'), ('cart', '{"missing": "drop"}'),
             ('cart', '{"prune": "reduced_error"}'), ('cart', '{"prune": "error"}'), ('chaid', '{"min_leaf": 5}'),
             ('chaid', '{"min_leaf": 5, "exhaustive": true, "task": "regression"}'), ('rules', '{}'),
             ('rules', '{"categories": "binary"}'), ('auto', '{}')) v(algorithm, options),
     fit('mixed', 'y', algorithm => algorithm, options => options) m;

-- Support and confidence are those of the rows selected.
SELECT bool_and(support = count_where('mixed', condition)) AS support,
       bool_and(round(support * confidence, 6)
                = count_where('mixed', format('%s AND y = %s', condition, prediction))) AS confidence
FROM rules(cart('mixed', 'y'));

-- The SQL of an immutable function does not follow a setting.
SET quote_all_identifiers = on;
SELECT condition FROM rules(id3('cases', 'class', '{"max_depth": 1}')) LIMIT 1;
RESET quote_all_identifiers;

\i sql/support/end.sql
