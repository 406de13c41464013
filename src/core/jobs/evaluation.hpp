// One call of evaluate or confusion_matrix. It keeps no rows.
#pragma once

#include <map>

#include "core/data/row_filter.hpp"
#include "core/evaluate/batch_inputs.hpp"
#include "core/evaluate/class_scores.hpp"
#include "core/evaluate/model_columns.hpp"
#include "core/evaluate/number_scores.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

class Evaluation final : public ScanJob {
public:
    enum class Report : std::uint8_t {
        Metrics,   // metric, class, value
        Confusion, // actual, predicted, count
    };

    Evaluation(std::vector<SourceColumn> source, SharedModel model, Report report);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override { return roles_.wanted(); }
    void append(std::span<ColumnBatch> batch, Workers& workers) override;
    ResultSet run(Workers& workers) override;

private:
    // Rows that end whole at a leaf are first added up by leaf and class, which is quicker.
    struct Arrival {
        NodeId leaf;
        std::uint32_t actual;
        double weight;
    };

    std::uint32_t actual_class(const ColumnBatch& target, std::size_t row);
    void add_arrival(Arrival arrival);
    void add_forecast(Prediction& prediction, std::uint32_t actual, double weight,
                      const Workers& workers);
    [[nodiscard]] ResultSet list_metrics(const Workers& workers);
    [[nodiscard]] ResultSet list_confusion() const;

    SharedModel shared_;
    const Model& model_ = shared_->model;
    const Predictor& predictor_ = shared_->predictor;
    Roles roles_;
    Report report_;
    RowFilter filter_{roles_};
    BatchInputs inputs_{predictor_, roles_, BatchInputs::Unreadable::IsError};

    // The model's classes, and then those that training never met.
    std::vector<std::string> classes_ = model_.target.classes;
    std::map<std::string, std::uint32_t> unseen_classes_; // by comparable text
    Dictionary spellings_;
    std::vector<std::uint32_t> class_of_spelling_;

    Dictionary arrival_keys_;
    Buffer<Arrival> arrivals_;

    // The weight of each pair of actual and predicted class that has any.
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, double, std::less<>, memory::Metered<std::pair<const Pair, double>>> confusion_;

    ClassScores class_scores_{classes_.size()};
    NumberScores number_scores_;
};

} // namespace dt
