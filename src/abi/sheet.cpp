#include "abi/boundary.hpp"

size_t dt_sheet_rows(const dt_sheet* sheet) {
    return sheet->sheet.rows();
}

const char* dt_sheet_cell(const dt_sheet* sheet, size_t row, size_t column) {
    return sheet->sheet.cell(row, column);
}

dt_status dt_suggest(const char* wanted, dt_strings candidates, dt_sheet** hint) {
    return dt::abi::return_text(
        hint, [&] { return dt::suggest(wanted, dt::abi::strings_of(candidates)); });
}
