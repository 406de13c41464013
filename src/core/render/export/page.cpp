// A model as one interactive HTML page; see docs/page.md.
#include <algorithm>
#include <numeric>

#include "core/base/interrupts.hpp"
#include "core/base/json.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/importance.hpp"
#include "core/model/model_json.hpp"
#include "core/render/formats.hpp"
#include "core/render/picture/chi_square.hpp"
#include "core/render/picture/colours.hpp"
#include "page/assets.hpp"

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

// types.d.ts describes this as PageData.
std::string page_data(const Model& model, std::span<const std::string> columns, Extent extent,
                      const Presentation& presentation) {
    std::vector<std::uint32_t> labels(picture::distinct_colours);
    std::iota(labels.begin(), labels.end(), 0);
    const auto colour = [](std::uint32_t label) {
        return json_string(picture::class_colour(label));
    };
    return JsonObject()
        .add("palette", json_array(labels, colour))
        .add("model", write_model(model))
        .add("importance",
             json_array(gain_importance(model), [](double share) { return concat(share); }))
        .add("tree", concat(extent.tree.value_or(0)))
        .add("max_depth", extent.max_depth ? concat(*extent.max_depth) : "null")
        .add("columns", json_array(columns, json_string))
        .add("chi_squares", chi_squares_json(model))
        .add("title", presentation.title ? json_string(*presentation.title) : "null")
        .add("featured", presentation.featured ? concat(*presentation.featured) : "null")
        .add("origin", json_string(presentation.origin))
        .text();
}

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

// Escapes all but ASCII, and "<", which alone can end a script element or hide its end.
void append_inert(std::string& page, std::string_view json) {
    for (const auto* next = json.begin(); next != json.end();) {
        const auto* end = std::find_if(
            next, json.end(), [](char letter) { return letter == '<' || !is_ascii(letter); });
        page.append(next, end);
        next = std::find_if(end, json.end(), is_ascii);
        if (next != end) {
            const std::string quoted = ascii_json_string({end, next});
            page.append(quoted, 1, quoted.size() - 2);
        } else if (next != json.end()) {
            page += "\\u003c";
            ++next;
        }
        check_interrupts();
        check_result_size(page.size());
    }
}

} // namespace

std::string html_page(const Model& model, std::span<const std::string> columns, Extent extent,
                      const Presentation& presentation) {
    if (!shows_rules(model, extent)) {
        [[maybe_unused]] const View refuses_a_bad_extent(model, extent);
    }
    std::string page;
    std::string_view markup = page_markup();
    const auto copy_through = [&](std::string_view tag) {
        const std::size_t length = markup.find(tag) + tag.size();
        page += markup.substr(0, length);
        markup.remove_prefix(length);
    };
    copy_through("<style>");
    page += page_style();
    copy_through(R"(<script id="data" type="application/json">)");
    append_inert(page, page_data(model, columns, extent, presentation));
    copy_through(R"(<script type="module">)");
    page += page_script();
    copy_through("</html>");
    check_result_size(page.size());
    return page;
}

} // namespace dt
