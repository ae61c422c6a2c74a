/* cuBLASXt's matrix products, on one GPU: the first that is selected. The matrices may be in host
 * or device memory, and must fit into that GPU together. */
#ifndef CU2HIP_API_BLAS_XT_H
#define CU2HIP_API_BLAS_XT_H

#include "common.h"
#include "hipblas.h"

#include <stdint.h>
#include <stdlib.h>

struct cu2hipblasXtContext {
    int device;
};
typedef struct cu2hipblasXtContext *cu2hipblasXtHandle_t;

static inline hipblasStatus_t cu2hipblasXtCreate(cu2hipblasXtHandle_t *handle)
{
    *handle = (cu2hipblasXtHandle_t)calloc(1, sizeof **handle);
    return *handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}

static inline hipblasStatus_t cu2hipblasXtDestroy(cu2hipblasXtHandle_t handle)
{
    free(handle);
    return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t cu2hipblasXtDeviceSelect(cu2hipblasXtHandle_t handle, int count,
                                                       const int *devices)
{
    if (!handle || count < 1)
        return HIPBLAS_STATUS_INVALID_VALUE;
    handle->device = devices[0];
    return HIPBLAS_STATUS_SUCCESS;
}

/* A matrix in the user's memory, and its packed copy on the device. */
typedef struct cu2hip_staged_matrix {
    const void *original;
    size_t rows, columns, leading;
    void *copy;
} cu2hip_staged_matrix;

static inline cu2hip_staged_matrix cu2hip_operand(const void *matrix, hipblasOperation_t op,
                                                  size_t rows, size_t columns, size_t leading)
{
    const int is_plain = op == HIPBLAS_OP_N;
    const cu2hip_staged_matrix staged = {matrix, is_plain ? rows : columns,
                                         is_plain ? columns : rows, leading, NULL};
    return staged;
}

static inline int cu2hip_stage(cu2hip_staged_matrix *matrix, size_t element)
{
    const size_t column = matrix->rows * element;
    if (!column || !matrix->columns)
        return 1;
    return hipMalloc(&matrix->copy, column * matrix->columns) == hipSuccess &&
           hipMemcpy2D(matrix->copy, column, matrix->original, matrix->leading * element, column,
                       matrix->columns, hipMemcpyDefault) == hipSuccess;
}

static inline int64_t cu2hip_packed_leading(const cu2hip_staged_matrix *matrix)
{
    return matrix->rows ? (int64_t)matrix->rows : 1;
}

/* Multiplies the staged A and B into C, and copies C back. */
static inline hipblasStatus_t cu2hip_multiply_staged(const cu2hip_staged_matrix abc[3],
                                                     hipblasOperation_t op_a,
                                                     hipblasOperation_t op_b, size_t k,
                                                     const void *alpha, const void *beta,
                                                     hipDataType type, size_t element)
{
    const cu2hip_staged_matrix *c = &abc[2];
    const int is_double = type == HIP_R_64F || type == HIP_C_64F;
    hipblasHandle_t blas;
    hipblasStatus_t status = hipblasCreate(&blas);
    if (status != HIPBLAS_STATUS_SUCCESS)
        return status;
    status = hipblasGemmEx_64(
        blas, op_a, op_b, (int64_t)c->rows, (int64_t)c->columns, (int64_t)k, alpha, abc[0].copy,
        type, cu2hip_packed_leading(&abc[0]), abc[1].copy, type, cu2hip_packed_leading(&abc[1]),
        beta, c->copy, type, cu2hip_packed_leading(c),
        is_double ? HIPBLAS_COMPUTE_64F : HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
    if (status == HIPBLAS_STATUS_SUCCESS && c->copy &&
        hipMemcpy2D((void *)c->original, c->leading * element, c->copy, c->rows * element,
                    c->rows * element, c->columns, hipMemcpyDefault) != hipSuccess)
        status = HIPBLAS_STATUS_MAPPING_ERROR;
    hipblasDestroy(blas);
    return status;
}

static inline hipblasStatus_t cu2hip_xt_gemm(cu2hipblasXtHandle_t handle, hipblasOperation_t op_a,
                                             hipblasOperation_t op_b, size_t m, size_t n, size_t k,
                                             const void *alpha, const void *a, size_t lda,
                                             const void *b, size_t ldb, const void *beta, void *c,
                                             size_t ldc, hipDataType type, size_t element)
{
    cu2hip_staged_matrix abc[3] = {cu2hip_operand(a, op_a, m, k, lda),
                                   cu2hip_operand(b, op_b, k, n, ldb),
                                   cu2hip_operand(c, HIPBLAS_OP_N, m, n, ldc)};
    hipblasStatus_t status = HIPBLAS_STATUS_ALLOC_FAILED;
    int current;
    if (!handle || hipGetDevice(&current) != hipSuccess ||
        hipSetDevice(handle->device) != hipSuccess)
        return HIPBLAS_STATUS_NOT_INITIALIZED;
    if (cu2hip_stage(&abc[0], element) && cu2hip_stage(&abc[1], element) &&
        cu2hip_stage(&abc[2], element))
        status = cu2hip_multiply_staged(abc, op_a, op_b, k, alpha, beta, type, element);
    for (int index = 0; index < 3; index++)
        (void)hipFree(abc[index].copy);
    (void)hipSetDevice(current);
    return status;
}

static inline hipblasStatus_t cu2hipblasXtSgemm(cu2hipblasXtHandle_t handle,
                                                hipblasOperation_t op_a, hipblasOperation_t op_b,
                                                size_t m, size_t n, size_t k, const float *alpha,
                                                const float *a, size_t lda, const float *b,
                                                size_t ldb, const float *beta, float *c, size_t ldc)
{
    return cu2hip_xt_gemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                          HIP_R_32F, sizeof *c);
}

static inline hipblasStatus_t
cu2hipblasXtDgemm(cu2hipblasXtHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b,
                  size_t m, size_t n, size_t k, const double *alpha, const double *a, size_t lda,
                  const double *b, size_t ldb, const double *beta, double *c, size_t ldc)
{
    return cu2hip_xt_gemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                          HIP_R_64F, sizeof *c);
}

static inline hipblasStatus_t cu2hipblasXtCgemm(cu2hipblasXtHandle_t handle,
                                                hipblasOperation_t op_a, hipblasOperation_t op_b,
                                                size_t m, size_t n, size_t k,
                                                const hipComplex *alpha, const hipComplex *a,
                                                size_t lda, const hipComplex *b, size_t ldb,
                                                const hipComplex *beta, hipComplex *c, size_t ldc)
{
    return cu2hip_xt_gemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                          HIP_C_32F, sizeof *c);
}

static inline hipblasStatus_t
cu2hipblasXtZgemm(cu2hipblasXtHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b,
                  size_t m, size_t n, size_t k, const hipDoubleComplex *alpha,
                  const hipDoubleComplex *a, size_t lda, const hipDoubleComplex *b, size_t ldb,
                  const hipDoubleComplex *beta, hipDoubleComplex *c, size_t ldc)
{
    return cu2hip_xt_gemm(handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                          HIP_C_64F, sizeof *c);
}

#endif
