// Builds the nodes and constants of an ONNX graph as the bytes of its message.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/foreign/onnx_schema.hpp"

namespace dt::onnx::writer {

// A tensor of the graph is known by its name.
using Name = std::string;
using Integers = std::vector<std::int64_t>;
using Doubles = std::vector<double>;

// It also serves a cancel.
void check_file_size(std::size_t bytes);

// These return a TensorProto without a name. An empty shape is that of a scalar.
std::string tensor_of(const Integers& items, const Integers& shape);
std::string tensor_of(const Doubles& items, const Integers& shape);
std::string tensor_of(const std::vector<std::string>& items, const Integers& shape);

class Attributes {
public:
    Attributes& integer(const char* name, std::int64_t value);
    Attributes& integers(const char* name, const Integers& values);
    Attributes& floats(const char* name, std::span<const float> values);
    Attributes& text(const char* name, const char* value);
    Attributes& texts(const char* name, std::span<const std::string_view> values);
    Attributes& tensor(const char* name, const std::string& message);
    Attributes& graph(const char* name, const std::string& message);

    // These are fields of a NodeProto.
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

// An input or an output of a graph.
struct Port {
    static constexpr std::int64_t rows = -1; // the length that all inputs share
    static constexpr std::int64_t any = -2;

    Name name;
    ElementType type;
    Integers shape = {rows};
};

struct Operator {
    std::string type;
    std::vector<Name> inputs;
    std::vector<Name> outputs;
    Attributes attributes = {};
    bool is_ml = false;    // It is of the domain ai.onnx.ml.
    std::string name = {}; // A runtime quotes it if the operator fails.
};

class Graph {
public:
    static constexpr const char* ml_domain = "ai.onnx.ml";

    // Returns `wanted`, with underscores at its end if it is taken.
    Name reserve(Name wanted);
    Name fresh_name();

    void add(const Operator& node);
    // These add an operator with one output, and return that.
    Name op(const char* type, std::vector<Name> inputs, const Attributes& attributes = {});
    Name ml_op(const char* type, const Name& input, const Attributes& attributes);

    Name constant(const std::string& tensor);
    Name integer(std::int64_t value) { return shared(tensor_of(Integers{value}, {})); }
    Name number(double value) { return shared(tensor_of(Doubles{value}, {})); }
    Name axis(std::int64_t value) { return shared(tensor_of(Integers{value}, {1})); }
    template <class Item>
    Name list(const std::vector<Item>& items) {
        return constant(tensor_of(items, {std::ssize(items)}));
    }

    Name cast(const Name& input, ElementType type);
    Name concatenate(std::vector<Name> inputs, std::int64_t along);
    Name as_column(const Name& items) { return op("Unsqueeze", {items, axis(1)}); }
    Name column_at(const Name& matrix, std::int64_t position);
    // Returns a matrix with as many rows as `rows` has, and `value` in each cell.
    Name filled(const Name& rows, std::int64_t width, double value);
    // Adds each of `terms` to the cell of `sums` that `places` names for it along that axis.
    Name add_at(const Name& sums, const Name& places, const Name& terms, std::int64_t along);

    // The operators that are added between these two calls are the body of a loop. Both
    // `close_body` and `finish` return a GraphProto.
    void open_body();
    std::string close_body(std::span<const Port> inputs, std::span<const Port> outputs);
    std::string finish(std::span<const Port> inputs, std::span<const Port> outputs) &&;

private:
    Name shared(const std::string& tensor);
    void check_size() const;

    std::set<Name> reserved_;
    std::size_t names_ = 0;
    std::map<std::string, Name> scalars_;
    std::string nodes_;
    std::string outer_nodes_;
    std::string constants_;
};

} // namespace dt::onnx::writer
