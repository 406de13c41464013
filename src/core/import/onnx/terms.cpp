#include "core/import/onnx/terms.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.hpp"
#include "core/foreign/refusals.hpp"
#include "core/import/onnx/tensor.hpp"

namespace dt::onnx::reading {
namespace {

// This bounds the recursion of `evaluate`. A pipeline takes about ten steps.
constexpr std::size_t most_steps = 200;
constexpr std::size_t bytes_of_map_entry = 64;

bool can_hold(Type type, double number) {
    return type == Type::Real      ? static_cast<float>(number) == number
           : type == Type::Integer ? number == std::trunc(number) && std::abs(number) < 0x1p63
           : type == Type::Boolean ? number == 0 || number == 1
                                   : !std::isnan(number);
}

double value_in(const LookUpTable& table, double key) {
    if (std::isnan(key)) {
        return table.for_nan;
    }
    const auto found = std::ranges::lower_bound(table.entries, key, {}, &LookUpTable::Entry::key);
    return found != table.entries.end() && found->key == key ? found->value : table.fallback;
}

} // namespace

TermId Terms::add(const Term& term) {
    check_count(term.size, most_steps, "steps for one input of its trees");
    budget_.spend(sizeof(Term));
    terms_.push_back(term);
    const auto id = static_cast<TermId>(terms_.size() - 1);
    if (term.column == Term::no_column) {
        terms_.back() = {.constant = evaluate(id, 0)};
    }
    return id;
}

Term Terms::after(Term::Step step, TermId operand) const {
    Term term = terms_[operand];
    term.step = step;
    term.is_single = false;
    term.operands = {operand};
    ++term.size;
    return term;
}

TermId Terms::constant(double value) {
    return add({.constant = value});
}

TermId Terms::column(std::string name, ElementType type) {
    check_count(columns_.size() + 1, limits::features, "or more features");
    charge(sizeof(InputColumn) + 2 * name.size());
    const Type own = type == ElementType::String   ? Type::Text
                     : type == ElementType::Bool   ? Type::Boolean
                     : type == ElementType::Float  ? Type::Real
                     : type == ElementType::Double ? Type::Double
                                                   : Type::Integer;
    columns_.push_back({.name = std::move(name), .type = type, .key_type = own});
    const TermId id = add({.step = Term::Step::Column,
                           .form = Term::Form::Copy,
                           .is_single = type == ElementType::Float,
                           .copy_type = own,
                           .column = static_cast<std::uint32_t>(columns_.size() - 1)});
    if (type == ElementType::Bool) {
        add_key(id, 0);
        add_key(id, 1);
        terms_[id].form = Term::Form::Flat; // It has no value but its keys.
        terms_[id].has_keys = true;
    }
    return id;
}

TermId Terms::compute(Term::Step step, TermId operand, double constant, ElementType result) {
    Term term = after(step, operand);
    term.constant = constant;
    term.is_single = result == ElementType::Float;
    if (step == Term::Step::Convert) {
        term.copy_type = term.is_single ? Type::Real : term.copy_type;
    } else if (step == Term::Step::Truncate) {
        term.copy_type = term.copy_type == Type::Double ? Type::Integer : term.copy_type;
    } else if (term.form == Term::Form::Copy) {
        term.form = Term::Form::Monotone;
    }
    return add(term);
}

bool Terms::add_key(TermId compared, double key) {
    const Term& term = terms_[compared];
    if (term.form == Term::Form::Flat || std::isnan(key)) {
        return false;
    }
    InputColumn& column = columns_[term.column];
    if (term.form == Term::Form::Monotone ||
        (!column.keys.empty() && column.key_type != term.copy_type)) {
        refuse_unsupported(
            concat("a test for equality on a scaled or rounded value of ", in_quotes(column.name)),
            "Encode the column's own values.");
    }
    budget_.spend(32);
    if (!can_hold(term.copy_type, key)) {
        return false;
    }
    column.key_type = term.copy_type;
    if (column.key_set.insert(key).second) {
        charge(bytes_of_map_entry);
        column.keys.push_back(key);
        check_count(column.keys.size(), limits::categories, "or more categories in a feature");
    }
    return true;
}

TermId Terms::equal(TermId operand, double key) {
    Term term = after(Term::Step::Equal, operand);
    term.has_keys |= add_key(operand, key);
    term.form = Term::Form::Flat;
    term.constant = key;
    return add(term);
}

std::uint32_t Terms::add_table(LookUpTable table) {
    tables_.push_back(std::move(table));
    return tables_.size() - 1;
}

TermId Terms::look_up(TermId operand, std::uint32_t table) {
    Term term = after(Term::Step::LookUp, operand);
    budget_.spend(tables_[table].entries.size());
    for (const LookUpTable::Entry& entry : tables_[table].entries) {
        term.has_keys |= add_key(operand, entry.key);
    }
    term.form = Term::Form::Flat;
    term.table = table;
    term.size += 3; // A search costs about as much as four steps.
    return add(term);
}

TermId Terms::where(TermId condition, TermId if_true, TermId if_false) {
    Term term{.step = Term::Step::Where, .operands = {condition, if_true, if_false}};
    for (const TermId id : term.operands) {
        const Term& part = terms_[id];
        term.size += part.size;
        if (part.is_constant()) {
            continue;
        }
        const bool varies = part.form != Term::Form::Flat;
        if ((term.column != Term::no_column && term.column != part.column) ||
            (varies && (id == condition || term.form != Term::Form::Flat))) {
            refuse_unsupported("the ONNX operator \"Where\" between different inputs",
                               "Compute that feature in SQL.");
        }
        term.column = part.column;
        term.has_keys |= part.has_keys;
        if (varies) {
            term.form = part.form;
            term.copy_type = part.copy_type;
        }
    }
    return add(term);
}

// Rounding the double result of an operation on floats gives the float result exactly.
double Terms::evaluate(TermId id, double input) const {
    using enum Term::Step;
    const Term& term = terms_[id];
    double value = term.step == Constant ? term.constant
                   : term.step == Column ? input
                                         : evaluate(term.operands[0], input);
    switch (term.step) {
    case Constant:
    case Column:
    case Convert:
        break;
    case Truncate:
        value = std::isnan(value) ? -0x1p63 : std::trunc(value);
        break;
    case Add:
        value += term.constant;
        break;
    case Multiply:
        value *= term.constant;
        break;
    case Divide:
        value /= term.constant;
        break;
    case AtLeast:
        value = value < term.constant ? term.constant : value;
        break;
    case AtMost:
        value = value > term.constant ? term.constant : value;
        break;
    case Equal:
        value = value == term.constant || (std::isnan(value) && std::isnan(term.constant)) ? 1 : 0;
        break;
    case LookUp:
        value = value_in(tables_[term.table], value);
        break;
    case Where:
        value = evaluate(term.operands[value != 0 ? 1 : 2], input);
        break;
    }
    return term.is_single ? static_cast<float>(value) : value;
}

double Terms::number_of_string(std::string_view text) {
    const auto [found, is_new] = string_numbers_.try_emplace(text, strings_.size());
    if (is_new) {
        charge(bytes_of_map_entry);
        strings_.push_back(text);
    }
    budget_.spend(32);
    return found->second;
}

std::string_view Terms::string_of_number(double number) const {
    return strings_[position(number, strings_.size(), "strings")];
}

} // namespace dt::onnx::reading
