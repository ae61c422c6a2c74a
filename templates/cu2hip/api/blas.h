/* cuBLAS's version queries and settings. */
#ifndef CU2HIP_API_BLAS_H
#define CU2HIP_API_BLAS_H

#include "hipblas.h"
#include "library_property.h"

/* cuBLAS gives the same bits on every run. Before ROCm 7 hipBLAS uses atomics unless told not to.
 */
static inline hipblasStatus_t cu2hipblasCreate(hipblasHandle_t *handle)
{
    const hipblasStatus_t status = hipblasCreate(handle);
#if HIP_VERSION_MAJOR < 7
    if (status == HIPBLAS_STATUS_SUCCESS)
        return hipblasSetAtomicsMode(*handle, HIPBLAS_ATOMICS_NOT_ALLOWED);
#endif
    return status;
}

static inline hipblasStatus_t cu2hipblasGetVersion(hipblasHandle_t handle, int *version)
{
    (void)handle;
    CU2HIP_GIVE_VERSION(CU2HIPBLAS, HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_INVALID_VALUE);
}

static inline hipblasStatus_t cu2hipblasGetProperty(cu2hipLibraryPropertyType part, int *value)
{
    CU2HIP_GIVE_PROPERTY(CU2HIPBLAS, HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_INVALID_VALUE);
}

#ifdef __cplusplus
/* As cublas.h has it. */
static inline hipblasStatus_t cu2hipblasGetVersion(int *version)
{
    return cu2hipblasGetVersion(NULL, version);
}
#endif

static inline size_t cu2hipblasGetCudartVersion(void)
{
    return CU2HIP_CUDA_VERSION;
}

/* CUDA's modes allow less precision for speed, and hipBLAS refuses them. Full precision meets each.
 */
static inline hipblasStatus_t cu2hipblasSetMathMode(hipblasHandle_t handle, int mode)
{
    (void)mode;
    return hipblasSetMathMode(handle, HIPBLAS_DEFAULT_MATH);
}

/* Before ROCm 7 hipBLAS allocates its own workspace. */
static inline hipblasStatus_t cu2hipblasSetWorkspace(hipblasHandle_t handle, void *workspace,
                                                     size_t size)
{
#if HIP_VERSION >= 70200000
    return hipblasSetWorkspace(handle, workspace, size);
#else
    (void)workspace;
    (void)size;
    return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

#endif
