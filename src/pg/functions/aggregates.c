// class_counts, frequency_table and merge_frequencies.
#include "postgres.h"

#include "utils/builtins.h"

#include "abi/frequency.h"
#include "pg/values.h"

typedef struct TallyState {
    dt_tally** tally; // NULL inside until something has been added
    ValueReader value;
    ValueReader label;
} TallyState;

static TallyState* new_state(MemoryContext context) {
    TallyState* state = MemoryContextAllocZero(context, sizeof *state);

    state->tally = new_owner(context);
    return state;
}

static TallyState* state_argument(FunctionCallInfo fcinfo) {
    return PG_ARGISNULL(0) ? new_state(aggregate_context(fcinfo))
                           : (TallyState*)PG_GETARG_POINTER(0);
}

static ValueReader argument_reader(FunctionCallInfo fcinfo, int number, const char* name) {
    Oid type = argument_type(fcinfo, number);
    ValueReader reader;

    if (!reader_for_type(type, &reader)) {
        ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                errmsg("the %s has type %s, which is not supported", name, format_type_be(type)),
                errhint("Cast it to text or to a number."));
    }
    reader.origin.on_respelling = REPORT_RESPELLING;
    return reader;
}

// The arguments are the state, the value if `has_value`, the class, and perhaps a weight.
static Datum count_row(FunctionCallInfo fcinfo, bool has_value) {
    TallyState* state = state_argument(fcinfo);
    int class_at = has_value ? 2 : 1;
    bool is_weighted = PG_NARGS() > class_at + 1;
    dt_value value = {.is_null = true};
    dt_value label;

    if (*state->tally == NULL) {
        dt_strings order = {0};

        state->label = argument_reader(fcinfo, class_at, "class");
        if (has_value) {
            state->value = argument_reader(fcinfo, 1, "value");
            order = state->value.type == DT_ENUM
                        ? enum_labels(get_fn_expr_argtype(fcinfo->flinfo, 1), NULL)
                        : order;
        }
        check(dt_tally_create(has_value ? &state->value.type : NULL, order, state->tally));
    }
    if (!PG_ARGISNULL(class_at)) {
        bool has_weight = !is_weighted || !PG_ARGISNULL(class_at + 1);
        double weight = is_weighted && has_weight ? PG_GETARG_FLOAT8(class_at + 1) : 1;

        if (has_value) {
            read_value(&state->value, PG_GETARG_DATUM(1), PG_ARGISNULL(1), &value);
        }
        read_value(&state->label, PG_GETARG_DATUM(class_at), false, &label);
        check(dt_tally_add(*state->tally, &value, &label, has_weight ? &weight : NULL));
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(decision_tree_count_class);
Datum decision_tree_count_class(PG_FUNCTION_ARGS) {
    return count_row(fcinfo, false);
}

PG_FUNCTION_INFO_V1(decision_tree_count_value);
Datum decision_tree_count_value(PG_FUNCTION_ARGS) {
    return count_row(fcinfo, true);
}

static Datum merge(FunctionCallInfo fcinfo, dt_tally** other) {
    TallyState* state = state_argument(fcinfo);

    if (other != NULL && *other != NULL) {
        check(dt_tally_merge(state->tally, *other));
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(decision_tree_add_frequencies);
Datum decision_tree_add_frequencies(PG_FUNCTION_ARGS) {
    dt_tally** added = OWNER_OF(dt_tally);

    if (!PG_ARGISNULL(1)) {
        check(dt_tally_read(jsonb_to_utf8(PG_GETARG_DATUM(1)), added));
    }
    return merge(fcinfo, added);
}

PG_FUNCTION_INFO_V1(decision_tree_tally_combine);
Datum decision_tree_tally_combine(PG_FUNCTION_ARGS) {
    return merge(fcinfo, PG_ARGISNULL(1) ? NULL : ((TallyState*)PG_GETARG_POINTER(1))->tally);
}

// The text is empty if nothing was added.
static const char* state_json(FunctionCallInfo fcinfo) {
    const dt_tally* tally = *((TallyState*)PG_GETARG_POINTER(0))->tally;
    dt_result_set** json = OWNER_OF(dt_result_set);

    if (tally == NULL) {
        return "";
    }
    check(dt_tally_write(tally, json));
    return dt_result_set_cell(*json, 0, 0);
}

// The result's JSON holds every count exactly, so it serves between processes too.
PG_FUNCTION_INFO_V1(decision_tree_tally_serialize);
Datum decision_tree_tally_serialize(PG_FUNCTION_ARGS) {
    PG_RETURN_BYTEA_P(cstring_to_text(state_json(fcinfo)));
}

PG_FUNCTION_INFO_V1(decision_tree_tally_deserialize);
Datum decision_tree_tally_deserialize(PG_FUNCTION_ARGS) {
    TallyState* state = new_state(CurrentMemoryContext);
    const char* json = text_to_cstring(PG_GETARG_BYTEA_PP(0));

    if (json[0] != '\0') {
        check(dt_tally_read(json, state->tally));
    }
    PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(decision_tree_tally_result);
Datum decision_tree_tally_result(PG_FUNCTION_ARGS) {
    const char* json = state_json(fcinfo);

    if (json[0] == '\0') {
        PG_RETURN_NULL();
    }
    return jsonb_from_utf8(json);
}
