#include "core/predict/ensemble_shapley.hpp"

#include "core/base/interrupts.hpp"
#include "core/base/processor.hpp"

namespace dt {
namespace {

constexpr std::size_t lanes = 4;
using Lanes [[gnu::vector_size(lanes * sizeof(double))]] = double;

struct Reach {
    std::size_t depth = 0;
    std::size_t columns = 0; // the most that one path tests
};

// `tests` has a 0 for each feature, before and after.
Reach reach_of(const PackedTrees::Packed& tree, std::span<const std::uint32_t> columns,
               std::span<std::uint32_t> tests) {
    Reach most;
    Reach here;
    std::vector<std::pair<const PackedTrees::Step*, bool>> pending{{tree.steps.data(), false}};
    while (!pending.empty()) {
        const auto [step, is_leaving] = pending.back();
        pending.pop_back();
        if (step->is_leaf()) {
            most = {std::max(most.depth, here.depth), std::max(most.columns, here.columns)};
        } else if (is_leaving) {
            --here.depth;
            here.columns -= --tests[columns[step->input()]] == 0 ? 1 : 0;
        } else {
            ++here.depth;
            here.columns += tests[columns[step->input()]]++ == 0 ? 1 : 0;
            pending.emplace_back(step, true);
            pending.emplace_back(step->children(), false);
            pending.emplace_back(step->children() + 1, false);
        }
    }
    return most;
}

class PackedWalk {
public:
    PackedWalk(const PackedTrees& trees, std::span<const std::uint32_t> columns,
               std::size_t features, std::size_t depth, std::span<const Input> inputs,
               std::optional<std::uint32_t> label)
        : trees_(trees), columns_(columns), label_(label), bins_(2 * inputs.size()),
          features_(features), path_(depth) {
        trees.rank(inputs, bins_.data());
    }

    // Adds the tree's part for four abscissas, and returns its baseline.
    [[gnu::always_inline]] double run(const PackedTrees::Packed& tree, const Abscissa* points) {
        const Step* root = tree.steps.data();
        if (root->is_leaf()) {
            return estimate(tree, *root);
        }
        const Lanes t{points[0].t, points[1].t, points[2].t, points[3].t};
        const Lanes rest = 1 - t;
        const Lanes weights{points[0].weight, points[1].weight, points[2].weight, points[3].weight};
        double baseline = 0;
        Visit* visit = path_.data();
        arrive(*visit, root, weights, 1);
        while (true) {
            if (visit->next == visit->end) {
                visit->feature->passage = visit->before;
                if (visit == path_.data()) {
                    return baseline;
                }
                --visit;
                count(*visit, visit[1].sum);
                continue;
            }
            const Step* child = visit->next++;
            const double cover = tree.covers[child - root];
            const double present = visit->before.present * static_cast<int>(child == visit->taken);
            const double absent = visit->before.absent * cover;
            constexpr double negligible = 1e-290; // and too small to divide by
            if (present + absent < negligible) {
                continue;
            }
            const Lanes factor = t * present + rest * absent;
            const Lanes inverse = 1 / factor;
            const Lanes effect = (present - absent) * inverse;
            const Lanes product = visit->product * factor;
            // A later split on the same feature takes back what an earlier one gave for its leaves.
            visit->change = effect - visit->before.effect;
            if (child->is_leaf()) {
                const double value = estimate(tree, *child);
                baseline += visit->cover * cover * value;
                count(*visit, product * value);
            } else {
                visit->feature->passage = {inverse, effect, present, absent};
                arrive(visit[1], child, product, visit->cover * cover);
                ++visit;
            }
        }
    }

    void add_to(std::span<double> contributions) const {
        for (std::size_t i = 0; i < features_.size(); ++i) {
            const Lanes& parts = features_[i].contribution;
            contributions[i] += (parts[0] + parts[1]) + (parts[2] + parts[3]);
        }
    }

private:
    using Step = PackedTrees::Step;

    // The shares that a path's splits on one feature let through, and what follows from them.
    struct alignas(sizeof(Lanes)) Passage {
        Lanes inverse{1, 1, 1, 1}; // of the feature's factor in the product
        Lanes effect{};
        double present = 1;
        double absent = 1;
    };
    struct FeatureState {
        Passage passage;
        Lanes contribution{};
    };

    struct Visit {
        Passage before; // of the node's feature above the node
        Lanes product;  // over the other features above it, times the abscissas' weights
        Lanes sum;      // over the leaves below it that have been visited
        Lanes change;   // in the feature's effect, for the child that is being visited
        FeatureState* feature;
        const Step* next;
        const Step* end;
        const Step* taken;
        double cover; // the share of the training weight that comes here
    };

    [[gnu::always_inline]] void arrive(Visit& visit, const Step* step, const Lanes& product,
                                       double cover) {
        visit.feature = &features_[columns_[step->input()]];
        visit.before = visit.feature->passage;
        visit.product = product * visit.before.inverse;
        visit.sum = Lanes{};
        visit.next = step->children();
        visit.end = visit.next + 2;
        visit.taken = trees_.next(step, bins_.data());
        visit.cover = cover;
    }

    [[gnu::always_inline]] static void count(Visit& visit, const Lanes& sum_of_child) {
        visit.sum += sum_of_child;
        visit.feature->contribution += sum_of_child * visit.change;
    }

    [[nodiscard]] [[gnu::always_inline]] double estimate(const PackedTrees::Packed& tree,
                                                         const Step& leaf) const {
        if (!label_) {
            return leaf.number;
        }
        const auto [first, count] = leaf.classes;
        const std::uint16_t* labels = &tree.labels[first];
        const std::size_t place = *label_ < count && labels[*label_] == *label_
                                      ? *label_
                                      : std::lower_bound(labels, labels + count, *label_) - labels;
        return place < count && labels[place] == *label_ ? tree.probabilities[first + place] : 0;
    }

    const PackedTrees& trees_;
    std::span<const std::uint32_t> columns_;
    std::optional<std::uint32_t> label_;
    std::vector<std::uint32_t> bins_;
    std::vector<FeatureState> features_;
    std::vector<Visit> path_;
};

} // namespace

EnsembleShapley::EnsembleShapley(const Predictor& predictor) : predictor_(&predictor) {
    for (const std::uint32_t feature : predictor.tested_features()) {
        columns_.push_back(predictor.whole_column(feature));
    }
    std::vector<std::uint32_t> tests(predictor.model().features.size());
    for (const PackedTrees::Packed& tree : predictor.packed_trees().trees()) {
        check_interrupts();
        const Reach reach = reach_of(tree, columns_, tests);
        depth_ = std::max(depth_, reach.depth);
        // The integrand's degree is one less than the columns, and n points serve up to 2n - 1.
        const std::size_t walks = (std::max<std::size_t>(reach.columns, 1) - 1) / (2 * lanes) + 1;
        Quadrature& quadrature = quadratures_[walks * lanes];
        if (quadrature.empty()) {
            quadrature = gauss_legendre(walks * lanes);
        }
        quadrature_of_tree_.push_back(&quadrature);
    }
}

double EnsembleShapley::add(std::span<const Input> inputs, std::optional<std::uint32_t> label,
                            std::size_t first, std::size_t stride,
                            std::span<double> contributions) const {
    const PackedTrees& trees = predictor_->packed_trees();
    PackedWalk walk(trees, columns_, contributions.size(), depth_, inputs, label);
    double baseline = 0;
    for (std::size_t i = first; i < trees.trees().size(); i += stride) {
        const Quadrature& quadrature = *quadrature_of_tree_[i];
        double of_tree = 0;
        for (std::size_t point = 0; point < quadrature.size(); point += lanes) {
            check_interrupts();
            run_vectorised([&]() __attribute__((always_inline)) {
                of_tree = walk.run(trees.trees()[i], &quadrature[point]);
            });
        }
        baseline += of_tree;
    }
    walk.add_to(contributions);
    return baseline;
}

} // namespace dt
