-- The planner passes a row's columns in place of the row, and the answers stay the same.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE TYPE size AS ENUM ('small', 'medium', 'large');
CREATE TABLE kinds AS
    SELECT i, nullif(noise(i, 1) % 40, 7) - 20 AS whole, nullif(noise(i, 2) % 9, 3)::smallint AS small,
           CASE WHEN i % 50 = 0 THEN 'NaN' ELSE noise(i, 3) / 7.0::float8 - 70 END AS double,
           (noise(i, 4) / 10.0)::real AS single, nullif(noise(i, 5), 1) / 8.0 AS exact,
           date '2020-01-01' + noise(i, 6) AS day, noise(i, 7) < 500 AS flag,
           timestamptz '2020-01-01 UTC' + noise(i, 8) * interval '1 hour' AS moment,
           nullif('é' || noise(i, 9) % 30, 'é0') AS word, (enum_range(NULL::size))[1 + i % 3] AS size,
           (noise(i, 10) % 4)::char(3) AS padded, 'c' || noise(i, 11) % 3 AS y
    FROM generate_series(1, 1500) i;
ALTER TABLE kinds ADD gone integer;
ALTER TABLE kinds DROP gone;

CREATE FUNCTION output_of(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (VERBOSE, FORMAT JSON) ' || query INTO plan;
    RETURN regexp_replace(plan #>> '{0,Plan,Output,0}', '''\{".*\}''::jsonb', 'MODEL');
END $$;

-- A name gets all columns, since the model may change. A constant gets those that it tests.
SELECT save('m', id3('cases', 'class', '{"max_depth": 1}'));
SELECT output_of(format('SELECT %s FROM cases t', call))
FROM unnest(ARRAY['predict(''m'', t)', 'predict_proba(''m'', t, ''class1'')',
                  format('predict_leaf(%L::jsonb, t)', model('m'))]) call;

-- JSON takes the plain walk. The target is noise, so the trees are deep and test every column.
SELECT algorithm, missing, leaves(m) > 100 AS is_large,
       count_where('kinds', 'predict($1, t) = predict($1, to_jsonb(t))
                             AND predict_leaf($1, t) = predict_leaf($1, to_jsonb(t))
                             AND predict_proba($1, t) = predict_proba($1, to_jsonb(t))
                             AND predict_proba($1, t, ''c1'') = predict_proba($1, to_jsonb(t), ''c1'')',
                   m) AS equal
FROM (VALUES ('cart', 'learned'), ('cart', 'surrogate'), ('c4.5', 'fractional'), ('id3', 'drop')) v(algorithm, missing),
     fit('SELECT * FROM kinds WHERE i <= 1000', 'y', exclude => '{i}', algorithm => algorithm,
         options => jsonb_build_object('missing', missing, 'prune', 'none')) m;
SELECT count_where('kinds', 'predict_value($1, t) = predict_value($1, to_jsonb(t))',
                   cart('kinds', 'single', '{"prune": "none"}')) AS equal;

-- An outer join's missing row is NULL, not a row of NULLs.
SELECT wanted, predict('m', t) FROM unnest('{B,Z}'::text[]) wanted LEFT JOIN cases t ON a1 = wanted
GROUP BY 1, 2 ORDER BY 1;

-- The planner copies a LATERAL branch.
SELECT x, count(*) FROM cases t, LATERAL (SELECT predict('m', t) AS x UNION ALL SELECT 'z') s GROUP BY 1 ORDER BY 1;

-- A call still matches an index or a partition key.
SELECT model('m') AS m \gset
CREATE TYPE features AS (a1 text);
CREATE TABLE firsts (a1 text);
CREATE UNIQUE INDEX ON firsts (predict(:'m'::jsonb, ROW(a1)::features));
INSERT INTO firsts SELECT a1 FROM cases ON CONFLICT (predict(:'m'::jsonb, ROW(a1)::features)) DO NOTHING;
SELECT count(*) FROM firsts;
CREATE TABLE parted (a1 text) PARTITION BY LIST (predict(:'m'::jsonb, ROW(a1)::features));
CREATE TABLE parted1 PARTITION OF parted FOR VALUES IN ('class1');
CREATE TABLE parted2 PARTITION OF parted FOR VALUES IN ('class2');
SELECT output_of(format($$SELECT a1 FROM parted WHERE predict(%L::jsonb, ROW(a1)::features) = 'class1'$$, :'m'))
       IS NOT NULL AS scans_one_partition;

-- A prepared plan follows a retraining, a rollback, a renamed column and a revoke.
SET plan_cache_mode = force_generic_plan;
PREPARE one AS SELECT DISTINCT predict('m', t) FROM cases t WHERE a1 = 'B';
EXECUTE one;
BEGIN;
SELECT save('m', c45('SELECT a3, ''new'' AS y FROM cases', 'y'));
EXECUTE one;
ROLLBACK;
EXECUTE one;
ALTER TABLE cases RENAME a1 TO other;
PREPARE renamed AS SELECT count(predict('m', t)) FROM cases t;
SELECT refusal('EXECUTE renamed');
ALTER TABLE cases RENAME other TO a1;
EXECUTE renamed;

-- So does a name whose store is renamed or made anew.
CREATE SCHEMA team;
SELECT create_store('team'), save('team.m', model('m'));
SELECT predict('team.m', '{"a1": "A"}');
ALTER SCHEMA team RENAME TO old_team;
SELECT state_of($$SELECT model('team.m')$$);
CREATE SCHEMA team;
SELECT create_store('team'), state_of($$SELECT model('team.m')$$);
ALTER TABLE team.models RENAME model TO other;
SELECT state_of($$SELECT model('team.m')$$);
DROP SCHEMA team, old_team CASCADE;

CREATE ROLE regress_reader;
GRANT SELECT ON cases, models TO regress_reader;
SET ROLE regress_reader;
EXECUTE one;
RESET ROLE;
REVOKE SELECT ON models FROM regress_reader;
SET ROLE regress_reader;
SELECT state_of('EXECUTE one');
RESET ROLE;

-- The whole row needs every column's privilege, whichever of them the model tests.
REVOKE SELECT ON cases FROM regress_reader;
GRANT SELECT (a1) ON cases TO regress_reader;
SELECT format('SELECT predict(%L::jsonb, t) FROM cases t', model('m')) AS query \gset
SET ROLE regress_reader;
SELECT state_of(:'query');
RESET ROLE;
DROP OWNED BY regress_reader;
DROP ROLE regress_reader;

-- A TOASTed column that the model ignores is not fetched.
CREATE TABLE noted (LIKE cases, note text);
ALTER TABLE noted ALTER note SET STORAGE EXTERNAL;
INSERT INTO noted SELECT *, repeat('note ', 2000) FROM cases;
CREATE FUNCTION fetches_toast(query text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    toast oid = (SELECT reltoastrelid FROM pg_class WHERE oid = 'noted'::regclass);
    before bigint = pg_stat_get_xact_blocks_fetched(toast);
BEGIN
    EXECUTE query;
    RETURN pg_stat_get_xact_blocks_fetched(toast) > before;
END $$;
SELECT work, fetches_toast('SELECT ' || work)
FROM unnest(ARRAY['md5(note) FROM noted', 'predict(''m'', t) FROM noted t',
                  'fit(''noted'', ''class'', exclude => ''{note}'')']) work;

-- A row with more columns than a function takes is passed whole.
SELECT format('CREATE TABLE wide AS SELECT %s, * FROM cases', string_agg(format('%s AS x%1$s', i), ', ')) AS query
FROM generate_series(1, 100) i \gset
:query;
SELECT output_of('SELECT predict(''m'', t) FROM wide t');
SELECT output_of('SELECT predict(''m'', t) FROM (SELECT a1 FROM wide) t');
SELECT predict('m', t), count(*) FROM wide t GROUP BY 1 ORDER BY 1;

-- The functions that take columns can be called by hand.
SELECT predict_columns('m', '{a3,a1}', true, 'A'::text);
SELECT refusal('SELECT ' || call)
FROM unnest(ARRAY['predict_columns(''m'', ''{a1,a2}'', ''A''::text)', 'predict_columns(''m'', ''{NULL}'', 1)',
                  'predict_columns(''m'', ''{a2}'', 1)',
                  'predict_columns(''m'', ''{a1}'', VARIADIC ARRAY[''A''])']) call;

-- A hashed EXISTS is simplified under the query around it, where the second table is never NULL.
CREATE TABLE t AS SELECT i AS id, i AS x, CASE WHEN i < 0 THEN 'neg' ELSE 'pos' END AS y FROM generate_series(-50, 49) i;
CREATE TABLE u AS SELECT i AS id FROM generate_series(1, 100) i;
ANALYZE t, u;
SELECT FROM train('sign', 't', 'y', '{x}');
-- The ids from 50 to 100 have no match in t, so each count is 51.
SELECT count(*) FROM u, t WHERE t.id = 0 AND (u.id < 0 OR EXISTS (
    SELECT FROM u u2 LEFT JOIN t t2 ON t2.id = u2.id WHERE u2.id = u.id AND predict('sign', t2) IS NULL));
SELECT count(*) FILTER (WHERE lacks) FROM (SELECT EXISTS (
    SELECT FROM u u2 LEFT JOIN t t2 ON t2.id = u2.id WHERE u2.id = u.id AND predict('sign', t2) IS NULL) AS lacks
    FROM u, t WHERE t.id = 0 OFFSET 0) s;
-- The same in a branch of UNION ALL, which the planner keeps apart from the query.
SELECT count(*) FROM u, t, (SELECT EXISTS (SELECT FROM u u2 LEFT JOIN t t2 ON t2.id = u2.id
                                           WHERE u2.id = u3.id AND predict('sign', t2) IS NULL) AS lacks FROM u u3
                            UNION ALL SELECT false) s
WHERE u.id = 1 AND t.id = 0 AND lacks;
-- Other subqueries do not keep a row from being passed as columns.
SELECT output_of($$SELECT predict((SELECT model('sign')), t) FROM t WHERE id < 0 OR EXISTS (SELECT FROM u WHERE u.id = t.id)$$)
       LIKE 'predict_columns(%' AS is_expanded;

\i sql/support/end.sql
