/* Atomic operations, and the kinds of memory on which AMD's hardware would drop them. */
#include "memory.h"
#include "rows.h"

#include <string.h>

typedef uint64_t Update(uint64_t old, uint64_t a, uint64_t b, Type type);

struct AtomicRow {
    const char *names;
    Update *update;
    unsigned operands;
    bool crosses_pcie; /* as an integer operation */
};

static double real_of(uint64_t bits, Type type)
{
    return type == F64 ? as_double(bits) : as_float(bits);
}

static uint64_t add(uint64_t old, uint64_t a, Type type)
{
    if (type == F32)
        return float_bits(as_float(old) + as_float(a));
    if (type == F64)
        return double_bits(as_double(old) + as_double(a));
    if (type == F16X2)
        return to_half(from_half(old) + from_half(a)) |
               to_half(from_half(old >> 16) + from_half(a >> 16)) << 16;
    if (type == BF16X2)
        return to_bfloat(from_bfloat(old) + from_bfloat(a)) |
               to_bfloat(from_bfloat(old >> 16) + from_bfloat(a >> 16)) << 16;
    return old + a;
}

/* A NaN loses, and -0 is below +0. */
static uint64_t pick(uint64_t old, uint64_t a, Type type, bool least)
{
    bool is_less = a < old;
    if (type == I32 || type == I64)
        is_less = sign_extend(a, type_bits(type)) < sign_extend(old, type_bits(type));
    if (type_is_float(type)) {
        double x = real_of(a, type), y = real_of(old, type);
        if (isnan(x) || isnan(y))
            return isnan(x) ? old : a;
        is_less = x == y ? a > old : x < y;
    }
    return is_less == least ? a : old;
}

static bool equals(uint64_t old, uint64_t a, Type type)
{
    return type_is_float(type) ? real_of(old, type) == real_of(a, type) : old == a;
}

/* clang-format off */
#define ATOMICS(X)                                                                                 \
    X(swap, "swap wrxchg storexchg", 1, true, a)                                                   \
    X(swap_if_b, "cmpswap cmpstore", 2, true, equals(old, b, type) ? a : old)                      \
    X(swap_if_a, "cmpst", 2, true, equals(old, a, type) ? b : old)                                 \
    X(add, "add", 1, true, add(old, a, type))                                                      \
    X(subtract, "sub", 1, false, old - a)                                                          \
    X(subtract_from, "rsub", 1, false, a - old)                                                    \
    X(subtract_to_zero, "csub sub_clamp", 1, false, old < a ? 0 : old - a)                         \
    X(subtract_if_able, "cond_sub", 1, false, old < a ? old : old - a)                             \
    X(wrap, "wrap", 2, false, old < a ? old + b : old - a)                                         \
    X(increment, "inc", 1, false, old >= a ? 0 : old + 1)                                          \
    X(decrement, "dec", 1, false, old == 0 || old > a ? a : old - 1)                               \
    X(least, "min", 1, false, pick(old, a, type, true))                                            \
    X(most, "max", 1, false, pick(old, a, type, false))                                            \
    X(and, "and", 1, false, old & a)                                                               \
    X(or, "or", 1, false, old | a)                                                                 \
    X(xor, "xor", 1, false, old ^ a)                                                               \
    X(mask_or, "mskor", 2, false, (old & ~a) | b)

#define AS_FUNCTION(id, names, operands, crosses_pcie, value)                                      \
    static uint64_t update_##id(MAYBE_UNUSED uint64_t old, uint64_t a, MAYBE_UNUSED uint64_t b,    \
                                MAYBE_UNUSED Type type)                                            \
    {                                                                                              \
        return value;                                                                              \
    }
#define AS_ROW(id, names, operands, crosses_pcie, value) {names, update_##id, operands, crosses_pcie},
ATOMICS(AS_FUNCTION)
static const AtomicRow rows[] = {ATOMICS(AS_ROW)};
/* clang-format on */

const AtomicRow *find_atomic(const char *name, unsigned *operands)
{
    for (const AtomicRow *row = rows; row < rows + COUNT(rows); row++) {
        if (is_among(name, row->names)) {
            *operands = row->operands;
            return row;
        }
    }
    return NULL;
}

/* From ROCm's "Hardware atomics operation support". CDNA 2 and RDNA 3 send atomics on fine-grained
 * memory past the L2 cache, which alone computes with floats; later GPUs do that only for the
 * scope of the system. PCIe carries integer additions, swaps and compare-and-swaps, and no more. */
static void check_support(Wave *wave, const Instruction *instruction, unsigned lane,
                          MemoryKind kind)
{
    const MemoryForm *form = &instruction->memory;
    const Target *target = wave->launch->target;
    bool always_bypasses = target->generation == CDNA2 || target->generation == RDNA3;
    bool is_float = type_is_float(form->type) || form->type == F16X2 || form->type == BF16X2;
    if (kind == MEMORY_DEVICE_FINE && is_float && always_bypasses)
        halt(wave, instruction, (int)lane, RUN_FAULTED,
             "a floating-point atomic on fine-grained device memory, where on %s it does nothing",
             target->name);
    if (kind == MEMORY_HOST_FINE && (is_float || !form->atomic->crosses_pcie) &&
        (always_bypasses || form->system_scope))
        halt(wave, instruction, (int)lane, RUN_FAULTED,
             "an atomic that PCIe does not carry, on pinned or managed host memory, where on %s it "
             "does nothing",
             target->name);
}

static uint64_t operand_of(const Wave *wave, const Operand *data, unsigned lane)
{
    const uint32_t *row = wave->v[data->reg];
    return data->count == 2 ? WORD_PAIR(row) : row[lane];
}

static bool replace(uint8_t *pointer, unsigned bytes, uint64_t *expected, uint64_t wanted)
{
    if (bytes == 8)
        return atomic_compare_exchange_strong((_Atomic uint64_t *)pointer, expected, wanted);
    uint32_t seen = *expected;
    bool replaced = atomic_compare_exchange_strong((_Atomic uint32_t *)pointer, &seen, wanted);
    *expected = seen;
    return replaced;
}

/* Returns the old value. Only this thread sees a group's LDS and stacks. */
static uint64_t update(Wave *wave, const MemoryForm *form, Place place, uint64_t a, uint64_t b)
{
    bool flushes = place.region && form->type == F32 && wave->launch->target->generation == CDNA2;
    uint64_t old =
        form->bytes == 8 ? *(_Atomic uint64_t *)place.pointer : *(_Atomic uint32_t *)place.pointer;
    uint64_t wanted;
    do {
        wanted = flushes ? flush_single(add(flush_single(old), flush_single(a), F32))
                         : form->atomic->update(old, a, b, form->type) & low_bits(8 * form->bytes);
    } while (place.region && !replace(place.pointer, form->bytes, &old, wanted));
    if (!place.region && form->bytes == 8)
        *(uint64_t *)place.pointer = wanted;
    else if (!place.region)
        *(uint32_t *)place.pointer = wanted;
    wave->changed_memory |= wanted != old;
    return old;
}

Instruction *run_atomic(Wave *wave, Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    each_lane (lane, active_lanes(wave)) {
        Place place = locate(wave, instruction, lane, UPDATES, form->offset[0], form->bytes);
        if ((uintptr_t)place.pointer & (form->bytes - 1))
            halt(wave, instruction, (int)lane, RUN_FAULTED,
                 "an atomic of %u bytes at an address that is no multiple of that", form->bytes);
        if (place.region)
            check_support(wave, instruction, lane, place.region->kind);
        uint64_t a = operand_of(wave, &form->data[0], lane);
        uint64_t b = operand_of(wave, &form->data[1], lane);
        uint64_t old = place.pointer ? update(wave, form, place, a, b) : 0;
        for (unsigned n = 0; n < form->result.count; n++)
            wave->v[form->result.reg + n][lane] = old >> 32 * n;
    }
    return instruction->next;
}

/* ds_append and ds_consume move a counter in LDS by the number of active lanes. */
static Instruction *count_lanes(Wave *wave, Instruction *instruction, int direction)
{
    uint64_t active = active_lanes(wave);
    if (!active)
        return instruction->next;
    const MemoryForm *form = &instruction->memory;
    Place place = locate(wave, instruction, trailing_zeros(active), UPDATES, form->offset[0], 4);
    uint32_t old;
    memcpy(&old, place.pointer, sizeof old);
    memcpy(place.pointer, &(uint32_t){old + direction * __builtin_popcountll(active)}, sizeof old);
    each_lane (lane, active)
        wave->v[form->result.reg][lane] = old;
    wave->changed_memory = true;
    return instruction->next;
}

Instruction *run_append(Wave *wave, Instruction *instruction)
{
    return count_lanes(wave, instruction, 1);
}

Instruction *run_consume(Wave *wave, Instruction *instruction)
{
    return count_lanes(wave, instruction, -1);
}
