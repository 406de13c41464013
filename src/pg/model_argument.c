#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/builtins.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "pg/model_argument.h"
#include "pg/model_compilation.h"

// All that decides what a name means. A call site can outlive a statement, as in PL/pgSQL, and see
// a model retrained, rolled back or revoked.
typedef struct Viewpoint {
    TimestampTz statement;
    TransactionId xmin;
    TransactionId xmax;
    uint32 running;
    CommandId command;
    SubTransactionId subtransaction;
    Oid user;
} Viewpoint;

typedef struct NameKey {
    char name[NAMEDATALEN + 1 + LONGEST_MODEL_NAME + 1];
    bool has_version;
    int32 version;
} NameKey;

typedef struct NamedModel {
    NameKey key;
    StoredModel stored;
} NamedModel;

struct CallSite {
    bool takes_name;
    bool is_constant;
    bool reads_columns; // so it belongs to one run of a query, with one viewpoint
    bool met_policies;
    CompiledModel* last;
    uint64 generation;

    MemoryContext whole_context;
    const dt_model* whole;
    uint64 whole_of; // a compiled model's number

    Viewpoint viewpoint;
    MemoryContext names_context;
    NamedModel last_named;
    size_t last_name_length;
    HTAB* names; // made when a second name turns up
};

static Viewpoint current_viewpoint(void) {
    if (!ActiveSnapshotSet()) {
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("a model cannot be found by its name outside a query"),
                errhint("Pass the model itself, as jsonb."));
    }

    Snapshot snapshot = GetActiveSnapshot();

    return (Viewpoint){GetCurrentStatementStartTimestamp(),
                       snapshot->xmin,
                       snapshot->xmax,
                       snapshot->xcnt + snapshot->subxcnt,
                       snapshot->curcid,
                       GetCurrentSubTransactionId(),
                       GetUserId()};
}

// Without an expression, as with libpq's fast path, only the declaration has the type.
static bool takes_name(FunctionCallInfo fcinfo) {
    Oid type = get_fn_expr_argtype(fcinfo->flinfo, 0);
    Oid* declared;
    int count;

    if (!OidIsValid(type)) {
        get_func_signature(fcinfo->flinfo->fn_oid, &declared, &count);
        type = declared[0];
    }
    return type != JSONBOID;
}

CallSite* new_call_site(FunctionCallInfo fcinfo) {
    CallSite* site = MemoryContextAllocZero(fcinfo->flinfo->fn_mcxt, sizeof *site);
    Node* call = fcinfo->flinfo->fn_expr;

    site->takes_name = takes_name(fcinfo);
    if (call != NULL && IsA(call, FuncExpr)) {
        // get_fn_expr_arg_stable would also trust a PL/pgSQL variable, which changes.
        site->is_constant = IsA(linitial(((FuncExpr*)call)->args), Const);
        site->reads_columns = contain_var_clause(call);
    }
    return site;
}

bool is_settled(const CallSite* site) {
    return site->is_constant && (!site->takes_name || (site->reads_columns && !site->met_policies));
}

static bool has_last(const CallSite* site) {
    return site->generation == model_cache_generation;
}

static CompiledModel* remember(CallSite* site, StoredModel model) {
    site->generation = 0;
    site->last = compiled_model(model);
    site->generation = model_cache_generation;
    return site->last;
}

static void forget_names(CallSite* site, MemoryContext parent) {
    if (site->names_context == NULL) {
        site->names_context =
            AllocSetContextCreate(parent, "decision_tree names", ALLOCSET_SMALL_SIZES);
    }
    MemoryContextReset(site->names_context);
    site->names = NULL;
    site->last_named.stored.datum = NULL;
    site->generation = 0;
}

static StoredModel look_up(CallSite* site, const char* name, const int32* version) {
    NamedModel named = {0};

    check_model_name(name);
    strlcpy(named.key.name, name, sizeof named.key.name);
    named.key.has_version = version != NULL;
    named.key.version = version != NULL ? *version : 0;

    if (site->last_named.stored.datum != NULL) {
        if (site->names == NULL) {
            HASHCTL sizes = {.keysize = sizeof(NameKey),
                             .entrysize = sizeof(NamedModel),
                             .hcxt = site->names_context};

            site->names = hash_create("decision_tree names", 16, &sizes,
                                      HASH_ELEM | HASH_BLOBS | HASH_CONTEXT);
        }
        *(NamedModel*)hash_search(site->names, &site->last_named.key, HASH_ENTER, NULL) =
            site->last_named;

        const NamedModel* known = hash_search(site->names, &named.key, HASH_FIND, NULL);

        named.stored = known != NULL ? known->stored : named.stored;
    }
    if (named.stored.datum == NULL) {
        ModelName place = resolve_model_name(name, ACL_SELECT);

        named.stored = fetch_model(place, version, site->names_context);
        // A policy may hang on anything, such as a setting, so its answer is good for one call.
        if (place.has_policies) {
            site->viewpoint = (Viewpoint){0};
            site->met_policies = true;
        }
    }
    site->generation = 0;
    site->last_named = named;
    site->last_name_length = strlen(name);
    return named.stored;
}

static CompiledModel* named_model_at(CallSite* site, FunctionCallInfo fcinfo,
                                     const int32* version) {
    const text* name = PG_GETARG_TEXT_PP(0);
    const NameKey* last = &site->last_named.key;
    Viewpoint viewpoint = current_viewpoint();

    if (memcmp(&viewpoint, &site->viewpoint, sizeof viewpoint) != 0 &&
        !(is_settled(site) && site->last != NULL)) {
        forget_names(site, fcinfo->flinfo->fn_mcxt);
        site->viewpoint = viewpoint;
    }
    if (has_last(site) && (version == NULL || *version == last->version) &&
        (site->is_constant ||
         (VARSIZE_ANY_EXHDR(name) == site->last_name_length &&
          memcmp(VARDATA_ANY(name), last->name, site->last_name_length) == 0))) {
        return site->last;
    }
    return remember(site, look_up(site, text_to_cstring(name), version));
}

CompiledModel* model_at(CallSite* site, FunctionCallInfo fcinfo) {
    if (site->takes_name) {
        return named_model_at(site, fcinfo, NULL);
    }

    struct varlena* datum = PG_GETARG_RAW_VARLENA_P(0);

    if (has_last(site) &&
        (site->is_constant || (is_compiled_from(site->last, datum) &&
                               site->last->trusted_in == GetCurrentTransactionStartTimestamp()))) {
        return site->last;
    }
    return remember(site, (StoredModel){datum, InvalidTransactionId});
}

static CallSite* call_site(FunctionCallInfo fcinfo) {
    if (fcinfo->flinfo->fn_extra == NULL) {
        fcinfo->flinfo->fn_extra = new_call_site(fcinfo);
    }
    return fcinfo->flinfo->fn_extra;
}

CompiledModel* model_argument(FunctionCallInfo fcinfo) {
    return model_at(call_site(fcinfo), fcinfo);
}

const dt_model* whole_model_argument(FunctionCallInfo fcinfo) {
    CallSite* site = call_site(fcinfo);
    const CompiledModel* model = model_at(site, fcinfo);

    if (model->info->is_whole) {
        return model->core;
    }
    if (site->whole_context == NULL) {
        site->whole_context = AllocSetContextCreate(
            fcinfo->flinfo->fn_mcxt, "decision_tree whole model", ALLOCSET_SMALL_SIZES);
    }
    if (site->whole_of != model->number) {
        site->whole_of = 0;
        MemoryContextReset(site->whole_context);
        site->whole = compile_model(model->datum, true, site->whole_context);
        site->whole_of = model->number;
    }
    return site->whole;
}

static CompiledModel* newest_named(Datum name) {
    ModelName place = resolve_model_name(TextDatumGetCString(name), ACL_SELECT);

    return compiled_model(fetch_model(place, NULL, CurrentMemoryContext));
}

CompiledModel* current_model_argument(FunctionCallInfo fcinfo) {
    return takes_name(fcinfo) ? newest_named(PG_GETARG_DATUM(0)) : model_argument(fcinfo);
}

CompiledModel* other_model_argument(FunctionCallInfo fcinfo) {
    return getBaseType(argument_type(fcinfo, 1)) != JSONBOID
               ? newest_named(PG_GETARG_DATUM(1))
               : compiled_model((StoredModel){PG_GETARG_RAW_VARLENA_P(1), InvalidTransactionId});
}

CompiledModel* named_model_argument(FunctionCallInfo fcinfo, const int32* version) {
    return named_model_at(call_site(fcinfo), fcinfo, version);
}
