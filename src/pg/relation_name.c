#include "postgres.h"

#include "access/heapam.h"
#include "access/tableam.h"
#include "catalog/catalog.h"
#include "catalog/namespace.h"
#include "catalog/pg_namespace.h"
#include "common/keywords.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "parser/scansup.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/varlena.h"

#include "pg/core_call.h"
#include "pg/relation_name.h"

static Oid relation_in(char* schema, char* name) {
    return RangeVarGetRelid(makeRangeVar(schema, name, -1), AccessShareLock, true);
}

static Oid look_up_relation(const char* text) {
    const char* dot = strchr(text, '.');
    Oid relation = InvalidOid;
    List* parts = NIL;

    if (strlen(text) < NAMEDATALEN) {
        relation = relation_in(NULL, pstrdup(text));
    }
    if (!OidIsValid(relation) && dot != NULL && dot - text < NAMEDATALEN &&
        strlen(dot + 1) < NAMEDATALEN) {
        relation = relation_in(pnstrdup(text, dot - text), pstrdup(dot + 1));
    }
    if (!OidIsValid(relation) && SplitIdentifierString(pstrdup(text), '.', &parts) &&
        (list_length(parts) == 1 || list_length(parts) == 2)) {
        relation = relation_in(list_length(parts) == 2 ? linitial(parts) : NULL, llast(parts));
    }
    return relation;
}

// A mistyped name should get a hint, and a mistyped query a syntax error.
static bool looks_like_query(const char* text) {
    const char* start = text + strspn(text, " \t\r\n");
    size_t first_word = strcspn(start, " \t\r\n(*;");
    const char* rest = start + first_word;

    if (*rest == '\0') {
        return false;
    }
    const char* word = downcase_identifier(start, (int)first_word, false, false);

    return strpbrk(rest, "(*;,\n") != NULL || strstr(rest, " FROM ") != NULL ||
           strstr(rest, " from ") != NULL || strncmp(word, "--", 2) == 0 ||
           strcmp(word, "select") == 0 || strcmp(word, "table") == 0 ||
           (ScanKeywordLookup(word, &ScanKeywords) >= 0 && strchr(rest + 1, ' ') != NULL);
}

static List* readable_relations(bool qualified) {
    Relation catalog = table_open(RelationRelationId, AccessShareLock);
    TableScanDesc scan = table_beginscan_catalog(catalog, 0, NULL);
    List* names = NIL;
    HeapTuple tuple;

    while ((tuple = heap_getnext(scan, ForwardScanDirection)) != NULL) {
        Form_pg_class relation = (Form_pg_class)GETSTRUCT(tuple);
        char* name = pstrdup(NameStr(relation->relname));
        bool is_gone = false;

        if (relation->oid < FirstNormalObjectId || strchr("rvmpf", relation->relkind) == NULL ||
            isOtherTempNamespace(relation->relnamespace) ||
            pg_class_aclcheck_ext(relation->oid, GetUserId(), ACL_SELECT, &is_gone) !=
                ACLCHECK_OK) {
            continue;
        }
        if (qualified || RelnameGetRelid(name) != relation->oid) {
            name = psprintf("%s.%s", get_namespace_name(relation->relnamespace), name);
        }
        names = lappend(names, name);
    }
    table_endscan(scan);
    table_close(catalog, AccessShareLock);
    return names;
}

const char* find_relation(const char* text) {
    Oid relation = look_up_relation(text);

    if (OidIsValid(relation)) {
        return quote_qualified_identifier(get_namespace_name(get_rel_namespace(relation)),
                                          get_rel_name(relation));
    }
    if (!looks_like_query(text)) {
        const char* hint = suggest(text, readable_relations(strchr(text, '.') != NULL));

        ereport(ERROR, errcode(ERRCODE_UNDEFINED_TABLE),
                errmsg("relation \"%s\" does not exist", text),
                errhint("%s", hint ? hint : "Pass the name of a table or view, or one SELECT."));
    }
    return NULL;
}

Oid schema_named(const char* name) {
    Oid schema = strlen(name) < NAMEDATALEN ? get_namespace_oid(name, true) : InvalidOid;
    List* parts = NIL;

    if (!OidIsValid(schema) && SplitIdentifierString(pstrdup(name), '.', &parts) &&
        list_length(parts) == 1) {
        schema = get_namespace_oid(linitial(parts), true);
    }
    return schema;
}

Oid find_schema(const char* name) {
    Oid schema = schema_named(name);

    if (!OidIsValid(schema)) {
        ereport(
            ERROR, errcode(ERRCODE_UNDEFINED_SCHEMA), errmsg("schema \"%s\" does not exist", name),
            errhint("A store needs a schema, and a dot in a model's name ends the name of one."));
    }
    return schema;
}
