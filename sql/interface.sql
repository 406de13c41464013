-- The public interface. A released line may not change or go; see docs/contributing.md.
\i sql/support/begin.sql
\i sql/support/interface.sql
SELECT count(*) > 0 AS is_loaded FROM options;
SELECT line FROM interface ORDER BY line COLLATE "C";
SELECT refusal($$SELECT export(id3('lenses', 'lens'), 'none')$$) AS formats;

SELECT oid::regprocedure AS without_a_comment FROM pg_proc
WHERE pronamespace = 'decision_tree'::regnamespace AND obj_description(oid, 'pg_proc') IS NULL;

-- Every earlier version updates to the same interface, and keeps its models.
CREATE TABLE newest AS TABLE interface;
CREATE FUNCTION differences_after_update(version text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    definition text := pg_get_viewdef('interface');
    model jsonb := id3('lenses', 'lens');
BEGIN
    DROP EXTENSION decision_tree CASCADE;
    EXECUTE format('CREATE EXTENSION decision_tree VERSION %L', version);
    PERFORM save('kept', model);
    ALTER EXTENSION decision_tree UPDATE;
    RETURN QUERY EXECUTE format('WITH updated AS (%s) (TABLE updated EXCEPT TABLE newest)
                                 UNION (TABLE newest EXCEPT TABLE updated)', rtrim(definition, ';'));
    RETURN QUERY SELECT 'the model is lost' WHERE model('kept') <> model;
    RAISE SQLSTATE 'DT000';
EXCEPTION WHEN SQLSTATE 'DT000' THEN
    RETURN; -- with the extension as it was
END $$;
SET client_min_messages = warning;
SELECT version, ARRAY(SELECT differences_after_update(version)) AS differences
FROM pg_available_extension_versions WHERE name = 'decision_tree' ORDER BY version;

\i sql/support/end.sql
