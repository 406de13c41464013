#include "core/predict/ensemble_row.hpp"

#include <functional>

#include "core/model/link.hpp"

namespace dt {

EnsembleRow::EnsembleRow(const Model& model, const PackedTrees& trees, const LeafMasks* masks,
                         std::size_t inputs)
    : model_(&model), trees_(&trees), masks_(masks),
      roots_(trees.roots().begin(), trees.roots().end()),
      bins_(2 * inputs + 1) { // a leaf reads the first bin, even if nothing is tested
    const bool by_margin = model.is_boosted() && model.decision.costs.empty();
    for (std::uint32_t label = 0; by_margin && label < model.target.classes.size(); ++label) {
        biases_.push_back(margin_bias(model.decision, label));
    }
}

void EnsembleRow::ask_only(std::span<const std::uint32_t> trees) {
    masks_ = nullptr;
    roots_.clear();
    for (const std::uint32_t tree : trees) {
        roots_.push_back(trees_->roots()[tree]);
    }
}

// Adds up one block as sum_in_blocks does, but for all classes at once.
void EnsembleRow::add_shares(std::size_t first, std::vector<double>& sums) const {
    sums.assign(model_->target.classes.size(), 0);
    for (const PackedTrees::StepId leaf :
         std::span(leaves_).subspan(first, std::min(block_terms, leaves_.size() - first))) {
        for (const auto& [label, share] : trees_->shares(leaf)) {
            sums[label] += share;
        }
    }
}

// The trees are added in the same order as in the SQL export.
std::span<const double> EnsembleRow::outputs(std::span<const Input> inputs) {
    trees_->rank(inputs, bins_.data());
    if (masks_ != nullptr) {
        masks_->find(bins_.data(), leaves_);
    } else {
        leaves_ = roots_;
        trees_->walk(bins_.data(), leaves_);
    }
    if (model_->holds_numbers()) {
        outputs_ = model_->base;
        outputs_.resize(std::max<std::size_t>(1, outputs_.size()));
        const std::size_t count = outputs_.size();
        for (std::size_t output = 0; output < count; ++output) {
            outputs_[output] =
                sum_in_blocks(outputs_[output], leaves_.size() / count, [&](std::size_t round) {
                    return trees_->number(leaves_[round * count + output]);
                });
        }
    } else {
        add_shares(0, outputs_);
        for (std::size_t first = block_terms; first < leaves_.size(); first += block_terms) {
            add_shares(first, scratch_);
            std::ranges::transform(outputs_, scratch_, outputs_.begin(), std::plus());
        }
    }
    if (!model_->is_boosted()) {
        for (double& output : outputs_) {
            output /= static_cast<double>(leaves_.size());
        }
    }
    return outputs_;
}

void EnsembleRow::estimate(std::span<const Input> inputs, std::vector<ClassWeight>& estimates) {
    outputs(inputs);
    if (model_->link == Link::Logistic) {
        estimates = {{0, logistic(-outputs_[0])}, {1, logistic(outputs_[0])}};
        return;
    }
    std::span<const double> results = outputs_;
    if (model_->link == Link::Softmax) {
        scratch_ = outputs_; // highest_margin still needs them
        softmax(scratch_);
        results = scratch_;
    }
    estimates.clear();
    for (std::uint32_t label = 0; label < results.size(); ++label) {
        estimates.push_back({label, results[label]});
    }
}

std::uint32_t EnsembleRow::highest_margin() const {
    if (model_->link == Link::Logistic) {
        return outputs_[0] + biases_[1] > biases_[0] ? 1 : 0;
    }
    std::uint32_t best = 0;
    for (std::uint32_t label = 1; label < biases_.size(); ++label) {
        best = outputs_[label] + biases_[label] > outputs_[best] + biases_[best] ? label : best;
    }
    return best;
}

} // namespace dt
