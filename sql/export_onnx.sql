-- export_onnx. tests/peers runs the files in ONNX Runtime; here a small reader looks inside them.
\i sql/support/begin.sql

CREATE FUNCTION varint(bytes bytea, INOUT at integer, OUT value bigint) LANGUAGE plpgsql AS $$
BEGIN
    value := 0;
    FOR shift IN 0..63 BY 7 LOOP
        value := value | ((get_byte(bytes, at) & 127)::bigint << shift);
        at := at + 1;
        EXIT WHEN get_byte(bytes, at - 1) < 128;
    END LOOP;
END $$;

-- The fields of a protobuf message that have this number.
CREATE FUNCTION fields(message bytea, wanted integer) RETURNS TABLE (number bigint, bytes bytea)
LANGUAGE plpgsql AS $$
DECLARE
    at integer := 0;
    tag bigint;
BEGIN
    WHILE at < length(message) LOOP
        SELECT * INTO at, tag FROM varint(message, at);
        SELECT * INTO at, number FROM varint(message, at);
        bytes := CASE WHEN tag & 7 = 2 THEN substr(message, at + 1, number::integer) END;
        at := at + coalesce(length(bytes), 0);
        IF tag >> 3 = wanted THEN RETURN NEXT; END IF;
    END LOOP;
END $$;
CREATE FUNCTION part(message bytea, wanted integer) RETURNS bytea LANGUAGE sql
    RETURN (SELECT bytes FROM fields(message, wanted));
CREATE FUNCTION word(message bytea, wanted integer) RETURNS text LANGUAGE sql
    RETURN convert_from(part(message, wanted), 'UTF8');

-- The numbers below are those of onnx.proto: a graph's inputs are field 11, and its outputs 12.
CREATE FUNCTION ports(file bytea, side integer) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(word(port.bytes, 1) || ' ' ||
                              ('{"1": "float", "7": "int64", "8": "string", "9": "bool", "11": "double"}'::jsonb
                               ->> kind.number::text), ', ')
            FROM fields(part(file, 7), side) port, fields(part(part(port.bytes, 2), 1), 1) kind);
CREATE FUNCTION metadata(file bytea) RETURNS TABLE (key text, value text) LANGUAGE sql
    BEGIN ATOMIC SELECT word(bytes, 1), word(bytes, 2) FROM fields(file, 14); END;
CREATE FUNCTION walkers(file bytea) RETURNS text LANGUAGE sql
    RETURN (SELECT string_agg(name, ', ')
            FROM fields(part(file, 7), 1) node, word(node.bytes, 4) name
            WHERE name IN ('Loop', 'TreeEnsembleRegressor'));
-- Whether the file holds this double, whose bytes are in the reverse of PostgreSQL's order.
CREATE FUNCTION holds(file bytea, number float8) RETURNS boolean LANGUAGE sql
    RETURN position((SELECT string_agg(substr(float8send(number), i, 1), '' ORDER BY i DESC)
                     FROM generate_series(1, 8) i) IN file) > 0;

SELECT save('m', c45('cases', 'class'));
SELECT number AS ir_version FROM fields(export_onnx('m'), 1);
SELECT word(bytes, 1) AS domain, (SELECT number FROM fields(bytes, 2)) AS version
FROM fields(export_onnx('m'), 8);
SELECT * FROM metadata(export_onnx('m'));
SELECT export_onnx('m') = export_onnx(model('m')) AS by_name, export_onnx(NULL::text) AS of_null;

-- Only a tree that shares a row among its branches needs a loop. 300 trees take three blocks.
SELECT algorithm, target, ports(file, 12) AS outputs, walkers(file)
FROM (VALUES ('c4.5', 'y', '{}'), ('rules', 'y', '{}'), ('cart', 'z', '{"interval": 0.8}'),
             ('boosting', 'y', '{"trees": 3}'), ('forest', 'z', '{"trees": 300, "max_depth": 1}'),
             ('isolation', NULL, '{"trees": 3}')) t(algorithm, target, options),
     export_onnx(fit('SELECT i AS x, i > 50 AS y, i / 3.0 AS z FROM generate_series(1, 100) i',
                     target, '{x}', algorithm => algorithm, options => options::jsonb)) file;

-- Each type has its input, and a flag for NULL unless NaN can say so.
SELECT ports(export_onnx(cart($$
    SELECT 'a' AS word, true AS flag, 1::smallint AS whole, 1::real AS single, 1.0 AS exact,
           date '2024-01-01' AS day, interval '1 day' AS span, 1 AS y$$, 'y'), '{"inputs": "all"}'), 11);
SELECT options, ports(export_onnx(cart('cases', 'class', '{"prune": "none", "max_depth": 1}'), options), 11)
FROM unnest(ARRAY['{}', '{"not_null": null}', '{"not_null": false}', '{"not_null": true}',
                  '{"INPUTS": "All", "not_null": ["a1", "a3"]}']::jsonb[]) options;

-- A column keeps its name, and the graph's own names give way.
SELECT ports(file, 11) AS inputs, ports(file, 12) AS outputs
FROM export_onnx(cart('SELECT 1 AS label, 1.0 AS label_is_null, 1 AS y', 'y'), '{"inputs": "all"}') file;

-- Thresholds keep all their bits. 2024-03-01 is day 19,783 since 1970.
SELECT low, holds(file, threshold)
FROM (VALUES ('0.1::float8', '1', 0.1::float8), ('0.1::real', '1::real', 0.1::real),
             ('9007199254740991', '9007199254740999', 9007199254740991),
             ($$date '2024-03-01'$$, $$date '2025-01-01'$$, 19783),
             ($$timestamp '2024-03-01 00:00:00.000001'$$, $$'2025-01-01'$$, 19783 * 86400e6 + 1))
         t(low, high, threshold),
     export_onnx(id3(format('SELECT * FROM (VALUES (%s, 1), (%s, 2)) t(x, y)', low, high), 'y',
                     '{"ordered": ["x"]}')) file;

SELECT refusal(format('SELECT export_onnx(%L, %L)', 'm', options))
FROM unnest(ARRAY['[]', '{"not_nul": true}', '{"inputs": "some"}', '{"inputs": 1}',
                  '{"not_null": "a1"}', '{"not_null": [1]}', '{"not_null": ["class"]}']) options;
SELECT refusal($$SELECT export_onnx('absent')$$);
SELECT refusal($$SELECT export_onnx(id3($q$
    SELECT * FROM (VALUES (timestamp '294270-01-01', 1), ('294275-01-01', 2)) t(x, y)$q$, 'y',
    '{"ordered": ["x"]}'))$$);
-- 6,000 leaves with a probability for each of 6,000 classes take 288 MB.
SELECT refusal($$SELECT export_onnx(id3('SELECT i::text AS x, i::text AS y FROM generate_series(1, 6000) i',
                                        'y', '{"categorical": ["x"]}'))$$);

\i sql/support/end.sql
