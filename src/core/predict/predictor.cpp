#include "core/predict/predictor.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {
namespace {

std::vector<bool> tested_in(const Model& model) {
    std::vector<bool> is_tested(model.features.size());
    for (const Tree& tree : model.trees) {
        for (const Node& node : tree.nodes) {
            if (!node.is_leaf()) {
                is_tested[node.feature] = true;
            }
            for (const Surrogate& surrogate : node.surrogates) {
                is_tested[surrogate.feature] = true;
            }
        }
    }
    for (const Rule& rule : model.rules) {
        for (const Condition& condition : rule.conditions) {
            is_tested[condition.feature] = true;
        }
    }
    return is_tested;
}

} // namespace

Predictor::Predictor(const Model& model) : model_(&model), input_of_(model.features.size()) {
    const std::vector<bool> is_tested = tested_in(model);
    for (std::uint32_t feature = 0; feature < model.features.size(); ++feature) {
        if (is_tested[feature]) {
            input_of_[feature] = static_cast<std::uint32_t>(tested_.size());
            tested_.push_back(feature);
            converters_.emplace_back(model.features[feature], model.refuses_unseen);
        }
    }
    for (const Tree& tree : model.trees) {
        trees_.emplace_back(model, tree, input_of_);
        for (const Node& node : tree.nodes) {
            node_labels_.push_back(model.is_regression() ? 0 : model.decision.choose(node.classes));
        }
    }
}

void Predictor::refuse_task() const {
    const bool numbers = model_->is_regression();
    throw Error(
        Fault::WrongType,
        concat("the model predicts ", numbers ? "numbers, not classes" : "classes, not numbers"),
        numbers ? "Use predict_value." : "Use predict or predict_proba.");
}

std::uint32_t Predictor::label_named(std::string_view name) const {
    require(Task::Classification);
    const std::optional<std::uint32_t> label = model_->target.label_named(name);
    if (!label) {
        throw Error(Fault::InvalidArgument, concat("the model has no class ", in_quotes(name)),
                    concat("Its classes are ", quoted_list(model_->target.classes), "."));
    }
    return *label;
}

Prediction::Prediction(const Predictor& predictor)
    : inputs(predictor.tested_.size()), predictor_(&predictor),
      probabilities_(predictor.model().target.classes.size()) {}

// Calls visit(outcome, share) for each place where part of the row ends.
template <class Visit>
void Prediction::for_each_end(Visit visit) {
    const Model& model = predictor_->model();
    if (!model.rules.empty()) {
        visit(model.rules[leaf()], 1.0);
        return;
    }
    const std::vector<Node>& nodes = model.trees.front().nodes;
    pending_.assign(1, {start, 1.0});
    while (!pending_.empty()) {
        const auto [from, share] = pending_.back();
        pending_.pop_back();
        const CompiledTree::Stop stop = predictor_->trees_.front().descend(from, inputs.data());
        const Node& node = nodes[stop.node];
        if (!stop.blends) {
            visit(node, share);
            continue;
        }
        double total = 0;
        for (const NodeId child : node.children) {
            total += nodes[child].weight;
        }
        for (const NodeId child : node.children) {
            pending_.emplace_back(child, share * (nodes[child].weight / total));
        }
    }
}

std::uint32_t Prediction::label_from_root() {
    const Model& model = predictor_->model();
    if (!model.rules.empty()) {
        return model.rules[leaf()].label;
    }
    const CompiledTree::Stop stop = predictor_->trees_.front().descend(start, inputs.data());
    if (!stop.blends) {
        return predictor_->node_labels_[stop.node];
    }
    probabilities();
    return model.decision.choose(reached_);
}

double Prediction::value() {
    predictor_->require(Task::Regression);
    double sum = 0;
    for_each_end([&](const Outcome& outcome, double share) { sum += share * outcome.mean; });
    return sum;
}

NodeId Prediction::leaf() const {
    const Model& model = predictor_->model();
    if (!model.rules.empty()) {
        const auto fires = [&](const Rule& rule) {
            return std::all_of(rule.conditions.begin(), rule.conditions.end(),
                               [&](const Condition& c) {
                                   const Input& input = inputs[predictor_->input_of_[c.feature]];
                                   return input.known && c.admits(input.point);
                               });
        };
        return static_cast<NodeId>(std::find_if(model.rules.begin(), model.rules.end(), fires) -
                                   model.rules.begin());
    }
    const Tree& tree = model.trees.front();
    const CompiledTree& compiled = predictor_->trees_.front();
    CompiledTree::Stop stop = compiled.descend(start, inputs.data());
    while (stop.blends) {
        stop = compiled.descend(tree.heaviest_child(tree.nodes[stop.node]), inputs.data());
    }
    return stop.node;
}

std::span<const double> Prediction::probabilities() {
    predictor_->require(Task::Classification);
    for (const ClassWeight& part : reached_) {
        probabilities_[part.label] = 0;
    }
    reached_.clear();
    for_each_end([&](const Outcome& outcome, double share) {
        for (const ClassWeight& part : outcome.classes) {
            const double added = share * (part.weight / outcome.weight);
            if (probabilities_[part.label] == 0 && added > 0) {
                reached_.push_back({part.label, 0});
            }
            probabilities_[part.label] = std::min(1.0, probabilities_[part.label] + added);
        }
    });
    for (ClassWeight& part : reached_) {
        part.weight = probabilities_[part.label];
    }
    std::sort(reached_.begin(), reached_.end(),
              [](const ClassWeight& a, const ClassWeight& b) { return a.label < b.label; });
    return probabilities_;
}

} // namespace dt
