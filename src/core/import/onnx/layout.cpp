// The operators that select, join and reshape columns.
#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "core/foreign/refusals.hpp"
#include "core/import/onnx/operand.hpp"

namespace dt::onnx::reading {
namespace {

// Returns the place in `dims` of an axis, which may count from the end.
std::size_t place_of_axis(const Operator& op, const Operand& operand, double axis) {
    const std::size_t rank = operand.rank();
    const std::size_t place = position(axis < 0 ? axis + rank : axis, rank, "axes");
    if (!operand.has_rows || place == 0) {
        op.refuse("on anything but the columns of a row");
    }
    return place - 1;
}

std::size_t product(std::span<const std::size_t> dims) {
    return std::accumulate(dims.begin(), dims.end(), std::size_t{1}, std::multiplies());
}

void append_cells(const Operand& from, std::size_t first, std::size_t count, Operand& to) {
    const auto cells = std::span(from.cells).subspan(first, count);
    to.cells.insert(to.cells.end(), cells.begin(), cells.end());
}

// The axis is replaced by `new_dims`, which the indices fill.
Operand selected(const Call& call, std::size_t axis, const std::vector<std::size_t>& new_dims) {
    const Operand& data = call.input(0);
    const Buffer<double> indices = call.constants(1);
    std::vector<std::size_t> dims = data.dims;
    dims.insert(dims.erase(dims.begin() + axis), new_dims.begin(), new_dims.end());
    Operand result = shaped(data.type, true, std::move(dims), call.terms.budget());
    const std::size_t length = data.dims[axis];
    const std::size_t inner = product(std::span(data.dims).subspan(axis + 1));
    for (std::size_t start = 0; start < data.cells.size(); start += length * inner) {
        for (const double index : indices) {
            const std::size_t place =
                position(index < 0 ? index + length : index, length, "columns");
            append_cells(data, start + place * inner, inner, result);
        }
    }
    return result;
}

Operand in_shape(const Call& call, std::vector<std::size_t> dims) {
    const Operand& data = call.input(0);
    Operand result = shaped(data.type, data.has_rows, std::move(dims), call.terms.budget());
    if (product(result.dims) != data.cells.size()) {
        call.op.refuse("that mixes rows");
    }
    result.cells = data.cells;
    return result;
}

} // namespace

Operand run_identity(const Call& call) {
    return in_shape(call, call.input(0).dims);
}

Operand run_gather(const Call& call) {
    return selected(call, place_of_axis(call.op, call.input(0), call.op.number("axis", 0)),
                    call.input(1).dims);
}

Operand run_array_feature_extractor(const Call& call) {
    return selected(call, place_of_axis(call.op, call.input(0), -1), {call.input(1).cells.size()});
}

Operand run_concat(const Call& call) {
    const Operand& first = call.input(0);
    const std::size_t axis = place_of_axis(call.op, first, call.op.number("axis", 1));
    std::vector<std::size_t> dims = first.dims;
    std::size_t length = 0;
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
        const Operand& part = call.input(i);
        if (!part.has_rows) {
            call.op.refuse("of columns and constants");
        }
        dims[axis] = part.rank() == first.rank() ? part.dims[axis] : 0;
        if (part.dims != dims || part.type != first.type) {
            call.op.refuse_malformed("joins tensors of different types or shapes");
        }
        length += dims[axis];
    }
    dims[axis] = length;
    Operand result = shaped(first.type, true, std::move(dims), call.terms.budget());
    const std::size_t outer = product(std::span(first.dims).first(axis));
    for (std::size_t block = 0; block < outer; ++block) {
        for (const Operand* part : call.inputs) {
            const std::size_t count = part->cells.size() / outer;
            append_cells(*part, block * count, count, result);
        }
    }
    return result;
}

// It joins its inputs as floats. A runtime would pad or cut one whose width is not as listed.
Operand run_feature_vectorizer(const Call& call) {
    Terms& terms = call.terms;
    const Buffer<double> widths = call.op.numbers("inputdimensions");
    std::size_t total = 0;
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
        const Operand& part = call.input(i);
        if (!part.has_rows || part.type == ElementType::String || part.type == ElementType::Bool) {
            call.op.refuse("on anything but columns of numbers");
        }
        if (widths.size() != call.inputs.size() ||
            widths[i] != static_cast<double>(part.cells.size())) {
            call.op.refuse("with inputdimensions that do not match its columns");
        }
        total += part.cells.size();
    }
    Operand result = shaped(ElementType::Float, true, {total}, terms.budget());
    for (const Operand* part : call.inputs) {
        for (const TermId cell : part->cells) {
            // skl2onnx casts all columns to the type of the first, which scikit-learn does not.
            if (terms[cell].step == Term::Step::Truncate) {
                refuse_unsupported("a pipeline whose file cuts fractions off its columns",
                                   "Convert it with a sample row whose numbers are all float32.");
            }
            result.cells.push_back(terms.compute(Term::Step::Convert, cell, 0, ElementType::Float));
        }
    }
    return result;
}

Operand run_flatten(const Call& call) {
    if (!call.input(0).has_rows || call.op.number("axis", 1) != 1) {
        call.op.refuse("that mixes rows");
    }
    return in_shape(call, {call.input(0).cells.size()});
}

// The first size is that of the rows whatever it says, if the others make up one row.
Operand run_reshape(const Call& call) {
    const Operand& data = call.input(0);
    const Buffer<double> shape = call.constants(1);
    if (!data.has_rows) {
        call.op.refuse("on a constant");
    }
    std::vector<std::size_t> dims;
    std::size_t open = 0;
    for (std::size_t i = 1; i < shape.size(); ++i) {
        if (shape[i] == -1 && shape[0] == 0 && open == 0) {
            open = i;
            dims.push_back(1);
        } else if (shape[i] == 0 && i <= data.dims.size()) {
            dims.push_back(data.dims[i - 1]);
        } else if (shape[i] >= 1 && shape[i] <= static_cast<double>(data.cells.size())) {
            dims.push_back(static_cast<std::size_t>(shape[i]));
        } else {
            call.op.refuse("that mixes rows");
        }
    }
    if (open > 0) {
        dims[open - 1] = data.cells.size() / std::max<std::size_t>(product(dims), 1);
    }
    return in_shape(call, std::move(dims));
}

} // namespace dt::onnx::reading
