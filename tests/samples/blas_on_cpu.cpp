// The one matrix product that the llm sample asks of hipBLAS, whose real library is too large for
// CI. The host can read the emulator's device memory. With BLAS_DROPS_A_TERM set the product is
// slightly wrong, which the sample must notice.
#define __HIP_PLATFORM_AMD__
#include <hipblas/hipblas.h>

#include "tensor.h"

#include <cstdlib>

hipblasStatus_t hipblasCreate(hipblasHandle_t *)
{
    return HIPBLAS_STATUS_SUCCESS;
}
hipblasStatus_t hipblasDestroy(hipblasHandle_t)
{
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasGemmEx(hipblasHandle_t, hipblasOperation_t left_order,
                              hipblasOperation_t right_order, int rows, int columns, int depth,
                              const void *alpha, const void *left, hipDataType left_type,
                              int left_stride, const void *right, hipDataType right_type,
                              int right_stride, const void *beta, void *result,
                              hipDataType result_type, int result_stride,
                              hipblasComputeType_t compute_type, hipblasGemmAlgo_t)
{
    if (left_order != HIPBLAS_OP_T || right_order != HIPBLAS_OP_N || left_type != HIP_R_16BF ||
        right_type != HIP_R_16BF || result_type != HIP_R_32F || compute_type != HIPBLAS_COMPUTE_32F)
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    if (hipDeviceSynchronize() != hipSuccess)
        return HIPBLAS_STATUS_EXECUTION_FAILED;
    const auto *lefts = static_cast<const uint16_t *>(left),
               *rights = static_cast<const uint16_t *>(right);
    const float scale = *static_cast<const float *>(alpha),
                kept = *static_cast<const float *>(beta);
    const int first_term = getenv("BLAS_DROPS_A_TERM") ? 1 : 0;
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
            float sum = 0, &cell = static_cast<float *>(result)[column * result_stride + row];
            for (int term = first_term; term < depth; term++)
                sum += widen(lefts[row * left_stride + term]) *
                       widen(rights[column * right_stride + term]);
            cell = scale * sum + (kept == 0 ? 0 : kept * cell);
        }
    }
    return HIPBLAS_STATUS_SUCCESS;
}
