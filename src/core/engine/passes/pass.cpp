#include "core/engine/passes/pass.hpp"

#include "core/base/text.hpp"
#include "core/model/model_json.hpp"

namespace dt {

void check_protocol(std::uint32_t number) {
    if (number != protocol) {
        throw Error(Fault::Unsupported,
                    concat("the request for a pass is in protocol ", number,
                           ", but this build of decision_tree speaks ", protocol),
                    "Install the same version of decision_tree on every server.");
    }
}

void Answer::merge(Answer other) {
    rows = {rows.seen + other.rows.seen, rows.with_target + other.rows.with_target,
            rows.used + other.rows.used, rows.with_lost_events + other.rows.with_lost_events,
            rows.given_weight};
    rows.given_weight.merge(other.rows.given_weight);
    sketch.merge(other.sketch);
    dt::merge(counts, std::move(other.counts));
    score.merge(other.score);
    binned.merge(std::move(other.binned));
}

Pass::Pass(Request request, const Workers& workers)
    : request_(std::move(request)), workers_(workers), filter_(request_.format.roles()) {
    const RowFormat& format = request_.format;
    format.check();
    if (request_.plan) {
        sketcher_.emplace(format, *request_.plan);
        return;
    }
    require_sound(request_.mapper && request_.chunk_rows > 0 &&
                  request_.chunk_rows <= most_chunk_rows);
    const BinMapper& mapper = request_.mapper.value();
    mapper.check(format);
    const Chunk& chunk =
        chunk_.emplace(mapper.schema(format), mapper.has_weights, request_.chunk_rows);
    if (request_.slice) {
        request_.slice->check();
        repeats_.emplace(chunk.row_bytes(), request_.slice->most_bytes);
    } else if (request_.histogram_request) {
        request_.histogram_request->check(chunk.data().schema);
        counter_.emplace(*request_.histogram_request, chunk, workers);
    } else {
        model_ = read_model(std::exchange(request_.model, {}));
        check_model();
        predictor_.emplace(model_);
    }
}

void Pass::check_model() const {
    const Schema& schema = chunk_.value().data().schema;
    require_sound(model_.target.task == schema.target.task &&
                  std::ranges::equal(model_.features, schema.domains,
                                     [](const Feature& feature, const Domain& domain) {
                                         return feature.ordered == domain.feature.ordered &&
                                                (feature.ordered ||
                                                 feature.categories.size() == domain.levels);
                                     }));
}

void Pass::append(std::span<ColumnBatch> batch) {
    filter_.apply(batch);
    request_.format.derive_features(batch);
    if (sketcher_) {
        sketcher_->append(batch, workers_);
    } else if (request_.slice) {
        append_to_slice(batch, *request_.slice);
    } else {
        request_.mapper.value().append(request_.format, batch, chunk_.value(),
                                       [this] { empty_chunk(); });
    }
}

void Pass::append_to_slice(std::span<ColumnBatch> batch, const RowSlice& slice) try {
    if (binned_.state == BinnedRows::State::Whole) {
        slice.select(request_.format, batch);
        request_.mapper.value().append(request_.format, batch, chunk_.value(),
                                       [this] { empty_chunk(); });
    }
} catch (const Error& error) {
    if (error.fault() != Fault::RowsChanged && error.fault() != Fault::MemoryLimit) {
        throw;
    }
    chunk_.value().resize(0);
    binned_.give_up(error.fault() == Fault::RowsChanged ? BinnedRows::State::Changed
                                                        : BinnedRows::State::TooLarge);
}

void Pass::empty_chunk() {
    Chunk& chunk = chunk_.value();
    if (repeats_) {
        repeats_->add(chunk, binned_);
    } else if (counter_) {
        totals_.add(chunk.data());
        counter_->add(all_cases(chunk.data()));
    } else {
        totals_.add(chunk.data());
        score_.merge(
            score_rows(predictor_.value(), chunk.data(), 0, chunk.rows(), nullptr, workers_));
    }
    chunk.resize(0);
}

Answer Pass::finish() {
    if (chunk_ && chunk_->rows() > 0) {
        empty_chunk();
    }
    if (repeats_) {
        repeats_->finish(binned_);
    }
    return {filter_.counts(), sketcher_ ? sketcher_->finish(workers_) : Sketch{},
            counter_ ? counter_->finish() : HistogramBatch{}, score_, std::move(binned_)};
}

} // namespace dt
