#include "postgres.h"

#include "access/xact.h"
#include "mb/pg_wchar.h"

#include "pg/core_call.h"
#include "pg/encoding.h"

static TimestampTz last_reported_in; // the start of a statement

static const char* subject_of(const TextOrigin* origin) {
    if (origin->column == NULL) {
        return origin->part != NULL ? origin->part : "the aggregate's argument";
    }
    return psprintf("%s%scolumn \"%s\"", origin->part != NULL ? origin->part : "",
                    origin->part != NULL ? " of " : "", from_utf8(origin->column));
}

// PostgreSQL's own error gives the bytes, but not the column.
static const char* convert(const char* text, int length, const TextOrigin* origin) {
    MemoryContext context = CurrentMemoryContext;
    const char* volatile converted = NULL;

    PG_TRY();
    converted = pg_server_to_any(text, length, PG_UTF8);
    PG_CATCH();
    MemoryContextSwitchTo(context);

    ErrorData* error = CopyErrorData();

    FlushErrorState();
    error->message = psprintf("%s cannot be read as UTF-8: %s", subject_of(origin), error->message);
    if (GetDatabaseEncoding() == PG_SQL_ASCII) {
        error->hint = "The database's encoding is SQL_ASCII, which does not say what the bytes "
                      "mean. Recode the text as UTF-8, or use a database in its real encoding.";
    }
    ReThrowError(error);
    PG_END_TRY();
    return converted;
}

static bool is_respelled(const char* text, int length, const char* converted) {
    if (converted == text || pg_database_encoding_max_length() == 1) {
        return false;
    }

    const char* back = from_utf8(converted);

    return (int)strlen(back) != length || memcmp(back, text, length) != 0;
}

static void complain(int level, const char* subject, const char* text, int length,
                     const char* consequence) {
    ereport(
        level, errcode(ERRCODE_UNTRANSLATABLE_CHARACTER),
        errmsg("%s has a character that %s can spell in two ways, and UTF-8 in only one", subject,
               GetDatabaseEncodingName()),
        errdetail("\"%.*s\" would come back as other bytes. %s",
                  pg_mbcliplen(text, length, NAMEDATALEN), text, consequence),
        errhint("convert_from(convert_to(x, 'UTF8'), 'UTF8') gives the spelling that is kept."));
}

const char* value_to_utf8(const char* text, int length, TextOrigin* origin) {
    if (GetDatabaseEncoding() == PG_UTF8) {
        return text;
    }

    const char* converted = convert(text, length, origin);

    if (origin->on_respelling == ALLOW_RESPELLING || !is_respelled(text, length, converted)) {
        return converted;
    }
    if (origin->on_respelling == REFUSE_RESPELLING) {
        complain(ERROR, subject_of(origin), text, length, "A prediction would not equal it.");
    }
    if (last_reported_in != GetCurrentStatementStartTimestamp()) {
        last_reported_in = GetCurrentStatementStartTimestamp();
        complain(NOTICE, subject_of(origin), text, length,
                 "Both spellings count as one value, and results and SQL have only the other.");
    }
    origin->on_respelling = ALLOW_RESPELLING;
    return converted;
}

void check_column_name(const char* name) {
    int length = (int)strlen(name);

    if (is_respelled(name, length, to_utf8(name))) {
        complain(ERROR, psprintf("the name of column \"%s\"", name), name, length,
                 "A prediction would not find the column.");
    }
}
