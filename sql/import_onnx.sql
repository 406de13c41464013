-- The import of ONNX. tests/fixtures/onnx/make.py made the files, and recorded ONNX Runtime's
-- predictions for NULLs, a new colour, and the doubles on both sides of some thresholds.
\i sql/support/begin.sql

\set packed `cd tests/fixtures/onnx && for file in *.onnx; do echo "${file%.onnx} $(base64 <"$file" | tr -d '\n')"; done`
CREATE TABLE files AS
SELECT split_part(line, ' ', 1) COLLATE "C" AS name, decode(split_part(line, ' ', 2), 'base64') AS content
FROM string_to_table(:'packed', E'\n') line;
CREATE TABLE recorded (name text COLLATE "C", x float8, colour text, expected jsonb);
\copy recorded FROM 'tests/fixtures/onnx/predictions.csv' (FORMAT csv, ENCODING 'UTF8')
CREATE TABLE imports AS
SELECT name, import(content) AS model FROM files WHERE name IN (SELECT name FROM recorded);

SELECT name, model ->> 'algorithm' AS algorithm, model ->> 'link' AS link, model -> 'classes' AS classes,
       model #>> '{target,type}' AS type, jsonb_array_length(model -> 'trees') AS trees
FROM imports ORDER BY name;

-- The columns of a one-hot encoder are one feature again.
SELECT jsonb_array_elements(model -> 'features') FROM imports WHERE name = 'forest';
SELECT model -> 'imported' FROM imports WHERE name = 'forest';

CREATE FUNCTION miss(model jsonb, r recorded) RETURNS float8 LANGUAGE sql AS $$
    SELECT CASE jsonb_typeof(r.expected)
        WHEN 'number' THEN abs(predict_value(model, r) / r.expected::float8 - 1)
        ELSE (SELECT max(abs(coalesce((predict_proba(model, r) -> key)::float8, 0) - value::float8))
              FROM jsonb_each(r.expected)) END
$$;
SELECT name, count(*) AS rows, count(*) FILTER (WHERE miss(model, r) < 1e-6) AS agree,
       count(DISTINCT expected) AS answers
FROM imports JOIN recorded r USING (name) GROUP BY name ORDER BY name;

-- The options rename features and classes.
SELECT predict(import(content, 'onnx', '{"features": ["size", "shade"], "classes": [false, true]}'),
               '{"size": 2, "shade": "red"}')
FROM files WHERE name = 'logistic';
SELECT import(content, options => '{"categories": {"colour": ["a"]}}') FROM files WHERE name = 'tree';

-- What has no counterpart is refused by name.
SELECT import(content) FROM files WHERE name = 'linear';
SELECT import(content) FROM files WHERE name = 'normalized';
CREATE FUNCTION edited(file text, old bytea, new bytea) RETURNS bytea LANGUAGE sql AS $$
    SELECT overlay(content PLACING new FROM position(old IN content) FOR length(old))
    FROM files WHERE name = file
$$;
SELECT import(edited('poisson', '\x2203457870', '\x22034c6f67')); -- The operator Exp becomes Log.
SELECT import(edited('softmax', 'SOFTMAX', 'MAXSOFT'));
SELECT import(edited('tree', '\x080a', '\x0863'));
SELECT import(edited('members', 'ai.onnx.ml\020\005', 'ai.onnx.ml\020\006'));
SELECT import(edited('tree', 'nodes_values', 'nodes_VALUES'));

CREATE FUNCTION outcome(content bytea) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    PERFORM import(content);
    RETURN 'imported';
EXCEPTION WHEN invalid_parameter_value OR feature_not_supported OR program_limit_exceeded THEN
    RETURN SQLERRM;
END
$$;

-- No beginning of a file is a model.
SELECT DISTINCT outcome(substr(content, 1, bytes)) COLLATE "C" AS truncated
FROM files, generate_series(1, length(content) - 1) bytes WHERE name IN ('members', 'forest') ORDER BY 1;

-- A file with any one byte changed gives a model or one of those errors.
SELECT name, bool_or(outcome = 'imported') AS some_import, bool_or(outcome <> 'imported') AS some_fail
FROM files, generate_series(0, length(content) - 1) place, unnest('{1,128}'::int[]) bits,
     outcome(set_byte(content, place, get_byte(content, place) # bits))
WHERE name IN ('members', 'logistic', 'tree') GROUP BY name ORDER BY name;

\i sql/support/end.sql
