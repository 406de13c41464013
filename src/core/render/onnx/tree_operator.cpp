#include "core/render/onnx/tree_operator.hpp"

#include <optional>

#include "core/base/interrupts.hpp"

namespace dt::onnx::writer {
namespace {

// ONNX Runtime loads a tree by recursion, perhaps on a thread with a small stack.
constexpr std::size_t deepest_recursion = 1'000;

// Returns the steps in the order in which ONNX Runtime visits them, the high side first, with
// their links renumbered. It lets only a low link lead to a step that it has met, so such a high
// link gets a detour: a test that always holds, and an end for its other side.
std::optional<Buffer<Step>> in_loading_order(const Flow& flow) {
    struct Visit {
        StepId step;
        StepId from; // the position of the step whose low link this is
        std::size_t depth;
    };
    constexpr StepId none = UINT32_MAX;
    std::vector<StepId> positions(flow.steps.size(), none);
    Buffer<Step> ordered;
    std::vector<Visit> pending{{flow.start, none, 0}};
    while (!pending.empty()) {
        check_interrupts();
        const auto [id, from, depth] = pending.back();
        pending.pop_back();
        const Step& step = flow.steps[id];
        if (step.kind == Step::Kind::Fork || depth > deepest_recursion) {
            return std::nullopt;
        }
        const auto next = static_cast<StepId>(ordered.size());
        if (positions[id] == none) {
            positions[id] = next;
            ordered.push_back(step);
            if (step.kind == Step::Kind::Test) {
                ordered.back().high = next + 1;
                pending.push_back({step.low, next, depth + 1});
                pending.push_back({step.high, none, depth + 1});
            }
        } else if (from == none) {
            ordered.push_back({.low = positions[id], .high = next + 1});
            ordered.push_back({.kind = Step::Kind::End});
        }
        if (from != none) {
            ordered[from].low = positions[id];
        }
    }
    return ordered;
}

} // namespace

bool TreeOperator::add(const Flow& flow) {
    const std::optional<Buffer<Step>> steps = in_loading_order(flow);
    if (!steps) {
        return false;
    }
    const auto tree = static_cast<std::int64_t>(flows_++);
    for (std::int64_t id = 0; const Step& step : *steps) {
        check_interrupts();
        const bool is_end = step.kind == Step::Kind::End;
        if (is_end) {
            leaf_trees_.push_back(tree);
            leaf_ids_.push_back(id);
            leaf_ends_.push_back(static_cast<float>(ends_.size() + step.end));
        }
        trees_.push_back(tree);
        ids_.push_back(id++);
        modes_.emplace_back(is_end ? "LEAF" : "BRANCH_LEQ");
        columns_.push_back(step.column);
        thresholds_.push_back(is_end ? 0 : step.threshold);
        lows_.push_back(step.low);
        highs_.push_back(step.high);
        unknown_is_low_.push_back(!is_end && step.unknown_is_low ? 1 : 0);
    }
    ends_.insert(ends_.end(), flow.ends.begin(), flow.ends.end());
    return true;
}

Name TreeOperator::write(Graph& graph, const FeatureMatrix& matrix) const {
    Attributes attributes;
    attributes.integer("n_targets", static_cast<std::int64_t>(flows_))
        .integers("nodes_treeids", trees_)
        .integers("nodes_nodeids", ids_)
        .texts("nodes_modes", modes_)
        .integers("nodes_featureids", columns_)
        .tensor("nodes_values_as_tensor", tensor_of(thresholds_, {std::ssize(thresholds_)}))
        .integers("nodes_truenodeids", lows_)
        .integers("nodes_falsenodeids", highs_)
        .integers("nodes_missing_value_tracks_true", unknown_is_low_)
        .integers("target_treeids", leaf_trees_)
        .integers("target_nodeids", leaf_ids_)
        .integers("target_ids", leaf_trees_)
        .floats("target_weights", leaf_ends_);
    return graph.cast(graph.ml_op("TreeEnsembleRegressor", matrix.name(), attributes),
                      ElementType::Int32);
}

} // namespace dt::onnx::writer
