-- The public interface holds all that was released; see docs/contributing.md.
\i sql/support/begin.sql
\set ECHO none
\i sql/support/interface.sql
\set ECHO all
CREATE TABLE released (line text);
\copy released FROM 'tests/fixtures/interface_1.0.0.txt'
\copy released FROM 'tests/fixtures/interface_1.1.0.txt'

-- The settings exist once the library is loaded.
SELECT count(*) > 0 AS has_lines FROM released, options;
SELECT line AS broken FROM released EXCEPT TABLE interface;
SELECT line AS unreleased FROM interface EXCEPT TABLE released ORDER BY 1;
SELECT refusal($$SELECT export(id3('lenses', 'lens'), 'none')$$) AS formats;

SELECT oid::regprocedure AS without_a_comment FROM pg_proc
WHERE pronamespace = 'decision_tree'::regnamespace AND obj_description(oid, 'pg_proc') IS NULL;

-- Every version updates with a stored model, and with a view that depends on its functions.
CREATE FUNCTION after_update(version text, OUT answer text) LANGUAGE plpgsql AS $$
BEGIN
    DROP EXTENSION decision_tree CASCADE;
    EXECUTE format('CREATE EXTENSION decision_tree VERSION %L', version);
    PERFORM train('kept', 'lenses', 'lens', algorithm => 'id3');
    CREATE VIEW advice AS SELECT lens, predict('kept', l.*) FROM lenses l;
    ALTER EXTENSION decision_tree UPDATE;
    SELECT count(*) || ' right' INTO answer FROM advice WHERE predict = lens;
    RAISE SQLSTATE 'DT000';
EXCEPTION WHEN SQLSTATE 'DT000' THEN
    RETURN; -- with the extension as it was
END $$;
SET client_min_messages = warning;
SELECT version, after_update(version) FROM pg_available_extension_versions WHERE name = 'decision_tree' ORDER BY version;

\i sql/support/end.sql
