// The criteria, and thresholds.
#include "postgres.h"

#include "abi/frequency.h"
#include "pg/core_call.h"

static const dt_tally* tally_argument(FunctionCallInfo fcinfo) {
    dt_tally** tally = OWNER_OF(dt_tally);

    check(dt_tally_read(jsonb_to_utf8(PG_GETARG_DATUM(0)), tally));
    return *tally;
}

static Datum measure(FunctionCallInfo fcinfo, dt_measure wanted) {
    double result;

    check(dt_tally_measure(tally_argument(fcinfo), wanted, &result));
    PG_RETURN_FLOAT8(result);
}

#define CRITERION(name, wanted)                                                                    \
    PG_FUNCTION_INFO_V1(name);                                                                     \
    Datum name(PG_FUNCTION_ARGS) {                                                                 \
        return measure(fcinfo, wanted);                                                            \
    }

CRITERION(decision_tree_entropy, DT_ENTROPY)
CRITERION(decision_tree_gini, DT_GINI)
CRITERION(decision_tree_information_gain, DT_INFORMATION_GAIN)
CRITERION(decision_tree_split_info, DT_SPLIT_INFO)
CRITERION(decision_tree_gain_ratio, DT_GAIN_RATIO)
CRITERION(decision_tree_gini_gain, DT_GINI_GAIN)
CRITERION(decision_tree_chi_square, DT_CHI_SQUARE)
CRITERION(decision_tree_chi_square_p, DT_CHI_SQUARE_P)

PG_FUNCTION_INFO_V1(decision_tree_thresholds);
Datum decision_tree_thresholds(PG_FUNCTION_ARGS) {
    dt_result_set** rows = OWNER_OF(dt_result_set);

    check(dt_tally_thresholds(tally_argument(fcinfo), rows));
    return return_rows(fcinfo, *rows);
}
