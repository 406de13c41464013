#include "core/engine/memory/gradient_source.hpp"

#include <cstring>

#include "core/engine/gradient_sums.hpp"
#include "core/histogram/kernel.hpp"

namespace dt {
namespace {

constexpr std::size_t part_rows = 16'384;

template <class Sum>
class Source final : public GradientSource {
public:
    Source(const Dataset& data, const ByteColumns& columns)
        : data_(data), columns_(columns), format_(data.schema), gradients_(data.schema.rows) {}

    [[nodiscard]] std::span<const Row> rows_at(NodeId node) const override {
        return nodes_[node].rows;
    }
    NodeStats start() override { return stats_of(nodes_.front()); }
    void forget(NodeId /*node*/) override {}

    // Boosting has no surrogates.
    void count_branches(NodeId /*node*/, const Split& /*split*/,
                        std::span<const FeatureId> /*features*/, std::size_t /*worker*/,
                        const Visit& /*visit*/) override {}

    void reset(std::span<const Row> rows, const Margins& margins, std::size_t margin,
               const Newton& units, Workers& workers) override {
        workers_ = &workers;
        scratch_.resize(std::max(scratch_.size(), workers.size()));
        rows_.assign(rows.begin(), rows.end());
        spare_.resize(rows.size());

        const Sum total = sum_parts(rows, [&](std::span<const Row> part) {
            Sum sum{};
            const auto format = format_;
            margins.for_each_gradient(
                margin, part, units, [&](Row row, Amount gradient, Amount hessian) {
                    sum += gradients_[row] = format.pack(data_.weight(row), gradient, hessian);
                });
            return sum;
        });
        nodes_ = {NodeRows{rows_, total}};
    }

    void send_down(std::span<const Row> rows, const GrownTree& tree) override {
        rows_.assign(rows.begin(), rows.end());
        spare_.resize(std::max(spare_.size(), rows.size()));
        nodes_.front().rows = rows_;
        for (NodeId id = 0; id < tree.size(); ++id) {
            const GrownNode& node = tree[id];
            if (node.is_leaf()) {
                continue;
            }
            const auto weight = [&](BranchId branch) {
                return tree[node.children[branch]].stats.weight;
            };
            const BranchId heaviest = weight(1) > weight(0) ? 1 : 0;
            const std::span<Row> here = nodes_[id].rows;
            const std::size_t size = here.empty() ? 0 : partition(here, node.split, heaviest);
            nodes_[node.children[0]].rows = here.first(size);
            nodes_[node.children[1]].rows = here.subspan(size);
        }
    }

    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override {
        Scratch& scratch = scratch_[worker];
        for (std::size_t first = 0, count = 0; first < features.size(); first += count) {
            count = add_up(nodes_[node].rows, features.subspan(first), scratch);
            for (std::size_t i = 0; i < count; ++i) {
                visit(first + i, histogram_of(features[first + i], scratch.lanes[i].sums, scratch));
            }
        }
    }

    std::vector<std::vector<NodeStats>> partition(std::span<const NodeSplit> splits) override {
        std::vector<std::vector<NodeStats>> stats;
        for (const auto& [node, split, first_child] : splits) {
            const NodeRows parent = nodes_[node];
            const std::size_t size = partition(parent.rows, *split, 0);
            std::array<NodeRows, 2> sides{
                {{parent.rows.first(size), {}}, {parent.rows.subspan(size), {}}}};
            const std::size_t smaller = 2 * size <= parent.rows.size() ? 0 : 1;
            const Sum sum = sum_parts(sides.at(smaller).rows, [&](std::span<const Row> part) {
                Sum of_part{};
                for (const Row row : part) {
                    of_part += gradients_[row];
                }
                return of_part;
            });
            sides.at(smaller).sum = sum;
            (sides.at(1 - smaller).sum = parent.sum) -= sum;
            stats.push_back({stats_of(sides[0]), stats_of(sides[1])});
            nodes_.resize(std::max<std::size_t>(nodes_.size(), first_child + 2));
            std::ranges::copy(sides, nodes_.begin() + first_child);
        }
        return stats;
    }

private:
    struct NodeRows {
        std::span<Row> rows;
        Sum sum;
    };
    struct Scratch {
        std::vector<Lane<Sum>> lanes;
        Buffer<Sum> sums;
        Histogram histogram;
    };
    struct Adding {
        std::span<const Row> rows;
        const Sum* gradients;

        void prefetch(Row row) const { __builtin_prefetch(gradients + row); }
        template <class Add>
        void contribute(std::size_t i, Add add) const {
            add(0, gradients[rows[i]]);
        }
    };

    static std::size_t parts_in(std::span<const Row> rows) {
        return (rows.size() + part_rows - 1) / part_rows;
    }
    template <class Item>
    static std::span<Item> part_of(std::span<Item> rows, std::size_t part) {
        return rows.subspan(part * part_rows, std::min(part_rows, rows.size() - part * part_rows));
    }
    template <class SumOf>
    [[nodiscard]] Sum sum_parts(std::span<const Row> rows, SumOf sum_of) const {
        std::vector<Sum> sums(parts_in(rows));
        workers_->run(sums.size(), [&](std::size_t part, std::size_t) {
            sums[part] = sum_of(part_of(rows, part));
        });
        Sum total{};
        for (const Sum& sum : sums) {
            total += sum;
        }
        return total;
    }
    [[nodiscard]] Code unknown_of(FeatureId feature) const {
        return data_.schema.domains[feature].levels;
    }

    // Counts as many of the features as the scratch space holds, and returns how many they are.
    std::size_t add_up(std::span<const Row> rows, std::span<const FeatureId> features,
                       Scratch& scratch) const {
        constexpr std::size_t most_sums = most_lanes * 256;
        std::size_t count = 0;
        std::size_t sums = 0;
        while (count < std::min(features.size(), most_lanes) &&
               (count == 0 || sums + unknown_of(features[count]) < most_sums)) {
            sums += unknown_of(features[count++]) + 1;
        }
        scratch.sums.assign(sums, Sum{});
        scratch.lanes.clear();
        for (Sum* next = scratch.sums.data(); const FeatureId feature : features.first(count)) {
            scratch.lanes.push_back({&data_.columns[feature], next});
            next += unknown_of(feature) + 1;
        }
        count_dense(
            Adding{rows, gradients_.data()}, rows, std::span<const Lane<Sum>>(scratch.lanes),
            [](Code code, StatisticId /*statistic*/) { return code; }, *workers_);
        return count;
    }

    Entry* write_entries(Code value, const Sum& sum, Entry* out) const {
        const std::array<Amount, 3> amounts = format_.unpack(sum);
        for (StatisticId statistic = 0; statistic < amounts.size(); ++statistic) {
            *out = {value, statistic, amounts[statistic]};
            out += amounts[statistic] != 0 ? 1 : 0;
        }
        return out;
    }

    Entries histogram_of(FeatureId feature, const Sum* sums, Scratch& scratch) const {
        const Code unknown = unknown_of(feature);
        scratch.histogram.resize(
            std::max(scratch.histogram.size(), 3 * (std::size_t{unknown} + 1)));
        Entry* out = scratch.histogram.data();
        for (Code code = 0; code <= unknown; ++code) {
            if (const Sum& sum = sums[code]; !sum.is_empty()) {
                out = write_entries(code == unknown ? unknown_value : code, sum, out);
            }
        }
        return {scratch.histogram.data(), out};
    }

    [[nodiscard]] NodeStats stats_of(const NodeRows& node) const {
        NodeStats stats{Sums(3), format_.unpack(node.sum)[weight_statistic], node.rows.size()};
        stats.sums.resize(write_entries(0, node.sum, stats.sums.data()) - stats.sums.data());
        return stats;
    }

    // Puts the rows of the first branch first, keeping their order. Returns how many they are.
    // Unknown values take the `fallback` if the split has no branch for them.
    std::size_t partition(std::span<Row> rows, const Split& split, BranchId fallback) {
        const Code unknown = unknown_of(split.feature);
        branch_of_code_.resize(unknown + 1);
        std::ranges::fill(branch_of_code_, split.rest);
        for (const auto [value, branch] : split.routes) {
            const Code first = split.kind == Split::Kind::Thresholds ? 0 : value;
            std::fill(&branch_of_code_[first], &branch_of_code_[value + 1], branch);
        }
        branch_of_code_[unknown] = split.unknown == no_branch ? fallback : split.unknown;

        // Each part keeps its first branch's rows, and moves the others to its range of `spare_`.
        std::vector<std::size_t> kept(parts_in(rows));
        const auto send = [&, branches = branch_of_code_.data()](std::size_t part,
                                                                 const auto* codes) {
            const std::span<Row> some = part_of(rows, part);
            Row* first = some.data();
            Row* second = spare_.data() + part * part_rows;
            for (const Row row : some) {
                const std::size_t branch = branches[codes[row]];
                *first = *second = row;
                first += 1 - branch;
                second += branch;
            }
            return first - some.data();
        };
        const CodeColumn& column = data_.columns[split.feature];
        workers_->run(kept.size(), [&](std::size_t part, std::size_t) {
            kept[part] = column.narrow != nullptr ? send(part, columns_[split.feature].data())
                                                  : send(part, column.wide.data());
        });

        Row* end = rows.data();
        for (std::size_t part = 0; part < kept.size(); ++part) {
            std::memmove(end, part_of(rows, part).data(), kept[part] * sizeof(Row));
            end += kept[part];
        }
        const std::size_t size = end - rows.data();
        for (std::size_t part = 0; part < kept.size(); ++part) {
            workers_->checkpoint();
            end = std::copy_n(spare_.data() + part * part_rows,
                              part_of(rows, part).size() - kept[part], end);
        }
        return size;
    }

    const Dataset& data_;
    const ByteColumns& columns_;
    typename Sum::Format format_;

    Workers* workers_ = nullptr;

    Buffer<Sum> gradients_; // for each row of the table
    Buffer<Row> rows_;
    Buffer<Row> spare_;
    Buffer<NodeRows> nodes_;
    Buffer<std::uint8_t> branch_of_code_;
    std::vector<Scratch> scratch_; // for each worker
};

} // namespace

ByteColumns byte_columns(const Dataset& data, Workers& workers) {
    ByteColumns columns(data.columns.size());
    workers.run(columns.size(), [&](std::size_t feature, std::size_t) {
        const CodeColumn& column = data.columns[feature];
        columns[feature].resize(column.narrow != nullptr ? data.schema.rows : 0);
        for (Row row = 0; row < columns[feature].size(); ++row) {
            columns[feature][row] = column[row];
        }
    });
    return columns;
}

std::unique_ptr<GradientSource> make_gradient_source(const Dataset& data,
                                                     const ByteColumns& columns) {
    if (counts_rows(data.schema, !data.weights.empty())) {
        return std::make_unique<Source<CountedGradient>>(data, columns);
    }
    return std::make_unique<Source<WeightedGradient>>(data, columns);
}

} // namespace dt
