-- Every relation of rows has the columns of the type sample, so any can stand in for another.
CREATE EXTENSION decision_tree;
CREATE EXTENSION citext;

CREATE TYPE mood AS ENUM ('sad', 'calm', 'glad', 'wild');
CREATE TYPE sample AS (
    id integer, grp integer, weight float8, kind text, grade integer, score float8,
    small smallint, whole integer, big bigint, single real, precise float8, amount numeric,
    flag boolean, word text, code varchar, letter char(3), mood mood, token uuid, born date,
    clock time, stamp timestamp, moment timestamptz, span interval, nick citext, note text);

DO $$
DECLARE
    definition text;
BEGIN
    FOR definition IN
        SELECT format('CREATE DOMAIN %s_domain AS %s', attname, format_type(atttypid, atttypmod))
        FROM pg_attribute WHERE attrelid = 'sample'::regclass
    LOOP
        EXECUTE definition;
    END LOOP;
END $$;

-- Hashes stand in for random numbers, so that the rows are the same on every server.
CREATE FUNCTION draw(id integer, salt integer, choices integer) RETURNS integer
    LANGUAGE sql IMMUTABLE RETURN (hashint4(id * 100 + salt) & 2147483647) % choices;

-- Weights are quarters, whose sums do not depend on their order.
CREATE FUNCTION make_sample(i integer, percent_null integer) RETURNS sample LANGUAGE sql AS $$
    SELECT jsonb_populate_record(NULL::sample, jsonb_object_agg(key, value))
    FROM jsonb_each(to_jsonb(ROW(
        i, i % 3, 1 + draw(i, 1, 8) / 4.0, (ARRAY['ash', 'elm', 'oak'])[1 + draw(i, 2, 3)],
        draw(i, 3, 2) * 3 - 2, draw(i, 4, 800) / 8.0 - 50,
        draw(i, 5, 60001) - 30000, hashint4(i), hashint4(-i) * 4000000001,
        CASE draw(i, 6, 12) WHEN 0 THEN 'NaN' ELSE draw(i, 7, 200) / 10.0 - 10 END,
        CASE draw(i, 8, 12) WHEN 0 THEN '-Infinity' ELSE hashint4(i + 1) / 7e3::float8 END,
        (draw(i, 9, 20000) - 10000) * 0.01, draw(i, 10, 2) = 0,
        (ARRAY['red', 'Red', '', 'grün', 'it''s'])[1 + draw(i, 11, 5)], 'c' || draw(i, 12, 4),
        repeat('x', 1 + draw(i, 13, 3)), (enum_range(NULL::mood))[1 + draw(i, 14, 4)],
        md5(draw(i, 15, 4)::text),
        CASE draw(i, 16, 12) WHEN 0 THEN 'infinity' ELSE date '1990-01-01' + draw(i, 17, 7300) END,
        time '00:00' + draw(i, 18, 86400) * interval '1 s',
        timestamp '1999-12-01' + draw(i, 19, 1500) * interval '1 h',
        timestamptz '1999-12-01 00:00Z' + draw(i, 20, 1500) * interval '1 h',
        make_interval(months => draw(i, 21, 3), days => draw(i, 22, 90) - 45, secs => i / 4.0),
        (ARRAY['Ann', 'ANN', 'bob', 'Cy'])[1 + draw(i, 23, 4)],
        CASE draw(i, 24, 8) WHEN 0 THEN repeat('long ', 450) ELSE 'n' || draw(i, 25, 2) END
    )::sample)) WITH ORDINALITY AS fields(key, value, number)
    WHERE key IN ('id', 'grp', 'weight') OR draw(i, 30 + number::integer, 100) >= percent_null
$$;

CREATE FUNCTION make_samples(first integer, last integer, percent_null integer)
    RETURNS SETOF sample LANGUAGE sql
    AS $$ SELECT s.* FROM generate_series(first, last) i, make_sample(i, percent_null) s $$;

CREATE TABLE training_rows AS SELECT * FROM make_samples(1, 150, 8);
CREATE TABLE ordinary AS SELECT * FROM make_samples(1, 12, 8);
CREATE TABLE sparse AS SELECT * FROM make_samples(3, 14, 65);
CREATE TABLE vacant (LIKE sample);

CREATE TABLE repeated AS
SELECT s.* FROM make_samples(1, 4, 8) s, generate_series(1, CASE s.id WHEN 2 THEN 7 ELSE 1 END);

CREATE TABLE keyed AS SELECT * FROM make_samples(2, 13, 8);
CREATE UNIQUE INDEX ON keyed (id);
CREATE INDEX ON keyed (grp);

-- Its first rows lack the last two columns on disk, and still hold the dropped ones.
CREATE TABLE altered AS SELECT 'gone' AS dropped, * FROM make_samples(1, 6, 8);
ALTER TABLE altered DROP dropped, DROP nick, DROP note,
    ADD nick citext DEFAULT 'Bob', ADD note text DEFAULT 'n1';
INSERT INTO altered SELECT * FROM make_samples(7, 12, 8);

-- Long values are compressed in the other tables, and lie out of line in this one.
CREATE TABLE toasted (LIKE sample);
ALTER TABLE toasted ALTER note SET STORAGE EXTERNAL;
INSERT INTO toasted SELECT * FROM make_samples(1, 12, 8);
UPDATE toasted SET note = repeat('long ', 450) WHERE grp = 0;

DO $$ BEGIN
    EXECUTE (SELECT format('CREATE TABLE reversed AS SELECT %s FROM ordinary',
                           string_agg(attname, ', ' ORDER BY attnum DESC))
             FROM pg_attribute WHERE attrelid = 'sample'::regclass);
    EXECUTE (SELECT format('CREATE TABLE typed AS SELECT %s FROM ordinary',
                           string_agg(format('%s::%1$s_domain', attname), ', ' ORDER BY attnum))
             FROM pg_attribute WHERE attrelid = 'sample'::regclass);
END $$;

CREATE TABLE parted (LIKE sample) PARTITION BY LIST (grp);
CREATE TABLE parted_0 PARTITION OF parted FOR VALUES IN (0);
CREATE TABLE parted_rest (LIKE reversed);
ALTER TABLE parted ATTACH PARTITION parted_rest DEFAULT;
INSERT INTO parted SELECT * FROM make_samples(1, 12, 8);

CREATE TABLE parent AS SELECT * FROM make_samples(1, 5, 8);
CREATE TABLE child AS SELECT 1 AS extra, * FROM reversed WHERE id > 5;
ALTER TABLE child INHERIT parent;

CREATE TABLE left_half AS
SELECT id, grp, weight, kind, grade, score, small, whole, big, single, precise, amount
FROM ordinary WHERE id <> 4;
CREATE TABLE right_half AS
SELECT id, flag, word, code, letter, mood, token, born, clock, stamp, moment, span, nick, note
FROM ordinary WHERE id <> 7;

CREATE VIEW simple_view AS SELECT * FROM altered WHERE id <> 3;
CREATE VIEW barrier_view WITH (security_barrier) AS SELECT * FROM parted WHERE id <> 5;
CREATE VIEW outer_view AS SELECT b.* FROM ordinary a LEFT JOIN keyed b ON b.id = a.id + 3;
CREATE MATERIALIZED VIEW stored_view AS SELECT * FROM toasted;

-- A materialized view is filled with no schema on its path.
CREATE FUNCTION inlined_rows() RETURNS SETOF altered LANGUAGE sql STABLE PARALLEL SAFE
    AS 'SELECT * FROM public.altered';
CREATE FUNCTION opaque_rows() RETURNS SETOF toasted LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 12
    AS 'BEGIN RETURN QUERY SELECT * FROM public.toasted; END';
CREATE FUNCTION opaque(anyelement) RETURNS anyelement LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS 'BEGIN RETURN $1; END';

CREATE TABLE tallies AS
SELECT s.id, frequency_table(t.small / 8000, t.kind, t.weight) AS frequencies
FROM ordinary s JOIN training_rows t ON t.id % 12 = s.id - 1 GROUP BY s.id;

-- The planner folds a call into a constant, which keeps long literals out of the reports.
CREATE FUNCTION constant_model(name text) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS 'BEGIN RETURN decision_tree.model(name); END';

-- The plain path of an aggregate collects a group's values, and counts them in a query of its own.
CREATE FUNCTION plain_class_counts(anyarray) RETURNS jsonb LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT class_counts(c) FROM unnest($1) c); END';
CREATE FUNCTION plain_class_counts(anyarray, float8[]) RETURNS jsonb LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT class_counts(c, w) FROM unnest($1, $2) u(c, w)); END';
CREATE FUNCTION plain_frequency_table(anyarray, anycompatiblearray) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT frequency_table(v, c) FROM unnest($1, $2) u(v, c)); END';
CREATE FUNCTION plain_frequency_table(anyarray, anycompatiblearray, float8[]) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT frequency_table(v, c, w) FROM unnest($1, $2, $3) u(v, c, w)); END';
CREATE FUNCTION plain_merge_frequencies(jsonb[]) RETURNS jsonb LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT merge_frequencies(f) FROM unnest($1) f); END';
CREATE FUNCTION plain_pass(bytea, integer[], boolean[]) RETURNS bytea LANGUAGE plpgsql STABLE
    AS 'BEGIN RETURN (SELECT pass($1, v, c) FROM unnest($2, $3) u(v, c)); END';

CREATE FUNCTION plain_fit_agg(inputs jsonb, target text, algorithm text = 'auto',
                              options jsonb = '{}') RETURNS jsonb
    LANGUAGE plpgsql STABLE STRICT AS $$
DECLARE
    known jsonb := jsonb_path_query_array(inputs, 'strict $[*] ? (@.type() == "object")');
BEGIN
    IF known = '[]' THEN
        RETURN NULL;
    END IF;
    RETURN fit(format('SELECT * FROM jsonb_populate_recordset(NULL::sample, %L)', known), target,
               translate(options ->> 'features', '[]', '{}')::text[], NULL, options ->> 'weight',
               algorithm, options - 'features' - 'weight');
END $$;

-- The rows on which the SQL export of a probability is not the model's.
CREATE FUNCTION export_differs_on(model jsonb, source text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE format('SELECT t::text FROM %s t WHERE (%s) IS DISTINCT FROM predict_proba($1, t, 1)',
                                source, export(model, 'sql', '{"class": "1"}')) USING model;
END $$;
