#include "core/import/lightgbm.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/import/objective.hpp"

namespace dt::lightgbm {
namespace {

using enum NumberLoss::Kind;

using Objective = ForeignObjective;

constexpr std::array objectives{
    Objective{"binary", Link::Logistic},      Objective{"cross_entropy", Link::Logistic},
    Objective{"xentropy", Link::Logistic},    Objective{"multiclass", Link::Softmax},
    Objective{"regression", Link::Identity},  Objective{"regression_l1", Link::Identity, Absolute},
    Objective{"huber", Link::Identity},       Objective{"fair", Link::Identity},
    Objective{"mape", Link::Identity},        Objective{"quantile", Link::Identity, Quantile},
    Objective{"lambdarank", Link::Identity},  Objective{"rank_xendcg", Link::Identity},
    Objective{"poisson", Link::Log, Poisson}, Objective{"gamma", Link::Log, Gamma},
    Objective{"tweedie", Link::Log, Tweedie}};

// Returns the factor by which the objective multiplies the sum of the trees.
double scale_of(std::string_view parameters) {
    double scale = 1;
    while (!parameters.empty()) {
        std::string_view value = take_until(parameters, " ");
        const std::string_view name = take_until(value, ":");
        if (name == "sqrt") {
            refuse_unsupported("a LightGBM model with reg_sqrt",
                               "Train it without that parameter.");
        }
        scale = name == "sigmoid" ? parse_number<double>(value, name) : scale;
    }
    return scale;
}

} // namespace

void check_version(std::string_view version) {
    if (version != "v2" && version != "v3" && version != "v4") {
        refuse_unsupported(
            version.empty() ? "a model of a LightGBM before version 2.1"
                            : concat("version ", in_quotes(version), " of LightGBM's format"),
            "The versions v2 to v4 are read. Load it in LightGBM 2.1 to 4, and save it again.");
    }
}

void refuse_linear_leaves() {
    refuse_unsupported("a model with linear leaves", "Train it without linear_tree.");
}

// LightGBM makes 0 of any value that is near 0, and of NaN unless that is the missing type.
void set_threshold(ForeignNode& node, double threshold, MissingType missing, bool default_left) {
    constexpr double near = Feature::near_zero;
    node.threshold = threshold >= 0 && threshold < near    ? near
                     : threshold < 0 && threshold >= -near ? std::nextafter(-near, -1.0)
                                                           : threshold;
    node.missing_goes_left = missing == MissingType::None ? 0 <= threshold : default_left;
    node.zero_is_missing = missing == MissingType::Zero;
}

void apply_header(const Header& header, ForeignModel& model) {
    std::string_view parameters = header.objective;
    const std::string_view name = take_until(parameters, " ");
    const auto* objective = std::ranges::find(objectives, name, &Objective::name);
    if (objective == objectives.end()) {
        refuse_objective("LightGBM", name.empty() ? "custom" : name,
                         "binary, multiclass, regression or poisson");
    }
    const std::size_t margins = header.trees_per_round;
    if (margins == 0 || model.trees.size() % margins != 0) {
        refuse_damaged("it has ", model.trees.size(), " trees, and ", margins, " in each round");
    }
    model.imported.format = "lightgbm";
    model.link = objective->link;
    model.classes = objective->classes(margins);
    model.loss = known_loss(objective->loss,
                            objective->loss == Tweedie ? header.tweedie_power : header.alpha);
    model.base.resize(std::min(margins, model.trees.size()));
    const double scale = scale_of(parameters);
    const std::size_t divisor = header.averages ? model.trees.size() / margins : 1;
    for (std::size_t i = 0; ForeignTree & tree : model.trees) {
        tree.margin = i++ % margins;
        for (ForeignNode& node : tree.nodes) {
            node.value = node.value * scale / static_cast<double>(divisor);
        }
    }
}

} // namespace dt::lightgbm
