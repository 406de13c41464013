#include "abi/frequency.h"

#include "abi/boundary.hpp"
#include "core/data/weights.hpp"
#include "core/histogram/criteria.hpp"
#include "core/histogram/frequency_table_json.hpp"

using namespace dt;
using namespace dt::abi;

struct dt_tally final : dt_object {
    explicit dt_tally(FrequencyTable counts) : tally(std::move(counts)) {}
    FrequencyTable tally;
};

static_assert(static_cast<int>(Measure::ChiSquareP) == DT_CHI_SQUARE_P);

dt_status dt_tally_create(const dt_type* value_type, dt_strings enum_labels, dt_tally** tally) {
    return guarded([&] {
        *tally = new dt_tally(
            value_type ? FrequencyTable(static_cast<Type>(*value_type), strings_of(enum_labels))
                       : FrequencyTable(std::nullopt));
    });
}

dt_status dt_tally_read(const char* json, dt_tally** tally) {
    return guarded([&] { *tally = new dt_tally(read_frequency_table(json)); });
}

dt_status dt_tally_add(dt_tally* tally, const dt_value* value, const dt_value* label,
                       const double* weight) {
    return guarded([&] {
        if (weight == nullptr || *weight != 1) {
            check_weight(weight ? std::optional(*weight) : std::nullopt, "a weight");
        }
        tally->tally.add_row(value_of(*value), value_of(*label), count_of(weight ? *weight : 0));
    });
}

dt_status dt_tally_merge(dt_tally** sum, const dt_tally* other) {
    return guarded([&] {
        if (*sum == nullptr) {
            *sum = new dt_tally(other->tally);
        } else {
            (*sum)->tally.merge(other->tally);
        }
    });
}

dt_status dt_tally_write(const dt_tally* tally, dt_result_set** json) {
    return return_text(json, [&] { return write_frequency_table(tally->tally); });
}

dt_status dt_tally_measure(const dt_tally* tally, dt_measure wanted, double* result) {
    return guarded([&] { *result = measure(tally->tally, static_cast<Measure>(wanted)); });
}

dt_status dt_tally_thresholds(const dt_tally* tally, dt_result_set** rows) {
    return return_result_set(rows, [&] { return list_thresholds(tally->tally); });
}
