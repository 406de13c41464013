// The one table of options: what validation checks, and what the view `options` shows.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/result_set.hpp"
#include "core/options/options.hpp"

namespace dt {

using AlgorithmSet = unsigned;

constexpr AlgorithmSet only(Algorithm algorithm) {
    return 1U << static_cast<unsigned>(algorithm);
}

// A text that holds for some algorithms: an allowed word, or a default as JSON.
struct Choice {
    std::string_view text;
    AlgorithmSet algorithms = ~0U;
    std::optional<Task> task = {}; // empty if it suits both tasks

    [[nodiscard]] bool suits(Algorithm algorithm) const {
        return (algorithms & only(algorithm)) != 0;
    }
};

struct OptionSpec {
    enum class Kind : std::uint8_t {
        Word,
        Whole,
        Number,
        Boolean,
        Column,
        Columns,
        ColumnsOrAll,
        Class,
        ClassWeights,
        Costs,
        Directions
    };

    std::string_view name;
    Kind kind;
    AlgorithmSet algorithms = ~only(Algorithm::Isolation);
    std::optional<Task> task = {};
    std::vector<Choice> words = {};
    double least = 0;
    double most = 0;
    std::vector<Choice> defaults = {};  // the first that fits is taken
    std::string_view default_note = {}; // for a default that is worked out, or absent
    // If the algorithm has the earlier option `needs_option`, that must be set to `needs_word`.
    std::string_view needs_option = {};
    std::string_view needs_word = {};
    std::string_view description;
};

std::vector<std::string> algorithm_names(AlgorithmSet algorithms);
const std::vector<OptionSpec>& option_table();

// The columns are name, algorithms, default_value and description.
ResultSet list_options();

} // namespace dt
