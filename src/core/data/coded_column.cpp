#include "core/data/coded_column.hpp"

#include <algorithm>
#include <span>

namespace dt {
namespace {

void write_segment(CodedColumn& column, std::size_t segment, std::size_t rows, std::uint8_t* out,
                   std::size_t stride) {
    if (!column.codes.empty()) {
        const Code* codes = column.codes.data() + segment * segment_rows;
        for (std::size_t i = 0; i < rows; ++i) {
            out[i * stride] = static_cast<std::uint8_t>(codes[i]);
        }
        return;
    }
    const Buffer<std::uint16_t> ids = std::move(column.ids.parts[segment]);
    const std::uint16_t* id = ids.data();
    const std::uint16_t* code_of_id = column.code_of_id.data();
    for (std::size_t i = 0; i < rows; ++i) {
        out[i * stride] = static_cast<std::uint8_t>(code_of_id[id[i]]);
    }
}

void add_block(std::vector<CodedColumn>& columns, std::span<const std::size_t> members,
               Dataset& data, Workers& workers) {
    const std::size_t rows = data.schema.rows;
    const std::size_t stride = members.size();
    std::uint8_t* block = data.narrow_blocks.emplace_back(rows * stride).data();
    workers.run((rows + segment_rows - 1) / segment_rows, [&](std::size_t segment, std::size_t) {
        const std::size_t first = segment * segment_rows;
        for (std::size_t i = 0; i < stride; ++i) {
            write_segment(columns[members[i]], segment, std::min(segment_rows, rows - first),
                          block + first * stride + i, stride);
        }
    });
    for (std::size_t i = 0; i < stride; ++i) {
        data.columns[members[i]] = {block + i, stride, {}};
        free_storage(columns[members[i]].codes);
    }
}

} // namespace

void lay_out(std::vector<CodedColumn> columns, Dataset& data, Workers& workers) {
    data.columns.resize(columns.size());
    std::vector<std::size_t> narrow;
    std::vector<std::size_t> wide;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        (columns[i].domain.is_narrow() ? narrow : wide).push_back(i);
    }
    for (std::size_t first = 0; first < narrow.size(); first += block_columns) {
        const std::size_t count = std::min(block_columns, narrow.size() - first);
        add_block(columns, std::span(narrow).subspan(first, count), data, workers);
    }
    workers.run(wide.size(), [&](std::size_t i, std::size_t) {
        CodedColumn& column = columns[wide[i]];
        data.columns[wide[i]].wide =
            column.codes.empty()
                ? column.ids.drain<Code>([&](std::uint16_t id) { return column.code_of_id[id]; })
                : std::move(column.codes);
    });
    for (CodedColumn& column : columns) {
        data.schema.domains.push_back(std::move(column.domain));
    }
}

} // namespace dt
