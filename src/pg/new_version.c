#include "postgres.h"

#include "access/xact.h"
#include "lib/stringinfo.h"
#include "nodes/value.h"
#include "utils/builtins.h"
#include "utils/memutils.h"
#include "utils/resowner.h"

#include "pg/core_call.h"
#include "pg/model_compilation.h"
#include "pg/new_version.h"

#define MOST_NAMED 10

static List* needed_columns(const struct varlena* model) {
    MemoryContext scratch =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree inputs", ALLOCSET_SMALL_SIZES);
    const dt_model_info* info = dt_model_describe(compile_model(model, false, scratch));
    List* names = NIL;

    for (size_t i = 0; i < info->input_count; i++) {
        names = list_append_unique(names, makeString(pstrdup(from_utf8(info->inputs[i].name))));
    }
    MemoryContextDelete(scratch);
    return names;
}

// Returns false for a model that is damaged or too new, since replacing one must not fail.
static bool find_needed_columns(const struct varlena* model, List** names) {
    MemoryContext context = CurrentMemoryContext;
    ResourceOwner owner = CurrentResourceOwner;
    volatile bool is_readable = true;

    BeginInternalSubTransaction(NULL);
    MemoryContextSwitchTo(context);
    PG_TRY();
    {
        *names = needed_columns(model);
        ReleaseCurrentSubTransaction();
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(context);

        ErrorData* error = CopyErrorData();

        FlushErrorState();
        RollbackAndReleaseCurrentSubTransaction();
        if (error->sqlerrcode != ERRCODE_INVALID_PARAMETER_VALUE &&
            error->sqlerrcode != ERRCODE_FEATURE_NOT_SUPPORTED) {
            MemoryContextSwitchTo(context);
            CurrentResourceOwner = owner;
            ReThrowError(error);
        }
        is_readable = false;
    }
    PG_END_TRY();
    MemoryContextSwitchTo(context);
    CurrentResourceOwner = owner;
    return is_readable;
}

void warn_of_new_columns(ModelName name, int32 version, Datum model) {
    const struct varlena* before = version > 1 ? fetch_model_before(name, version).datum : NULL;
    List* old_names;
    StringInfoData listed;

    if (before == NULL || !find_needed_columns(before, &old_names)) {
        return;
    }

    List* added =
        list_difference(needed_columns((const struct varlena*)DatumGetPointer(model)), old_names);

    initStringInfo(&listed);
    for (int i = 0; i < Min(list_length(added), MOST_NAMED); i++) {
        appendStringInfo(&listed, "%s\"%s\"", i > 0 ? ", " : "", strVal(list_nth(added, i)));
    }
    if (list_length(added) > MOST_NAMED) {
        appendStringInfo(&listed, " and %d more", list_length(added) - MOST_NAMED);
    }
    if (added != NIL) {
        ereport(
            WARNING, errcode(ERRCODE_WARNING),
            errmsg("version %d of model \"%s\" needs the %s %s, which the version before did not",
                   version, name.written, list_length(added) > 1 ? "columns" : "column",
                   listed.data),
            errhint("A view or query whose rows lack it will now fail. Add it there, or undo "
                    "this with drop_model(%s, %d).",
                    quote_literal_cstr(name.written), version));
    }
}
