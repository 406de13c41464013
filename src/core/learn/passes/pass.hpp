// One pass over some of a table's rows, wherever they are: a request goes in, and an answer comes
// out. The answers for all parts of the table merge into that for the whole, in any order.
#pragma once

#include "core/data/row_filter.hpp"
#include "core/learn/passes/census.hpp"
#include "core/learn/passes/coding.hpp"
#include "core/learn/passes/survey.hpp"
#include "core/learn/training_score.hpp"

namespace dt {

// Throws unless it is this build's. To be raised with any change to what travels.
void check_protocol(std::uint32_t number);
constexpr std::uint32_t protocol = std::endian::native == std::endian::little ? 1 : 1001;

// With a plan it is a survey. Otherwise it has a coding, and is a census or scores a model.
struct Request {
    RowFormat format;
    std::optional<SurveyPlan> plan;
    std::optional<Coding> coding;
    std::size_t chunk_rows = 1;
    std::optional<Itinerary> itinerary;
    std::string model;

    template <class Wire>
    void fields(Wire& wire) {
        std::uint32_t number = protocol;
        wire(number);
        check_protocol(number);
        wire(format, plan, coding, chunk_rows, itinerary, model);
    }
};

struct Answer {
    RowCounts rows;
    Survey survey;
    Census census;
    ScoreSums score;

    void merge(Answer other);

    template <class Wire>
    void fields(Wire& wire) {
        wire(rows, survey, census, score);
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
    void check_totals(const Dataset& data);
    void empty_chunk();

    Request request_;
    const Workers& workers_;
    RowFilter filter_;
    std::optional<Surveyor> surveyor_;
    std::optional<Chunk> chunk_;
    std::optional<CensusTaker> taker_;
    Model model_;
    std::optional<Predictor> predictor_;
    ScoreSums score_;

    // Of the rows so far; the last two are of a scaled numeric target.
    double weight_ = 0;
    double deviations_ = 0;
    double squares_ = 0;
};

} // namespace dt
