// The part of a report that says which features matter, and how.
#pragma once

#include "core/base/json.hpp"
#include "core/evaluate/row_sample.hpp"
#include "core/predict/compiled_model.hpp"

namespace dt::report {

// It keeps a sample of the rows, and runs importance and partial_dependence on that.
class FeatureFigures {
public:
    FeatureFigures(const Roles& roles, SharedModel model, std::optional<std::uint32_t> label);

    // The batch must be filtered.
    void append(std::span<const ColumnBatch> batch) { sample_.append(batch); }

    // Adds the members "importance" and "dependence".
    void write(JsonObject& data, Workers& workers) const;

private:
    [[nodiscard]] ResultSet importance(Workers& workers) const;
    [[nodiscard]] std::string dependence_json(const std::string& name, Workers& workers) const;
    [[nodiscard]] std::size_t dependence_rows() const;

    std::vector<SourceColumn> source_;
    SharedModel shared_;
    std::optional<std::uint32_t> label_;
    std::size_t predictions_; // about the most that either of the two may make
    RowSample sample_;
};

} // namespace dt::report
