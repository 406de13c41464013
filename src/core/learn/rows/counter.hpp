// Fills frequency tables from cases in memory. This is where training spends its time.
#pragma once

#include "core/base/workers.hpp"
#include "core/frequency/statistic.hpp"
#include "core/learn/rows/cases.hpp"
#include "core/learn/table_source.hpp"

namespace dt {

// Holds scratch space, so each thread needs its own.
class Counter {
public:
    Counter(const Dataset& data, Statistic statistic, const Workers& workers);

    Totals totals(const Cases& cases);
    void count(const Cases& cases, std::span<const FeatureId> features,
               const TableSource::Visit& visit);

private:
    template <class Contributions>
    void count(const Contributions& adding, std::span<const FeatureId> features,
               const TableSource::Visit& visit);

    // Three ways to one result. Which is fastest depends on how full the table gets.
    template <class Contributions>
    void count_dense(const Contributions& adding, std::span<const FeatureId> features,
                     std::span<const std::size_t> positions, const TableSource::Visit& visit);
    template <class Contributions>
    Cells count_marked(const Contributions& adding, FeatureId feature);
    template <class Contributions>
    Cells count_sorted(const Contributions& adding, FeatureId feature);
    Cells count_sorted_places(const Cases& cases, Amount unit, FeatureId feature);

    [[nodiscard]] Code levels(FeatureId feature) const {
        return data_->schema.domains[feature].levels;
    }
    Cell* room_for(std::size_t cells);
    Cells finish_table(const Cell* end, FeatureId feature);

    const Dataset* data_;
    const Workers* workers_;
    Statistic statistic_;
    std::size_t slots_;
    int slot_bits_;

    Table table_;
    Table spare_;
    Buffer<std::uint32_t> places_;
    Buffer<std::uint32_t> spare_places_;
    Buffer<std::uint32_t> dense_counts_;
    Buffer<Amount> dense_amounts_;
    Buffer<Amount> marked_amounts_; // zero between uses, as are the marks
    Buffer<std::uint64_t> marks_;
    std::vector<std::size_t> dense_positions_;
};

} // namespace dt
