// A model as SVG. Its elements are styled by attributes and have no ids, so that any program can
// draw them and a page can hold several pictures.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/interrupts.hpp"
#include "core/base/result_set.hpp"
#include "core/render/formats.hpp"
#include "core/render/picture/caption.hpp"
#include "core/render/picture/colours.hpp"
#include "core/render/picture/drawing.hpp"

namespace dt::picture {
namespace {

constexpr int margin = 20;
constexpr Font heading_font{16, true, 24};
constexpr Font caption_font{12, false, 17};
constexpr std::string_view dashes = " stroke-dasharray=\"4 3\"";

// ` name="value"`; the value is not escaped.
template <class Value>
std::string attribute(std::string_view name, const Value& value) {
    return concat(" ", name, "=\"", value, "\"");
}

double in_tenths(double length) {
    return std::round(length * 10) / 10;
}

std::string svg_rectangle(Box box, std::string_view fill, std::string_view attributes = {}) {
    return concat("<rect x=\"", box.x, "\" y=\"", box.y, "\" width=\"", box.width, "\" height=\"",
                  box.height, "\" fill=\"", fill, "\"", attributes, "/>");
}

// Writes one line, whose top is at `y`.
std::string svg_text(std::string_view text, int x, int y, Font font,
                     std::string_view attributes = {}) {
    const int baseline = y + (font.line_height * 10 + font.size * 7) / 20;
    const bool has_run_of_spaces = text.find("  ") != std::string_view::npos;
    return concat("<text x=\"", x, "\" y=\"", baseline, "\" font-size=\"", font.size, "\"",
                  font.bold ? " font-weight=\"bold\"" : "", attributes,
                  has_run_of_spaces ? " xml:space=\"preserve\">" : ">", xml_text(text), "</text>");
}

std::string svg_path(const Edge& edge, std::string_view attributes) {
    const auto point = [&](double lane, int along) {
        return edge.direction == Direction::Down ? concat(in_tenths(lane), ",", along)
                                                 : concat(along, ",", in_tenths(lane));
    };
    const int middle = (edge.first_bend + edge.second_bend) / 2;
    return concat("<path d=\"M", point(edge.from_lane, edge.start), " L",
                  point(edge.from_lane, edge.first_bend), " C", point(edge.from_lane, middle), " ",
                  point(edge.to_lane, middle), " ", point(edge.to_lane, edge.second_bend), " L",
                  point(edge.to_lane, edge.end), "\" fill=\"none\"",
                  attribute("stroke-width", in_tenths(edge.width)), attributes, "/>");
}

// A group is a part of the picture that has one tooltip.
std::string svg_group(std::string_view kind, std::string_view tooltip, std::string_view content) {
    return concat("<g data-kind=\"", kind, "\"><title>", xml_text(tooltip), "</title>", content,
                  "</g>\n");
}

struct Header {
    std::string markup;
    int width = 0;
    int height = 0;
};

void add_legend(Header& header, const std::vector<Swatch>& legend, int width) {
    constexpr int side = 13;
    constexpr int row_height = 20;
    const std::string outline = R"( rx="2" stroke-width="0.5")" + attribute("stroke", soft_ink);
    int x = 0;
    for (const Swatch& swatch : legend) {
        const bool has_square = !swatch.colour.empty();
        const bool has_name = !swatch.name.empty();
        const int indent = has_square ? side + (has_name ? 5 : 2) : 0;
        const int own_width = indent + text_width(swatch.name, caption_font);
        if (x > 0 && x + own_width > width) {
            x = 0;
            header.height += row_height;
        }
        const Box square{x, header.height + 2, side, side};
        header.markup += svg_group(
            "legend", swatch.tooltip,
            concat(has_square ? svg_rectangle(square, swatch.colour, outline) : "",
                   has_name ? svg_text(swatch.name, x + indent, header.height, caption_font) : ""));
        header.width = std::max(header.width, x + own_width);
        x += own_width + (has_square && has_name ? 14 : 0);
    }
    header.height += row_height;
}

Header header_of(const Caption& caption, int tree_width) {
    Header header{
        svg_text(caption.heading, 0, 0, heading_font) + "\n",
        std::max(text_width(caption.heading, heading_font), widest(caption.remarks, caption_font)),
        heading_font.line_height};
    for (const std::string& remark : caption.remarks) {
        header.markup +=
            svg_text(remark, 0, header.height, caption_font, attribute("fill", soft_ink)) + "\n";
        header.height += caption_font.line_height;
    }
    header.height += 6;
    add_legend(header, caption.legend, std::max(header.width, std::min(tree_width, page_width)));
    header.height += 14;
    return header;
}

// Moves `y` below the lines.
std::string text_block(const Lines& lines, int x, int& y, Font font,
                       std::string_view attributes = {}) {
    std::string markup;
    for (const std::string& line : lines) {
        markup += svg_text(line, x, y, font, attributes);
        y += font.line_height;
    }
    return markup;
}

std::string edge_markup(const Card& card, const Place& place) {
    int y = place.label.y + label_padding;
    return svg_group(
        "edge", card.condition,
        concat(svg_path(place.edge, concat(attribute("stroke", edge_colour),
                                           card.kind == Card::Kind::Empty ? dashes : "")),
               svg_rectangle(place.label, label_colour, " rx=\"4\""),
               text_block(card.branch, place.label.centre_x(), y, branch_font)));
}

std::string bar_markup(const Diagram& diagram, const Outcome& outcome, Box card) {
    Box bar{card.x + card_margin, card.bottom() - card_padding - bar_height - 2,
            card.width - 2 * card_margin, bar_height};
    std::string markup;
    for (const BarPart& part : bar_parts(diagram, outcome, bar.width)) {
        bar.width = part.width;
        markup += svg_rectangle(bar, part.colour);
        bar.x += part.width;
    }
    return markup;
}

std::string frame_markup(const Card& card, Box box, const Paint& paint) {
    const std::string border = attribute("stroke", paint.border);
    if (card.kind == Card::Kind::Split) {
        return svg_rectangle(box, paint.fill, border);
    }
    const std::string rounded = border + " rx=\"10\"";
    if (card.kind == Card::Kind::Leaf) {
        return svg_rectangle(box, paint.fill, rounded + " stroke-width=\"1.5\"");
    }
    if (card.kind == Card::Kind::Empty) {
        return svg_rectangle(box, paint.fill, concat(rounded, dashes));
    }
    // A card that hides others is drawn as a pile.
    return svg_rectangle({box.x + 4, box.y + 4, box.width, box.height}, paper, rounded) +
           svg_rectangle(box, paint.fill, rounded);
}

std::string card_markup(const Diagram& diagram, const Card& card, Box box) {
    constexpr std::array kinds = {"test", "leaf", "cut", "empty", "others"};
    const Paint paint = paint_of(diagram, card);
    std::string markup = frame_markup(card, box, paint);
    if (diagram.is_rule_list() && card.kind == Card::Kind::Split) {
        int y = box.centre_y() - static_cast<int>(card.title.size()) * rule_font.line_height / 2;
        markup +=
            text_block(card.title, box.x + card_margin, y, rule_font, " text-anchor=\"start\"");
    } else {
        int y = box.y + card_padding;
        markup += text_block(card.title, box.centre_x(), y, title_font);
        markup += text_block(card.notes, box.centre_x(), y, note_font);
    }
    if (has_bar(card)) {
        markup += bar_markup(diagram, *card.outcome, box);
    }
    return svg_group(kinds.at(static_cast<std::size_t>(card.kind)), card.tooltip, markup);
}

std::string svg_of(const Diagram& diagram, const Layout& layout) {
    const Caption caption = caption_of(diagram);
    const Header header = header_of(caption, layout.width);
    const int width = std::max(header.width, layout.width) + 2 * margin;
    const int height = header.height + layout.height + 2 * margin;
    std::string svg = concat(
        "<svg xmlns=\"http://www.w3.org/2000/svg\"", attribute("width", width),
        attribute("height", height), attribute("viewBox", concat("0 0 ", width, " ", height)),
        attribute("font-family", "Helvetica, Arial, sans-serif"), attribute("fill", ink),
        attribute("direction", "ltr"), attribute("role", "img"),
        attribute("aria-label", xml_text(caption.heading)), ">\n",
        svg_rectangle({0, 0, width, height}, paper), "\n<g transform=\"translate(", margin, " ",
        margin, ")\">\n", header.markup, "</g>\n<g text-anchor=\"middle\" transform=\"translate(",
        (width - layout.width) / 2, " ", margin + header.height, ")\">\n");
    const auto append = [&](const std::string& markup) {
        check_interrupts();
        check_result_size(svg.size() + markup.size());
        svg += markup;
    };
    for (std::size_t i = 1; i < diagram.cards.size(); ++i) {
        append(edge_markup(diagram.cards[i], layout.places[i]));
    }
    for (std::size_t i = 0; i < diagram.cards.size(); ++i) {
        append(card_markup(diagram, diagram.cards[i], layout.places[i].card));
    }
    append("</g>\n</svg>");
    return svg;
}

} // namespace
} // namespace dt::picture

std::string dt::svg_picture(const Model& model, Extent extent, const Presentation& presentation) {
    const picture::Drawing drawing = picture::drawing_of(model, extent, presentation);
    return picture::svg_of(drawing.diagram, drawing.layout);
}
