#include "postgres.h"

#include "catalog/pg_type.h"
#include "utils/builtins.h"

#include "pg/numeric.h"
#include "pg/unpacker.h"

typedef struct Output {
    const dt_accessor* accessor;
    dt_type type;
    int number;
    List* path; // in the database's encoding
    Element element;
} Output;

// The features of one array, or of one path.
typedef struct Set {
    List* path;
    List* members; // Outputs, in the order of their elements
} Set;

static bool suits(dt_container own, const dt_accessor* accessor) {
    switch (accessor->container) {
    case DT_JSONB:
    case DT_JSON:
        return own == DT_JSONB || own == DT_JSON;
    case DT_TEXTS:
    case DT_INTEGERS:
        return own == DT_TEXTS || own == DT_INTEGERS;
    case DT_NUMBERS:
    case DT_VECTOR:
        return own == DT_NUMBERS || own == DT_VECTOR || own == DT_INTEGERS || own == DT_TEXTS;
    default:
        return own == accessor->container;
    }
}

static Unpacker* unpacker_at(List** unpackers, int position, Oid type,
                             const dt_accessor* accessor) {
    ListCell* cell;

    foreach (cell, *unpackers) {
        if (((Unpacker*)lfirst(cell))->position == position) {
            return lfirst(cell);
        }
    }
    Unpacker* unpacker = palloc(sizeof *unpacker);
    *unpacker = (Unpacker){position, type};
    if (!container_for_type(type, accessor->column, &unpacker->form)) {
        unpacker->misfit = accessor;
    }
    *unpackers = lappend(*unpackers, unpacker);
    return unpacker;
}

static Set* set_at(Unpacker* unpacker, List* path) {
    ListCell* cell;

    foreach (cell, unpacker->sets) {
        if (equal(((Set*)lfirst(cell))->path, path)) {
            return lfirst(cell);
        }
    }
    Set* set = palloc(sizeof *set);
    *set = (Set){path};
    unpacker->sets = lappend(unpacker->sets, set);
    return set;
}

List* add_accessor(List* unpackers, int position, Oid column_type, const dt_accessor* accessor,
                   dt_type type, int output) {
    Unpacker* unpacker = unpacker_at(&unpackers, position, column_type, accessor);
    Output* own = palloc(sizeof *own);

    *own = (Output){accessor, type, output};
    for (size_t i = 0; i < accessor->path.count; i++) {
        own->path = lappend(own->path, makeString((char*)from_utf8(accessor->path.items[i])));
    }
    unpacker->misfit = suits(unpacker->form.container, accessor) ? unpacker->misfit : accessor;
    unpacker->outputs = lappend_int(unpacker->outputs, output);
    if (accessor->element == NULL) {
        unpacker->scalars = lappend(unpacker->scalars, own);
    } else {
        Set* set = set_at(unpacker, own->path);
        // Only JSON tells the number 7 from the text.
        own->element = (Element){accessor->element, strlen(accessor->element),
                                 accessor->is_bare && accessor->container <= DT_JSON};
        set->members = lappend(set->members, own);
    }
    return unpackers;
}

static int compare_elements(Element a, Element b) {
    return a.length != b.length     ? (a.length < b.length ? -1 : 1)
           : a.is_bare != b.is_bare ? a.is_bare - b.is_bare
                                    : memcmp(a.text, b.text, a.length);
}

static int by_element(const ListCell* a, const ListCell* b) {
    return compare_elements(((Output*)lfirst(a))->element, ((Output*)lfirst(b))->element);
}

static int to_member(const void* element, const void* cell) {
    return compare_elements(*(const Element*)element,
                            ((Output*)lfirst((const ListCell*)cell))->element);
}

typedef struct Marking {
    const Set* set;
    dt_value* values;
    bool is_json;
} Marking;

static void mark(Element element, void* context) {
    const Marking* marking = context;
    const List* members = marking->set->members;

    element.is_bare &= marking->is_json;
    const ListCell* found =
        bsearch(&element, members->elements, list_length(members), sizeof(ListCell), to_member);
    if (found != NULL) {
        marking->values[((Output*)lfirst(found))->number].bits = true;
    }
}

static void fill(const List* outputs, dt_value value, dt_value* values) {
    const ListCell* cell;

    foreach (cell, outputs) {
        values[((Output*)lfirst(cell))->number] = value;
    }
}

static void unpack_set(Unpacker* unpacker, Datum datum, dt_value* values) {
    const Set* set = linitial(unpacker->sets);
    const ListCell* cell;

    fill(set->members, (dt_value){DT_BOOLEAN}, values);
    // As for = ANY, a NULL element might be any of those that were not found.
    if (visit_elements(&unpacker->form, datum, mark, &(Marking){set, values, false})) {
        foreach (cell, set->members) {
            dt_value* value = &values[((Output*)lfirst(cell))->number];
            value->is_null = !value->bits;
        }
    }
}

static void unpack_positions(Unpacker* unpacker, Datum datum, dt_value* values) {
    ContainerType* form = &unpacker->form;
    ArrayType* array = open_array(form, datum);
    int count = ARR_NDIM(array) == 1 ? ARR_DIMS(array)[0] : 0;
    // An embedding is read where it lies.
    const float4* reals = form->reader.storage == STORED_FLOAT4 && !ARR_HASNULL(array)
                              ? (const float4*)ARR_DATA_PTR(array)
                              : NULL;
    Datum* elements = NULL;
    bool* nulls = NULL;
    const ListCell* cell;

    if (count > 0 && reals == NULL) {
        deconstruct_array(array, ARR_ELEMTYPE(array), form->element_length,
                          form->is_element_by_value, form->element_alignment, &elements, &nulls,
                          &count);
    }
    foreach (cell, unpacker->scalars) {
        const Output* output = lfirst(cell);
        int64 i = count > 0 ? (int64)output->accessor->position - ARR_LBOUND(array)[0] : -1;
        dt_value* value = &values[output->number];
        if (i < 0 || i >= count) {
            *value = (dt_value){.is_null = true};
        } else if (reals != NULL) {
            *value = (dt_value){DT_REAL, false, (int64)Float8GetDatum(reals[i])};
        } else {
            read_value(&form->reader, elements[i], nulls[i], value);
        }
    }
}

static bool follow(JsonbValue* json, const List* path) {
    const ListCell* cell;

    foreach (cell, path) {
        const char* key = strVal(lfirst(cell));
        if (json->type != jbvBinary || !JsonContainerIsObject(json->val.binary.data) ||
            getKeyJsonValueFromContainer(json->val.binary.data, key, (int)strlen(key), json) ==
                NULL) {
            return false;
        }
    }
    return true;
}

static dt_value number_value(Datum numeric) {
    return (dt_value){DT_NUMERIC, false, (int64)Float8GetDatum(numeric_as_double(numeric))};
}

static dt_value json_value(ContainerType* form, const JsonbValue* json, const Output* output) {
    if (json->type == jbvNull || (output->accessor->is_mixed && json->type != jbvNumeric)) {
        return (dt_value){.is_null = true};
    }
    if (json->type == jbvNumeric && output->type == DT_NUMERIC) {
        return number_value(NumericGetDatum(json->val.numeric));
    }
    if (json->type == jbvBool && output->type == DT_BOOLEAN) {
        return (dt_value){DT_BOOLEAN, false, json->val.boolean};
    }
    const char* spelled =
        json->type == jbvString
            ? NULL
            : JsonbToCString(NULL, &JsonbValueToJsonb((JsonbValue*)json)->root, 0);
    Element text = spelled != NULL ? utf8_text(form, spelled, strlen(spelled))
                                   : utf8_text(form, json->val.string.val, json->val.string.len);
    return (dt_value){DT_TEXT, .text = text.text, .length = text.length};
}

static void unpack_json(Unpacker* unpacker, JsonbValue root, dt_value* values) {
    const ListCell* cell;

    foreach (cell, unpacker->scalars) {
        const Output* output = lfirst(cell);
        JsonbValue json = root;
        values[output->number] = follow(&json, output->path)
                                     ? json_value(&unpacker->form, &json, output)
                                     : (dt_value){.is_null = true};
    }
    foreach (cell, unpacker->sets) {
        const Set* set = lfirst(cell);
        JsonbValue json = root;
        bool is_there = follow(&json, set->path);
        fill(set->members, (dt_value){DT_BOOLEAN, !is_there}, values);
        if (is_there) {
            visit_json_elements(&unpacker->form, &json, mark, &(Marking){set, values, true});
        }
    }
}

void unpack_column(Unpacker* unpacker, Datum datum, bool is_null, dt_value* values) {
    dt_container container = unpacker->form.container;
    const ListCell* cell;

    if (is_null) {
        foreach (cell, unpacker->outputs) {
            values[lfirst_int(cell)] = (dt_value){.is_null = true};
        }
        return;
    }
    // A bare NULL has the type text, so only a value is refused.
    if (unpacker->misfit != NULL) {
        ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
                errmsg("column \"%s\" has type %s, which cannot give the feature %s",
                       from_utf8(unpacker->misfit->column), format_type_be(unpacker->type),
                       from_utf8(unpacker->misfit->name)),
                errhint("Give it the type that it had in training."));
    }
    if (!unpacker->is_sorted) {
        foreach (cell, unpacker->sets) {
            list_sort(((Set*)lfirst(cell))->members, by_element);
        }
        unpacker->is_sorted = true;
    }
    if (container == DT_JSONB || container == DT_JSON) {
        ErrorContextCallback on_error = {error_context_stack, name_container,
                                         (void*)unpacker->form.reader.origin.column};
        error_context_stack = &on_error;
        unpack_json(unpacker, open_json(&unpacker->form, datum), values);
        error_context_stack = on_error.previous;
    } else if (container == DT_MONEY) {
        fill(unpacker->scalars, number_value(DirectFunctionCall1(cash_numeric, datum)), values);
    } else {
        if (unpacker->scalars != NIL) {
            unpack_positions(unpacker, datum, values);
        }
        if (unpacker->sets != NIL) {
            unpack_set(unpacker, datum, values);
        }
    }
}
