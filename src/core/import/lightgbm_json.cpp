// LightGBM's JSON, in which a split holds its children.
#include <algorithm>

#include "core/base/limits.hpp"
#include "core/import/lightgbm.hpp"

namespace dt {
namespace lightgbm {
namespace {

void read_test(Part split, ForeignNode& node) {
    node.feature = split["split_feature"].index();
    node.gain = split["split_gain"].number();
    const std::string& decision = split["decision_type"].text();
    const std::string& missing = split["missing_type"].text();
    if (decision == "==") {
        node.codes = parse_numbers<std::uint32_t>(split["threshold"].text(), "||", "threshold");
    } else if (decision == "<=" && (missing == "None" || missing == "Zero" || missing == "NaN")) {
        set_threshold(node, split["threshold"].number(),
                      missing == "NaN"    ? MissingType::NaN
                      : missing == "Zero" ? MissingType::Zero
                                          : MissingType::None,
                      split["default_left"].flag());
    } else {
        refuse_damaged("a split has the types ", in_quotes(decision), " and ", in_quotes(missing));
    }
}

ForeignTree read_nested_tree(Part root) {
    ForeignTree tree;
    Buffer<Part> parts{root};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Part part = parts[i];
        ForeignNode& node = tree.nodes.emplace_back();
        if (part.has("leaf_coeff")) {
            refuse_linear_leaves();
        }
        if (part.has("leaf_value")) {
            node.value = part["leaf_value"].number();
            node.weight = i == 0 && !part.has("leaf_count") ? 0 : part["leaf_count"].number();
            continue;
        }
        read_test(part, node);
        node.left = parts.size();
        node.right = node.left + 1;
        parts.insert(parts.end(), {part["left_child"], part["right_child"]});
    }
    return tree;
}

FeatureInfo info_of(Part root, const std::string& feature) {
    if (!root.has("feature_infos") || !root["feature_infos"].has(feature)) {
        return {};
    }
    const Part info = root["feature_infos"][feature];
    return {info["values"].size() > 0 ? FeatureInfo::Kind::Categories : FeatureInfo::Kind::Numbers,
            info["min_value"].number(), info["max_value"].number()};
}

} // namespace
} // namespace lightgbm

ForeignModel read_lightgbm_json(Part root, const ImportOptions& options) {
    using namespace lightgbm;
    check_version(root.has("version") ? root["version"].text() : "");
    if (!root.has("objective") && root["version"].text() == "v2") {
        refuse_unsupported(
            "the JSON of a LightGBM before version 2.2.3, which lacks the objective,",
            "Import the text that save_model writes.");
    }
    ForeignModel model;
    std::vector<FeatureInfo> infos;
    const Part names = root["feature_names"];
    check_count(names.size(), limits::features, "features");
    for (std::size_t i = 0; i < names.size(); ++i) {
        model.features.push_back({names.at(i).text()});
        infos.push_back(info_of(root, names.at(i).text()));
    }
    const Part trees = root["tree_info"];
    for (std::size_t i = 0; i < trees.size(); ++i) {
        model.trees.push_back(read_nested_tree(trees.at(i)["tree_structure"]));
    }
    apply_header({root.has("objective") ? std::string_view(root["objective"].text()) : "",
                  root["num_tree_per_iteration"].index(),
                  root.has("average_output") && root["average_output"].flag()},
                 model);
    options.apply_to(model.features);
    if (root.has("pandas_categorical")) {
        name_pandas_categories(root["pandas_categorical"], infos, model);
    }
    return model;
}

} // namespace dt
