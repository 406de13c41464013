#include "core/import/xgboost.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/jsonb.hpp"
#include "core/import/objective.hpp"

namespace dt {
namespace xgboost {
namespace {

using enum NumberLoss::Kind;

using Objective = ForeignObjective;

constexpr std::array objectives{Objective{"binary:logistic", Link::Logistic},
                                Objective{"reg:logistic", Link::Logistic},
                                Objective{"multi:softprob", Link::Softmax},
                                Objective{"multi:softmax", Link::Softmax},
                                Objective{"reg:squarederror", Link::Identity},
                                Objective{"reg:linear", Link::Identity},
                                Objective{"reg:squaredlogerror", Link::Identity},
                                Objective{"reg:pseudohubererror", Link::Identity},
                                Objective{"reg:absoluteerror", Link::Identity, Absolute},
                                Objective{"reg:quantileerror", Link::Identity, Quantile},
                                Objective{"binary:logitraw", Link::Identity},
                                Objective{"rank:pairwise", Link::Identity},
                                Objective{"rank:ndcg", Link::Identity},
                                Objective{"rank:map", Link::Identity},
                                Objective{"count:poisson", Link::Log, Poisson},
                                Objective{"reg:gamma", Link::Log, Gamma},
                                Objective{"reg:tweedie", Link::Log, Tweedie},
                                Objective{"survival:cox", Link::Log},
                                Objective{"survival:aft", Link::Log}};

// A parameter is a string with one number, or with a list of them in brackets.
Buffer<double> numbers_in(Part owner, std::string_view key) {
    std::string_view text = owner[key].text();
    text =
        text.size() > 2 && text.find_first_of("[(") == 0 ? text.substr(1, text.size() - 2) : text;
    Buffer<double> numbers = parse_numbers<double>(text, ",", key);
    if (numbers.empty()) {
        refuse_damaged(in_quotes(key), " is empty");
    }
    return numbers;
}

std::optional<double> parameter_of(Part objective, NumberLoss::Kind loss) {
    const char* group = loss == Tweedie ? "tweedie_regression_param" : "quantile_loss_param";
    if (!objective.has(group)) {
        return std::nullopt;
    }
    return numbers_in(objective[group],
                      loss == Tweedie ? "tweedie_variance_power" : "quantile_alpha")
        .front();
}

// The base score is a prediction, so the link is undone, in XGBoost's own precision.
float margin_of(float score, Link link, const Version& version) {
    constexpr float least_probability = 1e-6F;
    constexpr float for_infinity = 1000; // where every target was 0
    if (link == Link::Logistic && version >= Version{3, 2} && score >= 0 && score <= 1) {
        score = std::clamp(score, least_probability, 1 - least_probability);
    }
    const float margin = link == Link::Logistic ? -std::log(1 / score - 1)
                         : link == Link::Log    ? std::log(score)
                                                : score;
    return std::isinf(margin) && link != Link::Identity ? std::copysign(for_infinity, margin)
                                                        : margin;
}

void read_objective(Part learner, const Version& version, ForeignModel& model) {
    const std::string& name = learner["objective"]["name"].text();
    const auto* objective = std::ranges::find(objectives, name, &Objective::name);
    if (objective == objectives.end()) {
        refuse_objective("XGBoost", name, "binary:logistic, multi:softprob or reg:squarederror");
    }
    const Part parameters = learner["learner_model_param"];
    const std::size_t classes = parameters["num_class"].index();
    model.link = objective->link;
    if ((parameters.has("num_target") && parameters["num_target"].index() > 1) ||
        (classes > 1 && model.link != Link::Softmax)) {
        refuse_unsupported("a model of several targets", "Train one model for each.");
    }
    model.classes = objective->classes(classes);
    model.loss = known_loss(objective->loss, parameter_of(learner["objective"], objective->loss));
    Buffer<double> scores = numbers_in(parameters, "base_score");
    if (scores.size() == 1 && classes > 1) {
        scores.resize(classes, scores.front());
    }
    for (const double score : scores) {
        model.base.push_back(margin_of(static_cast<float>(score), model.link, version));
    }
}

// Early stopping leaves the later trees in the file. Each version marks the end in its own way.
std::size_t best_tree_count(Part learner, Part booster, std::size_t margins) {
    if (!learner.has("attributes") || !learner["attributes"].has("best_iteration")) {
        return SIZE_MAX;
    }
    const Part attributes = learner["attributes"];
    const std::size_t rounds = std::size_t{attributes["best_iteration"].index()} + 1;
    if (booster.has("iteration_indptr")) {
        const Part starts = booster["iteration_indptr"];
        return rounds < starts.size() ? starts.at(rounds).index() : SIZE_MAX;
    }
    if (const Part parameters = booster["gbtree_model_param"];
        parameters.has("num_parallel_tree")) {
        return margins * rounds * parameters["num_parallel_tree"].index();
    }
    if (attributes.has("best_ntree_limit")) {
        return margins * attributes["best_ntree_limit"].index();
    }
    if (margins * rounds < booster["trees"].size()) {
        refuse_unsupported(
            "the best iteration of an XGBoost before version 1.4, which does not say how many "
            "trees a round has,",
            R"(Use all trees, with the option "best_iteration": false. Or load it in a later XGBoost, and save booster[:best_iteration + 1].)");
    }
    return SIZE_MAX;
}

// A category that XGBoost knows only by its number is never missing, but just not in any set.
Unseen unseen_in(const ForeignModel& model) {
    for (const ForeignTree& tree : model.trees) {
        for (const ForeignNode& node : tree.nodes) {
            if (!node.codes.empty() && node.feature < model.features.size() &&
                !model.features[node.feature].categories) {
                return Unseen::Typical;
            }
        }
    }
    return Unseen::Missing;
}

Version read_version(Part part) {
    constexpr std::uint32_t newest = 3;
    const Version version{part.at(0).index(), part.at(1).index()};
    if (version.first > newest) {
        refuse_unsupported(
            concat("a model of XGBoost version ", version.first, ".", version.second),
            concat("The versions 1 to ", newest, " are read. Install a newer decision_tree."));
    }
    return version;
}

} // namespace
} // namespace xgboost

ForeignModel read_xgboost(Part root, const ImportOptions& options) {
    const xgboost::Version version = xgboost::read_version(root["version"]);
    const Part learner = root["learner"];
    if (learner.has("learner_train_param")) {
        refuse_unsupported("XGBoost's configuration, which has no trees,",
                           "Use save_model, and not save_config.");
    }
    const Part outer = learner["gradient_booster"];
    if (outer["name"].text() == "gblinear") {
        refuse_unsupported("a linear model", "Train it with booster='gbtree'.");
    }
    const Part booster = (outer.has("gbtree") ? outer["gbtree"] : outer)["model"];
    const Part scaled = outer.has("weight_drop") ? outer : booster;

    ForeignModel model;
    model.imported = {"xgboost", Imported::Weights::Hessians, true};
    model.features = xgboost::read_features(learner, booster, version, options);
    xgboost::read_objective(learner, version, model);
    const Part trees = booster["trees"];
    const std::size_t best = options.best_iteration
                                 ? xgboost::best_tree_count(learner, booster, model.base.size())
                                 : SIZE_MAX;
    for (std::size_t i = 0; i < std::min(best, trees.size()); ++i) {
        const double scale = scaled.has("weight_drop") ? scaled["weight_drop"].at(i).number() : 1;
        model.trees.push_back(xgboost::read_tree(trees.at(i), static_cast<float>(scale)));
        model.trees.back().margin = booster["tree_info"].at(i).index();
    }

    model.unseen = xgboost::unseen_in(model);
    return model;
}

// A fixed header has the version from 1.0 on. The names of the objective and the booster follow it.
void refuse_old_xgboost(std::string_view content) {
    constexpr std::size_t header = 136;
    constexpr std::size_t place_of_version = 20;
    content.remove_prefix(content.starts_with("binf") ? 4 : 0);
    const std::string_view names = content.substr(std::min(header, content.size()), 64);
    const auto has = [&](std::string_view name) {
        return names.find(concat(std::string(7, '\0'), name)) != std::string_view::npos;
    };
    if (has("gbtree") || has("dart") || has("gblinear")) {
        const auto major = jsonb::load<std::uint32_t>(&content[place_of_version]);
        const auto minor = jsonb::load<std::uint32_t>(&content[place_of_version + 4]);
        refuse_unsupported(
            concat("the old binary format of XGBoost, from ",
                   major == 0 ? "a version before 1.0" : concat("version ", major, ".", minor),
                   ","),
            "Load it in XGBoost 1.0 to 3.0, and save it under a name that ends in .json.");
    }
}

} // namespace dt
