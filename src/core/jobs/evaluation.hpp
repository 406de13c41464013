// One call of evaluate or confusion_matrix.
#pragma once

#include <deque>

#include "core/evaluate/class_scores.hpp"
#include "core/evaluate/distinct_values.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/jobs/judging_job.hpp"

namespace dt {

class Evaluation final : public JudgingJob {
public:
    enum class Report : std::uint8_t {
        Metrics,   // metric, class, value, subgroup
        Confusion, // actual, predicted, count
    };

    // `options` is a JSON object.
    Evaluation(std::vector<SourceColumn> source, const SharedModel& model, Report report,
               std::string_view options = "{}");

    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    // Rows that end whole at a leaf are first added up by leaf and class, which is quicker.
    struct Arrival {
        NodeId leaf;
        std::uint32_t actual;
        double weight;
    };
    struct Subgroup {
        ClassScores classes;
        NumberScores numbers = {};
        Dictionary arrival_keys = {};
        Buffer<Arrival> arrivals = {};

        void add(Arrival arrival);
    };

    Subgroup& subgroup_of(std::span<const ColumnBatch> batch, std::size_t row);
    void add_forecast(Subgroup& subgroup, Prediction& prediction, std::uint32_t actual,
                      double weight, const Workers& workers);
    void list_metrics(std::uint32_t subgroup, ResultSet& result_set, const Workers& workers);
    [[nodiscard]] ResultSet list_confusion() const;

    Report report_;
    std::optional<DistinctValues> by_; // It numbers the subgroups, by the last of the features.
    std::deque<Subgroup> subgroups_;

    // The weight of each pair of actual and predicted class that has any.
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, double, std::less<>, memory::Metered<std::pair<const Pair, double>>> confusion_;
};

} // namespace dt
