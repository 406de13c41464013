-- Versions, stores and privileges.
\i sql/support/begin.sql

SELECT * FROM train('m', 'lenses', 'lens', algorithm => 'id3');
SELECT version, leaves FROM train('m', 'lenses', 'lens', algorithm => 'c4.5');
SELECT model('m') = c45('lenses', 'lens') AS newest, model('m', 1) = id3('lenses', 'lens') AS first;
SELECT save('m', model('m', 1));
SELECT name, version, model ->> 'algorithm' AS algorithm, model -> 'format' AS format,
       trained_by = current_user AS by_me, trained_at <= now() AS in_the_past
FROM models ORDER BY version;
SELECT drop_model('m', 3);
SELECT model('m') ->> 'algorithm' AS newest;
SELECT refusal($$SELECT model('m', 3)$$);
SELECT refusal($$SELECT drop_model('m', NULL)$$);
SELECT drop_model('m');
SELECT refusal($$SELECT drop_model('m')$$);
SELECT name, refusal(format($$SELECT save(%L, id3('lenses', 'lens'))$$, name))
FROM unnest(ARRAY[NULL, '', 'a.b.c', 'nowhere.m', 'test.m']) name;
SELECT save('it''s "my" model', id3('lenses', 'lens'));
SELECT drop_model('it''s "my" model');

-- pg_dump keeps the rows. The extension is trusted, and nothing runs with its owner's rights.
SELECT extconfig::regclass[], extcondition FROM pg_extension WHERE extname = 'decision_tree';
SELECT trusted FROM pg_available_extension_versions WHERE name = 'decision_tree' AND installed;
SELECT count(*) AS definers FROM pg_proc WHERE pronamespace = 'decision_tree'::regnamespace AND prosecdef;

-- fit writes nothing, and leaves the transaction as it found it.
BEGIN READ ONLY;
SELECT leaves(id3('lenses', 'lens'));
SHOW transaction_read_only;
SELECT refusal($$SELECT train('m', 'lenses', 'lens', algorithm => 'id3')$$);
SELECT state_of($$SELECT save('m', id3('lenses', 'lens'))$$);
COMMIT;
BEGIN;
SELECT leaves(id3('lenses', 'lens')), state_of($$SELECT id3('SELECT 1 / 0 AS y', 'y')$$);
SHOW transaction_read_only;
SELECT pg_current_xact_id_if_assigned() IS NULL AS wrote_nothing;
COMMIT;

-- At first only the database's owner may use the models, and may pass that on.
CREATE ROLE regress_analyst;
SELECT string_agg(privilege_type, ', ' ORDER BY privilege_type) AS privileges, grantee::regrole, is_grantable
FROM pg_class, aclexplode(relacl) WHERE oid = 'models'::regclass AND grantee <> relowner GROUP BY 2, 3;
SELECT save('m', id3('lenses', 'lens'));
GRANT SELECT ON lenses TO regress_analyst;
SET ROLE regress_analyst;
SELECT leaves(id3('lenses', 'lens'));
SELECT refusal($$SELECT predict('m', '{}')$$);
SELECT refusal($$SELECT train('m', 'lenses', 'lens', algorithm => 'id3')$$);
SELECT refusal($$SELECT drop_model('m')$$);
RESET ROLE;
GRANT SELECT, INSERT ON decision_tree.models TO regress_analyst;
SET ROLE regress_analyst;
SELECT version FROM train('m', 'lenses', 'lens', algorithm => 'id3');
SELECT trained_by FROM models WHERE version = 2;
SELECT state_of($$SELECT drop_model('m')$$);
RESET ROLE;

-- A store belongs to its maker, and keeps its names apart.
CREATE SCHEMA "Team" AUTHORIZATION regress_analyst;
CREATE SCHEMA closed;
SELECT create_store('closed');
SET ROLE regress_analyst;
SELECT create_store('Team');
SELECT name, version FROM train('Team.m', 'lenses', 'lens', algorithm => 'c4.5');
SELECT leaves(model('Team.m')) AS ours, leaves(model('m')) AS shared;
SELECT name, tableowner FROM "Team".models, pg_tables WHERE schemaname = 'Team' AND tablename = 'models';
SELECT refusal($$SELECT model('Team.n')$$);
SELECT refusal($$SELECT model('closed.m')$$);
SELECT state_of($$SELECT create_store('Team')$$) AS twice, state_of($$SELECT create_store('test')$$) AS not_ours;
SELECT drop_model('Team.m');
RESET ROLE;

DROP TABLE closed.models;
DROP SCHEMA closed;
DROP OWNED BY regress_analyst;
DROP ROLE regress_analyst;

\i sql/support/end.sql
