#include "postgres.h"

#include "access/detoast.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/jsonb.h"
#include "utils/memutils.h"

#include "pg/core_call.h"
#include "pg/model_compilation.h"

#define SLICE_BYTES (256 * 1024)
#define LARGE_BYTES ((Size)4 * 1024 * 1024)

// The latest slice of a jsonb value. Positions count from the start of its root container.
typedef struct Slices {
    struct varlena* datum;
    struct varlena* slice;
    uint32 start;
    uint32 total;
} Slices;

typedef struct Extent {
    uint32 start;
    uint32 end;
} Extent;

static bool can_slice(const struct varlena* datum) {
    struct varatt_external pointer;

    if (!VARATT_IS_EXTERNAL_ONDISK(datum)) {
        return false;
    }
    VARATT_EXTERNAL_GET_POINTER(pointer, datum);
    return !VARATT_EXTERNAL_IS_COMPRESSED(pointer);
}

static Slices open_slices(const struct varlena* datum) {
    Slices slices = {.datum = (struct varlena*)datum,
                     .total = toast_raw_datum_size(PointerGetDatum(datum)) - VARHDRSZ};

    slices.slice = can_slice(datum) ? NULL : pg_detoast_datum(slices.datum);
    return slices;
}

// The bytes last until the next call.
static const char* bytes_in(Slices* slices, Extent wanted) {
    if (wanted.start > wanted.end || wanted.end > slices->total) {
        ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED), errmsg("damaged model: not valid jsonb"));
    }
    if (slices->slice == NULL || wanted.start < slices->start ||
        wanted.end > slices->start + VARSIZE_ANY_EXHDR(slices->slice)) {
        CHECK_FOR_INTERRUPTS();
        if (slices->slice != NULL) {
            pfree(slices->slice);
        }
        slices->start = wanted.start;
        slices->slice = detoast_attr_slice(slices->datum, (int32)wanted.start,
                                           (int32)Max(wanted.end - wanted.start, SLICE_BYTES));
    }
    return VARDATA(slices->slice) + (wanted.start - slices->start);
}

// A container's header and entries, without its items.
typedef struct Directory {
    JsonbContainer* container;
    uint32 entries;
    uint32 data; // where the items start
} Directory;

static Directory read_directory(Slices* slices, uint32 start) {
    const JsonbContainer* header =
        (const JsonbContainer*)bytes_in(slices, (Extent){start, start + sizeof(uint32)});
    uint32 entries = JsonContainerSize(header) * (JsonContainerIsObject(header) ? 2 : 1);
    uint32 size = sizeof(uint32) + entries * sizeof(JEntry);
    const char* bytes = bytes_in(slices, (Extent){start, start + size});

    return (Directory){memcpy(palloc(size), bytes, size), entries, start + size};
}

static Extent extent_of(Directory directory, uint32 entry) {
    uint32 start = directory.data + getJsonbOffset(directory.container, (int)entry);

    return (Extent){JBE_ISCONTAINER(directory.container->children[entry]) ? INTALIGN(start) : start,
                    start + getJsonbLength(directory.container, (int)entry)};
}

// Returns the entry of the model's array of trees, or 0 if it has none.
static uint32 find_trees(Slices* slices, Directory root) {
    const char key[] = "trees";
    uint32 keys = JsonContainerIsObject(root.container) ? root.entries / 2 : 0;

    for (uint32 i = 0; i < keys; i++) {
        Extent name = extent_of(root, i);

        CHECK_FOR_INTERRUPTS();
        if (name.end - name.start == strlen(key) &&
            memcmp(bytes_in(slices, name), key, strlen(key)) == 0 &&
            JBE_ISCONTAINER(root.container->children[keys + i])) {
            Directory trees = read_directory(slices, extent_of(root, keys + i).start);

            return JsonContainerIsArray(trees.container) ? keys + i : 0;
        }
    }
    return 0;
}

// Copies the model with its trees cut out. The cut is of whole words, so the rest stays aligned.
static dt_bytes frame_of(Slices* slices, Directory root, uint32 trees_entry) {
    Extent trees = extent_of(root, trees_entry);
    Extent before = {0, trees.start + sizeof(uint32)};
    uint32 cut = TYPEALIGN_DOWN(sizeof(uint32), trees.end - before.end);
    Extent after = {before.end + cut, slices->total};
    const char* bytes = bytes_in(slices, before);
    char* frame = memcpy(palloc(slices->total - cut), bytes, before.end);
    JEntry* entries = ((JsonbContainer*)frame)->children;

    if (after.start != after.end) {
        memcpy(frame + before.end, bytes_in(slices, after), after.end - after.start);
    }
    ((JsonbContainer*)(frame + trees.start))->header = JB_FARRAY;
    for (uint32 i = trees_entry; i < root.entries; i++) {
        entries[i] -= i == trees_entry || JBE_HAS_OFF(entries[i]) ? cut : 0;
    }
    return (dt_bytes){frame, slices->total - cut};
}

static bool is_string(JsonbIteratorToken token, const JsonbValue* value) {
    return token < WJB_BEGIN_ARRAY && value->type == jbvString;
}

static bool has_only_ascii(JsonbContainer* container) {
    JsonbIterator* parts = JsonbIteratorInit(container);
    JsonbIteratorToken token;
    JsonbValue part;

    while ((token = JsonbIteratorNext(&parts, &part, false)) != WJB_DONE) {
        CHECK_FOR_INTERRUPTS();
        for (int i = 0; is_string(token, &part) && i < part.val.string.len; i++) {
            if (IS_HIGHBIT_SET(part.val.string.val[i])) {
                return false;
            }
        }
    }
    return true;
}

static dt_bytes in_utf8(dt_bytes piece) {
    JsonbContainer* container = (JsonbContainer*)piece.data;

    if (GetDatabaseEncoding() == PG_UTF8 || piece.size == 0 || !JsonContainerIsObject(container) ||
        has_only_ascii(container)) {
        return piece;
    }

    JsonbIterator* parts = JsonbIteratorInit(container);
    JsonbParseState* state = NULL;
    JsonbIteratorToken token;
    JsonbValue part;
    JsonbValue* whole = NULL;

    while ((token = JsonbIteratorNext(&parts, &part, false)) != WJB_DONE) {
        CHECK_FOR_INTERRUPTS();
        if (is_string(token, &part)) {
            part.val.string.val =
                (char*)to_utf8(pnstrdup(part.val.string.val, part.val.string.len));
            part.val.string.len = (int)strlen(part.val.string.val);
        }
        whole = pushJsonbValue(&state, token, token < WJB_BEGIN_ARRAY ? &part : NULL);
    }

    const Jsonb* converted = JsonbValueToJsonb(whole);

    return (dt_bytes){(const char*)&converted->root, VARSIZE(converted) - VARHDRSZ};
}

static void add_trees(Slices* slices, Directory trees, dt_compiler* compiler) {
    MemoryContext per_tree =
        AllocSetContextCreate(CurrentMemoryContext, "decision_tree tree", ALLOCSET_DEFAULT_SIZES);

    for (uint32 i = 0; i < trees.entries; i++) {
        Extent extent = extent_of(trees, i);
        dt_bytes tree = {bytes_in(slices, extent), 0};
        MemoryContext outer = MemoryContextSwitchTo(per_tree);

        tree.size = JBE_ISCONTAINER(trees.container->children[i]) ? extent.end - extent.start : 0;
        check(dt_compiler_add_tree(compiler, in_utf8(tree)));
        MemoryContextSwitchTo(outer);
        MemoryContextReset(per_tree);
    }
}

static void return_memory(void* argument) {
    dt_return_memory();
}

// A context calls back in reverse order, so this comes after the objects that it owns later on.
static void return_memory_with(MemoryContext context) {
    MemoryContextCallback* callback = MemoryContextAllocZero(context, sizeof *callback);

    callback->func = return_memory;
    MemoryContextRegisterResetCallback(context, callback);
}

dt_model* compile_model(const struct varlena* datum, bool whole, MemoryContext context) {
    MemoryContext scratch =
        AllocSetContextCreate(context, "decision_tree compilation", ALLOCSET_DEFAULT_SIZES);
    MemoryContext outer = MemoryContextSwitchTo(scratch);
    Slices slices = open_slices(datum);

    if (slices.total > LARGE_BYTES) {
        return_memory_with(scratch);
        return_memory_with(context);
    }

    dt_model** model = new_owner(context);
    dt_compiler** compiler = OWNER_OF(dt_compiler);
    Directory root = read_directory(&slices, 0);
    uint32 trees_entry = find_trees(&slices, root);
    Directory trees = {0};
    dt_bytes frame;

    if (trees_entry != 0) {
        frame = frame_of(&slices, root, trees_entry);
        trees = read_directory(&slices, extent_of(root, trees_entry).start);
    } else { // The core names the fault.
        frame = (dt_bytes){bytes_in(&slices, (Extent){0, slices.total}), slices.total};
    }
    check(dt_compiler_create(in_utf8(frame), trees.entries, whole, compiler));
    add_trees(&slices, trees, *compiler);
    check(dt_compiler_finish(*compiler, model));
    MemoryContextSwitchTo(outer);
    MemoryContextDelete(scratch);
    return *model;
}
