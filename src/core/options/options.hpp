// The options of one training, checked and with every default filled in.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/roles.hpp"
#include "core/data/schema.hpp"
#include "core/model/model.hpp"

namespace dt {

// Each of these follows the order of its words in option_table.cpp.
enum class Algorithm : std::uint8_t {
    Id3,
    C45,
    Cart,
    Chaid,
    Rules,
    Auto,
    Forest,
    Boosting,
    Best,
    Isolation
};
enum class Criterion : std::uint8_t { Gain, GainRatio, Gini, Variance };
enum class Categories : std::uint8_t { Multiway, Binary, Grouped };
enum class ThresholdRule : std::uint8_t { Lower, Midpoint, Observed };
enum class Missing : std::uint8_t { Fractional, Learned, Surrogate, Drop };
enum class Prune : std::uint8_t { None, Error, CostComplexity, ReducedError, Auto };

struct Options {
    Algorithm algorithm = Algorithm::C45;
    Criterion criterion = Criterion::Gain;
    std::size_t max_depth = 0;
    std::optional<std::size_t> max_leaves;
    bool has_default_leaves = false; // A forest then gives up leaves to fit a stored model.
    double min_leaf = 0;
    double min_split = 0;
    double min_gain = 0;
    Categories categories = Categories::Multiway;
    ThresholdRule threshold = ThresholdRule::Lower;
    Missing missing = Missing::Fractional;
    Unseen unseen = Unseen::Missing;
    bool calendar = false;
    bool guards_tails = false; // Wild values are capped, and heavy tails pooled.
    std::optional<std::string> positive;
    Prune prune = Prune::None;
    double prune_confidence = 0;
    bool subtree_raising = false;
    std::optional<double> cp;
    bool balances_classes = false;
    std::map<std::string, double> class_weights;
    std::map<std::string, std::map<std::string, double>> costs; // by actual, then predicted
    double alpha_merge = 0;
    double alpha_split = 0;
    bool exhaustive = false;
    std::size_t trees = 1; // for boosting, its rounds
    double learning_rate = 0;
    double subsample = 1;
    double feature_fraction = 1;
    double node_feature_fraction = 1;
    bool random_thresholds = false;
    double l2 = 0;
    std::size_t early_stopping = 0;
    double validation_fraction = 0;
    // Boosting that is not told its rounds averages several runs, which hold out different rows.
    std::size_t runs = 0;
    std::size_t run = 0;
    std::map<std::string, int> monotone;
    std::vector<std::string> first_splits;
    std::vector<bool> allowed_features; // If it is empty, all are.
    double interval = 0;                // the coverage, or 0 for none
    std::size_t max_samples = 0;
    std::uint64_t seed = 0;

    // Under `group`, each feature's categories are so many times as noisy as their rows suggest.
    std::vector<double> design_effects;

    std::vector<Options> recipes; // The algorithm "best" tries boosting with each of these.

    std::string json; // all options that apply, as the model stores them
};

// Some defaults depend on these facts about the training table.
struct TableSize {
    bool large = false;
    double weight = 0;
    std::size_t features = 1;
    std::size_t classes = 0;
    std::uint64_t rows = 0;
    bool has_categories = false;
    bool can_hold_out = true;
    double dispersion =
        1; // Under a deviance, so many rows tell as much as one of an ordinary table.
};

// What the user asked for: enough to read the source, before its size settles the defaults.
struct GivenOptions {
    GivenOptions(std::string_view name, std::string_view json);

    Algorithm algorithm;
    std::optional<Task> task;
    std::optional<std::size_t> max_bins;
    NumberLoss loss;
    std::optional<std::string> exposure;
    std::optional<std::string> group;
    std::optional<std::string> time;
    std::vector<std::string> categorical;
    std::vector<std::string> ordered;
    bool calendar = false;
    // Whether wild values are capped and heavy tails pooled. An algorithm, a pruning or rounds that
    // the user chose keep their usual meaning.
    bool guards_tails = false;

    [[nodiscard]] bool orders_enums() const { return algorithm == Algorithm::Chaid; }

    // Throws if the options do not suit each other, or the task.
    [[nodiscard]] Options resolve(Task actual_task, TableSize size = {}) const;
    [[nodiscard]] Options resolve(const Schema& schema, bool can_hold_out) const;

private:
    [[nodiscard]] std::vector<Options> recipes(Task actual_task, TableSize size) const;
    [[nodiscard]] Options for_isolation() const;
    std::string json_;
};

// An aggregate has no named arguments, so its features, exclude and weight come among its options.
// Moves those into `choice`, and returns the others.
std::string take_column_options(std::string_view json, ColumnChoice& choice);

// The option `expand`. It is read before the others, which may name what it finds.
struct Expansion {
    bool is_all = false;
    std::vector<std::string> columns;
};
Expansion expansion_in(std::string_view json);

std::string_view algorithm_name(Algorithm algorithm);
bool predicts_numbers(Algorithm algorithm);
double dispersion_of(const Schema& schema);
constexpr bool is_ensemble(Algorithm algorithm) {
    return algorithm >= Algorithm::Forest;
}

} // namespace dt
