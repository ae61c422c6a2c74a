#include "commands/nvcc/libraries.h"

#include "base/paths.h"
#include "commands/nvcc/words.h"

#include <stdio.h>

/* The first row that matches a header or a name has it. */
const Library libraries[] = {
    {"blaslt", "cublasLt.h", "blas", "cublasLt cublasLt_static", "hipblaslt hipblas", "",
     "cublasLt* CUBLASLT*"},
    {"blas_legacy", "cublas.h", "blas", "", "", "*blas_legacy.h", ""},
    {"blas", "cublas_v2.h cublas*", "complex bfloat16", "cublas cublas_static", "hipblas", "",
     "cublas* CUBLAS*"},
    {"fft", "cufft.h cufft* cudalibxt.h", "complex", "cufft cufft_static cufft_static_nocallback",
     "hipfft", "", "cufft* CUFFT* _CUFFT*"},
    {"rand", "curand.h", "half", "curand curand_static", "hiprand", "", "curand* CURAND*"},
    {"rand_kernel", "curand_kernel.h curand_*", "rand", "", "", "api/rand_kernel.h <hiprand/*", ""},
    {"solver", "cusolverSp.h cusolver*", "blas sparse", "cusolver cusolver_static", "hipsolver", "",
     "cusolver* CUSOLVER*"},
    {"sparse", "cusparse.h cusparse*", "complex half", "cusparse cusparse_static", "hipsparse", "",
     "cusparse* CUSPARSE*"},
    {"nccl", "nccl.h", "bfloat16", "nccl nccl_static", "rccl", "", "nccl* NCCL*"},
    {"rtc", "nvrtc.h", "", "nvrtc nvrtc_static", "hiprtc", "", "nvrtc* NVRTC*"},
    {"nvtx", "nvToolsExt.h nvToolsExt* nvtx3/*", "", "nvToolsExt", "roctx64", "", "nvtx* NVTX*"},
    {"nvml", "nvml.h", "", "nvidia-ml nvml", "", "", ""},
    {"complex", "cuComplex.h", "runtime", "", "", "complex_math.h", "CU_COMPLEX_H_"},
    {"half", "cuda_fp16.h cuda_fp16*", "runtime", "", "", "half.h float16_*", "__CUDA_FP16_*"},
    {"bfloat16", "cuda_bf16.h cuda_bf16*", "half", "", "", "bfloat16.h", "__CUDA_BF16_*"},
    {"fp8", "cuda_fp8.h cuda_fp8*", "bfloat16", "", "", "fp8.h", "__CUDA_FP8_*"},
    {"fp6_fp4", "cuda_fp6.h cuda_fp4.h", "fp8", "", "", "fp6_fp4.h", "__CUDA_FP[46]_*"},
    {"constants", "math_constants.h", "", "", "", "<hip/hip_math_constants.h>", ""},
    {"runtime", "cuda_runtime_api.h", "", "cudart cudart_static", "amdhip64", "round_mode.h",
     "cuda[A-Z]* CUDART* CUDA_VERSION __CUDA_RUNTIME* __[BDV]*_H__"},
    {"driver", "cuda.h cudaGL* cudaProfiler* cudaTypedefs.h", "runtime", "cuda", "amdhip64",
     "api/tensor_map.h", "cu[A-Z]* CU[a-z_]* CUDA* __cuda_cuda_h__"},
    /* Parts of other libraries, which HIP needs none of. */
    {"parts", "", "",
     "cudadevrt culibos lapack_static metis_static cusolver_lapack_static cusolver_metis_static "
     "nvrtc-builtins nvrtc-builtins_static",
     "", "", ""},
};
const size_t libraries_count = COUNT_OF(libraries);

const Library *find_linked_library(const char *file)
{
    for (const Library *library = libraries; library < libraries + libraries_count; library++)
        if (word_matches(file, library->files))
            return library;
    return NULL;
}

const char *library_in_path(Arena *arena, const char *path)
{
    const char *file = path_base(path);

    if (!word_matches(file, "lib*.so lib*.so.* lib*.a") || word_matches(file, "libcuda.a"))
        return NULL;
    file += strlen("lib");
    return str_copy(arena, (Str){file, strcspn(file, ".")});
}

static bool is_library_without_twin(const char *file)
{
    /* A project's own libcudnn_helpers is none of them. */
    return word_matches(file, "cudnn cudnn_static* cudnn_adv* cudnn_cnn* cudnn_ops* cudnn_graph* "
                              "cudnn_engines* cudnn_heuristic* nppc* nppi* npps* "
                              "nvjpeg* cupti* nvperf* cufile* cutensor* cusparseLt* cudss* cufftw* "
                              "nvblas nvcuvid nvidia-encode nvshmem* nvJitLink* nvptxcompiler* "
                              "nvfatbin* nvvm nvgraph* cusolverMg cudla");
}

bool is_left_out(const char *file)
{
    if (!is_library_without_twin(file))
        return false;
    fprintf(stderr, "cu2hip: warning: -l%s is left out: ROCm has no such library\n", file);
    return true;
}
