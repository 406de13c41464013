#include "core/render/picture/drawing.hpp"

#include "core/model/imported.hpp"

namespace dt::picture {
namespace {

// This many branches fit the page one above the other.
constexpr std::size_t most_branches = 20;

// No page holds more, so the search for the deepest cut that fits ends here.
constexpr std::size_t most_cards = 200;

// A list is read from top to bottom, so it may run on to a second page. So may a tree's first two
// levels, as one alone says next to nothing.
bool fits_page(const Drawing& drawing) {
    const int pages =
        drawing.diagram.is_rule_list() || drawing.diagram.cards.back().depth <= 2 ? 2 : 1;
    return drawing.layout.width <= page_width && drawing.layout.height <= pages * page_height;
}

// Downwards is what readers expect, but a page has more room for length than for width.
Layout better_layout(const Diagram& diagram) {
    if (diagram.is_rule_list()) {
        return rule_layout(diagram);
    }
    Layout down = tree_layout(diagram, Direction::Down);
    if (down.width <= page_width) {
        return down;
    }
    Layout right = tree_layout(diagram, Direction::Right);
    return std::move(right.width < down.width ? right : down);
}

Drawing cut_at(const Model& model, Extent extent, const Presentation& presentation,
               std::size_t branches) {
    const bool is_rule_list = !model.rules.empty() && extent.tree.value_or(0) == 0;
    Diagram diagram = is_rule_list ? rule_diagram(model, presentation, depth_limit(extent))
                                   : tree_diagram(View(model, extent), presentation, branches);
    Layout layout = better_layout(diagram);
    return {std::move(diagram), std::move(layout)};
}

} // namespace

Drawing drawing_of(const Model& model, Extent extent, const Presentation& presentation,
                   std::int64_t deepest) {
    require_weights(model, "a picture");
    if (extent.max_depth) {
        return cut_at(model, extent, presentation, SIZE_MAX);
    }
    // A deeper cut can be the smaller one, as a leaf takes less room than a card that hides some.
    Drawing best = cut_at(model, {1, extent.tree}, presentation, most_branches);
    for (std::int64_t depth = 2; depth <= deepest && best.diagram.hidden > 0; ++depth) {
        Drawing deeper = cut_at(model, {depth, extent.tree}, presentation, most_branches);
        if (deeper.diagram.cards.size() > most_cards || deeper.diagram.cards.back().depth < depth) {
            break;
        }
        if (fits_page(deeper)) {
            best = std::move(deeper);
        }
    }
    return best;
}

} // namespace dt::picture
