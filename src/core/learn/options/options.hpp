// The options of one training, checked and with every default filled in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/feature.hpp"

namespace dt {

// Each of these follows the order of its words in option_table.cpp.
enum class Algorithm : std::uint8_t { Id3, C45 };
enum class Criterion : std::uint8_t { Gain, GainRatio, Gini };
enum class Categories : std::uint8_t { Multiway, Grouped };
enum class ThresholdRule : std::uint8_t { Lower, Midpoint, Observed };
enum class Missing : std::uint8_t { Fractional };
enum class Prune : std::uint8_t { None, Error };

struct Options {
    Algorithm algorithm = Algorithm::C45;
    Criterion criterion = Criterion::Gain;
    std::size_t max_depth = 0;
    std::optional<std::size_t> max_leaves;
    double min_leaf = 0;
    double min_split = 0;
    double min_gain = 0;
    Categories categories = Categories::Multiway;
    ThresholdRule threshold = ThresholdRule::Lower;
    Missing missing = Missing::Fractional;
    bool refuses_unseen = false;
    Prune prune = Prune::None;
    double prune_confidence = 0;
    bool subtree_raising = false;

    std::string json; // all that apply, as the model stores them
};

// What the user asked for: enough to read the source, before its size settles the defaults.
struct GivenOptions {
    GivenOptions(std::string_view algorithm, std::string_view json);

    Algorithm algorithm;
    std::optional<Task> task;
    std::optional<std::size_t> max_bins;
    std::vector<std::string> categorical;
    std::vector<std::string> ordered;

    // Throws if the options do not suit each other, or the task.
    [[nodiscard]] Options resolve(Task actual_task, bool large) const;

private:
    std::string json_;
};

std::string_view algorithm_name(Algorithm algorithm);

} // namespace dt
