// The predictions, their twins that take columns, explain and contributions.
#include "postgres.h"

#include "access/htup_details.h"
#include "common/shortest_dec.h"
#include "funcapi.h"
#include "utils/builtins.h"
#include "utils/jsonb.h"

#include "pg/datum_text.h"
#include "pg/prediction_call.h"

static inline Datum answer_label(PredictionCall* call, FunctionCallInfo fcinfo) {
    size_t label;

    check(dt_predict_label(call->model->core, &label));
    PG_RETURN_TEXT_P(label_text(call, label));
}

static Datum answer_value(const PredictionCall* call, FunctionCallInfo fcinfo) {
    double value;

    check(dt_predict_value(call->model->core, &value));
    PG_RETURN_FLOAT8(value);
}

static Datum answer_leaf(const PredictionCall* call, FunctionCallInfo fcinfo) {
    int32 node;

    check(dt_predict_leaf(call->model->core, &node));
    PG_RETURN_INT32(node);
}

// The cast from float8 keeps only 15 digits.
static Numeric exact_numeric(double number) {
    return DatumGetNumeric(DirectFunctionCall3(numeric_in,
                                               CStringGetDatum(double_to_shortest_decimal(number)),
                                               ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
}

static Datum answer_probabilities(const PredictionCall* call, FunctionCallInfo fcinfo) {
    const CompiledModel* model = call->model;
    const double* probabilities;
    JsonbParseState* object = NULL;

    check(dt_predict_probabilities(model->core, &probabilities));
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

static Datum answer_probability(const PredictionCall* call, FunctionCallInfo fcinfo) {
    const char* label = class_argument(fcinfo, 2);
    double probability;

    check(dt_predict_probability(call->model->core, label, &probability));
    PG_RETURN_FLOAT8(probability);
}

// Defines a prediction and its twin, whose columns start at the argument `first`.
#define PREDICTION(name, answer, first)                                                            \
    PG_FUNCTION_INFO_V1(name);                                                                     \
    Datum name(PG_FUNCTION_ARGS) {                                                                 \
        return answer(call_with_input(fcinfo), fcinfo);                                            \
    }                                                                                              \
    PG_FUNCTION_INFO_V1(name##_columns);                                                           \
    Datum name##_columns(PG_FUNCTION_ARGS) {                                                       \
        PredictionCall* call = call_with_columns(fcinfo, first);                                   \
        fcinfo->isnull = call == NULL;                                                             \
        return call == NULL ? 0 : answer(call, fcinfo);                                            \
    }

PREDICTION(decision_tree_predict, answer_label, 2)
PREDICTION(decision_tree_predict_value, answer_value, 2)
PREDICTION(decision_tree_predict_leaf, answer_leaf, 2)
PREDICTION(decision_tree_predict_proba, answer_probabilities, 2)
PREDICTION(decision_tree_class_proba, answer_probability, 3)

PG_FUNCTION_INFO_V1(decision_tree_anomaly_score);
Datum decision_tree_anomaly_score(PG_FUNCTION_ARGS) {
    double score;

    check(dt_predict_anomaly(call_with_input(fcinfo)->model->core, &score));
    PG_RETURN_FLOAT8(score);
}

PG_FUNCTION_INFO_V1(decision_tree_predict_interval);
Datum decision_tree_predict_interval(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    double range[3];
    TupleDesc columns;

    check(dt_model_take_row(model->core, model->row));
    check(dt_predict_interval(model->core, range));
    get_call_result_type(fcinfo, NULL, &columns);
    return HeapTupleGetDatum(heap_form_tuple(
        BlessTupleDesc(columns),
        (Datum[]){Float8GetDatum(range[0]), Float8GetDatum(range[1]), Float8GetDatum(range[2])},
        (bool[]){false, false, false}));
}

PG_FUNCTION_INFO_V1(decision_tree_explain);
Datum decision_tree_explain(PG_FUNCTION_ARGS) {
    const CompiledModel* model = model_with_row(fcinfo);
    dt_result_set** json = OWNER_OF(dt_result_set);

    check(dt_explain(model->core, model->row, json));

    Datum explanation = jsonb_from_utf8(dt_result_set_cell(*json, 0, 0));

    release(json);
    return explanation;
}

PG_FUNCTION_INFO_V1(decision_tree_contributions);
Datum decision_tree_contributions(PG_FUNCTION_ARGS) {
    const char* label = class_argument(fcinfo, 2);
    const CompiledModel* model = model_with_row(fcinfo);
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_contributions(model->core, model->row, label, rows));
    return_rows(fcinfo, *rows);
    release(rows);
    return (Datum)0;
}
