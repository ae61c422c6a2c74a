/* cuBLASLt's descriptors, where hipBLASLt lacks attributes or takes other types. */
#ifndef CU2HIP_API_BLASLT_H
#define CU2HIP_API_BLASLT_H

#include "blas.h"
#include "blas_gemm.h"
#include "generated/blaslt.h"

#include <string.h>

static inline size_t cu2hipblasLtGetVersion(void)
{
    return CU2HIPBLAS_VERSION;
}

static inline hipblasStatus_t cu2hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t *product,
                                                           cu2hipblasComputeType_t compute,
                                                           hipDataType scale_type)
{
    return hipblasLtMatmulDescCreate(product, cu2hip_compute_type(compute), scale_type);
}

/* hipBLASLt fixes the type of alpha and beta when the descriptor is made, and floats are what it
 * takes for all but 64-bit and integer products. */
static inline hipblasStatus_t cu2hip_confirm_scale_type(const void *value, size_t size)
{
    int32_t type;
    if (!value || size != sizeof type)
        return HIPBLAS_STATUS_INVALID_VALUE;
    memcpy(&type, value, sizeof type);
    return type == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}

static inline hipblasStatus_t cu2hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t product,
                                                                 int attribute, const void *value,
                                                                 size_t size)
{
    switch (attribute) {
    case CU2HIPBLASLT_MATMUL_DESC_SCALE_TYPE:
        return cu2hip_confirm_scale_type(value, size);
    case CU2HIPBLASLT_MATMUL_DESC_FAST_ACCUM:
    case CU2HIPBLASLT_MATMUL_DESC_SM_COUNT_TARGET:
        return HIPBLAS_STATUS_SUCCESS;
    default:
        return hipblasLtMatmulDescSetAttribute(product, (hipblasLtMatmulDescAttributes_t)attribute,
                                               value, size);
    }
}

/* The preferences that hipBLASLt lacks narrow the choice among NVIDIA's kernels. */
static inline hipblasStatus_t
cu2hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference, int attribute,
                                         const void *value, size_t size)
{
    if (attribute != HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES)
        return preference ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
    return hipblasLtMatmulPreferenceSetAttribute(
        preference, HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, value, size);
}

#endif
