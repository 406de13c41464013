// A model as one interactive HTML page; see docs/page.md.
#include <algorithm>
#include <numeric>

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/model/importance.hpp"
#include "core/model/imported.hpp"
#include "core/model/model_json.hpp"
#include "core/render/category_order.hpp"
#include "core/render/export/document.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/chi_square.hpp"
#include "core/render/picture/colours.hpp"

namespace dt {
namespace {

std::string chi_squares_json(const Model& model) {
    if (!picture::has_chi_squares(model) || model.trees.empty()) {
        return "[]";
    }
    const Tree& tree = model.trees.front();
    return json_array(tree.nodes, [&](const Node& node) {
        return node.is_leaf() ? "null"
                              : json_string(joined(picture::chi_square_label(tree, node), ", "));
    });
}

std::string palette_json() {
    std::vector<std::uint32_t> labels(picture::distinct_colours);
    std::iota(labels.begin(), labels.end(), 0);
    return json_array(
        labels, [](std::uint32_t label) { return json_string(picture::class_colour(label)); });
}

// The summaries describe the training rows, which a page must not.
std::string json_without_summaries(Model model) {
    model.summaries.clear();
    return write_model(model);
}

std::string commonest_categories_json(const Model& model) {
    const CategoryOrder order(model);
    std::vector<std::uint32_t> features(model.features.size());
    std::iota(features.begin(), features.end(), 0);
    return json_array(features, [&](std::uint32_t feature) {
        return json_array(order.commonest(feature),
                          [](std::uint32_t code) { return concat(code); });
    });
}

// types.d.ts describes this as PageData.
std::string page_data(const Model& model, std::span<const std::string> columns, Extent extent,
                      const Presentation& presentation) {
    JsonObject data;
    if (std::ranges::any_of(model.features,
                            [](const Feature& f) { return f.accessor.has_value(); })) {
        data.add("expressions", json_array(model.features, [](const Feature& feature) {
                     return feature.accessor ? json_string(feature_phrase(feature)) : "null";
                 }));
    }
    if (model.imported) {
        data.add("tool", json_string(tool_name(*model.imported)));
    }
    return data.add("palette", palette_json())
        .add("model", json_without_summaries(model))
        .add("commonest", commonest_categories_json(model))
        .add("importance",
             json_array(model.is_isolation() ? std::vector<double>(model.features.size())
                                             : gain_importance(model),
                        [](double share) { return concat(share); }))
        .add("tree", concat(extent.tree.value_or(0)))
        .add("max_depth", extent.max_depth ? concat(*extent.max_depth) : "null")
        .add("columns", json_array(columns, json_string))
        .add("chi_squares", chi_squares_json(model))
        .add("title", presentation.title ? json_string(*presentation.title) : "null")
        .add("featured", presentation.featured ? concat(*presentation.featured) : "null")
        .add("origin", json_string(presentation.origin))
        .text();
}

} // namespace

std::string html_page(const Model& model, std::span<const std::string> columns, Extent extent,
                      const Presentation& presentation) {
    require_weights(model, "the page");
    if (!shows_rules(model, extent)) {
        [[maybe_unused]] const View refuses_a_bad_extent(model, extent);
    }
    return html_document(tree_page_assets(), page_data(model, columns, extent, presentation));
}

} // namespace dt
