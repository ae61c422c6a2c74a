/* Finds the row of a vector instruction, and turns its encoding (VOP3, SDWA, DPP, packed, dual,
 * true 16-bit registers) into operands that say which bits they mean. */
#include "code.h"
#include "rows.h"
#include "text.h"

#include <string.h>

extern const VectorRow *const __start_vector_rows[], *const __stop_vector_rows[];

static const VectorRow *find_row(const char *name, const char *suffix)
{
    size_t length = strlen(name);
    for (const VectorRow *const *row = __start_vector_rows; row < __stop_vector_rows; row++)
        if (strncmp((*row)->name, name, length) == 0 && strcmp((*row)->name + length, suffix) == 0)
            return *row;
    return NULL;
}

static bool is_cdna(const Text *text)
{
    return text->target->generation <= CDNA3;
}

static bool is_vop3p(const Text *text)
{
    return is_cdna(text) ? text->words[0] >> 23 == 0x1a7 : text->words[0] >> 24 == 0xcc;
}

static bool is_vop3(const Text *text)
{
    return text->words[0] >> 26 == (is_cdna(text) ? 0x34 : 0x35) && !is_vop3p(text);
}

static void select_bits(Operand *operand, unsigned width, unsigned index)
{
    operand->width = width;
    operand->shift = width * index;
}

/* A source that the text leaves out is VCC, or the destination of an accumulating form. */
static bool bind_operands(const Text *text, const VectorRow *row, VectorForm *form, Part *part)
{
    static const Argument vcc = {.operand = {.kind = SCALAR, .reg = VCC, .count = 2}};
    const Argument *next = text->argument, *end = next + text->arguments;
    part->kernel = row->kernel;
    if (row->result == MASK && text->arguments == 2)
        part->result =
            (Operand){.kind = SCALAR, .type = MASK, .reg = form->writes_exec ? EXEC : SCC};
    else
        part->result = as_result(next++, row->result);
    if (row->carries) {
        form->carries = true;
        form->carry = as_result(next++, MASK).reg;
    }
    for (unsigned n = 0; n < MAX_SOURCES && row->source[n] != NONE; n++) {
        const Argument *implied = row->source[n] == MASK ? &vcc : text->argument;
        part->source[part->sources++] = as_source(next < end ? next++ : implied, row->source[n]);
    }
    return next == end;
}

static void take_sdwa_selection(Text *text, const char *name, Operand *operand)
{
    const char *value = take_word(text, name);
    if (value && strcmp(value, "DWORD") != 0)
        select_bits(operand, starts_with(value, "BYTE") ? 8 : 16, value[strlen("BYTE_")] - '0');
}

static void take_sdwa(Text *text, Part *part)
{
    take_sdwa_selection(text, "dst_sel", &part->result);
    take_sdwa_selection(text, "src0_sel", &part->source[0]);
    take_sdwa_selection(text, "src1_sel", &part->source[1]);
    const char *unused = take_word(text, "dst_unused");
    if (unused) {
        part->result.keeps_rest = strcmp(unused, "UNUSED_PRESERVE") == 0;
        part->result.sign_extends = strcmp(unused, "UNUSED_SEXT") == 0;
    }
}

/* From the encoding, since older disassemblers drop op_sel from some instructions. */
static bool take_op_sel(Text *text, Part *part)
{
    unsigned op_sel = text->words[0] >> 11 & 15;
    take_word(text, "op_sel");
    take_word(text, "byte_sel");
    if (part->source[0].type == U8) {
        select_bits(&part->source[0], 8, (op_sel & 1) << 1 | (op_sel >> 1 & 1));
        return true;
    }
    if (part->result.type == U8) {
        select_bits(&part->result, 8, op_sel >> 2);
        return true;
    }
    for (unsigned n = 0; n < 4; n++) {
        Operand *operand = n == 3 ? &part->result : &part->source[n];
        if (!(op_sel >> n & 1) || operand->type == NONE)
            continue;
        if (type_bits(operand->type) != 16)
            return false;
        select_bits(operand, 16, 1);
    }
    /* The addend of v_fmac_f16 is the half that it writes. */
    if (part->sources == 3 && text->arguments == 3 && op_sel & 8)
        select_bits(&part->source[2], 16, 1);
    return true;
}

/* In a short encoding, v129 as a 16-bit operand is the high half of v1. */
static void find_high_halves(Part *part)
{
    for (unsigned n = 0; n <= part->sources; n++) {
        Operand *operand = n == part->sources ? &part->result : &part->source[n];
        if (operand->kind == VECTOR && type_bits(operand->type) == 16 && operand->reg >= 128) {
            operand->reg -= 128;
            select_bits(operand, 16, 1);
        }
    }
}

/* On CDNA, only what exists in VOP3 alone, and is not "legacy", keeps the rest of a register. */
static void narrow_result(const Text *text, Operand *result)
{
    enum { FIRST_VOP3_OPCODE = 0x1c0 };
    bool vop3_alone = is_vop3(text) && (text->words[0] >> 16 & 0x3ff) >= FIRST_VOP3_OPCODE;
    if (type_bits(result->type) >= 32)
        return;
    if (!result->width)
        result->width = type_bits(result->type);
    result->keeps_rest = !is_cdna(text) || (vop3_alone && !strstr(text->name, "legacy"));
}

typedef struct {
    unsigned select[2], negate[2]; /* a bit for each source, for the low and the high result */
} Packing;

static Packing take_packing(Text *text, unsigned usual_high)
{
    return (Packing){{take_list(text, "op_sel", 1, 0), take_list(text, "op_sel_hi", 1, usual_high)},
                     {take_list(text, "neg_lo", 1, 0), take_list(text, "neg_hi", 1, 0)}};
}

static void select_half(Operand *operand, bool high)
{
    if (type_bits(operand->type) == 16) {
        select_bits(operand, 16, high);
        operand->keeps_rest = true;
    } else if (operand->kind == CONSTANT) {
        operand->value >>= high ? 32 : 0;
    } else {
        operand->reg += high;
        operand->count = 1;
    }
}

/* A packed instruction is its plain one, twice. */
static void split_halves(Text *text, VectorForm *form)
{
    Packing packing = take_packing(text, 7);
    form->part[1] = form->part[0];
    form->parts = 2;
    for (unsigned half = 0; half < 2; half++) {
        Part *part = &form->part[half];
        select_half(&part->result, half);
        for (unsigned n = 0; n < part->sources; n++) {
            select_half(&part->source[n], packing.select[half] >> n & 1);
            part->source[n].negated = packing.negate[half] >> n & 1;
        }
    }
}

/* In v_fma_mix, op_sel_hi says which sources are halves, and op_sel which half. */
static void take_mixed_sources(Text *text, Part *part)
{
    Packing packing = take_packing(text, 0);
    for (unsigned n = 0; n < 3; n++) {
        if (packing.select[1] >> n & 1) {
            part->source[n] = as_source(&text->argument[n + 1], F16);
            part->source[n].type = F32;
            part->source[n].from_half = true;
            select_bits(&part->source[n], 16, packing.select[0] >> n & 1);
        }
    }
    if (part->result.type == F16) {
        select_bits(&part->result, 16, strstr(text->name, "mixhi") != NULL);
        part->result.keeps_rest = true;
    }
}

static bool take_dot_modifiers(Text *text, Part *part)
{
    Packing packing = take_packing(text, 7);
    if (part->sources == 4) {
        part->source[3] = (Operand){.kind = CONSTANT, .type = U32, .value = packing.negate[0]};
        return true;
    }
    if (part->source[2].type == F32 || part->source[2].type == F32Z)
        part->source[2].negated = packing.negate[0] & 4;
    for (unsigned n = 0; n < 2; n++) {
        Operand *source = &part->source[n];
        bool low = packing.select[0] >> n & 1, high = packing.select[1] >> n & 1;
        uint8_t negated = (packing.negate[0] >> n & 1) | (packing.negate[1] >> n & 1) << 1;
        if (!low && high && !negated)
            continue;
        if (source->type != F16X2 && source->type != BF16X2 && !strstr(text->name, "dot2"))
            return false;
        source->halves = SHUFFLED | low | high << 1 | negated << 2;
    }
    return true;
}

/* v_swap and v_pk_mov are two moves. */
static bool bind_moves(Text *text, VectorForm *form)
{
    const VectorRow *row = find_row(strstr(text->name, "b16") ? "v_mov_b16" : "v_mov_b32", "");
    bool swaps = starts_with(text->name, "v_swap");
    Packing packing = take_packing(text, 0);
    form->parts = 2;
    for (unsigned n = 0; n < 2; n++) {
        Part *part = &form->part[n];
        *part = (Part){row->kernel,
                       1,
                       as_result(&text->argument[swaps ? n : 0], row->result),
                       {as_source(&text->argument[swaps ? 1 - n : 1 + n], row->result)}};
        narrow_result(text, &part->result);
        if (!swaps) {
            select_half(&part->result, n);
            select_half(&part->source[0], packing.select[0] >> n & 1);
        }
    }
    return !packing.negate[0] && !packing.negate[1];
}

/* Returns NULL unless a row has the meaning, with its clamp if that is not a float's. */
static const VectorRow *row_for(Text *text, VectorForm *form, bool packed)
{
    char name[sizeof text->name + 1];
    snprintf(name, sizeof name, "v%s", text->name + 1);
    if (packed)
        remove_part(name, "_pk");
    if (starts_with(name, "v_s_"))
        remove_part(name, "_s");
    if (strstr(name, "_legacy_") && !strstr(name, "f32"))
        remove_part(name, "_legacy");
    if (starts_with(name, "v_cmpx_"))
        form->writes_exec = remove_part(name, "x");
    if (starts_with(name, "v_cmp_f_") || starts_with(name, "v_cmp_t"))
        name[strlen("v_cmp_f")] = '\0';
    if (starts_with(name, "v_fma_mix"))
        snprintf(name, sizeof name, "%s", strstr(name, "f32") ? "v_fma_f32" : "v_fma_mixlo_f16");
    if (strcmp(name, "v_cvt_hi_f32_f16") == 0) {
        remove_part(name, "_hi");
        select_bits(&text->argument[1].operand, 16, 1);
    }
    const VectorRow *row = text->target->generation == CDNA2 ? find_row(name, "_flush") : NULL;
    row = row ? row : find_row(name, "");
    if (!row || !take_flag(text, "clamp"))
        return row;
    form->clamps = type_is_float(row->result);
    /* A conversion to an integer saturates anyway. */
    return form->clamps || type_is_float(row->source[0]) ? row : find_row(name, "_clamp");
}

static bool bind_part(Text *text, VectorForm *form)
{
    bool packed = starts_with(text->name, "v_pk_");
    const VectorRow *row = row_for(text, form, packed);
    Part *part = &form->part[form->parts++];
    if (!row || !bind_operands(text, row, form, part))
        return false;
    if (packed) {
        split_halves(text, form);
    } else if (starts_with(text->name, "v_fma_mix")) {
        take_mixed_sources(text, part);
    } else if (is_vop3p(text)) {
        return take_dot_modifiers(text, part);
    } else {
        if (is_vop3(text) && !row->carries && !take_op_sel(text, part))
            return false;
        if (!is_cdna(text) && text->words[0] >> 31 == 0)
            find_high_halves(part);
        narrow_result(text, &part->result);
        take_sdwa(text, part);
    }
    return true;
}

static unsigned sensitivity(Type type)
{
    if (!type_is_float(type))
        return 0;
    return type == F16 || type == F64 ? UNUSUAL_DOUBLE : UNUSUAL_SINGLE;
}

/* Leaves `modified` clear where the row ignores the other bits anyway, and works out constants. */
static void settle_source(Operand *source, Code *code)
{
    bool selects = source->shift || (source->width && source->width < type_bits(source->type));
    source->modified =
        selects || source->absolute || source->negated || source->from_half || source->halves;
    if (source->kind != CONSTANT)
        return;
    Row rows[2];
    bool is_mask = source->type == MASK;
    for (unsigned lane = 0; lane < MAX_LANES; lane++) {
        rows[0][lane] = is_mask ? -(source->value >> lane & 1) : source->value;
        rows[1][lane] = source->value >> 32;
    }
    if (source->modified)
        modify_source(source, rows[0], rows[0], MAX_LANES);
    source->modified = false;
    source->rows = code_constant(code, rows);
}

static bool overlaps(const Operand *a, const Operand *b)
{
    return a->kind == b->kind && a->reg < b->reg + b->count && b->reg < a->reg + a->count;
}

static bool is_plain(const VectorForm *form)
{
    if (form->map || form->carries || form->clamps || form->scale != 1)
        return false;
    for (const Part *part = form->part; part < form->part + form->parts; part++)
        if (part->result.kind != VECTOR || part->result.width)
            return false;
    for (unsigned n = 0; n < form->part[1].sources; n++)
        if (overlaps(&form->part[0].result, &form->part[1].source[n]))
            return false;
    return true;
}

Action *prepare_vector(Text *text, Instruction *instruction)
{
    VectorForm *form = &instruction->vector;
    bool on_scalars = starts_with(text->name, "s_") || starts_with(text->name, "v_s_");
    if (!starts_with(text->name, "v_") && !(on_scalars && strstr(text->name, "_f")))
        return NULL;
    if (is_among(text->name, "v_swap_b32 v_swap_b16 v_pk_mov_b32")) {
        if (!bind_moves(text, form))
            return NULL;
    } else if (!bind_part(text, form) || (text->second && !bind_part(text->second, form))) {
        return NULL;
    }
    form->scale = 1;
    if (type_is_float(form->part[0].result.type))
        form->scale = (float)take_number(text, "mul", 1) / (float)take_number(text, "div", 1);
    form->map = take_lane_map(text, instruction->code);
    for (Part *part = form->part; part < form->part + form->parts; part++) {
        form->sensitive_to |= sensitivity(part->result.type);
        for (unsigned n = 0; n < part->sources; n++) {
            form->sensitive_to |= sensitivity(part->source[n].type);
            settle_source(&part->source[n], instruction->code);
        }
    }
    /* Dot products and classes see denormals whatever the mode. */
    if (strstr(text->name, "_class_") || starts_with(text->name, "v_dot"))
        form->sensitive_to = 0;
    form->sensitive_to |= UNUSUAL_INDEXING;
    instruction->unit = on_scalars ? UNIT_SCALAR : UNIT_VECTOR;
    instruction->effect = EFFECT_VECTOR;
    return is_plain(form) ? run_plain_vector : run_vector;
}
