// A ROCm with one wave64 device whose memory is the host's. The calls whose arguments matter print
// them, so that a program's output shows what the adapters passed on.
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <hipblas/hipblas.h>
#include <hipblaslt/hipblaslt.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define SAY(...) (std::printf("  " __VA_ARGS__), std::puts(""))

extern "C" {

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    if (!properties)
        return hipErrorInvalidValue;
    *properties = {};
    properties->warpSize = 64;
    properties->major = 9;
    properties->minor = 4;
    properties->maxTexture2DLayered[2] = 2048;
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    *value = attribute == hipDeviceAttributeWarpSize                  ? 64
             : attribute == hipDeviceAttributeMultiprocessorCount     ? 104
             : attribute == hipDeviceAttributeMaxSharedMemoryPerBlock ? 65536
                                                                      : 9;
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *wanted)
{
    SAY("choose major=%d processors=%d", wanted->major, wanted->multiProcessorCount);
    *device = 0;
    return hipSuccess;
}

hipError_t hipDriverGetVersion(int *version)
{
    *version = 70253211;
    return hipSuccess;
}

hipError_t hipGetDevice(int *device)
{
    *device = 0;
    return hipSuccess;
}

hipError_t hipSetDevice(int device)
{
    return device == 0 ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value)
{
    SAY("limit %d=%zu", limit, value);
    return hipSuccess;
}

hipError_t hipDeviceSynchronize()
{
    SAY("device synchronised");
    return hipSuccess;
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *, hipDevice_t device)
{
    return hipSetDevice(device);
}

hipError_t hipSetDeviceFlags(unsigned flags)
{
    SAY("context flags=%u", flags);
    return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *about, const void *)
{
    *about = {};
    return hipSuccess;
}

hipError_t hipPeekAtLastError()
{
    return hipSuccess;
}

hipError_t hipGetLastError()
{
    return hipSuccess;
}

hipError_t hipStreamSynchronize(hipStream_t)
{
    return hipSuccess;
}

// Only code with atomics, of which these programs have none, needs a stream of its own.
hipError_t hipStreamCreateWithFlags(hipStream_t *, unsigned)
{
    return hipErrorNotSupported;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *)
{
    return hipErrorNotSupported;
}

hipError_t hipStreamDestroy(hipStream_t)
{
    return hipErrorNotSupported;
}

hipError_t hipMemsetAsync(void *, int, size_t, hipStream_t)
{
    return hipErrorNotSupported;
}

hipError_t hipDrvGetErrorString(hipError_t error, const char **text)
{
    *text = "out of memory";
    return error == hipErrorOutOfMemory ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipMalloc(void **memory, size_t size)
{
    *memory = size < 1 << 20 ? std::malloc(size) : nullptr;
    return *memory ? hipSuccess : hipErrorOutOfMemory;
}

hipError_t hipFree(void *memory)
{
    std::free(memory);
    return hipSuccess;
}

hipError_t hipHostMalloc(void **memory, size_t size, unsigned flags)
{
    SAY("pinned size=%zu flags=%u", size, flags);
    *memory = nullptr;
    return hipSuccess;
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind)
{
    std::memcpy(to, from, size);
    return kind == hipMemcpyDefault ? hipSuccess : hipErrorInvalidMemcpyDirection;
}

hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size)
{
    return from ? hipMemcpy(to, from, size, hipMemcpyDefault) : hipErrorInvalidDevicePointer;
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind)
{
    for (size_t row = 0; row < height; row++)
        std::memcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width);
    return hipSuccess;
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D *copy)
{
    return hipMemcpy2D(copy->dstDevice, copy->dstPitch, copy->srcHost, copy->srcPitch,
                       copy->WidthInBytes, copy->Height, hipMemcpyDefault);
}

// OpenGL has one image of 3 by 2 bytes, and draws its first texel anew before each mapping.
static char gl_image[] = "abcdef";

hipError_t hipGraphicsGLRegisterImage(hipGraphicsResource_t *resource, unsigned, unsigned, unsigned)
{
    *resource = reinterpret_cast<hipGraphicsResource_t>(gl_image);
    return hipSuccess;
}

hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t)
{
    return hipSuccess;
}

hipError_t hipGraphicsMapResources(int, hipGraphicsResource_t *, hipStream_t)
{
    gl_image[0]++;
    return hipSuccess;
}

hipError_t hipGraphicsUnmapResources(int, hipGraphicsResource_t *, hipStream_t)
{
    SAY("OpenGL gets %s", gl_image);
    return hipSuccess;
}

hipError_t hipGraphicsSubResourceGetMappedArray(hipArray_t *array, hipGraphicsResource_t resource,
                                                unsigned, unsigned)
{
    *array = reinterpret_cast<hipArray_t>(resource);
    return hipSuccess;
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *channels, hipExtent *size, unsigned *, hipArray_t)
{
    *channels = {8, 0, 0, 0, hipChannelFormatKindUnsigned};
    *size = {3, 2, 0};
    return hipSuccess;
}

// Between that image and memory.
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t)
{
    const hipPitchedPtr image = {gl_image, 3, 3, 2};
    const hipPitchedPtr to = copy->dstArray ? image : copy->dstPtr;
    const hipPitchedPtr from = copy->srcArray ? image : copy->srcPtr;
    return hipMemcpy2D(to.ptr, to.pitch, from.ptr, from.pitch, copy->extent.width,
                       copy->extent.height * copy->extent.depth, copy->kind);
}

hipError_t hipMemPrefetchAsync(const void *, size_t size, int device, hipStream_t)
{
    SAY("prefetch size=%zu device=%d", size, device);
    return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *, unsigned flags)
{
    SAY("event flags=%u", flags);
    return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *)
{
    *attributes = {};
    attributes->ptxVersion = attributes->binaryVersion = 90;
    return hipSuccess;
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute, hipFunction_t)
{
    *value = 1024;
    return hipSuccess;
}

// A block needs one of four slots, and its share of 64 KiB.
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t, int,
                                                              size_t shared_bytes)
{
    *blocks = shared_bytes <= 16384 ? 4 : int(65536 / shared_bytes);
    return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned columns, unsigned rows, unsigned,
                                 unsigned x, unsigned y, unsigned z, unsigned shared_bytes,
                                 hipStream_t, void **, void **extra)
{
    struct Arguments {
        double factor;
        int count;
        float offset;
    } const *given = static_cast<Arguments *>(extra[1]);
    SAY("launch %u x %u of %u x %u x %u shared=%u with %zu bytes: %g %d %g", columns, rows, x, y, z,
        shared_bytes, *static_cast<size_t *>(extra[3]), given->factor, given->count, given->offset);
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *, dim3 grid, dim3 block, void **arguments,
                           size_t shared_bytes, hipStream_t)
{
    SAY("launch %u x %u shared=%zu argument=%g", grid.x, block.x, shared_bytes,
        *(double *)arguments[0]);
    return hipSuccess;
}

hipError_t hipLaunchCooperativeKernel(const void *, dim3 grid, dim3 block, void **, unsigned,
                                      hipStream_t)
{
    SAY("cooperative launch %u x %u", grid.x, block.x);
    return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t *, hipGraph_t, hipGraphNode_t *, char *,
                               size_t log_size)
{
    SAY("instantiate log=%zu", log_size);
    return hipSuccess;
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *, hipGraph_t, unsigned long long flags)
{
    SAY("instantiate flags=%llu", flags);
    return hipSuccess;
}

hipError_t hipGraphExecUpdate(hipGraphExec_t, hipGraph_t, hipGraphNode_t *,
                              hipGraphExecUpdateResult *result)
{
    *result = hipGraphExecUpdateErrorTopologyChanged;
    return hipErrorGraphExecUpdateFailure;
}

hipError_t hipGraphGetEdges(hipGraph_t, hipGraphNode_t *, hipGraphNode_t *, size_t *count)
{
    *count = 1;
    return hipSuccess;
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *, hipGraph_t, const hipGraphNode_t *, size_t,
                                 const hipKernelNodeParams *node)
{
    SAY("kernel node %u,%u,%u x %u,%u,%u shared=%u", node->gridDim.x, node->gridDim.y,
        node->gridDim.z, node->blockDim.x, node->blockDim.y, node->blockDim.z,
        node->sharedMemBytes);
    return hipSuccess;
}

hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t, const void *symbol, const void *from,
                                               size_t, size_t, hipMemcpyKind)
{
    SAY("symbol is the source: %d", symbol == from);
    return hipSuccess;
}

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle)
{
    static int context;
    SAY("blas handle");
    *handle = &context;
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t)
{
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSetMathMode(hipblasHandle_t, hipblasMath_t mode)
{
    return mode == HIPBLAS_DEFAULT_MATH ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}

hipblasStatus_t hipblasSdot(hipblasHandle_t, int count, const float *x, int, const float *y, int,
                            float *result)
{
    for (*result = 0; count--;)
        *result += x[count] * y[count];
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasStrmm(hipblasHandle_t, hipblasSideMode_t side, hipblasFillMode_t fill,
                             hipblasOperation_t op, hipblasDiagType_t diagonal, int, int,
                             const float *alpha, const float *, int, const float *b, int ldb,
                             float *c, int ldc)
{
    SAY("trmm right=%d lower=%d transposed=%d unit=%d alpha=%g in place=%d",
        side == HIPBLAS_SIDE_RIGHT, fill == HIPBLAS_FILL_MODE_LOWER, op == HIPBLAS_OP_T,
        diagonal == HIPBLAS_DIAG_UNIT, *alpha, b == c && ldb == ldc);
    return side ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_ENUM;
}

hipblasStatus_t hipblasGemmEx(hipblasHandle_t, hipblasOperation_t, hipblasOperation_t, int, int,
                              int, const void *, const void *, hipDataType, int, const void *,
                              hipDataType, int, const void *, void *, hipDataType, int,
                              hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm)
{
    SAY("gemm in %s", compute == HIPBLAS_COMPUTE_16F   ? "half"
                      : compute == HIPBLAS_COMPUTE_32F ? "float"
                      : compute == HIPBLAS_COMPUTE_64F ? "double"
                                                       : "another type");
    return algorithm == HIPBLAS_GEMM_DEFAULT ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_ENUM;
}

// Floats only, with B as it is and beta 1.
hipblasStatus_t hipblasGemmEx_64(hipblasHandle_t, hipblasOperation_t op_a, hipblasOperation_t,
                                 int64_t m, int64_t n, int64_t k, const void *, const void *a,
                                 hipDataType, int64_t lda, const void *b, hipDataType, int64_t ldb,
                                 const void *, void *c, hipDataType, int64_t ldc,
                                 hipblasComputeType_t, hipblasGemmAlgo_t)
{
    for (int64_t row = 0; row < m; row++)
        for (int64_t column = 0; column < n; column++)
            for (int64_t inner = 0; inner < k; inner++) {
                const int64_t in_a = op_a == HIPBLAS_OP_N ? inner * lda + row : row * lda + inner;
                ((float *)c)[column * ldc + row] +=
                    ((const float *)a)[in_a] * ((const float *)b)[column * ldb + inner];
            }
    return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t,
                                                hipblasLtMatmulDescAttributes_t attribute,
                                                const void *, size_t)
{
    SAY("attribute is the epilogue: %d", attribute == HIPBLASLT_MATMUL_DESC_EPILOGUE);
    return HIPBLAS_STATUS_SUCCESS;
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram *, const char *, const char *, int,
                                 const char *const *, const char *const *)
{
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *)
{
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram, size_t *size)
{
    *size = 0;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram, char *)
{
    return HIPRTC_ERROR_INVALID_INPUT;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram, int count, const char *const *options)
{
    for (int index = 0; index < count; index++)
        SAY("option %s", options[index]);
    return HIPRTC_SUCCESS;
}

int roctxRangePushA(const char *text)
{
    SAY("push %s", text);
    return 0;
}

int roctxRangePop()
{
    SAY("pop");
    return 0;
}

void roctxMarkA(const char *text)
{
    SAY("mark %s", text);
}
}
