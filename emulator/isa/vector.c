/* Runs a row of the vector table: fetches and modifies its sources, applies the mode, and writes
 * the result to the active lanes. */
#include "rows.h"

#include <fenv.h>
#include <string.h>

#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
const uint32_t lane_bit[32] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                               FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

typedef Row Pair[2];

/* What a mode does with denormals. */
enum { KEEPS_INPUTS = 1, KEEPS_RESULTS = 2 };

static uint32_t shuffle_halves(uint32_t pair, unsigned halves)
{
    uint32_t low = pair >> (halves & 1 ? 16 : 0) & 0xffff, high = pair >> (halves & 2 ? 16 : 0);
    return (low | high << 16) ^ (halves & 4 ? 0x8000 : 0) ^ (halves & 8 ? 0x80000000 : 0);
}

VECTORISED void modify_source(const Operand *source, const uint32_t *from, uint32_t *to,
                              unsigned lanes)
{
    const size_t count = lanes & ~31U;
    unsigned bits = source->from_half ? 16 : type_bits(source->type);
    uint32_t sign = 1U << (bits - 1) % 32;
    uint32_t kept = source->absolute ? ~sign : UINT32_MAX, flipped = source->negated ? sign : 0;
    if (bits == 64) {
        ALL_LANES to[lane] = from[lane];
        from += MAX_LANES;
        to += MAX_LANES;
    }
    unsigned width = source->width ? source->width : 32, shift = source->shift;
    uint32_t field = low_bits(width), top = source->sign_extends ? field / 2 + 1 : 0;
    ALL_LANES to[lane] = ((((from[lane] >> shift & field) ^ top) - top) & kept) ^ flipped;
    if (source->from_half)
        ALL_LANES to[lane] = float_bits(from_half(to[lane]));
    for (size_t lane = 0; source->halves && lane < count; lane++)
        to[lane] = shuffle_halves(to[lane], source->halves);
}

INLINE void mask_to_row(uint32_t *row, uint64_t mask, unsigned lanes)
{
    for (unsigned first = 0; first < lanes; first += 32, row += 32) {
        uint32_t bits = mask >> first;
        INDEPENDENT for (size_t lane = 0; lane < 32; lane++) row[lane] =
            bits & lane_bit[lane] ? UINT32_MAX : 0;
    }
}

/* Returns the source's rows before its modifiers. Scalars are spread into `spare`. */
INLINE const uint32_t *fetch(const Wave *wave, const Operand *source, uint32_t *spare)
{
    if (source->kind == VECTOR)
        return wave->v[source->reg];
    if (source->kind == CONSTANT)
        return source->rows;
    if (source->type == MASK) {
        mask_to_row(spare, scalar_pair(wave, source->reg), wave->lanes);
        return spare;
    }
    fill_row(spare, wave->s[source->reg], wave->lanes);
    if (source->count > 1)
        fill_row(spare + MAX_LANES, wave->s[source->reg + 1], wave->lanes);
    return spare;
}

INLINE void fetch_all(const Wave *wave, const Part *part, Lanes *lanes, Pair *spare)
{
    for (unsigned n = 0; n < part->sources; n++) {
        const Operand *source = &part->source[n];
        lanes->in[n] = fetch(wave, source, spare[n][0]);
        if (source->modified) {
            modify_source(source, lanes->in[n], spare[n][0], wave->lanes);
            lanes->in[n] = spare[n][0];
        }
    }
}

INLINE void write_field(Wave *wave, const Operand *result, uint32_t *value)
{
    const size_t count = wave->lanes & ~31U;
    const uint32_t *old = wave->v[result->reg];
    unsigned shift = result->shift;
    uint32_t field = low_bits(result->width), kept = result->keeps_rest ? ~(field << shift) : 0;
    uint32_t top = result->sign_extends ? 1U << (result->width - 1) : 0;
    ALL_LANES value[lane] = (((value[lane] & field) ^ top) - top) << shift | (old[lane] & kept);
}

INLINE void write_result(Wave *wave, const Operand *result, uint32_t *value, uint64_t active)
{
    if (result->type == MASK) {
        uint64_t mask = row_to_mask(value, wave->lanes) & active;
        if (result->reg == SCC)
            wave->s[SCC] = mask;
        else
            set_lane_mask(wave, result->reg, mask);
    } else if (result->kind == SCALAR) {
        wave->s[result->reg] = value[0] & low_bits(type_bits(result->type));
    } else {
        if (result->width)
            write_field(wave, result, value);
        for (unsigned n = 0; n < result->count; n++)
            blend_row(wave->v[result->reg + n], value + n * MAX_LANES, active, wave->lanes);
    }
}

/* Returns the lanes that are still to be written. */
static uint64_t move_lanes(const LaneMap *map, const uint32_t *from, Row *to, unsigned rows,
                           uint64_t active)
{
    uint64_t readable = map->reads_inactive ? UINT64_MAX : active;
    uint64_t written = active & map->enabled;
    each_lane (lane, written) {
        int source = (int)map->from[lane];
        bool found = source >= 0 && readable >> source & 1;
        for (unsigned n = 0; n < rows; n++)
            to[n][lane] = found ? from[n * MAX_LANES + source] : 0;
        if (!found && !map->zero_fills)
            written &= ~(UINT64_C(1) << lane);
    }
    return written;
}

/* The two bits of a MODE field that apply to a type. */
static unsigned mode_field(const Wave *wave, unsigned single_field, Type type)
{
    return wave->s[MODE] >> (single_field + (type == F16 || type == F64 ? 2 : 0)) & 3;
}

VECTORISED static void flush_denormals(Type type, const uint32_t *from, uint32_t *to,
                                       unsigned lanes)
{
    const size_t count = lanes & ~31U;
    if (type == F16) {
        ALL_LANES to[lane] = flush_half(from[lane]);
    } else if (type == F64) {
        ALL_LANES
        {
            uint32_t high = from[lane + MAX_LANES];
            to[lane] = high & 0x7ff00000 ? from[lane] : 0;
            to[lane + MAX_LANES] = high & 0x7ff00000 ? high : high & 0x80000000;
        }
    } else {
        ALL_LANES to[lane] = flush_single(from[lane]);
    }
}

/* With FP16_OVFL, a half that overflows from finite sources is the largest finite one. */
static void saturate_halves(const Part *part, const Lanes *lanes)
{
    each_lane (lane, lanes->active) {
        bool overflowed = (lanes->out[lane] & 0x7fff) == 0x7c00;
        for (unsigned n = 0; n < part->sources; n++) {
            Type type = part->source[n].type;
            float source = type == F16 ? READ_F16(lanes->in[n]) : READ_F32(lanes->in[n]);
            /* The pole of a reciprocal or a logarithm is a true infinity. */
            if (type_is_float(type) && (isinf(source) || (source == 0 && part->sources == 1)))
                overflowed = false;
        }
        lanes->out[lane] -= overflowed;
    }
}

static void compute_in_mode(const Wave *wave, const Part *part, Lanes *lanes, Pair *spare)
{
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

    for (unsigned n = 0; n < part->sources; n++) {
        Type type = part->source[n].type;
        if (type_is_float(type) && !(mode_field(wave, MODE_DENORMAL_SINGLE, type) & KEEPS_INPUTS)) {
            flush_denormals(type, lanes->in[n], spare[n][0], wave->lanes);
            lanes->in[n] = spare[n][0];
        }
    }
    Type type = part->result.type;
    unsigned rounding = type_is_float(type) ? mode_field(wave, MODE_ROUND_SINGLE, type) : 0;
    if (rounding)
        fesetround(directions[rounding]);
    part->kernel(lanes);
    if (rounding)
        fesetround(FE_TONEAREST);
    if (type == F16 && wave->s[MODE] & MODE_HALF_SATURATES)
        saturate_halves(part, lanes);
    if (type_is_float(type) && !(mode_field(wave, MODE_DENORMAL_SINGLE, type) & KEEPS_RESULTS))
        flush_denormals(type, lanes->out, lanes->out, wave->lanes);
}

/* The output modifiers: a scale, which IEEE mode and denormals switch off, then a clamp to [0, 1]
 * that takes a NaN to 0. */
static void finish_floats(const Wave *wave, const VectorForm *form, Type type, uint32_t *out,
                          uint64_t active)
{
    bool keeps_nan = !(wave->s[MODE] & MODE_DX10_CLAMP);
    bool scales = form->scale != 1 && !(wave->s[MODE] & MODE_IEEE) &&
                  !(mode_field(wave, MODE_DENORMAL_SINGLE, type) & KEEPS_RESULTS);
    each_lane (lane, active) {
        double value = type == F64 ? READ_F64(out) : type == F16 ? READ_F16(out) : READ_F32(out);
        if (scales)
            value = value * form->scale + 0.0;
        if (form->clamps && !(keeps_nan && isnan(value)))
            value = value > 0 ? LEAST(value, 1) : 0;
        if (type == F64) {
            out[lane] = double_bits(value);
            out[lane + MAX_LANES] = double_bits(value) >> 32;
        } else {
            out[lane] = type == F16 ? to_half((float)value) : float_bits((float)value);
        }
    }
}

/* s_set_gpr_idx_on adds M0 to the registers of the operands that it names. */
static void add_index(Wave *wave, const Instruction *instruction, Part *part)
{
    for (unsigned n = 0; n < 4; n++) {
        Operand *operand = n == 3 ? &part->result : &part->source[n];
        if (operand->kind != VECTOR || !(wave->s[M0] >> (12 + n) & 1))
            continue;
        operand->reg += wave->s[M0] & 0xff;
        if (operand->reg >= VECTOR_REGISTERS)
            halt(wave, instruction, -1, RUN_FAULTED, "an index is outside its array of registers");
    }
}

/* All parts are computed before any is written. */
VECTORISED Instruction *run_vector(Wave *wave, Instruction *instruction)
{
    const VectorForm *form = &instruction->vector;
    const Part *parts = form->part;
    bool on_scalars = instruction->unit == UNIT_SCALAR;
    unsigned unusual = wave->unusual & form->sensitive_to;
    Pair spare[MAX_SOURCES], moved, out[2];
    Row carry;
    Part indexed;
    Lanes lanes;
    lanes.carry = carry;
    lanes.active = on_scalars ? 1 : active_lanes(wave);
    lanes.count = on_scalars ? 32 : wave->lanes;
    lanes.wave = wave;
    if (unusual & UNUSUAL_INDEXING && form->parts == 1) {
        indexed = parts[0];
        add_index(wave, instruction, &indexed);
        parts = &indexed;
    }
    uint64_t active = lanes.active;
    for (unsigned n = 0; n < form->parts; n++) {
        const Part *part = &parts[n];
        fetch_all(wave, part, &lanes, spare);
        if (form->map) {
            lanes.active = move_lanes(form->map, lanes.in[0], moved, part->source[0].count, active);
            lanes.in[0] = moved[0];
        }
        lanes.out = out[n][0];
        if (unusual)
            compute_in_mode(wave, part, &lanes, spare);
        else
            part->kernel(&lanes);
        if (form->clamps || form->scale != 1)
            finish_floats(wave, form, part->result.type, lanes.out, lanes.active);
    }
    for (unsigned n = 0; n < form->parts; n++)
        write_result(wave, &parts[n].result, out[n][0], lanes.active);
    if (form->carries && form->carry != SINK)
        set_lane_mask(wave, form->carry, row_to_mask(carry, wave->lanes) & lanes.active);
    if (form->writes_exec)
        set_lane_mask(wave, EXEC, scalar_pair(wave, parts[0].result.reg));
    return instruction->next;
}

/* For parts that write whole vector registers, with no modifier of the result, and of which none
 * reads what an earlier one wrote. */
VECTORISED Instruction *run_plain_vector(Wave *wave, Instruction *instruction)
{
    const VectorForm *form = &instruction->vector;
    if (wave->unusual & form->sensitive_to)
        return run_vector(wave, instruction);
    Pair spare[MAX_SOURCES], out;
    Lanes lanes;
    lanes.active = active_lanes(wave);
    lanes.count = wave->lanes;
    lanes.wave = wave;
    for (const Part *part = form->part; part < form->part + form->parts; part++) {
        fetch_all(wave, part, &lanes, spare);
        if (lanes.active == wave->all_lanes) {
            lanes.out = wave->v[part->result.reg];
            part->kernel(&lanes);
        } else if (lanes.active) {
            lanes.out = out[0];
            part->kernel(&lanes);
            for (unsigned n = 0; n < part->result.count; n++)
                blend_row(wave->v[part->result.reg + n], out[n], lanes.active, wave->lanes);
        }
    }
    return instruction->next;
}
