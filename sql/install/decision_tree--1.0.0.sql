\echo Use "CREATE EXTENSION decision_tree" to load this file. \quit

GRANT USAGE ON SCHEMA @extschema@ TO PUBLIC;

-- Class-frequency tables

CREATE FUNCTION count_class(internal, "any") RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_count_class' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION count_class(internal, "any", float8) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_count_class' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION count_value(internal, "any", "any") RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_count_value' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION count_value(internal, "any", "any", float8) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_count_value' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION add_frequencies(internal, jsonb) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_add_frequencies' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION tally_combine(internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_tally_combine' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION tally_serialize(internal) RETURNS bytea
    AS 'MODULE_PATHNAME', 'decision_tree_tally_serialize' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION tally_deserialize(bytea, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_tally_deserialize' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION tally_result(internal) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_tally_result' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

-- SSPACE tells hash aggregation of the memory that a state holds outside PostgreSQL's contexts.
CREATE AGGREGATE class_counts(class "any") (
    SFUNC = count_class, STYPE = internal, SSPACE = 1024, FINALFUNC = tally_result,
    COMBINEFUNC = tally_combine, SERIALFUNC = tally_serialize, DESERIALFUNC = tally_deserialize,
    PARALLEL = SAFE);
CREATE AGGREGATE class_counts(class "any", weight float8) (
    SFUNC = count_class, STYPE = internal, SSPACE = 1024, FINALFUNC = tally_result,
    COMBINEFUNC = tally_combine, SERIALFUNC = tally_serialize, DESERIALFUNC = tally_deserialize,
    PARALLEL = SAFE);
CREATE AGGREGATE frequency_table(value "any", class "any") (
    SFUNC = count_value, STYPE = internal, SSPACE = 4096, FINALFUNC = tally_result,
    COMBINEFUNC = tally_combine, SERIALFUNC = tally_serialize, DESERIALFUNC = tally_deserialize,
    PARALLEL = SAFE);
CREATE AGGREGATE frequency_table(value "any", class "any", weight float8) (
    SFUNC = count_value, STYPE = internal, SSPACE = 4096, FINALFUNC = tally_result,
    COMBINEFUNC = tally_combine, SERIALFUNC = tally_serialize, DESERIALFUNC = tally_deserialize,
    PARALLEL = SAFE);
CREATE AGGREGATE merge_frequencies(frequencies jsonb) (
    SFUNC = add_frequencies, STYPE = internal, SSPACE = 4096, FINALFUNC = tally_result,
    COMBINEFUNC = tally_combine, SERIALFUNC = tally_serialize, DESERIALFUNC = tally_deserialize,
    PARALLEL = SAFE);

CREATE FUNCTION entropy(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_entropy' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gini(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_gini' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION information_gain(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_information_gain' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION split_info(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_split_info' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gain_ratio(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_gain_ratio' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION gini_gain(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_gini_gain' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION chi_square(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_chi_square' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION chi_square_p(frequencies jsonb) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_chi_square_p' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION thresholds(frequencies jsonb)
    RETURNS TABLE (threshold text, gain float8, split_info float8, gain_ratio float8,
                   gini_gain float8)
    AS 'MODULE_PATHNAME', 'decision_tree_thresholds' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION rank_features(source text, target text, features text[] = NULL,
                              exclude text[] = NULL, weight text = NULL)
    RETURNS TABLE (feature text, threshold text, gain float8, split_info float8,
                   gain_ratio float8, gini_gain float8, known_fraction float8)
    AS 'MODULE_PATHNAME', 'decision_tree_rank_features' LANGUAGE C ROWS 20;

-- Training and storing

-- It writes nothing, but were it STABLE, the planner might run it to estimate a condition.
CREATE FUNCTION fit(source text, target text, features text[] = NULL, exclude text[] = NULL,
                    weight text = NULL, algorithm text = 'auto', options jsonb = '{}')
    RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_fit' LANGUAGE C;

CREATE TYPE training AS (
    name text, version integer, algorithm text, row_count bigint, rows_skipped bigint,
    excluded text[], leaves integer, depth integer, metric text, score float8);

CREATE FUNCTION train(name text, source text, target text, features text[] = NULL,
                      exclude text[] = NULL, weight text = NULL, algorithm text = 'auto',
                      options jsonb = '{}')
    RETURNS training
    AS 'MODULE_PATHNAME', 'decision_tree_train' LANGUAGE C;

-- The final function uses up the state. Rows cannot be merged, so there are no partial aggregates.
CREATE FUNCTION fit_row(internal, record, text) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_fit_row' LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION fit_row(internal, record, text, text) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_fit_row' LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION fit_row(internal, record, text, text, jsonb) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_fit_row' LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION fit_group(internal) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_fit_group' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE fit_agg(input record, target text) (
    SFUNC = fit_row, STYPE = internal, SSPACE = 65536, FINALFUNC = fit_group,
    FINALFUNC_MODIFY = READ_WRITE, PARALLEL = RESTRICTED);
CREATE AGGREGATE fit_agg(input record, target text, algorithm text) (
    SFUNC = fit_row, STYPE = internal, SSPACE = 65536, FINALFUNC = fit_group,
    FINALFUNC_MODIFY = READ_WRITE, PARALLEL = RESTRICTED);
CREATE AGGREGATE fit_agg(input record, target text, algorithm text, options jsonb) (
    SFUNC = fit_row, STYPE = internal, SSPACE = 65536, FINALFUNC = fit_group,
    FINALFUNC_MODIFY = READ_WRITE, PARALLEL = RESTRICTED);

-- What fit and train run where the rows are. These are not for calling by hand.

CREATE FUNCTION pass_row(internal, bytea, VARIADIC "any") RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_pass_row' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION pass_combine(internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_pass_combine' LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION pass_answer(internal) RETURNS bytea
    AS 'MODULE_PATHNAME', 'decision_tree_pass_answer' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION pass_deserialize(bytea, internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_pass_deserialize' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE AGGREGATE pass(request bytea, VARIADIC columns "any") (
    SFUNC = pass_row, STYPE = internal, FINALFUNC = pass_answer, FINALFUNC_MODIFY = READ_WRITE,
    COMBINEFUNC = pass_combine, SERIALFUNC = pass_answer, DESERIALFUNC = pass_deserialize,
    PARALLEL = SAFE);

CREATE FUNCTION pack(VARIADIC columns "any") RETURNS record
    AS 'MODULE_PATHNAME', 'decision_tree_pack' LANGUAGE C IMMUTABLE PARALLEL SAFE;

-- postgres_fdw sends a call only if it is immutable, has a remote column, and has no local text.
CREATE FUNCTION check_version(version bytea, remote_column "any") RETURNS boolean
    AS 'MODULE_PATHNAME', 'decision_tree_check_version' LANGUAGE C IMMUTABLE PARALLEL SAFE;

CREATE FUNCTION last_run() RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_last_run' LANGUAGE C VOLATILE PARALLEL RESTRICTED;

CREATE FUNCTION list_options()
    RETURNS TABLE (name text, algorithms text[], default_value text, description text)
    AS 'MODULE_PATHNAME', 'decision_tree_list_options' LANGUAGE C IMMUTABLE PARALLEL SAFE ROWS 30;
CREATE VIEW options AS SELECT * FROM list_options();
GRANT SELECT ON options TO PUBLIC;

CREATE FUNCTION save(name text, model jsonb) RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_save' LANGUAGE C VOLATILE;
CREATE FUNCTION model(name text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_model' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION model(name text, version integer) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_model' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION drop_model(name text) RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_drop_model' LANGUAGE C VOLATILE;
CREATE FUNCTION drop_model(name text, version integer) RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_drop_model' LANGUAGE C VOLATILE;
CREATE FUNCTION create_store(schema text) RETURNS void
    AS 'MODULE_PATHNAME', 'decision_tree_create_store' LANGUAGE C VOLATILE;

-- A model reveals its training data, so at first only the database's owner may use the table.
SELECT create_store('@extschema@'::pg_catalog.text);
GRANT SELECT, INSERT, UPDATE, DELETE ON models TO pg_database_owner WITH GRANT OPTION;
SELECT pg_catalog.pg_extension_config_dump('models', '');

-- Predicting. A model is a stored one's name or a jsonb value. Where an argument may have any type,
-- it is also declared as text, so that a driver's bare parameter resolves.

CREATE FUNCTION expand_row(internal) RETURNS internal
    AS 'MODULE_PATHNAME', 'decision_tree_expand_row' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION predict(model text, input "any") RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_predict' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict(model text, input text) RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_predict' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict(model jsonb, input "any") RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_predict' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict(model jsonb, input text) RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_predict' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION predict_value(model text, input "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_predict_value' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_value(model text, input text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_predict_value' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_value(model jsonb, input "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_predict_value' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_value(model jsonb, input text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_predict_value' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION predict_leaf(model text, input "any") RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_leaf(model text, input text) RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_leaf(model jsonb, input "any") RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_leaf(model jsonb, input text) RETURNS integer
    AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION predict_proba(model text, input "any") RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_predict_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model text, input text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_predict_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_proba(model jsonb, input "any") RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_predict_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model jsonb, input text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_predict_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION predict_proba(model text, input "any", class "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model text, input "any", class text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model text, input text, class "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_proba(model text, input text, class text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_proba(model jsonb, input "any", class "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model jsonb, input "any", class text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT expand_row;
CREATE FUNCTION predict_proba(model jsonb, input text, class "any") RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION predict_proba(model jsonb, input text, class text) RETURNS float8
    AS 'MODULE_PATHNAME', 'decision_tree_class_proba' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

-- What expand_row calls instead: the same predictions, on a row's columns.

CREATE FUNCTION predict_columns(model text, names text[], VARIADIC "any")
    RETURNS text AS 'MODULE_PATHNAME', 'decision_tree_predict_columns'
    LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION predict_columns(model jsonb, names text[], VARIADIC "any")
    RETURNS text AS 'MODULE_PATHNAME', 'decision_tree_predict_columns'
    LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION predict_value_columns(model text, names text[], VARIADIC "any")
    RETURNS float8 AS 'MODULE_PATHNAME', 'decision_tree_predict_value_columns'
    LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION predict_value_columns(model jsonb, names text[], VARIADIC "any")
    RETURNS float8 AS 'MODULE_PATHNAME', 'decision_tree_predict_value_columns'
    LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION predict_leaf_columns(model text, names text[], VARIADIC "any")
    RETURNS integer AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf_columns'
    LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION predict_leaf_columns(model jsonb, names text[], VARIADIC "any")
    RETURNS integer AS 'MODULE_PATHNAME', 'decision_tree_predict_leaf_columns'
    LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION predict_proba_columns(model text, names text[], VARIADIC "any")
    RETURNS jsonb AS 'MODULE_PATHNAME', 'decision_tree_predict_proba_columns'
    LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION predict_proba_columns(model jsonb, names text[], VARIADIC "any")
    RETURNS jsonb AS 'MODULE_PATHNAME', 'decision_tree_predict_proba_columns'
    LANGUAGE C IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION class_proba_columns(model text, names text[], class "any", VARIADIC "any")
    RETURNS float8 AS 'MODULE_PATHNAME', 'decision_tree_class_proba_columns'
    LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION class_proba_columns(model jsonb, names text[], class "any", VARIADIC "any")
    RETURNS float8 AS 'MODULE_PATHNAME', 'decision_tree_class_proba_columns'
    LANGUAGE C IMMUTABLE PARALLEL SAFE;

-- Reading

CREATE FUNCTION show(model text, max_depth integer = NULL, tree integer = NULL) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'decision_tree_show' LANGUAGE C STABLE PARALLEL SAFE;
CREATE FUNCTION show(model jsonb, max_depth integer = NULL, tree integer = NULL) RETURNS SETOF text
    AS 'MODULE_PATHNAME', 'decision_tree_show' LANGUAGE C IMMUTABLE PARALLEL SAFE;

CREATE FUNCTION export(model text, format text, options jsonb = '{}') RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_export' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION export(model jsonb, format text, options jsonb = '{}') RETURNS text
    AS 'MODULE_PATHNAME', 'decision_tree_export' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE TYPE node AS (
    tree integer, node integer, parent integer, depth integer, condition text, is_leaf boolean,
    prediction text, weight float8, errors float8, distribution jsonb, feature text, gain float8);
CREATE FUNCTION nodes(model text) RETURNS SETOF node
    AS 'MODULE_PATHNAME', 'decision_tree_nodes' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION nodes(model jsonb) RETURNS SETOF node
    AS 'MODULE_PATHNAME', 'decision_tree_nodes' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION rules(model text)
    RETURNS TABLE (rule integer, condition text, prediction text, support float8,
                   confidence float8)
    AS 'MODULE_PATHNAME', 'decision_tree_rules' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION rules(model jsonb)
    RETURNS TABLE (rule integer, condition text, prediction text, support float8,
                   confidence float8)
    AS 'MODULE_PATHNAME', 'decision_tree_rules' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION pruning_path(model text)
    RETURNS TABLE (cp float8, leaves integer, impurity float8)
    AS 'MODULE_PATHNAME', 'decision_tree_pruning_path' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION pruning_path(model jsonb)
    RETURNS TABLE (cp float8, leaves integer, impurity float8)
    AS 'MODULE_PATHNAME', 'decision_tree_pruning_path' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

-- Explaining and judging. Those that read a source are volatile, as fit is.

CREATE FUNCTION explain(model text, input "any") RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_explain' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION explain(model jsonb, input "any") RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_explain' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION explain(model text, input text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_explain' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION explain(model jsonb, input text) RETURNS jsonb
    AS 'MODULE_PATHNAME', 'decision_tree_explain' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;

CREATE FUNCTION importance(model text) RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_gain_importance' LANGUAGE C STABLE STRICT PARALLEL SAFE;
CREATE FUNCTION importance(model jsonb) RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_gain_importance' LANGUAGE C IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION importance(model text, source text)
    RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_permutation_importance' LANGUAGE C STRICT ROWS 20;
CREATE FUNCTION importance(model jsonb, source text)
    RETURNS TABLE (feature text, importance float8)
    AS 'MODULE_PATHNAME', 'decision_tree_permutation_importance' LANGUAGE C STRICT ROWS 20;

CREATE FUNCTION evaluate(model text, source text)
    RETURNS TABLE (metric text, class text, value float8)
    AS 'MODULE_PATHNAME', 'decision_tree_evaluate' LANGUAGE C STRICT ROWS 20;
CREATE FUNCTION evaluate(model jsonb, source text)
    RETURNS TABLE (metric text, class text, value float8)
    AS 'MODULE_PATHNAME', 'decision_tree_evaluate' LANGUAGE C STRICT ROWS 20;

CREATE FUNCTION confusion_matrix(model text, source text)
    RETURNS TABLE (actual text, predicted text, count float8)
    AS 'MODULE_PATHNAME', 'decision_tree_confusion_matrix' LANGUAGE C STRICT ROWS 20;
CREATE FUNCTION confusion_matrix(model jsonb, source text)
    RETURNS TABLE (actual text, predicted text, count float8)
    AS 'MODULE_PATHNAME', 'decision_tree_confusion_matrix' LANGUAGE C STRICT ROWS 20;

CREATE FUNCTION cross_validate(source text, target text, features text[] = NULL,
                               exclude text[] = NULL, weight text = NULL, algorithm text = 'auto',
                               options jsonb = '{}', folds integer = 10)
    RETURNS TABLE (metric text, class text, value float8, stddev float8)
    AS 'MODULE_PATHNAME', 'decision_tree_cross_validate' LANGUAGE C ROWS 20;

CREATE TYPE tuning AS (options jsonb, value float8, stddev float8);
CREATE FUNCTION tune(source text, target text, grid jsonb, features text[] = NULL,
                     exclude text[] = NULL, weight text = NULL, algorithm text = 'auto',
                     options jsonb = '{}', folds integer = 5, metric text = NULL)
    RETURNS SETOF tuning
    AS 'MODULE_PATHNAME', 'decision_tree_tune' LANGUAGE C ROWS 20;

-- For \df+ and \d+

COMMENT ON TABLE models IS 'The default store: every version of every named model.';
COMMENT ON VIEW options IS 'The options of training, with their algorithms and defaults.';
COMMENT ON FUNCTION count_class(internal, "any") IS
    'Internal: a step of the aggregate class_counts.';
COMMENT ON FUNCTION count_class(internal, "any", float8) IS
    'Internal: a step of the aggregate class_counts.';
COMMENT ON FUNCTION count_value(internal, "any", "any") IS
    'Internal: a step of the aggregate frequency_table.';
COMMENT ON FUNCTION count_value(internal, "any", "any", float8) IS
    'Internal: a step of the aggregate frequency_table.';
COMMENT ON FUNCTION add_frequencies(internal, jsonb) IS
    'Internal: a step of the aggregate merge_frequencies.';
COMMENT ON FUNCTION tally_combine(internal, internal) IS
    'Internal: a step of the counting aggregates.';
COMMENT ON FUNCTION tally_serialize(internal) IS 'Internal: a step of the counting aggregates.';
COMMENT ON FUNCTION tally_deserialize(bytea, internal) IS
    'Internal: a step of the counting aggregates.';
COMMENT ON FUNCTION tally_result(internal) IS 'Internal: a step of the counting aggregates.';
COMMENT ON AGGREGATE class_counts("any") IS 'The weight of each class, as jsonb.';
COMMENT ON AGGREGATE class_counts("any", float8) IS 'The weight of each class, as jsonb.';
COMMENT ON AGGREGATE frequency_table("any", "any") IS
    'The weight of each pair of value and class, as jsonb.';
COMMENT ON AGGREGATE frequency_table("any", "any", float8) IS
    'The weight of each pair of value and class, as jsonb.';
COMMENT ON AGGREGATE merge_frequencies(jsonb) IS 'The sum of class counts, or of frequency tables.';
COMMENT ON FUNCTION entropy(jsonb) IS 'The entropy of the classes, in bits.';
COMMENT ON FUNCTION gini(jsonb) IS 'The Gini impurity of the classes.';
COMMENT ON FUNCTION information_gain(jsonb) IS
    'The entropy that a branch for each value removes, in bits.';
COMMENT ON FUNCTION split_info(jsonb) IS 'The entropy of the sizes of the branches, in bits.';
COMMENT ON FUNCTION gain_ratio(jsonb) IS 'information_gain divided by split_info.';
COMMENT ON FUNCTION gini_gain(jsonb) IS 'The Gini impurity that a branch for each value removes.';
COMMENT ON FUNCTION chi_square(jsonb) IS 'Pearson''s statistic for the values against the classes.';
COMMENT ON FUNCTION chi_square_p(jsonb) IS 'The p-value of chi_square.';
COMMENT ON FUNCTION thresholds(jsonb) IS
    'The scores of every cut in a frequency table of ordered values.';
COMMENT ON FUNCTION rank_features(text, text, text[], text[], text) IS
    'How well each column of a table or query splits the target, best first.';
COMMENT ON FUNCTION fit(text, text, text[], text[], text, text, jsonb) IS
    'Learns a model from a table or query and returns it. The view options lists the options.';
COMMENT ON FUNCTION train(text, text, text, text[], text[], text, text, jsonb) IS
    'Learns a model as fit does, stores it as the next version of a name, and sums it up.';
COMMENT ON FUNCTION fit_row(internal, record, text) IS 'Internal: a step of the aggregate fit_agg.';
COMMENT ON FUNCTION fit_row(internal, record, text, text) IS
    'Internal: a step of the aggregate fit_agg.';
COMMENT ON FUNCTION fit_row(internal, record, text, text, jsonb) IS
    'Internal: a step of the aggregate fit_agg.';
COMMENT ON FUNCTION fit_group(internal) IS 'Internal: a step of the aggregate fit_agg.';
COMMENT ON AGGREGATE fit_agg(record, text) IS 'Learns a model from each group''s rows.';
COMMENT ON AGGREGATE fit_agg(record, text, text) IS 'Learns a model from each group''s rows.';
COMMENT ON AGGREGATE fit_agg(record, text, text, jsonb) IS
    'Learns a model from each group''s rows.';
COMMENT ON FUNCTION pass_row(internal, bytea, VARIADIC "any") IS
    'Internal: a step of the aggregate pass.';
COMMENT ON FUNCTION pass_combine(internal, internal) IS 'Internal: a step of the aggregate pass.';
COMMENT ON FUNCTION pass_answer(internal) IS 'Internal: a step of the aggregate pass.';
COMMENT ON FUNCTION pass_deserialize(bytea, internal) IS 'Internal: a step of the aggregate pass.';
COMMENT ON AGGREGATE pass(bytea, VARIADIC "any") IS
    'Internal: one pass of a training, where the rows are.';
COMMENT ON FUNCTION pack(VARIADIC "any") IS 'Internal: bundles columns for the aggregate pass.';
COMMENT ON FUNCTION check_version(bytea, "any") IS
    'Internal: fails on a shard that has another version of the extension.';
COMMENT ON FUNCTION last_run() IS
    'The engine, passes, memory and time of this connection''s last training.';
COMMENT ON FUNCTION list_options() IS 'Internal: the rows of the view options.';
COMMENT ON FUNCTION save(text, jsonb) IS
    'Validates a model, stores it as the next version of a name, and returns that version.';
COMMENT ON FUNCTION model(text) IS 'A stored model: the given version, or else the newest.';
COMMENT ON FUNCTION model(text, integer) IS
    'A stored model: the given version, or else the newest.';
COMMENT ON FUNCTION drop_model(text) IS
    'Deletes one version of a stored model, or else all. Returns how many.';
COMMENT ON FUNCTION drop_model(text, integer) IS
    'Deletes one version of a stored model, or else all. Returns how many.';
COMMENT ON FUNCTION create_store(text) IS
    'Makes a table for models in a schema. They are then named schema.name.';
COMMENT ON FUNCTION expand_row(internal) IS 'Internal: lets the planner pass a row as its columns.';
COMMENT ON FUNCTION predict(text, "any") IS
    'The class that a model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict(text, text) IS
    'The class that a model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict(jsonb, "any") IS
    'The class that a model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict(jsonb, text) IS
    'The class that a model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict_value(text, "any") IS
    'The number that a regression model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict_value(text, text) IS
    'The number that a regression model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict_value(jsonb, "any") IS
    'The number that a regression model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict_value(jsonb, text) IS
    'The number that a regression model predicts for a row or a JSON object.';
COMMENT ON FUNCTION predict_leaf(text, "any") IS
    'The node or rule where a row or a JSON object ends, as numbered by nodes.';
COMMENT ON FUNCTION predict_leaf(text, text) IS
    'The node or rule where a row or a JSON object ends, as numbered by nodes.';
COMMENT ON FUNCTION predict_leaf(jsonb, "any") IS
    'The node or rule where a row or a JSON object ends, as numbered by nodes.';
COMMENT ON FUNCTION predict_leaf(jsonb, text) IS
    'The node or rule where a row or a JSON object ends, as numbered by nodes.';
COMMENT ON FUNCTION predict_proba(text, "any") IS
    'The probability of every class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(text, text) IS
    'The probability of every class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, "any") IS
    'The probability of every class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, text) IS
    'The probability of every class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(text, "any", "any") IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(text, "any", text) IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(text, text, "any") IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(text, text, text) IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, "any", "any") IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, "any", text) IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, text, "any") IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_proba(jsonb, text, text) IS
    'The probability of one class for a row or a JSON object.';
COMMENT ON FUNCTION predict_columns(text, text[], VARIADIC "any") IS
    'What the planner calls for predict: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_columns(jsonb, text[], VARIADIC "any") IS
    'What the planner calls for predict: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_value_columns(text, text[], VARIADIC "any") IS
    'What the planner calls for predict_value: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_value_columns(jsonb, text[], VARIADIC "any") IS
    'What the planner calls for predict_value: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_leaf_columns(text, text[], VARIADIC "any") IS
    'What the planner calls for predict_leaf: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_leaf_columns(jsonb, text[], VARIADIC "any") IS
    'What the planner calls for predict_leaf: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_proba_columns(text, text[], VARIADIC "any") IS
    'What the planner calls for predict_proba: the same, given the names and values of columns.';
COMMENT ON FUNCTION predict_proba_columns(jsonb, text[], VARIADIC "any") IS
    'What the planner calls for predict_proba: the same, given the names and values of columns.';
COMMENT ON FUNCTION class_proba_columns(text, text[], "any", VARIADIC "any") IS
    'What the planner calls for one class of predict_proba: the same, given columns.';
COMMENT ON FUNCTION class_proba_columns(jsonb, text[], "any", VARIADIC "any") IS
    'What the planner calls for one class of predict_proba: the same, given columns.';
COMMENT ON FUNCTION show(text, integer, integer) IS 'A tree or rule set as lines of text.';
COMMENT ON FUNCTION show(jsonb, integer, integer) IS 'A tree or rule set as lines of text.';
COMMENT ON FUNCTION export(text, text, jsonb) IS
    'A model in another format, such as sql, svg or html.';
COMMENT ON FUNCTION export(jsonb, text, jsonb) IS
    'A model in another format, such as sql, svg or html.';
COMMENT ON FUNCTION nodes(text) IS 'A row for each node or rule of a model.';
COMMENT ON FUNCTION nodes(jsonb) IS 'A row for each node or rule of a model.';
COMMENT ON FUNCTION rules(text) IS 'A row for each leaf or rule, with its condition in SQL.';
COMMENT ON FUNCTION rules(jsonb) IS 'A row for each leaf or rule, with its condition in SQL.';
COMMENT ON FUNCTION pruning_path(text) IS 'The subtrees that cost-complexity pruning goes through.';
COMMENT ON FUNCTION pruning_path(jsonb) IS
    'The subtrees that cost-complexity pruning goes through.';
COMMENT ON FUNCTION explain(text, "any") IS
    'A prediction with the row''s path and what each feature contributed.';
COMMENT ON FUNCTION explain(jsonb, "any") IS
    'A prediction with the row''s path and what each feature contributed.';
COMMENT ON FUNCTION explain(text, text) IS
    'A prediction with the row''s path and what each feature contributed.';
COMMENT ON FUNCTION explain(jsonb, text) IS
    'A prediction with the row''s path and what each feature contributed.';
COMMENT ON FUNCTION importance(text) IS 'Each feature''s share of a model''s gain.';
COMMENT ON FUNCTION importance(jsonb) IS 'Each feature''s share of a model''s gain.';
COMMENT ON FUNCTION importance(text, text) IS
    'How much worse a model does on a table or query when each feature is shuffled.';
COMMENT ON FUNCTION importance(jsonb, text) IS
    'How much worse a model does on a table or query when each feature is shuffled.';
COMMENT ON FUNCTION evaluate(text, text) IS
    'A model''s accuracy or error, and other metrics, on a table or query.';
COMMENT ON FUNCTION evaluate(jsonb, text) IS
    'A model''s accuracy or error, and other metrics, on a table or query.';
COMMENT ON FUNCTION confusion_matrix(text, text) IS
    'The weight of each pair of actual and predicted class in a table or query.';
COMMENT ON FUNCTION confusion_matrix(jsonb, text) IS
    'The weight of each pair of actual and predicted class in a table or query.';
COMMENT ON FUNCTION cross_validate(text, text, text[], text[], text, text, jsonb, integer) IS
    'The metrics of a way of training, on rows held out in turn.';
COMMENT ON FUNCTION tune(text, text, jsonb, text[], text[], text, text, jsonb, integer, text) IS
    'Cross-validates every combination in a grid of options, best first.';
