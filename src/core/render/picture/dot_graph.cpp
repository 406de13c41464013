#include <algorithm>

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/render/formats.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/caption.hpp"
#include "core/render/picture/colours.hpp"
#include "core/render/picture/drawing.hpp"

namespace dt::picture {
namespace {

std::string with_backslashes_doubled(std::string_view text) {
    std::string doubled;
    for (const char letter : text) {
        doubled.append(letter == '\\' ? 2 : 1, letter);
    }
    return doubled;
}

// Graphviz expands \N and its kin even in a label of HTML.
std::string label_text(std::string_view text) {
    return xml_text(with_backslashes_doubled(text), "[]");
}

// Graphviz expands backslashes twice in a tooltip. The text is cut so that, once escaped, it fits
// the 16,384 bytes that Graphviz reads as one string.
std::string tooltip(std::string_view text) {
    const std::string whole = with_backslashes_doubled(shortened(text, 1000));
    std::string quoted = "\"";
    for (std::string_view rest = whole; !rest.empty();) {
        // In a tooltip, Graphviz garbles the entity of a four-byte character, such as an emoji.
        const auto is_long = [](unsigned char byte) { return byte >= 0xF0; };
        const std::size_t plain = std::ranges::find_if(rest, is_long) - rest.begin();
        quoted.append(label_text(rest.substr(0, plain))).append(rest.substr(plain, 4));
        rest.remove_prefix(std::min(rest.size(), plain + 4));
    }
    return quoted + "\"";
}

std::string row(std::string_view content, std::string_view attributes = {}) {
    return concat("<tr><td", attributes, ">", content, "</td></tr>");
}

std::string table(int padding, std::string_view rows, std::string_view attributes = {}) {
    return concat(R"(<table border="0" cellspacing="0" cellpadding=")", padding, "\"", attributes,
                  ">", rows, "</table>");
}

std::string in_size(int points, std::string_view content) {
    return concat("<font point-size=\"", points, "\">", content, "</font>");
}

std::string bar(const Diagram& diagram, const Outcome& outcome) {
    constexpr int width = 70;
    const auto size = [](int cell_width) {
        return concat(R"( fixedsize="true" width=")", cell_width, "\" height=\"", bar_height, "\"");
    };
    std::string cells;
    for (const BarPart& part : bar_parts(diagram, outcome, width)) {
        cells += concat("<td bgcolor=\"", part.colour, "\"", size(part.width), "></td>");
    }
    return table(0, concat("<tr>", cells, "</tr>"), size(width));
}

std::string node_statement(const Diagram& diagram, std::size_t index) {
    const Card& card = diagram.cards[index];
    std::string rows;
    for (const std::string& line : card.title) {
        rows += title_font_of(card).bold ? row(concat("<b>", label_text(line), "</b>"))
                                         : row(label_text(line), " align=\"left\"");
    }
    for (const std::string& line : card.notes) {
        rows += row(in_size(10, label_text(line)));
    }
    if (has_bar(card)) {
        rows += row(bar(diagram, *card.outcome));
    }
    const Paint paint = paint_of(diagram, card);
    return concat("  n", index, " [label=<", table(1, rows), ">, style=\"filled",
                  card.kind == Card::Kind::Split ? "" : ",rounded",
                  card.kind == Card::Kind::Empty ? ",dashed" : "", "\"",
                  card.hides_more() ? ", peripheries=2" : "", ", fillcolor=\"", paint.fill,
                  "\", color=\"", paint.border, "\", tooltip=", tooltip(card.tooltip), "];\n");
}

std::string edge_statement(const Drawing& drawing, std::size_t index) {
    const Card& card = drawing.diagram.cards[index];
    const std::string lines = join_each(card.branch, "<br/>", label_text);
    std::string statement = concat(
        "n", card.parent, " -> n", index, " [label=<", table(4, row(lines)),
        ">, penwidth=", rounded(std::max(1.0, drawing.layout.places[index].edge.width / 2), 2),
        card.kind == Card::Kind::Empty ? ", style=dashed" : "",
        ", labeltooltip=", tooltip(card.condition), "];");
    const bool is_beside = drawing.layout.places[index].edge.direction != drawing.layout.direction;
    return is_beside ? concat("  {rank=same; ", statement, "}\n") : concat("  ", statement, "\n");
}

std::string caption_label(const Caption& caption) {
    constexpr std::size_t swatches_in_row = 10;
    std::string rows = row(in_size(16, concat("<b>", label_text(caption.heading), "</b>")));
    for (const std::string& remark : caption.remarks) {
        rows += row(label_text(remark));
    }
    std::string legend;
    for (std::size_t i = 0; i < caption.legend.size(); ++i) {
        const Swatch& swatch = caption.legend[i];
        legend += i > 0 && i % swatches_in_row == 0 ? "<br/>" : "";
        if (!swatch.colour.empty()) {
            legend += concat("<font color=\"", swatch.colour, "\">", xml_text("■"), "</font>");
        }
        if (!swatch.name.empty()) {
            legend += concat(" ", label_text(swatch.name), "   ");
        }
    }
    return concat("<", table(1, rows + row(legend, " height=\"30\"")), ">");
}

std::string dot_of(const Drawing& drawing) {
    const std::string font = concat("fontname=Helvetica, fontsize=12, fontcolor=\"", ink, "\"");
    std::string dot = concat(
        "digraph tree {\n  graph [", font, ", bgcolor=\"", paper,
        "\", rankdir=", drawing.layout.direction == Direction::Down ? "TB" : "LR",
        drawing.diagram.is_rule_list() ? "" : ", ordering=out",
        ", pad=0.2, nodesep=0.2, ranksep=0.3, labelloc=t,\n    label=",
        caption_label(caption_of(drawing.diagram)), "];\n  node [", font, ", shape=box];\n  edge [",
        font, ", arrowhead=none, color=\"", edge_colour, "\"];\n");
    for (std::size_t index = 0; index < drawing.diagram.cards.size(); ++index) {
        check_interrupts();
        dot += node_statement(drawing.diagram, index);
        dot += index > 0 ? edge_statement(drawing, index) : "";
        check_result_size(dot.size());
    }
    return dot.append("}");
}

} // namespace
} // namespace dt::picture

std::string dt::dot_graph(const Model& model, Extent extent, const Presentation& presentation) {
    return picture::dot_of(picture::drawing_of(model, extent, presentation));
}
