// The types of columns that hold features, and how their values are opened.
#pragma once

#include "utils/array.h"
#include "utils/jsonb.h"

#include "abi/accessor.h"
#include "pg/values.h"

typedef struct ContainerType {
    dt_container container;
    ValueReader reader; // of an array's elements
    int16 element_length;
    bool is_element_by_value;
    char element_alignment;
    Oid cast; // the function that makes real[] of a vector
} ContainerType;

// Returns false if the type is no container. `column` is for errors.
bool container_for_type(Oid type, const char* column, ContainerType* container);

// An error context callback, whose argument is the column's name in UTF-8.
void name_container(void* column);

// What these return may point into the Datum, or into the current memory context.
JsonbValue open_json(const ContainerType* type, Datum datum);
ArrayType* open_array(const ContainerType* type, Datum datum);

// An element of a set, in UTF-8.
typedef struct Element {
    const char* text;
    size_t length;
    bool is_bare;
} Element;

typedef void (*VisitElement)(Element element, void* context);

// Visits each string, boolean and whole number of a JSON array or scalar, and returns what else it
// has.
enum { SKIPPED_FRACTION = 1, SKIPPED_CONTAINER = 2 };
int visit_json_elements(ContainerType* type, const JsonbValue* json, VisitElement visit,
                        void* context);

// Visits each element of an array, or word of a tsvector. Returns whether one is NULL.
bool visit_elements(ContainerType* type, Datum datum, VisitElement visit, void* context);

Element utf8_text(ContainerType* type, const char* text, size_t length);
