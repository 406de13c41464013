// Boosting beyond memory. Beside the rows lie a file of their margins, which each round brings up
// to date, and one of the gradients for the tree that is growing.
#include "core/learn/ensemble/booster.hpp"
#include "core/learn/ensemble/ensembles.hpp"
#include "core/learn/ensemble/gradient_sums.hpp"
#include "core/learn/ensemble/rounds.hpp"
#include "core/learn/stored_tree.hpp"

namespace dt {
namespace {

using Part = Spool::Part;

class SpooledBooster final : public Booster {
public:
    SpooledBooster(const Model& model, Spool& spool, const Policy& policy, Workers& workers)
        : Booster(model, policy), spool_(spool), policy_(policy), workers_(workers), start_(policy),
          margins_(spool.side_file(sizeof(double) * model.base.size())),
          gradients_(spool.side_file(sizeof(AmountPair))), losses_(policy.schema) {
        if (draws_rows(policy.options)) {
            draws_.emplace(spool, policy.schema.rows, policy.options.seed);
        }
        std::uint64_t training_rows = 0;
        spool.for_each_in_order([&](const Part& part) {
            const Rounds rounds = rounds_of(part);
            start_.add(part.data, rounds.training);
            training_rows += rounds.training.size();
        });
        check_hold_out(policy.options, training_rows, policy.schema.rows);
        first_margins_ = start_.margins();
        add_to_margins({});
    }

private:
    [[nodiscard]] std::vector<double> base() const override { return start_.base(); }
    [[nodiscard]] double validation_loss() const override { return losses_.loss(policy_.schema); }

    [[nodiscard]] Rounds rounds_of(const Part& part) const {
        return {part.data.schema, policy_.options, draws_ ? draws_->of(part) : RowDraws({})};
    }

    [[nodiscard]] Margins margins_of(const Part& part, bool are_written) const {
        Margins margins(part.data, policy_, first_margins_);
        if (are_written) {
            margins_.read(part.first_row, std::as_writable_bytes(margins.all()));
        }
        return margins;
    }

    // Without trees, it writes the first margins.
    void add_to_margins(std::span<const GrownTree> trees) {
        std::mutex adding;
        losses_ = LossSums(policy_.schema);
        largest_residual_ = 0;
        spool_.for_each([&](const Part& part) {
            Margins margins = margins_of(part, !trees.empty());
            for (std::size_t margin = 0; margin < trees.size(); ++margin) {
                workers_.checkpoint();
                for (Row row = 0; row < part.data.schema.rows; ++row) {
                    margins.of(margin)[row] += step_for(trees[margin], part.data, row);
                }
            }
            margins_.write(part.first_row, std::as_bytes(margins.all()));
            Workers alone(1, workers_);
            margins.refresh(alone);
            const Rounds rounds = rounds_of(part);
            const std::lock_guard lock(adding);
            margins.add_losses(rounds.validation, losses_, alone);
            largest_residual_ = std::max(largest_residual_, margins.largest_residual());
        });
    }

    // A row that was not drawn has the hessian 0. False if none was.
    bool write_gradients(std::optional<std::size_t> round, std::size_t margin,
                         const Newton& newton) {
        std::atomic<bool> has_rows = false;
        spool_.for_each([&](const Part& part) {
            Rounds rounds = rounds_of(part);
            if (round) {
                rounds.draw(*round);
            }
            Workers alone(1, workers_);
            Margins margins = margins_of(part, true);
            margins.refresh(alone);
            const RowGradients of_rows(margins, margin, newton);
            Buffer<AmountPair> pairs(part.data.schema.rows, AmountPair{});
            for (const Row row : rounds.drawn) {
                pairs[row] = of_rows.of(row);
            }
            gradients_.write(part.first_row, std::as_bytes(std::span(pairs)));
            if (!rounds.drawn.empty()) {
                has_rows = true;
            }
        });
        return has_rows;
    }

    void add_gradients(const Part& part, CensusTaker& taker) const {
        const auto pairs = gradients_.read_items<AmountPair>(part.first_row, part.data.schema.rows);
        Buffer<Amount> hessians(pairs.size());
        Cases cases;
        for (Row row = 0; row < pairs.size(); ++row) {
            hessians[row] = pairs[row][1];
            if (hessians[row] != 0) {
                cases.list.push_back({row, 0});
                cases.sums.push_back(pairs[row][0]);
                if (spool_.has_weights()) {
                    cases.weights.push_back(part.data.weights[row]);
                }
            }
        }
        taker.add(std::move(cases), hessians);
    }

    std::vector<Tree> round(std::size_t number) override {
        std::vector<GrownTree> grown;
        std::vector<Tree> trees;
        for (std::size_t margin = 0; margin < first_margins_.size(); ++margin) {
            Policy policy = policy_for_tree(number, margin);
            const Newton& newton =
                policy.newton.emplace(newton_for(policy, spool_.has_weights(), largest_residual_));
            if (!write_gradients(number, margin, newton)) {
                write_gradients(std::nullopt, margin, newton);
            }
            const auto add = [this](const Part& part, CensusTaker& taker) {
                add_gradients(part, taker);
            };
            PassSource source(spool_.counting(add, false, true), policy, workers_);
            grown.push_back(grow_steps(source, policy, workers_));
            trees.push_back(stored_tree(grown.back(), policy.schema, workers_));
        }
        add_to_margins(grown);
        return trees;
    }

    Spool& spool_;
    const Policy& policy_;
    Workers& workers_;
    std::optional<SpooledDraws> draws_;
    StartingMargins start_;
    std::vector<double> first_margins_;
    RowFile margins_;
    RowFile gradients_;
    LossSums losses_;
    double largest_residual_ = 0;
};

} // namespace

void grow_boosted(Model& model, Spool& spool, const Policy& policy, Workers& workers) {
    TreeStore store(
        model,
        {policy.options.trees * prepare_for_boosting(model), policy.options.early_stopping > 0}, 0,
        workers);
    SpooledBooster(model, spool, policy, workers).run(model, store);
}

} // namespace dt
