// What libclang reads before a file, in place of the toolkit's and the system's headers.
//
// Clang drops a declaration whose type it does not know, and a call with an undeclared argument,
// so the common types are here. Every line is parsed for every file: keep it small.

/* So that translated source takes the same branches. */
#define CU2HIP_CUDA_ARCH __CUDA_ARCH__
#define CU2HIP_CUDA_VERSION CUDART_VERSION

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 4
#define CUDA_VERSION 12040
#define CUDART_VERSION 12040

#ifdef CU2HIP_SPACES_ARE_NOTES
#define __host__ __attribute__((annotate("__host__")))
#define __device__ __attribute__((annotate("__device__")))
#else
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#endif
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __cluster_dims__(...)
#define __grid_constant__
#define __inline_hint__
#define CUDART_CB
#define CUDA_CB
#define NULL __null
#define assert(...) ((void)0)

typedef unsigned long size_t, uintptr_t, uint64_t, ulong;
typedef long ptrdiff_t, intptr_t, int64_t;
typedef unsigned uint32_t, uint;
typedef int int32_t;
typedef unsigned short uint16_t, ushort;
typedef short int16_t;
typedef unsigned char uint8_t;
typedef signed char int8_t;
namespace std
{
using ::size_t, ::ptrdiff_t, ::uint64_t, ::int64_t, ::uint32_t, ::int32_t;
using ::uint16_t, ::int16_t, ::uint8_t, ::int8_t;
} // namespace std

// clang-format off
#define CU2HIP_VECTORS(name, Element)                                                              \
    struct name##1 { Element x; };                                                                 \
    struct name##2 { Element x, y; };                                                              \
    struct name##3 { Element x, y, z; };                                                           \
    struct name##4 { Element x, y, z, w; };
CU2HIP_VECTORS(char, int8_t) CU2HIP_VECTORS(uchar, uint8_t)
CU2HIP_VECTORS(short, short) CU2HIP_VECTORS(ushort, ushort)
CU2HIP_VECTORS(int, int) CU2HIP_VECTORS(uint, uint)
CU2HIP_VECTORS(long, long) CU2HIP_VECTORS(ulong, ulong)
CU2HIP_VECTORS(longlong, long long) CU2HIP_VECTORS(ulonglong, unsigned long long)
CU2HIP_VECTORS(float, float) CU2HIP_VECTORS(double, double)

#define CU2HIP_HALVES(name)                                                                        \
    typedef struct __##name {                                                                      \
        short bits;                                                                                \
        __##name() = default;                                                                      \
        __host__ __device__ __##name(double);                                                      \
        __host__ __device__ operator float() const;                                                \
        __host__ __device__ __##name &operator+=(float), &operator*=(float);                       \
    } name;                                                                                        \
    typedef struct __##name##2 {                                                                   \
        name x, y;                                                                                 \
        __host__ __device__ __##name##2 operator+(__##name##2) const, operator*(__##name##2) const;\
        __host__ __device__ __##name##2 &operator+=(__##name##2), &operator*=(__##name##2);        \
    } name##2;
CU2HIP_HALVES(half) CU2HIP_HALVES(nv_bfloat16)
typedef nv_bfloat162 bfloat162; // As make_bfloat162 calls it.
typedef float2 cuComplex, cuFloatComplex;
typedef double2 cuDoubleComplex;

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 all) : x(all.x), y(all.y), z(all.z) {}
};
// clang-format on

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;

typedef enum cudaError { cudaSuccess } cudaError_t;
typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
typedef struct CUstream_st *cudaStream_t, *CUstream;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *CUfunction;
enum {
    cudaFuncAttributeMaxDynamicSharedMemorySize,
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
};

extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel, int, int);
CUresult cuFuncSetAttribute(CUfunction, int, int);
