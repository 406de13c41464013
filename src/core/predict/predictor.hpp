// A model compiled for prediction, and the work of predicting one row with it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/blending.hpp"
#include "core/predict/compiled_tree.hpp"
#include "core/predict/ensemble_row.hpp"

namespace dt {

// Threads may share a predictor. The model must outlive it.
class Predictor {
public:
    // An ensemble's trees are packed here, unless they come packed.
    explicit Predictor(const Model& model, std::optional<PackedTrees> packed = {});
    Predictor(const Predictor&) = delete;
    Predictor& operator=(const Predictor&) = delete;

    [[nodiscard]] const Model& model() const { return *model_; }

    // The features that the model tests; a row is one Input for each.
    [[nodiscard]] std::span<const std::uint32_t> tested_features() const { return tested_; }
    [[nodiscard]] const InputConverter& converter(std::size_t input) const {
        return converters_[input];
    }

    [[nodiscard]] std::uint32_t input_of(std::uint32_t feature) const { return input_of_[feature]; }
    [[nodiscard]] std::span<const std::uint32_t> inputs_of_features() const { return input_of_; }
    [[nodiscard]] std::uint32_t whole_column(std::uint32_t feature) const {
        return whole_columns_[feature];
    }

    // The model must be an ensemble.
    [[nodiscard]] const PackedTrees& packed_trees() const { return *ensemble_; }

    // The model must be a single tree.
    [[nodiscard]] const CompiledTree& tree() const { return *tree_; }

    // Throws if the model has no such class.
    [[nodiscard]] std::uint32_t label_named(std::string_view name) const;

    // Returns the named class, or else the positive one of two. A regression has none.
    [[nodiscard]] std::optional<std::uint32_t>
    label_in_question(const std::optional<std::string>& name) const;

    void require(Task task) const {
        if (model_->target.task != task) {
            refuse_task();
        }
    }

private:
    friend class Prediction;

    [[noreturn]] void refuse_task() const;

    const Model* model_;
    std::vector<std::uint32_t> input_of_; // for each tested feature
    std::vector<std::uint32_t> whole_columns_;
    std::vector<std::uint32_t> tested_;
    std::vector<InputConverter> converters_;
    std::optional<CompiledTree> tree_;
    std::optional<PackedTrees> ensemble_;
    mutable std::optional<LazyMasks> masks_;
    std::vector<std::uint32_t> node_labels_;
    std::vector<CompiledTree> spread_trees_; // of the interval
};

// Scratch space for one row at a time: fill `inputs`, then ask.
class Prediction {
public:
    explicit Prediction(const Predictor& predictor);

    std::vector<Input> inputs;
    NodeId start = 0; // the root, or a leaf that a DirectWalk reached, which needs no inputs
    std::optional<EnsembleRow> ensemble; // if the model is one

    std::uint32_t label() {
        predictor_->require(Task::Classification);
        return start != 0 ? predictor_->node_labels_[start] : label_from_root();
    }
    double value();

    // The inputs must all be there.
    struct Range {
        double low;
        double value;
        double high;
    };
    Range range();

    [[nodiscard]] bool meets(const Rule& rule) const;

    // In a rule set, the leaf is the rule that fires.
    [[nodiscard]] NodeId leaf() const;

    // The results of probabilities() and forecast() are valid until the next call.
    std::span<const double> probabilities();

    // The label, and the probabilities of the classes that the row reaches, ascending.
    struct Forecast {
        std::uint32_t label;
        std::span<const ClassWeight> shares;
    };
    Forecast forecast();

private:
    std::uint32_t label_from_root();
    std::span<const ClassWeight> shares();
    void find_estimates();
    void push_estimates(const Outcome& outcome, double share);
    void add_last_two(double share);

    const Predictor* predictor_;
    std::vector<double> probabilities_;
    std::vector<std::uint32_t> filled_; // the classes whose probability is not 0

    // A stack of lists of class probabilities, in which a regression's mean counts as class 0.
    std::vector<ClassWeight> estimates_;
    std::vector<std::size_t> list_starts_;
    std::vector<ClassWeight> merged_;
    std::vector<Half> pending_; // one without nodes stands for adding up the last two lists
};

} // namespace dt
