// A tensor before the trees, and the operators that work on such tensors.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/import/onnx/graph.hpp"
#include "core/import/onnx/terms.hpp"

namespace dt::onnx::reading {

struct Operand {
    ElementType type = ElementType::Float;
    bool has_rows = false;         // Its first axis runs over the rows. Otherwise it is a constant.
    std::vector<std::size_t> dims; // without that axis
    Buffer<TermId> cells;          // of one row, and never none

    [[nodiscard]] std::size_t rank() const { return dims.size() + (has_rows ? 1 : 0); }
};

// One use of an operator. An input that is left out is null.
struct Call {
    const Operator& op;
    std::span<const Operand* const> inputs;
    Terms& terms;

    [[nodiscard]] bool has(std::size_t index) const;
    [[nodiscard]] const Operand& input(std::size_t index) const;
    [[nodiscard]] Buffer<double> constants(std::size_t index) const;
};

// Throws if the shape is empty or too large. The cells are reserved, and left for the caller to
// add.
Operand shaped(ElementType type, bool has_rows, std::vector<std::size_t> dims, Budget& budget);
Operand constant_operand(const Tensor& tensor, Terms& terms);

// `width` stands in for one that the file leaves open, unless it is 0.
Operand input_operand(const GraphInput& input, bool is_alone, std::size_t width, Terms& terms);

// These move cells about.
Operand run_array_feature_extractor(const Call& call);
Operand run_concat(const Call& call);
Operand run_feature_vectorizer(const Call& call);
Operand run_flatten(const Call& call);
Operand run_gather(const Call& call);
Operand run_identity(const Call& call);
Operand run_reshape(const Call& call);

// These change each number.
Operand run_arithmetic(const Call& call);
Operand run_cast(const Call& call);
Operand run_clip(const Call& call);
Operand run_scaler(const Call& call);

// These look for certain values.
Operand run_imputer(const Call& call);
Operand run_label_encoder(const Call& call);
Operand run_one_hot_encoder(const Call& call);
Operand run_where(const Call& call);

// Returns an operand of the same shape, with `change(cell, place on the last axis)` for each cell.
template <class Change>
Operand with_each_cell(const Operand& operand, ElementType type, Terms& terms, Change change) {
    Operand result = shaped(type, operand.has_rows, operand.dims, terms.budget());
    const std::size_t last = operand.dims.empty() ? 1 : operand.dims.back();
    for (const TermId cell : operand.cells) {
        result.cells.push_back(change(cell, result.cells.size() % last));
    }
    return result;
}

// Throws unless there is one item, or one for each place on the operand's last axis.
void check_broadcast(const Operator& op, std::size_t items, const Operand& operand);

// The same for a constant tensor.
void check_broadcast(const Operator& op, const Operand& constant, const Operand& operand);

} // namespace dt::onnx::reading
