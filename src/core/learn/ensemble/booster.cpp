#include "core/learn/ensemble/booster.hpp"

#include "core/base/limits.hpp"
#include "core/learn/ensemble/monotone.hpp"
#include "core/learn/ensemble/sampling.hpp"
#include "core/learn/grow/grower.hpp"
#include "core/learn/prune/holdout.hpp"
#include "core/model/link.hpp"

namespace dt {
namespace {

std::vector<int> directions_for(const Model& model, const Options& options) {
    std::vector<int> directions = monotone_directions(options, model.features);
    if (model.target.classes.size() > 2 &&
        std::ranges::count(directions, 0) < std::ssize(directions)) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"monotone\" needs a number or two classes, but the target has ",
                           model.target.classes.size(), " classes"),
                    "Leave it out, or predict one class against the others.");
    }
    return directions;
}

} // namespace

std::size_t prepare_for_boosting(Model& model) {
    model.combination = link_for(model.target);
    model.base.resize(margin_count(model.target));
    return model.base.size();
}

Booster::Booster(const Model& model, const Policy& policy) : policy_(policy.for_gradients()) {
    policy_.directions = directions_for(model, policy.options);
}

void Booster::run(Model& model, TreeStore& store) {
    const Options& options = policy_.options;
    model.base = base();
    std::size_t kept = 0;
    for (std::size_t number = 0; number < options.trees && (options.early_stopping == 0 ||
                                                            number < kept + options.early_stopping);
         ++number) {
        store.add(round(number));
        if (options.early_stopping == 0) {
            kept = number + 1;
        } else if (const double loss = validation_loss();
                   !model.score || loss < model.score->value) {
            model.score = {model.is_regression() ? "validation rmse" : "validation log loss", loss};
            kept = number + 1;
        }
    }
    model.trees.resize(kept * model.base.size());
}

Policy Booster::policy_for_tree(std::size_t round, std::size_t margin) const {
    Policy policy = policy_;
    policy.features = draw_features(
        policy.features, share_of_features(policy.options.feature_fraction, policy.features.size()),
        draw(policy.options.seed, round, margin));
    return policy;
}

GrownTree Booster::grow_steps(TableSource& source, const Policy& policy, Workers& workers) {
    Foresight none;
    GrownTree tree = grow(source, policy, none, workers);

    // More digits would only make the model larger.
    for (GrownNode& node : tree) {
        const double step =
            policy.options.learning_rate * node.totals.mean * policy.schema.numbers.spread;
        node.totals.mean =
            to_digits(std::clamp(step, -limits::target_size, limits::target_size), 7);
        node.totals.squared_error = 0;
        node.totals.sums.clear();
    }
    return tree;
}

double Booster::step_for(const GrownTree& tree, const Dataset& data, Row row) {
    NodeId id = 0;
    while (!tree[id].is_leaf()) {
        id = child_for(tree, tree[id], data, row);
    }
    return tree[id].totals.mean;
}

} // namespace dt
