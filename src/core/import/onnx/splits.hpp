// Turns the trees' tests of computed values into exact splits of the input columns.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "core/foreign/import_options.hpp"
#include "core/import/onnx/ensemble.hpp"
#include "core/import/onnx/terms.hpp"

namespace dt::onnx::reading {

struct TermTest {
    TermId term;
    Comparison comparison;
    bool missing_is_true;
    std::span<const double> operands; // Those of `Among` ascend, and none of them is NaN.

    [[nodiscard]] bool passes(double value) const;
};

struct ColumnSplit {
    ForeignNode node; // It has no children yet.
    bool true_is_left = false;
};

class Splits {
public:
    Splits(Terms& terms, const ImportOptions& options);

    ColumnSplit of(const TermTest& test);

    // Sets the model's features, and what a new category does. All splits must have been made.
    void describe_columns(ForeignModel& model) const;

private:
    struct Use {
        bool by_threshold = false;
        bool by_set = false;
        bool is_named_by_option = false;
    };

    ColumnSplit by_threshold(const TermTest& test);
    ColumnSplit by_set(const TermTest& test);
    ColumnSplit by_known_set(const TermTest& test);
    [[nodiscard]] bool passes_at(const TermTest& test, double input) const;
    [[nodiscard]] Labels categories_of(const InputColumn& column) const;

    Terms& terms_;
    std::vector<ForeignFeature> features_;
    std::vector<Use> uses_;
    // A set takes a look at every category to find, and the trees repeat their tests.
    std::map<std::tuple<TermId, Comparison, bool, Buffer<Key>>, ColumnSplit> known_sets_;
};

} // namespace dt::onnx::reading
