#include "core/render/picture/caption.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/text.hpp"
#include "core/model/imported.hpp"
#include "core/render/phrases.hpp"
#include "core/render/picture/chi_square.hpp"
#include "core/render/picture/colours.hpp"
#include "core/render/picture/featured_class.hpp"
#include "core/render/picture/labels.hpp"

namespace dt::picture {
namespace {

constexpr std::size_t most_swatches = 30;

std::string summary_of(const Diagram& diagram) {
    const Model& model = *diagram.model;
    if (model.imported) {
        const Outcome& root = *diagram.cards[0].outcome;
        return concat(count_label(diagram.leaves, "leaf", "leaves"), ", ",
                      has_covers(model) ? cover_label(root) : rows_label(root), " (imported from ",
                      tool_name(*model.imported), ").");
    }
    const std::string size =
        diagram.is_rule_list()
            ? count_label(diagram.leaves, "rule", "rules") + ", tried in order"
            : concat(count_label(diagram.leaves, "leaf", "leaves"), " from ",
                     model.target.exposure ? "an exposure in " + name_label(*model.target.exposure)
                                           : rows_label(diagram.cards[0].outcome->weight));
    return concat(size, model.weight_column ? ", weighted by " : "",
                  model.weight_column ? name_label(*model.weight_column) : "", " (algorithm ",
                  name_label(model.algorithm), ").");
}

std::string featured_remark(const Model& model, std::uint32_t featured) {
    const double base = base_rate(model, featured);
    return concat("The deeper the colour, the higher the share of ",
                  name_label(model.target.classes[featured]), ".",
                  base > 0 ? concat(" Lift 1 is its ", rate_label(base), " of all rows.") : "");
}

Lines remarks_on(const Diagram& diagram) {
    const Model& model = *diagram.model;
    Lines remarks = {summary_of(diagram)};
    if (!diagram.presentation.origin.empty()) {
        remarks.push_back(diagram.presentation.origin);
    }
    if (has_covers(model)) {
        remarks.emplace_back("A cover is a sum of hessians, and not a count.");
    }
    if (diagram.presentation.featured) {
        remarks.push_back(featured_remark(model, *diagram.presentation.featured));
    }
    if (has_chi_squares(model) && diagram.cards.size() > 1) {
        remarks.emplace_back("A split's p-value is before Bonferroni's adjustment.");
    }
    if (diagram.hidden > 0) {
        const std::string hidden = diagram.is_rule_list()
                                       ? count_label(diagram.hidden, "rule is", "rules are")
                                       : count_label(diagram.hidden, "leaf is", "leaves are");
        remarks.push_back(concat("Drawn to depth ", diagram.cards.back().depth, ": ", hidden,
                                 " hidden. The option max_depth shows more."));
    }
    if (diagram.is_rule_list() && diagram.cards.size() > 1) {
        remarks.emplace_back("A rule's rows are all that meet it, even if an earlier rule fires.");
    }
    if (const std::optional<Decision::Cutoff>& cutoff = model.decision.cutoff) {
        remarks.push_back(concat("The class ", in_quotes(model.target.classes[cutoff->label]),
                                 " is predicted from a probability of ",
                                 to_digits(cutoff->probability, 4), " on."));
    } else if (!model.decision.is_plain()) {
        remarks.emplace_back("Under costs or class weights, a prediction may be a rarer class.");
    }
    if (model.target.classes.size() > distinct_colours) {
        remarks.push_back(concat("Colours repeat after ", distinct_colours, " classes."));
    }
    return remarks;
}

// Where they cannot all be listed, those that cards name come first, and then the most common.
std::vector<std::uint32_t> listed_classes(const Diagram& diagram) {
    std::vector<std::pair<bool, double>> claims(diagram.model->target.classes.size());
    for (const Card& card : diagram.cards) {
        if (card.outcome != nullptr && card.kind != Card::Kind::Split) {
            claims[card.label].first = true;
            for (const ClassWeight& part : card.outcome->classes) {
                claims[part.label].second += part.weight;
            }
        }
    }
    std::vector<std::uint32_t> labels(claims.size());
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater(),
                             [&](std::uint32_t label) { return claims[label]; });
    labels.resize(std::min(labels.size(), most_swatches));
    std::ranges::sort(labels);
    return labels;
}

std::vector<Swatch> class_legend(const Diagram& diagram) {
    const std::vector<std::string>& classes = diagram.model->target.classes;
    std::vector<Swatch> legend;
    for (const std::uint32_t label : listed_classes(diagram)) {
        legend.push_back({class_colour(label), name_label(classes[label]),
                          tooltip_text(readable_alone(classes[label]))});
    }
    if (const std::size_t left = classes.size() - legend.size(); left > 0) {
        const std::string more = "+" + count_label(left, "more class", "more classes");
        legend.push_back({"", more, more});
    }
    return legend;
}

std::vector<Swatch> mean_legend(const MeanRange& means) {
    constexpr int steps = 6;
    const auto name_of = [&](double mean) { return mean_label(mean, means.span()); };
    if (means.span() == 0) {
        return {{mean_colour(0.5), "predicts " + name_of(means.lowest), "the prediction"}};
    }
    std::vector<Swatch> legend = {
        {"", "predicts " + name_of(means.lowest), "the lowest prediction"}};
    for (int step = 0; step <= steps; ++step) {
        const double position = static_cast<double>(step) / steps;
        legend.push_back({mean_colour(position), step == steps ? name_of(means.highest) : "",
                          name_of(std::lerp(means.lowest, means.highest, position))});
    }
    return legend;
}

std::string heading_of(const Diagram& diagram) {
    constexpr std::size_t title_columns = 120;
    constexpr std::size_t target_columns = 64; // any name of a column
    if (const auto& title = diagram.presentation.title) {
        return shortened(readable_alone(trimmed(*title)), title_columns);
    }
    return concat(diagram.is_rule_list() ? "Rules for " : "Decision tree for ",
                  shortened(readable_alone(diagram.model->target.name), target_columns));
}

} // namespace

Caption caption_of(const Diagram& diagram) {
    const Model& model = *diagram.model;
    return {heading_of(diagram), remarks_on(diagram),
            model.is_regression() ? mean_legend(diagram.means) : class_legend(diagram)};
}

} // namespace dt::picture
