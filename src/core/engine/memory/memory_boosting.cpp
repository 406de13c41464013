// Boosting's rows in memory.
#include "core/engine/memory/gradient_source.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/engine/memory/partitioner.hpp"
#include "core/engine/round_sample.hpp"
#include "core/grow/grower.hpp"
#include "core/model/link.hpp"

namespace dt {
namespace {

// An unknown value that its split has no branch for follows the heavier one.
void send_down(const GrownTree& tree, RowParts& rows, Workers& workers) {
    // A node's rows come from its parent, which has the lower number.
    for (NodeId id = 0; id < tree.size() && rows.parts() > 0; ++id) {
        if (const GrownNode& node = tree[id]; !node.is_leaf()) {
            const bool second_is_heavier =
                tree[node.children[1]].stats.weight > tree[node.children[0]].stats.weight;
            rows.split(id, node.split, second_is_heavier ? 1 : 0, node.children[0], workers);
        }
    }
}

void add_leaves(const BoostedTree& tree, const RowParts& rows, std::span<double> margins,
                Workers& workers) {
    rows.for_each_part(0, workers, [&](std::size_t part, std::size_t) {
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const double value = tree.values[id];
            for (const Row row :
                 tree.nodes[id].is_leaf() ? rows.rows(id, part) : std::span<const Row>()) {
                margins[row] += value;
            }
        }
    });
}

class MemoryBoosting final : public BoostingRows {
public:
    MemoryBoosting(const Dataset& data, const Objective& objective, RoundSample sample,
                   Workers& workers)
        : data_(data), objective_(objective), workers_(workers), sample_(std::move(sample)),
          columns_(byte_columns(data, workers)), slots_(workers.size()) {}

    void summarize(TargetSummary& summary) override { summary.add(data_, sample_.training); }
    LossSums set_margins(std::span<const double> start) override {
        margins_ = std::make_unique<Margins>(data_, objective_, start);
        return end_round();
    }

    GradientSizes start_round(std::size_t round) override {
        sample_.draw(round);
        if (sample_.drawn.empty()) {
            sample_.take_all();
        }
        return margins_->refresh(workers_);
    }

    GrownTree grow(std::size_t margin, const Policy& policy, std::size_t slot,
                   Workers& workers) override {
        if (!slots_[slot]) {
            slots_[slot] =
                std::make_unique<Slot>(data_, columns_, policy.options.max_leaves.value());
        }
        slots_[slot]->rows.reset(sample_.drawn, workers);
        slots_[slot]->source->reset(*margins_, margin, policy, workers);
        PruningBound none;
        return dt::grow(*slots_[slot]->source, policy, none, workers);
    }

    void add(std::size_t margin, BoostedTree tree, std::size_t slot, Workers& workers) override {
        RowParts& rows = slots_[slot]->rows;
        add_leaves(tree, rows, margins_->of(margin), workers);
        rows.reset(sample_.others, workers);
        send_down(tree.nodes, rows, workers);
        add_leaves(tree, rows, margins_->of(margin), workers);
    }

    LossSums end_round() override {
        LossSums sums(data_.schema);
        margins_->add_losses(sample_.judged(), sums, workers_);
        return sums;
    }

    void keep_margins() override {
        kept_.resize(sample_.validation.size() * margins_->count);
        double* next = kept_.data();
        for (const Row row : sample_.validation) {
            for (std::size_t margin = 0; margin < margins_->count; ++margin) {
                *next++ = margins_->of(margin)[row];
            }
        }
    }

    // Without held-out rows every round is kept, so the margins are still the model's.
    std::optional<ScoreSums> score(const Model& model) override {
        // Costs need the probabilities, and class weights shift the margins in training.
        if (!model.decision.costs.empty() || objective_.has_class_weights()) {
            return std::nullopt;
        }
        const bool holds_out = !sample_.validation.empty();
        const std::size_t count = margins_->count;
        std::vector<double> biases;
        std::vector<double> unbiased;
        for (std::uint32_t label = 0; label < model.target.classes.size(); ++label) {
            biases.push_back(margin_bias(model.decision, label));
            unbiased.push_back(margin_bias({}, label));
        }
        ScoreSums sums(data_.schema);
        std::vector<double> own(count);
        const double origin = origin_for(data_.schema.numbers);
        for (std::size_t i = 0; const Row row : holds_out ? sample_.validation : sample_.training) {
            workers_.checkpoint();
            for (std::size_t margin = 0; margin < count; ++margin) {
                own[margin] = holds_out ? kept_[i++] : margins_->of(margin)[row];
            }
            if (model.is_regression()) {
                own.front() = model.link == Link::Log ? odds_of(own.front()) : own.front();
                sums.add_number(data_, row, own.front(), model.target.loss);
            } else {
                sums.add_class(data_, row, highest_margin(own, biases));
            }
            const double position = model.is_regression() ? position_of_number(own.front(), origin)
                                    : model.link == Link::Logistic
                                        ? position_of_log_odds(own.front())
                                        : highest_margin(own, unbiased);
            sums.positions[position] += data_.weight(row);
        }
        return sums;
    }

private:
    struct Slot {
        Slot(const Dataset& data, const ByteColumns& columns, std::size_t most_leaves)
            : rows(data, columns, most_leaves), source(make_gradient_source(data, rows)) {}

        RowParts rows;
        std::unique_ptr<GradientSource> source;
    };

    const Dataset& data_;
    const Objective& objective_;
    Workers& workers_;
    RoundSample sample_;
    ByteColumns columns_;
    std::unique_ptr<Margins> margins_;
    Buffer<double> kept_; // These are the margins of each held-out row in turn.
    std::vector<std::unique_ptr<Slot>> slots_;
};

} // namespace

std::unique_ptr<BoostingRows>
MemoryEngine::start_boosting(const Objective& objective, const Options& options, Workers& workers) {
    return std::make_unique<MemoryBoosting>(data_, objective, RoundSample(data_, options, draws_),
                                            workers);
}

} // namespace dt
