#include "core/render/picture/colours.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "core/render/picture/featured_class.hpp"

namespace dt::picture {
namespace {

using Rgb = std::uint32_t;

// Okabe and Ito's colours, then Paul Tol's muted ones; both sets suit colour-blind readers.
constexpr std::array<Rgb, distinct_colours> palette = {
    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x332288,
    0x882255, 0x44AA99, 0x999933, 0xAA4499, 0x117733, 0xDDCC77, 0xCC6677, 0x88CCEE};
constexpr std::string_view track_colour = "#DDE1E6";
constexpr Rgb black = 0;
constexpr Rgb white = 0xFFFFFF;
constexpr Rgb lowest_mean = 0xF2F8FC;
constexpr Rgb highest_mean = 0x74B9E6;

Rgb blend(Rgb from, Rgb to, double share) {
    Rgb blended = 0;
    for (const int shift : {16, 8, 0}) {
        blended |= std::lround(std::lerp(from >> shift & 0xFF, to >> shift & 0xFF, share)) << shift;
    }
    return blended;
}

std::string hex(Rgb colour) {
    std::array<char, 10> text{};
    std::snprintf(text.data(), text.size(), "#%06X", colour);
    return text.data();
}

Rgb rgb_of(std::uint32_t label) {
    return palette.at(label % palette.size());
}

// From 0 to 1. The scale is that of the lift's logarithm, or a rare class would always be pale.
double prominence(double share, double base) {
    return base > 0 ? std::log1p(share / base) / std::log1p(1 / base) : share;
}

} // namespace

std::string class_colour(std::uint32_t label) {
    return hex(rgb_of(label));
}

std::string mean_colour(double position) {
    return hex(blend(lowest_mean, highest_mean, position));
}

Paint paint_of(const Diagram& diagram, const Card& card) {
    constexpr double tint = 0.2;
    constexpr double shade = 0.15;
    if (card.kind == Card::Kind::Split || card.kind == Card::Kind::Others) {
        return {std::string(paper), std::string(soft_ink)};
    }
    if (const auto featured = diagram.presentation.featured) {
        constexpr double deepest_tint = 0.55;
        const double level =
            prominence(class_share(*card.outcome, *featured), base_rate(*diagram.model, *featured));
        return {hex(blend(white, rgb_of(*featured),
                          card.kind == Card::Kind::Empty ? 0 : deepest_tint * level)),
                hex(blend(rgb_of(*featured), black, shade))};
    }
    const std::string fill = diagram.model->is_regression()
                                 ? mean_colour(diagram.means.position_of(card.outcome->value))
                                 : hex(blend(white, rgb_of(card.label), tint));
    return {card.kind == Card::Kind::Empty ? std::string(paper) : fill,
            hex(blend(rgb_of(card.label), black, shade))};
}

std::vector<BarPart> bar_parts(const Diagram& diagram, const Outcome& outcome, int width) {
    std::vector<BarPart> parts;
    int drawn = 0;
    const auto draw_up_to = [&](double end, std::string_view colour) {
        const int pixels = static_cast<int>(std::lround(end)) - drawn;
        if (pixels > 0) {
            parts.push_back({std::string(colour), pixels});
            drawn += pixels;
        }
    };
    if (diagram.model->is_regression()) {
        // The mean is a mark, since a bar's length would imply that the scale starts at 0.
        constexpr int mark = 8;
        draw_up_to(diagram.means.position_of(outcome.value) * (width - mark), track_colour);
        draw_up_to(drawn + mark, class_colour(0));
    }
    double end = 0;
    for (const ClassWeight& part : outcome.classes) {
        // Classes too thin to see stay grey, or a pixel would go to one that happens to end in it.
        if (const double length = part.weight / outcome.weight * width; length >= 0.5) {
            end += length;
            draw_up_to(end, class_colour(part.label));
        }
    }
    draw_up_to(width, track_colour);
    return parts;
}

} // namespace dt::picture
