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
#define BASE 10000

#define MOST_DIGITS 4

// Each is exact, so one multiplication or division by it rounds correctly.
static const double powers_of_base[] = {1, 1e4, 1e8, 1e12, 1e16, 1e20};

static uint16 unaligned_word(const char* bytes, size_t index) {
    uint16 word;

    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

double numeric_as_double(Datum numeric) {
    const struct varlena* stored = (const struct varlena*)DatumGetPointer(numeric);

    if (!VARATT_IS_EXTERNAL(stored) && !VARATT_IS_COMPRESSED(stored)) {
        const char* words = VARDATA_ANY(stored);
        int count = (int)(VARSIZE_ANY_EXHDR(stored) / sizeof(uint16)) - 1;
        uint16 header = unaligned_word(words, 0);
        int weight = (header & WEIGHT_MASK) - (header & WEIGHT_IS_NEGATIVE);
        int exponent = weight - (count - 1);
        int64 digits = 0;

        for (int i = 1; i <= count && count <= MOST_DIGITS; i++) {
            digits = digits * BASE + unaligned_word(words, i);
        }
        if ((header & FORM_MASK) == SHORT_FORM && count <= MOST_DIGITS &&
            digits < INT64CONST(1) << 53 && abs(exponent) < (int)lengthof(powers_of_base)) {
            double size = exponent < 0 ? (double)digits / powers_of_base[-exponent]
                                       : (double)digits * powers_of_base[exponent];

            return header & NEGATIVE ? -size : size;
        }
    }
    return DatumGetFloat8(DirectFunctionCall1(numeric_float8_no_overflow, numeric));
}
