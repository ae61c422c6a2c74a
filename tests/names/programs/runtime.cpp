// The runtime's queries, and its overloads from CUDA 11 to 13.
#include <cstdio>
#include <cuda_runtime.h>

static void kernel(double) {}
static int *pointer_variable;

static void queries()
{
    cudaDeviceProp properties;
    int warp, major, minor, layers, clusters, processors, runtime, driver;
    cudaGetDeviceProperties(&properties, 0);
    printf("properties: warp %d, capability %d.%d\n", properties.warpSize, properties.major,
           properties.minor);
    cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    printf("attributes: warp %d, capability %d.%d\n", warp, major, minor);
    cudaDeviceGetAttribute(&layers, cudaDevAttrMaxTexture2DLayeredLayers, 0);
    cudaDeviceGetAttribute(&clusters, cudaDevAttrMpsEnabled, 0);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    printf("layers %d, absent feature %d, processors %d\n", layers, clusters, processors);
    printf("no such device: %d %d\n",
           cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 1) == cudaErrorInvalidDevice,
           cudaDeviceGetAttribute(&warp, cudaDevAttrMpsEnabled, 1) == cudaErrorInvalidDevice);
    cudaRuntimeGetVersion(&runtime);
    cudaDriverGetVersion(&driver);
    printf("versions %d %d\n", runtime, driver);
    properties.multiProcessorCount = 7;
    cudaChooseDevice(&warp, &properties);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, kernel);
    printf("compiled for %d\n", attributes.ptxVersion);
}

static void memory()
{
    cudaError_t (*allocate)(void **, size_t) = cudaMallocHost;
    void *plain;
    const float *typed;
    allocate(&plain, 1);
    cudaMallocHost(&plain, 2, cudaHostAllocMapped);
    cudaMallocHost(&typed, 3);
    cudaMemPrefetchAsync(plain, 4, 3);
    cudaMemPrefetchAsync(plain, 5, cudaMemLocation{cudaMemLocationTypeDevice, 2}, 0);
    cudaMemPrefetchAsync(plain, 6, cudaMemLocation{cudaMemLocationTypeHost, 2}, 0);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 7);
    printf("hints succeed: %d %d\n", cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 8) == cudaSuccess,
           cudaProfilerStart() == cudaSuccess);
    cudaEvent_t event;
    cudaEventCreate(&event, cudaEventDisableTiming);
}

static void launches()
{
    cudaLaunchAttribute wishes[2] = {};
    wishes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    wishes[0].val.programmaticStreamSerializationAllowed = 1;
    wishes[1].id = cudaLaunchAttributeCooperative;
    wishes[1].val.cooperative = 1;
    cudaLaunchConfig_t config = {3, 64, 128, nullptr, wishes, 1};
    cudaLaunchKernelEx(&config, kernel, 5);
    config.numAttrs = 2;
    cudaLaunchKernelEx(&config, kernel, 5);
    printf("too much shared memory: %d\n",
           cudaLaunchCooperativeKernel(kernel, 1, 1, nullptr, (1ull << 32) + 8) ==
               cudaErrorInvalidValue);
}

static void graphs()
{
    cudaGraphExec_t executable = nullptr;
    cudaGraphInstantiate(&executable, nullptr);
    cudaGraphInstantiate(&executable, nullptr, nullptr, nullptr, 9);
    cudaGraphExecUpdateResultInfo outcome;
    cudaGraphExecUpdate(executable, nullptr, &outcome);
    printf("topology changed: %d\n", outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
    cudaGraphEdgeData edges[2];
    edges[0].type = edges[1].type = 5;
    size_t count = 2;
    cudaGraphGetEdges(nullptr, nullptr, nullptr, edges, &count);
    printf("edge types %d %d\n", edges[0].type, edges[1].type);
    cudaGraphMemcpyNodeSetParamsToSymbol(nullptr, pointer_variable, &pointer_variable, 8, 0,
                                         cudaMemcpyDefault);
}

// Statuses that HIP lacks must still be distinct labels.
static const char *describe(cudaError_t error)
{
    switch (error) {
    case cudaErrorMemoryAllocation:
        return "memory";
    case cudaErrorIllegalInstruction:
        return "instruction";
    case cudaErrorExternalDevice:
        return "external";
    case cudaErrorInvalidChannelDescriptor:
        return "channel";
    default:
        return "other";
    }
}

int main()
{
    queries();
    memory();
    launches();
    graphs();
    void *huge;
    printf("%s %s\n", describe(cudaMalloc(&huge, 1 << 30)), describe(cudaErrorExternalDevice));
}
