#include <algorithm>
#include <iterator>
#include <sstream>

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/caption.hpp"
#include "core/render/picture/colours.hpp"
#include "core/render/picture/drawing.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

// Mermaid looks for HTML, comments and statements even inside quotes, so only what can be none of
// these stays as it is.
bool is_inert(std::u32string_view before, char32_t character) {
    constexpr std::u32string_view punctuation = U",.()+-=/_'";
    if (character == ' ' || character == '%') {
        return !before.ends_with(character == ' ' ? U"direction" : U"%");
    }
    return (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z') ||
           punctuation.find(character) != std::u32string_view::npos;
}

// Mermaid looks for formulas, icons and line breaks again after unescaping, so a tag parts them.
bool starts_command(std::u32string_view text) {
    return text.starts_with(U"$$") || text.starts_with(U":fa-") || text.starts_with(U"\\n");
}

std::string mermaid_text(std::string_view text) {
    const std::u32string characters = code_points(text);
    std::string escaped;
    for (std::size_t i = 0; i < characters.size(); ++i) {
        if (i > 0 && starts_command(std::u32string_view(characters).substr(i - 1))) {
            escaped += "<wbr>";
        }
        if (is_inert(std::u32string_view(characters).substr(0, i), characters[i])) {
            escaped += static_cast<char>(characters[i]);
        } else {
            escaped += concat("#", std::uint32_t{characters[i]}, ";");
        }
    }
    return escaped;
}

// Within a block of HTML, nothing is taken for Markdown.
std::string label(const Lines& bold, const Lines& plain) {
    Lines lines;
    for (const std::string& line : bold) {
        lines.push_back(concat("<b>", mermaid_text(line), "</b>"));
    }
    std::ranges::transform(plain, std::back_inserter(lines), mermaid_text);
    return concat("\"<p>", joined(lines, "<br>"), "</p>\"");
}

// With no bar to draw, a split names the class that it would predict, unless one is featured.
std::string card_label(const Diagram& diagram, const Card& card) {
    const Model& model = *diagram.model;
    if (card.kind != Card::Kind::Split || model.is_regression()) {
        return label(card.title, card.notes);
    }
    if (card.outcome == nullptr) {
        return label({}, card.title);
    }
    if (diagram.presentation.featured) {
        return label(card.title, card.notes);
    }
    Lines notes = card.notes;
    notes.push_back(concat(share_label(*card.outcome, card.label), " are ",
                           name_label(model.target.classes[card.label])));
    return label(card.title, notes);
}

std::string node_statements(const Diagram& diagram, std::size_t index) {
    const Card& card = diagram.cards[index];
    const std::string text = card_label(diagram, card);
    const std::string shape = card.kind == Card::Kind::Split ? concat("[", text, "]")
                              : card.hides_more()            ? concat("[[", text, "]]")
                                                             : concat("([", text, "])");
    const Paint paint = paint_of(diagram, card);
    return concat("  n", index, shape, "\n  style n", index, " fill:", paint.fill,
                  ",stroke:", paint.border, ",color:", ink,
                  card.kind == Card::Kind::Empty ? ",stroke-dasharray:4 3\n" : "\n");
}

// The edge into a card. Mermaid numbers edges as they come, so they must come in the cards' order.
std::string edge_statements(const Drawing& drawing, std::size_t index, std::string_view from,
                            std::string_view to) {
    const Card& card = drawing.diagram.cards[index];
    const double width = std::max(1.0, drawing.layout.places[index].edge.width / 2);
    return concat("  ", from, card.kind == Card::Kind::Empty ? " -.-|" : " ---|",
                  label({}, card.branch), "| ", to, "\n  linkStyle ", index - 1,
                  " stroke:", edge_colour, ",stroke-width:", rounded(width, 2), "px\n");
}

std::string tree_statements(const Drawing& drawing, std::size_t index) {
    const std::string node = node_statements(drawing.diagram, index);
    const std::string parent = concat("n", drawing.diagram.cards[index].parent);
    return index == 0 ? node : node + edge_statements(drawing, index, parent, concat("n", index));
}

// A rule and its outcome are one row, or the list would slope away to the right.
std::string rule_statements(const Drawing& drawing, std::size_t index) {
    const Diagram& diagram = drawing.diagram;
    const std::size_t parent = diagram.cards[index].parent;
    if (index % 2 == 1) {
        return concat("  subgraph r", parent, " [\" \"]\n  direction LR\n",
                      node_statements(diagram, parent), tree_statements(drawing, index),
                      "  end\n  style r", parent, " fill:none,stroke:", edge_colour, "\n");
    }
    const bool is_last = index + 1 == diagram.cards.size();
    const std::string edge = index == 0 ? ""
                                        : edge_statements(drawing, index, concat("r", parent),
                                                          concat(is_last ? "n" : "r", index));
    return is_last ? node_statements(diagram, index) + edge : edge;
}

// An invisible edge puts the caption ahead of the first card, where no edge runs through it.
std::string caption_statements(const Drawing& drawing) {
    const std::size_t columns = drawing.layout.direction == Direction::Down ? 80 : 30;
    const Caption caption = caption_of(drawing.diagram);
    Lines lines;
    for (const std::string& remark : caption.remarks) {
        std::istringstream words(remark);
        const Lines own = wrapped({std::istream_iterator<std::string>(words), {}}, columns);
        lines.insert(lines.end(), own.begin(), own.end());
    }
    const bool starts_with_row = drawing.diagram.is_rule_list() && drawing.diagram.cards.size() > 1;
    return concat("  caption[", label({caption.heading}, lines), "] ~~~ ",
                  starts_with_row ? "r0" : "n0", "\n  style caption fill:none,stroke:none");
}

std::string mermaid_of(const Drawing& drawing) {
    std::string chart =
        concat(R"(%%{init: {"flowchart": {"wrappingWidth": 800, "rankSpacing": 30}}}%%)",
               "\nflowchart ", drawing.layout.direction == Direction::Down ? "TD\n" : "LR\n");
    for (std::size_t index = 0; index < drawing.diagram.cards.size(); ++index) {
        check_interrupts();
        chart += drawing.diagram.is_rule_list() ? rule_statements(drawing, index)
                                                : tree_statements(drawing, index);
        check_result_size(chart.size());
    }
    return chart.append(caption_statements(drawing));
}

} // namespace
} // namespace dt::picture

std::string dt::mermaid_chart(const Model& model, Extent extent, const Presentation& presentation) {
    // This is Mermaid's default limit. Its other limit, of 500 edges, is more than a page holds.
    constexpr std::size_t most_characters = 50'000;
    for (std::int64_t deepest = picture::most_levels;;) {
        const picture::Drawing drawing = picture::drawing_of(model, extent, presentation, deepest);
        std::string chart = picture::mermaid_of(drawing);
        deepest = std::int64_t{drawing.diagram.cards.back().depth} - 1;
        if (extent.max_depth || chart.size() <= most_characters || deepest < 1) {
            return chart;
        }
    }
}
