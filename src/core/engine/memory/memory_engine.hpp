// The engine for a table that is in memory as a whole.
#pragma once

#include "core/engine/engine.hpp"

namespace dt {

class MemoryEngine final : public Engine {
public:
    explicit MemoryEngine(const Dataset& data) : data_(data) {}

    [[nodiscard]] const Schema& schema() const override { return data_.schema; }
    [[nodiscard]] bool has_weights() const override { return !data_.weights.empty(); }
    [[nodiscard]] NodeStats class_stats() const override;
    [[nodiscard]] const Dataset* dataset() const override { return &data_; }

    GrownTree grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                   Workers& workers) override;
    ScoreSums score(const Model& model, const LeftOutBy& left_out, Workers& workers) override;
    ValueWeights value_weights(Workers& workers) override;
    std::shared_ptr<const Blocks> blocks() override {
        return data_.schema.has_blocks() ? std::make_shared<Blocks>(data_) : nullptr;
    }
    void draw_rows(std::uint64_t seed, const Workers& workers) override {
        draws_ = RowDraws(data_, seed, workers);
    }
    std::unique_ptr<BoostingRows> start_boosting(const Objective& objective, const Options& options,
                                                 Workers& workers) override;

private:
    const Dataset& data_;
    RowDraws draws_;
};

} // namespace dt
