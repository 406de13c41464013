#include "core/engine/spool/spool_engine.hpp"

#include "core/engine/passes/pass_grower.hpp"

namespace dt {

GrownTree SpoolEngine::grow(const Policy& policy, PruningBound& bound, const Sampler& sampler,
                            Workers& workers) {
    const auto cases_of = [&](const Spool::Part& part) {
        return sampler ? sampler(part.data, draws_of(part)) : all_cases(part.data);
    };
    return grow_in_passes(spool.access(cases_of, true, sampler || has_weights()), policy, bound,
                          workers);
}

ScoreSums SpoolEngine::score(const Model& model, const LeftOutBy& left_out, Workers& workers) {
    const Phase scoring(workers.progress, "scoring");
    const Predictor predictor(model);
    std::mutex adding;
    ScoreSums all;
    spool.for_each([&](const Spool::Part& part) {
        const RowDraws draws = draws_of(part);
        const ScoreSums sums = score_rows(predictor, part.data, 0, part.data.schema.rows,
                                          left_out ? left_out(part.data, draws) : nullptr, workers);
        const std::lock_guard lock(adding);
        all.merge(sums);
    });
    return all;
}

ValueWeights SpoolEngine::value_weights(Workers& /*workers*/) {
    ValueWeights weights(schema());
    spool.for_each_in_order(
        [&](const Spool::Part& part) { weights.add(part.data, 0, part.data.schema.rows); });
    return weights;
}

std::shared_ptr<const Blocks> SpoolEngine::blocks() {
    if (!blocks_ && schema().has_blocks()) {
        auto blocks = std::make_shared<Blocks>(schema());
        spool.for_each_in_order([&](const Spool::Part& part) { blocks->add(part.data); });
        blocks_ = std::move(blocks);
    }
    return blocks_;
}

// This makes the same keys as RowDraws. Each pass numbers identical rows for as many hashes as fit.
void SpoolEngine::draw_rows(std::uint64_t seed, const Workers& /*workers*/) {
    seed_ = seed;
    if (blocks() && schema().has_groups()) {
        return;
    }
    keys_ = spool.side_file(sizeof(std::uint64_t));
    const std::uint64_t rows = schema().rows;
    struct Copies {
        std::uint64_t hash;
        std::uint64_t count; // It is 0 in a vacant bucket.
    };
    const std::uint64_t most_hashes = memory::available() / sizeof(Copies) / 3 + 1;
    const std::uint64_t passes = (rows + most_hashes - 1) / most_hashes;
    for (std::uint64_t pass = 0; pass < passes; ++pass) {
        Buffer<Copies> seen(2 * (rows / passes) + 1024, {0, 0});
        spool.for_each_in_order([&](const Spool::Part& part) {
            auto keys = keys_->read_items<std::uint64_t>(part.first_row, part.data.schema.rows);
            for (Row row = 0; row < keys.size(); ++row) {
                const std::uint64_t hash = weighted_hash(part.data, row, seed);
                if (hash % passes == pass) {
                    std::size_t at = hash / passes % seen.size();
                    for (std::size_t tried = 0;
                         tried < seen.size() && seen[at].count > 0 && seen[at].hash != hash;
                         ++tried) {
                        at = (at + 1) % seen.size();
                    }
                    keys[row] = mix(hash, seen[at].count);
                    seen[at] = {hash, seen[at].count + 1};
                }
            }
            keys_->write(part.first_row, std::as_bytes(std::span(keys)));
        });
    }
}

} // namespace dt
