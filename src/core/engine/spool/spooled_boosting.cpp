// Boosting's rows beyond memory. Beside the spool lie a file of their margins, which each round
// brings up to date, and a file of the gradients for the tree that is growing.
#include "core/engine/gradient_sums.hpp"
#include "core/engine/passes/pass_grower.hpp"
#include "core/engine/round_sample.hpp"
#include "core/engine/spool/spool_engine.hpp"
#include "core/model/link.hpp"

namespace dt {
namespace {

using Part = Spool::Part;

class SpooledBoosting final : public BoostingRows {
public:
    SpooledBoosting(SpoolEngine& engine, const Objective& objective, const Options& options,
                    Workers& workers)
        : engine_(engine), objective_(objective), options_(options), workers_(workers) {}

    void summarize(TargetSummary& summary) override {
        spool_.for_each_in_order([&](const Part& part) {
            const RowDraws draws = engine_.draws_of(part);
            summary.add(part.data, RoundSample(part.data, options_, draws).training);
        });
    }
    LossSums set_margins(std::span<const double> start) override {
        start_.assign(start.begin(), start.end());
        return end_round();
    }
    GradientSizes start_round(std::size_t round) override {
        round_ = round;
        return sizes_;
    }

    GrownTree grow(std::size_t margin, const Policy& policy, std::size_t /*slot*/,
                   Workers& workers) override {
        if (!write_gradients(margin, policy.newton, false)) {
            write_gradients(margin, policy.newton, true);
        }
        PruningBound none;
        const auto cases_of = [this](const Part& part) { return read_gradients(part); };
        return grow_in_passes(spool_.access(cases_of, false, true), policy, none, workers);
    }
    void add(std::size_t /*margin*/, BoostedTree tree, std::size_t /*slot*/,
             Workers& /*workers*/) override {
        trees_.push_back(std::move(tree));
    }

    // One pass adds all of the round's trees. Without trees, it writes the first margins.
    LossSums end_round() override {
        std::mutex adding;
        LossSums losses(engine_.schema());
        sizes_ = {};
        spool_.for_each([&](const Part& part) {
            Margins margins = margins_of(part, !trees_.empty());
            for (std::size_t margin = 0; margin < trees_.size(); ++margin) {
                workers_.checkpoint();
                const auto& [nodes, values] = trees_[margin];
                for (Row row = 0; row < part.data.schema.rows; ++row) {
                    margins.of(margin)[row] += values[leaf_of(nodes, part.data, row)];
                }
            }
            margins_->write(part.first_row, std::as_bytes(margins.all()));
            Workers alone(1, workers_);
            const GradientSizes sizes = margins.refresh(alone);
            const RowDraws draws = engine_.draws_of(part);
            const RoundSample sample(part.data, options_, draws);
            const std::lock_guard lock(adding);
            margins.add_losses(sample.judged(), losses, alone);
            sizes_.merge(sizes);
        });
        trees_.clear();
        return losses;
    }

private:
    [[nodiscard]] Margins margins_of(const Part& part, bool are_written) const {
        Margins margins(part.data, objective_, start_);
        if (are_written) {
            margins_->read(part.first_row, std::as_writable_bytes(margins.all()));
        }
        return margins;
    }

    // A row that was not drawn gets the hessian 0. Returns whether any was drawn.
    bool write_gradients(std::size_t margin, const Newton& units, bool takes_all_rows) {
        std::atomic<bool> has_rows = false;
        spool_.for_each([&](const Part& part) {
            const RowDraws draws = engine_.draws_of(part);
            RoundSample sample(part.data, options_, draws);
            if (!takes_all_rows) {
                sample.draw(round_);
            }
            Workers alone(1, workers_);
            Margins margins = margins_of(part, true);
            margins.refresh(alone);
            Buffer<AmountPair> pairs(part.data.schema.rows, AmountPair{});
            if (units.is_quantized) {
                Buffer<QuantizedGradient> quantized(pairs.size());
                margins.quantize(margin, units, quantized, alone);
                for (const Row row : sample.drawn) {
                    pairs[row] = AmountPair{quantized[row].gradient, quantized[row].hessian};
                }
            } else {
                margins.for_each_gradient(margin, sample.drawn, units,
                                          [&](Row row, Amount gradient, Amount hessian) {
                                              pairs[row] = AmountPair{gradient, hessian};
                                          });
            }
            gradients_->write(part.first_row, std::as_bytes(std::span(pairs)));
            if (!sample.drawn.empty()) {
                has_rows = true;
            }
        });
        return has_rows;
    }

    [[nodiscard]] Cases read_gradients(const Part& part) const {
        const auto pairs =
            gradients_->read_items<AmountPair>(part.first_row, part.data.schema.rows);
        Cases cases;
        cases.list.reserve(pairs.size());
        cases.sums.reserve(pairs.size());
        cases.hessians.reserve(pairs.size());
        for (Row row = 0; row < pairs.size(); ++row) {
            if (pairs[row][1] != 0) {
                cases.list.push_back({row, 0});
                cases.sums.push_back(pairs[row][0]);
                cases.hessians.push_back(pairs[row][1]);
                if (spool_.has_weights()) {
                    cases.weights.push_back(part.data.weights[row]);
                }
            }
        }
        return cases;
    }

    SpoolEngine& engine_;
    const Objective& objective_;
    const Options& options_;
    Workers& workers_;
    Spool& spool_ = engine_.spool;
    std::unique_ptr<RowFile> margins_ =
        spool_.side_file(sizeof(double) * margin_count(objective_.link(), engine_.schema().target));
    std::unique_ptr<RowFile> gradients_ = spool_.side_file(sizeof(AmountPair));
    std::vector<double> start_;
    std::size_t round_ = 0;
    std::vector<BoostedTree> trees_; // These are not in the margins yet.
    GradientSizes sizes_;
};

} // namespace

std::unique_ptr<BoostingRows>
SpoolEngine::start_boosting(const Objective& objective, const Options& options, Workers& workers) {
    return std::make_unique<SpooledBoosting>(*this, objective, options, workers);
}

} // namespace dt
