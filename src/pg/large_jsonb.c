// PostgreSQL parses the small pieces. Only the containers that are too long for one piece are put
// together here, as utils/jsonb.h lays them out.
#include "postgres.h"

#include "miscadmin.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "pg/core_call.h"
#include "pg/large_jsonb.h"

#define PIECE_BYTES (1024 * 1024)

typedef struct Span {
    const char* start;
    const char* end;
} Span;

typedef struct Member {
    JsonbValue key;
    Span value;
} Member;

// A container whose entries are being filled in. The places are offsets in `out`, which may move.
typedef struct Container {
    StringInfo out;
    MemoryContext scratch;
    int entries;
    int data;
    int filled;
} Container;

static void append_container(StringInfo out, Span text, MemoryContext scratch);

// Returns the key or value that starts at `at`, which ends at a comma, a colon or a closing
// bracket.
static Span next_item(const char* at) {
    Span item = {at + strspn(at, " \n")};
    int depth = 0;

    for (at = item.start; depth > 0 || (*at != ',' && *at != ':' && *at != ']' && *at != '}');
         at++) {
        if (*at == '"') {
            for (at++; *at != '"'; at++) {
                at += *at == '\\';
            }
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (*at == ',') {
            CHECK_FOR_INTERRUPTS();
        }
    }
    item.end = at;
    return item;
}

static bool is_last(Span item) {
    return *item.end == ']' || *item.end == '}';
}

static bool is_long_container(Span item) {
    return item.end - item.start > PIECE_BYTES && (*item.start == '[' || *item.start == '{');
}

// Returns an array of the values in the span.
static JsonbContainer* parse_items(Span items) {
    int length = (int)(items.end - items.start);
    char* text = palloc(length + 3);

    text[0] = '[';
    memcpy(text + 1, items.start, length);
    memcpy(text + 1 + length, "]", 2);
    return &DatumGetJsonbP(jsonb_from_utf8(text))->root;
}

static void align(StringInfo out) {
    while (out->len != (int)INTALIGN(out->len)) {
        appendStringInfoCharMacro(out, '\0');
    }
}

static Container start_container(StringInfo out, MemoryContext scratch, uint32 header,
                                 int entries) {
    int entry_bytes = entries * (int)sizeof(JEntry);

    appendBinaryStringInfo(out, (const char*)&header, sizeof header);
    enlargeStringInfo(out, entry_bytes);
    out->len += entry_bytes;
    return (Container){out, scratch, out->len - entry_bytes, out->len};
}

// The entry is for the bytes from `start` on, which include any padding.
static void add_entry(Container* container, JEntry type, int start) {
    StringInfo out = container->out;
    bool has_offset = container->filled % JB_OFFSET_STRIDE == 0;

    if (out->len > JENTRY_OFFLENMASK) {
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the model is larger than a jsonb value can be"),
                errhint("Lower the options trees or max_leaves, or raise min_leaf."));
    }
    ((JEntry*)(out->data + container->entries))[container->filled++] =
        type |
        (has_offset ? JENTRY_HAS_OFF | (out->len - container->data) : (JEntry)(out->len - start));
}

static void add_value(Container* container, const JsonbValue* value) {
    StringInfo out = container->out;
    int start = out->len;
    JEntry type = JENTRY_ISNULL;

    if (value->type == jbvString) {
        type = JENTRY_ISSTRING;
        appendBinaryStringInfo(out, value->val.string.val, value->val.string.len);
    } else if (value->type == jbvNumeric) {
        type = JENTRY_ISNUMERIC;
        align(out);
        appendBinaryStringInfo(out, (const char*)value->val.numeric,
                               (int)VARSIZE_ANY(value->val.numeric));
    } else if (value->type == jbvBinary) {
        type = JENTRY_ISCONTAINER;
        align(out);
        appendBinaryStringInfo(out, (const char*)value->val.binary.data, value->val.binary.len);
    } else if (value->type == jbvBool) {
        type = value->val.boolean ? JENTRY_ISBOOL_TRUE : JENTRY_ISBOOL_FALSE;
    }
    add_entry(container, type, start);
}

// The span is one long container, or else any number of short values.
static void add_items(Container* container, Span items, bool is_long) {
    if (is_long) {
        int start = container->out->len;

        align(container->out);
        append_container(container->out, items, container->scratch);
        add_entry(container, JENTRY_ISCONTAINER, start);
        return;
    }

    MemoryContext outer = MemoryContextSwitchTo(container->scratch);
    JsonbIterator* values = JsonbIteratorInit(parse_items(items));
    JsonbValue value;

    JsonbIteratorNext(&values, &value, true);
    while (JsonbIteratorNext(&values, &value, true) == WJB_ELEM) {
        add_value(container, &value);
    }
    MemoryContextSwitchTo(outer);
    MemoryContextReset(container->scratch);
    CHECK_FOR_INTERRUPTS();
}

// A long container is never empty.
static void append_array(StringInfo out, Span text, MemoryContext scratch) {
    typedef struct Piece {
        Span items;
        bool is_long;
    } Piece;
    List* pieces = NIL;
    Piece* last = NULL;
    Span item = {.end = text.start};
    int count = 0;
    ListCell* cell;

    do {
        item = next_item(item.end + 1);
        count++;
        if (last == NULL || item.end - last->items.start > PIECE_BYTES) {
            last = palloc(sizeof *last);
            *last = (Piece){item, is_long_container(item)};
            pieces = lappend(pieces, last);
        }
        last->items.end = item.end;
    } while (!is_last(item));

    Container array = start_container(out, scratch, JB_FARRAY | count, count);

    foreach (cell, pieces) {
        const Piece* piece = lfirst(cell);

        add_items(&array, piece->items, piece->is_long);
    }
}

// Keys go by their length, and then by their bytes in the server's encoding.
static int compare_members(const ListCell* first, const ListCell* second) {
    const JsonbValue* a = &((const Member*)lfirst(first))->key;
    const JsonbValue* b = &((const Member*)lfirst(second))->key;

    return a->val.string.len != b->val.string.len
               ? a->val.string.len - b->val.string.len
               : memcmp(a->val.string.val, b->val.string.val, a->val.string.len);
}

static void append_object(StringInfo out, Span text, MemoryContext scratch) {
    List* members = NIL;
    Span value = {.end = text.start};
    ListCell* cell;

    do {
        Member* member = palloc(sizeof *member);
        Span key = next_item(value.end + 1);

        value = next_item(key.end + 1);
        *member = (Member){*getIthJsonbValueFromContainer(parse_items(key), 0), value};
        members = lappend(members, member);
        CHECK_FOR_INTERRUPTS();
    } while (!is_last(value));
    list_sort(members, compare_members);

    int count = list_length(members);
    Container object = start_container(out, scratch, JB_FOBJECT | count, 2 * count);

    foreach (cell, members) {
        add_value(&object, &((const Member*)lfirst(cell))->key);
    }
    foreach (cell, members) {
        value = ((const Member*)lfirst(cell))->value;
        add_items(&object, value, is_long_container(value));
    }
}

static void append_container(StringInfo out, Span text, MemoryContext scratch) {
    (*text.start == '[' ? append_array : append_object)(out, text, scratch);
}

Datum large_jsonb_from_utf8(const char* json) {
    Span text = {json, json + strlen(json)};

    if (!is_long_container(text)) {
        return jsonb_from_utf8(json);
    }

    MemoryContext scratch =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree piece", ALLOCSET_DEFAULT_SIZES);
    StringInfoData out;

    initStringInfo(&out);
    out.len = VARHDRSZ;
    append_container(&out, text, scratch);
    MemoryContextDelete(scratch);
    SET_VARSIZE(out.data, out.len);
    return PointerGetDatum(out.data);
}
