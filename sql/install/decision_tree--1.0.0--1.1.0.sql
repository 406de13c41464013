\echo Use "ALTER EXTENSION decision_tree UPDATE TO '1.1.0'" to load this file. \quit

-- The first script's GRANTs left roles in pg_init_privs: the installing one, and any that had
-- privileges beforehand. Before PostgreSQL 17 a role stays there when it is dropped, and pg_dump
-- then writes a REVOKE that no restore can run. So those entries now name only built-in roles.
--
-- This runs as a superuser, while the schema's name and contents are its owner's to choose. So it
-- finds the schema by its OID, and calls nothing in it.
DO $$
DECLARE
    bootstrap CONSTANT pg_catalog.oid = 10;
    script_path CONSTANT pg_catalog.text = pg_catalog.current_setting('search_path');
    home pg_catalog.pg_namespace;
    member record;
BEGIN
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);

    IF current_setting('server_version_num')::integer < 170000 THEN
        SELECT n.* INTO home FROM pg_namespace n JOIN pg_extension ON extnamespace = n.oid
        WHERE extname = 'decision_tree';

        -- Beside an entry without the schema's owner, a dump names that owner even under
        -- --no-owner. That is worth it only to keep a REVOKE from PUBLIC.
        IF home.nspowner <> bootstrap AND has_schema_privilege('public', home.oid, 'USAGE') THEN
            DELETE FROM pg_init_privs WHERE classoid = 'pg_namespace'::regclass AND objoid = home.oid;
        END IF;
        UPDATE pg_init_privs
        SET initprivs = CASE WHEN home.nspowner = bootstrap THEN acldefault('n', bootstrap) END
                        || makeaclitem(0, bootstrap, 'USAGE', false)
        WHERE classoid = 'pg_namespace'::regclass AND objoid = home.oid;

        FOR member IN
            SELECT c.oid::regclass AS relation, relowner <> bootstrap AND rolsuper AS changes_owner,
                   CASE relname WHEN 'options' THEN makeaclitem(0, bootstrap, 'SELECT', false)
                   ELSE format('pg_database_owner=a*r*w*d*/%s', bootstrap::regrole)::aclitem END AS granted
            FROM pg_class c JOIN pg_roles r ON r.oid = relowner
            JOIN pg_init_privs ON classoid = 'pg_class'::regclass AND objoid = c.oid AND objsubid = 0
            WHERE relnamespace = home.oid AND relname IN ('models', 'options')
        LOOP
            -- What another superuser installed becomes what any other role would have installed.
            IF member.changes_owner THEN
                EXECUTE format('ALTER TABLE %s OWNER TO %s', member.relation, bootstrap::regrole);
            END IF;
            UPDATE pg_init_privs SET initprivs = acldefault('r', bootstrap) || member.granted
            WHERE classoid = 'pg_class'::regclass AND objoid = member.relation AND objsubid = 0;
        END LOOP;
    END IF;

    PERFORM set_config('search_path', script_path, true);
END $$;

CREATE FUNCTION prepare_planner(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_prepare_planner' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION prepare_planner(internal) IS
    'Internal: lets the planner count what a model costs each parallel worker.';
ALTER FUNCTION predict(text, text) SUPPORT prepare_planner;
ALTER FUNCTION predict(jsonb, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_value(text, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_value(jsonb, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_leaf(text, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_leaf(jsonb, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(text, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(jsonb, text) SUPPORT prepare_planner;
ALTER FUNCTION explain(text, text) SUPPORT prepare_planner;
ALTER FUNCTION explain(jsonb, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(text, text, "any") SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(text, text, text) SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(jsonb, text, "any") SUPPORT prepare_planner;
ALTER FUNCTION predict_proba(jsonb, text, text) SUPPORT prepare_planner;
ALTER FUNCTION explain(text, "any") SUPPORT prepare_planner;
ALTER FUNCTION explain(jsonb, "any") SUPPORT prepare_planner;
