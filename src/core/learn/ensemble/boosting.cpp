// Boosting in memory.
#include "core/learn/ensemble/booster.hpp"
#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/ensemble/gradient_source.hpp"
#include "core/learn/ensemble/rounds.hpp"
#include "core/learn/stored_tree.hpp"

namespace dt {
namespace {

StartingMargins start_for(const Dataset& data, const Policy& policy, const Rounds& rounds) {
    check_hold_out(policy.options, rounds.training.size(), data.schema.rows);
    StartingMargins start(policy);
    start.add(data, rounds.training);
    return start;
}

class MemoryBooster final : public Booster {
public:
    MemoryBooster(const Model& model, const Dataset& data, const Policy& policy, Workers& workers)
        : Booster(model, policy), data_(data), workers_(workers),
          rounds_(data.schema, policy.options,
                  draws_rows(policy.options) ? RowDraws(data, policy.options.seed, workers)
                                             : RowDraws({})),
          start_(start_for(data, policy, rounds_)), margins_(data, policy, start_.margins()),
          columns_(byte_columns(data, workers)), sources_(workers.size()) {}

private:
    [[nodiscard]] std::vector<double> base() const override { return start_.base(); }
    [[nodiscard]] double validation_loss() const override {
        LossSums sums(data_.schema);
        margins_.add_losses(rounds_.validation, sums, workers_);
        return sums.loss(data_.schema);
    }

    // The trees are independent, so as far as they fill the threads each has one; the others share
    // all threads in turn, if they are large enough to be worth it.
    std::vector<Tree> round(std::size_t number) override {
        constexpr std::size_t least_shared_cells = 400'000;
        rounds_.draw(number);
        if (rounds_.drawn.empty()) {
            rounds_.take_all();
        }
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

    Tree grow_tree(std::size_t round, std::size_t margin, std::size_t slot, Workers& workers) {
        if (!sources_[slot]) {
            sources_[slot] = make_gradient_source(data_, columns_);
        }
        GradientSource& source = *sources_[slot];
        Policy policy = policy_for_tree(round, margin);
        source.reset(rounds_.drawn, margins_, margin, policy, workers);
        const GrownTree tree = grow_steps(source, policy, workers);
        add_to(margins_.of(margin), tree, source, workers);
        return stored_tree(tree, data_.schema, workers);
    }

    // Every leaf has rows all over the table, so it is taken in parts that stay in the cache.
    void add_to(std::span<double> margins, const GrownTree& tree, const GradientSource& source,
                Workers& workers) const {
        const std::size_t part_rows = std::max<std::size_t>(32'768, 64 * tree.size());
        workers.run((margins.size() + part_rows - 1) / part_rows, [&](std::size_t part,
                                                                      std::size_t) {
            const std::size_t end = (part + 1) * part_rows;
            for (NodeId id = 0; id < tree.size(); ++id) {
                const auto rows = tree[id].is_leaf() ? source.rows_at(id) : std::span<const Row>();
                const double step = tree[id].totals.mean;
                for (auto row = std::ranges::lower_bound(rows, end - part_rows);
                     row != rows.end() && *row < end; ++row) {
                    margins[*row] += step;
                }
            }
        });
        for (const Row row : rounds_.others) {
            workers.checkpoint();
            margins[row] += step_for(tree, data_, row);
        }
    }

    const Dataset& data_;
    Workers& workers_;
    Rounds rounds_;
    StartingMargins start_;
    Margins margins_;
    ByteColumns columns_;
    std::vector<std::unique_ptr<GradientSource>> sources_; // for each thread
};

} // namespace

void grow_boosted(Model& model, const Dataset& data, const Policy& policy, Workers& workers) {
    const std::size_t margins = prepare_for_boosting(model);
    const std::size_t bytes_per_row =
        12 * margins + data.columns.size() + 32 + 40 * std::min(margins, workers.size());
    TreeStore store(model, {policy.options.trees * margins, policy.options.early_stopping > 0},
                    bytes_per_row * data.schema.rows, workers);
    MemoryBooster(model, data, policy, workers).run(model, store);
}

} // namespace dt
