#include "postgres.h"

#include "catalog/pg_type.h"
#include "common/shortest_dec.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "pgtime.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "pg/core_call.h"
#include "pg/datum_text.h"
#include "pg/module.h"

static char* output_text(Oid type, Datum datum) {
    Oid output;
    bool is_varlena;

    getTypeOutputInfo(type, &output, &is_varlena);
    return OidOutputFunctionCall(output, datum);
}

// An output function may follow settings, even one that claims to be immutable.
static char* neutral_text(Oid type, Datum datum) {
    int level = use_neutral_settings();

    set_setting("timezone", "UTC");
    set_setting("lc_monetary", "C");

    char* text = output_text(type, datum);

    AtEOXact_GUC(true, level);
    return text;
}

// The same for the usual such types. Changing the variables behind the settings takes a fifth of
// the time.
static char* temporal_text(PGFunction output, Datum datum) {
    pg_tz* zone = session_timezone;
    int date_style = DateStyle;
    int interval_style = IntervalStyle;
    char* volatile text = NULL;

    session_timezone = output == timestamptz_out ? pg_tzset("GMT") : zone;
    DateStyle = USE_ISO_DATES;
    IntervalStyle = INTSTYLE_POSTGRES;
    PG_TRY();
    { text = DatumGetCString(DirectFunctionCall1(output, datum)); }
    PG_FINALLY();
    {
        session_timezone = zone;
        DateStyle = date_style;
        IntervalStyle = interval_style;
    }
    PG_END_TRY();
    return text;
}

char* datum_text(Oid type, Datum datum) {
    type = getBaseType(type);
    switch (type) {
    case BOOLOID:
        return TextDatumGetCString(DirectFunctionCall1(booltext, datum));
    case BPCHAROID:
        return TextDatumGetCString(DirectFunctionCall1(rtrim1, datum));
    case FLOAT4OID:
        return float_to_shortest_decimal(DatumGetFloat4(datum));
    case FLOAT8OID:
        return double_to_shortest_decimal(DatumGetFloat8(datum));
    case DATEOID:
        return temporal_text(date_out, datum);
    case TIMESTAMPOID:
        return temporal_text(timestamp_out, datum);
    case TIMESTAMPTZOID:
        return temporal_text(timestamptz_out, datum);
    case INTERVALOID:
        return temporal_text(interval_out, datum);
    case TIMEOID:
    case TEXTOID:
    case UNKNOWNOID:
    case JSONOID:
    case UUIDOID:
    case INT2OID:
    case INT4OID:
    case INT8OID:
    case NUMERICOID:
        return output_text(type, datum);
    default:
        return type_is_enum(type) || TypeCategory(type) == TYPCATEGORY_STRING
                   ? output_text(type, datum)
                   : neutral_text(type, datum);
    }
}

const char* class_argument(FunctionCallInfo fcinfo, int number) {
    return number < PG_NARGS()
               ? to_utf8(datum_text(argument_type(fcinfo, number), PG_GETARG_DATUM(number)))
               : NULL;
}
