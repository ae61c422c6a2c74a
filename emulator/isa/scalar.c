/* The scalar unit's integer operations. A row gives the types of the result and the sources a and
 * b, the result `r`, and what SCC becomes. `old` is the destination before. Floats use the vector
 * table. */
#include "rows.h"
#include "text.h"

#include <string.h>

typedef struct {
    const char *name;
    Action *run;
    uint8_t result, source[2];
    const char *meaning; /* to see whether it reads SCC */
    bool writes_scc;
} ScalarRow;

#define SCALAR_NONE(operand) 0
#define SCALAR_U16(operand) (scalar32(wave, operand) & 0xffff)
#define SCALAR_I16(operand) ((int32_t)(int16_t)scalar32(wave, operand))
#define SCALAR_U32(operand) scalar32(wave, operand)
#define SCALAR_I32(operand) ((int32_t)scalar32(wave, operand))
#define SCALAR_U64(operand) scalar64(wave, operand)
#define SCALAR_I64(operand) ((int64_t)scalar64(wave, operand))

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_SCALAR(name, value, sets_scc, new_scc, R, A, B, ...)                                \
    static Instruction *name(Wave *wave, Instruction *instruction)                                 \
    {                                                                                              \
        const Operand *operand = instruction->operand;                                             \
        MAYBE_UNUSED const __auto_type old = SCALAR_##R(&operand[0]);                              \
        MAYBE_UNUSED const __auto_type a = SCALAR_##A(&operand[1]);                                \
        MAYBE_UNUSED const __auto_type b = SCALAR_##B(&operand[2]);                                \
        MAYBE_UNUSED const uint32_t scc = wave->s[SCC];                                            \
        const __typeof__(old) r = (value);                                                         \
        if (type_bits(R) == 64)                                                                    \
            set_scalar_pair(wave, operand->reg, r);                                                \
        else if (R != NONE)                                                                        \
            wave->s[operand->reg] = r;                                                             \
        if (sets_scc)                                                                              \
            wave->s[SCC] = (new_scc) != 0;                                                         \
        return instruction->next;                                                                  \
    }                                                                                              \
    static const ScalarRow name##_row = {#name, name, R, {A, B}, #value, sets_scc};                \
    __attribute__((used, section("scalar_rows"))) static const ScalarRow *const name##_entry =     \
        &name##_row
/* NOLINTEND(bugprone-macro-parentheses) */

#define EXPAND_SCALAR(...) DEFINE_SCALAR(__VA_ARGS__)
#define KEEP_SCC(name, types, value) EXPAND_SCALAR(name, value, false, 0, PADDED types)
#define SET_SCC(name, types, value, flag) EXPAND_SCALAR(name, value, true, flag, PADDED types)
#define TEST(name, A, B, flag) SET_SCC(name, (NONE, A, B), 0, flag)

/* The width is in bits 16 to 22 of `field`. */
static uint64_t extract(uint64_t shifted, uint32_t field, bool is_signed)
{
    unsigned width = LEAST(field >> 16 & 127, 64);
    return is_signed ? (uint64_t)sign_extend(shifted, width) : shifted & low_bits(width);
}

/* Sets `width` bits of the result for each group of `group` bits that is not zero. */
static uint64_t spread(uint64_t bits, unsigned group, unsigned width)
{
    uint64_t result = 0;
    for (unsigned n = 0; n < 64 / MOST(group, width); n++)
        if (bits >> n * group & low_bits(group))
            result |= low_bits(width) << n * width;
    return result;
}

static uint32_t magnitude(uint32_t value)
{
    return value >> 31 ? -value : value;
}

/* clang-format off */
#define BITWISE(type, T, bits)                                                                     \
    KEEP_SCC(s_mov_##type, (T, T), a);                                                             \
    KEEP_SCC(s_cmov_##type, (T, T), scc ? a : old);                                                \
    KEEP_SCC(s_cselect_##type, (T, T, T), scc ? a : b);                                            \
    SET_SCC(s_not_##type, (T, T), ~a, r);                                                          \
    SET_SCC(s_and_##type, (T, T, T), a & b, r);                                                    \
    SET_SCC(s_or_##type, (T, T, T), a | b, r);                                                     \
    SET_SCC(s_xor_##type, (T, T, T), a ^ b, r);                                                    \
    SET_SCC(s_andn2_##type, (T, T, T), a & ~b, r);                                                 \
    SET_SCC(s_orn2_##type, (T, T, T), a | ~b, r);                                                  \
    SET_SCC(s_nand_##type, (T, T, T), ~(a & b), r);                                                \
    SET_SCC(s_nor_##type, (T, T, T), ~(a | b), r);                                                 \
    SET_SCC(s_xnor_##type, (T, T, T), ~(a ^ b), r);                                                \
    SET_SCC(s_lshl_##type, (T, T, U32), a << b % (bits), r);                                       \
    SET_SCC(s_lshr_##type, (T, T, U32), a >> b % (bits), r);                                       \
    SET_SCC(s_ashr_i##bits, (I##bits, I##bits, U32), a >> b % (bits), r);                          \
    SET_SCC(s_bfe_u##bits, (T, T, U32), extract(a >> b % (bits), b, false), r);                    \
    SET_SCC(s_bfe_i##bits, (I##bits, I##bits, U32), extract(a >> b % (bits), b, true), r);         \
    KEEP_SCC(s_bfm_##type, (T, U32, U32), low_bits(a % (bits)) << b % (bits));                     \
    KEEP_SCC(s_brev_##type, (T, T), reverse_bits(a, bits));                                        \
    SET_SCC(s_bcnt0_i32_##type, (U32, T), (bits) - __builtin_popcountll(a), r);                    \
    SET_SCC(s_bcnt1_i32_##type, (U32, T), __builtin_popcountll(a), r);                             \
    KEEP_SCC(s_ff0_i32_##type, (I32, T), trailing_zeros(~a));                                      \
    KEEP_SCC(s_ff1_i32_##type, (I32, T), trailing_zeros(a));                                       \
    KEEP_SCC(s_flbit_i32_##type, (I32, T), leading_zeros(a, bits));                                \
    KEEP_SCC(s_bitset0_##type, (T, U32), old & ~(UINT64_C(1) << a % (bits)));                      \
    KEEP_SCC(s_bitset1_##type, (T, U32), old | UINT64_C(1) << a % (bits));                         \
    TEST(s_bitcmp0_##type, T, U32, ~a >> b % (bits) & 1);                                          \
    TEST(s_bitcmp1_##type, T, U32, a >> b % (bits) & 1);                                           \
    SET_SCC(s_wqm_##type, (T, T), spread(a, 4, 4), r);                                             \
    SET_SCC(s_quadmask_##type, (T, T), spread(a, 4, 1), r)
BITWISE(b32, U32, 32);
BITWISE(b64, U64, 64);
KEEP_SCC(s_flbit_i32, (I32, I32), leading_zeros(a < 0 ? ~a : a, 32));
KEEP_SCC(s_flbit_i32_i64, (I32, I64), leading_zeros(a < 0 ? ~a : a, 64));
KEEP_SCC(s_bitreplicate_b64_b32, (U64, U32), spread(a, 1, 2));
KEEP_SCC(s_sext_i32_i8, (I32, U32), sign_extend(a, 8));
KEEP_SCC(s_sext_i32_i16, (I32, U32), sign_extend(a, 16));
KEEP_SCC(s_pack_ll_b32_b16, (U32, U32, U32), (a & 0xffff) | b << 16);
KEEP_SCC(s_pack_lh_b32_b16, (U32, U32, U32), (a & 0xffff) | (b & 0xffff0000));
KEEP_SCC(s_pack_hl_b32_b16, (U32, U32, U32), a >> 16 | b << 16);
KEEP_SCC(s_pack_hh_b32_b16, (U32, U32, U32), a >> 16 | (b & 0xffff0000));

/* SCC is the carry, or for signed types the overflow: the exact result is not the one kept. */
#define EXACT(name, types, value) SET_SCC(name, types, value, r != (value))
EXACT(s_add_u32, (U32, U32, U32), (int64_t)a + b);
EXACT(s_sub_u32, (U32, U32, U32), (int64_t)a - b);
EXACT(s_add_i32, (I32, I32, I32), (int64_t)a + b);
EXACT(s_sub_i32, (I32, I32, I32), (int64_t)a - b);
EXACT(s_addc_u32, (U32, U32, U32), (int64_t)a + b + scc);
EXACT(s_subb_u32, (U32, U32, U32), (int64_t)a - b - scc);
EXACT(s_addk_i32, (I32, I16), (int64_t)old + a);
EXACT(s_lshl1_add_u32, (U32, U32, U32), ((int64_t)a << 1) + b);
EXACT(s_lshl2_add_u32, (U32, U32, U32), ((int64_t)a << 2) + b);
EXACT(s_lshl3_add_u32, (U32, U32, U32), ((int64_t)a << 3) + b);
EXACT(s_lshl4_add_u32, (U32, U32, U32), ((int64_t)a << 4) + b);
KEEP_SCC(s_add_u64, (U64, U64, U64), a + b);
KEEP_SCC(s_sub_u64, (U64, U64, U64), a - b);
KEEP_SCC(s_mul_u64, (U64, U64, U64), a * b);
KEEP_SCC(s_mul_i32, (U32, U32, U32), a * b);
KEEP_SCC(s_mul_hi_u32, (U32, U32, U32), (uint64_t)a * b >> 32);
KEEP_SCC(s_mul_hi_i32, (I32, I32, I32), (int64_t)a * b >> 32);
KEEP_SCC(s_mulk_i32, (U32, I16), old * a);
KEEP_SCC(s_movk_i32, (I32, I16), a);
KEEP_SCC(s_cmovk_i32, (I32, I16), scc ? a : old);
SET_SCC(s_abs_i32, (U32, U32), magnitude(a), r);
SET_SCC(s_absdiff_i32, (U32, U32, U32), magnitude(a - b), r);
SET_SCC(s_min_u32, (U32, U32, U32), LEAST(a, b), a < b);
SET_SCC(s_min_i32, (I32, I32, I32), LEAST(a, b), a < b);
SET_SCC(s_max_u32, (U32, U32, U32), MOST(a, b), a >= b);
SET_SCC(s_max_i32, (I32, I32, I32), MOST(a, b), a >= b);

#define COMPARISONS(stem, type, A, B)                                                              \
    TEST(stem##_eq_##type, A, B, a == b);                                                          \
    TEST(stem##_lg_##type, A, B, a != b);                                                          \
    TEST(stem##_lt_##type, A, B, a < b);                                                           \
    TEST(stem##_le_##type, A, B, a <= b);                                                          \
    TEST(stem##_gt_##type, A, B, a > b);                                                           \
    TEST(stem##_ge_##type, A, B, a >= b)
COMPARISONS(s_cmp, u32, U32, U32);
COMPARISONS(s_cmp, i32, I32, I32);
COMPARISONS(s_cmpk, u32, U32, U16);
COMPARISONS(s_cmpk, i32, I32, I16);
TEST(s_cmp_eq_u64, U64, U64, a == b);
TEST(s_cmp_lg_u64, U64, U64, a != b);
/* clang-format on */

extern const ScalarRow *const __start_scalar_rows[], *const __stop_scalar_rows[];

static const ScalarRow *find_row(const char *name)
{
    for (const ScalarRow *const *row = __start_scalar_rows; row < __stop_scalar_rows; row++)
        if (strcmp((*row)->name, name) == 0)
            return *row;
    return NULL;
}

/* The operands are EXEC and the two sources of a row, then the register that gets a copy. */
INLINE Instruction *change_exec(Wave *wave, Instruction *instruction, bool saves)
{
    const Operand *copy = &instruction->operand[3];
    uint64_t before = scalar_pair(wave, EXEC);
    instruction->operation(wave, instruction);
    uint64_t kept = saves ? before : scalar_pair(wave, EXEC);
    wave->s[copy->reg] = kept;
    if (copy->count == 2)
        wave->s[copy->reg + 1] = kept >> 32;
    return instruction->next;
}

static Instruction *save_exec(Wave *wave, Instruction *instruction)
{
    return change_exec(wave, instruction, true);
}

static Instruction *write_exec(Wave *wave, Instruction *instruction)
{
    return change_exec(wave, instruction, false);
}

/* s_and_saveexec_b64 and its like are a row with EXEC as the destination and a source. */
static Action *prepare_exec_change(const Text *text, Instruction *instruction)
{
    char name[sizeof text->name];
    memcpy(name, text->name, sizeof name);
    bool saves = remove_part(name, "_saveexec");
    char *reversed = strstr(name, "n1_");
    if (reversed)
        reversed[1] = '2';
    const ScalarRow *row = saves || remove_part(name, "_wrexec") ? find_row(name) : NULL;
    if (!row)
        return NULL;
    Operand exec = {.kind = SCALAR, .reg = EXEC, .count = type_rows(row->result)};
    instruction->operand[0] = exec;
    instruction->operand[reversed ? 1 : 2] = exec;
    instruction->operand[reversed ? 2 : 1] = as_source(&text->argument[1], row->result);
    instruction->operand[3] = as_result(&text->argument[0], row->result);
    instruction->operation = row->run;
    instruction->effect = EFFECT_STEERS;
    return saves ? save_exec : write_exec;
}

/* `immediate` is the operand that M0 is added to. */
static Instruction *move_relative(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    uint64_t reg[2] = {operand[0].reg, operand[1].reg};
    reg[instruction->immediate] += wave->s[M0];
    if (reg[instruction->immediate] + operand->count > VCC)
        halt(wave, instruction, -1, RUN_FAULTED, "an index is outside its array of registers");
    uint64_t value = scalar_pair(wave, reg[1]) | operand[1].value;
    memcpy(&wave->s[reg[0]], &value, operand->count * sizeof *wave->s);
    return instruction->next;
}

Action *prepare_scalar(Text *text, Instruction *instruction)
{
    if (!starts_with(text->name, "s_"))
        return NULL;
    instruction->unit = UNIT_SCALAR;
    if (is_among(text->name, "s_movrels_b32 s_movrels_b64 s_movreld_b32 s_movreld_b64")) {
        Type type = strstr(text->name, "b64") ? U64 : U32;
        instruction->operand[0] = as_result(&text->argument[0], type);
        instruction->operand[1] = as_source(&text->argument[1], type);
        instruction->immediate = starts_with(text->name, "s_movrels");
        return move_relative;
    }
    const ScalarRow *row = find_row(text->name);
    if (!row)
        return prepare_exec_change(text, instruction);
    const Argument *next = text->argument;
    if (row->result != NONE)
        instruction->operand[0] = as_result(next++, row->result);
    for (unsigned n = 0; n < 2 && row->source[n] != NONE; n++)
        instruction->operand[n + 1] = as_source(next++, row->source[n]);
    if (strstr(row->meaning, "old"))
        instruction->operand[3] = instruction->operand[0];
    instruction->effect = EFFECT_COMPUTES;
    instruction->reads_scc = strstr(row->meaning, "scc");
    instruction->writes_scc = row->writes_scc;
    return next == text->argument + text->arguments ? row->run : NULL;
}
