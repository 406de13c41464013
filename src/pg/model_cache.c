#include "postgres.h"

#include "access/detoast.h"
#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/toast_internals.h"
#include "access/xact.h"
#include "common/hashfn.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/fmgroids.h"
#include "utils/memutils.h"
#include "utils/snapmgr.h"

#include "pg/core_call.h"
#include "pg/model_cache.h"
#include "pg/model_compilation.h"
#include "pg/module.h"

#define BUCKETS 1024
#define MOST_IDLE_MODELS 64
#define FEWEST_IDLE_MODELS 4 // These stay however large they are, if the limit allows.

uint64 model_cache_generation = 1;

static dlist_head buckets[BUCKETS];
static dlist_head oldest_first = DLIST_STATIC_INIT(oldest_first);
static Size cached_bytes;
static int cached_models;
static uint64 compilations;

// The first model that its own statement pushed out.
static struct {
    TimestampTz statement;
    uint32 hash;
    bool is_reported;
} displaced;

bool is_compiled_from(const CompiledModel* compiled, const struct varlena* datum) {
    return VARSIZE_ANY(datum) == VARSIZE_ANY(compiled->datum) &&
           memcmp(datum, compiled->datum, VARSIZE_ANY(datum)) == 0;
}

static void evict(CompiledModel* model) {
    dlist_delete(&model->in_bucket);
    dlist_delete(&model->by_age);
    cached_bytes -= model->bytes;
    cached_models--;
    model_cache_generation++;
    MemoryContextDelete(model->context);
}

// A statement may need all of its models for every row, so those may fill the whole limit.
static void make_room(Size bytes) {
    Size limit = (Size)memory_limit_kb * 1024;
    TimestampTz statement = GetCurrentStatementStartTimestamp();

    while (!dlist_is_empty(&oldest_first)) {
        CompiledModel* oldest = dlist_head_element(CompiledModel, by_age, &oldest_first);
        bool is_in_use = oldest->used_in == statement;
        bool may_idle = cached_models <= FEWEST_IDLE_MODELS ||
                        (cached_bytes <= limit / 4 && cached_models < MOST_IDLE_MODELS);

        if (cached_bytes + bytes <= limit && (is_in_use || may_idle)) {
            break;
        }
        if (is_in_use && displaced.statement != statement) {
            displaced.statement = statement;
            displaced.hash = oldest->hash;
            displaced.is_reported = false;
        }
        evict(oldest);
    }
}

static void warn_if_displaced(uint32 hash) {
    if (displaced.statement == GetCurrentStatementStartTimestamp() && displaced.hash == hash &&
        !displaced.is_reported) {
        displaced.is_reported = true;
        ereport(WARNING, errcode(ERRCODE_WARNING),
                errmsg("this statement's models do not fit in decision_tree.memory_limit together, "
                       "so they are compiled again and again"),
                errhint("Raise decision_tree.memory_limit, or use one model after another."));
    }
}

// A value's id is given out again only after its chunks are gone, and the next value's chunks then
// come from another transaction. So at most one value has the id, whichever snapshot sees it.
static TransactionId toasted_by(const struct varlena* datum) {
    struct varatt_external pointer;
    ScanKeyData id;

    if (!VARATT_IS_EXTERNAL_ONDISK(datum)) {
        return InvalidTransactionId;
    }
    VARATT_EXTERNAL_GET_POINTER(pointer, datum);
    ScanKeyInit(&id, 1, BTEqualStrategyNumber, F_OIDEQ, ObjectIdGetDatum(pointer.va_valueid));

    Relation chunks = table_open(pointer.va_toastrelid, AccessShareLock);
    Relation index =
        index_open(toast_get_valid_index(pointer.va_toastrelid, AccessShareLock), AccessShareLock);
    SysScanDesc scan = systable_beginscan_ordered(chunks, index, SnapshotAny, 1, &id);
    HeapTuple first = systable_getnext_ordered(scan, ForwardScanDirection);
    TransactionId writer =
        first != NULL ? HeapTupleHeaderGetRawXmin(first->t_data) : InvalidTransactionId;

    systable_endscan_ordered(scan);
    index_close(index, AccessShareLock);
    table_close(chunks, AccessShareLock);
    return writer;
}

static CompiledModel* find(StoredModel wanted, uint32 hash) {
    dlist_iter place;

    dlist_foreach (place, &buckets[hash % BUCKETS]) {
        CompiledModel* model = dlist_container(CompiledModel, in_bucket, place.cur);

        if (model->hash != hash || !is_compiled_from(model, wanted.datum)) {
            continue;
        }
        if (!VARATT_IS_EXTERNAL(wanted.datum) ||
            model->trusted_in == GetCurrentTransactionStartTimestamp() ||
            (TransactionIdIsValid(wanted.inserted_by) &&
             wanted.inserted_by == model->inserted_by) ||
            (TransactionIdIsNormal(model->toasted_by) &&
             toasted_by(wanted.datum) == model->toasted_by)) {
            return model;
        }
        evict(model);
        break;
    }
    return NULL;
}

static CompiledModel* compile(const struct varlena* datum) {
    MemoryContext context =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree model", ALLOCSET_SMALL_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(context);
    CompiledModel* model = palloc0(sizeof *model);

    model->context = context;
    model->number = ++compilations;
    model->toasted_by = toasted_by(datum);
    model->core = compile_model(datum, false, context);
    model->info = dt_model_describe(model->core);
    model->datum = (struct varlena*)DatumGetPointer(datumCopy(PointerGetDatum(datum), false, -1));
    model->bytes = model->info->bytes + VARSIZE_ANY(datum) + 16384;
    model->labels = palloc(sizeof(text*) * model->info->classes.count);
    for (size_t i = 0; i < model->info->classes.count; i++) {
        model->labels[i] = cstring_to_text(from_utf8(model->info->classes.items[i]));
    }
    model->row = palloc(sizeof(dt_value) * model->info->input_count);
    model->input_names = palloc(sizeof(char*) * model->info->input_count);
    for (size_t i = 0; i < model->info->input_count; i++) {
        model->input_names[i] = from_utf8(model->info->inputs[i].name);
    }
    MemoryContextSwitchTo(outer);
    ereport(DEBUG1, errmsg_internal("compiled a model"));
    return model;
}

CompiledModel* compiled_model(StoredModel wanted) {
    if (VARATT_IS_EXTERNAL_NON_EXPANDED(wanted.datum) && !VARATT_IS_EXTERNAL_ONDISK(wanted.datum)) {
        wanted.datum = detoast_external_attr(wanted.datum); // an address says nothing of the value
    }

    uint32 hash = hash_bytes((const unsigned char*)wanted.datum, (int)VARSIZE_ANY(wanted.datum));
    CompiledModel* model = find(wanted, hash);

    if (model == NULL) {
        warn_if_displaced(hash);
        // An ensemble takes about a third of its jsonb's size, and needs that room from the start.
        make_room(toast_raw_datum_size(PointerGetDatum(wanted.datum)) / 3);
        model = compile(wanted.datum);
        make_room(model->bytes);
        MemoryContextSetParent(model->context, TopMemoryContext);
        model->hash = hash;
        dlist_push_head(&buckets[hash % BUCKETS], &model->in_bucket);
        cached_bytes += model->bytes;
        cached_models++;
    } else {
        dlist_delete(&model->by_age);
    }
    dlist_push_tail(&oldest_first, &model->by_age);
    if (TransactionIdIsValid(wanted.inserted_by)) {
        model->inserted_by = wanted.inserted_by;
    }
    model->trusted_in = GetCurrentTransactionStartTimestamp();
    model->used_in = GetCurrentStatementStartTimestamp();
    return model;
}
