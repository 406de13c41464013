// The ways in which a reader refuses another tool's file.
#pragma once

#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {

constexpr std::string_view damaged_file = "the model file is damaged";
constexpr std::string_view save_it_again =
    "Check that it was copied whole, and as bytea unless it is text.";

template <class... Parts>
[[noreturn]] void refuse_damaged(const Parts&... problem) {
    throw Error(Fault::DamagedModel, concat(damaged_file, ": ", problem...),
                std::string(save_it_again));
}

// The file is sound, but `what` has no exact counterpart here.
[[noreturn]] inline void refuse_unsupported(std::string_view what, std::string_view hint) {
    throw Error(Fault::Unsupported, concat(what, " cannot be imported"), std::string(hint));
}

[[noreturn]] inline void refuse_objective(std::string_view tool, std::string_view name,
                                          std::string_view examples) {
    refuse_unsupported(
        concat("a model with ", tool, "'s objective ", in_quotes(name)),
        concat("Its prediction has no counterpart here. Train with one such as ", examples, "."));
}

inline void check_count(std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit) {
        throw Error(Fault::LimitExceeded,
                    concat("the model has ", count, " ", things, ", over the limit of ", limit));
    }
}

} // namespace dt
