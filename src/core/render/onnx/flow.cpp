#include "core/render/onnx/flow.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace dt::onnx::writer {
namespace {

// The cells up to `bound`, and above that of the run before, lead to `target`.
struct Run {
    double bound;
    StepId target;
    bool takes_unknown = false;
};

using Exits = std::vector<std::pair<const Branch*, StepId>>;

class FlowBuilder {
public:
    explicit FlowBuilder(const FeatureMatrix& matrix) : matrix_(matrix) {}

    StepId end_at(const Outcome& outcome) {
        flow_.ends.push_back(&outcome);
        return add(
            {.kind = Step::Kind::End, .end = static_cast<std::uint32_t>(flow_.ends.size() - 1)});
    }

    // A known value that none of the branches takes goes to `rest`.
    StepId split(std::uint32_t feature, const Exits& exits, StepId rest, StepId unknown) {
        std::vector<Run> runs;
        std::vector<std::pair<std::uint32_t, StepId>> categories;
        for (const auto& [branch, target] : exits) {
            if (branch->kind == Branch::Kind::UpTo) {
                extend(runs, {matrix_.threshold(feature, branch->bound), target});
            } else if (branch->kind == Branch::Kind::Rest) {
                rest = target;
            }
            for (const std::uint32_t category : branch->categories) {
                categories.emplace_back(category, target);
            }
        }
        std::ranges::sort(categories);
        std::uint32_t next = 0;
        for (const auto& [category, target] : categories) {
            if (category > next) {
                extend(runs, {category - 1.0, rest});
            }
            extend(runs, {static_cast<double>(category), target});
            next = category + 1;
        }
        extend(runs, {HUGE_VAL, rest});
        // NaN is not at most infinity, so a further run at the end takes nothing else.
        const auto shared = std::ranges::find(runs, unknown, &Run::target);
        if (shared != runs.end()) {
            shared->takes_unknown = true;
        } else {
            runs.push_back({HUGE_VAL, unknown, true});
        }
        return search(matrix_.column_of(feature), std::move(runs));
    }

    // Shares a row among steps by their weights, in pairs so that the way to each is short.
    StepId blend(std::vector<std::pair<StepId, double>> parts) {
        for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
            const double weight = parts[i].second + parts[i + 1].second;
            const StepId fork = add({.kind = Step::Kind::Fork,
                                     .low = parts[i].first,
                                     .high = parts[i + 1].first,
                                     .low_share = parts[i].second / weight,
                                     .high_share = parts[i + 1].second / weight});
            parts.emplace_back(fork, weight);
        }
        return parts.back().first;
    }

    Flow finish(StepId start) && {
        flow_.start = start;
        return std::move(flow_);
    }

private:
    static void extend(std::vector<Run>& runs, Run run) {
        if (!runs.empty() && runs.back().target == run.target) {
            runs.pop_back();
        }
        runs.push_back(run);
    }

    StepId add(const Step& step) {
        // No step takes fewer bytes of the file than this.
        constexpr std::size_t least_bytes = 20;
        check_file_size(flow_.steps.size() * least_bytes);
        flow_.steps.push_back(step);
        return static_cast<StepId>(flow_.steps.size() - 1);
    }

    // Tries the runs one after another, and returns them as one.
    Run chain(std::uint32_t column, std::span<const Run> runs) {
        Run whole = runs.back();
        for (auto run = runs.rbegin() + 1; run != runs.rend(); ++run) {
            whole.target = add({.unknown_is_low = run->takes_unknown,
                                .column = column,
                                .threshold = run->bound,
                                .low = run->target,
                                .high = whole.target});
            whole.takes_unknown = whole.takes_unknown || run->takes_unknown;
        }
        return whole;
    }

    // Halving would take fewer tests, but in the tree operator each chain may cost two more nodes.
    StepId search(std::uint32_t column, std::vector<Run> runs) {
        constexpr std::size_t longest_chain = 8;
        while (runs.size() > 1) {
            std::vector<Run> chains;
            for (std::size_t first = 0; first < runs.size(); first += longest_chain) {
                const std::size_t count = std::min(longest_chain, runs.size() - first);
                chains.push_back(chain(column, std::span(runs).subspan(first, count)));
            }
            runs = std::move(chains);
        }
        return runs.front().target;
    }

    const FeatureMatrix& matrix_;
    Flow flow_;
};

// `starts` has the first step of each of the node's children.
StepId split_of_node(FlowBuilder& builder, const Tree& tree, const Node& node,
                     std::span<const StepId> starts, Undirected undirected) {
    Exits exits;
    std::vector<std::pair<StepId, double>> parts;
    bool has_rest = false;
    for (const NodeId child : node.children) {
        exits.emplace_back(&tree.nodes[child].branch, starts[child]);
        parts.emplace_back(starts[child], tree.nodes[child].weight);
        has_rest = has_rest || tree.nodes[child].branch.kind == Branch::Kind::Rest;
    }
    StepId unknown = node.unknown_child != no_node      ? starts[node.unknown_child]
                     : undirected == Undirected::Blends ? builder.blend(std::move(parts))
                     : undirected == Undirected::Ends   ? builder.end_at(node)
                                                        : starts[tree.heaviest_child(node)];
    for (auto stand_in = node.surrogates.rbegin(); stand_in != node.surrogates.rend(); ++stand_in) {
        const Exits sides{{&stand_in->branches.front(), exits.front().second},
                          {&stand_in->branches.back(), exits.back().second}};
        unknown = builder.split(stand_in->feature, sides, unknown, unknown);
    }
    return builder.split(node.feature, exits, has_rest ? 0 : builder.end_at(node), unknown);
}

StepId test_of_condition(FlowBuilder& builder, const Condition& condition, StepId met,
                         StepId failed) {
    const auto test = [&](const Branch& branch, StepId inside, StepId outside) {
        return builder.split(condition.feature, {{&branch, inside}}, outside, failed);
    };
    if (!condition.categories.empty()) {
        met = test({Branch::Kind::Among, {}, condition.categories}, met, failed);
    }
    if (condition.up_to) {
        met = test({Branch::Kind::UpTo, *condition.up_to, {}}, met, failed);
    }
    if (condition.above) {
        met = test({Branch::Kind::UpTo, *condition.above, {}}, failed, met);
    }
    return met;
}

} // namespace

Flow flow_of_tree(const FeatureMatrix& matrix, const Tree& tree, Undirected undirected) {
    FlowBuilder builder(matrix);
    std::vector<StepId> starts(tree.nodes.size());
    for (std::size_t id = tree.nodes.size(); id-- > 0;) {
        const Node& node = tree.nodes[id];
        starts[id] = node.is_leaf() ? builder.end_at(node)
                                    : split_of_node(builder, tree, node, starts, undirected);
    }
    return std::move(builder).finish(starts.front());
}

Flow flow_of_rules(const FeatureMatrix& matrix, const std::vector<Rule>& rules) {
    FlowBuilder builder(matrix);
    StepId later_rules = 0;
    for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
        StepId start = builder.end_at(*rule);
        for (const Condition& condition : rule->conditions) {
            start = test_of_condition(builder, condition, start, later_rules);
        }
        later_rules = start;
    }
    return std::move(builder).finish(later_rules);
}

} // namespace dt::onnx::writer
