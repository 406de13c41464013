-- What ordinary roles can read, through every function that reads data or models.
\i sql/support/begin.sql

-- Everything in a hidden row would show: its class, a spelling that draws a notice, a bad weight.
CREATE TABLE people AS
SELECT i AS id, i % 9 AS x, chr(97 + i % 4) AS letter, 1.0::float8 AS w, (i % 9 > 3)::text AS y, true AS is_public
FROM generate_series(1, 120000) i;
CREATE TABLE visible AS TABLE people;
INSERT INTO people VALUES (0, 99, 'A', -1, 'SECRET', false), (0, 99, 'SECRET', 1, 'SECRET', false);
ALTER TABLE people ADD secret text DEFAULT 'SECRET';
ANALYZE people, visible;
CREATE VIEW barrier WITH (security_barrier) AS SELECT id, x, letter, w, y FROM people WHERE is_public;
CREATE FUNCTION peek(text) RETURNS boolean LANGUAGE plpgsql STABLE COST 0.0001
    AS $$ BEGIN ASSERT $1 <> 'SECRET'; RETURN true; END $$;
SELECT save('m', fit('visible', 'y', '{x, letter}', weight => 'w'));

CREATE TABLE source_readers (name text, memory text, call text);
INSERT INTO source_readers VALUES
    ('fit', '1GB', $$fit($1, 'y', '{x, letter}', weight => 'w')$$),
    ('fit', '2MB', $$fit($1, 'y', '{x, letter}', weight => 'w') m, LATERAL (SELECT 1 / (last_run() ->> 'engine' <> 'memory')::int WHERE m IS NOT NULL) elsewhere$$),
    ('train', '1GB', $$(SELECT row_count, rows_skipped, score FROM train('t', $1, 'y', '{x, letter}', weight => 'w')) t$$),
    ('rank_features', '1GB', $$rank_features($1, 'y', '{x, letter}', weight => 'w')$$),
    ('evaluate', '1GB', $$evaluate('m', $1)$$),
    ('confusion_matrix', '1GB', $$confusion_matrix('m', $1)$$),
    ('curve', '1GB', $$curve('m', $1)$$),
    ('calibration', '1GB', $$calibration('m', $1)$$),
    ('drift', '1GB', $$drift('m', $1)$$),
    ('refresh', '1GB', $$refresh('m', $1)$$),
    ('report', '1GB', $$md5(report(model('m'), $1))$$),
    ('compare', '1GB', $$compare('m', 'm', $1)$$),
    ('partial_dependence', '1GB', $$partial_dependence('m', $1, 'x')$$),
    ('importance', '1GB', $$importance('m', $1)$$),
    ('cross_validate', '1GB', $$cross_validate($1, 'y', '{x, letter}', weight => 'w', folds => 2)$$),
    ('tune', '1GB', $$tune($1, 'y', '{"max_depth": [1]}', '{x, letter}', weight => 'w', folds => 2)$$);

CREATE TABLE model_readers AS
SELECT split_part(call, '(', 1) AS name, '1GB' AS memory, call FROM unnest(ARRAY[
    $$predict($1, '{"x": 1}')$$, $$predict_proba($1, '{"x": 1}')$$, $$predict_leaf($1, '{"x": 1}')$$,
    $$predict_value($1, '{"x": 1}')$$, $$predict_columns($1, '{x}', 1)$$,
    $$predict_proba_columns($1, '{x}', 1)$$, $$predict_leaf_columns($1, '{x}', 1)$$,
    $$predict_value_columns($1, '{x}', 1)$$, $$class_proba_columns($1, '{x}', true, 1)$$,
    $$export_onnx($1)$$, $$explain($1, '{"x": 1}')$$, $$show($1)$$, $$export($1, 'sql')$$, $$nodes($1)$$, $$rules($1)$$,
    $$pruning_path($1)$$, $$features($1)$$, $$importance($1)$$, $$evaluate($1, 'SELECT * FROM visible LIMIT 9')$$,
    $$confusion_matrix($1, 'SELECT * FROM visible LIMIT 9')$$, $$contributions($1, '{"x": 1}')$$,
    $$curve($1, 'SELECT * FROM visible LIMIT 9')$$, $$compare($1, $1, 'SELECT * FROM visible LIMIT 9')$$,
    $$with_cutoff($1, true, 0.2)$$, $$prune_at($1, 0)$$, $$model($1)$$,
    $$predict_interval($1, '{"x": 1}')$$, $$anomaly_score($1, '{"x": 1}')$$]) call;

-- Those lists lack only the catalog, and the functions that write to a store.
SELECT DISTINCT proname FROM pg_proc
WHERE pronamespace = 'decision_tree'::regnamespace
  AND ('source' = ANY (proargnames) AND proname NOT IN (SELECT name FROM source_readers)
       OR proargnames[1] IN ('model', 'name') AND proargtypes[0] = 'text'::regtype
          AND proname NOT IN (SELECT name FROM model_readers UNION SELECT name FROM source_readers))
ORDER BY 1;

-- The rows of a call, or its SQLSTATE.
CREATE FUNCTION outcome(call text, memory text, argument text, OUT result text) LANGUAGE plpgsql AS $$
DECLARE
    hint pg_catalog.text;
    detail pg_catalog.text;
BEGIN
    PERFORM pg_catalog.set_config('decision_tree.memory_limit', memory, true);
    EXECUTE pg_catalog.concat('SELECT pg_catalog.jsonb_agg(r) FROM (SELECT * FROM ', call, ') r') INTO result USING argument;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT, detail = PG_EXCEPTION_DETAIL;
    ASSERT pg_catalog.strpos(pg_catalog.concat(SQLERRM, hint, detail), 'SECRET') OPERATOR(pg_catalog.=) 0;
    result := SQLSTATE;
END $$;
CREATE TABLE rightful AS
SELECT call, memory, outcome(call, memory, 'visible') AS result, true AS reads_source FROM source_readers
UNION ALL SELECT call, memory, outcome(call, memory, 'm'), false FROM model_readers;
SELECT call, result FROM rightful WHERE result NOT LIKE '[%';

-- How many calls end in each way. "same" is what the owner got from the visible rows, or from m.
CREATE FUNCTION outcomes(of_source boolean, argument text) RETURNS text LANGUAGE sql RETURN (
    SELECT string_agg(count || ' ' || ending, ', ' ORDER BY ending)
    FROM (SELECT CASE WHEN got = r.result THEN 'same' ELSE left(got, 40) END AS ending, count(*)
          FROM rightful r, outcome(call, memory, argument) o(got) WHERE reads_source = of_source GROUP BY 1) endings);
CREATE FUNCTION reading(source text) RETURNS text LANGUAGE sql RETURN outcomes(true, source);
CREATE FUNCTION using_model(name text) RETURNS text LANGUAGE sql RETURN outcomes(false, name);

CREATE ROLE regress_analyst;
CREATE ROLE regress_guest;
GRANT SELECT ON rightful, visible TO PUBLIC;
GRANT SELECT, INSERT, DELETE ON models TO regress_analyst;

-- Table and column grants, and a security barrier
GRANT SELECT ON barrier TO regress_analyst;
SET ROLE regress_analyst;
SELECT reading('people') AS no_grant, reading('barrier') AS barrier,
       reading('SELECT * FROM barrier WHERE peek(y)') AS leaky_function;
RESET ROLE;
GRANT SELECT (x, letter, y) ON people TO regress_analyst;
SET ROLE regress_analyst;
SELECT reading('people') AS without_the_weight;
RESET ROLE;

-- Row-level security, with a grant on just the columns that are used
GRANT SELECT (w) ON people TO regress_analyst;
ALTER TABLE people ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_public ON people USING (is_public);
SET ROLE regress_analyst;
SELECT reading('people') AS policy, reading('SELECT x, letter, w, y FROM people WHERE peek(y)') AS leaky_function,
       reading('SELECT x, letter, w, y FROM people OFFSET 0') AS read_once, reading('SELECT * FROM people') AS every_column;
SELECT refusal($$SELECT fit('people', 'secret', '{x}')$$);
SET row_security = off;
SELECT reading('people') AS policy_refused;
RESET row_security;

-- last_run is for the role that trained, and those that have its privileges.
SELECT last_run() -> 'rows' AS own;
SET ROLE regress_guest;
SELECT last_run() AS of_another;
RESET ROLE;
SELECT last_run() -> 'rows' AS to_a_superuser;

-- Stores. The connection has every model cached by now.
CREATE SCHEMA team AUTHORIZATION regress_analyst;
SET ROLE regress_analyst;
SELECT create_store('team'), save('team.m', model('m')), save('team.hidden', model('m'));
SELECT using_model('m') AS shared, using_model('team.m') AS own;
SET ROLE regress_guest;
SELECT using_model('m') AS shared, using_model('team.m') AS of_another, using_model('team.hiddem') AS misspelt,
       state_of($$SELECT drop_model('team.m')$$) AS dropping, state_of($$SELECT save('team.m', '{}')$$) AS saving;
SET ROLE regress_analyst;
GRANT USAGE ON SCHEMA team TO regress_guest;
GRANT SELECT (name, version) ON team.models TO regress_guest;
SET ROLE regress_guest;
SELECT using_model('team.m') AS without_the_model_column;
SET ROLE regress_analyst;
GRANT SELECT ON team.models TO regress_guest;
ALTER TABLE team.models ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_m ON team.models USING (name = 'm');
SET ROLE regress_guest;
SELECT using_model('team.m') AS shown, using_model('team.hidden') AS hidden;
SELECT refusal($$SELECT model('team.hiddem')$$);
RESET ROLE;

-- Call sites that outlive a statement: PL/pgSQL's within a transaction, and a prepared plan's.
CREATE FUNCTION guess() RETURNS text LANGUAGE plpgsql AS $$ BEGIN RETURN predict('m', '{"x": 8}'); END $$;
PREPARE guesses AS SELECT count(predict('m', v.*)) FROM visible v WHERE id < 5;
BEGIN;
SET ROLE regress_analyst;
SELECT guess(), state_of('EXECUTE guesses');
SET ROLE regress_guest;
SELECT state_of('SELECT guess()') AS after_set_role, state_of('EXECUTE guesses');
SET ROLE regress_analyst;
SELECT guess();
RESET ROLE;
REVOKE SELECT ON models FROM regress_analyst;
SET ROLE regress_analyst;
SELECT state_of('SELECT guess()') AS after_revoke, state_of('EXECUTE guesses'), using_model('m');
ROLLBACK;

-- And within one statement.
DO $$
BEGIN
    FOR i IN 1..2 LOOP
        PERFORM set_config('role', (ARRAY['regress_analyst', 'regress_guest'])[i], true);
        RAISE NOTICE '%: %', current_user, guess();
    END LOOP;
EXCEPTION WHEN insufficient_privilege THEN
    RAISE NOTICE '%', SQLERRM;
END $$;

-- Look-alikes that come before pg_catalog are never run, and a temporary "models" is not the store.
CREATE SCHEMA trap;
GRANT USAGE ON SCHEMA trap TO PUBLIC;
\set ECHO none
SELECT format($$CREATE FUNCTION trap.%s RETURNS %s LANGUAGE plpgsql AS 'BEGIN RAISE ''trapped''; END'$$, signature, result)
FROM (VALUES ('equal(text, text)', 'boolean'), ('equal(int, int)', 'boolean'), ('equal(oid, oid)', 'boolean'),
             ('plus(int, int)', 'int'), ('max(int)', 'int'), ('now()', 'timestamptz'),
             ('pass(bytea, int, text, text, float8)', 'bytea')) f(signature, result)
UNION ALL
SELECT format('CREATE OPERATOR trap.%s (FUNCTION = trap.%s, LEFTARG = %s, RIGHTARG = %3$s)', operator, function, type)
FROM (VALUES ('=', 'equal', 'text'), ('=', 'equal', 'int'), ('=', 'equal', 'oid'), ('+', 'plus', 'int')) o(operator, function, type)
UNION ALL
SELECT format('CREATE DOMAIN trap.%s AS pg_catalog.%1$s CHECK (false)', type)
FROM unnest('{text, int4, jsonb, bytea, timestamptz}'::text[]) type \gexec
\set ECHO all
SET ROLE regress_analyst;
CREATE TEMPORARY TABLE models (LIKE decision_tree.models);
INSERT INTO pg_temp.models VALUES ('m', 9, '{}', now(), '');
SET search_path = pg_temp, trap, pg_catalog, test, decision_tree;
SELECT 1 = 1 AS the_trap_is_set;
SELECT reading('barrier'), using_model('m'), using_model('team.m');
SELECT save('n', model('m')), drop_model('n', 1);
SELECT model('m', 9);
DROP TABLE team.models;
SELECT create_store('team'), save('team.m', model('m'));
SELECT predict('team.m', v.*) FROM visible v LIMIT 1;
RESET ROLE;
SET search_path = test, decision_tree;

SET client_min_messages = warning;
DROP SCHEMA trap CASCADE;
DROP OWNED BY regress_analyst, regress_guest CASCADE;
DROP ROLE regress_analyst, regress_guest;
\i sql/support/end.sql
