// A model's summaries, for those who can do without them.
#pragma once

#include "core/base/error.hpp"
#include "core/model/summaries.hpp"

namespace dt {

// They are empty if the model has none, or they are damaged.
inline Summaries usable_summaries(const Model& model) {
    try {
        return model.summaries.empty() ? Summaries() : read_summaries(model);
    } catch (const Error& error) {
        if (error.fault() != Fault::DamagedModel) {
            throw;
        }
        return {};
    }
}

} // namespace dt
