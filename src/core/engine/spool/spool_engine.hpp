// The engine for rows that do not fit in memory, but do fit in a temporary file once binned.
#pragma once

#include "core/engine/engine.hpp"
#include "core/engine/spool/spool.hpp"

namespace dt {

class SpoolEngine final : public Engine {
public:
    // Writes the spool. The learner needs `working_bytes` for each row of a part.
    SpoolEngine(const SketchedTable& table, const RowFeed& feed, Host& host,
                std::size_t working_bytes, Workers& workers)
        : spool(table, feed, host, working_bytes, workers), table_(table) {}

    [[nodiscard]] const Schema& schema() const override { return table_.schema; }
    [[nodiscard]] bool has_weights() const override { return spool.has_weights(); }
    [[nodiscard]] NodeStats class_stats() const override { return table_.classes; }

    GrownTree grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                   Workers& workers) override;
    ScoreSums score(const Model& model, const LeftOutBy& left_out, Workers& workers) override;
    ValueWeights value_weights(Workers& workers) override;
    std::shared_ptr<const Blocks> blocks() override;
    void draw_rows(std::uint64_t seed, const Workers& workers) override;
    std::unique_ptr<BoostingRows> start_boosting(const Objective& objective, const Options& options,
                                                 Workers& workers) override;

    [[nodiscard]] RowDraws draws_of(const Spool::Part& part) const {
        return {part.data,
                keys_ ? keys_->read_items<std::uint64_t>(part.first_row, part.data.schema.rows)
                      : Buffer<std::uint64_t>(),
                seed_, blocks_};
    }

    Spool spool;

private:
    const SketchedTable& table_;
    std::unique_ptr<RowFile> keys_; // It is null unless the rows draw one by one.
    std::uint64_t seed_ = 0;
    std::shared_ptr<const Blocks> blocks_;
};

} // namespace dt
