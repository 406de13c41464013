// A random forest: deep trees on bootstrap samples, with a draw of features at each node.
#include "core/base/limits.hpp"
#include "core/engine/hold_out.hpp"
#include "core/grow/stored_tree.hpp"
#include "core/learners/ensemble.hpp"
#include "core/learners/size_guard.hpp"
#include "core/model/shrinkage.hpp"

namespace dt {
namespace {

// A tree's sample has each row a Poisson number of times, so no row depends on the others.
class Bootstrap {
public:
    // Under `holds_out`, no tree gets the latest rows, and all trees score them.
    Bootstrap(const Options& options, bool holds_out)
        : holds_out_(holds_out), is_whole_(options.trees) {
        double chance = std::exp(-options.subsample);
        double sum = 0;
        for (std::size_t copies = 0; copies < at_most_.size(); ++copies) {
            at_most_.at(copies) = sum += chance;
            chance *= options.subsample / static_cast<double>(copies + 1);
        }
    }

    // A tree whose sample came out empty is grown on all rows instead.
    void give_all_rows(std::size_t tree) { is_whole_[tree] = 1; }

    [[nodiscard]] Cases cases(const Dataset& data, const RowDraws& draws, std::size_t tree) const {
        const Buffer<Side> sides = holds_out_ ? sides_of(data, draws) : Buffer<Side>();
        Buffer<Amount> weights(data.schema.rows);
        for (Row row = 0; row < weights.size(); ++row) {
            const double drawn = draws.fraction(row, tree);
            Amount copies = 0;
            for (const double bound : at_most_) {
                copies += drawn >= bound ? 1 : 0;
            }
            copies = is_whole_[tree] != 0 ? 1 : copies;
            weights[row] =
                holds_out_ && sides[row] != Side::Training ? 0 : copies * data.weight(row);
        }
        return cases_with(data, weights);
    }

    [[nodiscard]] LeftOut left_out(const Dataset& data, const RowDraws& draws) const {
        if (holds_out_) {
            return [sides = sides_of(data, draws)](Row row, std::uint32_t) {
                return sides[row] == Side::HeldOut;
            };
        }
        return [&](Row row, std::uint32_t tree) {
            return draws.fraction(row, tree) < at_most_.front() && is_whole_[tree] == 0;
        };
    }

private:
    static Buffer<Side> sides_of(const Dataset& data, const RowDraws& draws) {
        return hold_out(data, draws, 0.2, 0);
    }

    bool holds_out_;
    std::array<double, 8> at_most_{}; // the chance of so many copies or fewer
    std::vector<std::uint8_t> is_whole_;
};

// A node's size follows its classes and categories, which are known only once it is grown.
// Best-first growth numbers the nodes as it splits them, so undoing the last splits gives the tree
// that a lower max_leaves would.
void keep_within(std::size_t most_bytes, GrownTree& tree, const Model& model) {
    Buffer<NodeId> splits = reachable_nodes(tree);
    std::erase_if(splits, [&](NodeId id) { return tree[id].is_leaf(); });
    std::ranges::sort(splits, {}, [&](NodeId id) { return tree[id].children.front(); });
    std::size_t bytes = jsonb_bytes_of_node(model, tree.front().stats.sums.size(), 0);
    for (const NodeId id : splits) {
        const Split& split = tree[id].split;
        std::size_t listed = std::ranges::count_if(split.routes, [&](const Split::Route& route) {
            return split.kind != Split::Kind::Thresholds && route.branch != split.rest;
        });
        for (const NodeId child : tree[id].children) {
            bytes +=
                jsonb_bytes_of_node(model, tree[child].stats.sums.size(), std::exchange(listed, 0));
        }
        if (bytes > most_bytes) {
            tree[id].children.clear();
        }
    }
}

Tree grow_forest_tree(std::size_t number, const Model& model, Bootstrap& bootstrap, Engine& engine,
                      Policy policy, Workers& workers) {
    policy.features_per_node =
        share_of_features(policy.options.feature_fraction, policy.features.size());
    policy.tree_seed = draw(policy.options.seed, number);
    const auto sampler = [&](const Dataset& data, const RowDraws& draws) {
        return bootstrap.cases(data, draws, number);
    };
    PruningBound none;
    GrownTree tree = engine.grow(policy, none, sampler, workers);
    if (tree.front().stats.cases == 0) {
        bootstrap.give_all_rows(number);
        tree = engine.grow(policy, none, sampler, workers);
    }
    if (tree.front().stats.cases == 0) {
        refuse_empty_training();
    }
    if (policy.options.has_default_leaves) {
        // The rest is for fractional weights, which have more digits, and for the features.
        keep_within(limits::result_bytes / 4 * 3 / policy.options.trees, tree, model);
    }
    return stored_tree(tree, policy.schema, workers);
}

void grow_forest(Model& model, Bootstrap& bootstrap, Engine& engine, const Policy& policy,
                 Workers& workers) {
    const std::size_t trees = policy.options.trees;
    const std::size_t concurrent = engine.dataset() != nullptr ? workers.size() : 0;
    model.aggregation = Aggregation::Mean;
    const std::size_t working_bytes_per_row = 48 * concurrent;

    // Draws in memory must count towards the guard's estimate. Those of a spool take a pass, which
    // is not worth making for a forest that the guard refuses.
    if (concurrent > 0) {
        engine.draw_rows(policy.options.seed, workers);
    }
    std::optional<SizeGuard> guard(std::in_place, model, SizeGuard::Plan{trees},
                                   working_bytes_per_row * policy.schema.rows, workers);
    if (concurrent == 0) {
        engine.draw_rows(policy.options.seed, workers);
    }
    while (model.trees.size() < trees) {
        // The first batch is small, so that a forest that cannot fit is refused early.
        const std::size_t first = model.trees.size();
        const std::size_t count =
            std::clamp<std::size_t>(concurrent * (first == 0 ? 1 : 3), 1, trees - first);
        guard->add(grow_trees(count, concurrent > 0 ? count : 0, workers,
                              [&](std::size_t i, std::size_t, Workers& own) {
                                  return grow_forest_tree(first + i, model, bootstrap, engine,
                                                          policy, own);
                              }));
    }
    if (can_shrink(model)) {
        model.shrinkage = 0.5; // Averaging does the rest, so a forest needs less than one tree.
        shrink_probabilities(model);
    }
}

} // namespace

// Out-of-bag rows lie between those trained on. So under `time` the score is that of another
// forest, which is grown without the latest rows.
ScoreSums learn_forest(Model& model, Engine& engine, const Policy& policy, Workers& workers) {
    const bool has_times = policy.schema.has_times();
    Bootstrap bootstrap(policy.options, has_times);
    grow_forest(model, bootstrap, engine, policy, workers);
    const auto left_out = [&](const Dataset& data, const RowDraws& draws) {
        return bootstrap.left_out(data, draws);
    };
    ScoreSums sums = engine.score(model, left_out, workers);
    model.score = sums.score(policy.schema, has_times ? "validation" : "out-of-bag");
    if (has_times) {
        model.trees.clear();
        Bootstrap of_all_rows(policy.options, false);
        grow_forest(model, of_all_rows, engine, policy, workers);
    }
    return sums;
}

} // namespace dt
