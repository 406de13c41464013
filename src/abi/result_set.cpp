#include "abi/boundary.hpp"

size_t dt_result_set_rows(const dt_result_set* result_set) {
    return result_set->result_set.rows();
}

const char* dt_result_set_cell(const dt_result_set* result_set, size_t row, size_t column) {
    return result_set->result_set.cell(row, column);
}

dt_status dt_suggest(const char* wanted, dt_strings candidates, dt_result_set** hint) {
    return dt::abi::return_text(
        hint, [&] { return dt::suggest(wanted, dt::abi::strings_of(candidates)); });
}
