#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/ensemble/sampling.hpp"
#include "core/learn/ensemble/tree_store.hpp"
#include "core/learn/grow_in_memory.hpp"
#include "core/learn/stored_tree.hpp"
#include "core/learn/training_score.hpp"

namespace dt {
namespace {

// How often a tree's sample has each row: a Poisson number, which needs no count of the others.
class Bootstrap {
public:
    Bootstrap(const Dataset& data, const Options& options, const Workers& workers)
        : data_(data), draws_(data, options.seed, workers), is_whole_(options.trees) {
        double chance = std::exp(-options.subsample);
        double sum = 0;
        for (std::size_t copies = 0; copies < at_most_.size(); ++copies) {
            at_most_.at(copies) = sum += chance;
            chance *= options.subsample / static_cast<double>(copies + 1);
        }
    }

    // A tree that would get no row gets them all.
    Buffer<Amount> weights(std::size_t tree) {
        Buffer<Amount> weights(data_.schema.rows);
        Amount total = 0;
        for (Row row = 0; row < weights.size(); ++row) {
            const double drawn = draws_.fraction(row, tree);
            Amount copies = 0;
            for (const double bound : at_most_) {
                copies += drawn >= bound ? 1 : 0;
            }
            total += weights[row] = copies * data_.weight(row);
        }
        is_whole_[tree] = total == 0 ? 1 : 0;
        return total == 0 ? data_.weights : weights;
    }

    [[nodiscard]] bool leaves_out(Row row, std::size_t tree) const {
        return draws_.fraction(row, tree) < at_most_.front() && is_whole_[tree] == 0;
    }

private:
    const Dataset& data_;
    RowDraws draws_;
    std::array<double, 8> at_most_{}; // the chance of so many copies or fewer
    std::vector<std::uint8_t> is_whole_;
};

Tree grow_tree(std::size_t number, Bootstrap& bootstrap, const Dataset& data, Policy policy,
               const Workers& all) {
    Workers alone(1, all);
    policy.features_per_node =
        share_of_features(policy.options.feature_fraction, policy.features.size());
    policy.tree_seed = draw(policy.options.seed, number);
    return stored_tree(grow_in_memory(data, bootstrap.weights(number), policy, alone), data.schema,
                       alone);
}

} // namespace

void grow_forest(Model& model, const Dataset& data, const Policy& policy, Workers& workers) {
    const std::size_t trees = policy.options.trees;
    model.combination = Combination::Average;
    Bootstrap bootstrap(data, policy.options, workers);
    {
        constexpr std::size_t working_bytes_per_row = 48;
        TreeStore store(model, trees, working_bytes_per_row * data.schema.rows * workers.size(),
                        workers);
        while (model.trees.size() < trees) {
            const std::size_t first = model.trees.size();
            std::vector<Tree> batch(std::min(trees - first, workers.size() * (first == 0 ? 1 : 3)));
            workers.run(batch.size(), [&](std::size_t i, std::size_t) {
                batch[i] = grow_tree(first + i, bootstrap, data, policy, workers);
            });
            store.add(std::move(batch));
        }
    }
    model.score = out_of_bag_score(
        model, data, [&](Row row, std::uint32_t tree) { return bootstrap.leaves_out(row, tree); },
        workers);
}

} // namespace dt
