-- A hash aggregate that is read again calls each final function again on the same state.
\i sql/support/begin.sql
SET client_min_messages = warning;

CREATE TABLE g AS SELECT i % 3 AS grp, i AS x, i > 500 AS y FROM generate_series(1, 1000) i;
ANALYZE g;
SELECT v, (SELECT count(*) FROM (SELECT grp, fit_agg(g.*, 'y') m FROM g GROUP BY grp OFFSET 0) s
           WHERE grp = v AND m IS NOT NULL) FROM generate_series(0, 2) v;

-- A request for the aggregate pass comes only from a training, so a stand-in catches one.
CREATE FUNCTION first_request(OUT request bytea) LANGUAGE plpgsql AS $$
BEGIN
    CREATE TABLE large AS SELECT x, y FROM g, generate_series(1, 200);
    ANALYZE large;
    CREATE FUNCTION decision_tree.pass(request bytea, integer, boolean) RETURNS bytea LANGUAGE plpgsql
        AS 'BEGIN RAISE SQLSTATE ''DT000'' USING MESSAGE = request; END';
    SET LOCAL decision_tree.memory_limit = '2MB';
    PERFORM fit('large', 'y');
EXCEPTION WHEN SQLSTATE 'DT000' THEN
    request = SQLERRM;
END $$;
SELECT first_request() AS request \gset

-- Each group's result under three rescans must be that of the group alone.
CREATE FUNCTION rescanned(call text, OUT is_hashed_once boolean, OUT equal bigint) LANGUAGE plpgsql AS $$
DECLARE
    query text = format('SELECT count(*) FROM generate_series(0, 2) v WHERE
        (SELECT result FROM (SELECT grp, %1$s AS result FROM g GROUP BY grp OFFSET 0) s WHERE grp = v)
        = (SELECT %1$s FROM g WHERE grp = v)', call);
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) ' || query INTO plan;
    is_hashed_once = plan @? '$.** ? (@.Strategy == "Hashed" && @."Actual Loops" == 3 && @.Plans[0]."Actual Loops" == 1)';
    EXECUTE query INTO equal;
END $$;
SET enable_sort = off;
SELECT split_part(call, '(', 1) AS aggregate, (rescanned(call)).*
FROM unnest(ARRAY['fit_agg(g.*, ''y'')', 'fit_agg(g.*, ''y'', ''boosting'', ''{"trees": 2}'')', 'class_counts(y)',
                  'class_counts(y, x)', 'frequency_table(x, y)', 'frequency_table(x, y, x)',
                  'merge_frequencies(jsonb_build_object(y::text, x))',
                  format('pass(%L::bytea, x, y)', :'request')]) call;

-- Five groups of two grouping sets, read twice
SELECT count(*) FROM generate_series(1, 2) v,
     LATERAL (SELECT v, m FROM (SELECT fit_agg(g.*, 'y') m FROM g GROUP BY GROUPING SETS (grp, x % 2) OFFSET 0) s OFFSET 0) l
WHERE predict(m, '{"x": 900}') = 'true';

\i sql/support/end.sql
