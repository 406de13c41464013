#include "core/learn/ensemble/gradient_source.hpp"

#include <cstring>

#include "core/learn/ensemble/gradient_sums.hpp"
#include "core/learn/gradient_steps.hpp"
#include "core/learn/rows/lanes.hpp"

namespace dt {
namespace {

constexpr std::size_t part_rows = 16'384;

template <class Sum>
class Source final : public GradientSource {
public:
    Source(const Dataset& data, const ByteColumns& columns)
        : data_(data), columns_(columns), format_(data.schema), gradients_(data.schema.rows) {}

    [[nodiscard]] const Schema& schema() const override { return data_.schema; }
    [[nodiscard]] std::span<const Row> rows_at(NodeId node) const override {
        return nodes_[node].rows;
    }
    Totals start() override {
        std::array<Totals, 1> root{totals_of(nodes_.front())};
        set_steps(root, nodes_.front().bounds, 0, policy_->newton.value());
        return std::move(root.front());
    }
    void forget(NodeId /*node*/) override {}

    // Boosting has no surrogates.
    void count_branches(NodeId /*node*/, const Test& /*test*/,
                        std::span<const FeatureId> /*features*/, std::size_t /*worker*/,
                        const Visit& /*visit*/) override {}

    void reset(std::span<const Row> rows, const Margins& margins, std::size_t margin,
               Policy& policy, Workers& workers) override {
        const Newton newton =
            newton_for(policy, !data_.weights.empty(), margins.largest_residual());
        policy.newton = newton;
        policy_ = &policy;
        workers_ = &workers;
        scratch_.resize(std::max(scratch_.size(), workers.size()));
        rows_.assign(rows.begin(), rows.end());
        spare_.resize(rows.size());

        const Sum total = sum_parts(rows, [&](std::span<const Row> part) {
            Sum sum{};
            const auto format = format_;
            const RowGradients of_rows(margins, margin, newton);
            for (const Row row : part) {
                const AmountPair pair = of_rows.of(row);
                sum += gradients_[row] = format.pack(data_.weight(row), pair[0], pair[1]);
            }
            return sum;
        });
        nodes_ = {Stretch{rows_, total, widest_steps(data_.schema)}};
    }

    void count(NodeId node, std::span<const FeatureId> features, std::size_t worker,
               const Visit& visit) override {
        constexpr std::size_t most_lanes = 32;
        for (std::size_t first = 0, end = 1; first < features.size(); first = end++) {
            const std::size_t stride = data_.columns[features[first]].stride;
            while (end < features.size() && end - first < most_lanes && stride > 0 &&
                   data_.columns[features[end]].stride == stride) {
                ++end;
            }
            Scratch& scratch = scratch_[worker];
            add_up(nodes_[node].rows, features.subspan(first, end - first), scratch);
            for (std::size_t i = first; i < end; ++i) {
                visit(i, table_of(features[i], scratch.lanes[i - first].offset, scratch));
            }
        }
    }

    std::vector<std::vector<Totals>> divide(std::span<const Division> divisions) override {
        std::vector<std::vector<Totals>> totals;
        for (const auto& [node, test, first_child] : divisions) {
            const Stretch parent = nodes_[node];
            const std::size_t size = partition(parent.rows, *test);
            std::array<Stretch, 2> sides{{{parent.rows.first(size), {}, parent.bounds},
                                          {parent.rows.subspan(size), {}, parent.bounds}}};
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
            std::vector<Totals>& children = totals.emplace_back();
            children = {totals_of(sides[0]), totals_of(sides[1])};
            set_steps(children, parent.bounds, policy_->directions[test->feature],
                      policy_->newton.value());
            sides[0].bounds = children[0].bounds;
            sides[1].bounds = children[1].bounds;
            nodes_.resize(std::max<std::size_t>(nodes_.size(), first_child + 2));
            std::ranges::copy(sides, nodes_.begin() + first_child);
        }
        return totals;
    }

private:
    struct Stretch {
        std::span<Row> rows;
        Sum sum;
        StepBounds bounds;
    };
    struct Scratch {
        std::vector<Lane> lanes;
        Buffer<Sum> sums;
        Table table;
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

    // One feature of wide codes, or several of narrow ones.
    void add_up(std::span<const Row> rows, std::span<const FeatureId> features,
                Scratch& scratch) const {
        const CodeColumn& first = data_.columns[features.front()];
        std::size_t span = 0;
        scratch.lanes.clear();
        for (const FeatureId feature : features) {
            scratch.lanes.push_back({data_.columns[feature].narrow - first.narrow, span});
            span += unknown_of(feature) + 1;
        }
        scratch.sums.assign(span, Sum{});
        for (std::size_t start = 0; start < rows.size(); start += cases_per_checkpoint) {
            workers_->checkpoint();
            if (first.narrow != nullptr) {
                count_lanes(Adding{rows, gradients_.data()}, rows, start, first, scratch.lanes,
                            scratch.sums.data(), 0);
                continue;
            }
            for (const Row row :
                 rows.subspan(start, std::min(cases_per_checkpoint, rows.size() - start))) {
                scratch.sums[first.wide[row]] += gradients_[row];
            }
        }
    }

    Cell* write_cells(Code value, const Sum& sum, Cell* out) const {
        const std::array<Amount, 3> amounts = format_.unpack(sum);
        for (Slot slot = 0; slot < amounts.size(); ++slot) {
            *out = {value, slot, amounts[slot]};
            out += amounts[slot] != 0 ? 1 : 0;
        }
        return out;
    }

    Cells table_of(FeatureId feature, std::size_t offset, Scratch& scratch) const {
        const Code unknown = unknown_of(feature);
        scratch.table.resize(std::max(scratch.table.size(), 3 * (std::size_t{unknown} + 1)));
        Cell* out = scratch.table.data();
        for (Code code = 0; code <= unknown; ++code) {
            if (const Sum& sum = scratch.sums[offset + code]; !sum.is_empty()) {
                out = write_cells(code == unknown ? unknown_value : code, sum, out);
            }
        }
        return {scratch.table.data(), out};
    }

    [[nodiscard]] Totals totals_of(const Stretch& node) const {
        Totals totals{Sums(3), format_.unpack(node.sum)[weight_slot], node.rows.size()};
        totals.sums.resize(write_cells(0, node.sum, totals.sums.data()) - totals.sums.data());
        return totals;
    }

    // Puts the rows of the first branch first, keeping their order. Returns how many they are.
    std::size_t partition(std::span<Row> rows, const Test& test) {
        const Code unknown = unknown_of(test.feature);
        branch_of_code_.resize(unknown + 1);
        for (Code code = 0; code < unknown; ++code) {
            branch_of_code_[code] = test.branch_of_known(code);
        }
        branch_of_code_[unknown] = test.unknown == 1 ? 1 : 0;

        // A part keeps its first branch, and puts the second in the same place of the spare list.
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
        const CodeColumn& column = data_.columns[test.feature];
        workers_->run(kept.size(), [&](std::size_t part, std::size_t) {
            kept[part] = column.narrow != nullptr ? send(part, columns_[test.feature].data())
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
    const Policy* policy_ = nullptr;
    Workers* workers_ = nullptr;

    Buffer<Sum> gradients_; // for each row of the table
    Buffer<Row> rows_;
    Buffer<Row> spare_;
    Buffer<Stretch> nodes_;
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
