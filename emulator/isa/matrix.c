/* MFMA and WMMA: D = A B + C, with the matrices spread over the lanes as in AMD's manuals. AMD
 * does not say how the products of small floats are summed; here they are summed as doubles and
 * rounded once. Floats and doubles are a chain of fused multiply-adds. */
#include "rows.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    OF_F64,
    OF_F32,
    OF_XF32,
    OF_F16,
    OF_BF16,
    OF_FP8,
    OF_BF8,
    OF_I32,
    OF_I8,
    OF_U8,
    OF_I4,
    OF_U4,
    FORMATS
} Format;

static const struct {
    const char *name;
    unsigned bits;
} formats[FORMATS] = {{"f64", 64},  {"f32", 32}, {"xf32", 32}, {"f16", 16},
                      {"bf16", 16}, {"fp8", 8},  {"bf8", 8},   {"i32", 32},
                      {"i8", 8},    {"iu8", 8},  {"i4", 4},    {"iu4", 4}};

enum { MAX_ELEMENTS = 32 };
typedef double Elements[MAX_LANES] __attribute__((aligned(32)));

INLINE void decode_row(double *to, const uint32_t *row, unsigned shift, Format format,
                       const Wave *wave)
{
    const size_t count = wave->lanes & ~31U;
    Generation generation = wave->launch->target->generation;
    unsigned bits = formats[format].bits;
    /* CDNA 2 multiplies halves and bfloats without denormals. */
    uint32_t exponent = generation != CDNA2 ? UINT32_MAX : format == OF_F16 ? 0x7c00 : 0x7f80;
    if (format == OF_F64)
        ALL_LANES to[lane] = READ_F64(row);
    else if (format == OF_F32 || format == OF_XF32)
        ALL_LANES to[lane] = as_float(row[lane] & (format == OF_F32 ? UINT32_MAX : 0xffffe000));
    else if (format == OF_F16)
        ALL_LANES to[lane] = from_half(row[lane] >> shift & exponent ? row[lane] >> shift : 0);
    else if (format == OF_BF16)
        ALL_LANES to[lane] = from_bfloat(row[lane] >> shift & exponent ? row[lane] >> shift : 0);
    else if (format == OF_FP8 || format == OF_BF8)
        for (size_t lane = 0; lane < count; lane++)
            to[lane] =
                from_byte_float(row[lane] >> shift, (format == OF_FP8 ? E4M3 : E5M2) +
                                                        (generation == CDNA3 ? E4M3_FNUZ : 0));
    else if (format == OF_U8 || format == OF_U4)
        ALL_LANES to[lane] = (int32_t)(row[lane] << (32 - bits - shift) >> (32 - bits));
    else
        ALL_LANES to[lane] = (int32_t)(row[lane] << (32 - bits - shift)) >> (32 - bits);
}

/* Gives element e of every lane in to[e]. Elements are `pitch` bits apart, from bit `first`. */
VECTORISED static void unpack(const Wave *wave, const Operand *operand, Format format,
                              unsigned elements, unsigned first, unsigned pitch, Elements *to)
{
    Row constant[2];
    if (operand->kind != VECTOR) {
        fill_row(constant[0], scalar64(wave, operand), MAX_LANES);
        fill_row(constant[1], scalar64(wave, operand) >> 32, MAX_LANES);
    }
    for (unsigned e = 0, bit = first; e < elements; e++, bit += pitch) {
        if (operand->kind == VECTOR)
            decode_row(to[e], wave->v[operand->reg + bit / 32], bit % 32, format, wave);
        else
            decode_row(to[e], constant[0], 0, format, wave);
    }
}

VECTORISED static void pack(Wave *wave, const MatrixForm *form, unsigned elements, unsigned first,
                            unsigned pitch, Elements *from)
{
    const size_t count = wave->lanes & ~31U;
    for (unsigned e = 0, bit = first; e < elements; e++, bit += pitch) {
        uint32_t *row = wave->v[form->result.reg + bit / 32], shift = bit % 32;
        const double *sums = from[e];
        if (form->sum == OF_F32)
            ALL_LANES row[lane] = float_bits((float)sums[lane]);
        for (size_t lane = 0; form->sum != OF_F32 && lane < count; lane++) {
            if (form->sum == OF_F64) {
                row[lane] = double_bits(sums[lane]);
                row[lane + MAX_LANES] = double_bits(sums[lane]) >> 32;
            } else if (form->sum == OF_I32) {
                int64_t sum = (int64_t)sums[lane];
                row[lane] = form->clamps ? bounded(sum, INT32_MIN, INT32_MAX) : sum;
            } else {
                float sum = round_to_odd(sums[lane]);
                uint32_t half = form->sum == OF_F16 ? to_half(sum) : to_bfloat(sum);
                row[lane] = (row[lane] & ~(0xffffU << shift)) | half << shift;
            }
        }
    }
}

/* `even` and `odd` say which elements change sign. */
static void negate(Elements *values, unsigned elements, bool even, bool odd)
{
    for (unsigned e = 0; e < elements; e++)
        for (unsigned lane = 0; (e % 2 ? odd : even) && lane < MAX_LANES; lane++)
            values[e][lane] = -values[e][lane];
}

/* Spreads half as many values over `elements`, from the last so that none is overwritten. */
static void make_dense(const Wave *wave, const MatrixForm *form, Elements *values,
                       unsigned elements)
{
    for (unsigned lane = 0; lane < wave->lanes; lane++) {
        uint32_t indices = wave->v[form->indices.reg][lane] >> form->index_set * elements % 32;
        for (unsigned quad = elements / 4; quad-- > 0;) {
            double four[4] = {0};
            for (unsigned e = 2 * quad; e < 2 * quad + 2; e++)
                four[indices >> 2 * e & 3] += values[e][lane];
            for (unsigned e = 0; e < 4; e++)
                values[4 * quad + e][lane] = four[e];
        }
    }
}

/* blgp gives B from other lanes. */
static void apply_lane_pattern(Elements *values, unsigned elements, unsigned pattern)
{
    for (unsigned e = 0; e < elements; e++) {
        Elements old;
        memcpy(old, values[e], sizeof old);
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            unsigned from = pattern <= 2   ? lane % 32 + 32 * (pattern - 1)
                            : pattern == 3 ? (lane + 16) % 64
                                           : lane % 16 + 16 * (pattern - 4);
            values[e][lane] = old[from];
        }
    }
}

/* For element e of the result in a group of `size` lanes: the lane where its row of A starts, and
 * the one where its block of B does. Further parts of k follow size * blocks lanes later. */
INLINE void find_factors(const Wave *wave, const MatrixForm *form, unsigned e, unsigned group,
                         unsigned *a_lane, unsigned *b_lane)
{
    Generation generation = wave->launch->target->generation;
    unsigned size = form->size, groups = wave->lanes / size, row, block = 0;
    if (generation == RDNA3) {
        *a_lane = group * size + e * groups + group;
        *b_lane = group * size;
        return;
    }
    if (generation == RDNA4) {
        row = group % 2 * 8 + group / 2 * 4 + e;
    } else if (form->sum == OF_F64 && size == 4) {
        row = group / 4;
        block = group % 4;
    } else {
        unsigned run = form->sum == OF_F64 ? 1 : 4;
        unsigned place = (e / run * groups + group) * run + e % run;
        row = place % size;
        block = place / size;
    }
    *a_lane = ((block >> form->broadcast << form->broadcast) + form->chosen_block) * size + row;
    *b_lane = block * size;
}

/* With a constant `size`, a row of the result stays in vector registers. */
INLINE void accumulate(double *sums, const double *a, const double *b, const MatrixForm *form,
                       unsigned per_lane, size_t size)
{
    double row[32];
    memcpy(row, sums, size * sizeof *row);
    for (unsigned k = 0; k < form->depth; k += per_lane) {
        for (unsigned e = 0; e < per_lane; e++) {
            double factor = a[e * MAX_LANES];
            const double *others = &b[e * MAX_LANES];
            if (form->element[0] == OF_F32)
                for (size_t j = 0; j < size; j++)
                    row[j] = fmaf((float)factor, (float)others[j], (float)row[j]);
            else
                for (size_t j = 0; j < size; j++)
                    row[j] = fma(factor, others[j], row[j]);
        }
        a += size * form->blocks;
        b += size * form->blocks;
    }
    memcpy(sums, row, size * sizeof *row);
}

VECTORISED static void multiply(const Wave *wave, const MatrixForm *form, Elements *a, Elements *b,
                                Elements *sums, unsigned per_lane, unsigned results)
{
    unsigned size = form->size, a_lane, b_lane;
    for (unsigned e = 0; e < results; e++) {
        for (unsigned group = 0; group * size < wave->lanes; group++) {
            find_factors(wave, form, e, group, &a_lane, &b_lane);
            double *row = &sums[e][group * size];
            if (size == 4)
                accumulate(row, &a[0][a_lane], &b[0][b_lane], form, per_lane, 4);
            else if (size == 16)
                accumulate(row, &a[0][a_lane], &b[0][b_lane], form, per_lane, 16);
            else
                accumulate(row, &a[0][a_lane], &b[0][b_lane], form, per_lane, 32);
        }
    }
}

/* MFMA ignores EXEC: it reads and writes all lanes. */
static Instruction *run_matrix(Wave *wave, Instruction *instruction)
{
    const MatrixForm *form = &instruction->matrix;
    Generation generation = wave->launch->target->generation;
    if (generation >= RDNA3 && active_lanes(wave) != wave->all_lanes) {
        if (!active_lanes(wave))
            return instruction->next;
        halt(wave, instruction, -1, RUN_UNMODELLED, "WMMA with inactive lanes is not modelled");
    }
    bool is_sparse = form->indices.kind == VECTOR;
    if (is_sparse && generation == RDNA4 && wave->lanes == 64)
        halt(wave, instruction, -1, RUN_UNMODELLED, "SWMMAC on 64 lanes is not modelled");
    /* On RDNA 3 each lane has a whole row of A and column of B, and a result has a register. */
    unsigned share = form->size * form->blocks;
    unsigned per_lane = generation == RDNA3 ? form->depth : form->depth * share / wave->lanes;
    per_lane = MOST(per_lane, 32 / formats[form->element[0]].bits);
    unsigned results = form->size * share / wave->lanes;
    unsigned pitch = generation == RDNA3 ? 32 : formats[form->sum].bits;
    unsigned first = form->high_half ? 16 : 0;
    Elements factors[2][MAX_ELEMENTS], sums[MAX_ELEMENTS];
    for (unsigned n = 0; n < 2; n++) {
        unsigned given = is_sparse && n == 0 ? per_lane / 2 : per_lane;
        unpack(wave, &form->source[n], form->element[n], given, 0, formats[form->element[n]].bits,
               factors[n]);
        if ((form->negate_low | form->negate_high) >> n & 1)
            negate(factors[n], given, form->negate_low >> n & 1, form->negate_high >> n & 1);
    }
    if (is_sparse)
        make_dense(wave, form, factors[0], per_lane);
    if (form->lane_pattern)
        apply_lane_pattern(factors[1], per_lane, form->lane_pattern);
    unpack(wave, &form->source[2], form->sum, results, first, pitch, sums);
    /* For C, neg_hi takes the absolute value. */
    for (unsigned e = 0; form->negate_high & 4 && e < results; e++)
        for (unsigned lane = 0; lane < wave->lanes; lane++)
            sums[e][lane] = fabs(sums[e][lane]);
    if (form->negate_low & 4)
        negate(sums, results, true, true);
    multiply(wave, form, factors[0], factors[1], sums, per_lane, results);
    pack(wave, form, results, first, pitch, sums);
    return instruction->next;
}

static Format read_format(const char **at)
{
    *at += **at == '_';
    Format format = 0;
    while (format < FORMATS && !starts_with(*at, formats[format].name))
        format++;
    if (format < FORMATS)
        *at += strlen(formats[format].name);
    return format;
}

/* Reads what follows v_mfma or v_wmma, such as _f32_4x4x4_16b_f16 or _f32_16x16x16bf16_1k. */
static bool read_shape(const char *at, MatrixForm *form)
{
    char *end;
    form->sum = read_format(&at);
    form->size = strtoul(at + 1, &end, 10);
    if (form->sum == FORMATS || *end != 'x')
        return false;
    form->depth = strtoul(strchr(end + 1, 'x') + 1, &end, 10);
    at = end[0] == '_' && end[1] >= '0' && end[1] <= '9' ? strchr(end, 'b') + 1 : end;
    form->element[0] = read_format(&at);
    form->element[1] = read_format(&at);
    if (form->element[1] == FORMATS)
        form->element[1] = form->element[0];
    return form->element[0] != FORMATS;
}

static void take_wmma_modifiers(Text *text, MatrixForm *form)
{
    form->blocks = 1;
    form->index_set = take_number(text, "index_key", 0);
    form->high_half = take_list(text, "op_sel", 1, 0) & 4;
    form->clamps = take_flag(text, "clamp");
    form->negate_low = take_list(text, "neg_lo", 1, 0);
    form->negate_high = take_list(text, "neg_hi", 1, 0);
    take_word(text, "op_sel_hi");
    if (form->sum != OF_I32)
        return;
    /* For integers, neg_lo says which factors are signed. */
    for (unsigned n = 0; n < 2; n++)
        if (form->negate_low >> n & 1)
            form->element[n] = form->element[n] == OF_U8 ? OF_I8 : OF_I4;
    form->negate_low = 0;
}

static void take_mfma_modifiers(Text *text, MatrixForm *form)
{
    unsigned results = form->result.count * 32 / formats[form->sum].bits * MAX_LANES;
    unsigned cbsz = take_number(text, "cbsz", 0), abid = take_number(text, "abid", 0);
    form->blocks = results / (form->size * form->size);
    if (form->indices.kind == VECTOR) {
        form->index_set = cbsz ? 0 : abid;
        return;
    }
    form->broadcast = cbsz;
    form->chosen_block = abid & low_bits(cbsz);
    form->lane_pattern = take_number(text, "blgp", 0);
    form->negate_low = take_list(text, "neg", 1, 0);
    form->negate_high = form->negate_low & 3;
}

Action *prepare_matrix(Text *text, Instruction *instruction)
{
    static const Type constant_types[FORMATS] = {[OF_F64] = F64, [OF_F16] = F16, [OF_BF16] = BF16};
    MatrixForm *form = &instruction->matrix;
    bool is_sparse = starts_with(text->name, "v_smfmac_") || starts_with(text->name, "v_swmmac_");
    bool is_dense = starts_with(text->name, "v_mfma_") || starts_with(text->name, "v_wmma_");
    if ((!is_sparse && !is_dense) || text->arguments != 4 ||
        !read_shape(strchr(text->name + strlen("v_"), '_'), form))
        return NULL;
    form->result = text->argument[0].operand;
    for (unsigned n = 0; n < 3; n++)
        form->source[n] = as_source(&text->argument[n + 1], constant_types[form->sum]);
    if (is_sparse) {
        form->indices = form->source[2];
        form->source[2] = form->result;
    }
    if (text->target->generation <= CDNA3)
        take_mfma_modifiers(text, form);
    else
        take_wmma_modifiers(text, form);
    instruction->unit = UNIT_MATRIX;
    return low_bits(form->broadcast) < form->blocks ? run_matrix : NULL;
}
