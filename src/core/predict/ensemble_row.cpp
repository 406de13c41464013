#include "core/predict/ensemble_row.hpp"

#include <functional>

#include "core/model/link.hpp"

namespace dt {

EnsembleRow::EnsembleRow(const Model& model, const PackedTrees& trees, LazyMasks& masks)
    : model_(&model), trees_(&trees), masks_(&masks), bins_(2 * trees.tested_features().size()) {
    for (const PackedTrees::Packed& tree : trees.trees()) {
        voters_.push_back(&tree);
    }
    const bool by_margin = model.chooses_by_margin();
    for (std::uint32_t label = 0; by_margin && label < model.target.classes.size(); ++label) {
        biases_.push_back(margin_bias(model.decision, label));
    }
}

void EnsembleRow::ask_only(std::span<const std::uint32_t> trees) {
    masks_ = nullptr;
    voters_.clear();
    for (const std::uint32_t tree : trees) {
        voters_.push_back(&trees_->trees()[tree]);
    }
}

void EnsembleRow::find_leaves(const LeafMasks* masks) {
    leaves_.resize(voters_.size());
    for (std::size_t i = 0; i < voters_.size(); ++i) {
        leaves_[i] = masks != nullptr ? &masks->leaf(i, found_[i]) : voters_[i]->steps.data();
    }
    if (masks == nullptr) {
        trees_->walk(bins_.data(), leaves_);
    }
}

// Each addition waits for the one before, so the sums of several margins go side by side.
template <class Sum, std::size_t width, class NumberOf>
void EnsembleRow::add_abreast(std::size_t first, NumberOf number_of) {
    std::array<Sum, width> sums{};
    std::copy_n(&model_->base[first], width, sums.begin());
    const std::size_t margins = model_->base.size();
    for (std::size_t tree = first, end = voters_.size(); tree < end; tree += margins) {
#pragma GCC unroll 3
        for (std::size_t i = 0; i < width; ++i) {
            sums[i] += static_cast<Sum>(number_of(tree + i));
        }
    }
    std::ranges::copy(sums, &outputs_[first]);
}

template <class NumberOf>
void EnsembleRow::add_numbers(NumberOf number_of) {
    const std::size_t count = std::max<std::size_t>(1, model_->base.size());
    const std::size_t rounds = voters_.size() / count;
    outputs_.resize(count);
    std::size_t output = 0;
    if (model_->has_single_precision()) {
        for (; output + 3 <= count; output += 3) {
            add_abreast<float, 3>(output, number_of);
        }
        for (; output < count; ++output) {
            add_abreast<float, 1>(output, number_of);
        }
    }
    for (; rounds <= block_terms && output + 3 <= count; output += 3) {
        add_abreast<double, 3>(output, number_of);
    }
    for (; output < count; ++output) {
        outputs_[output] =
            sum_in_blocks(model_->base.empty() ? 0 : model_->base[output], rounds,
                          [&](std::size_t round) { return number_of(round * count + output); });
    }
}

// Adds up one block as sum_in_blocks does, but for all classes at once.
void EnsembleRow::add_shares(std::size_t first, std::vector<double>& sums) const {
    sums.assign(model_->target.classes.size(), 0);
    for (std::size_t i = first; i < std::min(first + block_terms, voters_.size()); ++i) {
        const PackedTrees::Packed& tree = *voters_[i];
        const auto [start, count] = leaves_[i]->classes;
        const bool has_all = count == sums.size(); // which spares reading the labels
        for (std::uint32_t j = 0; j < count; ++j) {
            sums[has_all ? j : tree.labels[start + j]] += tree.probabilities[start + j];
        }
    }
}

// The trees are added in the same order as in the SQL export.
std::span<const double> EnsembleRow::outputs(std::span<const Input> inputs) {
    trees_->rank(inputs, bins_.data());
    const LeafMasks* masks = masks_ != nullptr ? masks_->for_row() : nullptr;
    if (masks != nullptr) {
        masks->find(bins_.data(), found_);
    }
    if (model_->holds_numbers() && masks != nullptr) {
        add_numbers([&](std::size_t tree) { return masks->number(tree, found_[tree]); });
    } else if (model_->holds_numbers()) {
        find_leaves(masks);
        add_numbers([&](std::size_t tree) { return leaves_[tree]->number; });
    } else {
        find_leaves(masks);
        add_shares(0, outputs_);
        for (std::size_t first = block_terms; first < voters_.size(); first += block_terms) {
            add_shares(first, scratch_);
            std::ranges::transform(outputs_, scratch_, outputs_.begin(), std::plus());
        }
    }
    if (!model_->is_boosted()) {
        for (double& output : outputs_) {
            output /= static_cast<double>(voters_.size());
        }
    }
    return outputs_;
}

void EnsembleRow::estimate(std::span<const Input> inputs, std::vector<ClassWeight>& estimates) {
    outputs(inputs);
    if (model_->link == Link::Log) {
        estimates = {{0, odds_of(outputs_[0])}};
        return;
    }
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
    return dt::highest_margin(outputs_, biases_);
}

} // namespace dt
