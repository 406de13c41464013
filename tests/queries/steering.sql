-- SQLsmith learns what it may use from a copy of the database, in which no query runs. Left to
-- itself, it would pick evenly among thousands of routines, and seldom one of ours.
REVOKE ALL ON models, options, ordinary FROM smith, PUBLIC;

-- SQLsmith reads its routines from whichever pg_proc comes first on its path. This one lists ours
-- with types that it can supply, so it calls them directly, and few of PostgreSQL's beside them.
CREATE SCHEMA steering;
CREATE MATERIALIZED VIEW steering.pg_proc AS
SELECT row_number() OVER (ORDER BY proname, arguments::text)::integer::oid AS oid, proname,
       pronamespace, prorettype, arguments::oid[] AS proargtypes, prokind, false AS proretset
FROM (
    SELECT DISTINCT p.proname, p.pronamespace, p.prorettype, p.prokind, s.arguments::regtype[]
    FROM (VALUES
        ('{predict,predict_leaf,explain}', '{class_name,sample}'),
        ('{predict,predict_leaf,explain}', '{class_model,sample}'),
        ('{predict,predict_leaf,explain}', '{class_model,json_input}'),
        ('{predict_proba}', '{class_name,sample}'),
        ('{predict_value,predict_leaf}', '{value_name,sample}'),
        ('{predict_value,explain}', '{value_model,sample}'),
        ('{predict_value}', '{value_name,json_input}'),
        ('{entropy,gini,information_gain,gain_ratio,chi_square_p}', '{frequencies}'),
        ('{merge_frequencies,top_gain}', '{frequencies}'),
        ('{class_counts}', '{integer}'),
        ('{class_counts}', '{text,float8}'),
        ('{frequency_table}', '{smallint,boolean}'),
        ('{frequency_table}', '{interval,text,float8}'),
        ('{fit_agg}', '{sample,target}'),
        ('{fit}', '{source,target}'),
        ('{export}', '{class_model,export_format}'),
        ('{model,first_rule}', '{class_name}'),
        ('{node_count}', '{class_model}'),
        ('{accuracy}', '{class_name,source}'),
        ('{hashtext}', '{text}'),
        ('{hashint4,int4um}', '{integer}'),
        ('{count}', '{}')) s(names, arguments)
    JOIN pg_proc p ON p.proname = ANY (s.names::name[])
        AND cardinality(s.arguments::text[]) BETWEEN p.pronargs - p.pronargdefaults AND p.pronargs
) routines;
GRANT USAGE ON SCHEMA steering TO smith;
GRANT SELECT ON steering.pg_proc TO smith;

-- Operators on other types would get only NULLs, and many of them do not parse.
WITH kept(types) AS (
    VALUES ('{bool,int2,int4,int8,float8,text,interval,jsonb,name,oid,\"char\"}'::regtype[]))
DELETE FROM pg_operator USING kept WHERE NOT ARRAY[oprleft, oprright]::regtype[] <@ types;
