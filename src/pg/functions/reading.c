// show, nodes, rules, pruning_path and export.
#include "postgres.h"

#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/guc.h"

#include "pg/model_argument.h"
#include "pg/module.h"

// PostgreSQL takes up to 100 bytes of memory for each byte of such an expression.
#define MOST_EASY_SQL_MB 10

// Not strict, since NULL stands for an absent max_depth or tree.
PG_FUNCTION_INFO_V1(decision_tree_show);
Datum decision_tree_show(PG_FUNCTION_ARGS) {
    dt_result_set** lines = OWNER_OF(dt_result_set);
    int64_t max_depth = PG_GETARG_INT32(1);
    int64_t tree = PG_GETARG_INT32(2);

    if (PG_ARGISNULL(0)) {
        InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
        return (Datum)0;
    }
    check(dt_model_show(whole_model_argument(fcinfo), PG_ARGISNULL(1) ? NULL : &max_depth,
                        PG_ARGISNULL(2) ? NULL : &tree, lines));
    return return_rows(fcinfo, *lines);
}

PG_FUNCTION_INFO_V1(decision_tree_nodes);
Datum decision_tree_nodes(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_model_nodes(whole_model_argument(fcinfo), rows));
    return return_rows(fcinfo, *rows);
}

static dt_strings quoted_columns(const dt_model* model) {
    dt_strings names = dt_model_describe(model)->feature_names;
    int level = NewGUCNestLevel();
    List* columns = NIL;

    // An immutable function must not follow a setting.
    set_setting("quote_all_identifiers", "off");
    for (size_t i = 0; i < names.count; i++) {
        columns = lappend(columns, (char*)quote_identifier(from_utf8(names.items[i])));
    }
    AtEOXact_GUC(true, level);
    return utf8_strings(columns);
}

PG_FUNCTION_INFO_V1(decision_tree_rules);
Datum decision_tree_rules(PG_FUNCTION_ARGS) {
    const dt_model* model = whole_model_argument(fcinfo);
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_model_rules(model, quoted_columns(model), rows));
    return return_rows(fcinfo, *rows);
}

PG_FUNCTION_INFO_V1(decision_tree_features);
Datum decision_tree_features(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_model_features(current_model_argument(fcinfo)->core, rows));
    return return_rows(fcinfo, *rows);
}

PG_FUNCTION_INFO_V1(decision_tree_pruning_path);
Datum decision_tree_pruning_path(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_model_pruning_path(whole_model_argument(fcinfo), rows));
    return return_rows(fcinfo, *rows);
}

static void warn_of_long_sql(size_t bytes) {
    if (bytes > (size_t)MOST_EASY_SQL_MB << 20) {
        ereport(WARNING, errcode(ERRCODE_WARNING),
                errmsg("the exported SQL is longer than %d MB, and a query with it may take "
                       "gigabytes of memory",
                       MOST_EASY_SQL_MB),
                errhint("Use predict, or train a smaller model with trees or max_leaves."));
    }
}

PG_FUNCTION_INFO_V1(decision_tree_export);
Datum decision_tree_export(PG_FUNCTION_ARGS) {
    const char* format = text_to_utf8(PG_GETARG_DATUM(1));
    const char* options = jsonb_to_utf8(PG_GETARG_DATUM(2));
    const dt_model* model = whole_model_argument(fcinfo);
    dt_result_set** exported = OWNER_OF(dt_result_set);

    check(dt_model_export(model, quoted_columns(model), format, options, exported));

    text* result = cstring_to_text(from_utf8(dt_result_set_cell(*exported, 0, 0)));

    if (pg_strcasecmp(format, "sql") == 0) {
        warn_of_long_sql(VARSIZE_ANY_EXHDR(result));
    }
    PG_RETURN_TEXT_P(result);
}
