// The one table of options: what validation checks, and what the view `options` shows.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/base/sheet.hpp"
#include "core/learn/options/options.hpp"

namespace dt {

using AlgorithmSet = unsigned;

constexpr AlgorithmSet only(Algorithm algorithm) {
    return 1U << static_cast<unsigned>(algorithm);
}

// A text that holds for some algorithms: an allowed word, or a default as JSON.
struct Choice {
    std::string_view text;
    AlgorithmSet algorithms = ~0U;
    std::optional<Task> task = {}; // either, if none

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
        Columns,
        ClassWeights,
        Costs,
        Directions
    };

    std::string_view name;
    Kind kind;
    AlgorithmSet algorithms = ~0U;
    std::optional<Task> task = {};
    std::vector<Choice> words = {};
    double least = 0;
    double most = 0;
    std::vector<Choice> defaults = {};  // the first that fits
    std::string_view default_note = {}; // for a default that is worked out, or absent
    // For an algorithm that has this earlier option, it applies only with this word.
    std::string_view needs_option = {};
    std::string_view needs_word = {};
    std::string_view description;
};

std::span<const std::string_view> algorithm_names();
std::vector<std::string> algorithm_names(AlgorithmSet algorithms);
const std::vector<OptionSpec>& option_table();

// name, algorithms, default_value, description
Sheet list_options();

} // namespace dt
