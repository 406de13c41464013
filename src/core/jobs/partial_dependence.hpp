// One call of partial_dependence: the mean prediction with one column set to each of its values.
#pragma once

#include "core/evaluate/saved_rows.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

// Its result is value, prediction.
class PartialDependence final : public ScanJob {
public:
    static constexpr std::size_t usual_rows = 10'000;
    static constexpr std::size_t most_values = 50;

    struct Effect {
        std::optional<std::string> value;
        std::size_t rows = 0;       // those of the sample that have the value
        std::size_t rows_up_to = 0; // with those that have a lower one
        double prediction = 0;
    };

    // The means are over a sample of `most_rows`.
    PartialDependence(std::vector<SourceColumn> source, SharedModel model,
                      const std::string& feature, const std::optional<std::string>& class_name,
                      std::size_t most_rows = usual_rows);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override {
        return rows_.roles().wanted();
    }
    void append(std::span<ColumnBatch> batch, Workers& /*workers*/) override {
        rows_.append(batch);
    }
    ResultSet run(Workers& workers) override;

    // This is run() for a caller in the core. The values ascend, and NULL is last.
    std::vector<Effect> effects(Workers& workers);

private:
    struct Setting {
        Value value;
        Effect effect;
    };
    [[nodiscard]] std::vector<Setting> settings_in(std::span<const Row> sample) const;

    SharedModel shared_;
    const Predictor& predictor_ = shared_->predictor;
    std::uint32_t feature_;
    std::optional<std::uint32_t> label_;
    std::size_t most_rows_;
    SavedRows rows_; // The feature's column comes after the model's inputs.
};

} // namespace dt
