/* cuBLAS's products of mixed types. Before CUDA 11 their compute type was a data type, and cuBLAS
 * still takes either. HIP's numbers for the two overlap, so the compute type keeps CUDA's. */
#ifndef CU2HIP_API_BLAS_GEMM_H
#define CU2HIP_API_BLAS_GEMM_H

#include "generated/blas.h"

#include <stdint.h>

/* hipBLAS refuses the pedantic and fast variants for most types. The plain one is as exact as any.
 */
static inline hipblasComputeType_t cu2hip_compute_type(int compute_or_data_type)
{
    switch (compute_or_data_type) {
    case HIP_R_16F:
    case CU2HIPBLAS_COMPUTE_16F:
    case CU2HIPBLAS_COMPUTE_16F_PEDANTIC:
        return HIPBLAS_COMPUTE_16F;
    case HIP_R_64F:
    case HIP_C_64F:
    case CU2HIPBLAS_COMPUTE_64F:
    case CU2HIPBLAS_COMPUTE_64F_PEDANTIC:
    case CU2HIPBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
        return HIPBLAS_COMPUTE_64F;
    case HIP_R_32I:
    case CU2HIPBLAS_COMPUTE_32I:
    case CU2HIPBLAS_COMPUTE_32I_PEDANTIC:
        return HIPBLAS_COMPUTE_32I;
    default:
        return HIPBLAS_COMPUTE_32F;
    }
}

/* hipBLAS has one algorithm, whatever number the program gives. */
static inline hipblasStatus_t cu2hipblasGemmEx(hipblasHandle_t handle, hipblasOperation_t op_a,
                                               hipblasOperation_t op_b, int m, int n, int k,
                                               const void *alpha, const void *a, hipDataType a_type,
                                               int lda, const void *b, hipDataType b_type, int ldb,
                                               const void *beta, void *c, hipDataType c_type,
                                               int ldc, int compute, hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                         c, c_type, ldc, cu2hip_compute_type(compute), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t
cu2hipblasGemmBatchedEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b,
                        int m, int n, int k, const void *alpha, const void *const *a,
                        hipDataType a_type, int lda, const void *const *b, hipDataType b_type,
                        int ldb, const void *beta, void *const *c, hipDataType c_type, int ldc,
                        int count, int compute, hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, (const void **)a, a_type, lda,
                                (const void **)b, b_type, ldb, beta, (void **)c, c_type, ldc, count,
                                cu2hip_compute_type(compute), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasGemmStridedBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k,
    const void *alpha, const void *a, hipDataType a_type, int lda, long long stride_a,
    const void *b, hipDataType b_type, int ldb, long long stride_b, const void *beta, void *c,
    hipDataType c_type, int ldc, long long stride_c, int count, int compute,
    hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a,
                                       b, b_type, ldb, stride_b, beta, c, c_type, ldc, stride_c,
                                       count, cu2hip_compute_type(compute), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasGemmEx_64(hipblasHandle_t handle, hipblasOperation_t op_a,
                                                  hipblasOperation_t op_b, int64_t m, int64_t n,
                                                  int64_t k, const void *alpha, const void *a,
                                                  hipDataType a_type, int64_t lda, const void *b,
                                                  hipDataType b_type, int64_t ldb, const void *beta,
                                                  void *c, hipDataType c_type, int64_t ldc,
                                                  int compute, hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmEx_64(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                            beta, c, c_type, ldc, cu2hip_compute_type(compute),
                            HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasGemmBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int64_t m, int64_t n,
    int64_t k, const void *alpha, const void *const *a, hipDataType a_type, int64_t lda,
    const void *const *b, hipDataType b_type, int64_t ldb, const void *beta, void *const *c,
    hipDataType c_type, int64_t ldc, int64_t count, int compute, hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmBatchedEx_64(handle, op_a, op_b, m, n, k, alpha, (const void **)a, a_type,
                                   lda, (const void **)b, b_type, ldb, beta, (void **)c, c_type,
                                   ldc, count, cu2hip_compute_type(compute), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasGemmStridedBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int64_t m, int64_t n,
    int64_t k, const void *alpha, const void *a, hipDataType a_type, int64_t lda,
    long long stride_a, const void *b, hipDataType b_type, int64_t ldb, long long stride_b,
    const void *beta, void *c, hipDataType c_type, int64_t ldc, long long stride_c, int64_t count,
    int compute, hipblasGemmAlgo_t algorithm)
{
    (void)algorithm;
    return hipblasGemmStridedBatchedEx_64(
        handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, ldb, stride_b,
        beta, c, c_type, ldc, stride_c, count, cu2hip_compute_type(compute), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasSgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a,
                                                hipblasOperation_t op_b, int m, int n, int k,
                                                const float *alpha, const void *a,
                                                hipDataType a_type, int lda, const void *b,
                                                hipDataType b_type, int ldb, const float *beta,
                                                void *c, hipDataType c_type, int ldc)
{
    return hipblasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                         c, c_type, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t cu2hipblasCgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a,
                                                hipblasOperation_t op_b, int m, int n, int k,
                                                const hipComplex *alpha, const void *a,
                                                hipDataType a_type, int lda, const void *b,
                                                hipDataType b_type, int ldb, const hipComplex *beta,
                                                void *c, hipDataType c_type, int ldc)
{
    return hipblasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta,
                         c, c_type, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

#endif
