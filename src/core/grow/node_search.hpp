// Searches batches of nodes for their best splits, on all threads.
//
// Siblings are searched together. Their histograms add up to their parent's, so those of the last
// and heaviest sibling are found by subtraction.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/grow/choice.hpp"
#include "core/grow/histogram_source.hpp"
#include "core/grow/split_search.hpp"

namespace dt {

// What a node's search hands down to its children's.
struct ParentHistograms {
    std::vector<FeatureId> features;   // the features that may still split
    std::vector<Histogram> histograms; // one a feature, empty if not kept; or none at all
};

struct Siblings {
    struct Member {
        NodeId node;
        bool wanted; // An unwanted node is counted only to be subtracted.
    };

    std::vector<Member> members;
    std::size_t depth = 0;
    std::uint64_t cases = 0;
    ParentHistograms parent;
    bool keeps_histograms = true; // They are kept for the children to subtract from.
};

struct FoundSplit {
    NodeId node = 0;
    std::size_t depth = 0;
    std::optional<Candidate> best;
    ParentHistograms for_children;
};

class NodeSearch {
public:
    NodeSearch(HistogramSource& source, const Policy& policy, Workers& workers);

    // Returns a result for each wanted member.
    std::vector<FoundSplit> search(std::span<Siblings> batch, const GrownTree& tree);

private:
    struct Findings {
        std::vector<Candidate> candidates;
        std::vector<Histogram> histograms;
    };
    // One thread's work: every `step`th feature of a set of siblings, from `first`.
    struct Slice {
        std::size_t siblings;
        std::size_t first;
        std::size_t step;
    };

    [[nodiscard]] std::vector<Slice> slice(std::span<const Siblings> batch) const;
    std::vector<FoundSplit> search_all_features(std::span<Siblings> batch, const GrownTree& tree);
    void search_slice(Siblings& siblings, std::span<Findings> findings, Slice slice,
                      const GrownTree& tree, std::size_t worker);
    [[nodiscard]] std::vector<std::size_t> stretches_of(std::span<const FeatureId> features,
                                                        std::uint64_t counted_rows) const;
    std::vector<FoundSplit> search_dense(std::span<Siblings> batch, const GrownTree& tree);
    Candidate best_of_dense(NodeId node, FeatureId feature, const NodeStats& stats, GainScale scale,
                            std::size_t worker);
    void search_drawn(NodeId node, std::span<const FeatureId> drawn,
                      std::span<Candidate> candidates, const NodeStats& stats, std::size_t worker);
    FoundSplit search_some_features(Siblings& siblings, const GrownTree& tree, std::size_t worker);
    [[nodiscard]] FoundSplit conclude(const Siblings& siblings, NodeId node, Findings findings,
                                      double tolerance) const;

    HistogramSource* source_;
    DenseHistograms* dense_;
    const Policy* policy_;
    Workers* workers_;
    SplitChoice choice_;
    std::vector<SplitSearch> searches_;
};

} // namespace dt
