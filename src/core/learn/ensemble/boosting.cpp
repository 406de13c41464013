#include <numeric>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/ensemble/gradient_source.hpp"
#include "core/learn/ensemble/monotone.hpp"
#include "core/learn/ensemble/sampling.hpp"
#include "core/learn/ensemble/tree_store.hpp"
#include "core/learn/grow/grower.hpp"
#include "core/learn/prune/holdout.hpp"
#include "core/learn/stored_tree.hpp"
#include "core/model/link.hpp"

namespace dt {
namespace {

// Which rows a round learns from.
class Rounds {
public:
    Rounds(const Dataset& data, const Options& options, const Workers& workers)
        : training(data.schema.rows), subsample_(options.subsample) {
        std::iota(training.begin(), training.end(), 0);
        if (options.subsample < 1 || options.early_stopping > 0) {
            draws_.emplace(data, options.seed, workers);
        }
        if (options.early_stopping > 0) {
            hold_out(options.validation_fraction);
        }
        drawn = training;
        others = validation;
    }

    // A round that would get no row gets them all.
    void draw(std::size_t round) {
        if (subsample_ == 1) {
            return;
        }
        drawn.clear();
        others = validation;
        for (const Row row : training) {
            (draws_->fraction(row, round) < subsample_ ? drawn : others).push_back(row);
        }
        if (drawn.empty()) {
            drawn = training;
            others = validation;
        }
    }

    Buffer<Row> training;
    Buffer<Row> validation;
    Buffer<Row> drawn;
    Buffer<Row> others;

private:
    void hold_out(double share) {
        const std::size_t rows = training.size();
        if (rows < 2) {
            throw Error(Fault::NoData, "early stopping needs more than one row",
                        "Leave out the option \"early_stopping\".");
        }
        const auto count = static_cast<std::ptrdiff_t>(
            std::clamp<std::size_t>(std::llround(share * static_cast<double>(rows)), 1, rows - 1));
        std::ranges::nth_element(training, training.begin() + count, {},
                                 [&](Row row) { return draws_->fraction(row, UINT64_MAX); });
        std::vector<bool> is_held_out(rows);
        std::for_each_n(training.begin(), count, [&](Row row) { is_held_out[row] = true; });
        training.clear();
        for (Row row = 0; row < rows; ++row) {
            (is_held_out[row] ? validation : training).push_back(row);
        }
    }

    double subsample_;
    std::optional<RowDraws> draws_;
};

class Booster {
public:
    Booster(const Dataset& data, const Policy& policy, std::vector<int> directions,
            Workers& workers)
        : data_(data), options_(policy.options), workers_(workers), policy_(policy.for_gradients()),
          rounds_(data, options_, workers), margins_(data, policy, rounds_.training),
          columns_(byte_columns(data, workers)), sources_(workers.size()) {
        policy_.directions = std::move(directions);
    }

    [[nodiscard]] std::vector<double> base() const { return margins_.base(); }
    [[nodiscard]] double validation_loss() const {
        return margins_.loss(rounds_.validation, workers_);
    }

    // A tree for each margin. They are independent, so as far as they fill the threads each has
    // one; the others share all threads in turn, if they are large enough to be worth it.
    std::vector<Tree> round(std::size_t number) {
        constexpr std::size_t least_shared_cells = 400'000;
        rounds_.draw(number);
        margins_.refresh(workers_);
        std::vector<Tree> trees(margins_.count());
        const bool is_large = data_.schema.rows * data_.columns.size() >= least_shared_cells;
        const std::size_t abreast = trees.size() - (is_large ? trees.size() % workers_.size() : 0);
        workers_.run(abreast, [&](std::size_t margin, std::size_t worker) {
            Workers alone(1, workers_);
            trees[margin] = grow_tree(number, margin, worker, alone);
        });
        for (std::size_t margin = abreast; margin < trees.size(); ++margin) {
            trees[margin] = grow_tree(number, margin, 0, workers_);
        }
        return trees;
    }

private:
    Tree grow_tree(std::size_t round, std::size_t margin, std::size_t slot, Workers& workers) {
        if (!sources_[slot]) {
            sources_[slot] = make_gradient_source(data_, columns_);
        }
        GradientSource& source = *sources_[slot];
        Policy policy = policy_;
        policy.features = draw_features(
            policy.features, share_of_features(options_.feature_fraction, policy.features.size()),
            draw(options_.seed, round, margin));
        source.reset(rounds_.drawn, margins_, margin, policy, workers);
        Foresight none;
        GrownTree tree = grow(source, policy, none, workers);

        // More digits would only make the model larger.
        for (GrownNode& node : tree) {
            const double step =
                options_.learning_rate * node.totals.mean * data_.schema.numbers.spread;
            node.totals.mean =
                to_digits(std::clamp(step, -limits::target_size, limits::target_size), 7);
            node.totals.squared_error = 0;
            node.totals.sums.clear();
        }
        add_to(margins_.of(margin), tree, source, workers);
        return stored_tree(tree, data_.schema, workers);
    }

    void add_to(std::span<double> margins, const GrownTree& tree, const GradientSource& source,
                const Workers& workers) const {
        for (NodeId id = 0; id < tree.size(); ++id) {
            workers.checkpoint();
            for (const double step = tree[id].totals.mean;
                 const Row row : tree[id].is_leaf() ? source.rows_at(id) : std::span<const Row>()) {
                margins[row] += step;
            }
        }
        for (const Row row : rounds_.others) {
            workers.checkpoint();
            NodeId id = 0;
            while (!tree[id].is_leaf()) {
                id = child_for(tree, tree[id], data_, row);
            }
            margins[row] += tree[id].totals.mean;
        }
    }

    const Dataset& data_;
    const Options& options_;
    Workers& workers_;
    Policy policy_;
    Rounds rounds_;
    Margins margins_;
    ByteColumns columns_;
    std::vector<std::unique_ptr<GradientSource>> sources_; // for each thread
};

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

void grow_boosted(Model& model, const Dataset& data, const Policy& policy, Workers& workers) {
    const Options& options = policy.options;
    const std::size_t margins = margin_count(model.target);
    model.combination = link_for(model.target);
    model.base.resize(margins);
    const std::size_t bytes_per_row =
        12 * margins + data.columns.size() + 32 + 40 * std::min(margins, workers.size());
    TreeStore store(model, options.trees * margins, bytes_per_row * data.schema.rows, workers);
    Booster booster(data, policy, directions_for(model, options), workers);
    model.base = booster.base();

    std::size_t kept = 0;
    for (std::size_t round = 0; round < options.trees && (options.early_stopping == 0 ||
                                                          round < kept + options.early_stopping);
         ++round) {
        store.add(booster.round(round));
        if (options.early_stopping == 0) {
            kept = round + 1;
        } else if (const double loss = booster.validation_loss();
                   !model.score || loss < model.score->value) {
            model.score = {model.is_regression() ? "validation rmse" : "validation log loss", loss};
            kept = round + 1;
        }
    }
    model.trees.resize(kept * margins);
}

} // namespace dt
