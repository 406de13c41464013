// One call of partial_dependence: the mean prediction with one column set to each of its values.
#pragma once

#include "core/evaluate/saved_rows.hpp"
#include "core/jobs/job.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt {

// Its result is value, prediction.
class PartialDependence final : public ScanJob {
public:
    PartialDependence(std::vector<SourceColumn> source, SharedModel model,
                      const std::string& feature, const std::optional<std::string>& class_name);

    [[nodiscard]] std::vector<WantedColumn> wanted() const override {
        return rows_.roles().wanted();
    }
    void append(std::span<ColumnBatch> batch, Workers& /*workers*/) override {
        rows_.append(batch);
    }
    ResultSet run(Workers& workers) override;

private:
    struct Setting {
        Value value;
        std::optional<std::string> text;
    };
    [[nodiscard]] std::vector<Setting> settings_in(std::span<const Row> sample) const;

    SharedModel shared_;
    const Predictor& predictor_ = shared_->predictor;
    std::uint32_t feature_;
    std::optional<std::uint32_t> label_;
    SavedRows rows_; // The feature's column comes after the model's inputs.
};

} // namespace dt
