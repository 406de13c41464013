#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/ensemble/sampling.hpp"
#include "core/learn/ensemble/tree_store.hpp"
#include "core/learn/grow_in_memory.hpp"
#include "core/learn/passes/spool_score.hpp"
#include "core/learn/stored_tree.hpp"
#include "core/learn/training_score.hpp"

namespace dt {
namespace {

// How often a tree's sample has each row: a Poisson number, which needs no count of the others.
class Bootstrap {
public:
    explicit Bootstrap(const Options& options) : is_whole_(options.trees) {
        double chance = std::exp(-options.subsample);
        double sum = 0;
        for (std::size_t copies = 0; copies < at_most_.size(); ++copies) {
            at_most_.at(copies) = sum += chance;
            chance *= options.subsample / static_cast<double>(copies + 1);
        }
    }

    // For a tree that would get no row.
    void give_all_rows(std::size_t tree) { is_whole_[tree] = 1; }

    [[nodiscard]] Cases cases(const Dataset& data, const RowDraws& draws, std::size_t tree) const {
        if (is_whole_[tree] != 0) {
            return all_cases(data);
        }
        Buffer<Amount> weights(data.schema.rows);
        for (Row row = 0; row < weights.size(); ++row) {
            const double drawn = draws.fraction(row, tree);
            Amount copies = 0;
            for (const double bound : at_most_) {
                copies += drawn >= bound ? 1 : 0;
            }
            weights[row] = copies * data.weight(row);
        }
        return cases_with(data, weights);
    }

    [[nodiscard]] LeftOut left_out(const RowDraws& draws) const {
        return [&](Row row, std::uint32_t tree) {
            return draws.fraction(row, tree) < at_most_.front() && is_whole_[tree] == 0;
        };
    }

private:
    std::array<double, 8> at_most_{}; // the chance of so many copies or fewer
    std::vector<std::uint8_t> is_whole_;
};

Policy policy_for_tree(Policy policy, std::size_t number) {
    policy.features_per_node =
        share_of_features(policy.options.feature_fraction, policy.features.size());
    policy.tree_seed = draw(policy.options.seed, number);
    return policy;
}

// Calls grow(policy) for the tree of a sample, and again if that was empty.
template <class Grow>
Tree grow_tree(std::size_t number, Bootstrap& bootstrap, const Policy& forest,
               const Workers& workers, Grow grow) {
    const Policy policy = policy_for_tree(forest, number);
    GrownTree tree = grow(policy);
    if (tree.front().totals.cases == 0) {
        bootstrap.give_all_rows(number);
        tree = grow(policy);
    }
    return stored_tree(tree, policy.schema, workers);
}

} // namespace

void grow_forest(Model& model, const Dataset& data, const Policy& policy, Workers& workers) {
    const std::size_t trees = policy.options.trees;
    model.combination = Combination::Average;
    Bootstrap bootstrap(policy.options);
    const RowDraws draws(data, policy.options.seed, workers);
    {
        constexpr std::size_t working_bytes_per_row = 48;
        TreeStore store(model, {trees}, working_bytes_per_row * data.schema.rows * workers.size(),
                        workers);
        while (model.trees.size() < trees) {
            const std::size_t first = model.trees.size();
            std::vector<Tree> batch(std::min(trees - first, workers.size() * (first == 0 ? 1 : 3)));
            workers.run(batch.size(), [&](std::size_t i, std::size_t) {
                Workers alone(1, workers);
                batch[i] = grow_tree(first + i, bootstrap, policy, alone, [&](const Policy& own) {
                    MemorySource source(data, bootstrap.cases(data, draws, first + i),
                                        own.statistic(), own.options.missing, alone);
                    return grow_unpruned(source, own, alone);
                });
            });
            store.add(std::move(batch));
        }
    }
    model.score = out_of_bag_score(model, data, bootstrap.left_out(draws), workers);
}

void grow_forest(Model& model, Spool& spool, const Policy& policy, Workers& workers) {
    model.combination = Combination::Average;
    Bootstrap bootstrap(policy.options);
    std::optional<TreeStore> store(std::in_place, model, TreeStore::Plan{policy.options.trees}, 0,
                                   workers);
    const SpooledDraws draws(spool, policy.schema.rows, policy.options.seed);
    for (std::size_t number = 0; number < policy.options.trees; ++number) {
        const auto add_sample = [&](const Spool::Part& part, CensusTaker& taker) {
            taker.add(bootstrap.cases(part.data, draws.of(part), number));
        };
        store.value().add({grow_tree(number, bootstrap, policy, workers, [&](const Policy& own) {
            PassSource source(spool.counting(add_sample, true, true), own, workers);
            return grow_unpruned(source, own, workers);
        })});
    }
    store.reset();
    model.score =
        score_spool(model, spool, workers, [&](const Spool::Part& part, const ScorePart& score) {
            return score(bootstrap.left_out(draws.of(part)));
        }).score(policy.schema, "out-of-bag");
}

} // namespace dt
