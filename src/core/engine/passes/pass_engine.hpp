// The engine that leaves the rows in their local table or shards, and asks for histograms.
#pragma once

#include "core/engine/engine.hpp"
#include "core/engine/host.hpp"
#include "core/engine/passes/sketched_table.hpp"

namespace dt {

class PassEngine final : public Engine {
public:
    PassEngine(const SketchedTable& table, const Access& access, RunPass run)
        : table_(table), access_(access), run_(std::move(run)) {}

    [[nodiscard]] const Schema& schema() const override { return table_.schema; }
    [[nodiscard]] bool has_weights() const override { return shape_.has_weights(); }
    [[nodiscard]] NodeStats class_stats() const override { return table_.classes; }

    GrownTree grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                   Workers& workers) override;
    ScoreSums score(const Model& model, const LeftOutBy& left_out, Workers& workers) override;
    ValueWeights value_weights(Workers& /*workers*/) override { return at_root_.value(); }

    // A pass cannot keep anything for a row, so these throw. Ensembles use the spool instead.
    void draw_rows(std::uint64_t /*seed*/, const Workers& /*workers*/) override {
        throw std::logic_error("passes cannot sample rows");
    }
    std::unique_ptr<BoostingRows> start_boosting(const Objective& /*objective*/,
                                                 const Options& /*options*/,
                                                 Workers& /*workers*/) override {
        throw std::logic_error("passes cannot keep margins");
    }

private:
    Answer ask(std::optional<HistogramRequest> histograms, std::string model);

    const SketchedTable& table_;
    const Access& access_;
    RunPass run_;
    std::optional<ValueWeights> at_root_;
    Chunk shape_{table_.mapper.schema(table_.format), table_.mapper.has_weights, 1};
};

} // namespace dt
