// Class counts and frequency tables, whose JSON is also their aggregates' state between processes.
#include <cmath>

#include "abi/frequency.h"
#include "fuzz/target.hpp"

namespace dt::fuzz {
namespace {

std::string json_of(const dt_tally* tally) {
    Owned<dt_result_set> json;
    return succeeded(dt_tally_write(tally, &json.object)) ? dt_result_set_cell(json.object, 0, 0)
                                                          : "";
}

std::string counted(Random& random, const dt_type* type) {
    const std::array order{"v1", "v0", "v3"};
    Owned<dt_tally> tally;
    dt_tally_create(type, {order.data(), type != nullptr && *type == DT_ENUM ? order.size() : 0},
                    &tally.object);
    for (int row = 0; row < 8; ++row) {
        const dt_type of_value = type != nullptr ? *type : DT_TEXT;
        const support::Datum datum = support::nth_value(
            static_cast<Type>(of_value), random.below(of_value == DT_BOOLEAN ? 2 : 9));
        const dt_value value{of_value, random.one_in(5), datum.bits, datum.text.data(),
                             datum.text.size()};
        const dt_value label{DT_INTEGER, false, static_cast<int>(random.below(3)), nullptr, 0};
        const double weight = random.one_in(2) ? 1 : random.fraction();
        dt_tally_add(tally.object, &value, &label, &weight);
    }
    return json_of(tally.object);
}

Seeds seeds(Random& random) {
    Seeds tables{counted(random, nullptr)};
    for (int number = DT_TEXT; number <= DT_INTERVAL; ++number) {
        const auto type = static_cast<dt_type>(number);
        tables.push_back(counted(random, &type));
    }
    return tables;
}

void run(const std::string& json) {
    Owned<dt_tally> tally;
    if (!succeeded(dt_tally_read(json.c_str(), &tally.object))) {
        return;
    }
    for (int measure = DT_ENTROPY; measure <= DT_CHI_SQUARE_P; ++measure) {
        double result = 0;
        succeeded(dt_tally_measure(tally.object, static_cast<dt_measure>(measure), &result));
        require(std::isfinite(result), "a criterion is not finite");
    }
    Owned<dt_result_set> thresholds;
    succeeded(dt_tally_thresholds(tally.object, &thresholds.object));

    Owned<dt_tally> again;
    require(succeeded(dt_tally_read(json_of(tally.object).c_str(), &again.object)),
            "what was written cannot be read");
    require(json_of(again.object) == json_of(tally.object), "what was written reads differently");
    succeeded(dt_tally_merge(&again.object, tally.object));

    static const Seeds others = [] {
        Random random(2);
        return seeds(random);
    }();
    for (const std::string& text : others) {
        Owned<dt_tally> other;
        if (succeeded(dt_tally_read(text.c_str(), &other.object)) &&
            succeeded(dt_tally_merge(&other.object, tally.object))) {
            json_of(other.object);
        }
    }
}

} // namespace

const Target frequencies{"frequencies", seeds, run};

} // namespace dt::fuzz
