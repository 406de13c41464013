// Searches batches of nodes for their best splits, on all threads.
//
// Siblings are searched together as a family. Their tables add up to their parent's, so the last
// and heaviest sibling's table is what remains of the parent's, and is never counted.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/learn/grow/choice.hpp"
#include "core/learn/grow/split_search.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

// What a node's search hands down to its children's.
struct Inheritance {
    std::vector<FeatureId> features; // that may still split
    std::vector<Table> tables;       // for each of those, where it was worth keeping; or none
};

struct Family {
    struct Member {
        NodeId node;
        bool wanted; // otherwise it is counted only to be subtracted
    };

    std::vector<Member> members;
    std::size_t depth = 0;
    std::uint64_t cases = 0;
    Inheritance inherited;
};

struct FoundSplit {
    NodeId node = 0;
    std::size_t depth = 0;
    std::optional<Candidate> best;
    Inheritance bequest;
};

class NodeSearch {
public:
    NodeSearch(TableSource& source, const Policy& policy, Workers& workers);

    // A result for each wanted member.
    std::vector<FoundSplit> search(std::span<Family> families, const GrownTree& tree);

private:
    struct Findings {
        std::vector<Candidate> candidates;
        std::vector<Table> tables;
    };
    // Every `step`th feature of a family, from `first`.
    struct Slice {
        std::size_t family;
        std::size_t first;
        std::size_t step;
    };

    [[nodiscard]] std::vector<Slice> slice(std::span<const Family> families) const;
    std::vector<FoundSplit> search_all_features(std::span<Family> families, const GrownTree& tree);
    void search_slice(Family& family, std::span<Findings> findings, Slice slice,
                      const GrownTree& tree, std::size_t worker);
    FoundSplit search_some_features(Family& family, const GrownTree& tree, std::size_t worker);
    [[nodiscard]] FoundSplit conclude(const Family& family, NodeId node, Findings findings,
                                      double tolerance) const;

    TableSource* source_;
    const Policy* policy_;
    Workers* workers_;
    SplitChoice choice_;
    std::vector<SplitSearch> searches_;
};

} // namespace dt
