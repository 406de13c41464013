// What a graph computes before its trees, as functions of one input column each.
//
// Every value is a double. A string is its number among the file's strings, and NULL is NaN.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/memory.hpp"
#include "core/data/type.hpp"
#include "core/foreign/onnx_schema.hpp"
#include "core/import/onnx/budget.hpp"

namespace dt::onnx::reading {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct InputColumn {
    std::string name;
    ElementType type = ElementType::Float;
    double null = not_a_number; // what the graph is given for NULL

    // The graph looks for these values, and tells none of the others apart by equality.
    Buffer<double> keys = {};
    std::set<double> key_set = {};
    Type key_type = Type::Text;
    bool refuses_unseen = false;
};

using TermId = std::uint32_t;

struct Term {
    enum class Step : std::uint8_t {
        Constant,
        Column,
        Convert,
        Truncate,
        Add,
        Multiply,
        Divide,
        AtLeast,
        AtMost,
        Equal, // NaN equals NaN.
        LookUp,
        Where
    };
    // How the term follows its column over the known values that are not keys.
    enum class Form : std::uint8_t { Flat, Copy, Monotone };
    static constexpr std::uint32_t no_column = UINT32_MAX;

    Step step = Step::Constant;
    Form form = Form::Flat;
    bool is_single = false; // The result is rounded to 32 bits.
    bool has_keys = false;
    Type copy_type = Type::Text; // A copy tells values apart as this type does.
    std::uint32_t column = no_column;
    std::uint32_t size = 1; // the steps that it takes to evaluate
    std::uint32_t table = 0;
    std::array<TermId, 3> operands{};
    double constant = 0;

    [[nodiscard]] bool is_constant() const { return step == Step::Constant; }
};

struct LookUpTable {
    struct Entry {
        double key;
        double value;
    };
    Buffer<Entry> entries; // They ascend, and none has the key NaN.
    double for_nan = 0;
    double fallback = 0;
};

class Terms {
public:
    explicit Terms(Budget& budget) : budget_(budget) {}

    TermId constant(double value);
    TermId column(std::string name, ElementType type);

    // For the steps from `Convert` to `AtMost`. The constant must keep the step monotone.
    TermId compute(Term::Step step, TermId operand, double constant, ElementType result);
    TermId equal(TermId operand, double key);
    std::uint32_t add_table(LookUpTable table);
    TermId look_up(TermId operand, std::uint32_t table);
    TermId where(TermId condition, TermId if_true, TermId if_false);

    // Notes that the term is compared with this value. Returns whether its column may hold that.
    bool add_key(TermId compared, double key);

    [[nodiscard]] double evaluate(TermId id, double input) const;

    double number_of_string(std::string_view text);
    [[nodiscard]] std::string_view string_of_number(double number) const;

    // Counts memory that no Buffer holds, until the file is read.
    void charge(std::size_t bytes) {
        budget_.spend(bytes / 8);
        account_.add(bytes);
    }

    [[nodiscard]] const Term& operator[](TermId id) const { return terms_[id]; }
    [[nodiscard]] std::vector<InputColumn>& columns() { return columns_; }
    [[nodiscard]] Budget& budget() { return budget_; }

private:
    [[nodiscard]] Term after(Term::Step step, TermId operand) const;
    TermId add(const Term& term);

    Budget& budget_;
    memory::Account account_;
    Buffer<Term> terms_;
    Buffer<LookUpTable> tables_;
    std::vector<InputColumn> columns_;
    Buffer<std::string_view> strings_;
    std::map<std::string_view, double> string_numbers_;
};

} // namespace dt::onnx::reading
