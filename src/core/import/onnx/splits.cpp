#include "core/import/onnx/splits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "core/base/limits.hpp"
#include "core/data/value.hpp"
#include "core/foreign/refusals.hpp"

namespace dt::onnx::reading {
namespace {

// Every type holds a small whole number exactly, and no string has a negative one.
double unseen_value(const InputColumn& column) {
    double value = column.type == ElementType::Bool ? 0 : -1;
    while (column.type != ElementType::Bool && column.key_set.contains(value)) {
        --value;
    }
    return value;
}

// The option "categories" names the numbers 0, 1, 2 and so on.
std::uint32_t code_for_option(const InputColumn& column, double key) {
    if (!(key >= 0 && key < limits::categories) || key != std::floor(key)) {
        throw Error(Fault::InvalidArgument,
                    concat("option \"categories\" cannot name the value ", key, " of ",
                           in_quotes(column.name)),
                    "Leave that feature out of the option.");
    }
    return static_cast<std::uint32_t>(key);
}

} // namespace

bool TermTest::passes(double value) const {
    if (std::isnan(value)) {
        return missing_is_true;
    }
    switch (comparison) {
    case Comparison::AtMost:
        return value <= operands[0];
    case Comparison::Below:
        return value < operands[0];
    case Comparison::AtLeast:
        return value >= operands[0];
    case Comparison::Above:
        return value > operands[0];
    default:
        return std::ranges::binary_search(operands, value);
    }
}

Splits::Splits(Terms& terms, const ImportOptions& options) : terms_(terms) {
    for (const InputColumn& column : terms.columns()) {
        features_.push_back({column.name});
    }
    options.apply_to(features_);
    for (InputColumn& column : terms.columns()) {
        const ForeignFeature& feature = features_[uses_.size()];
        column.name = feature.name;
        uses_.push_back({.is_named_by_option = feature.categories.has_value()});
        if (feature.categories && column.type == ElementType::String) {
            throw Error(
                Fault::InvalidArgument,
                concat("the file names the categories of ", in_quotes(feature.name), " already"),
                R"(Leave that feature out of the option "categories".)");
        }
    }
}

bool Splits::passes_at(const TermTest& test, double input) const {
    return test.passes(terms_.evaluate(test.term, input));
}

// Without a threshold all known values go right, and the split only sets NULL apart.
ColumnSplit Splits::by_threshold(const TermTest& test) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    terms_.budget().spend(std::uint64_t{66} * terms_[test.term].size);
    ColumnSplit split;
    split.true_is_left = !passes_at(test, infinity);
    split.node.threshold =
        greatest_where([&](double input) { return passes_at(test, input) == split.true_is_left; });
    uses_[terms_[test.term].column].by_threshold |= split.node.threshold.has_value();
    return split;
}

// The right child takes whatever goes with a value that the graph does not know.
ColumnSplit Splits::by_set(const TermTest& test) {
    const Term& term = terms_[test.term];
    const InputColumn& column = terms_.columns()[term.column];
    terms_.budget().spend((column.keys.size() + 1) * (term.size + 1));
    uses_[term.column].by_set = true;
    ColumnSplit split;
    split.true_is_left = !passes_at(test, unseen_value(column));
    for (std::uint32_t code = 0; code < column.keys.size(); ++code) {
        if (passes_at(test, column.keys[code]) == split.true_is_left) {
            split.node.codes.push_back(uses_[term.column].is_named_by_option
                                           ? code_for_option(column, column.keys[code])
                                           : code);
        }
    }
    return split;
}

// A set stays right when its column gains keys, since this test takes those for unknown values.
ColumnSplit Splits::by_known_set(const TermTest& test) {
    Buffer<Key> operands;
    for (const double operand : test.operands) {
        operands.push_back(key_of(operand));
    }
    std::tuple id(test.term, test.comparison, test.missing_is_true, std::move(operands));
    auto found = known_sets_.find(id);
    if (found == known_sets_.end()) {
        terms_.charge(sizeof(id) + 2 * sizeof(ColumnSplit));
        found = known_sets_.emplace(std::move(id), by_set(test)).first;
    }
    return found->second;
}

ColumnSplit Splits::of(const TermTest& test) {
    const Term& term = terms_[test.term];
    if (term.is_constant()) {
        return {{}, !test.passes(term.constant)};
    }
    const InputColumn& column = terms_.columns()[term.column];
    ColumnSplit split;
    if (test.comparison == Comparison::Among) {
        bool has_keys = term.has_keys;
        for (const double member : test.operands) {
            has_keys |= terms_.add_key(test.term, member);
        }
        split = has_keys ? by_known_set(test) : ColumnSplit{{}, !passes_at(test, 0)};
    } else if (!term.has_keys) {
        split = by_threshold(test);
    } else if (term.form == Term::Form::Flat) {
        split = by_known_set(test);
    } else {
        refuse_unsupported(concat("a threshold on ", in_quotes(column.name),
                                  ", in which a value other than NaN is replaced,"),
                           "Train with NaN for the missing numbers, and use nullif in SQL.");
    }
    if (uses_[term.column].by_set && uses_[term.column].by_threshold) {
        refuse_unsupported(concat("a model that tests ", in_quotes(column.name),
                                  " both as a number and as a category"),
                           "Give the model that column twice, under two names.");
    }
    split.node.feature = term.column;
    split.node.missing_goes_left = passes_at(test, column.null) == split.true_is_left;
    return split;
}

Labels Splits::categories_of(const InputColumn& column) const {
    Labels labels{column.key_type, {}};
    for (const double key : column.keys) {
        labels.names.push_back(
            labels.type == Type::Text
                ? std::string(terms_.string_of_number(key))
                : point_text(labels.type,
                             {is_floating(labels.type) ? key_of(key) : static_cast<Key>(key)}));
        terms_.charge(3 * (sizeof(std::string) + labels.names.back().size()));
    }
    return labels;
}

// A model has one rule for new categories, so it refuses them only if all of its encoders do.
void Splits::describe_columns(ForeignModel& model) const {
    model.features = features_;
    bool has_strict = false;
    bool has_lenient = false;
    for (std::size_t i = 0; i < features_.size(); ++i) {
        const InputColumn& column = terms_.columns()[i];
        const bool has_categories =
            column.type == ElementType::String || (!column.keys.empty() && !uses_[i].by_threshold);
        if (has_categories && !uses_[i].is_named_by_option) {
            model.features[i].categories = categories_of(column);
        }
        if (uses_[i].by_set && column.type != ElementType::Bool) {
            (column.refuses_unseen ? has_strict : has_lenient) = true;
        }
    }
    model.unseen = has_lenient ? Unseen::Typical : has_strict ? Unseen::Error : Unseen::Missing;
}

} // namespace dt::onnx::reading
