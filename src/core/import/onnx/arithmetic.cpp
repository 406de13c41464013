// The operators that cast and scale numbers, each in the precision that ONNX Runtime uses.
#include <cmath>
#include <limits>

#include "core/base/text.hpp"
#include "core/import/onnx/operand.hpp"

namespace dt::onnx::reading {
namespace {

// Other constants could turn a known value into NaN, or all values into one.
void check_monotone(const Operator& op, Term::Step step, const Buffer<double>& constants) {
    for (const double constant : constants) {
        if (!std::isfinite(constant) || (constant == 0 && step != Term::Step::Add)) {
            op.refuse(concat("with the constant ", constant));
        }
    }
}

void check_fractions(const Operator& op, const Operand& operand) {
    if (!has_fractions(operand.type)) {
        op.refuse("on anything but floating-point numbers");
    }
}

double item_for(const Buffer<double>& constants, std::size_t place) {
    return constants[place % constants.size()];
}

// It has no fraction to lose, and its NULL must stay NaN for an imputer to find it.
bool is_cast_integer(Terms& terms, TermId id) {
    while (terms[id].step == Term::Step::Convert) {
        id = terms[id].operands[0];
    }
    return terms[id].step == Term::Step::Column &&
           !has_fractions(terms.columns()[terms[id].column].type);
}

} // namespace

Operand run_arithmetic(const Call& call) {
    const Operator& op = call.op;
    const bool commutes = op.type == "Add" || op.type == "Mul";
    const std::size_t second = commutes && call.input(1).has_rows ? 0 : 1;
    const Operand& data = call.input(1 - second);
    const Buffer<double> constants = call.constants(second);
    const Term::Step step = op.type == "Mul"   ? Term::Step::Multiply
                            : op.type == "Div" ? Term::Step::Divide
                                               : Term::Step::Add;
    check_fractions(op, data);
    check_broadcast(op, call.input(second), data);
    check_monotone(op, step, constants);
    const double sign = op.type == "Sub" ? -1 : 1;
    return with_each_cell(data, data.type, call.terms, [&](TermId cell, std::size_t place) {
        return call.terms.compute(step, cell, sign * item_for(constants, place), data.type);
    });
}

Operand run_scaler(const Call& call) {
    const Operand& data = call.input(0);
    const Buffer<double> offsets = call.op.numbers("offset");
    const Buffer<double> scales = call.op.numbers("scale");
    if (data.type == ElementType::String) {
        call.op.refuse_malformed("is given strings");
    }
    check_broadcast(call.op, offsets.size(), data);
    check_broadcast(call.op, scales.size(), data);
    check_monotone(call.op, Term::Step::Add, offsets);
    check_monotone(call.op, Term::Step::Multiply, scales);
    const ElementType within = data.type == ElementType::Double ? data.type : ElementType::Float;
    Terms& terms = call.terms;
    return with_each_cell(data, ElementType::Float, terms, [&](TermId cell, std::size_t place) {
        cell = data.type == within ? cell : terms.compute(Term::Step::Convert, cell, 0, within);
        cell = terms.compute(Term::Step::Add, cell, -item_for(offsets, place), within);
        return terms.compute(Term::Step::Multiply, cell, item_for(scales, place),
                             ElementType::Float);
    });
}

// Before opset 11 the bounds were attributes.
Operand run_clip(const Call& call) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Operand& data = call.input(0);
    check_fractions(call.op, data);
    const double low = call.has(1) ? call.constants(1).front() : call.op.number("min", -infinity);
    const double high = call.has(2) ? call.constants(2).front() : call.op.number("max", infinity);
    return with_each_cell(data, data.type, call.terms, [&](TermId cell, std::size_t /*place*/) {
        cell = call.terms.compute(Term::Step::AtLeast, cell, low, data.type);
        return call.terms.compute(Term::Step::AtMost, cell, high, data.type);
    });
}

Operand run_cast(const Call& call) {
    const Operand& data = call.input(0);
    const ElementType to =
        call.op.type == "CastLike" ? call.input(1).type : element_type(call.op.number("to", 0));
    if (to == data.type) {
        return run_identity(call);
    }
    if (to == ElementType::String || data.type == ElementType::String) {
        call.op.refuse("between strings and numbers");
    }
    if (to == ElementType::Uint8) {
        call.op.refuse("to uint8");
    }
    Terms& terms = call.terms;
    const bool truncates = has_fractions(data.type) && !has_fractions(to);
    return with_each_cell(data, to, terms, [&](TermId cell, std::size_t /*place*/) {
        return to == ElementType::Bool
                   ? terms.equal(terms.equal(cell, 0), 0)
                   : terms.compute(truncates && !is_cast_integer(terms, cell) ? Term::Step::Truncate
                                                                              : Term::Step::Convert,
                                   cell, 0, to);
    });
}

} // namespace dt::onnx::reading
