#include "postgres.h"

#include "utils/builtins.h"

#include "pg/core_call.h"
#include "pg/numeric.h"

// The short form on disk, which pg_upgrade keeps from ever changing: a header, then digits in base
// 10,000, the first of which stands for 10,000^weight.
#define FORM_MASK 0xC000
#define SHORT_FORM 0x8000
#define NEGATIVE 0x2000
#define WEIGHT_IS_NEGATIVE 0x0040
#define WEIGHT_MASK 0x003F

#define MOST_DIGITS 4

// Each is exact, so one multiplication or division by it rounds correctly.
static const double powers_of_base[] = {1, 1e4, 1e8, 1e12, 1e16, 1e20};

// What each digit is worth, for each count of digits. That count is hard to predict, so a loop over
// it would be slower.
static const int64 place_values[MOST_DIGITS + 1][MOST_DIGITS] = {
    {0}, {1}, {10000, 1}, {100000000, 10000, 1}, {1000000000000, 100000000, 10000, 1}};

static uint16 unaligned_word(const char* bytes, size_t index) {
    uint16 word;

    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

static pg_attribute_always_inline int64 worth_of(const char* words, size_t count, size_t digit) {
    return unaligned_word(words, Min(digit + 1, count)) * place_values[count][digit];
}

double numeric_as_double(Datum numeric) {
    const struct varlena* stored = (const struct varlena*)DatumGetPointer(numeric);
    bool is_plain = likely(VARATT_IS_SHORT(stored)) ? !VARATT_IS_EXTERNAL(stored)
                                                    : !VARATT_IS_COMPRESSED(stored);
    size_t count = is_plain ? VARSIZE_ANY_EXHDR(stored) / sizeof(uint16) - 1 : SIZE_MAX;

    if (likely(count <= MOST_DIGITS)) {
        const char* words = VARDATA_ANY(stored);
        uint16 header = unaligned_word(words, 0);
        int weight = (header & WEIGHT_MASK) - (header & WEIGHT_IS_NEGATIVE);
        int exponent = weight + 1 - (int)count;
        int64 digits = worth_of(words, count, 0) + worth_of(words, count, 1) +
                       worth_of(words, count, 2) + worth_of(words, count, 3);

        if (likely((header & FORM_MASK) == SHORT_FORM && digits < INT64CONST(1) << 53 &&
                   abs(exponent) < (int)lengthof(powers_of_base))) {
            double size = exponent <= 0 ? (double)digits / powers_of_base[-exponent]
                                        : (double)digits * powers_of_base[exponent];

            return header & NEGATIVE ? -size : size;
        }
    }
    return DatumGetFloat8(DirectFunctionCall1(numeric_float8_no_overflow, numeric));
}
