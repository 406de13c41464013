#include "core/render/onnx/feature_matrix.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/text.hpp"
#include "core/data/value.hpp"
#include "core/render/onnx/calendar_parts.hpp"
#include "core/render/onnx/search.hpp"

namespace dt::onnx::writer {
namespace {

// Calls visit(feature, bound) for each threshold of a tree.
template <class Visit>
void for_each_bound(const Tree& tree, Visit visit) {
    const auto visit_branch = [&](std::uint32_t feature, const Branch& branch) {
        if (branch.kind == Branch::Kind::UpTo) {
            visit(feature, branch.bound);
        }
    };
    check_interrupts();
    for (const Node& node : tree.nodes) {
        for (const NodeId child : node.children) {
            visit_branch(node.feature, tree.nodes[child].branch);
        }
        for (const Surrogate& surrogate : node.surrogates) {
            for (const Branch& branch : surrogate.branches) {
                visit_branch(surrogate.feature, branch);
            }
        }
    }
}

std::vector<Integers> wide_thresholds_of(const Model& model) {
    std::vector<Integers> lists(model.features.size());
    const auto add = [&](std::uint32_t position, std::optional<Point> bound) {
        const Feature& feature = model.features[position];
        if (bound && !feature.has_categories() && !is_floating(feature.type)) {
            lists[position].push_back(input_integer(feature, bound->key));
        }
    };
    for (const Tree& tree : model.trees) {
        for_each_bound(tree, add);
    }
    for (std::size_t i = 0; model.interval && i < model.interval->trees.size(); ++i) {
        for_each_bound(model.interval->trees[i], add);
    }
    for (const Rule& rule : model.rules) {
        for (const Condition& condition : rule.conditions) {
            add(condition.feature, condition.above);
            add(condition.feature, condition.up_to);
        }
    }
    // Rounding keeps a larger value on its side of a threshold whose neighbours are doubles.
    constexpr std::int64_t exact = std::int64_t{1} << std::numeric_limits<double>::digits;
    const auto is_narrow = [](std::int64_t bound) { return bound > -exact && bound < exact; };
    for (Integers& list : lists) {
        if (std::ranges::all_of(list, is_narrow)) {
            list = Integers();
        }
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return lists;
}

// Writes the operators for one column of the matrix.
class CellWriter {
public:
    CellWriter(Graph& graph, const Feature& feature, const ColumnInput& input)
        : graph_(graph), feature_(feature), values_(input.values), is_unknown_(input.is_null) {
        if (feature.type == Type::Real) {
            values_ = graph.cast(values_, ElementType::Double);
        } else if (feature.type == Type::Boolean) {
            values_ = graph.cast(values_, ElementType::Int64);
        }
    }

    Name numbers() {
        if (feature_.zero_is_missing) {
            add_unknown(graph_.op(
                "LessOrEqual", {graph_.op("Abs", {values_}), graph_.number(Feature::near_zero)}));
        }
        return with_unknowns(values_);
    }

    Name integers(const Integers& wide_thresholds) {
        Name cells = values_;
        if (feature_.part) {
            add_unknown(graph_.op("Equal", {values_, graph_.integer(lowest_key)}));
            add_unknown(graph_.op("Equal", {values_, graph_.integer(highest_key)}));
            cells = calendar_part_of(graph_, *feature_.part, values_);
        }
        if (!wide_thresholds.empty()) {
            cells = count_items(graph_, wide_thresholds, "Less", cells);
        }
        return with_unknowns(graph_.cast(cells, ElementType::Double));
    }

    Name categories(Unseen unseen) {
        if (is_floating(feature_.type)) {
            add_unknown(graph_.op("IsNaN", {values_}));
        }
        const bool is_typical = unseen == Unseen::Typical && !feature_.categories.empty();
        const std::int64_t stranger =
            is_typical ? typical_category(feature_) : std::ssize(feature_.categories) + 1;
        Name codes = encode(stranger);
        // ONNX cannot take the padding off, and with it a known category would pass for a new one.
        if (feature_.type == Type::Char) {
            const Name is_padded =
                graph_.op("RegexFullMatch", {values_}, Attributes().text("pattern", "(?s).* "));
            codes = failing_where(is_padded, codes, "must come without its trailing spaces");
        }
        if (!is_typical) {
            const Name is_unseen = graph_.op("Equal", {codes, graph_.integer(stranger)});
            if (unseen == Unseen::Error) {
                return with_unknowns(
                    graph_.cast(failing_where(is_unseen, codes, "was not met in training"),
                                ElementType::Double));
            }
            add_unknown(is_unseen);
        }
        return with_unknowns(graph_.cast(codes, ElementType::Double));
    }

private:
    void add_unknown(const Name& condition) {
        is_unknown_ = is_unknown_.empty() ? condition : graph_.op("Or", {is_unknown_, condition});
    }

    Name with_unknowns(const Name& cells) {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        return is_unknown_.empty() ? cells
                                   : graph_.op("Where", {is_unknown_, graph_.number(nan), cells});
    }

    [[nodiscard]] std::string category_tensor() const {
        const Integers shape{std::ssize(feature_.categories)};
        if (is_textual(feature_.type)) {
            return tensor_of(feature_.categories, shape);
        }
        Doubles numbers;
        Integers integers;
        for (const std::string& category : feature_.categories) {
            const Key key = parse_point(feature_.type, category).value_or(Point{}).key;
            numbers.push_back(number_of(key));
            integers.push_back(input_integer(feature_, key));
        }
        return is_floating(feature_.type) ? tensor_of(numbers, shape) : tensor_of(integers, shape);
    }

    Name encode(std::int64_t stranger) {
        if (feature_.categories.empty()) {
            return graph_.op("Expand", {graph_.integer(stranger), graph_.op("Shape", {values_})});
        }
        Integers codes(feature_.categories.size());
        std::iota(codes.begin(), codes.end(), 0);
        return graph_.ml_op("LabelEncoder", values_,
                            Attributes()
                                .tensor("keys_tensor", category_tensor())
                                .tensor("values_tensor", tensor_of(codes, {std::ssize(codes)}))
                                .tensor("default_tensor", tensor_of(Integers{stranger}, {1})));
    }

    // ONNX cannot raise an error, but it is one to read past the end of a list.
    Name failing_where(Name is_wrong, const Name& codes, std::string_view complaint) {
        if (!is_unknown_.empty()) {
            is_wrong = graph_.op("And", {is_wrong, graph_.op("Not", {is_unknown_})});
        }
        const Name zeros = graph_.fresh_name();
        graph_.add({.type = "Gather",
                    .inputs = {graph_.axis(0), graph_.cast(is_wrong, ElementType::Int64)},
                    .outputs = {zeros},
                    .name = concat("a value of \"", feature_.name, "\" ", complaint)});
        return graph_.op("Add", {codes, zeros});
    }

    Graph& graph_;
    const Feature& feature_;
    Name values_;
    Name is_unknown_; // It is empty while no row can be.
};

} // namespace

FeatureMatrix::FeatureMatrix(Graph& graph, const Model& model, const Inputs& inputs)
    : model_(&model), columns_(model.features.size()), wide_thresholds_(wide_thresholds_of(model)) {
    const std::vector<bool> is_tested = tested_features_of(model);
    std::vector<Name> columns;
    for (std::size_t i = 0; i < model.features.size(); ++i) {
        if (!is_tested[i]) {
            continue;
        }
        const Feature& feature = model.features[i];
        checks_padding_ = checks_padding_ || feature.type == Type::Char;
        CellWriter cells(graph, feature, inputs.columns.at(feature.name));
        columns_[i] = static_cast<std::uint32_t>(columns.size());
        columns.push_back(graph.as_column(feature.has_categories() ? cells.categories(model.unseen)
                                          : is_floating(feature.type)
                                              ? cells.numbers()
                                              : cells.integers(wide_thresholds_[i])));
    }
    if (columns.empty()) {
        columns.push_back(graph.filled(inputs.ports.front().name, 1, 0));
    }
    width_ = std::ssize(columns);
    name_ = graph.concatenate(columns, 1);
}

double FeatureMatrix::threshold(std::uint32_t feature, Point bound) const {
    const Feature& tested = model_->features[feature];
    if (tested.has_categories()) {
        return static_cast<double>(bound.key);
    }
    if (is_floating(tested.type)) {
        return number_of(bound.key);
    }
    // An input is a whole number, so what lies beyond the bound's key cannot matter.
    const std::int64_t whole = input_integer(tested, bound.key);
    const Integers& wide = wide_thresholds_[feature];
    return static_cast<double>(wide.empty() ? whole
                                            : std::ranges::lower_bound(wide, whole) - wide.begin());
}

} // namespace dt::onnx::writer
