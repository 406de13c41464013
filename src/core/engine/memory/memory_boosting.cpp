// Boosting's rows in memory.
#include "core/engine/memory/gradient_source.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/engine/memory/partitioner.hpp"
#include "core/engine/round_sample.hpp"
#include "core/grow/grower.hpp"

namespace dt {
namespace {

class MemoryBoosting final : public BoostingRows {
public:
    MemoryBoosting(const Dataset& data, const Objective& objective, RoundSample sample,
                   Workers& workers)
        : data_(data), objective_(objective), workers_(workers), sample_(std::move(sample)),
          columns_(byte_columns(data, workers)), sources_(workers.size()) {}

    void summarize(TargetSummary& summary) override { summary.add(data_, sample_.training); }
    LossSums set_margins(std::span<const double> start) override {
        margins_ = std::make_unique<Margins>(data_, objective_, start);
        return end_round();
    }

    GradientBounds start_round(std::size_t round) override {
        sample_.draw(round);
        if (sample_.drawn.empty()) {
            sample_.take_all();
        }
        return margins_->refresh(workers_);
    }

    GrownTree grow(std::size_t margin, const Policy& policy, std::size_t slot,
                   Workers& workers) override {
        if (!sources_[slot]) {
            sources_[slot] = make_gradient_source(data_, columns_);
        }
        sources_[slot]->reset(sample_.drawn, *margins_, margin, policy.newton, workers);
        PruningBound none;
        return dt::grow(*sources_[slot], policy, none, workers);
    }

    // A leaf's rows lie all over the table, so the margins are updated in cache-sized parts.
    void add(std::size_t margin, BoostedTree tree, std::size_t slot, Workers& workers) override {
        const std::span<double> margins = margins_->of(margin);
        const std::size_t part_rows = std::max<std::size_t>(32'768, 64 * tree.nodes.size());
        workers.run((margins.size() + part_rows - 1) / part_rows,
                    [&](std::size_t part, std::size_t) {
                        const std::size_t end = (part + 1) * part_rows;
                        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
                            const auto rows = tree.nodes[id].is_leaf() ? sources_[slot]->rows_at(id)
                                                                       : std::span<const Row>();
                            const double value = tree.values[id];
                            for (auto row = std::ranges::lower_bound(rows, end - part_rows);
                                 row != rows.end() && *row < end; ++row) {
                                margins[*row] += value;
                            }
                        }
                    });
        sources_[slot]->send_down(sample_.others, tree.nodes);
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            for (const Row row :
                 tree.nodes[id].is_leaf() ? sources_[slot]->rows_at(id) : std::span<const Row>()) {
                margins[row] += tree.values[id];
            }
        }
    }

    LossSums end_round() override {
        LossSums sums(data_.schema);
        margins_->add_losses(sample_.judged(), sums, workers_);
        return sums;
    }

private:
    const Dataset& data_;
    const Objective& objective_;
    Workers& workers_;
    RoundSample sample_;
    ByteColumns columns_;
    std::unique_ptr<Margins> margins_;
    std::vector<std::unique_ptr<GradientSource>> sources_; // There is one for each slot.
};

} // namespace

std::unique_ptr<BoostingRows>
MemoryEngine::start_boosting(const Objective& objective, const Options& options, Workers& workers) {
    return std::make_unique<MemoryBoosting>(data_, objective, RoundSample(data_, options, draws_),
                                            workers);
}

} // namespace dt
