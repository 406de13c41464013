#include "postgres.h"

#include "access/detoast.h"
#include "access/xact.h"
#include "common/hashfn.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "pg/core_call.h"
#include "pg/model_cache.h"
#include "pg/model_jsonb.h"
#include "pg/module.h"

#define BUCKETS 1024
#define MOST_IDLE_MODELS 64
#define BYTES_PER_JSON_BYTE 8 // about what the compiled and stored forms take together

uint64 model_cache_generation = 1;

static dlist_head buckets[BUCKETS];
static dlist_head oldest_first = DLIST_STATIC_INIT(oldest_first);
static Size cached_bytes;
static int cached_models;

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

    while (!dlist_is_empty(&oldest_first)) {
        CompiledModel* oldest = dlist_head_element(CompiledModel, by_age, &oldest_first);
        bool fits = oldest->used_in == GetCurrentStatementStartTimestamp()
                        ? cached_bytes + bytes <= limit
                        : cached_bytes <= limit / 4 && cached_models < MOST_IDLE_MODELS;

        if (fits) {
            break;
        }
        evict(oldest);
    }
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
             wanted.inserted_by == model->inserted_by)) {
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
    MemoryContext scratch =
        AllocSetContextCreate(context, "decision_tree model text", ALLOCSET_DEFAULT_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(scratch);
    const char* json = model_to_utf8(PointerGetDatum(datum));

    MemoryContextSwitchTo(context);

    dt_model** core = OWNER_OF(dt_model);
    CompiledModel* model = palloc0(sizeof *model);

    check(dt_model_read(json, core));
    model->context = context;
    model->core = *core;
    model->info = dt_model_describe(*core);
    model->datum = (struct varlena*)DatumGetPointer(datumCopy(PointerGetDatum(datum), false, -1));
    model->bytes = strlen(json) * BYTES_PER_JSON_BYTE + VARSIZE_ANY(datum) + 16384;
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
    MemoryContextDelete(scratch);
    return model;
}

CompiledModel* compiled_model(StoredModel wanted) {
    if (VARATT_IS_EXTERNAL_NON_EXPANDED(wanted.datum) && !VARATT_IS_EXTERNAL_ONDISK(wanted.datum)) {
        wanted.datum = detoast_external_attr(wanted.datum); // an address says nothing of the value
    }

    uint32 hash = hash_bytes((const unsigned char*)wanted.datum, (int)VARSIZE_ANY(wanted.datum));
    CompiledModel* model = find(wanted, hash);

    if (model == NULL) {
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
