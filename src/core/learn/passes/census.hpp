// The passes that grow a tree: each sends the rows down the tree so far, and counts at some nodes.
#pragma once

#include "core/data/chunk.hpp"
#include "core/frequency/statistic.hpp"
#include "core/learn/passes/packed_tables.hpp"
#include "core/learn/rows/divider.hpp"
#include "core/learn/rows/target_moments.hpp"

namespace dt {

// What is wanted of a node. All but the first include its totals.
enum class Errand : std::uint8_t { PassOn, Totals, Tables, BranchTables, Rows };

// The part of the tree that leads to the nodes in question.
struct Itinerary {
    struct Stop {
        std::uint32_t parent = 0; // an earlier stop; the first is the root
        BranchId branch = 0;
        Errand errand = Errand::PassOn;
        Test test;              // for a parent, and for BranchTables
        Buffer<Amount> decided; // for a parent; see Divider::divide()

        template <class Wire>
        void fields(Wire& wire) {
            wire(parent, branch, errand, test, decided);
        }
    };

    Statistic statistic;
    Missing missing = Missing::Learned;
    std::vector<FeatureId> features; // of the tables
    Buffer<Stop> stops;

    void check(const Schema& schema) const;

    template <class Wire>
    void fields(Wire& wire) {
        wire(statistic, missing, features, stops);
    }
};

// What was found at one stop.
struct Findings {
    std::uint64_t cases = 0;
    Amount undecided = 0; // the weight that a parent's test left open
    TargetMoments moments;
    Bytes sums;   // one packed table
    Bytes tables; // packed
    Bytes rows;   // see carried_rows.hpp

    template <class Wire>
    void fields(Wire& wire) {
        wire(cases, undecided, moments, sums, tables, rows);
    }
};

using Census = Buffer<Findings>;
void merge(Census& census, Census other);

class CensusTaker {
public:
    // The arguments must outlive it.
    CensusTaker(const Itinerary& itinerary, const Chunk& chunk, const Workers& workers);

    // Counts these cases of the chunk as it is now. For boosting, their sums are gradients, and
    // each row of the chunk has a hessian.
    void add(Cases cases, std::span<const Amount> hessians = {});
    Census finish();

private:
    void count_at(std::uint32_t stop, const Cases& cases, std::span<const Amount> hessians);
    template <class Contributions>
    void add_to_tables(std::uint32_t stop, const Contributions& adding, std::size_t slots);

    const Itinerary& itinerary_;
    const Chunk& chunk_;
    const Workers& workers_;
    Divider divider_;
    Buffer<Buffer<std::uint32_t>> children_; // of each stop
    Census census_;
    Buffer<GrowingTable> sums_;
    Buffer<Buffer<GrowingTable>> tables_;
};

} // namespace dt
