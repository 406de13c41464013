#include "core/predict/shapley.hpp"

#include "core/base/interrupts.hpp"

namespace dt {
namespace {

// The shares that a path's splits on one feature let through.
struct Passage {
    double present = 1;
    double absent = 1;

    [[nodiscard]] double at(double t) const { return t * present + (1 - t) * absent; }
    [[nodiscard]] double effect(double t) const { return (present - absent) / at(t); }
};

class Walk {
public:
    Walk(const Predictor& predictor, const Quadrature& quadrature, std::span<const Input> inputs,
         std::optional<std::uint32_t> label, Attribution& result)
        : predictor_(predictor), quadrature_(quadrature), inputs_(inputs), label_(label),
          passages_(predictor.model().features.size()), result_(result) {}

    // Adds the tree's part to the result.
    void run(const Tree& tree, const CompiledTree& compiled) {
        nodes_ = tree.nodes;
        compiled_ = &compiled;
        terms_.assign(quadrature_.size(), {1, 0});
        path_.clear();
        arrive(0, 1);
        while (path_.size() > 1 || !is_done(path_.back())) {
            check_interrupts();
            is_done(path_.back()) ? go_up() : go_down();
        }
    }

private:
    struct Visit {
        NodeId node;
        double absent;          // the share of the training weight that comes here
        NodeId taken = no_node; // the child that the row takes
        bool blends = false;    // the row takes all children
        double child_weights = 0;
        std::size_t next = 0; // a child; after the last, the empty branch if the row takes that
        Passage before = {};  // the passage of the node's feature above the node
    };

    // Each node of the path has a term for each abscissa.
    struct Term {
        double product; // over the features above it
        double sum;     // over the leaves below it that have been visited
    };

    [[nodiscard]] bool is_done(const Visit& visit) const {
        const Node& node = nodes_[visit.node];
        const bool ends_here = !node.is_leaf() && visit.taken == no_node && !visit.blends;
        return visit.next == node.children.size() + (ends_here ? 1 : 0);
    }
    std::span<Term> terms_at(std::size_t level) {
        return std::span(terms_).subspan(level * quadrature_.size(), quadrature_.size());
    }

    void count_leaf(const Node& node, double absent) {
        const double estimate = node.estimate(label_);
        result_.baseline += absent * estimate;
        for (Term& term : terms_at(path_.size() - 1)) {
            term.sum = term.product * estimate;
        }
    }

    void arrive(NodeId id, double absent) {
        const Node& node = nodes_[id];
        Visit& visit = path_.emplace_back(Visit{id, absent});
        if (node.is_leaf()) {
            count_leaf(node, absent);
            return;
        }
        visit.taken = compiled_->next(id, inputs_.data());
        visit.blends = visit.taken == no_node && !inputs_[predictor_.input_of(node.feature)].known;
        visit.before = passages_[predictor_.whole_column(node.feature)];
        for (const NodeId child : node.children) {
            visit.child_weights += nodes_[child].weight;
        }
    }

    void go_down() {
        Visit& visit = path_.back();
        const Node& node = nodes_[visit.node];
        const std::size_t branch = visit.next++;
        const NodeId child = branch < node.children.size() ? node.children[branch] : no_node;
        const double share = child == no_node ? 0 : nodes_[child].weight / visit.child_weights;
        const double taken = visit.blends ? share : child == visit.taken ? 1 : 0;
        const Passage passage{visit.before.present * taken, visit.before.absent * share};
        constexpr double negligible = 1e-290; // and too small to divide by
        if (passage.present + passage.absent < negligible) {
            return;
        }
        passages_[predictor_.whole_column(node.feature)] = passage;
        const std::size_t level = path_.size();
        terms_.resize(std::max(terms_.size(), (level + 1) * quadrature_.size()));
        const std::span<Term> above = terms_at(level - 1);
        const std::span<Term> below = terms_at(level);
        for (std::size_t i = 0; i < below.size(); ++i) {
            const double t = quadrature_[i].t;
            below[i] = {above[i].product * (passage.at(t) / visit.before.at(t)), 0};
        }
        if (child != no_node) {
            arrive(child, visit.absent * share);
            return;
        }
        path_.push_back(Visit{visit.node, 0});
        count_leaf(node, 0);
        go_up();
    }

    // A later split on the same feature takes back what an earlier one gave for its leaves.
    void go_up() {
        path_.pop_back();
        const Visit& visit = path_.back();
        const std::uint32_t feature = predictor_.whole_column(nodes_[visit.node].feature);
        const std::span<Term> above = terms_at(path_.size() - 1);
        const std::span<Term> below = terms_at(path_.size());
        for (std::size_t i = 0; i < below.size(); ++i) {
            const auto [t, weight] = quadrature_[i];
            result_.contributions[feature] +=
                weight * below[i].sum * (passages_[feature].effect(t) - visit.before.effect(t));
            above[i].sum += below[i].sum;
        }
        passages_[feature] = visit.before;
    }

    const Predictor& predictor_;
    const Quadrature& quadrature_;
    std::span<const Input> inputs_;
    std::optional<std::uint32_t> label_;

    std::span<const Node> nodes_;
    const CompiledTree* compiled_ = nullptr;
    std::vector<Visit> path_;
    std::vector<Passage> passages_; // for each feature
    Buffer<Term> terms_;
    Attribution& result_;
};

} // namespace

Shapley::Shapley(const Predictor& predictor) : predictor_(&predictor) {
    const Model& model = predictor.model();
    if (model.is_ensemble()) {
        ensemble_.emplace(predictor);
    } else {
        const std::size_t degree = std::min(model.depth(), predictor.tested_features().size());
        quadrature_ = gauss_legendre(degree / 2 + 1);
    }
}

// Shapley values add up over trees, and scale with them.
Attribution Shapley::of(std::span<const Input> inputs, std::optional<std::uint32_t> label) const {
    const Model& model = predictor_->model();
    const std::size_t margin = model.link == Link::Softmax ? label.value() : 0;
    Attribution result{model.is_boosted() ? model.base[margin] : 0,
                       std::vector<double>(model.features.size())};
    if (!ensemble_) {
        Walk(*predictor_, quadrature_, inputs, label, result)
            .run(model.trees.at(0), predictor_->tree());
        return result;
    }
    result.baseline +=
        ensemble_->add(inputs, model.is_boosted() ? std::nullopt : label, margin,
                       std::max<std::size_t>(1, model.base.size()), result.contributions);
    const std::size_t trees = predictor_->packed_trees().trees().size();
    const bool is_opposite = model.link == Link::Logistic && label == 0;
    const double divisor = !model.is_boosted() ? static_cast<double>(trees) : is_opposite ? -1 : 1;
    result.baseline /= divisor;
    for (double& contribution : result.contributions) {
        contribution /= divisor;
    }
    return result;
}

} // namespace dt
