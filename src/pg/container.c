#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "tsearch/ts_type.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "pg/container.h"
#include "pg/core_call.h"

// pgvector is known only by its types' names, and read through its own casts.
static bool is_vector(Oid type, Oid* cast) {
    HeapTuple row = SearchSysCache1(TYPEOID, ObjectIdGetDatum(type));
    if (!HeapTupleIsValid(row)) {
        return false;
    }
    const char* name = NameStr(((Form_pg_type)GETSTRUCT(row))->typname);
    bool has_name = strcmp(name, "vector") == 0 || strcmp(name, "halfvec") == 0;
    ReleaseSysCache(row);
    return has_name &&
           find_coercion_pathway(FLOAT4ARRAYOID, type, COERCION_EXPLICIT, cast) ==
               COERCION_PATH_FUNC &&
           get_func_rettype(*cast) == FLOAT4ARRAYOID;
}

static bool describe_elements(Oid element, ContainerType* container) {
    if (!OidIsValid(element) || !reader_for_type(element, &container->reader)) {
        return false;
    }
    get_typlenbyvalalign(element, &container->element_length, &container->is_element_by_value,
                         &container->element_alignment);
    dt_type type = container->reader.type;
    container->container = OidIsValid(container->cast) ? DT_VECTOR
                           : dt_is_textual(type)       ? DT_TEXTS
                           : type == DT_INTEGER        ? DT_INTEGERS
                                                       : DT_NUMBERS;
    // SQL cannot compare a literal with a domain over an enum.
    if (type == DT_ENUM && !type_is_enum(element)) {
        return false;
    }
    // A JSON row would not show that case or padding is to be ignored.
    return type <= DT_NUMERIC && type != DT_BOOLEAN && type != DT_CHAR && type != DT_CITEXT;
}

bool container_for_type(Oid type, const char* column, ContainerType* container) {
    bool is_container = true;

    *container = (ContainerType){0};
    type = OidIsValid(type) ? getBaseType(type) : type;
    if (type == JSONBOID || type == JSONOID) {
        container->container = type == JSONBOID ? DT_JSONB : DT_JSON;
    } else if (type == TSVECTOROID || type == MONEYOID) {
        container->container = type == MONEYOID ? DT_MONEY : DT_TSVECTOR;
    } else {
        is_container = describe_elements(
            is_vector(type, &container->cast) ? FLOAT4OID : get_element_type(type), container);
    }
    container->reader.origin = (TextOrigin){column, ALLOW_RESPELLING};
    return is_container;
}

void name_container(void* column) {
    errcontext("the value of column \"%s\"", from_utf8(column));
}

JsonbValue open_json(const ContainerType* type, Datum datum) {
    Jsonb* json = DatumGetJsonbP(
        type->container == DT_JSON
            ? DirectFunctionCall1(jsonb_in, CStringGetDatum(TextDatumGetCString(datum)))
            : datum);
    JsonbValue root = {.type = jbvBinary,
                       .val.binary = {(int)(VARSIZE(json) - VARHDRSZ), &json->root}};

    if (JB_ROOT_IS_SCALAR(json)) {
        JsonbExtractScalar(&json->root, &root);
    }
    return root;
}

ArrayType* open_array(const ContainerType* type, Datum datum) {
    return DatumGetArrayTypeP(
        type->container == DT_VECTOR
            ? OidFunctionCall3(type->cast, datum, Int32GetDatum(-1), BoolGetDatum(true))
            : datum);
}

Element utf8_text(ContainerType* type, const char* text, size_t length) {
    const char* utf8 = value_to_utf8(text, (int)length, &type->reader.origin);

    return (Element){utf8, utf8 == text ? length : strlen(utf8)};
}

static Element bare(const char* text) {
    return (Element){text, strlen(text), true};
}

static int visit_scalar(ContainerType* type, const JsonbValue* json, VisitElement visit,
                        void* context) {
    int skipped = json->type == jbvBinary ? SKIPPED_CONTAINER : 0;

    if (json->type == jbvString) {
        visit(utf8_text(type, json->val.string.val, json->val.string.len), context);
    } else if (json->type == jbvBool) {
        visit(bare(json->val.boolean ? "true" : "false"), context);
    } else if (json->type == jbvNumeric) {
        // JSON's 7.0 is its 7. Fractions are measurements, and not the members of a set.
        char* number = numeric_normalize(json->val.numeric);
        if (strchr(number, '.') == NULL) {
            visit(bare(number), context);
        } else {
            skipped = SKIPPED_FRACTION;
        }
        pfree(number);
    }
    return skipped;
}

int visit_json_elements(ContainerType* type, const JsonbValue* json, VisitElement visit,
                        void* context) {
    if (json->type != jbvBinary || !JsonContainerIsArray(json->val.binary.data)) {
        return visit_scalar(type, json, visit, context);
    }
    JsonbIterator* elements = JsonbIteratorInit(json->val.binary.data);
    JsonbIteratorToken token;
    JsonbValue element;
    int skipped = 0;

    while ((token = JsonbIteratorNext(&elements, &element, true)) != WJB_DONE) {
        CHECK_FOR_INTERRUPTS();
        skipped |= token == WJB_ELEM ? visit_scalar(type, &element, visit, context) : 0;
    }
    return skipped;
}

bool visit_elements(ContainerType* type, Datum datum, VisitElement visit, void* context) {
    bool has_null = false;
    bool is_null;

    if (type->container == DT_TSVECTOR) {
        TSVector words = DatumGetTSVector(datum);
        for (int i = 0; i < words->size; i++) {
            visit(utf8_text(type, STRPTR(words) + ARRPTR(words)[i].pos, ARRPTR(words)[i].len),
                  context);
        }
        return false;
    }
    ArrayType* array = open_array(type, datum);
    ArrayMetaState form = {.element_type = ARR_ELEMTYPE(array),
                           .typlen = type->element_length,
                           .typbyval = type->is_element_by_value,
                           .typalign = type->element_alignment};
    ArrayIterator elements = array_create_iterator(array, 0, &form);
    while (array_iterate(elements, &datum, &is_null)) {
        char digits[MAXINT8LEN + 1];
        dt_value value;

        CHECK_FOR_INTERRUPTS();
        has_null |= is_null;
        read_value(&type->reader, datum, is_null, &value);
        if (!is_null) {
            visit(value.type == DT_INTEGER ? (Element){digits, pg_lltoa(value.bits, digits), true}
                                           : (Element){value.text, value.length},
                  context);
        }
    }
    return has_null;
}
