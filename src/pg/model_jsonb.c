#include "postgres.h"

#include "miscadmin.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "pg/core_call.h"
#include "pg/model_jsonb.h"

#define QUICK_BYTES (256 * 1024)

static MemoryContext new_scratch(void) {
    return AllocSetContextCreate(CurrentMemoryContext, "decision_tree piece",
                                 ALLOCSET_DEFAULT_SIZES);
}

static void append_json(StringInfo out, JsonbValue* value, int levels, MemoryContext scratch) {
    CHECK_FOR_INTERRUPTS();
    if (value->type != jbvBinary || value->val.binary.len < QUICK_BYTES || levels == 0 ||
        JsonContainerIsScalar(value->val.binary.data)) {
        MemoryContext outer = MemoryContextSwitchTo(scratch);

        JsonbToCString(out, &JsonbValueToJsonb(value)->root, 0);
        MemoryContextSwitchTo(outer);
        MemoryContextReset(scratch);
        return;
    }

    JsonbIterator* parts = JsonbIteratorInit(value->val.binary.data);
    bool is_object = JsonContainerIsObject(value->val.binary.data);
    JsonbValue part;
    JsonbIteratorToken token;
    const char* separator = "";

    appendStringInfoChar(out, is_object ? '{' : '[');
    while ((token = JsonbIteratorNext(&parts, &part, true)) != WJB_DONE) {
        if (token == WJB_KEY || token == WJB_VALUE || token == WJB_ELEM) {
            appendStringInfoString(out, separator);
            append_json(out, &part, levels - 1, scratch);
            separator = token == WJB_KEY ? ":" : ",";
        }
    }
    appendStringInfoChar(out, is_object ? '}' : ']');
}

const char* model_to_utf8(Datum jsonb) {
    const int levels = 3; // the model, its trees, and their lists
    Jsonb* model = DatumGetJsonbP(jsonb);
    MemoryContext scratch = new_scratch();
    JsonbValue root;
    StringInfoData out;

    initStringInfo(&out);
    JsonbToJsonbValue(model, &root);
    append_json(&out, &root, levels, scratch);
    MemoryContextDelete(scratch);
    return to_utf8(out.data);
}
