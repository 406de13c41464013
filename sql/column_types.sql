-- Every type as a feature and as a target, and the advice on columns.
\i sql/support/begin.sql

CREATE EXTENSION citext SCHEMA test;
CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE DOMAIN code AS varchar(5);
CREATE DOMAIN quantity AS integer CHECK (VALUE > 0);

-- Trains on two values of a type. Asked about each as a row and as JSON, it should say "abab".
CREATE FUNCTION try(type text, low text, high text, OUT model jsonb, OUT answers text)
LANGUAGE plpgsql AS $$
DECLARE
    source text = format($q$SELECT %2$L::%1$s AS x, 'a' AS y UNION ALL SELECT %3$L::%1$s, 'b'$q$,
                         type, low, high);
BEGIN
    model = id3(source, 'y');
    EXECUTE format($q$SELECT string_agg(predict($1, t), '' ORDER BY y) ||
                             string_agg(predict($1, to_jsonb(t)), '' ORDER BY y) FROM (%s) t$q$,
                   source) INTO answers USING model;
END $$;
CREATE TABLE samples (type text, low text, high text);
INSERT INTO samples VALUES
    ('text', 'p', 'q'), ('varchar(3)', 'p', 'q'), ('char(3)', 'p', 'q'), ('citext', 'P', 'q'),
    ('size', 'small', 'large'), ('boolean', 'f', 't'), ('code', 'p', 'q'), ('quantity', '1', '2'),
    ('uuid', '00000000-0000-0000-0000-00000000000A', '00000000-0000-0000-0000-00000000000b'),
    ('smallint', '-32768', '32767'), ('integer', '-1', '0'),
    ('bigint', '9223372036854775806', '9223372036854775807'),
    ('real', '5.1', '5.2'), ('float8', '0.1', '0.11'), ('float8', '-Infinity', 'Infinity'),
    ('numeric', '2.50', '2.51'), ('date', '2024-02-03', '2024-02-04'),
    ('date', '0044-03-15 BC', 'infinity'), ('time', '09:30:00.25', '24:00'),
    ('timestamp', '2024-02-03 04:05:06', '2024-02-03 04:05:06.000001'),
    ('timestamptz', '2024-02-03 04:05:06+02', '2024-02-03 04:05:07+02'),
    ('interval', '1 mon 2 hours', '31 days'), ('interval', '-1 day -1 sec', '-1 day');
CREATE TABLE tried AS SELECT * FROM samples, try(type, low, high);
SELECT type, nested(model), answers FROM tried;

-- No setting changes a model, its text or its answers.
SET DateStyle = 'German, DMY';
SET TimeZone = 'Asia/Kathmandu';
SET IntervalStyle = iso_8601;
SET extra_float_digits = -3;
SELECT count(*) AS tried, count(*) FILTER (WHERE (t.model, t.answers) = (u.model, u.answers)) AS same
FROM tried t, try(type, low, high) u;
SELECT nested(model), predict(model, '{"x": "2024-02-03T02:05:06"}') AS utc_without_a_zone,
       predict(model, '{"x": "2024-02-03T02:05:07Z"}') AS later
FROM tried WHERE type = 'timestamptz';
SELECT nested(id3('SELECT i * 0.1::float8 AS x, i > 3 AS y FROM generate_series(3, 4) i', 'y'));
RESET DateStyle;
RESET TimeZone;
RESET IntervalStyle;
RESET extra_float_digits;

-- A value is converted to the training column's type, and a fraction is not rounded.
SELECT type, input, predict(model, input)
FROM tried JOIN (VALUES ('integer', '{"x": -0.9}'), ('integer', '{"x": -1.1}'), ('integer', '{"x": "0"}'),
                        ('real', '{"x": "5.1"}'), ('citext', '{"x": "Q"}'), ('char(3)', '{"x": "q "}'),
                        ('boolean', '{"x": "true"}'),
                        ('uuid', '{"x": "00000000-0000-0000-0000-00000000000B"}')) v(type, input)
    USING (type)
ORDER BY 1, 2;
SELECT type, predict(model, r) AS real, predict(model, d) AS float8, predict(model, n) AS numeric,
       predict(model, t) AS text
FROM (VALUES ('real'), ('float8'), ('numeric')) v(type),
     LATERAL (SELECT model FROM try(type, '5.1', '5.2')) m,
     (SELECT 5.1::real AS x) r, (SELECT 5.1::float8 AS x) d, (SELECT 5.1 AS x) n,
     (SELECT '5.1'::text AS x) t;
SELECT predict(model, d) AS date, predict(model, z) AS timestamptz
FROM tried, (SELECT date '2024-02-04' AS x) d, (SELECT timestamptz '2024-02-03 04:05:06Z' AS x) z
WHERE type = 'timestamp';
SELECT type, refusal(format($$SELECT predict(%L::jsonb, '{"x": "soon"}')$$, model))
FROM tried WHERE low IN ('-1', '5.1', 'f', '2024-02-03');

SELECT state_of(format($$SELECT predict(%L::jsonb, '{"x": "soon"}')$$, model)),
       predict(model, '{"x": "P1M1D"}') AS iso_8601
FROM tried WHERE low = '1 mon 2 hours';

-- NaN is unknown, and citext ignores case.
SELECT show(id3($$SELECT * FROM (VALUES (1::float8, 'a'), (2, 'b'), ('NaN', 'b')) v(x, y)$$, 'y'));
SELECT show(id3($$SELECT * FROM (VALUES ('Red'::citext, 'a'), ('RED', 'a'), ('blue', 'b')) v(x, y)$$, 'y'));

-- A class is spelled as target::text spells it, and may be asked about in its own type.
CREATE FUNCTION as_target(low anyelement, high anyelement, OUT predicted text, OUT certainty float8)
LANGUAGE sql AS $$
    SELECT predict(m, '{"x": 2}'), predict_proba(m, '{"x": 2}', high)
    FROM id3(format('SELECT 1 AS x, %2$L::%1$s AS y UNION ALL SELECT 2, %3$L::%1$s',
                    replace(pg_typeof(low)::text, 'character', 'bpchar'), low, high), 'y') m $$;
SELECT * FROM as_target(false, true)
UNION ALL SELECT * FROM as_target('p'::char(3), 'q'::char(3))
UNION ALL SELECT * FROM as_target('No'::citext, 'Yes')
UNION ALL SELECT * FROM as_target('small'::size, 'large')
UNION ALL SELECT * FROM as_target(9::bigint, -10::bigint)
UNION ALL SELECT * FROM as_target(1::quantity, 2::quantity)
UNION ALL SELECT * FROM as_target(gen_random_uuid(), 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11');
SELECT predict_proba(id3($$SELECT 1 AS x, 'No'::citext AS y UNION ALL SELECT 2, 'Yes'$$, 'y'),
                     '{"x": 2}', 'yES'::citext) AS in_any_case,
       predict_proba(id3('SELECT 1 AS x, 1.0 AS y UNION ALL SELECT 2, 2.50', 'y', '{"task": "classification"}'),
                     '{"x": 2}', 2.5000) AS at_any_scale;
SELECT refusal($$SELECT id3('SELECT 1 AS x, current_date AS y', 'y')$$);
SELECT refusal($$SELECT id3('SELECT i AS x, i AS y FROM generate_series(1, 51) i', 'y')$$);
SELECT leaves(id3('SELECT i AS x, i AS y FROM generate_series(1, 50) i', 'y')) AS fifty,
       leaves(id3('SELECT i AS x, i AS y FROM generate_series(1, 51) i', 'y',
                  '{"task": "classification"}')) AS fifty_one;

-- Identifiers and unsupported types are left out, also through views and queries.
CREATE TABLE people (id integer PRIMARY KEY, ticket serial, badge bigint GENERATED ALWAYS AS IDENTITY,
                     email text, tags text[], gone integer, age integer, y boolean);
INSERT INTO people (id, email, age, y) SELECT i, 'p' || i, i % 10, i % 10 > 4 FROM generate_series(1, 20) i;
ALTER TABLE people DROP gone;
CREATE VIEW inner_view AS SELECT id AS key, age, y FROM people;
CREATE VIEW outer_view AS SELECT y, age, key AS number FROM inner_view;
SELECT excluded FROM train('m', 'people', 'y', algorithm => 'id3');
SELECT excluded FROM train('m', 'outer_view', 'y', algorithm => 'id3');
SELECT excluded FROM train('m', 'WITH p AS (TABLE people) SELECT s.* FROM (SELECT ticket, age, y FROM p) s',
                           'y', algorithm => 'id3');
SELECT excluded FROM train('m', 'people', 'y', exclude => '{id,ticket,badge,email,tags}', algorithm => 'id3');
SELECT feature FROM nodes(fit('people', 'y', '{id}', algorithm => 'id3')) WHERE depth = 0;
CREATE TABLE pairs (a integer, b integer, y boolean, PRIMARY KEY (a, b));
INSERT INTO pairs VALUES (1, 1, true), (2, 1, false);
SELECT excluded FROM train('m', 'pairs', 'y', algorithm => 'id3');

-- Advice on text
SELECT leaves(id3($$SELECT * FROM (VALUES ('1', '2024-01-01', 'Red', 'a'), ('2.5', '2024-01-02', 'red ', 'b'))
                    v(n, d, colour, y)$$, 'y'));
SELECT leaves(id3($$SELECT * FROM (VALUES (1, 'Yes'), (2, 'yes')) v(x, y)$$, 'y'));

-- From PostgreSQL 17 on, an interval may be infinite. Before that, these are very long ones.
SELECT (try('interval', low, high)).answers
FROM (VALUES (170000, '-infinity', '1 day'), (170000, '1 day', 'infinity'),
             (0, '-200000 years', '1 day'), (0, '1 day', '200000 years')) v(since, low, high)
WHERE since <= current_setting('server_version_num')::integer ORDER BY since DESC LIMIT 2;

\i sql/support/end.sql
