#include "core/engine/memory/row_parts.hpp"

namespace dt {
namespace {

// Keeps the first branch's rows in place, moves the others behind them, and returns their number.
template <class Codes>
Row sort_by_branch(std::span<Row> rows, const Codes* codes, const std::uint8_t* branches,
                   Row* spare) {
    Row* kept = rows.data();
    std::size_t moved = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row row = kept[i];
        kept[i - moved] = spare[moved] = row;
        moved += branches[codes[row]];
    }
    std::copy_n(spare, moved, kept + (rows.size() - moved));
    return static_cast<Row>(moved);
}

} // namespace

ByteColumns byte_columns(const Dataset& data, Workers& workers) {
    ByteColumns columns(data.columns.size());
    workers.run(columns.size(), [&](std::size_t feature, std::size_t) {
        const std::uint8_t* codes = data.columns[feature].narrow;
        const std::size_t stride = data.columns[feature].stride;
        if (codes == nullptr) {
            return;
        }
        columns[feature].resize(data.schema.rows);
        for (std::size_t at = 0; std::uint8_t & code : columns[feature]) {
            code = codes[std::exchange(at, at + stride)];
        }
    });
    return columns;
}

// A part's gradients and margins fit the cache, unless the ranges of many leaves would outgrow the
// rows.
RowParts::RowParts(const Dataset& data, const ByteColumns& columns, std::size_t most_leaves)
    : data_(data), columns_(columns), part_rows_(std::max<std::size_t>(32'768, 64 * most_leaves)) {}

void RowParts::reset(std::span<const Row> rows, Workers& workers) {
    parts_ = (rows.size() + part_rows_ - 1) / part_rows_;
    rows_.resize(rows.size());
    ranges_.resize(parts_);
    sizes_.assign(1, rows.size());
    spares_.resize(std::max(spares_.size(), workers.size()));
    for_each_part(0, workers, [&](std::size_t part, std::size_t) {
        const Range range = ranges_[part] = {static_cast<Row>(rows.size() * part / parts_),
                                             static_cast<Row>(rows.size() * (part + 1) / parts_)};
        std::copy(rows.begin() + range.first, rows.begin() + range.end,
                  rows_.begin() + range.first);
    });
}

void RowParts::set_branches(const Split& split, BranchId fallback) {
    const Code unknown = data_.schema.domains[split.feature].levels;
    branches_.resize(unknown + 1);
    std::ranges::fill(branches_, static_cast<std::uint8_t>(split.rest));
    for (const auto [value, branch] : split.routes) {
        const Code first = split.kind == Split::Kind::Thresholds ? 0 : value;
        std::fill(&branches_[first], &branches_[value + 1], static_cast<std::uint8_t>(branch));
    }
    branches_[unknown] = split.unknown == no_branch ? fallback : split.unknown;
}

void RowParts::split(NodeId node, const Split& split, BranchId fallback, NodeId first_child,
                     Workers& workers) {
    set_branches(split, fallback);
    sizes_.resize(std::max<std::size_t>(sizes_.size(), first_child + 2));
    ranges_.resize(sizes_.size() * parts_);
    const CodeColumn& column = data_.columns[split.feature];
    for_each_part(node, workers, [&](std::size_t part, std::size_t worker) {
        const auto [first, end] = ranges_[node * parts_ + part];
        const std::span<Row> here(rows_.data() + first, end - first);
        Buffer<Row>& spare = spares_[worker];
        spare.resize(std::max(spare.size(), here.size()));
        const Row moved =
            column.narrow != nullptr
                ? sort_by_branch(here, columns_[split.feature].data(), branches_.data(),
                                 spare.data())
                : sort_by_branch(here, column.wide.data(), branches_.data(), spare.data());
        ranges_[first_child * parts_ + part] = {first, end - moved};
        ranges_[(first_child + 1) * parts_ + part] = {end - moved, end};
    });
    sizes_[first_child] = 0;
    for (std::size_t part = 0; part < parts_; ++part) {
        sizes_[first_child] += rows(first_child, part).size();
    }
    sizes_[first_child + 1] = sizes_[node] - sizes_[first_child];
}

} // namespace dt
