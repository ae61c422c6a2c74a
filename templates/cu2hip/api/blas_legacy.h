/* The state behind cublas.h, the interface of cuBLAS without handles: one handle for the program,
 * and the first error that nobody has asked for yet. */
#ifndef CU2HIP_API_BLAS_LEGACY_H
#define CU2HIP_API_BLAS_LEGACY_H

#include "common.h"
#include "hipblas.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
CU2HIP_SHARED hipblasHandle_t cu2hip_legacy_blas_handle;
CU2HIP_SHARED hipblasStatus_t cu2hip_legacy_blas_error;
#ifdef __cplusplus
}
#endif

/* These routines have the names of the newer ones. C++ gets overloads, and C gets macros. */
#ifdef __cplusplus
#define CU2HIP_LEGACY(routine) hipblas##routine
#else
#define CU2HIP_LEGACY(routine) cu2hipblasLegacy##routine
#endif

static inline hipblasStatus_t cu2hipblasInit(void)
{
    return cu2hip_legacy_blas_handle ? HIPBLAS_STATUS_SUCCESS
                                     : hipblasCreate(&cu2hip_legacy_blas_handle);
}

static inline hipblasStatus_t cu2hipblasShutdown(void)
{
    const hipblasHandle_t handle = cu2hip_legacy_blas_handle;
    cu2hip_legacy_blas_handle = NULL;
    return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_NOT_INITIALIZED;
}

/* cuBLAS starts on first use, too. */
static inline hipblasHandle_t cu2hip_legacy_handle(void)
{
    cu2hipblasInit();
    return cu2hip_legacy_blas_handle;
}

static inline void cu2hip_legacy_record(hipblasStatus_t status)
{
    if (cu2hip_legacy_blas_error == HIPBLAS_STATUS_SUCCESS)
        cu2hip_legacy_blas_error = status;
}

static inline hipblasStatus_t cu2hipblasGetError(void)
{
    const hipblasStatus_t status = cu2hip_legacy_blas_error;
    cu2hip_legacy_blas_error = HIPBLAS_STATUS_SUCCESS;
    return status;
}

static inline hipblasStatus_t cu2hipblasSetKernelStream(hipStream_t stream)
{
    return hipblasSetStream(cu2hip_legacy_handle(), stream);
}

static inline hipblasStatus_t cu2hipblasAlloc(int count, int element_size, void **memory)
{
    if (count <= 0 || element_size <= 0)
        return HIPBLAS_STATUS_INVALID_VALUE;
    return hipMalloc(memory, (size_t)count * (size_t)element_size) == hipSuccess
               ? HIPBLAS_STATUS_SUCCESS
               : HIPBLAS_STATUS_ALLOC_FAILED;
}

static inline hipblasStatus_t cu2hipblasFree(void *memory)
{
    return hipFree(memory) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

/* Options are letters, in either case. Any other letter gives 0, which hipBLAS refuses. */
static inline int cu2hip_legacy_option(char letter, const char *letters, int first)
{
    for (int index = 0; letters[index]; index++) {
        if ((letter | ' ') == letters[index])
            return first + index;
    }
    return 0;
}

static inline hipblasOperation_t cu2hip_legacy_operation(char letter)
{
    return (hipblasOperation_t)cu2hip_legacy_option(letter, "ntc", HIPBLAS_OP_N);
}

static inline hipblasFillMode_t cu2hip_legacy_fill_mode(char letter)
{
    return (hipblasFillMode_t)cu2hip_legacy_option(letter, "ul", HIPBLAS_FILL_MODE_UPPER);
}

static inline hipblasDiagType_t cu2hip_legacy_diag_type(char letter)
{
    return (hipblasDiagType_t)cu2hip_legacy_option(letter, "nu", HIPBLAS_DIAG_NON_UNIT);
}

static inline hipblasSideMode_t cu2hip_legacy_side_mode(char letter)
{
    return (hipblasSideMode_t)cu2hip_legacy_option(letter, "lr", HIPBLAS_SIDE_LEFT);
}

#endif
