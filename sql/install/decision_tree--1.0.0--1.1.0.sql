\echo Use "ALTER EXTENSION decision_tree UPDATE TO '1.1.0'" to load this file. \quit

-- The extension reads and writes this table for those whom the store admits. Only a dump and its
-- restore need privileges on it.
CREATE TABLE model_details (
    name pg_catalog.text COLLATE pg_catalog."C",
    version pg_catalog.int4,
    trained_at pg_catalog.timestamptz NOT NULL,
    source pg_catalog.text,
    scores pg_catalog.jsonb,
    note pg_catalog.text,
    PRIMARY KEY (name, version)
);
COMMENT ON TABLE model_details IS 'The source, scores and note of each version in models.';
GRANT SELECT, INSERT, UPDATE, DELETE ON model_details TO pg_database_owner WITH GRANT OPTION;
SELECT pg_catalog.pg_extension_config_dump('model_details', '');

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
            WHERE relnamespace = home.oid AND relname IN ('models', 'model_details', 'options')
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

CREATE FUNCTION evaluate(model text, source text, options jsonb)
    RETURNS TABLE (metric text, class text, value float8, subgroup text)
    AS 'MODULE_PATHNAME', 'decision_tree_evaluate' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION evaluate(text, text, jsonb) IS
    'A model''s metrics for each value of a column of a table or query.';
CREATE FUNCTION evaluate(model jsonb, source text, options jsonb)
    RETURNS TABLE (metric text, class text, value float8, subgroup text)
    AS 'MODULE_PATHNAME', 'decision_tree_evaluate' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION evaluate(jsonb, text, jsonb) IS
    'A model''s metrics for each value of a column of a table or query.';

CREATE FUNCTION importance(model text, source text, metric text)
    RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_permutation_importance' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION importance(text, text, text) IS
    'How much worse a metric gets on a table or query when each feature is shuffled.';
CREATE FUNCTION importance(model jsonb, source text, metric text)
    RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_permutation_importance' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION importance(jsonb, text, text) IS
    'How much worse a metric gets on a table or query when each feature is shuffled.';

CREATE FUNCTION curve(model text, source text)
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(text, text) IS
    'The hits and false alarms at each cutoff of a class''s probability.';
CREATE FUNCTION curve(model jsonb, source text)
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(jsonb, text) IS
    'The hits and false alarms at each cutoff of a class''s probability.';
CREATE FUNCTION curve(model text, source text, class "any")
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(text, text, "any") IS
    'The hits and false alarms at each cutoff of a class''s probability.';
CREATE FUNCTION curve(model jsonb, source text, class "any")
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(jsonb, text, "any") IS
    'The hits and false alarms at each cutoff of a class''s probability.';
CREATE FUNCTION curve(model text, source text, class text)
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(text, text, text) IS
    'The hits and false alarms at each cutoff of a class''s probability.';
CREATE FUNCTION curve(model jsonb, source text, class text)
    RETURNS TABLE (cutoff float8, tp float8, fp float8, fn float8, tn float8, flagged float8,
                   "precision" float8, recall float8, false_positive_rate float8, lift float8)
    AS 'MODULE_PATHNAME', 'decision_tree_curve' LANGUAGE C STRICT;
COMMENT ON FUNCTION curve(jsonb, text, text) IS
    'The hits and false alarms at each cutoff of a class''s probability.';

CREATE FUNCTION calibration(model text, source text)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(text, text) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model jsonb, source text)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(jsonb, text) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model text, source text, class "any")
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(text, text, "any") IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model jsonb, source text, class "any")
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(jsonb, text, "any") IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model text, source text, class text)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(text, text, text) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model jsonb, source text, class text)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(jsonb, text, text) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model text, source text, class "any", bins integer)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(text, text, "any", integer) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model jsonb, source text, class "any", bins integer)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(jsonb, text, "any", integer) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model text, source text, class text, bins integer)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(text, text, text, integer) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';
CREATE FUNCTION calibration(model jsonb, source text, class text, bins integer)
    RETURNS TABLE (bin integer, weight float8, predicted float8, actual float8)
    AS 'MODULE_PATHNAME', 'decision_tree_calibration' LANGUAGE C STRICT ROWS 10;
COMMENT ON FUNCTION calibration(jsonb, text, text, integer) IS
    'A class''s mean probability beside its actual share, in bins of that probability.';

CREATE FUNCTION compare(model text, other text, source text)
    RETURNS TABLE (metric text, value float8, other_value float8, difference float8,
                   standard_error float8)
    AS 'MODULE_PATHNAME', 'decision_tree_compare' LANGUAGE C STRICT ROWS 4;
COMMENT ON FUNCTION compare(text, text, text) IS
    'Two models'' metrics on a table or query, and how sure their difference is.';
CREATE FUNCTION compare(model jsonb, other text, source text)
    RETURNS TABLE (metric text, value float8, other_value float8, difference float8,
                   standard_error float8)
    AS 'MODULE_PATHNAME', 'decision_tree_compare' LANGUAGE C STRICT ROWS 4;
COMMENT ON FUNCTION compare(jsonb, text, text) IS
    'Two models'' metrics on a table or query, and how sure their difference is.';
CREATE FUNCTION compare(model text, other jsonb, source text)
    RETURNS TABLE (metric text, value float8, other_value float8, difference float8,
                   standard_error float8)
    AS 'MODULE_PATHNAME', 'decision_tree_compare' LANGUAGE C STRICT ROWS 4;
COMMENT ON FUNCTION compare(text, jsonb, text) IS
    'Two models'' metrics on a table or query, and how sure their difference is.';
CREATE FUNCTION compare(model jsonb, other jsonb, source text)
    RETURNS TABLE (metric text, value float8, other_value float8, difference float8,
                   standard_error float8)
    AS 'MODULE_PATHNAME', 'decision_tree_compare' LANGUAGE C STRICT ROWS 4;
COMMENT ON FUNCTION compare(jsonb, jsonb, text) IS
    'Two models'' metrics on a table or query, and how sure their difference is.';

CREATE FUNCTION partial_dependence(model text, source text, feature text)
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(text, text, text) IS
    'The mean prediction on a table or query, with a feature set to each of its values.';
CREATE FUNCTION partial_dependence(model jsonb, source text, feature text)
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(jsonb, text, text) IS
    'The mean prediction on a table or query, with a feature set to each of its values.';
CREATE FUNCTION partial_dependence(model text, source text, feature text, class "any")
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(text, text, text, "any") IS
    'The mean prediction on a table or query, with a feature set to each of its values.';
CREATE FUNCTION partial_dependence(model jsonb, source text, feature text, class "any")
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(jsonb, text, text, "any") IS
    'The mean prediction on a table or query, with a feature set to each of its values.';
CREATE FUNCTION partial_dependence(model text, source text, feature text, class text)
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(text, text, text, text) IS
    'The mean prediction on a table or query, with a feature set to each of its values.';
CREATE FUNCTION partial_dependence(model jsonb, source text, feature text, class text)
    RETURNS TABLE (value text, prediction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_partial_dependence' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION partial_dependence(jsonb, text, text, text) IS
    'The mean prediction on a table or query, with a feature set to each of its values.';

CREATE FUNCTION contributions(model text, input "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model text, input text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, text) IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, text) IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model text, input "any", class "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, "any", "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input "any", class "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, "any", "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model text, input "any", class text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, "any", text) IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input "any", class text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, "any", text) IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model text, input text, class "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, text, "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input text, class "any")
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, text, "any") IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model text, input text, class text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C STABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(text, text, text) IS
    'How far each feature moves a row''s prediction, always towards one class.';
CREATE FUNCTION contributions(model jsonb, input text, class text)
    RETURNS TABLE (feature text, value text, contribution float8)
    AS 'MODULE_PATHNAME', 'decision_tree_contributions' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    ROWS 10 SUPPORT prepare_planner;
COMMENT ON FUNCTION contributions(jsonb, text, text) IS
    'How far each feature moves a row''s prediction, always towards one class.';

CREATE FUNCTION drift(model text, source text)
    RETURNS TABLE (feature text, psi float8, nulls_then float8, nulls_now float8,
                   unseen_then float8, unseen_now float8)
    AS 'MODULE_PATHNAME', 'decision_tree_drift' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION drift(text, text) IS
    'How far each feature and the prediction have moved since training, in a table or query.';
CREATE FUNCTION drift(model jsonb, source text)
    RETURNS TABLE (feature text, psi float8, nulls_then float8, nulls_now float8,
                   unseen_then float8, unseen_now float8)
    AS 'MODULE_PATHNAME', 'decision_tree_drift' LANGUAGE C STRICT ROWS 20;
COMMENT ON FUNCTION drift(jsonb, text) IS
    'How far each feature and the prediction have moved since training, in a table or query.';

CREATE FUNCTION report(model text, source text, options jsonb DEFAULT '{}') RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_report' LANGUAGE C STRICT;
COMMENT ON FUNCTION report(text, text, jsonb) IS
    'One HTML page that describes a model and judges it on a table or query.';
CREATE FUNCTION report(model jsonb, source text, options jsonb DEFAULT '{}') RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_report' LANGUAGE C STRICT;
COMMENT ON FUNCTION report(jsonb, text, jsonb) IS
    'One HTML page that describes a model and judges it on a table or query.';

CREATE FUNCTION with_cutoff(model text, class "any", probability float8) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_with_cutoff' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION with_cutoff(text, "any", float8) IS
    'The model, predicting a class from a probability on.';
CREATE FUNCTION with_cutoff(model jsonb, class "any", probability float8) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_with_cutoff' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION with_cutoff(jsonb, "any", float8) IS
    'The model, predicting a class from a probability on.';
CREATE FUNCTION with_cutoff(model text, class text, probability float8) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_with_cutoff' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION with_cutoff(text, text, float8) IS
    'The model, predicting a class from a probability on.';
CREATE FUNCTION with_cutoff(model jsonb, class text, probability float8) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_with_cutoff' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION with_cutoff(jsonb, text, float8) IS
    'The model, predicting a class from a probability on.';

CREATE FUNCTION prune_at(model text, node integer) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_prune_at' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION prune_at(text, integer) IS
    'The tree, with a node as a leaf.';
CREATE FUNCTION prune_at(model jsonb, node integer) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_prune_at' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION prune_at(jsonb, integer) IS
    'The tree, with a node as a leaf.';

CREATE FUNCTION refresh(model text, source text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_refresh' LANGUAGE C STRICT;
COMMENT ON FUNCTION refresh(text, text) IS
    'The same splits, with counts and values from a table or query.';
CREATE FUNCTION refresh(model jsonb, source text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_refresh' LANGUAGE C STRICT;
COMMENT ON FUNCTION refresh(jsonb, text) IS
    'The same splits, with counts and values from a table or query.';
CREATE FUNCTION refresh(model text, source text, options jsonb) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_refresh' LANGUAGE C STRICT;
COMMENT ON FUNCTION refresh(text, text, jsonb) IS
    'The same splits, with counts and values from a table or query.';
CREATE FUNCTION refresh(model jsonb, source text, options jsonb) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_refresh' LANGUAGE C STRICT;
COMMENT ON FUNCTION refresh(jsonb, text, jsonb) IS
    'The same splits, with counts and values from a table or query.';

CREATE FUNCTION catalog(store text DEFAULT NULL)
    RETURNS TABLE (name text, version integer, algorithm text, target text, features text[],
                   "rows" bigint, size bigint, source text, scores jsonb, note text,
                   trained_at timestamptz, trained_by text)
    AS 'MODULE_PATHNAME', 'decision_tree_catalog' LANGUAGE C STABLE ROWS 100;
COMMENT ON FUNCTION catalog(text) IS
    'Every version in a store, with what it was trained on and how it scored.';
CREATE FUNCTION annotate(name text, version integer, note text, scores jsonb DEFAULT NULL) RETURNS void
    AS 'MODULE_PATHNAME', 'decision_tree_annotate' LANGUAGE C VOLATILE;
COMMENT ON FUNCTION annotate(text, integer, text, jsonb) IS
    'Keeps a note and scores beside a stored version.';

CREATE FUNCTION predict_interval(model text, input "any",
    OUT low float8, OUT value float8, OUT high float8)
    AS 'MODULE_PATHNAME', 'decision_tree_predict_interval' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION predict_interval(text, "any") IS
    'The number that a model predicts for a row, and the range in which the actual one should lie.';
CREATE FUNCTION predict_interval(model text, input text,
    OUT low float8, OUT value float8, OUT high float8)
    AS 'MODULE_PATHNAME', 'decision_tree_predict_interval' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION predict_interval(text, text) IS
    'The number that a model predicts for a row, and the range in which the actual one should lie.';
CREATE FUNCTION predict_interval(model jsonb, input "any",
    OUT low float8, OUT value float8, OUT high float8)
    AS 'MODULE_PATHNAME', 'decision_tree_predict_interval' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION predict_interval(jsonb, "any") IS
    'The number that a model predicts for a row, and the range in which the actual one should lie.';
CREATE FUNCTION predict_interval(model jsonb, input text,
    OUT low float8, OUT value float8, OUT high float8)
    AS 'MODULE_PATHNAME', 'decision_tree_predict_interval' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION predict_interval(jsonb, text) IS
    'The number that a model predicts for a row, and the range in which the actual one should lie.';

CREATE FUNCTION anomaly_score(model text, input "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_anomaly_score' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION anomaly_score(text, "any") IS
    'How strange a row is to an isolation forest, from 0 to 1.';
CREATE FUNCTION anomaly_score(model text, input text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_anomaly_score' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION anomaly_score(text, text) IS
    'How strange a row is to an isolation forest, from 0 to 1.';
CREATE FUNCTION anomaly_score(model jsonb, input "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_anomaly_score' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION anomaly_score(jsonb, "any") IS
    'How strange a row is to an isolation forest, from 0 to 1.';
CREATE FUNCTION anomaly_score(model jsonb, input text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_anomaly_score' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT prepare_planner;
COMMENT ON FUNCTION anomaly_score(jsonb, text) IS
    'How strange a row is to an isolation forest, from 0 to 1.';

CREATE FUNCTION features(model text) RETURNS TABLE (feature text, column_name text, type text)
    AS 'MODULE_PATHNAME', 'decision_tree_features' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION features(text) IS 'A model''s features, each with the column that it comes from.';

CREATE FUNCTION features(model jsonb) RETURNS TABLE (feature text, column_name text, type text)
    AS 'MODULE_PATHNAME', 'decision_tree_features' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION features(jsonb) IS 'A model''s features, each with the column that it comes from.';

CREATE FUNCTION import(content text, format text = NULL, options jsonb = '{}') RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_import_text' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION import(text, text, jsonb) IS 'A model from a file of LightGBM or XGBoost.';
CREATE FUNCTION import(content bytea, format text = NULL, options jsonb = '{}') RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_import_bytea' LANGUAGE C IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION import(bytea, text, jsonb) IS
    'A model from a file of LightGBM or XGBoost, or from an ONNX file.';

CREATE FUNCTION export_onnx(model text, options jsonb = '{}') RETURNS bytea
    AS 'MODULE_PATHNAME', 'decision_tree_export_onnx' LANGUAGE C STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION export_onnx(text, jsonb) IS 'A model as an ONNX file.';
CREATE FUNCTION export_onnx(model jsonb, options jsonb = '{}') RETURNS bytea
    AS 'MODULE_PATHNAME', 'decision_tree_export_onnx' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION export_onnx(jsonb, jsonb) IS 'A model as an ONNX file.';
