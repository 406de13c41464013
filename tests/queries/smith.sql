-- What SQLsmith sees. It fills an argument from a column of exactly that type, so each kind of
-- argument gets a domain, and every relation gets a column of each with a usable value.
CREATE ROLE smith LOGIN;
ALTER ROLE smith SET track_functions = 'all';
ALTER ROLE smith SET log_min_messages = 'fatal';
CREATE SCHEMA smith;
GRANT USAGE ON SCHEMA smith TO smith;
GRANT SELECT ON models TO smith;

CREATE DOMAIN class_name AS text;
CREATE DOMAIN class_model AS jsonb;
CREATE DOMAIN value_name AS text;
CREATE DOMAIN value_model AS jsonb;
CREATE DOMAIN json_input AS jsonb;
CREATE DOMAIN frequencies AS jsonb;
CREATE DOMAIN export_format AS text;
CREATE DOMAIN target AS text;
CREATE DOMAIN source AS text;

CREATE TABLE arguments AS
SELECT c.number AS grp, c.name::class_name AS class_name, c.model::class_model AS class_model,
       v.name::value_name AS value_name, v.model::value_model AS value_model,
       (to_jsonb(o) - 'note')::json_input AS json_input, t.frequencies::frequencies AS frequencies,
       (ARRAY['text', 'sql', 'dot'])[c.number + 1]::export_format AS export_format,
       'kind'::target AS target, 'ordinary'::source AS source
FROM class_trees c JOIN value_trees v USING (number)
JOIN ordinary o ON o.id = number + 1 JOIN tallies t ON t.id = o.id;

DO $$
DECLARE
    name text;
BEGIN
    -- The planner merges these views into a query, and the predictions with them.
    FOREACH name IN ARRAY '{ordinary,sparse,keyed,altered,toasted,parted,parent,outer_view}'::text[]
    LOOP
        EXECUTE format($view$
            CREATE VIEW smith.%s AS
            SELECT r.id, r.kind, r.small, r.whole, r.flag, r.weight, r.span, a.*,
                   ROW(r.*)::sample AS input, predict(a.class_name, r) AS predicted,
                   predict_value(constant_model('value_ensembles_0'), r) AS estimate
            FROM public.%1$s r JOIN arguments a USING (grp)
            WHERE predict_leaf(a.class_model, r) >= 0$view$, name);
    END LOOP;
END $$;
CREATE TABLE smith.writable AS SELECT * FROM smith.ordinary;
ALTER TABLE smith.writable ADD UNIQUE (id);
GRANT ALL ON ALL TABLES IN SCHEMA smith TO smith;

-- SQLsmith calls nothing that returns a set, and a source must be readable by its role.
CREATE FUNCTION node_count(class_model) RETURNS bigint STABLE
    RETURN (SELECT count(*) FROM nodes($1));
CREATE FUNCTION first_rule(class_name) RETURNS text STABLE
    RETURN (SELECT min(condition) FROM rules($1));
CREATE FUNCTION top_gain(frequencies) RETURNS float8 STABLE
    RETURN (SELECT max(gain) FROM thresholds($1));
CREATE FUNCTION accuracy(class_name, source) RETURNS float8
    RETURN (SELECT value FROM evaluate($1, $2) WHERE metric = 'accuracy');
GRANT SELECT ON ordinary TO smith;
ANALYZE;
