/* The types of NVIDIA's tensor memory accelerator, which libraries name in code that they never run
 * below sm_90. The functions stop the build if a call of theirs is ever compiled. */
#ifndef CU2HIP_API_TENSOR_MAP_H
#define CU2HIP_API_TENSOR_MAP_H

#include "common.h"

#include <stdint.h>

#define CU_TENSOR_MAP_NUM_QWORDS 16

typedef struct __attribute__((aligned(64))) CUtensorMap_st {
    uint64_t opaque[CU_TENSOR_MAP_NUM_QWORDS];
} CUtensorMap;

typedef enum CUtensorMapDataType_enum {
    CU_TENSOR_MAP_DATA_TYPE_UINT8,
    CU_TENSOR_MAP_DATA_TYPE_UINT16,
    CU_TENSOR_MAP_DATA_TYPE_UINT32,
    CU_TENSOR_MAP_DATA_TYPE_INT32,
    CU_TENSOR_MAP_DATA_TYPE_UINT64,
    CU_TENSOR_MAP_DATA_TYPE_INT64,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT64,
    CU_TENSOR_MAP_DATA_TYPE_BFLOAT16,
    CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32,
    CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B,
    CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B,
    CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B
} CUtensorMapDataType;

typedef enum CUtensorMapInterleave_enum {
    CU_TENSOR_MAP_INTERLEAVE_NONE,
    CU_TENSOR_MAP_INTERLEAVE_16B,
    CU_TENSOR_MAP_INTERLEAVE_32B
} CUtensorMapInterleave;

typedef enum CUtensorMapSwizzle_enum {
    CU_TENSOR_MAP_SWIZZLE_NONE,
    CU_TENSOR_MAP_SWIZZLE_32B,
    CU_TENSOR_MAP_SWIZZLE_64B,
    CU_TENSOR_MAP_SWIZZLE_128B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B,
    CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B
} CUtensorMapSwizzle;

typedef enum CUtensorMapL2promotion_enum {
    CU_TENSOR_MAP_L2_PROMOTION_NONE,
    CU_TENSOR_MAP_L2_PROMOTION_L2_64B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
    CU_TENSOR_MAP_L2_PROMOTION_L2_256B
} CUtensorMapL2promotion;

typedef enum CUtensorMapFloatOOBfill_enum {
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
    CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA
} CUtensorMapFloatOOBfill;

typedef enum CUtensorMapIm2ColWideMode_enum {
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W,
    CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128
} CUtensorMapIm2ColWideMode;

#define CU2HIP_TENSOR                                                                              \
    CUtensorMap *, CUtensorMapDataType, uint32_t, void *, const uint64_t *, const uint64_t *
#define CU2HIP_TENSOR_ACCESS CUtensorMapSwizzle, CUtensorMapL2promotion, CUtensorMapFloatOOBfill
#define CU2HIP_TENSOR_FUNCTION(name, ...)                                                          \
    hipError_t name(__VA_ARGS__) __attribute__((error("AMD GPUs have no tensor maps")));           \
    typedef hipError_t (*PFN_##name)(__VA_ARGS__), (*PFN_##name##_v12000)(__VA_ARGS__)

CU2HIP_TENSOR_FUNCTION(cuTensorMapEncodeTiled, CU2HIP_TENSOR, const uint32_t *, const uint32_t *,
                       CUtensorMapInterleave, CU2HIP_TENSOR_ACCESS);
CU2HIP_TENSOR_FUNCTION(cuTensorMapEncodeIm2col, CU2HIP_TENSOR, const int *, const int *, uint32_t,
                       uint32_t, const uint32_t *, CUtensorMapInterleave, CU2HIP_TENSOR_ACCESS);
CU2HIP_TENSOR_FUNCTION(cuTensorMapReplaceAddress, CUtensorMap *, void *);

/* Libraries reach those functions through these, whose arguments never arrive anywhere. */
hipError_t cudaGetDriverEntryPoint(const char *symbol, ...)
    __attribute__((error("HIP has no entry points under CUDA's names")));
hipError_t cudaGetDriverEntryPointByVersion(const char *symbol, ...)
    __attribute__((error("HIP has no entry points under CUDA's names")));

#endif
