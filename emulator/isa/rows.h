/* The table of vector operations. A row names an instruction, gives the types of its result and
 * its sources, and says what one lane computes from the sources a, b, c and d:
 *
 *     FAST(v_add_u32, (U32, U32, U32), a + b)
 *
 * Encodings, modifiers, packed and dual forms, other names and the mode are vector.c's business.
 * A FAST row is computed for all lanes, in vector instructions, and must be harmless on garbage;
 * so is a WIDE one, which suits 64 bits. A SLOW one is for the active lanes only. The linker
 * gathers the rows of all files. */
#pragma once

#include "wave.h"

struct Lanes {
    uint32_t *out;
    const uint32_t *in[MAX_SOURCES];
    uint32_t *carry;
    uint64_t active;
    unsigned count;
    const Wave *wave;
};

typedef struct {
    const char *name;
    Kernel *kernel;
    bool carries;
    uint8_t result, source[MAX_SOURCES];
} VectorRow;

/* A MASK is held as all ones or zero in each lane. */
#define WORD_PAIR(row) ((row)[lane] | (uint64_t)(row)[lane + MAX_LANES] << 32)
#define READ_NONE(row) 0
#define READ_U8(row) ((row)[lane] & 0xff)
#define READ_U16(row) ((row)[lane] & 0xffff)
#define READ_I16(row) ((int32_t)((row)[lane] << 16) >> 16)
#define READ_F16(row) from_half((row)[lane])
#define READ_BF16(row) from_bfloat((row)[lane])
#define READ_U32(row) (row)[lane]
#define READ_I32(row) ((int32_t)(row)[lane])
#define READ_F32(row) as_float((row)[lane])
#define READ_F32Z(row) as_float(flush_single((row)[lane]))
#define READ_F16X2(row) (row)[lane]
#define READ_BF16X2(row) (row)[lane]
#define READ_U64(row) WORD_PAIR(row)
#define READ_I64(row) ((int64_t)WORD_PAIR(row))
#define READ_F64(row) as_double(WORD_PAIR(row))
#define READ_MASK(row) ((row)[lane] & 1)

#define BITS_U8(value) (uint32_t)(value)
#define BITS_U16(value) (uint32_t)(value)
#define BITS_I16(value) (uint32_t)(value)
#define BITS_F16(value) to_half(value)
#define BITS_BF16(value) to_bfloat(value)
#define BITS_U32(value) (uint32_t)(value)
#define BITS_I32(value) (uint32_t)(value)
#define BITS_F32(value) float_bits(value)
#define BITS_F32Z(value) flush_single(float_bits(value))
#define BITS_U64(value) (uint64_t)(value)
#define BITS_I64(value) (uint64_t)(value)
#define BITS_F64(value) double_bits(value)
#define BITS_MASK(value) ((value) ? UINT32_MAX : 0)

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

/* A result may be one of the sources, but lanes do not touch each other. */
#define ALL_LANES INDEPENDENT for (size_t lane = 0; lane < count; lane++)
#define ACTIVE_LANES each_lane (lane, lanes->active)
#define MAYBE_UNUSED __attribute__((unused))

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_ROW(name, attributes, loop, has_carry, value, R, A, B, C, D, ...)                   \
    attributes static void name(const Lanes *lanes)                                                \
    {                                                                                              \
        const Lanes at = *lanes;                                                                   \
        MAYBE_UNUSED const size_t count = at.count & ~31U;                                         \
        MAYBE_UNUSED const uint32_t mode = at.wave->s[MODE];                                       \
        loop                                                                                       \
        {                                                                                          \
            MAYBE_UNUSED const __auto_type a = READ_##A(at.in[0]);                                 \
            MAYBE_UNUSED const __auto_type b = READ_##B(at.in[1]);                                 \
            MAYBE_UNUSED const __auto_type c = READ_##C(at.in[2]);                                 \
            MAYBE_UNUSED const __auto_type d = READ_##D(at.in[3]);                                 \
            uint32_t carry = 0;                                                                    \
            const __auto_type bits = BITS_##R(value);                                              \
            at.out[lane] = (uint32_t)bits;                                                         \
            if (type_bits(R) == 64)                                                                \
                at.out[lane + MAX_LANES] = (uint64_t)bits >> 32;                                   \
            if (has_carry)                                                                         \
                at.carry[lane] = -carry;                                                           \
        }                                                                                          \
    }                                                                                              \
    REGISTER_ROW(name, has_carry, R, A, B, C, D)

/* Reading two lanes as one 64-bit word, and taking each in turn, spares the shuffles that joining
 * the halves of single lanes would need. All sources have 64 bits here. */
#define TWO_LANES(row) ((const uint64_t *)(row))[pair]
#define WIDE_U32(row) (odd ? TWO_LANES(row) >> 32 : TWO_LANES(row) & UINT32_MAX)
#define WIDE_U64(row)                                                                              \
    (WIDE_U32(row) |                                                                               \
     (odd ? TWO_LANES((row) + MAX_LANES) >> 32 << 32 : TWO_LANES((row) + MAX_LANES) << 32))
#define WIDE_I64(row) ((int64_t)WIDE_U64(row))
#define WIDE_F64(row) as_double(WIDE_U64(row))
#define WIDE_NONE(row) 0

#define DEFINE_WIDE_ROW(name, has_carry, value, R, A, B, C, ...)                                   \
    VECTORISED static void name(const Lanes *lanes)                                                \
    {                                                                                              \
        const Lanes at = *lanes;                                                                   \
        const size_t pairs = (at.count & ~31U) / 2;                                                \
        INDEPENDENT for (size_t pair = 0; pair < pairs; pair++)                                    \
        {                                                                                          \
            uint64_t bits[2], carries[2];                                                          \
            _Pragma("GCC unroll 2") for (int odd = 0; odd < 2; odd++)                              \
            {                                                                                      \
                MAYBE_UNUSED const __auto_type a = WIDE_##A(at.in[0]);                             \
                MAYBE_UNUSED const __auto_type b = WIDE_##B(at.in[1]);                             \
                MAYBE_UNUSED const __auto_type c = WIDE_##C(at.in[2]);                             \
                uint64_t carry = 0;                                                                \
                const __auto_type result = (value);                                                \
                bits[odd] = R == MASK ? (result ? UINT64_MAX : 0) : BITS_##R(result);              \
                carries[odd] = -carry;                                                             \
            }                                                                                      \
            ((uint64_t *)at.out)[pair] = (bits[0] & UINT32_MAX) | bits[1] << 32;                   \
            if (R != MASK)                                                                         \
                ((uint64_t *)(at.out + MAX_LANES))[pair] = bits[0] >> 32 | bits[1] >> 32 << 32;    \
            if (has_carry)                                                                         \
                ((uint64_t *)at.carry)[pair] = carries[0] >> 32 | carries[1] << 32;                \
        }                                                                                          \
    }                                                                                              \
    REGISTER_ROW(name, has_carry, R, A, B, C, NONE)

#define REGISTER_ROW(name, has_carry, R, A, B, C, D)                                               \
    static const VectorRow name##_row = {#name, name, has_carry, R, {A, B, C, D}};                 \
    __attribute__((used, section("vector_rows"))) static const VectorRow *const name##_entry =     \
        &name##_row
/* NOLINTEND(bugprone-macro-parentheses) */

#define PADDED(...) __VA_ARGS__, NONE, NONE, NONE, NONE
#define EXPAND_ROW(...) DEFINE_ROW(__VA_ARGS__)
#define FAST(name, types, value) EXPAND_ROW(name, VECTORISED, ALL_LANES, false, value, PADDED types)
#define SLOW(name, types, value) EXPAND_ROW(name, , ACTIVE_LANES, false, value, PADDED types)
#define EXPAND_WIDE_ROW(...) DEFINE_WIDE_ROW(__VA_ARGS__)
#define WIDE(name, types, value) EXPAND_WIDE_ROW(name, false, value, PADDED types)
/* These also set `carry` to 0 or 1. */
#define FAST_CARRY(name, types, value)                                                             \
    EXPAND_ROW(name, VECTORISED, ALL_LANES, true, value, PADDED types)
#define WIDE_CARRY(name, types, value) EXPAND_WIDE_ROW(name, true, value, PADDED types)
#define SLOW_CARRY(name, types, value) EXPAND_ROW(name, , ACTIVE_LANES, true, value, PADDED types)

#define LEAST(x, y) ((x) < (y) ? (x) : (y))
#define MOST(x, y) ((x) > (y) ? (x) : (y))

extern const uint32_t lane_bit[32];

/* Writes the lanes of `mask`. */
INLINE void blend_row(uint32_t *to, const uint32_t *from, uint64_t mask, unsigned lanes)
{
    for (unsigned first = 0; first < lanes; first += 32, to += 32, from += 32) {
        uint32_t bits = mask >> first;
        INDEPENDENT for (size_t lane = 0; lane < 32; lane++)
        {
            uint32_t chosen = bits & lane_bit[lane] ? UINT32_MAX : 0;
            to[lane] = (from[lane] & chosen) | (to[lane] & ~chosen);
        }
    }
}

INLINE void fill_row(uint32_t *row, uint32_t value, unsigned lanes)
{
    for (unsigned first = 0; first < lanes; first += 32, row += 32)
        for (size_t lane = 0; lane < 32; lane++)
            row[lane] = value;
}

/* Takes a row of all ones or zero in each lane. */
INLINE uint64_t row_to_mask(const uint32_t *row, unsigned lanes)
{
    uint64_t mask = 0;
    for (unsigned first = 0; first < lanes; first += 32, row += 32) {
        uint32_t bits = 0;
        _Pragma("GCC unroll 4") for (size_t lane = 0; lane < 32; lane++) bits |=
            row[lane] & lane_bit[lane];
        mask |= (uint64_t)bits << first;
    }
    return mask;
}

/* vector.c */
Action run_vector, run_plain_vector;
/* Applies a source's modifiers. `to` may be `from`. */
void modify_source(const Operand *source, const uint32_t *from, uint32_t *to, unsigned lanes);
