/* The names that targets and encodings give to one operation. The tables use CDNA's. */
#include "text.h"

#include <string.h>

typedef struct {
    const char *from, *to;
} Renaming;

/* Parts of names. */
static const Renaming spellings[] = {
    {"_e32", ""},
    {"_e64", ""},
    {"_sdwa", ""},
    {"_dpp", ""},
    {"v_dual_", "v_"},
    {"_nc_", "_"},
    {"_num_", "_"},
    {"and_not1", "andn2"},
    {"and_not0", "andn1"},
    {"or_not1", "orn2"},
    {"or_not0", "orn1"},
    {"add_co_ci", "addc_co"},
    {"sub_co_ci", "subb_co"},
    {"subrev_co_ci", "subbrev_co"},
    {"_pk_norm_", "_pknorm_"},
    {"_pk_rtz_", "_pkrtz_"},
    /* The addend is the destination or a literal. */
    {"_fmac_", "_fma_"},
    {"_fmaak_", "_fma_"},
    {"_fmamk_", "_fma_"},
    {"_mac_", "_mad_"},
    {"_madak_", "_mad_"},
    {"_madmk_", "_mad_"},
    {"_dot2acc_", "_dot2_"},
    {"_dot2c_", "_dot2_"},
    {"_dot4c_", "_dot4_"},
    {"_dot8c_", "_dot8_"},
};

/* Whole names, after the parts. */
static const Renaming synonyms[] = {
    {"s_add_co_u32", "s_add_u32"},
    {"s_add_co_i32", "s_add_i32"},
    {"s_addc_co_u32", "s_addc_u32"},
    {"s_addk_co_i32", "s_addk_i32"},
    {"s_sub_co_u32", "s_sub_u32"},
    {"s_sub_co_i32", "s_sub_i32"},
    {"s_subb_co_u32", "s_subb_u32"},
    {"s_ctz_i32_b32", "s_ff1_i32_b32"},
    {"s_ctz_i32_b64", "s_ff1_i32_b64"},
    {"s_clz_i32_u32", "s_flbit_i32_b32"},
    {"s_clz_i32_u64", "s_flbit_i32_b64"},
    {"s_cls_i32", "s_flbit_i32"},
    {"s_cls_i32_i64", "s_flbit_i32_i64"},
    {"v_accvgpr_read_b32", "v_mov_b32"},
    {"v_accvgpr_write_b32", "v_mov_b32"},
    {"v_accvgpr_mov_b32", "v_mov_b32"},
    {"v_clz_i32_u32", "v_ffbh_u32"},
    {"v_cls_i32", "v_ffbh_i32"},
    {"v_ctz_i32_b32", "v_ffbl_b32"},
    {"v_mad_co_u64_u32", "v_mad_u64_u32"},
    {"v_mad_co_i64_i32", "v_mad_i64_i32"},
    {"v_mul_dx9_zero_f32", "v_mul_legacy_f32"},
    {"v_rcp_iflag_f32", "v_rcp_f32"},
    {"v_cvt_floor_i32_f32", "v_cvt_flr_i32_f32"},
    {"v_cvt_nearest_i32_f32", "v_cvt_rpi_i32_f32"},
    {"v_cvt_pkaccum_u8_f32", "v_cvt_pk_u8_f32"},
};

void use_common_name(char *name, size_t size)
{
    for (const Renaming *row = spellings; row < spellings + COUNT(spellings); row++) {
        char *found = strstr(name, row->from), rest[MAX_TEXT];
        if (found) {
            snprintf(rest, sizeof rest, "%s", found + strlen(row->from));
            snprintf(found, size - (found - name), "%s%s", row->to, rest);
        }
    }
    for (const Renaming *row = synonyms; row < synonyms + COUNT(synonyms); row++)
        if (strcmp(name, row->from) == 0)
            snprintf(name, size, "%s", row->to);
}
