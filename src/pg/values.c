#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/dependency.h"
#include "catalog/pg_collation.h"
#include "catalog/pg_enum.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "utils/builtins.h"
#include "utils/catcache.h"
#include "utils/date.h"
#include "utils/datetime.h"
#include "utils/formatting.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/timestamp.h"

#include "pg/numeric.h"
#include "pg/values.h"

static const struct {
    Oid type;
    ValueReader reader;
} built_in[] = {
    {TEXTOID, {STORED_TEXT, DT_TEXT}},
    {VARCHAROID, {STORED_TEXT, DT_TEXT}},
    {UNKNOWNOID, {STORED_CSTRING, DT_TEXT}},
    {BPCHAROID, {STORED_BPCHAR, DT_CHAR}},
    {UUIDOID, {STORED_UUID, DT_UUID}},
    {BOOLOID, {STORED_BOOL, DT_BOOLEAN}},
    {INT2OID, {STORED_INT2, DT_INTEGER, .width = 16}},
    {INT4OID, {STORED_INT4, DT_INTEGER, .width = 32}},
    {INT8OID, {STORED_INT8, DT_INTEGER, .width = 64}},
    {FLOAT4OID, {STORED_FLOAT4, DT_REAL}},
    {FLOAT8OID, {STORED_FLOAT8, DT_DOUBLE, .width = 64}},
    {NUMERICOID, {STORED_NUMERIC, DT_NUMERIC}},
    {DATEOID, {STORED_DATE, DT_DATE}},
    {TIMEOID, {STORED_INT8, DT_TIME, .width = 64}},
    {TIMESTAMPOID, {STORED_INT8, DT_TIMESTAMP, .width = 64}},
    {TIMESTAMPTZOID, {STORED_INT8, DT_TIMESTAMPTZ, .width = 64}},
    {INTERVALOID, {STORED_INTERVAL, DT_INTERVAL}},
};

static bool is_citext(Oid type) {
    Oid extension = get_extension_oid("citext", true);

    return OidIsValid(extension) && getExtensionOfObject(TypeRelationId, type) == extension &&
           TypeCategory(type) == TYPCATEGORY_STRING;
}

bool reader_for_type(Oid type, ValueReader* reader) {
    // A dropped column has no type.
    type = OidIsValid(type) ? getBaseType(type) : type;
    for (size_t i = 0; i < lengthof(built_in); i++) {
        if (built_in[i].type == type) {
            *reader = reader_towards(built_in[i].reader, built_in[i].reader.type);
            return true;
        }
    }
    if (type_is_enum(type)) {
        *reader = (ValueReader){STORED_ENUM, DT_ENUM};
        return true;
    }
    *reader = (ValueReader){STORED_TEXT, DT_CITEXT};
    return is_citext(type);
}

ValueReader reader_towards(ValueReader reader, dt_type wanted) {
    bool is_double_enough = wanted == DT_DOUBLE || wanted == DT_NUMERIC;

    // Folding case needs the server's locale, and only the server reads every interval.
    if (dt_is_textual(reader.type) && (wanted == DT_CITEXT || wanted == DT_INTERVAL)) {
        reader.type = wanted;
    } else if (reader.type == DT_CITEXT || (reader.type == DT_NUMERIC && !is_double_enough)) {
        reader.type = DT_TEXT;
    }
    reader.is_verbatim =
        reader.storage == STORED_TEXT && reader.type == DT_TEXT && GetDatabaseEncoding() == PG_UTF8;
    return reader;
}

static int64 bits_of(double number) {
    int64 bits;

    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// As PostgreSQL compares intervals, a month is 30 days.
static int64 interval_key(int64 months, int64 days, int64 microseconds) {
    int128 span = (int128)(months * DAYS_PER_MONTH + days) * USECS_PER_DAY + microseconds;

    return (int64)Max(PG_INT64_MIN, Min(span, PG_INT64_MAX));
}

// Unlike interval_in, this lets the core's error name the column.
static bool parse_interval(char* text, int64* key) {
    char work[256];
    char* fields[MAXDATEFIELDS];
    int kinds[MAXDATEFIELDS];
    int count = 0;
    int kind = 0;
    struct pg_itm_in parts = {0};
    int style = IntervalStyle;

    IntervalStyle = INTSTYLE_POSTGRES;
    bool parsed =
        (ParseDateTime(text, work, sizeof work, fields, kinds, MAXDATEFIELDS, &count) == 0 &&
         DecodeInterval(fields, kinds, count, INTERVAL_FULL_RANGE, &kind, &parts) == 0) ||
        DecodeISO8601Interval(text, &kind, &parts) == 0;
    IntervalStyle = style;

    // Intervals may be infinite from PostgreSQL 17 on.
    if (parsed && (kind == DTK_EARLY || kind == DTK_LATE)) {
        *key = kind == DTK_EARLY ? PG_INT64_MIN : PG_INT64_MAX;
        return true;
    }
    *key = interval_key((int64)parts.tm_year * MONTHS_PER_YEAR + parts.tm_mon, parts.tm_mday,
                        parts.tm_usec);
    return parsed && kind == DTK_DELTA;
}

static void set_text(ValueReader* reader, dt_value* value, const char* text, size_t length) {
    if (value->type == DT_INTERVAL && !parse_interval(pnstrdup(text, length), &value->bits)) {
        value->type = DT_TEXT;
    }
    if (value->type == DT_CITEXT) {
        text = str_tolower(text, length, DEFAULT_COLLATION_OID);
        length = strlen(text);
    }
    value->text = value_to_utf8(text, (int)length, &reader->origin);
    value->length = value->text == text ? length : strlen(value->text);
}

static void set_cstring(ValueReader* reader, dt_value* value, Datum cstring) {
    set_text(reader, value, DatumGetCString(cstring), strlen(DatumGetCString(cstring)));
}

void read_any_value(ValueReader* reader, Datum datum, dt_value* value) {
    switch (reader->storage) {
    case STORED_INT2:
    case STORED_INT4:
    case STORED_INT8:
    case STORED_FLOAT8:
        value->bits = signed_bits(datum, reader->width);
        break;
    case STORED_BOOL:
        value->bits = DatumGetBool(datum);
        break;
    case STORED_FLOAT4:
        value->bits = bits_of(DatumGetFloat4(datum));
        break;

    case STORED_DATE: {
        DateADT date = DatumGetDateADT(datum);

        value->bits = DATE_IS_NOBEGIN(date) ? PG_INT64_MIN
                      : DATE_IS_NOEND(date) ? PG_INT64_MAX
                                            : date;
        break;
    }
    case STORED_NUMERIC:
        if (reader->type == DT_NUMERIC) {
            value->bits = bits_of(numeric_as_double(datum));
        } else {
            set_cstring(reader, value, DirectFunctionCall1(numeric_out, datum));
        }
        break;
    case STORED_INTERVAL: {
        const Interval* interval = DatumGetIntervalP(datum);

        value->bits = interval_key(interval->month, interval->day, interval->time);
        break;
    }
    case STORED_TEXT:
    case STORED_BPCHAR: {
        text* string = DatumGetTextPP(datum);
        int length = (int)VARSIZE_ANY_EXHDR(string);

        set_text(reader, value, VARDATA_ANY(string),
                 reader->storage == STORED_TEXT ? length
                                                : bpchartruelen(VARDATA_ANY(string), length));
        break;
    }
    case STORED_CSTRING:
        set_cstring(reader, value, datum);
        break;
    case STORED_ENUM:
        set_cstring(reader, value, DirectFunctionCall1(enum_out, datum));
        break;
    case STORED_UUID:
        set_cstring(reader, value, DirectFunctionCall1(uuid_out, datum));
        break;
    }
}

static int by_sort_order(const ListCell* a, const ListCell* b) {
    float4 first = ((Form_pg_enum)lfirst(a))->enumsortorder;
    float4 second = ((Form_pg_enum)lfirst(b))->enumsortorder;

    return (first > second) - (first < second);
}

dt_strings enum_labels(Oid type, const char* column) {
    CatCList* members = SearchSysCacheList1(ENUMTYPOIDNAME, ObjectIdGetDatum(getBaseType(type)));
    const char** items = palloc(sizeof *items * members->n_members);
    TextOrigin origin = {column, .part = "an enum label"};
    List* labels = NIL;
    ListCell* cell;

    for (int i = 0; i < members->n_members; i++) {
        labels = lappend(labels, GETSTRUCT(&members->members[i]->tuple));
    }
    list_sort(labels, by_sort_order);
    foreach (cell, labels) {
        const char* label = pstrdup(NameStr(((Form_pg_enum)lfirst(cell))->enumlabel));

        items[foreach_current_index(cell)] = value_to_utf8(label, (int)strlen(label), &origin);
    }
    ReleaseSysCacheList(members);
    return (dt_strings){items, list_length(labels)};
}
