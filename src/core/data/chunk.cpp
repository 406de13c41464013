#include "core/data/chunk.hpp"

namespace dt {

template <class T>
void Chunk::allocate(Buffer<T>& buffer, std::size_t per_row) {
    buffer.resize(capacity_ * per_row);
    arrays_.push_back({reinterpret_cast<char*>(buffer.data()), sizeof(T) * per_row});
    row_bytes_ += arrays_.back().width;
}

Chunk::Chunk(const Schema& schema, bool has_weights, std::size_t capacity)
    : has_weights_(has_weights), capacity_(capacity), narrow_(schema.domains.size()) {
    data_.schema = schema;
    data_.columns.resize(schema.domains.size());
    std::size_t narrow_left = std::ranges::count_if(schema.domains, &Domain::is_narrow);
    std::size_t stride = 0;
    std::size_t lane = 0;
    for (std::size_t feature = 0; feature < schema.domains.size(); ++feature) {
        if (!schema.domains[feature].is_narrow()) {
            allocate(data_.columns[feature].wide, 1);
            continue;
        }
        if (lane == stride) {
            stride = std::min(block_columns, narrow_left);
            narrow_left -= stride;
            lane = 0;
            allocate(data_.narrow_blocks.emplace_back(), stride);
        }
        narrow_[feature] = data_.narrow_blocks.back().data() + lane++;
        data_.columns[feature] = {narrow_[feature], stride, {}};
    }
    schema.target.task == Task::Regression ? allocate(data_.numbers, 1) : allocate(data_.labels, 1);
    if (has_weights) {
        allocate(data_.weights, 1);
    }
    resize(0);
}

// Within their capacity the buffers stay where they are.
void Chunk::resize(std::size_t rows) {
    const bool is_regression = data_.schema.target.task == Task::Regression;
    data_.schema.rows = rows;
    data_.numbers.resize(is_regression ? rows : 0);
    data_.labels.resize(is_regression ? 0 : rows);
    data_.weights.resize(has_weights_ ? rows : 0);
}

} // namespace dt
