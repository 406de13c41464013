// Turns the inputs into one matrix of doubles, which the splits compare without any rounding.
//
// It has a column for each tested feature. A category is its position, and an unknown is NaN.
#pragma once

#include <vector>

#include "core/render/onnx/inputs.hpp"

namespace dt::onnx::writer {

class FeatureMatrix {
public:
    FeatureMatrix(Graph& graph, const Model& model, const Inputs& inputs);

    [[nodiscard]] const Name& name() const { return name_; }
    [[nodiscard]] std::int64_t width() const { return width_; }
    [[nodiscard]] std::uint32_t column_of(std::uint32_t feature) const { return columns_[feature]; }

    // A value is at most `bound`, which the model must name, just if its cell is at most this.
    [[nodiscard]] double threshold(std::uint32_t feature, Point bound) const;
    // That takes RegexFullMatch, which only newer runtimes have.
    [[nodiscard]] bool checks_padding() const { return checks_padding_; }

private:
    const Model* model_;
    Name name_;
    std::int64_t width_ = 0;
    std::vector<std::uint32_t> columns_;
    // Where a double cannot hold all of a feature's thresholds, a cell is its rank among these.
    std::vector<Integers> wide_thresholds_;
    bool checks_padding_ = false;
};

} // namespace dt::onnx::writer
