// The operators that encode categories and fill in missing values, and what they say about NULL.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"
#include "core/foreign/refusals.hpp"
#include "core/import/onnx/operand.hpp"

namespace dt::onnx::reading {
namespace {

Buffer<double> values_of(const Tensor& tensor, Terms& terms) {
    Buffer<double> values = tensor.numbers;
    for (const std::string_view text : tensor.strings) {
        values.push_back(terms.number_of_string(text));
    }
    return values;
}

// Runtimes differ in which of two equal keys they use.
Buffer<double> keys_of(const Call& call, const Tensor& tensor) {
    const bool is_text = call.input(0).type == ElementType::String;
    if (tensor.size() == 0 || is_text != (tensor.type == ElementType::String)) {
        call.op.refuse("without keys of its input's type");
    }
    call.terms.budget().earn_for_values(tensor.size());
    Buffer<double> keys = values_of(tensor, call.terms);
    Buffer<double> sorted = keys;
    std::erase_if(sorted, [](double key) { return std::isnan(key); });
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        call.op.refuse(
            concat("that lists ",
                   is_text ? in_quotes(call.terms.string_of_number(*twice)) : number_text(*twice),
                   " twice"));
    }
    return keys;
}

// Returns null unless the term is a column as it came in, or a cast of it.
InputColumn* bare_column(Terms& terms, TermId id) {
    const Term& term = terms[id];
    return term.form == Term::Form::Copy && !term.has_keys ? &terms.columns()[term.column]
                                                           : nullptr;
}

// scikit-learn lists a missing category last, and skl2onnx writes it as Python prints it.
void note_missing_category(const Tensor& keys, TermId cell, Terms& terms) {
    InputColumn* column = bare_column(terms, cell);
    const std::string_view last = keys.strings.empty() ? "" : keys.strings.back();
    if (column != nullptr && std::isnan(column->null) &&
        (last == "nan" || last == "None" || last == "<NA>")) {
        column->null = terms.number_of_string(last);
    }
}

// Strings and integers have no NaN, so NULL is what their imputer looks for.
void note_imputed(double missing, TermId cell, Terms& terms) {
    if (InputColumn* column = bare_column(terms, cell);
        column != nullptr && !has_fractions(column->type)) {
        column->null = missing;
    }
}

// Its fill is NaN. scikit-learn drops the column and the file keeps it, so later ones are shifted.
[[noreturn]] void refuse_empty_column() {
    refuse_unsupported("an imputer of a column that had no values in training",
                       "Leave that column out, or train with keep_empty_features=True.");
}

LookUpTable table_of(const Buffer<double>& keys, const Buffer<double>& values, double fallback) {
    LookUpTable table{{}, fallback, fallback};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (std::isnan(keys[i])) {
            table.for_nan = values[i];
        } else {
            table.entries.push_back({keys[i], values[i]});
        }
    }
    std::ranges::sort(table.entries, {}, &LookUpTable::Entry::key);
    return table;
}

double fallback_of(const Call& call, ElementType type) {
    const bool is_text = type == ElementType::String;
    const Tensor given =
        call.op.any_of({"default_tensor", is_text               ? "default_string"
                                          : has_fractions(type) ? "default_float"
                                                                : "default_int64"});
    if (given.size() > 0) {
        return values_of(given, call.terms).front();
    }
    return is_text ? call.terms.number_of_string("_Unused") : has_fractions(type) ? 0 : -1;
}

} // namespace

Operand run_label_encoder(const Call& call) {
    Terms& terms = call.terms;
    const Tensor listed =
        call.op.any_of({"keys_strings", "keys_int64s", "keys_floats", "keys_tensor"});
    const Tensor results =
        call.op.any_of({"values_strings", "values_int64s", "values_floats", "values_tensor"});
    const Buffer<double> keys = keys_of(call, listed);
    const Buffer<double> values = values_of(results, terms);
    if (values.size() != keys.size()) {
        call.op.refuse_malformed("has different numbers of keys and values");
    }
    const double fallback = fallback_of(call, results.type);
    // This is how skl2onnx finds the strings that an imputer replaces.
    const bool finds_missing = listed.strings.size() == 1 && results.type == ElementType::Int64 &&
                               values[0] == 1 && fallback == 0;
    LookUpTable entries = table_of(keys, values, fallback);
    if (call.op.opset < 4) { // ONNX Runtime finds the key NaN only from then on.
        entries.for_nan = fallback;
    }
    const std::uint32_t table = terms.add_table(std::move(entries));
    return with_each_cell(call.input(0), results.type, terms,
                          [&](TermId cell, std::size_t /*place*/) {
                              if (finds_missing) {
                                  note_imputed(keys[0], cell, terms);
                              }
                              note_missing_category(listed, cell, terms);
                              return terms.look_up(cell, table);
                          });
}

Operand run_one_hot_encoder(const Call& call) {
    Terms& terms = call.terms;
    const Operand& data = call.input(0);
    const Tensor listed = call.op.any_of({"cats_strings", "cats_int64s"});
    const Buffer<double> keys = keys_of(call, listed);
    const bool refuses_unseen = call.op.number("zeros", 1) == 0;
    std::vector<std::size_t> dims = data.dims;
    dims.push_back(keys.size());
    Operand result = shaped(ElementType::Float, data.has_rows, std::move(dims), terms.budget());
    for (TermId cell : data.cells) {
        note_missing_category(listed, cell, terms);
        if (refuses_unseen && terms[cell].form == Term::Form::Copy) {
            terms.columns()[terms[cell].column].refuses_unseen = true;
        }
        if (has_fractions(data.type)) {
            cell = terms.compute(Term::Step::Truncate, cell, 0, ElementType::Int64);
        }
        for (const double key : keys) {
            result.cells.push_back(terms.equal(cell, key));
        }
    }
    return result;
}

Operand run_imputer(const Call& call) {
    Terms& terms = call.terms;
    const Operand& data = call.input(0);
    if (data.type == ElementType::String) {
        call.op.refuse_malformed("is given strings");
    }
    const bool is_whole = !has_fractions(data.type);
    const Buffer<double> fills =
        call.op.numbers(is_whole ? "imputed_value_int64s" : "imputed_value_floats");
    check_broadcast(call.op, fills.size(), data);
    if (std::ranges::any_of(fills,
                            [](double fill) { return std::isnan(fill) || fill == -0x1p63; })) {
        refuse_empty_column();
    }
    double missing = call.op.number(is_whole ? "replaced_value_int64" : "replaced_value_float", 0);
    if (is_whole && missing == -0x1p63) { // skl2onnx has cast NaN to an integer.
        missing = not_a_number;
    }
    return with_each_cell(data, data.type, terms, [&](TermId cell, std::size_t place) {
        note_imputed(missing, cell, terms);
        const TermId is_missing = terms.equal(cell, missing);
        return terms.where(is_missing, terms.constant(fills[place % fills.size()]), cell);
    });
}

Operand run_where(const Call& call) {
    const Operand& condition = call.input(0);
    if (call.input(2).type == ElementType::String &&
        std::isnan(call.terms[call.input(1).cells.front()].constant)) {
        refuse_empty_column();
    }
    if (condition.type != ElementType::Bool || call.input(1).type != call.input(2).type) {
        call.op.refuse_malformed("has inputs of the wrong types");
    }
    for (const Operand* choice : {&call.input(1), &call.input(2)}) {
        if (!choice->has_rows) {
            check_broadcast(call.op, *choice, condition);
        } else if (!condition.has_rows || choice->dims != condition.dims) {
            call.op.refuse("on tensors of different shapes");
        }
    }
    std::size_t next = 0;
    const auto cell_of = [&](std::size_t input, std::size_t index) {
        return call.input(input).cells[index % call.input(input).cells.size()];
    };
    return with_each_cell(condition, call.input(1).type, call.terms,
                          [&](TermId cell, std::size_t /*place*/) {
                              const std::size_t index = next++;
                              return call.terms.where(cell, cell_of(1, index), cell_of(2, index));
                          });
}

} // namespace dt::onnx::reading
