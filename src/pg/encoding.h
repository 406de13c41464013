// Users' values on their way from the database's encoding into UTF-8.
#pragma once

// An encoding such as EUC_JP has two spellings of some characters, of which UTF-8 keeps one.
typedef enum OnRespelling { ALLOW_RESPELLING, REPORT_RESPELLING, REFUSE_RESPELLING } OnRespelling;

// Where a value comes from.
typedef struct TextOrigin {
    const char* column; // in UTF-8; NULL where it has no name
    OnRespelling on_respelling;
    const char* part; // what the text is, if it is not a value
} TextOrigin;

// Returns `text` itself if it needs no conversion, and otherwise a C string. A statement
// reports only its first respelling.
const char* value_to_utf8(const char* text, int length, TextOrigin* origin);

// Throws if a model could not give this name back as it is.
void check_column_name(const char* name);
