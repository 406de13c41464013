// A model as it is stored; docs/model-format.md describes its JSON form.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/small_vector.hpp"
#include "core/data/feature.hpp"
#include "core/data/key.hpp"
#include "core/histogram/scorer.hpp"
#include "core/model/decision.hpp"

namespace dt {

constexpr int newest_format = 2;

using NodeId = std::uint32_t;
constexpr NodeId no_node = UINT32_MAX;

// The values of a tested feature that lead to a node.
struct Branch {
    enum class Kind : std::uint8_t {
        UpTo,  // above the previous branch's bound, and up to this one's
        Among, // these categories; with none, only the unknown can come here
        Rest,  // every known value that no other branch takes
    };

    Kind kind = Kind::Rest;
    Point bound;
    std::vector<std::uint32_t> categories; // ascending
};

// A split on another feature, which stands in where the node's own feature is unknown.
struct Surrogate {
    std::uint32_t feature = 0;
    std::array<Branch, 2> branches; // for the node's two children
};

// The training rows that reached a node or met a rule.
struct Outcome {
    double weight = 0;
    SmallVector<ClassWeight> classes; // those present, ascending
    double value = 0;         // A regression's mean, or what a boosted node adds to its margin.
    double squared_error = 0; // In a tree of rates, it is the deviance.
    // If it is empty, the classes' probabilities are their shares of the weight.
    std::vector<double> probabilities = {};
    double events = 0; // A tree of rates has them, and its weights are exposures.

    // A class's probability; without one, the value.
    [[nodiscard]] double estimate(std::optional<std::uint32_t> label) const;

    // Calls visit(label, probability) for each class that has any, in ascending order.
    template <class Visit>
    void for_each_probability(Visit visit) const {
        for (std::uint32_t label = 0; label < probabilities.size(); ++label) {
            visit(label, probabilities[label]);
        }
        for (std::size_t i = 0; i < classes.size() && probabilities.empty(); ++i) {
            visit(classes[i].label, classes[i].weight / weight);
        }
    }

    [[nodiscard]] std::uint32_t likely_class(const Decision& decision) const;
};

struct Node : Outcome {
    NodeId parent = no_node;
    std::uint32_t depth = 0;
    Branch branch;

    // The split follows. A known value that no child takes ends here, as if in an empty leaf.
    SmallVector<NodeId> children;
    std::uint32_t feature = 0;
    std::vector<Surrogate> surrogates; // tried in order
    NodeId unknown_child = no_node;    // without one, Model::blends decides
    double gain = 0;

    [[nodiscard]] bool is_leaf() const { return children.empty(); }

    // Whether every row whose tested value is unknown goes to this child.
    [[nodiscard]] bool sends_unknown_to(NodeId child) const {
        return unknown_child == child && surrogates.empty();
    }
};

// Nodes in preorder: the root is first, and a subtree is one stretch.
struct Tree {
    std::vector<Node> nodes;

    [[nodiscard]] NodeId heaviest_child(const Node& node) const;
};

// A set of one feature's values: a range if it is ordered, otherwise categories.
struct Condition {
    std::uint32_t feature = 0;
    std::optional<Point> above;
    std::optional<Point> up_to;
    std::vector<std::uint32_t> categories; // ascending

    [[nodiscard]] bool admits(Point point) const {
        return (!above || point > *above) && (!up_to || point <= *up_to) &&
               (categories.empty() ||
                std::binary_search(categories.begin(), categories.end(), point.key));
    }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 trips on the generated comparison with 0
    friend auto operator<=>(const Condition&, const Condition&) = default;
};

// A rule fires if its features are all known and meet its conditions.
struct Rule : Outcome {
    std::vector<Condition> conditions;
    std::uint32_t label = 0;
};

// How a model's trees give one answer.
enum class Aggregation : std::uint8_t {
    None, // There is one tree, or a rule set.
    Mean, // The trees' probabilities or numbers are averaged, as in a forest.
    Sum,  // The trees' values are added to the base, which gives margins, as in boosting.
};

// How margins become a prediction.
enum class Link : std::uint8_t {
    Identity, // The one margin is the predicted number.
    Logistic, // The one margin is the log odds of the second class.
    Softmax,  // Each class has a margin.
    Log,      // The one margin is the logarithm of the predicted number.
};

// How an ensemble did on rows that its trees had not seen.
struct Score {
    std::string metric;
    double value;
};

// What prediction does with a category that training never met.
enum class Unseen : std::uint8_t { Missing, Error, Typical };

// A typical category is one that no branch lists or, of ordered ones, the middle one.
inline Key typical_category(const Feature& feature) {
    const auto count = static_cast<Key>(feature.categories.size());
    return feature.ordered ? count / 2 : count;
}

// A prediction's range runs from `low` to `high` times a spread beyond it. The spread is
// interpolated between the knots by the prediction, and multiplied by e to the sum of the trees.
struct Interval {
    double coverage = 0;
    double low = 0;
    double high = 0;
    bool is_nonnegative = false; // No training row was below 0, so no range is.
    std::vector<double> knots;   // ascending
    std::vector<double> spreads;
    std::vector<Tree> trees; // They test only what the model's own do.

    [[nodiscard]] double spread_at(double prediction) const;
};

// What sets a model apart that was read from another tool's file.
struct Imported {
    // Without weights, each leaf counts as one row, and no gain, error or inner value means
    // anything.
    enum class Weights : std::uint8_t { Rows, Hessians, None };
    static constexpr std::array<std::string_view, 3> weight_names{"rows", "hessians", "none"};

    std::string format;
    Weights weights = Weights::Rows;
    // XGBoost adds a margin's trees one by one in 32 bits, which shows in the sixth digit.
    bool single_precision = false;
};

struct Model {
    std::string algorithm; // The fields below say what the model means, but for isolation.
    Target target;
    std::optional<std::string> weight_column;
    std::vector<Feature> features;
    std::string options; // a JSON object
    Decision decision;

    // A model has trees or rules. The first rule that fires decides; the last has no conditions.
    std::vector<Tree> trees;
    std::vector<Rule> rules = {};

    Aggregation aggregation = Aggregation::None;
    Link link = Link::Identity;
    std::vector<double> base = {}; // each margin's start; tree i adds to margin i % base.size()
    std::optional<Score> score = {};
    double shrinkage = 0;    // If it is positive, the nodes' probabilities follow from it.
    std::string chosen = {}; // This JSON says which recipes the algorithm "best" kept.

    std::string summaries = {}; // Only drift reads this JSON; see summaries.hpp.

    std::optional<Interval> interval = {};
    std::optional<Imported> imported = {};

    // What the options mean for those who use the model.
    bool blends = false; // an unknown goes down every branch, not just the heaviest
    bool drops = false;  // training left out a row where its tested value was unknown
    Unseen unseen = Unseen::Missing;
    Impurity impurity = Impurity::Gini;
    bool has_errors = true; // Nodes that were fitted to gradients have no error on the target.

    [[nodiscard]] bool is_regression() const { return target.task == Task::Regression; }
    [[nodiscard]] bool is_ensemble() const { return aggregation != Aggregation::None; }
    [[nodiscard]] bool is_isolation() const { return algorithm == "isolation"; }
    [[nodiscard]] bool has_rates() const { return target.loss.is_poisson() && has_errors; }
    [[nodiscard]] bool is_one_tree() const { return !is_ensemble() && rules.empty(); }
    [[nodiscard]] bool is_boosted() const { return aggregation == Aggregation::Sum; }

    [[nodiscard]] bool has_weights() const {
        return !imported || imported->weights != Imported::Weights::None;
    }
    [[nodiscard]] bool has_single_precision() const {
        return imported && imported->single_precision;
    }

    // Costs and cutoffs need the probabilities.
    [[nodiscard]] bool chooses_by_margin() const {
        return is_boosted() && decision.costs.empty() && !decision.cutoff;
    }

    // A node holds either one number or a weight for each class.
    [[nodiscard]] bool holds_numbers() const { return is_regression() || is_boosted(); }

    // A rule set's leaves are its rules, and its depth is the most conditions that one has.
    [[nodiscard]] std::size_t leaves() const;
    [[nodiscard]] std::size_t depth() const;
};

// What a node or a rule predicts, and how much of its training weight that gets wrong; for
// regression, the squared error.
struct Verdict {
    std::string prediction;
    double errors;
};
Verdict verdict_of(const Model& model, const Node& node);
Verdict verdict_of(const Model& model, const Rule& rule);

// Removes the group, and the time and the parts of columns that the model does not test.
void drop_untested_parts(Model& model);
std::vector<bool> tested_features_of(const Model& model);

// Returns a model without trees, in whose terms those of the interval are read and written.
Model frame_of_interval(const Model& model);

// A threshold as it is written: in the feature's type, or the category at that position.
std::string threshold_text(const Feature& feature, Point bound);

} // namespace dt
