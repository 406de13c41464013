// predict, predict_value, predict_proba and predict_leaf.
#include "postgres.h"

#include "common/shortest_dec.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/jsonb.h"

#include "pg/input_row.h"
#include "pg/model_argument.h"
#include "pg/values.h"

// The model, with its row read from the second argument.
static CompiledModel* model_with_row(FunctionCallInfo fcinfo) {
    CompiledModel* model = model_argument(fcinfo);

    read_input(model, get_fn_expr_argtype(fcinfo->flinfo, 1), PG_GETARG_DATUM(1));
    return model;
}

PG_FUNCTION_INFO_V1(decision_tree_predict);
Datum decision_tree_predict(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    size_t label;

    check(dt_predict_label(model->core, model->row, &label));
    return datumCopy(PointerGetDatum(model->labels[label]), false, -1);
}

PG_FUNCTION_INFO_V1(decision_tree_predict_value);
Datum decision_tree_predict_value(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    double value;

    check(dt_predict_value(model->core, model->row, &value));
    PG_RETURN_FLOAT8(value);
}

PG_FUNCTION_INFO_V1(decision_tree_predict_leaf);
Datum decision_tree_predict_leaf(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    int32 node;

    check(dt_predict_leaf(model->core, model->row, &node));
    PG_RETURN_INT32(node);
}

// The cast from float8 keeps only 15 digits.
static Numeric exact_numeric(double number) {
    return DatumGetNumeric(DirectFunctionCall3(numeric_in,
                                               CStringGetDatum(double_to_shortest_decimal(number)),
                                               ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
}

PG_FUNCTION_INFO_V1(decision_tree_predict_proba);
Datum decision_tree_predict_proba(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    const double* probabilities;
    JsonbParseState* object = NULL;

    check(dt_predict_probabilities(model->core, model->row, &probabilities));
    pushJsonbValue(&object, WJB_BEGIN_OBJECT, NULL);
    for (size_t i = 0; i < model->info->classes.count; i++) {
        JsonbValue label = {.type = jbvString};
        JsonbValue probability = {.type = jbvNumeric};

        label.val.string.val = VARDATA(model->labels[i]);
        label.val.string.len = (int)VARSIZE_ANY_EXHDR(model->labels[i]);
        probability.val.numeric = exact_numeric(probabilities[i]);
        pushJsonbValue(&object, WJB_KEY, &label);
        pushJsonbValue(&object, WJB_VALUE, &probability);
    }
    PG_RETURN_JSONB_P(JsonbValueToJsonb(pushJsonbValue(&object, WJB_END_OBJECT, NULL)));
}

PG_FUNCTION_INFO_V1(decision_tree_class_proba);
Datum decision_tree_class_proba(PG_FUNCTION_ARGS) {
    const char* label = datum_text(get_fn_expr_argtype(fcinfo->flinfo, 2), PG_GETARG_DATUM(2));
    const CompiledModel* model = model_with_row(fcinfo);
    double probability;

    check(dt_predict_probability(model->core, model->row, to_utf8(label), &probability));
    PG_RETURN_FLOAT8(probability);
}
