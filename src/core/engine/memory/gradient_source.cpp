#include "core/engine/memory/gradient_source.hpp"

#include "core/base/processor.hpp"
#include "core/engine/memory/gradient_counter.hpp"

namespace dt {
namespace {

// Sums of either kind subtract word by word.
void subtract_words(std::span<std::byte> whole, const void* part) {
    auto* words = reinterpret_cast<Amount*>(whole.data());
    const auto* subtracted = static_cast<const Amount*>(part);
    const std::size_t count = whole.size() / sizeof(Amount);
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        words[i] -= subtracted[i];
    }
}

// Lists the bins that have rows, and returns their number. Each is written in any case, since a
// branch could not be predicted.
template <bool Accumulates, class Sum>
std::size_t gather_filled(std::span<const Sum> bins, Code* values, Sum* filled) {
    std::size_t size = 0;
    Sum low{};
    const std::size_t count = bins.size();
#pragma GCC unroll 4
    for (std::size_t code = 0; code < count; ++code) {
        const bool has_rows = bins[code].has_rows();
        low += bins[code];
        filled[size] = Accumulates ? low : bins[code];
        values[size] = static_cast<Code>(code);
        size += has_rows ? 1 : 0;
    }
    return size;
}

// It rounds as a cast does, which AVX2 cannot do for several numbers at once. Each half of the
// amount is put into the low bits of a large double.
double to_double(Amount amount) {
    const auto bits = static_cast<std::uint64_t>(amount);
    const auto high = std::bit_cast<double>((bits >> 32) ^ 0x4530'0000'8000'0000);
    const auto low = std::bit_cast<double>((bits & 0xFFFF'FFFF) | 0x4330'0000'0000'0000);
    return high - (0x1p84 + 0x1p63 + 0x1p52) + low;
}

template <class Sum>
void unpack_all(const Sum* sums, const typename Sum::Format format, GradientBins& bins) {
    constexpr std::size_t step = sizeof(Sum) / sizeof(Amount);
    const auto* words = reinterpret_cast<const Amount*>(sums);
    Amount* weights = bins.weights.data();
    double* gradients = bins.gradients.data();
    double* hessians = bins.hessians.data();
    const std::size_t count = bins.size;
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
        weights[i] = format.weight(words + step * i);
        gradients[i] = to_double(words[step * i]);
        hessians[i] = to_double(format.hessian(words + step * i));
    }
}

template <class Sum>
class Source final : public GradientSource, DenseHistograms {
public:
    Source(const Dataset& data, RowParts& rows)
        : schema_(data.schema), rows_(rows), layout_(schema_), format_(schema_),
          counter_(data, rows, layout_) {}

    void reset(const Margins& margins, std::size_t margin, const Policy& policy,
               Workers& workers) override {
        policy_ = &policy;
        workers_ = &workers;
        scratch_.resize(std::max(scratch_.size(), workers.size()));
        counter_.reset(margins, margin, policy.newton, workers);
        for (Kept& kept : kept_) {
            kept.node = no_node;
        }
        nodes_.assign(1, NodeSums{});
        smaller_ = larger_ = 0;
        counts_all_ = true;

        count_ahead(0, policy.features);
        const std::vector<Holds>& holds = kept_of(0).holds;
        if (const auto counted = std::ranges::find(holds, Holds::Own); counted != holds.end()) {
            for (const Sum& bin : kept_bins(0, counted - holds.begin())) {
                nodes_[0].total += bin;
            }
        } else {
            nodes_[0].total = counter_.total(0);
        }
    }

    NodeStats start() override { return stats_of(0); }
    DenseHistograms* dense() override { return this; }
    void forget(NodeId /*node*/) override {}

    // The search takes the dense histograms instead, and boosting has no surrogates.
    void count(NodeId /*node*/, std::span<const FeatureId> /*features*/, std::size_t /*worker*/,
               const Visit& /*visit*/) override {}
    void count_branches(NodeId /*node*/, const Split& /*split*/,
                        std::span<const FeatureId> /*features*/, std::size_t /*worker*/,
                        const Visit& /*visit*/) override {}

    // Boosting grows best first, so it makes one split at a time.
    std::vector<std::vector<NodeStats>> partition(std::span<const NodeSplit> splits) override {
        std::vector<std::vector<NodeStats>> stats;
        for (const auto& [node, split, first_child] : splits) {
            divide(node, *split, first_child);
            std::vector<NodeStats>& children = stats.emplace_back(2);
            children[0] = stats_of(first_child);
            children[1] = stats_of(first_child + 1);
        }
        return stats;
    }

    void count_ahead(NodeId node, std::span<const FeatureId> features) override {
        keep(node);
        const bool draws_features = policy_->features_per_node < policy_->features.size();
        if (draws_features || rows_.is_large(smaller_)) {
            complete(node, draws_features && counts_all_ ? policy_->features : features, 0, true);
        }
    }
    [[nodiscard]] std::size_t rows_to_count() const override {
        return rows_.is_large(smaller_) ? 0 : rows_.size(smaller_);
    }
    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker) override {
        complete(node, features, worker, false);
    }

    const GradientBins& bins(NodeId node, FeatureId feature, std::size_t worker) override {
        const std::span<const Sum> all = bins_of(node, feature, worker);
        Scratch& scratch = scratch_[worker];
        GradientBins& bins = scratch.bins;
        bins.make_room(all.size());
        scratch.filled.resize(std::max(scratch.filled.size(), all.size()));
        Sum* filled = scratch.filled.data();
        if (schema_.domains[feature].feature.ordered) {
            bins.size = gather_filled<true>(all.first(all.size() - 1), bins.values.data(), filled);
            bins.unknown = format_.unpack(all.back());
        } else {
            bins.size = gather_filled<false>(all, bins.values.data(), filled);
            if (all.back().has_rows()) {
                bins.values[bins.size - 1] = unknown_value;
            }
        }
        run_vectorised([&] { unpack_all(filled, format_, bins); });
        return bins;
    }

private:
    // What a node's buffer holds for one feature.
    enum class Holds : std::uint8_t { Nothing, Parents, Own };
    struct Kept {
        NodeId node;
        Buffer<Sum> bins;
        std::vector<Holds> holds;
    };
    static constexpr std::size_t not_kept = SIZE_MAX;
    struct NodeSums {
        Sum total;
        std::size_t kept = not_kept;
    };
    struct alignas(cache_line) Scratch {
        std::vector<FeatureId> counted;
        Buffer<Sum> wide_bins;
        Buffer<Sum> filled;
        GradientBins bins;
    };

    Kept& kept_of(NodeId node) { return kept_[nodes_[node].kept]; }
    std::span<Sum> kept_bins(NodeId node, FeatureId feature) {
        return {kept_of(node).bins.data() + layout_.first_bins[feature],
                schema_.domains[feature].levels + 1};
    }

    // Gives the node a buffer. A leaf with fewer rows than a feature has bins is counted again more
    // quickly than a further buffer is fetched, so its own is taken first. Past the budget, so is
    // that of any leaf with the fewest rows.
    void keep(NodeId node) {
        if (nodes_[node].kept != not_kept) {
            return;
        }
        const std::size_t few_rows = layout_.bins / std::max<std::size_t>(1, layout_.features);
        const auto worth = [&](const Kept& kept) {
            return kept.node == no_node                            ? few_rows
                   : kept.node == smaller_ || kept.node == larger_ ? SIZE_MAX
                                                                   : rows_.size(kept.node);
        };
        auto chosen = std::ranges::min_element(kept_, {}, worth);
        if (chosen == kept_.end() || (worth(*chosen) > few_rows && kept_.size() < most_kept_)) {
            chosen = kept_.insert(kept_.end(), {no_node, Buffer<Sum>(layout_.bins), {}});
        }
        if (chosen->node != no_node) {
            nodes_[chosen->node].kept = not_kept;
        }
        chosen->node = node;
        chosen->holds.assign(schema_.domains.size(), Holds::Nothing);
        nodes_[node].kept = chosen - kept_.begin();
    }

    void divide(NodeId parent, const Split& split, NodeId first_child) {
        if (nodes_[larger_].kept != not_kept) { // Its sibling's histograms may now be lost.
            std::ranges::replace(kept_of(larger_).holds, Holds::Parents, Holds::Nothing);
        }
        rows_.split(parent, split, 0, first_child, *workers_);
        const BranchId smaller_branch = 2 * rows_.size(first_child) <= rows_.size(parent) ? 0 : 1;
        smaller_ = first_child + smaller_branch;
        larger_ = first_child + 1 - smaller_branch;
        nodes_.resize(std::max<std::size_t>(nodes_.size(), first_child + 2));

        Sum of_smaller{};
        if (nodes_[parent].kept != not_kept && kept_of(parent).holds[split.feature] == Holds::Own) {
            for (std::size_t code = 0; const Sum& bin : kept_bins(parent, split.feature)) {
                of_smaller += rows_.branches()[code++] == smaller_branch ? bin : Sum{};
            }
        } else {
            of_smaller = counter_.total(smaller_);
        }
        nodes_[smaller_] = {of_smaller};
        nodes_[larger_] = {nodes_[parent].total, std::exchange(nodes_[parent].kept, not_kept)};
        nodes_[larger_].total -= of_smaller;

        std::size_t inherited = 0;
        if (nodes_[larger_].kept != not_kept) {
            kept_of(larger_).node = larger_;
            std::ranges::replace(kept_of(larger_).holds, Holds::Own, Holds::Parents);
            inherited = std::ranges::count(kept_of(larger_).holds, Holds::Parents);
        }
        keep(smaller_);
        counts_all_ = pays_to_count_all(inherited, rows_.size(parent));
    }

    // Where each node draws some features, either both children count theirs, or the smaller one
    // counts all so that the larger can subtract. The costs are in additions to a bin.
    [[nodiscard]] bool pays_to_count_all(std::size_t inherited, std::size_t parent_rows) const {
        constexpr std::size_t to_fetch_a_row = 3;
        const std::size_t all = policy_->features.size();
        return inherited > policy_->features_per_node &&
               (to_fetch_a_row + all) * rows_.size(smaller_) + layout_.bins / 2 <
                   (to_fetch_a_row + std::min(all, policy_->features_per_node)) * parent_rows;
    }

    // Gives the node its own histograms of those features that have one-byte codes.
    void complete(NodeId node, std::span<const FeatureId> features, std::size_t worker,
                  bool has_all_threads) {
        std::vector<Holds>& holds = kept_of(node).holds;
        std::vector<FeatureId>& counted = scratch_[worker].counted;
        const auto count_at = [&](NodeId at, Holds needed_for) {
            counted.clear();
            for (const FeatureId feature : features) {
                Holds& there = kept_of(at).holds[feature];
                if (holds[feature] == needed_for && there == Holds::Nothing &&
                    schema_.domains[feature].is_narrow()) {
                    counted.push_back(feature);
                    there = Holds::Own;
                }
            }
            if (!counted.empty() && has_all_threads && rows_.is_large(at)) {
                counter_.count_on_all_threads(at, counted, kept_of(at).bins.data());
            } else if (!counted.empty()) {
                counter_.count(at, counted, kept_of(at).bins.data(), worker);
            }
        };
        count_at(node, Holds::Nothing);
        if (node == smaller_) {
            return;
        }
        count_at(smaller_, Holds::Parents);
        for (const FeatureId feature : features) {
            if (holds[feature] == Holds::Parents) {
                holds[feature] = Holds::Own;
                run_vectorised([&] {
                    subtract_words(std::as_writable_bytes(kept_bins(node, feature)),
                                   kept_bins(smaller_, feature).data());
                });
            }
        }
    }

    // A feature of wider codes has too many bins to keep, so it is counted when it is searched.
    std::span<const Sum> bins_of(NodeId node, FeatureId feature, std::size_t worker) {
        if (schema_.domains[feature].is_narrow()) {
            return kept_bins(node, feature);
        }
        Buffer<Sum>& bins = scratch_[worker].wide_bins;
        bins.resize(std::size_t{schema_.domains[feature].levels} + 1);
        counter_.count(node, {&feature, 1}, bins.data(), worker);
        return bins;
    }

    [[nodiscard]] NodeStats stats_of(NodeId node) const {
        const std::array<Amount, 3> total = format_.unpack(nodes_[node].total);
        NodeStats stats{{}, total[weight_statistic], rows_.size(node)};
        stats.sums.reserve(total.size());
        for (StatisticId statistic = 0; statistic < total.size(); ++statistic) {
            if (total[statistic] != 0) {
                stats.sums.push_back({0, statistic, total[statistic]});
            }
        }
        return stats;
    }

    const Schema& schema_;
    RowParts& rows_;
    BinLayout layout_;
    typename Sum::Format format_;
    GradientCounter<Sum> counter_;
    std::size_t most_kept_ = std::clamp<std::size_t>(
        memory::available() / 32 / (sizeof(Sum) * layout_.bins + 1), 2, 256);

    const Policy* policy_ = nullptr;
    Workers* workers_ = nullptr;
    Buffer<NodeSums> nodes_;
    std::vector<Kept> kept_;
    NodeId smaller_ = 0; // These are the children of the latest split, or both the root.
    NodeId larger_ = 0;
    bool counts_all_ = true;
    std::vector<Scratch> scratch_; // for each worker
};

} // namespace

std::unique_ptr<GradientSource> make_gradient_source(const Dataset& data, RowParts& rows) {
    if (counts_rows(data.schema, !data.weights.empty())) {
        return std::make_unique<Source<CountedGradient>>(data, rows);
    }
    return std::make_unique<Source<WeightedGradient>>(data, rows);
}

} // namespace dt
