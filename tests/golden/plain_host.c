/* C that gcc compiles, with a forward declaration of NVIDIA's. */
typedef struct CUstream_st *cudaStream_t;

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <curand.h>

int scale(float *values, int count, cudaStream_t stream)
{
    const float two = 2;
    struct cudaDeviceProp properties;
    cublasHandle_t blas;

    cudaGetDeviceProperties(&properties, 0);
    cublasCreate(&blas);
    cublasSetStream(blas, stream);
    return cublasSscal(blas, count, &two, values, 1) == CUBLAS_STATUS_SUCCESS;
}
