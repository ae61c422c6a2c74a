/* Sums 32 squares with a kernel and with cuBLAS, and succeeds if both are right. */
#include "sums.h"

#include <cstdio>
#include <cublas_v2.h>

int main()
{
    const int count = 32;
    float *values = nullptr, by_library = 0;
    cublasHandle_t handle;

    if (count_devices() == 0 ||
        cudaMallocManaged(&values, (count + 1) * sizeof *values) != cudaSuccess ||
        cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        return 2;
    for (int i = 0; i < count; i++)
        values[i] = i;
    if (sum_of_squares(values, values + count, __float2bfloat16(2), nullptr) != cudaSuccess ||
        cublasSdot(handle, count, values, 1, values, 1, &by_library) != CUBLAS_STATUS_SUCCESS ||
        cudaDeviceSynchronize() != cudaSuccess)
        return 2;
    std::printf("kernel %g, library %g\n", values[count], by_library);
    return values[count] == 2 * 10416 && by_library == 10416 ? 0 : 1;
}
