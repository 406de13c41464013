#include "postgres.h"

#include "utils/builtins.h"
#include "utils/guc.h"

#include "pg/core_call.h"
#include "pg/module.h"
#include "pg/quoted_columns.h"

dt_strings quoted_columns(const dt_model* model) {
    dt_strings names = dt_model_describe(model)->feature_names;
    int level = NewGUCNestLevel();
    List* columns = NIL;

    // An immutable function must not follow a setting.
    set_setting("quote_all_identifiers", "off");
    for (size_t i = 0; i < names.count; i++) {
        columns = lappend(columns, (char*)quote_identifier(from_utf8(names.items[i])));
    }
    AtEOXact_GUC(true, level);
    return utf8_strings(columns);
}
