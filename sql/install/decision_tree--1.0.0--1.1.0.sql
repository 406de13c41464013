\echo Use "ALTER EXTENSION decision_tree UPDATE TO '1.1.0'" to load this file. \quit

-- The first script's GRANTs left the installing role in pg_init_privs. Before PostgreSQL 17 it stays
-- there when the role is dropped, and pg_dump then writes a REVOKE that no restore can run. So those
-- entries now name only the bootstrap superuser, who cannot be dropped.
DO $$
DECLARE
    bootstrap CONSTANT oid = 10;
    script_path CONSTANT text = pg_catalog.current_setting('search_path');
    member regclass;
BEGIN
    IF pg_catalog.current_setting('server_version_num')::integer OPERATOR(pg_catalog.>=) 170000 THEN
        RETURN;
    END IF;

    -- This runs as a superuser, and the schema's owner could have put look-alike functions there.
    PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);

    -- The schema keeps its owner. PUBLIC stays in the entry, so that a dump holds a REVOKE from it.
    UPDATE pg_init_privs SET initprivs = ARRAY[makeaclitem(0, bootstrap, 'USAGE', false)]
    WHERE classoid = 'pg_namespace'::regclass AND objoid = '@extschema@'::regnamespace
      AND EXISTS (SELECT FROM aclexplode(initprivs) WHERE grantor <> bootstrap);

    -- What another superuser installed becomes what an owner of the database would have installed.
    FOR member IN
        SELECT objoid FROM pg_init_privs
        WHERE classoid = 'pg_class'::regclass AND objsubid = 0
          AND objoid IN ('@extschema@.models'::regclass, '@extschema@.options'::regclass)
          AND EXISTS (SELECT FROM aclexplode(initprivs) WHERE grantor <> bootstrap)
    LOOP
        IF (SELECT rolsuper FROM pg_class JOIN pg_roles r ON r.oid = relowner WHERE pg_class.oid = member) THEN
            EXECUTE format('ALTER TABLE %s OWNER TO %s', member, bootstrap::regrole);
        END IF;
        UPDATE pg_init_privs
        SET initprivs = acldefault('r', bootstrap) || CASE member
            WHEN '@extschema@.models'::regclass
            THEN format('pg_database_owner=a*r*w*d*/%s', bootstrap::regrole)::aclitem
            ELSE makeaclitem(0, bootstrap, 'SELECT', false) END
        WHERE classoid = 'pg_class'::regclass AND objoid = member AND objsubid = 0;
    END LOOP;
    PERFORM set_config('search_path', script_path, true);
END $$;
