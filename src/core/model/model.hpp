// A model as it is stored; docs/model-format.md describes its JSON form.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/often_two.hpp"
#include "core/data/feature.hpp"
#include "core/data/key.hpp"
#include "core/frequency/scorer.hpp"
#include "core/model/decision.hpp"

namespace dt {

constexpr int model_format = 1;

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

// A test on another feature that stands in for a node's own where that is unknown.
struct Surrogate {
    std::uint32_t feature = 0;
    std::array<Branch, 2> branches; // for the node's two children
};

// The training rows that reached a node or met a rule.
struct Outcome {
    double weight = 0;
    OftenTwo<ClassWeight> classes; // those present, ascending
    double mean = 0;               // for regression
    double squared_error = 0;

    // A class's probability; without one, the mean.
    [[nodiscard]] double estimate(std::optional<std::uint32_t> label) const;
};

struct Node : Outcome {
    NodeId parent = no_node;
    std::uint32_t depth = 0;
    Branch branch;

    // The node's test. A known value that no child takes ends here, as if in an empty leaf.
    OftenTwo<NodeId> children;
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

// It fires if its features are all known and meet its conditions.
struct Rule : Outcome {
    std::vector<Condition> conditions;
    std::uint32_t label = 0;
};

// How a model's trees give one answer.
enum class Combination : std::uint8_t {
    None,     // there is one tree, or a rule set
    Average,  // of a forest's probabilities or numbers
    Identity, // boosting, in which the trees add to margins: that of the number,
    Logistic, // of the second class against the first,
    Softmax,  // or of each class in turn
};

// How an ensemble did on rows that its trees had not seen.
struct Score {
    std::string metric;
    double value;
};

struct Model {
    std::string algorithm;
    Target target;
    std::optional<std::string> weight_column;
    std::vector<Feature> features;
    std::string options; // a JSON object
    Decision decision;

    // It has trees or rules. The first rule that fires decides, and the last has no conditions.
    std::vector<Tree> trees;
    std::vector<Rule> rules = {};

    Combination combination = Combination::None;
    std::vector<double> base = {}; // of each margin; tree i adds to margin i % base.size()
    std::optional<Score> score = {};

    // What the options mean for those who use the model.
    bool blends = false; // an unknown goes down every branch, not just the heaviest
    bool refuses_unseen = false;
    Impurity impurity = Impurity::Gini;

    [[nodiscard]] bool is_regression() const { return target.task == Task::Regression; }
    [[nodiscard]] bool is_ensemble() const { return combination != Combination::None; }
    [[nodiscard]] bool is_boosted() const { return !base.empty(); }

    // Otherwise its nodes hold class weights.
    [[nodiscard]] bool holds_numbers() const { return is_regression() || is_boosted(); }

    // A tree of boosting, even when taken alone, fits gradients and not the target.
    [[nodiscard]] bool knows_errors() const { return algorithm != "boosting"; }

    // For a rule set, its rules and the most conditions that one has.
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

// A threshold as it is written: in the feature's type, or the category at that position.
std::string threshold_text(const Feature& feature, Point bound);

} // namespace dt
