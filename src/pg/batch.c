#include "postgres.h"

#include "access/htup_details.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "pg/batch.h"
#include "pg/inventory.h"
#include "pg/numeric.h"
#include "pg/unpacker.h"

// Handing a batch to another thread can take a good part of a millisecond, so batches are large.
#define BATCH_VALUES 393216
#define FEWEST_ROWS 1024
#define BATCH_TEXT_BYTES (1024 * 1024)

// A pass works on one column at a time, whose sketch stays in the cache for the rest of the batch.
#define MOST_PASS_ROWS 16384

// Columns a power of two apart would compete for the same few cache lines.
static Size stride_for(int capacity) {
    return (Size)capacity + (capacity >= FEWEST_ROWS ? 72 : 0);
}

static BatchBuffer make_buffer(int column_count, int capacity) {
    Size stride = stride_for(capacity);
    int64_t* bits = palloc(sizeof(int64_t) * stride * column_count);
    bool* nulls = palloc(sizeof(bool) * stride * column_count);
    BatchBuffer buffer = {.columns = palloc(sizeof(dt_batch_column) * column_count)};

    for (int i = 0; i < column_count; i++) {
        buffer.columns[i] = (dt_batch_column){bits + stride * i, nulls + stride * i};
    }
    initStringInfo(&buffer.texts);
    return buffer;
}

static void start_filling(Batch* batch) {
    batch->rows = 0;
    resetStringInfo(&batch->filling.texts);
    for (int i = 0; i < batch->column_count; i++) {
        memset(batch->filling.columns[i].nulls, false, batch->capacity);
    }
}

static void allocate(Batch* batch, const dt_wanted_column* wanted, int count, int most_rows,
                     bool overlap) {
    int capacity = Min(most_rows, Max(FEWEST_ROWS, BATCH_VALUES / count));

    *batch = (Batch){
        .column_count = count,
        .positions = palloc(sizeof(int) * count),
        .readers = palloc0(sizeof(ValueReader) * count),
        .wanted = wanted,
        .capacity = capacity,
        .filling = make_buffer(count, capacity),
        .pushed = overlap ? make_buffer(count, capacity) : (BatchBuffer){0},
    };
    start_filling(batch);
}

int* places_in_query(const dt_wanted_column* wanted, int count) {
    int* places = palloc(sizeof(int) * count);
    List* firsts = NIL; // of each container's features

    for (int i = 0, next = 0; i < count; i++) {
        ListCell* cell;
        places[i] = next;
        foreach (cell, wanted[i].accessor != NULL ? firsts : NIL) {
            if (strcmp(wanted[lfirst_int(cell)].accessor->column, wanted[i].accessor->column) ==
                0) {
                places[i] = places[lfirst_int(cell)];
            }
        }
        if (places[i] == next) {
            firsts = wanted[i].accessor != NULL ? lappend_int(firsts, i) : firsts;
            next++;
        }
    }
    return places;
}

static void set_container(Batch* batch, int column, int position, Oid type,
                          dt_wanted_column wanted) {
    if (!batch->has_containers) {
        batch->has_containers = true;
        batch->surveyed = palloc0(sizeof(ContainerType*) * batch->column_count);
        batch->values = palloc(sizeof(dt_value) * batch->column_count);
        batch->per_row = AllocSetContextCreate(CurrentMemoryContext, "decision_tree row",
                                               ALLOCSET_DEFAULT_SIZES);
    }
    if (wanted.is_surveyed) {
        batch->surveyed[column] = palloc(sizeof(ContainerType));
        container_for_type(type, wanted.name, batch->surveyed[column]);
    } else {
        batch->unpackers =
            add_accessor(batch->unpackers, position, type, wanted.accessor, wanted.read_as, column);
    }
}

// Returns false if the type does not give such values.
static bool set_column(Batch* batch, int column, int position, Oid type, dt_wanted_column wanted) {
    ValueReader* reader = &batch->readers[column];

    batch->positions[column] = position;
    if (wanted.accessor != NULL || wanted.is_surveyed) {
        set_container(batch, column, position, type, wanted);
        return true;
    }
    bool is_supported = reader_for_type(type, reader);
    *reader = reader_towards(*reader, wanted.read_as);

    // Every pass, and every process of one, would repeat the notice.
    reader->origin = (TextOrigin){wanted.name, batch->pass ? ALLOW_RESPELLING : REPORT_RESPELLING};
    batch->target = wanted.is_target ? column : batch->target;

    // A foreign table may declare as text what is an enum on its server.
    return is_supported && (reader->type == wanted.read_as ||
                            (wanted.read_as == DT_TEXT && reader->type == DT_ENUM));
}

void init_batch(Batch* batch, dt_job* job, const Oid* types, bool has_all_columns, int most_rows,
                bool overlap) {
    const dt_wanted_column* wanted;
    int count = (int)dt_job_wanted(job, &wanted);
    const int* places = places_in_query(wanted, count);

    allocate(batch, wanted, count, most_rows, overlap);
    batch->job = job;
    for (int i = 0; i < count; i++) {
        set_column(batch, i, has_all_columns ? (int)wanted[i].column : places[i],
                   types[wanted[i].column], wanted[i]);
    }
}

void init_pass_batch(Batch* batch, dt_pass* pass, const Oid* types, int count) {
    const dt_wanted_column* wanted;
    int wanted_count = (int)dt_pass_wanted(pass, &wanted);
    const int* places = places_in_query(wanted, wanted_count);

    allocate(batch, wanted, wanted_count, MOST_PASS_ROWS, false);
    batch->pass = pass;
    // The last one is the target, a weight or an exposure, and so has a place of its own.
    if (count != places[wanted_count - 1] + 1) {
        ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
                errmsg("the pass wants %d columns, but is given %d", places[wanted_count - 1] + 1,
                       count));
    }
    for (int i = 0; i < wanted_count; i++) {
        if (!set_column(batch, i, places[i], types[places[i]], wanted[i])) {
            check(dt_pass_refuse_type(pass, i, to_utf8(format_type_be(types[places[i]]))));
        }
    }
    refuse_respelled_classes(batch);
}

void refuse_respelled_classes(Batch* batch) {
    batch->readers[batch->target].origin.on_respelling = REFUSE_RESPELLING;
}

static void plan_fixed_part(Batch* batch) {
    batch->words.items = palloc(sizeof(Copy) * batch->fixed_count);
    batch->integers.items = palloc(sizeof(Copy) * batch->fixed_count);
    batch->converted = palloc(sizeof(int) * batch->fixed_count);
    for (int i = 0; i < batch->fixed_count; i++) {
        Field field = batch->fields[i];

        if (field.column < 0) {
            continue;
        }

        Copy copy = {field.offset, field.column * stride_for(batch->capacity)};

        if (field.storage == STORED_FLOAT8 || field.storage == STORED_INT8) {
            batch->words.items[batch->words.count++] = copy;
        } else if (field.storage == STORED_INT4) {
            batch->integers.items[batch->integers.count++] = copy;
        } else {
            batch->converted[batch->converted_count++] = i;
        }
    }
}

void expect_tuples(Batch* batch, TupleDesc columns) {
    for (int i = 0; i < batch->column_count; i++) {
        batch->field_count = Max(batch->field_count, batch->positions[i] + 1);
    }
    if (batch->has_containers) {
        return;
    }
    // The last rows are flushed after the executor, whose memory context this is, has ended.
    batch->fields = MemoryContextAlloc(GetMemoryChunkContext(batch->positions),
                                       sizeof(Field) * batch->field_count);
    for (int i = 0; i < batch->field_count; i++) {
        const FormData_pg_attribute* column = TupleDescAttr(columns, i);
        Field* field = &batch->fields[i];

        *field =
            (Field){column->attlen, (char)att_align_nominal(1, column->attalign), .column = -1};
        if (i == batch->fixed_count && field->length > 0) {
            field->offset = (int)TYPEALIGN(field->alignment, batch->fixed_length);
            batch->fixed_length = field->offset + field->length;
            batch->fixed_count++;
        }
    }
    for (int i = 0; i < batch->column_count; i++) {
        Field* field = &batch->fields[batch->positions[i]];

        field->column = i;
        field->storage = batch->readers[i].storage;
        field->is_verbatim = batch->readers[i].is_verbatim;
    }
    plan_fixed_part(batch);
}

static pg_attribute_always_inline void put_null(Batch* batch, int column) {
    batch->filling.columns[column].bits[batch->rows] = 0;
    batch->filling.columns[column].nulls[batch->rows] = true;
}

// For text that a model wants as an interval.
static void refuse_interval(dt_value value) {
    ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
            errmsg("value \"%s\" cannot be converted to interval",
                   from_utf8(pnstrdup(value.text, value.length))),
            errhint("Write an interval as in 3 days 04:00:00, or P3DT4H."));
}

// Most texts are short. Four overlapping pieces cover their sizes, with no call and no branch.
static pg_attribute_always_inline void copy_text(char* to, const char* from, Size length) {
    const Size piece = 4;
    Size inward = length / (2 * piece) * piece;

    if (length < piece || length > 4 * piece) {
        memmove(to, from, length); // A compiler would make a slow loop of memcpy.
        return;
    }
    memcpy(to, from, piece);
    memcpy(to + inward, from + inward, piece);
    memcpy(to + length - piece - inward, from + length - piece - inward, piece);
    memcpy(to + length - piece, from + length - piece, piece);
}

// Returns the bits that stand for the text in its column.
static pg_attribute_always_inline int64 keep_text(Batch* batch, const char* text, Size length) {
    StringInfo texts = &batch->filling.texts;
    int start = texts->len;

    if (unlikely(length >= (Size)(texts->maxlen - start))) {
        enlargeStringInfo(texts, (int)length);
    }
    texts->len = start + (int)length;
    copy_text(texts->data + start, text, length);
    return (int64)start << 32 | (int64)length;
}

static pg_attribute_always_inline void put(Batch* batch, int column, Datum datum) {
    dt_value value;

    read_value(&batch->readers[column], datum, false, &value);
    if (value.text != NULL && value.type != DT_INTERVAL) {
        if (unlikely(batch->readers[column].type == DT_INTERVAL)) {
            refuse_interval(value);
        }
        value.bits = keep_text(batch, value.text, value.length);
    }
    batch->filling.columns[column].bits[batch->rows] = value.bits;
}

// `row` is the next row's place in the first column.
static pg_attribute_always_inline void put_field(Batch* batch, int64* row, Size stride, Field field,
                                                 const char* at) {
    if (field.column < 0) {
        return;
    }
    if (field.storage == STORED_FLOAT8 || field.storage == STORED_INT8) {
        row[field.column * stride] = *(const int64*)at;
    } else if (field.storage == STORED_INT4) {
        row[field.column * stride] = *(const int32*)at;
    } else if (field.storage == STORED_FLOAT4) {
        row[field.column * stride] = (int64)Float8GetDatum(*(const float4*)at);
    } else if (field.storage == STORED_NUMERIC && batch->readers[field.column].type == DT_NUMERIC) {
        row[field.column * stride] = (int64)Float8GetDatum(numeric_as_double(PointerGetDatum(at)));
    } else {
        // Of the supported types, those that fit a Datum are passed by value.
        bool by_value = field.length > 0 && field.length <= (int)sizeof(Datum);

        put(batch, field.column, fetch_att(at, by_value, field.length));
    }
}

static bool end_row(Batch* batch) {
    if (++batch->rows < batch->capacity && batch->filling.texts.len < BATCH_TEXT_BYTES) {
        return false;
    }
    flush_batch(batch);
    return true;
}

static void put_unpacked(Batch* batch, int column) {
    dt_value* value = &batch->values[column];
    const dt_wanted_column* wanted = &batch->wanted[column];

    if (!value->is_null && value->type != wanted->read_as) {
        check(dt_convert_value(value, wanted->read_as, wanted->name));
    }
    if (value->is_null) {
        put_null(batch, column);
    } else {
        batch->filling.columns[column].bits[batch->rows] =
            value->type == DT_TEXT ? keep_text(batch, value->text, value->length) : value->bits;
    }
}

static void put_inventory(Batch* batch, int column, Datum datum) {
    StringInfo texts = &batch->filling.texts;
    int64 start = texts->len;

    append_inventory(batch->surveyed[column], datum, texts);
    batch->filling.columns[column].bits[batch->rows] = start << 32 | (texts->len - start);
}

// An opened container may be large, so it does not wait for the end of the batch.
static bool add_row_with_containers(Batch* batch, const Datum* datums, const bool* nulls) {
    MemoryContext outer = MemoryContextSwitchTo(batch->per_row);
    ListCell* cell;

    foreach (cell, batch->unpackers) {
        Unpacker* unpacker = lfirst(cell);
        unpack_column(unpacker, datums[unpacker->position], nulls[unpacker->position],
                      batch->values);
    }
    for (int i = 0; i < batch->column_count; i++) {
        if (batch->wanted[i].accessor != NULL) {
            put_unpacked(batch, i);
        } else if (nulls[batch->positions[i]]) {
            put_null(batch, i);
        } else if (batch->surveyed[i] != NULL) {
            put_inventory(batch, i, datums[batch->positions[i]]);
        } else {
            put(batch, i, datums[batch->positions[i]]);
        }
    }
    MemoryContextSwitchTo(outer);
    MemoryContextReset(batch->per_row);
    return end_row(batch);
}

bool add_row(Batch* batch, const Datum* datums, const bool* nulls) {
    if (batch->has_containers) {
        return add_row_with_containers(batch, datums, nulls);
    }
    for (int i = 0; i < batch->column_count; i++) {
        if (nulls[batch->positions[i]]) {
            put_null(batch, i);
        } else {
            put(batch, i, datums[batch->positions[i]]);
        }
    }
    return end_row(batch);
}

static pg_attribute_always_inline void put_fixed_part(Batch* batch, int64* row, Size stride,
                                                      const char* data) {
    Copies words = batch->words;
    Copies integers = batch->integers;

    for (int i = 0; i < words.count; i++) {
        row[words.items[i].cell] = *(const int64*)(data + words.items[i].offset);
    }
    for (int i = 0; i < integers.count; i++) {
        row[integers.items[i].cell] = *(const int32*)(data + integers.items[i].offset);
    }
    for (int i = 0; i < batch->converted_count; i++) {
        Field field = batch->fields[batch->converted[i]];

        put_field(batch, row, stride, field, data + field.offset);
    }
}

// heap_deform_tuple's walk, but straight into the columns and only as far as they go.
bool add_tuple(Batch* batch, HeapTupleHeader tuple) {
    const char* data = (const char*)tuple + tuple->t_hoff;
    bool has_nulls = (tuple->t_infomask & HEAP_HASNULL) != 0;
    int first = has_nulls ? 0 : batch->fixed_count;
    Size offset = has_nulls ? 0 : batch->fixed_length;

    const Field* fields = batch->fields;
    int field_count = batch->field_count;
    int64* row = (int64*)batch->filling.columns[0].bits + batch->rows;
    Size stride = stride_for(batch->capacity);

    if (!has_nulls) {
        put_fixed_part(batch, row, stride, data);
    }
    for (int i = first; i < field_count; i++) {
        Field field = fields[i];

        if (has_nulls && att_isnull(i, tuple->t_bits)) {
            if (field.column >= 0) {
                put_null(batch, field.column);
            }
            continue;
        }
        if (field.is_verbatim && VARATT_IS_SHORT(data + offset) &&
            !VARATT_IS_EXTERNAL(data + offset)) {
            const char* text = VARDATA_SHORT(data + offset);
            Size size = VARSIZE_SHORT(data + offset);

            row[field.column * stride] = keep_text(batch, text, size - VARHDRSZ_SHORT);
            offset += size;
            continue;
        }
        if (field.length != -1 || !VARATT_NOT_PAD_BYTE(data + offset)) {
            offset = TYPEALIGN(field.alignment, offset);
        }
        put_field(batch, row, stride, field, data + offset);
        offset = att_addlength_pointer(offset, field.length, data + offset);
    }
    return end_row(batch);
}

// A tuple's field is read into one column, even if several features come from it.
static void copy_repeated_fields(Batch* batch) {
    const dt_batch_column* columns = batch->filling.columns;

    for (int i = 0; i < batch->column_count && batch->fields != NULL; i++) {
        int filled = batch->fields[batch->positions[i]].column;

        if (filled != i) {
            memcpy(columns[i].bits, columns[filled].bits, sizeof(int64) * batch->rows);
            memcpy(columns[i].nulls, columns[filled].nulls, batch->rows);
        }
    }
}

void flush_batch(Batch* batch) {
    BatchBuffer full = batch->filling;
    bool overlap = batch->pushed.columns != NULL;

    copy_repeated_fields(batch);
    check(batch->pass != NULL
              ? dt_pass_append(batch->pass, full.columns, batch->rows, full.texts.data)
              : dt_job_append(batch->job, full.columns, batch->rows, full.texts.data,
                              full.texts.len, overlap));
    if (overlap) {
        batch->filling = batch->pushed;
        batch->pushed = full;
    }
    start_filling(batch);
}
