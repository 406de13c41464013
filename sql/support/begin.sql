\set ECHO none
-- Starts a test: a schema of its own, the example tables, and helpers. end.sql removes it all.
\pset format unaligned
\pset fieldsep ' | '
\pset footer off
\pset null (null)
SET jit = off; -- Guesses at the rows of functions would set it off for tiny queries.
SET decision_tree.progress = off; -- Its notices depend on the clock.
CREATE SCHEMA test;
GRANT USAGE ON SCHEMA test TO PUBLIC;
SET search_path = test, decision_tree;
\i examples/lenses.sql
\i examples/cases.sql

-- The error that a statement raises.
CREATE FUNCTION refusal(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    hint text;
BEGIN
    EXECUTE statement;
    RETURN 'ACCEPTED';
EXCEPTION WHEN OTHERS OR query_canceled THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
    RETURN SQLSTATE || ': ' || SQLERRM || coalesce(E'\nHINT: ' || nullif(hint, ''), '');
END $$;

-- Only its SQLSTATE, for errors that PostgreSQL words.
CREATE FUNCTION state_of(statement text) RETURNS text LANGUAGE sql
    RETURN split_part(refusal(statement), ':', 1);

CREATE FUNCTION id3(source text, target text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, algorithm => 'id3', options => options);
CREATE FUNCTION c45(source text, target text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, algorithm => 'c4.5', options => options);
CREATE FUNCTION cart(source text, target text, options jsonb = '{}') RETURNS jsonb LANGUAGE sql
    RETURN fit(source, target, algorithm => 'cart', options => options);

CREATE FUNCTION nested(model jsonb) RETURNS jsonb LANGUAGE sql RETURN export(model, 'nested')::jsonb;
CREATE FUNCTION leaves(model jsonb) RETURNS bigint LANGUAGE sql
    RETURN (SELECT count(*) FROM nodes(model) WHERE is_leaf);
CREATE FUNCTION round(number float8, digits integer) RETURNS numeric LANGUAGE sql
    RETURN round(number::numeric, digits);

-- How many rows of a source meet a condition, in which the row is t and the model $1.
CREATE FUNCTION count_where(source text, condition text, model jsonb = NULL, OUT n bigint)
LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SELECT count(*) FROM %s t WHERE %s', source, condition) INTO n USING model;
END $$;

-- The processor time of this backend and its threads. Unlike the clock, it ignores a busy machine.
CREATE FUNCTION cpu_seconds() RETURNS numeric LANGUAGE sql
    RETURN (SELECT (stat[12]::numeric + stat[13]::numeric) / 100
            FROM string_to_array(split_part(pg_read_file('/proc/self/stat'), ') ', 2), ' ') stat);

-- A number from 0 to 999 that looks random, and is the same everywhere.
CREATE FUNCTION noise(i integer, salt integer) RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ('x' || encode(substr(sha256(int4send(i) || int4send(salt)), 1, 3), 'hex'))::bit(24)::int
           % 1000;
\set ECHO all
