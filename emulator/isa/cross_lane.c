/* Instructions that move values between lanes, or pick a register by a number. */
#include "code.h"
#include "rows.h"
#include "text.h"

#include <string.h>

static uint32_t value_in(const Wave *wave, const Operand *operand, unsigned lane)
{
    return operand->kind == VECTOR ? wave->v[operand->reg][lane] : scalar32(wave, operand);
}

static Instruction *read_first_lane(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    uint64_t active = active_lanes(wave);
    wave->s[operand[0].reg] = value_in(wave, &operand[1], active ? trailing_zeros(active) : 0);
    return instruction->next;
}

static Instruction *read_lane(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    unsigned lane = scalar32(wave, &operand[2]) & (wave->lanes - 1);
    wave->s[operand[0].reg] = value_in(wave, &operand[1], lane);
    return instruction->next;
}

static Instruction *write_lane(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    unsigned lane = scalar32(wave, &operand[2]) & (wave->lanes - 1);
    wave->v[operand[0].reg][lane] = scalar32(wave, &operand[1]);
    return instruction->next;
}

/* Each active lane takes `data` from the lane that `from` names, or zero if that is not readable.
 */
VECTORISED static Instruction *pull(Wave *wave, Instruction *instruction, const Operand *data,
                                    const uint32_t *from, uint64_t readable)
{
    Row visible = {0}, result;
    const uint32_t *values = wave->v[data->reg];
    if (readable != wave->all_lanes) {
        blend_row(visible, values, readable, wave->lanes);
        values = visible;
    }
    const size_t count = wave->lanes & ~31U;
    ALL_LANES result[lane] = values[from[lane]];
    blend_row(wave->v[instruction->operand->reg], result, active_lanes(wave), wave->lanes);
    return instruction->next;
}

/* RDNA 3 permutes the halves of a 64-lane wavefront apart. */
VECTORISED static void addressed_lanes(const Wave *wave, const Instruction *instruction,
                                       uint32_t *lanes)
{
    const uint32_t *address = wave->v[instruction->operand[1].reg];
    uint32_t reach = wave->launch->target->generation == RDNA3 ? 31 : wave->lanes - 1;
    uint32_t offset = instruction->immediate;
    const size_t count = wave->lanes & ~31U;
    ALL_LANES lanes[lane] = ((address[lane] + offset) / 4 & reach) | ((uint32_t)lane & ~reach);
}

static Instruction *permute_backward(Wave *wave, Instruction *instruction)
{
    Row from;
    addressed_lanes(wave, instruction, from);
    return pull(wave, instruction, &instruction->operand[2], from, active_lanes(wave));
}

static Instruction *permute_backward_from_all(Wave *wave, Instruction *instruction)
{
    Row from;
    addressed_lanes(wave, instruction, from);
    return pull(wave, instruction, &instruction->operand[2], from, wave->all_lanes);
}

static Instruction *permute_forward(Wave *wave, Instruction *instruction)
{
    Row to, result = {0};
    addressed_lanes(wave, instruction, to);
    each_lane (lane, active_lanes(wave))
        result[to[lane]] = wave->v[instruction->operand[2].reg][lane];
    blend_row(wave->v[instruction->operand->reg], result, active_lanes(wave), wave->lanes);
    return instruction->next;
}

/* Within 32 lanes: a Fourier shuffle, a rotation, a pattern for quads, or and, or and xor. */
static unsigned swizzled_lane(unsigned lane, unsigned pattern)
{
    unsigned mask = pattern & 31, amount = pattern >> 5 & 31;
    if (pattern >= 0xe000)
        return reverse_bits(lane, 5) >> __builtin_popcount(mask) | (lane & mask);
    if (pattern >= 0xc000)
        return (lane & mask) | ((pattern & 0x400 ? lane - amount : lane + amount) & ~mask & 31);
    if (pattern >= 0x8000)
        return (lane & ~3U) | (pattern >> 2 * (lane & 3) & 3);
    return ((lane & mask) | amount) ^ pattern >> 10;
}

static Instruction *swizzle(Wave *wave, Instruction *instruction)
{
    return pull(wave, instruction, &instruction->operand[1], instruction->lane_table,
                active_lanes(wave));
}

static Instruction *swap_wave_halves(Wave *wave, Instruction *instruction)
{
    if (wave->lanes == 32)
        return instruction->next;
    Row from;
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        from[lane] = lane ^ 32;
    return pull(wave, instruction, &instruction->operand[1], from, wave->all_lanes);
}

enum { READS_INACTIVE = 1, ZERO_FILLS = 2, OTHER_ROW = 16 };

/* v_permlane16 and v_permlanex16, whose selectors are two scalars or, for _var, a vector. */
static Instruction *permute_rows(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    uint32_t options = instruction->immediate;
    uint64_t active = active_lanes(wave), readable = options & READS_INACTIVE ? UINT64_MAX : active;
    Row result = {0};
    each_lane (lane, active) {
        uint32_t selector = operand[2].kind == VECTOR
                                ? wave->v[operand[2].reg][lane]
                                : scalar32(wave, &operand[2 + lane / 8 % 2]) >> lane % 8 * 4;
        unsigned from = ((lane & ~15U) ^ (options & OTHER_ROW)) | (selector & 15);
        if (readable >> from & 1)
            result[lane] = wave->v[operand[1].reg][from];
        else if (!(options & ZERO_FILLS))
            result[lane] = wave->v[operand[0].reg][lane];
    }
    blend_row(wave->v[operand[0].reg], result, active, wave->lanes);
    return instruction->next;
}

/* `immediate` has a bit for each operand that M0 is added to. */
static Instruction *move_relative(Wave *wave, Instruction *instruction)
{
    const Operand *operand = instruction->operand;
    uint64_t to = operand[0].reg, from = operand[1].reg;
    to += instruction->immediate & 1 ? wave->s[M0] : 0;
    from += instruction->immediate & 2 ? wave->s[M0] : 0;
    if (to >= FIRST_AGPR || from >= FIRST_AGPR)
        halt(wave, instruction, -1, RUN_FAULTED, "an index is outside its array of registers");
    each_lane (lane, active_lanes(wave))
        wave->v[to][lane] =
            operand[1].kind == VECTOR ? wave->v[from][lane] : scalar32(wave, &operand[1]);
    return instruction->next;
}

static const struct {
    const char *names;
    Action *run;
    uint32_t immediate;
} rows[] = {
    {"v_readfirstlane_b32", read_first_lane, 0},
    {"v_readlane_b32", read_lane, 0},
    {"v_writelane_b32", write_lane, 0},
    {"ds_bpermute_b32", permute_backward, 0},
    {"ds_bpermute_fi_b32", permute_backward_from_all, 0},
    {"ds_permute_b32", permute_forward, 0},
    {"ds_swizzle_b32", swizzle, 0},
    {"v_permlane64_b32", swap_wave_halves, 0},
    {"v_permlane16_b32 v_permlane16_var_b32", permute_rows, 0},
    {"v_permlanex16_b32 v_permlanex16_var_b32", permute_rows, OTHER_ROW},
    {"v_movreld_b32", move_relative, 1},
    {"v_movrels_b32", move_relative, 2},
    {"v_movrelsd_b32", move_relative, 3},
};

Action *prepare_cross_lane(Text *text, Instruction *instruction)
{
    size_t n = 0;
    while (n < COUNT(rows) && !is_among(text->name, rows[n].names))
        n++;
    if (n == COUNT(rows))
        return NULL;
    instruction->operand[0] = as_result(text->argument, U32);
    for (unsigned i = 1; i < text->arguments; i++)
        instruction->operand[i] = as_source(&text->argument[i], U32);
    instruction->immediate = rows[n].immediate;
    instruction->unit = starts_with(text->name, "ds_") ? UNIT_LDS : UNIT_VECTOR;
    instruction->effect = rows[n].run == move_relative ? EFFECT_UNKNOWN : EFFECT_COMPUTES;
    if (take_flag(text, "offset"))
        instruction->immediate = text->words[0] & 0xffff;
    if (rows[n].run == permute_rows)
        instruction->immediate |= take_list(text, "op_sel", 1, 0) & (READS_INACTIVE | ZERO_FILLS);
    if (rows[n].run == swizzle) {
        uint32_t *table = code_allocate(instruction->code, sizeof(Row));
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            table[lane] = (lane & 32) | swizzled_lane(lane & 31, instruction->immediate);
        instruction->lane_table = table;
    }
    return rows[n].run;
}

typedef enum {
    QUAD_PERM,
    DPP8,
    ROW_SHL,
    ROW_SHR,
    ROW_ROR,
    WAVE_SHL,
    WAVE_SHR,
    WAVE_ROL,
    WAVE_ROR,
    ROW_MIRROR,
    ROW_HALF_MIRROR,
    ROW_BCAST,
    ROW_NEWBCAST,
    ROW_SHARE,
    ROW_XMASK,
    DPP_CONTROLS
} DppControl;

static const char *const dpp_names[DPP_CONTROLS] = {
    "quad_perm",       "dpp8",      "row_shl",      "row_shr",   "row_ror",
    "wave_shl",        "wave_shr",  "wave_rol",     "wave_ror",  "row_mirror",
    "row_half_mirror", "row_bcast", "row_newbcast", "row_share", "row_xmask"};

static int dpp_source(DppControl control, int n, int lane)
{
    int row = lane & ~15, place = lane & 15;
    switch (control) {
    case QUAD_PERM:
        return (lane & ~3) | (n >> 3 * (lane & 3) & 3);
    case DPP8:
        return (lane & ~7) | (n >> 3 * (lane & 7) & 7);
    case ROW_SHL:
        return place + n < 16 ? lane + n : -1;
    case ROW_SHR:
        return place >= n ? lane - n : -1;
    case ROW_ROR:
        return row | ((place - n) & 15);
    case WAVE_SHL:
        return lane < 63 ? lane + 1 : -1;
    case WAVE_SHR:
        return lane - 1;
    case WAVE_ROL:
        return (lane + 1) & 63;
    case WAVE_ROR:
        return (lane - 1) & 63;
    case ROW_MIRROR:
        return lane ^ 15;
    case ROW_HALF_MIRROR:
        return lane ^ 7;
    case ROW_BCAST:
        return n == 15 ? row - 1 : lane >= 32 ? 31 : -1;
    case ROW_XMASK:
        return lane ^ n;
    default:
        return row | n;
    }
}

LaneMap *take_lane_map(Text *text, Code *code)
{
    DppControl control = 0;
    while (control < DPP_CONTROLS && !take_flag(text, dpp_names[control]))
        control++;
    if (control == DPP_CONTROLS)
        return NULL;
    int amount = control <= DPP8 ? (int)take_list(text, dpp_names[control], 3, 0)
                                 : take_number(text, dpp_names[control], 0);
    int row_mask = take_number(text, "row_mask", 15),
        bank_mask = take_number(text, "bank_mask", 15);
    LaneMap *map = code_allocate(code, sizeof *map);
    map->zero_fills = take_flag(text, "bound_ctrl") || control == DPP8;
    map->reads_inactive = take_number(text, "fi", 0);
    for (int lane = 0; lane < MAX_LANES; lane++) {
        map->from[lane] = (int8_t)dpp_source(control, amount, lane);
        map->enabled |= (uint64_t)(row_mask >> lane / 16 & bank_mask >> lane / 4 % 4 & 1) << lane;
    }
    return map;
}
