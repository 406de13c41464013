// The functions that keep models in a store.
#include "postgres.h"

#include "funcapi.h"
#include "miscadmin.h"
#include "utils/jsonb.h"

#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "pg/catalog.h"
#include "pg/model_argument.h"
#include "pg/model_compilation.h"
#include "pg/new_version.h"

static ModelName name_argument(FunctionCallInfo fcinfo, AclMode privileges) {
    return resolve_model_name(TextDatumGetCString(required_argument(fcinfo, 0, "name")),
                              privileges);
}

PG_FUNCTION_INFO_V1(decision_tree_save);
Datum decision_tree_save(PG_FUNCTION_ARGS) {
    ModelName name = name_argument(fcinfo, ACL_SELECT | ACL_INSERT);
    Datum model = required_argument(fcinfo, 1, "model");
    MemoryContext validation = AllocSetContextCreate(
        CurrentMemoryContext, "decision_tree validation", ALLOCSET_SMALL_SIZES);

    compile_model((const struct varlena*)DatumGetPointer(model), false, validation);
    MemoryContextDelete(validation);

    int32 version = insert_model(name, model, NULL, NULL);

    warn_of_new_columns(name, version, model);
    PG_RETURN_INT32(version);
}

// A large model is returned as its TOAST pointer, by which a prediction knows it without reading
// it.
PG_FUNCTION_INFO_V1(decision_tree_model);
Datum decision_tree_model(PG_FUNCTION_ARGS) {
    int32 version = PG_NARGS() > 1 ? PG_GETARG_INT32(1) : 0;
    const CompiledModel* model = named_model_argument(fcinfo, PG_NARGS() > 1 ? &version : NULL);

    return datumCopy(PointerGetDatum(model->datum), false, -1);
}

PG_FUNCTION_INFO_V1(decision_tree_drop_model);
Datum decision_tree_drop_model(PG_FUNCTION_ARGS) {
    ModelName name = name_argument(fcinfo, ACL_SELECT | ACL_DELETE);

    if (PG_NARGS() == 1) {
        PG_RETURN_INT32(delete_models(name, NULL));
    }
    if (PG_ARGISNULL(1)) {
        ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("version must not be NULL"),
                errhint("To drop every version, leave it out."));
    }
    PG_RETURN_INT32(delete_models(name, &(int32){PG_GETARG_INT32(1)}));
}

PG_FUNCTION_INFO_V1(decision_tree_create_store);
Datum decision_tree_create_store(PG_FUNCTION_ARGS) {
    create_store(TextDatumGetCString(required_argument(fcinfo, 0, "schema")));
    PG_RETURN_VOID();
}

// Another store's models are listed by the names that other functions take.
PG_FUNCTION_INFO_V1(decision_tree_catalog);
Datum decision_tree_catalog(PG_FUNCTION_ARGS) {
    const char* schema = PG_ARGISNULL(0) ? NULL : TextDatumGetCString(PG_GETARG_DATUM(0));
    ModelName store = resolve_store(schema, ACL_SELECT);

    InitMaterializedSRF(fcinfo, 0);
    list_versions(store, schema != NULL ? psprintf("%s.", schema) : "",
                  ((ReturnSetInfo*)fcinfo->resultinfo)->setResult);
    return (Datum)0;
}

PG_FUNCTION_INFO_V1(decision_tree_annotate);
Datum decision_tree_annotate(PG_FUNCTION_ARGS) {
    PreventCommandIfReadOnly("annotate()");

    ModelName name = name_argument(fcinfo, ACL_SELECT);
    int32 version = DatumGetInt32(required_argument(fcinfo, 1, "version"));

    if (!PG_ARGISNULL(3) && !JB_ROOT_IS_OBJECT(PG_GETARG_JSONB_P(3))) {
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("scores must be a JSON object"),
                errhint("Write them as '{\"auc in March\": 0.81}', or use jsonb_object_agg."));
    }
    annotate_version(name, version, fcinfo->args[2], fcinfo->args[3]);
    PG_RETURN_VOID();
}
