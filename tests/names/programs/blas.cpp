// cuBLAS's compute types in both spellings, its settings, cuBLASLt's attributes and cuBLASXt.
#include <cstdio>
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>

template <class Compute> static void multiply(Compute compute)
{
    const cublasStatus_t status = cublasGemmEx(
        nullptr, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, nullptr, nullptr, CUDA_R_16F, 1, nullptr,
        CUDA_R_16F, 1, nullptr, nullptr, CUDA_R_16F, 1, compute, CUBLAS_GEMM_ALGO3_TENSOR_OP);
    printf("%d\n", status == CUBLAS_STATUS_SUCCESS);
}

static bool set(cublasLtMatmulDescAttributes_t attribute, int value)
{
    return cublasLtMatmulDescSetAttribute(nullptr, attribute, &value, sizeof value) ==
           CUBLAS_STATUS_SUCCESS;
}

// Leading dimensions are longer than the columns, and the 9s between them must stay.
static void multiply_on_host()
{
    const float a[] = {1, 2, 3, 9, 4, 5, 6, 9}, b[] = {1, 0, 1, 0, 1, 0}, one = 1;
    float c[] = {10, 20, 9, 30, 40, 9};
    int device = 0;
    cublasXtHandle_t handle;
    cublasXtCreate(&handle);
    cublasXtDeviceSelect(handle, 1, &device);
    cublasXtSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 3, &one, a, 4, b, 3, &one, c, 3);
    cublasXtDestroy(handle);
    printf("%g %g %g %g %g %g\n", c[0], c[1], c[2], c[3], c[4], c[5]);
}

int main()
{
    multiply(CUDA_R_32F);
    multiply(CUDA_R_16F);
    multiply(CUDA_C_64F);
    multiply(CUBLAS_COMPUTE_16F);
    multiply(CUBLAS_COMPUTE_32F_FAST_TF32);
    volatile int zero = 0, named = CUBLAS_OP_C;
    printf("numbers: %d %d %d\n", (cublasOperation_t)(zero + 1) == CUBLAS_OP_T,
           (cublasOperation_t)named == CUBLAS_OP_C,
           (cublasFillMode_t)zero == CUBLAS_FILL_MODE_LOWER);
    int version, minor;
    cublasGetVersion(nullptr, &version);
    cublasGetProperty(MINOR_VERSION, &minor);
    printf("versions agree: %d %d\n", version == CUBLAS_VERSION, minor == CUBLAS_VER_MINOR);
    printf("math mode: %d\n",
           cublasSetMathMode(nullptr, CUBLAS_TF32_TENSOR_OP_MATH) == CUBLAS_STATUS_SUCCESS);
    printf("%d\n", set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS));
    printf("scale types: %d %d\n", set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_32F),
           set(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_16F));
    printf("hint: %d\n", set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, 1));
    multiply_on_host();
}
