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

static void append_zeros(StringInfo out, Size count) {
    for (Size i = 0; i < count; i++) {
        appendStringInfoCharMacro(out, '\0');
    }
}

static void check_size(Size bytes) {
    if (bytes > JENTRY_OFFLENMASK) {
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the model is larger than a jsonb value can be"),
                errhint("Lower the options trees or max_leaves, or raise min_leaf."));
    }
}

// Appends a jsonb array of the lines from `line` up to `end`, as utils/jsonb.h lays one out.
static void append_array(StringInfo out, const char* line, const char* end) {
    uint32 count = 0;

    for (const char* at = line; at < end; at = strchr(at, '\n') + 1) {
        count++;
    }
    appendBinaryStringInfo(out, (const char*)&(uint32){JB_FARRAY | count}, sizeof(uint32));

    MemoryContext scratch = new_scratch();
    MemoryContext outer = MemoryContextSwitchTo(scratch);
    int entries = out->len;

    append_zeros(out, count * sizeof(JEntry));
    for (uint32 i = 0, data = out->len; i < count; i++) {
        const char* next = strchr(line, '\n') + 1;
        const Jsonb* item = DatumGetJsonbP(
            jsonb_from_utf8(pnstrdup(line, next - line - strlen(next < end ? ",\n" : "\n"))));

        appendBinaryStringInfo(out, VARDATA(item), (int)VARSIZE_ANY_EXHDR(item));
        append_zeros(out, INTALIGN(out->len) - out->len);
        check_size(out->len);
        ((JEntry*)(out->data + entries))[i] =
            JENTRY_ISCONTAINER | JENTRY_HAS_OFF | (out->len - data);
        MemoryContextReset(scratch);
        CHECK_FOR_INTERRUPTS();
        line = next;
    }
    MemoryContextSwitchTo(outer);
    MemoryContextDelete(scratch);
}

// The trees take the place of an empty array. They fill whole words, so what follows stays aligned.
Datum model_from_utf8(const char* json) {
    if (strnlen(json, QUICK_BYTES) < QUICK_BYTES || strchr(json, '\n') == NULL) {
        return jsonb_from_utf8(json);
    }

    const char* first = strchr(json, '\n') + 1;
    const char* rest = strrchr(json, '\n') + 1;
    Jsonb* frame =
        DatumGetJsonbP(jsonb_from_utf8(psprintf("%.*s%s", (int)(first - json), json, rest)));
    const char* gap =
        (const char*)getKeyJsonValueFromContainer(&frame->root, "trees", strlen("trees"), NULL)
            ->val.binary.data;
    const char* after_gap = gap + sizeof(uint32);
    StringInfoData out;

    initStringInfo(&out);
    appendBinaryStringInfo(&out, (const char*)frame, (int)(gap - (const char*)frame));
    append_array(&out, first, rest);
    appendBinaryStringInfo(&out, after_gap, (int)((const char*)frame + VARSIZE(frame) - after_gap));
    check_size(out.len);
    SET_VARSIZE(out.data, out.len);

    int entry_count = 2 * (int)JB_ROOT_COUNT(frame);
    int64 gap_offset = gap - (const char*)&frame->root.children[entry_count];

    for (int i = 0; i < entry_count; i++) {
        uint32 start = getJsonbOffset(&frame->root, i);
        bool reaches_gap = start + getJsonbLength(&frame->root, i) > gap_offset;

        if (reaches_gap && (start <= gap_offset || JBE_HAS_OFF(frame->root.children[i]))) {
            ((Jsonb*)out.data)->root.children[i] += out.len - VARSIZE(frame);
        }
    }
    return PointerGetDatum(out.data);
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
