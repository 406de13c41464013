// One pass over some of a table's rows, wherever they are: a request goes in, and an answer comes
// out. The answers for all parts of the table merge into that for the whole, in any order.
#pragma once

#include "core/data/row_filter.hpp"
#include "core/engine/passes/bin_mapper.hpp"
#include "core/engine/passes/binned_rows.hpp"
#include "core/engine/passes/histogram_batch.hpp"
#include "core/engine/passes/row_totals.hpp"
#include "core/engine/passes/sketch.hpp"
#include "core/engine/score.hpp"

namespace dt {

// Throws unless the number is this build's. Raise `protocol` with any change to the wire format.
void check_protocol(std::uint32_t number);
constexpr std::uint32_t protocol = std::endian::native == std::endian::little ? 7 : 1007;

// A request with a plan asks for a sketch. Any other has a mapper, and asks for histograms, for
// a slice of the binned rows, or for the score of a model.
struct Request {
    RowFormat format;
    std::optional<SketchPlan> plan;
    std::optional<BinMapper> mapper;
    std::size_t chunk_rows = 1;
    std::optional<HistogramRequest> histogram_request;
    std::string model;
    std::optional<RowSlice> slice = {};

    template <class Wire>
    void fields(Wire& wire) {
        std::uint32_t number = protocol;
        wire(number);
        check_protocol(number);
        wire(format, plan, mapper, chunk_rows, histogram_request, model, slice);
    }
};

struct Answer {
    RowCounts rows;
    Sketch sketch;
    HistogramBatch counts;
    ScoreSums score;
    BinnedRows binned;

    void merge(Answer other);

    template <class Wire>
    void fields(Wire& wire) {
        wire(rows, sketch, counts, score, binned);
    }
};

class Pass {
public:
    static constexpr std::size_t most_chunk_rows = 65'536;

    // Checks the request, which anyone may have written.
    Pass(Request request, const Workers& workers);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;

    [[nodiscard]] std::vector<WantedColumn> wanted() const {
        return request_.format.roles().wanted();
    }

    [[nodiscard]] const RowFormat& format() const { return request_.format; }

    // Takes the wanted columns, in that order, and may overwrite them.
    void append(std::span<ColumnBatch> batch);
    Answer finish();

private:
    void check_model() const;
    void append_to_slice(std::span<ColumnBatch> batch, const RowSlice& slice);
    void empty_chunk();

    Request request_;
    const Workers& workers_;
    RowFilter filter_;
    std::optional<Sketcher> sketcher_;
    std::optional<Chunk> chunk_;
    std::optional<BatchCounter> counter_;
    Model model_;
    std::optional<Predictor> predictor_;
    ScoreSums score_;
    std::optional<RepeatFinder> repeats_;
    BinnedRows binned_;
    RowTotals totals_;
};

} // namespace dt
