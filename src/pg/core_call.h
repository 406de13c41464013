// Calling the core: its errors, the lifetime of its objects, and text in both directions.
#pragma once

#include "fmgr.h"
#include "nodes/pg_list.h"

#include "abi/result_set.h"

#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

void raise_core_error(dt_status status);

static inline void check(dt_status status) {
    if (unlikely(status != NULL)) {
        raise_core_error(status);
    }
}

// A place, at first NULL, for one of the core's objects. The object is freed with the memory
// context, and so by any error.
void* new_owner(MemoryContext context);
// NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none
#define OWNER_OF(type) ((type**)new_owner(CurrentMemoryContext))

// Frees an owner's object now.
void release(void* owner);

// These return their argument where the database's encoding is UTF-8.
const char* to_utf8(const char* text);
const char* from_utf8(const char* text);

// A list of C strings in the database's encoding.
dt_strings utf8_strings(const List* strings);

const char* text_to_utf8(Datum string);
const char* jsonb_to_utf8(Datum jsonb);
Datum jsonb_from_utf8(const char* json);

// A hint that offers the nearest of the candidates, or NULL if there are none.
char* suggest(const char* wanted, const List* candidates);

// Makes the result set the result of a set-returning function.
Datum return_rows(FunctionCallInfo fcinfo, const dt_result_set* result_set);

// Throws unless an aggregate is calling.
MemoryContext aggregate_context(FunctionCallInfo fcinfo);

// Throws if the call is not part of an expression, as with libpq's fast path.
Oid argument_type(FunctionCallInfo fcinfo, int number);

// Throws if the argument is NULL.
Datum required_argument(FunctionCallInfo fcinfo, int number, const char* name);
