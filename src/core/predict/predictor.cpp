#include "core/predict/predictor.hpp"

#include "core/base/error.hpp"
#include "core/base/result_set.hpp"
#include "core/base/text.hpp"
#include "core/model/imported.hpp"

namespace dt {

Predictor::Predictor(const Model& model, std::optional<PackedTrees> packed)
    : model_(&model), input_of_(model.features.size()),
      whole_columns_(whole_columns(model.features)), ensemble_(std::move(packed)) {
    if (model.is_ensemble() && !ensemble_) {
        PackedTrees::Builder packer(model);
        for (const Tree& tree : model.trees) {
            packer.add(tree);
        }
        ensemble_ = std::move(packer).finish();
    }
    if (ensemble_) {
        tested_.assign(ensemble_->tested_features().begin(), ensemble_->tested_features().end());
    } else {
        const std::vector<bool> is_tested = tested_features_of(model);
        for (std::uint32_t feature = 0; feature < model.features.size(); ++feature) {
            if (is_tested[feature]) {
                tested_.push_back(feature);
            }
        }
    }
    for (const std::uint32_t feature : tested_) {
        input_of_[feature] = static_cast<std::uint32_t>(converters_.size());
        converters_.emplace_back(model.features[feature], model.unseen);
    }
    for (std::size_t i = 0; model.interval && i < model.interval->trees.size(); ++i) {
        const Tree& tree = model.interval->trees[i];
        for (const Node& node : tree.nodes) {
            if (!node.is_leaf() && !std::ranges::binary_search(tested_, node.feature)) {
                throw Error(Fault::DamagedModel,
                            "damaged model: its interval tests a feature that its trees do not");
            }
        }
        spread_trees_.emplace_back(model, tree, input_of_);
    }
    if (ensemble_) {
        masks_.emplace(*ensemble_);
    } else if (!model.trees.empty()) {
        tree_.emplace(model, model.trees.front(), input_of_);
        for (const Node& node : model.trees.front().nodes) {
            node_labels_.push_back(model.is_regression() ? 0 : node.likely_class(model.decision));
        }
    }
}

void Predictor::refuse_task() const {
    const bool numbers = model_->is_regression();
    throw Error(
        Fault::WrongType,
        concat("the model predicts ", numbers ? "numbers, not classes" : "classes, not numbers"),
        model_->is_isolation() ? "Use anomaly_score."
        : numbers              ? "Use predict_value."
                               : "Use predict or predict_proba.");
}

std::uint32_t Predictor::label_named(std::string_view name) const {
    require(Task::Classification);
    const std::optional<std::uint32_t> label = model_->target.label_named(name);
    if (!label) {
        throw Error(Fault::InvalidArgument, concat("the model has no class ", in_quotes(name)),
                    concat("Its classes are ", quoted_list(model_->target.classes), ".",
                           hint_on_class_names(*model_)));
    }
    return *label;
}

std::optional<std::uint32_t>
Predictor::label_in_question(const std::optional<std::string>& name) const {
    const Target& target = model_->target;
    if (name) {
        return label_named(*name);
    }
    if (target.classes.size() > 2) {
        throw Error(
            Fault::InvalidArgument,
            concat("the model has ", target.classes.size(), " classes, so one must be named"),
            concat("Add one of these as an argument: ", quoted_list(target.classes), "."));
    }
    return only_if(!model_->is_regression(), target.classes.size() == 2 ? target.positive : 0);
}

Prediction::Prediction(const Predictor& predictor)
    : inputs(predictor.tested_.size()), predictor_(&predictor),
      probabilities_(predictor.model().target.classes.size()) {
    if (predictor.ensemble_) {
        ensemble.emplace(predictor.model(), *predictor.ensemble_, *predictor.masks_);
    }
}

void Prediction::push_estimates(const Outcome& outcome, double share) {
    list_starts_.push_back(estimates_.size());
    if (outcome.classes.empty()) {
        estimates_.push_back({0, share * outcome.value});
    }
    outcome.for_each_probability([&](std::uint32_t label, double probability) {
        estimates_.push_back({label, share * probability});
    });
}

void Prediction::add_last_two(double share) {
    const ClassWeight* all = estimates_.data();
    const ClassWeight* second = all + list_starts_.back();
    list_starts_.pop_back();
    merged_.clear();
    std::merge(all + list_starts_.back(), second, second, all + estimates_.size(),
               std::back_inserter(merged_),
               [](const ClassWeight& a, const ClassWeight& b) { return a.label < b.label; });
    estimates_.resize(list_starts_.back());
    for (std::size_t i = 0; i < merged_.size(); ++i) {
        auto [label, sum] = merged_[i];
        if (i + 1 < merged_.size() && merged_[i + 1].label == label) {
            sum += merged_[++i].weight;
        }
        estimates_.push_back({label, share * sum});
    }
}

// Leaves the row's estimates as the only list on the stack.
void Prediction::find_estimates() {
    const Model& model = predictor_->model();
    estimates_.clear();
    list_starts_.clear();
    if (ensemble) {
        ensemble->estimate(inputs, estimates_);
        return;
    }
    if (!model.rules.empty()) {
        push_estimates(model.rules[leaf()], 1);
        return;
    }
    const Tree& tree = model.trees.front();
    pending_.assign(1, {{&start, 1}, 1});
    while (!pending_.empty()) {
        auto [nodes, share] = pending_.back();
        pending_.pop_back();
        if (nodes.empty()) {
            add_last_two(share);
            continue;
        }
        if (nodes.size() == 1) {
            const auto [node, blends] = predictor_->tree_->descend(nodes[0], inputs.data());
            if (!blends) {
                push_estimates(tree.nodes[node], share);
                continue;
            }
            nodes = tree.nodes[node].children;
        }
        const auto [first, second] = halves_of(tree, nodes);
        pending_.insert(pending_.end(), {{{}, share}, second, first});
    }
}

std::uint32_t Prediction::label_from_root() {
    const Model& model = predictor_->model();
    if (ensemble && ensemble->chooses_by_margin()) {
        ensemble->outputs(inputs);
        return ensemble->highest_margin();
    }
    if (ensemble) {
        return model.decision.choose(shares());
    }
    if (!model.rules.empty()) {
        return model.rules[leaf()].label;
    }
    const CompiledTree::Stop stop = predictor_->tree_->descend(start, inputs.data());
    return stop.blends ? model.decision.choose(shares()) : predictor_->node_labels_[stop.node];
}

double Prediction::value() {
    predictor_->require(Task::Regression);
    find_estimates();
    return estimates_.front().weight;
}

Prediction::Range Prediction::range() {
    const double predicted = value();
    const std::optional<Interval>& interval = predictor_->model().interval;
    if (predictor_->model().is_isolation()) {
        throw Error(Fault::WrongType, "an isolation forest has no interval", "Use anomaly_score.");
    }
    if (!interval) {
        throw Error(
            Fault::WrongType, "the model has no interval",
            R"(Train it with options => '{"interval": 0.9}'. prune_at and refresh remove one.)");
    }
    constexpr double widest = 30;
    double exponent = 0;
    for (std::size_t i = 0; i < interval->trees.size(); ++i) {
        exponent += interval->trees[i]
                        .nodes[predictor_->spread_trees_[i].descend(0, inputs.data()).node]
                        .value;
    }
    const double spread =
        interval->spread_at(predicted) * std::exp(std::clamp(exponent, -widest, widest));
    const double low = predicted + interval->low * spread;
    return {interval->is_nonnegative ? std::max(low, std::min(0.0, predicted)) : low, predicted,
            predicted + interval->high * spread};
}

bool Prediction::meets(const Rule& rule) const {
    return std::ranges::all_of(rule.conditions, [&](const Condition& condition) {
        const Input& input = inputs[predictor_->input_of_[condition.feature]];
        return input.known && condition.admits(input.point);
    });
}

NodeId Prediction::leaf() const {
    const Model& model = predictor_->model();
    if (ensemble) {
        throw Error(Fault::WrongType, "the model is an ensemble, in which a row has many leaves",
                    "Use explain to see what decided a prediction.");
    }
    if (!model.rules.empty()) {
        const auto fires = [&](const Rule& rule) { return meets(rule); };
        return static_cast<NodeId>(std::ranges::find_if(model.rules, fires) - model.rules.begin());
    }
    const Tree& tree = model.trees.front();
    const CompiledTree& compiled = predictor_->tree();
    CompiledTree::Stop stop = compiled.descend(start, inputs.data());
    while (stop.blends) {
        stop = compiled.descend(tree.heaviest_child(tree.nodes[stop.node]), inputs.data());
    }
    return stop.node;
}

std::span<const ClassWeight> Prediction::shares() {
    predictor_->require(Task::Classification);
    find_estimates();
    for (ClassWeight& part : estimates_) {
        part.weight = std::min(1.0, part.weight);
    }
    return estimates_;
}

Prediction::Forecast Prediction::forecast() {
    const Model& model = predictor_->model();
    estimates_.clear();
    list_starts_.clear();
    if (ensemble) {
        const std::span<const ClassWeight> all = shares();
        return {ensemble->chooses_by_margin() ? ensemble->highest_margin()
                                              : model.decision.choose(all),
                all};
    }
    if (!model.rules.empty()) {
        const Rule& rule = model.rules[leaf()];
        push_estimates(rule, 1);
        return {rule.label, estimates_};
    }
    const auto [node, blends] = predictor_->tree_->descend(start, inputs.data());
    if (blends) {
        return {model.decision.choose(shares()), estimates_};
    }
    push_estimates(model.trees.front().nodes[node], 1);
    return {predictor_->node_labels_[node], estimates_};
}

std::span<const double> Prediction::probabilities() {
    for (const std::uint32_t label : filled_) {
        probabilities_[label] = 0;
    }
    filled_.clear();
    for (const auto& [label, share] : shares()) {
        filled_.push_back(label);
        probabilities_[label] = share;
    }
    return probabilities_;
}

} // namespace dt
