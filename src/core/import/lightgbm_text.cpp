// LightGBM's text: sections of "key=value" lines, one for the header and one for each tree.
#include <algorithm>
#include <bit>
#include <map>

#include "core/base/limits.hpp"
#include "core/import/lightgbm.hpp"

namespace dt {
namespace lightgbm {
namespace {

std::string_view take_line(std::string_view& text) {
    return trimmed(take_until(text, "\n"));
}

class Section {
public:
    // It takes lines from the text until the next one starts a tree or follows the last.
    explicit Section(std::string_view& text) {
        constexpr std::size_t most_keys = 100;
        while (!text.starts_with("Tree=") && !text.starts_with("end of trees") &&
               !text.starts_with("feature importances:")) {
            if (text.empty() || values_.size() > most_keys) {
                refuse_damaged("it lacks the line \"end of trees\"");
            }
            std::string_view line = take_line(text);
            const std::string_view key = take_until(line, "=");
            values_[key] = line;
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }
    [[nodiscard]] std::string_view operator[](std::string_view key) const {
        return has(key) ? values_.at(key) : "";
    }

    template <class Number>
    [[nodiscard]] Buffer<Number> numbers(std::string_view key, std::size_t count) const {
        Buffer<Number> read = parse_numbers<Number>((*this)[key], " ", key);
        if (read.size() != count) {
            refuse_damaged(in_quotes(key), " has ", read.size(), " numbers instead of ", count);
        }
        return read;
    }
    [[nodiscard]] std::uint32_t count(std::string_view key) const {
        return numbers<std::uint32_t>(key, 1).front();
    }

private:
    std::map<std::string_view, std::string_view> values_;
};

// A categorical split's threshold is the number of one of its tree's sets of bits.
class CategorySets {
public:
    explicit CategorySets(const Section& section) {
        if (const std::size_t sets = section.count("num_cat"); sets > 0) {
            starts_ = section.numbers<std::uint32_t>("cat_boundaries", sets + 1);
            words_ = section.numbers<std::uint32_t>("cat_threshold", starts_.back());
            is_used_.resize(sets);
        }
        if (!std::ranges::is_sorted(starts_)) {
            refuse_damaged("\"cat_boundaries\" do not ascend");
        }
    }

    Buffer<std::uint32_t> take(double threshold) {
        const bool exists = threshold >= 0 && threshold < static_cast<double>(is_used_.size());
        const auto set = static_cast<std::size_t>(exists ? threshold : 0);
        if (!exists || is_used_[set]) {
            refuse_damaged("a split has no set of categories of its own");
        }
        is_used_[set] = true;
        Buffer<std::uint32_t> codes;
        for (std::uint32_t word = starts_[set]; word < starts_[set + 1]; ++word) {
            for (std::uint32_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                codes.push_back(32 * (word - starts_[set]) + std::countr_zero(bits));
            }
        }
        return codes;
    }

private:
    Buffer<std::uint32_t> starts_;
    Buffer<std::uint32_t> words_;
    std::vector<bool> is_used_;
};

// The splits come first, and then the leaves, which a child names by the complement of its number.
ForeignTree read_tree(const Section& section) {
    if (section.has("is_linear") && section.count("is_linear") != 0) {
        refuse_linear_leaves();
    }
    const std::size_t leaves = section.count("num_leaves");
    const auto values = section.numbers<double>("leaf_value", leaves);
    if (leaves <= 1) { // Older versions give a lone leaf no count.
        const double count = section["leaf_count"].empty() ? 0 : section.count("leaf_count");
        return {
            Buffer<ForeignNode>(leaves, {.weight = count, .value = leaves == 1 ? values[0] : 0})};
    }
    const std::size_t splits = leaves - 1;
    const auto counts = section.numbers<double>("leaf_count", leaves);
    const auto features = section.numbers<std::uint32_t>("split_feature", splits);
    const auto gains = section.numbers<double>("split_gain", splits);
    const auto thresholds = section.numbers<double>("threshold", splits);
    const auto types = section.numbers<std::uint8_t>("decision_type", splits);
    const auto lefts = section.numbers<std::int32_t>("left_child", splits);
    const auto rights = section.numbers<std::int32_t>("right_child", splits);
    const auto node_of = [&](std::int32_t child) -> NodeId {
        return child < 0 ? splits + ~child : child;
    };
    CategorySets sets(section);
    ForeignTree tree;
    tree.nodes.reserve(splits + leaves);
    for (std::size_t i = 0; i < splits; ++i) {
        ForeignNode node{node_of(lefts[i]), node_of(rights[i]), features[i]};
        node.gain = gains[i];
        if ((types[i] & 1) != 0) {
            node.codes = sets.take(thresholds[i]);
        } else {
            set_threshold(node, thresholds[i], static_cast<MissingType>(types[i] >> 2 & 3),
                          (types[i] & 2) != 0);
        }
        tree.nodes.push_back(std::move(node));
    }
    for (std::size_t i = 0; i < leaves; ++i) {
        tree.nodes.push_back({.weight = counts[i], .value = values[i]});
    }
    return tree;
}

// It is "none", a range such as "[0:9.5]", or categories such as "-1:2:0:1".
FeatureInfo read_info(std::string_view text) {
    if (text == "none" || text.empty()) {
        return {};
    }
    const bool is_range = text.size() > 2 && text.starts_with('[');
    const auto [lowest, highest] = std::ranges::minmax(parse_numbers<double>(
        is_range ? text.substr(1, text.size() - 2) : text, ":", "feature_infos"));
    return {is_range ? FeatureInfo::Kind::Numbers : FeatureInfo::Kind::Categories, lowest, highest};
}

// Reads the lines after the trees, and returns the JSON of pandas_categorical. A file that was cut
// short here would lose the names of its categories.
std::string_view read_trailer(std::string_view text, bool needs_parameters, Header& header) {
    constexpr std::string_view last_key = "pandas_categorical";

    bool is_whole = !needs_parameters;
    while (!text.empty()) {
        std::string_view value = take_line(text);
        const std::string_view key = take_until(value, ":");
        if (key == "[alpha" || key == "[tweedie_variance_power") {
            (key == "[alpha" ? header.alpha : header.tweedie_power) =
                parse_number<double>(trimmed(take_until(value, "]")), key.substr(1));
        }
        if (key == last_key || (text.empty() && !key.empty() && last_key.starts_with(key))) {
            return value;
        }
        is_whole = key == "end of parameters" || (is_whole && key != "parameters");
    }
    if (!is_whole) {
        refuse_damaged("it lacks the line \"end of parameters\"");
    }
    return "null";
}

} // namespace
} // namespace lightgbm

ForeignModel read_lightgbm_text(std::string_view text, const ImportOptions& options) {
    using namespace lightgbm;
    const Section head(text);
    check_version(head["version"]);
    ForeignModel model;
    std::vector<FeatureInfo> infos;
    const std::size_t count = std::size_t{head.count("max_feature_idx")} + 1;
    check_count(count, limits::features, "features");
    std::string_view names = head["feature_names"];
    for (std::string_view left = head["feature_infos"]; infos.size() < count;) {
        model.features.push_back({std::string(take_until(names, " "))});
        infos.push_back(read_info(take_until(left, " ")));
    }
    if (!names.empty() || model.features.back().name.empty()) {
        refuse_damaged("\"feature_names\" does not have ", infos.size(), " names");
    }
    while (text.starts_with("Tree=")) {
        if (take_line(text) != concat("Tree=", model.trees.size())) {
            refuse_damaged("it lacks tree ", model.trees.size());
        }
        model.trees.push_back(read_tree(Section(text)));
    }
    Header header{head["objective"], head.count("num_tree_per_iteration"),
                  head.has("average_output")};
    const bool has_categories =
        std::ranges::count(infos, FeatureInfo::Kind::Categories, &FeatureInfo::kind) > 0;
    const Document lists(read_trailer(text, has_categories && head["version"] != "v2", header),
                         JsonEncoding::Text);
    apply_header(header, model);
    options.apply_to(model.features);
    name_pandas_categories({lists.root().json(), "pandas_categorical"}, infos, model);
    return model;
}

} // namespace dt
