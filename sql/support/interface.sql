-- All that a program can be written against, a line each.
CREATE TEMPORARY VIEW interface AS
SELECT format('%s(%s) -> %s; %s', proname, pg_get_function_arguments(oid), pg_get_function_result(oid),
              concat_ws(' ', CASE prokind WHEN 'a' THEN 'aggregate' END,
                        CASE provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable' ELSE 'volatile' END,
                        CASE WHEN proisstrict THEN 'strict' END,
                        CASE proparallel WHEN 's' THEN 'parallel' END)) AS line
FROM pg_proc
WHERE pronamespace = 'decision_tree'::regnamespace AND obj_description(oid, 'pg_proc') NOT LIKE 'Internal:%'
UNION ALL
SELECT format('%s (%s)', relname, string_agg(attname || ' ' || atttypid::regtype, ', ' ORDER BY attnum))
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0
WHERE relnamespace = 'decision_tree'::regnamespace AND relkind <> 'i' GROUP BY relname
UNION ALL
SELECT format('option %s for %s', name, unnest(algorithms)) FROM decision_tree.options
UNION ALL
SELECT format('setting %s: %s', name, concat_ws(' ', vartype, unit, context, min_val))
FROM pg_settings WHERE name LIKE 'decision_tree.%';
