#include "core/render/picture/svg_shapes.hpp"

#include <cmath>

namespace dt::picture {
namespace {

double in_tenths(double length) {
    return std::round(length * 10) / 10;
}

} // namespace

std::string svg_rectangle(Box box, std::string_view fill, std::string_view attributes) {
    return concat("<rect x=\"", box.x, "\" y=\"", box.y, "\" width=\"", box.width, "\" height=\"",
                  box.height, "\" fill=\"", fill, "\"", attributes, "/>");
}

std::string svg_text(std::string_view text, int x, int y, Font font, std::string_view attributes) {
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

std::string svg_group(std::string_view kind, std::string_view tooltip, std::string_view content) {
    return concat("<g data-kind=\"", kind, "\"><title>", xml_text(tooltip), "</title>", content,
                  "</g>\n");
}

} // namespace dt::picture
