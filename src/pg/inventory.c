#include "postgres.h"

#include "miscadmin.h"

#include "pg/inventory.h"

// A longer key or element is free text, and a longer string is no date.
#define LONGEST_NAME 200
#define LONGEST_DATE 40

static void append_item(StringInfo items, char item, const char* text, size_t length) {
    appendStringInfoCharMacro(items, item);
    appendBinaryStringInfoNT(items, text, (int)length);
    appendStringInfoCharMacro(items, '\0');
}

static void append_element(Element element, void* items) {
    if (element.length <= LONGEST_NAME) {
        append_item(items, element.is_bare ? DT_ITEM_BARE_ELEMENT : DT_ITEM_ELEMENT, element.text,
                    element.length);
    }
}

static void append_json(ContainerType* type, const JsonbValue* json, int depth, StringInfo items);

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static void append_members(ContainerType* type, JsonbContainer* object, int depth,
                           StringInfo items) {
    JsonbIterator* members = JsonbIteratorInit(object);
    JsonbIteratorToken token;
    JsonbValue json;

    while ((token = JsonbIteratorNext(&members, &json, true)) != WJB_DONE) {
        CHECK_FOR_INTERRUPTS();
        if (token != WJB_KEY) {
            continue;
        }
        Element key = utf8_text(type, json.val.string.val, json.val.string.len);
        JsonbIteratorNext(&members, &json, true);
        if (depth == DT_MOST_PATH_KEYS || key.length > LONGEST_NAME) {
            append_item(items, DT_ITEM_TOO_DEEP, "", 0);
            continue;
        }
        append_item(items, DT_ITEM_ENTER, key.text, key.length);
        append_json(type, &json, depth + 1, items);
        append_item(items, DT_ITEM_LEAVE, "", 0);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): likewise
static void append_json(ContainerType* type, const JsonbValue* json, int depth, StringInfo items) {
    if (json->type == jbvNumeric || json->type == jbvBool) {
        append_item(items, json->type == jbvBool ? DT_ITEM_BOOLEAN : DT_ITEM_NUMBER, "", 0);
    } else if (json->type == jbvString) {
        append_item(items, DT_ITEM_STRING, json->val.string.val,
                    json->val.string.len <= LONGEST_DATE ? json->val.string.len : 0);
    } else if (json->type == jbvBinary) {
        JsonbContainer* nested = json->val.binary.data;
        append_item(items, DT_ITEM_NESTED, "", 0);
        if (JsonContainerIsObject(nested)) {
            append_members(type, nested, depth, items);
            return;
        }
        int skipped = visit_json_elements(type, json, append_element, items);
        if (skipped & SKIPPED_FRACTION) {
            append_item(items, DT_ITEM_FRACTION, "", 0);
        }
        if (skipped & SKIPPED_CONTAINER) {
            append_item(items, DT_ITEM_TOO_DEEP, "", 0);
        }
    }
}

static void append_positions(const ArrayType* array, StringInfo items) {
    if (ARR_NDIM(array) == 1) {
        const char* range = psprintf("%d %d", ARR_LBOUND(array)[0],
                                     ARR_LBOUND(array)[0] + (ARR_DIMS(array)[0] - 1));
        append_item(items, DT_ITEM_POSITIONS, range, strlen(range));
    } else if (ARR_NDIM(array) > 1) {
        append_item(items, DT_ITEM_TOO_DEEP, "", 0);
    }
}

void append_inventory(ContainerType* type, Datum datum, StringInfo items) {
    if (type->container == DT_JSONB || type->container == DT_JSON) {
        ErrorContextCallback on_error = {error_context_stack, name_container,
                                         (void*)type->reader.origin.column};
        error_context_stack = &on_error;
        JsonbValue root = open_json(type, datum);
        error_context_stack = on_error.previous;
        append_json(type, &root, 0, items);
    } else if (type->container == DT_NUMBERS || type->container == DT_VECTOR) {
        append_positions(open_array(type, datum), items);
    } else if (type->container != DT_MONEY) {
        visit_elements(type, datum, append_element, items);
    }
}
