#include "core/predict/predictor.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace dt {

Predictor::Predictor(const Model& model) : model_(&model) {
    std::vector<bool> is_tested(model.features.size());
    for (const Tree& tree : model.trees) {
        for (const Node& node : tree.nodes) {
            if (!node.is_leaf()) {
                is_tested[node.feature] = true;
            }
        }
    }
    std::vector<std::uint32_t> input_of(model.features.size());
    for (std::uint32_t feature = 0; feature < model.features.size(); ++feature) {
        if (is_tested[feature]) {
            input_of[feature] = static_cast<std::uint32_t>(tested_.size());
            tested_.push_back(feature);
            converters_.emplace_back(model.features[feature], model.refuses_unseen);
        }
    }
    for (const Tree& tree : model.trees) {
        trees_.emplace_back(model, tree, input_of);
    }
    for (const Node& node : model.trees.front().nodes) {
        node_labels_.push_back(model.decide(node.classes));
    }
}

std::uint32_t Predictor::label_named(std::string_view name) const {
    const std::vector<std::string>& classes = model_->target.classes;
    const auto found = std::lower_bound(classes.begin(), classes.end(), name);
    if (found == classes.end() || *found != name) {
        throw Error(Fault::InvalidArgument, concat("the model has no class ", in_quotes(name)),
                    concat("Its classes are ", quoted_list(classes), "."));
    }
    return static_cast<std::uint32_t>(found - classes.begin());
}

Prediction::Prediction(const Predictor& predictor)
    : inputs(predictor.tested_.size()), predictor_(&predictor),
      probabilities_(predictor.model().target.classes.size()) {}

std::uint32_t Prediction::label() {
    const CompiledTree::Stop stop = predictor_->trees_.front().descend(0, inputs.data());
    if (!stop.blends) {
        return predictor_->node_labels_[stop.node];
    }
    blend();
    return predictor_->model().decide(reached_);
}

NodeId Prediction::leaf() const {
    const Tree& tree = predictor_->model().trees.front();
    const CompiledTree& compiled = predictor_->trees_.front();
    CompiledTree::Stop stop = compiled.descend(0, inputs.data());
    while (stop.blends) {
        stop = compiled.descend(tree.heaviest_child(tree.nodes[stop.node]), inputs.data());
    }
    return stop.node;
}

std::span<const double> Prediction::probabilities() {
    blend();
    return probabilities_;
}

void Prediction::blend() {
    for (const ClassWeight& part : reached_) {
        probabilities_[part.label] = 0;
    }
    reached_.clear();

    const std::vector<Node>& nodes = predictor_->model().trees.front().nodes;
    pending_.assign(1, {0, 1.0});
    while (!pending_.empty()) {
        const auto [start, share] = pending_.back();
        pending_.pop_back();
        const CompiledTree::Stop stop = predictor_->trees_.front().descend(start, inputs.data());
        const Node& node = nodes[stop.node];
        if (stop.blends) {
            double total = 0;
            for (const NodeId child : node.children) {
                total += nodes[child].weight;
            }
            for (const NodeId child : node.children) {
                pending_.emplace_back(child, share * (nodes[child].weight / total));
            }
            continue;
        }
        for (const ClassWeight& part : node.classes) {
            const double added = share * (part.weight / node.weight);
            if (probabilities_[part.label] == 0 && added > 0) {
                reached_.push_back({part.label, 0});
            }
            probabilities_[part.label] = std::min(1.0, probabilities_[part.label] + added);
        }
    }
    for (ClassWeight& part : reached_) {
        part.weight = probabilities_[part.label];
    }
    std::sort(reached_.begin(), reached_.end(),
              [](const ClassWeight& a, const ClassWeight& b) { return a.label < b.label; });
}

} // namespace dt
