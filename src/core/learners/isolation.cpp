#include "core/learners/isolation.hpp"

#include <numbers>

#include "core/data/row_hash.hpp"
#include "core/engine/memory/memory_engine.hpp"
#include "core/learners/ensemble.hpp"
#include "core/learners/isolation_tree.hpp"
#include "core/learners/size_guard.hpp"

namespace dt {
namespace {

// Draws rows by their weight. They are in an order that follows from their values, and one is drawn
// from each of equal stretches of it, so no row comes twice unless it is heavy.
class RowSampler {
public:
    RowSampler(const Dataset& data, std::uint64_t seed, const Workers& workers)
        : rows_(data.schema.rows), is_even_(data.weights.empty()) {
        for (Row row = 0; row < rows_.size(); ++row) {
            workers.checkpoint();
            rows_[row] = {draw(seed, data.weight(row)), row};
            for (const CodeColumn& column : data.columns) {
                rows_[row].hash = mix(rows_[row].hash, column[row]);
            }
        }
        sort_by_hash(rows_, workers);
        for (Amount through = 0; const HashedRow& one : rows_) {
            ends_.push_back(through += data.weight(one.row));
        }
    }

    [[nodiscard]] std::vector<Row> sample(std::size_t count, std::uint64_t seed) const {
        const Amount stretch = ends_.back() / static_cast<Amount>(count);
        std::vector<Row> drawn(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto point = static_cast<Amount>(i * stretch + draw(seed, i) % stretch);
            drawn[i] = rows_[is_even_ ? point / ends_.front()
                                      : std::ranges::upper_bound(ends_, point) - ends_.begin()]
                           .row;
        }
        return drawn;
    }

private:
    Buffer<HashedRow> rows_;
    bool is_even_; // All rows weigh the same.
    Buffer<Amount> ends_;
};

std::string isolation_summaries(const Model& model, const Dataset& data,
                                std::span<const Row> sample, Workers& workers) {
    const Predictor predictor(model);
    Prediction prediction(predictor);
    std::vector<WeightedPosition> scores;
    for (const Row row : sample) {
        workers.checkpoint();
        load_row(predictor, data, row, prediction);
        scores.push_back({position_of_number(prediction.value(), 0), 1});
    }
    Summaries summaries = summaries_of(MemoryEngine(data).value_weights(workers), data.schema);
    summaries.predictions.emplace_back(model.target, std::move(scores));
    return write_summaries(summaries, model.features);
}

} // namespace

Model learn_isolation(const Dataset& data, const Options& options, Workers& workers) {
    const Schema& schema = data.schema;
    if (schema.rows < 2 || schema.domains.empty()) {
        throw Error(Fault::NoData, "an isolation forest needs two rows and a feature at least",
                    "Check the source's conditions, and the columns that are left out.");
    }
    Model model;
    model.algorithm = algorithm_name(options.algorithm);
    model.target = {"anomaly_score", Type::Double, Task::Regression, {}};
    model.weight_column = schema.weight_column;
    for (const Domain& domain : schema.domains) {
        model.features.push_back(domain.feature);
    }
    model.options = options.json;
    model.aggregation = Aggregation::Sum;
    model.link = Link::Log;
    model.base = {0};
    model.unseen = Unseen::Typical;
    model.has_errors = false;

    const RowSampler sampler(data, options.seed, workers);
    const auto rows =
        static_cast<std::size_t>(std::max(2.0, std::min(schema.real_weight() + 0.5, 1e9)));
    const std::size_t count = std::min(options.max_samples, rows);
    const double per_length =
        -std::numbers::ln2 / usual_path_length(count) / static_cast<double>(options.trees);
    {
        SizeGuard guard(model, {options.trees}, 0, workers);
        while (model.trees.size() < options.trees) {
            const std::size_t first = model.trees.size();
            const std::size_t batch = std::min(8 * workers.size(), options.trees - first);
            guard.add(
                grow_trees(batch, batch, workers, [&](std::size_t i, std::size_t, Workers& own) {
                    own.checkpoint();
                    std::vector<Row> sample =
                        sampler.sample(count, draw(options.seed, first + i, 0));
                    Tree tree =
                        grow_isolation_tree(data, sample, {options.seed, first + i, options.trees});
                    for (Node& node : tree.nodes) {
                        node.value = to_digits(node.value * per_length, leaf_digits);
                    }
                    return tree;
                }));
        }
    }
    model.summaries = isolation_summaries(
        model, data, sampler.sample(std::min<std::size_t>(rows, 2000), options.seed), workers);
    drop_untested_parts(model);
    return model;
}

} // namespace dt
