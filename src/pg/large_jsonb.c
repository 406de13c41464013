// Lays a model's text out as utils/jsonb.h describes. PostgreSQL's own functions would first build
// every value in memory, which takes several times as long.
#include "postgres.h"

#include "miscadmin.h"
#include "utils/fmgrprotos.h"
#include "utils/jsonb.h"

#include "pg/core_call.h"
#include "pg/large_jsonb.h"

typedef struct Writer {
    StringInfoData out;
    StringInfoData entries; // Each open container has those of its items so far.
} Writer;

typedef struct Member {
    JsonbValue key;
    const char* value;
} Member;

static const char* append_item(Writer* writer, const char* at);

static const char* after_space(const char* at) {
    while (*at == ' ' || *at == '\n') {
        at++;
    }
    return at;
}

static const char* after_string(const char* at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

// Returns the comma or closing brace that follows a member's value.
static const char* after_value(const char* at) {
    for (int depth = 0;;) {
        at += strcspn(at, depth > 0 ? "\"[]{}" : "\"[{},");
        if (depth == 0 && (*at == ',' || *at == '}')) {
            return at;
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? after_string(at) : at + 1;
        CHECK_FOR_INTERRUPTS();
    }
}

static JsonbValue parsed_scalar(const char* start, const char* end) {
    Datum jsonb = DirectFunctionCall1(jsonb_in, CStringGetDatum(pnstrdup(start, end - start)));

    return *getIthJsonbValueFromContainer(&DatumGetJsonbP(jsonb)->root, 0);
}

static JsonbValue unquoted(const char* start, const char* end) {
    return memchr(start, '\\', end - start) != NULL
               ? parsed_scalar(start, end)
               : (JsonbValue){.type = jbvString,
                              .val.string = {(int)(end - start) - 2, (char*)start + 1}};
}

static void align(StringInfo out) {
    while (out->len != (int)INTALIGN(out->len)) {
        appendStringInfoCharMacro(out, '\0');
    }
}

// The entry is for the bytes from `start` on, which include any padding.
static void add_entry(Writer* writer, JEntry type, int start) {
    JEntry entry = type | (writer->out.len - start);

    if (writer->out.len > JENTRY_OFFLENMASK) {
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("the model is larger than a jsonb value can be"),
                errhint("Lower the options trees or max_leaves, or raise min_leaf."));
    }
    appendBinaryStringInfoNT(&writer->entries, (const char*)&entry, sizeof entry);
}

static void append_string(Writer* writer, JsonbValue string) {
    int start = writer->out.len;

    appendBinaryStringInfoNT(&writer->out, string.val.string.val, string.val.string.len);
    add_entry(writer, JENTRY_ISSTRING, start);
}

// A short numeric is a length, a word with the sign, scale and weight, and digits in base 10,000.
static void append_plain_number(StringInfo out, const char* at, const char* point,
                                const char* end) {
    struct {
        int32 length;
        uint16 header;
        int16 digits[10];
    } number = {0};
    bool is_negative = *at == '-';
    int whole = (int)(point - at) - is_negative;
    int weight = (whole - 1) / 4;
    int count = 0;

    for (int place = (4 - whole % 4) % 4, digit = 0; at < end; at++) {
        static const int16 worth[] = {1000, 100, 10, 1};

        if (*at > '0') {
            number.digits[digit] = (int16)(number.digits[digit] + (*at - '0') * worth[place]);
            count = digit + 1;
        }
        if (*at >= '0' && ++place == 4) {
            place = 0;
            digit += count > 0;
            weight -= count == 0;
        }
    }
    number.header = 0x8000 | Max(0, end - point - 1) << 7 |
                    (count == 0 ? 0 : (is_negative ? 0x2000 : 0) | (weight & 0x7F));
    SET_VARSIZE(&number, VARHDRSZ + sizeof(int16) * (1 + count));
    appendBinaryStringInfoNT(out, (const char*)&number, (int)VARSIZE(&number));
}

static const char* append_number(StringInfo out, const char* at) {
    const int longest_plain = 30;
    const char* point = NULL;
    const char* end = at;

    for (; *end >= '-' && *end <= '9'; end++) {
        point = *end == '.' ? end : point;
    }
    if (*end != 'e' && *end != 'E' && end - at <= longest_plain) {
        append_plain_number(out, at, point == NULL ? end : point, end);
        return end;
    }
    end += strspn(end, "eE+-0123456789");

    char* text = pnstrdup(at, end - at);
    Numeric number = DatumGetNumeric(DirectFunctionCall3(
        numeric_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));

    appendBinaryStringInfoNT(out, (const char*)number, (int)VARSIZE(number));
    pfree(number);
    pfree(text);
    return end;
}

// Puts the header and the entries from `first_entry` on before the items' bytes, from `start` on.
static void close_container(Writer* writer, uint32 kind, int start, int first_entry) {
    StringInfo out = &writer->out;
    int entry_bytes = writer->entries.len - first_entry;
    int count = entry_bytes / (int)sizeof(JEntry);
    int added = (int)sizeof(uint32) + entry_bytes;

    enlargeStringInfo(out, added);
    memmove(out->data + start + added, out->data + start, out->len - start);
    out->len += added;

    JsonbContainer* container = (JsonbContainer*)(out->data + start);
    uint32 end = 0;

    container->header = kind | (kind == JB_FOBJECT ? count / 2 : count);
    memcpy(container->children, writer->entries.data + first_entry, entry_bytes);
    for (int i = 0; i < count; i++) {
        JEntry* entry = &container->children[i];

        end += JBE_OFFLENFLD(*entry);
        if (i % JB_OFFSET_STRIDE == 0) {
            *entry = (*entry & JENTRY_TYPEMASK) | JENTRY_HAS_OFF | end;
        }
    }
    writer->entries.len = first_entry;
}

static const char* append_elements(Writer* writer, const char* at) {
    while (*at != ']') {
        at = after_space(append_item(writer, at + (*at == ',')));
        CHECK_FOR_INTERRUPTS();
    }
    return at + 1;
}

// Keys go by their length, and then by their bytes in the server's encoding.
static int compare_members(const ListCell* first, const ListCell* second) {
    const JsonbValue* a = &((const Member*)lfirst(first))->key;
    const JsonbValue* b = &((const Member*)lfirst(second))->key;

    return a->val.string.len != b->val.string.len
               ? a->val.string.len - b->val.string.len
               : memcmp(a->val.string.val, b->val.string.val, a->val.string.len);
}

static const char* append_members(Writer* writer, const char* at) {
    List* members = NIL;
    ListCell* cell;

    while (*at != '}') {
        Member* member = palloc(sizeof *member);
        const char* key = strchr(at, '"');
        const char* key_end = after_string(key);

        *member = (Member){unquoted(key, key_end), strchr(key_end, ':') + 1};
        members = lappend(members, member);
        at = after_value(member->value);
    }
    list_sort(members, compare_members);
    foreach (cell, members) {
        append_string(writer, ((const Member*)lfirst(cell))->key);
    }
    foreach (cell, members) {
        append_item(writer, ((const Member*)lfirst(cell))->value);
    }
    list_free_deep(members);
    return at + 1;
}

static const char* append_container(Writer* writer, const char* at) {
    check_stack_depth();

    int start = writer->out.len;
    int first_entry = writer->entries.len;
    const char* end = (*at == '[' ? append_elements : append_members)(writer, after_space(at + 1));

    close_container(writer, *at == '[' ? JB_FARRAY : JB_FOBJECT, start, first_entry);
    return end;
}

// Appends the value at `at`, with its entry, and returns its end.
static const char* append_item(Writer* writer, const char* at) {
    int start = writer->out.len;
    const char* end = NULL;

    at = after_space(at);
    switch (*at) {
    case '"':
        end = after_string(at);
        append_string(writer, unquoted(at, end));
        return end;
    case 'n':
        add_entry(writer, JENTRY_ISNULL, start);
        return at + strlen("null");
    case 't':
        add_entry(writer, JENTRY_ISBOOL_TRUE, start);
        return at + strlen("true");
    case 'f':
        add_entry(writer, JENTRY_ISBOOL_FALSE, start);
        return at + strlen("false");
    case '[':
    case '{':
        align(&writer->out);
        end = append_container(writer, at);
        add_entry(writer, JENTRY_ISCONTAINER, start);
        return end;
    default:
        if (!isdigit((unsigned char)at[*at == '-'])) {
            elog(ERROR, "the model holds a number that JSON lacks");
        }
        align(&writer->out);
        end = append_number(&writer->out, at);
        add_entry(writer, JENTRY_ISNUMERIC, start);
        return end;
    }
}

Datum large_jsonb_from_utf8(const char* json) {
    Writer writer;

    initStringInfo(&writer.out);
    initStringInfo(&writer.entries);
    writer.out.len = VARHDRSZ;
    append_container(&writer, from_utf8(json));
    SET_VARSIZE(writer.out.data, writer.out.len);
    return PointerGetDatum(writer.out.data);
}
