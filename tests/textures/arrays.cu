// Arrays, their copies, surfaces, views and textures over memory, through the runtime and the
// driver.
#include "textures.cuh"

#include <cuda.h>

// HIP numbers its errors otherwise, so they are printed by name.
#define SHOW(call) (printf("%s: %s\n", #call, cudaGetErrorName(call)), (void)cudaGetLastError())

static int *results;
static int texels[256];

static void show_results(const char *title, int count)
{
    int values[32];
    CHECK(cudaMemcpy(values, results, count * sizeof(int), cudaMemcpyDeviceToHost));
    printf("%s:", title);
    for (int at = 0; at < count; at++)
        printf(" %x", values[at]);
    printf("\n");
}

static void show_array(const char *title, cudaArray_t array)
{
    CHECK(cudaMemcpy2DFromArray(results, 16, array, 0, 0, 16, 2, cudaMemcpyDeviceToDevice));
    show_results(title, 8);
}

static void allocate()
{
    const cudaChannelFormatDesc one = cudaCreateChannelDesc<int>();
    const cudaChannelFormatDesc three = channels_of(32, 3, cudaChannelFormatKindFloat);
    cudaArray_t array;
    cudaMipmappedArray_t pyramid;
    cudaExtent size;
    SHOW(cudaMallocArray(&array, &one, 0, 0));
    SHOW(cudaMallocArray(&array, &one, 1 << 18, 0));
    SHOW(cudaMallocArray(&array, &three, 4, 4));
    SHOW(cudaMallocArray(&array, &one, 4, 4, cudaArrayLayered));
    SHOW(cudaMalloc3DArray(&array, &one, make_cudaExtent(4, 0, 4)));
    SHOW(cudaMalloc3DArray(&array, &one, make_cudaExtent(4, 3, 6), cudaArrayCubemap));
    SHOW(cudaFreeArray(nullptr));
    SHOW(cudaMallocMipmappedArray(&pyramid, &one, make_cudaExtent(8, 4, 0), 99));
    SHOW(cudaGetMipmappedArrayLevel(&array, pyramid, 4));
    SHOW(cudaGetMipmappedArrayLevel(&array, pyramid, 2));
    SHOW(cudaArrayGetInfo(nullptr, &size, nullptr, array));
    printf("level 2: %zu %zu %zu\n", size.width, size.height, size.depth);
    SHOW(cudaFreeMipmappedArray(pyramid));
}

static void copy(cudaArray_t array, cudaArray_t other)
{
    SHOW(cudaMemcpy2DToArray(array, 0, 0, texels, 32, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 4, 0, texels, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, texels, 16, 16, 2, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToArray(array, 8, 0, texels + 32, 12, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToArray(array, 8, 0, texels, 28, cudaMemcpyHostToDevice));
    // NVIDIA has copied what fits before it refuses.
    CHECK(cudaMemcpyToArray(array, 8, 0, texels, 24, cudaMemcpyHostToDevice));
    show_array("rows and runs", array);
    SHOW(cudaMemcpy2DArrayToArray(other, 0, 0, array, 0, 0, 16, 2));
    SHOW(cudaMemcpy2DToArrayAsync(other, 4, 1, texels + 64, 8, 8, 1, cudaMemcpyHostToDevice));

    cudaMemcpy3DParms box = {};
    box.srcArray = array;
    box.dstArray = other;
    box.srcPos = make_cudaPos(2, 1, 0);
    box.extent = make_cudaExtent(2, 1, 1);
    box.kind = cudaMemcpyDeviceToDevice;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t runnable;
    CHECK(cudaGraphCreate(&graph, 0));
    SHOW(cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &box));
    CHECK(cudaGraphInstantiate(&runnable, graph, 0));
    CHECK(cudaGraphLaunch(runnable, 0));
    show_array("between arrays", other);
    box.extent.width = 3;
    SHOW(cudaMemcpy3D(&box));
}

__global__ void use_surfaces(cudaSurfaceObject_t flat, cudaSurfaceObject_t layers, int *out)
{
    for (int at = 0; at < 8; at++) {
        surf2Dwrite(0x01010101 * (1 + at), flat, at % 4 * 4, at / 4);
        surf2DLayeredwrite(100 + at, layers, at % 4 * 4, 0, at / 4);
    }
    *out++ = surf2Dread<int>(flat, 16, 0, cudaBoundaryModeClamp);
    *out++ = surf2Dread<int>(flat, -4, 5, cudaBoundaryModeClamp);
    *out++ = surf2Dread<int>(flat, 16, 0, cudaBoundaryModeZero);
    *out++ = surf2Dread<unsigned char>(flat, 5, 0);
    *out++ = surf2Dread<int2>(flat, 8, 1).y;
    surf2Dwrite(77, flat, 40, 40, cudaBoundaryModeClamp);
    surf2Dwrite(88, flat, 40, 0, cudaBoundaryModeZero);
    surf2Dread(out++, flat, 12, 1);
    *out++ = surf2DLayeredread<int>(layers, 4, 0, -1, cudaBoundaryModeClamp);
    *out++ = surf2DLayeredread<int>(layers, 4, 0, 7, cudaBoundaryModeZero);
}

static void surfaces(cudaArray_t array)
{
    cudaResourceDesc resource = {};
    cudaSurfaceObject_t flat, layers;
    resource.res.array.array = array;
    SHOW(cudaCreateSurfaceObject(&flat, &resource));
    resource = random_array(cudaCreateChannelDesc<int>(), make_cudaExtent(4, 1, 2),
                            cudaArrayLayered | cudaArraySurfaceLoadStore);
    SHOW(cudaCreateSurfaceObject(&layers, &resource));
    use_surfaces<<<1, 1>>>(flat, layers, results);
    show_results("surfaces", 8);
    show_array("written", array);
    SHOW(cudaDestroySurfaceObject(flat));
}

__global__ void fetch(cudaTextureObject_t from, int *out)
{
    out[threadIdx.x] = tex1Dfetch<int>(from, int(threadIdx.x) - 1);
}

__global__ void sample(cudaTextureObject_t from, bool is_layered, float *out)
{
    const float x = 0.7f * threadIdx.x;
    out[threadIdx.x] = is_layered ? tex2DLayered<float>(from, x, 0.5f, threadIdx.x % 3)
                                  : tex2D<float>(from, x, 1.25f);
}

static void textures(int *memory)
{
    cudaResourceDesc resource = {};
    cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    SHOW(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {memory, cudaCreateChannelDesc<int>(), 16};
    SHOW(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    fetch<<<1, 6>>>(texture, results);
    show_results("ints", 6);
    resource.res.linear.desc = cudaCreateChannelDesc<signed char>();
    how.filterMode = cudaFilterModeLinear;
    SHOW(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    how.readMode = cudaReadModeNormalizedFloat;
    SHOW(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    fetch<<<1, 6>>>(texture, results);
    show_results("fractions", 6);
    SHOW(cudaDestroyTextureObject(texture));

    resource =
        random_array(cudaCreateChannelDesc<uchar4>(), make_cudaExtent(4, 1, 4), cudaArrayLayered);
    cudaResourceViewDesc view = {cudaResViewFormatUnsignedShort2, 4, 1, 4, 0, 0, 1, 2};
    SHOW(cudaCreateTextureObject(&texture, &resource, &how, &view));
    sample<<<1, 6>>>(texture, true, (float *)results);
    show_results("view", 6);
    SHOW(cudaGetTextureObjectTextureDesc(&how, texture));
    printf("modes: %d %d\n", how.filterMode, how.readMode);
}

static void driver(int *memory)
{
    const CUDA_ARRAY_DESCRIPTOR wanted = {4, 2, CU_AD_FORMAT_UNSIGNED_INT16, 2};
    CUDA_ARRAY3D_DESCRIPTOR made;
    CUarray array;
    CHECK(cuArrayCreate(&array, &wanted));
    CHECK(cuArray3DGetDescriptor(&made, array));
    printf("made: %zu %zu %zu %d %u\n", made.Width, made.Height, made.Depth, made.Format,
           made.NumChannels);
    CUDA_MEMCPY2D rows = {};
    rows.srcMemoryType = CU_MEMORYTYPE_HOST;
    rows.srcHost = texels;
    rows.srcPitch = 64;
    rows.dstMemoryType = CU_MEMORYTYPE_ARRAY;
    rows.dstArray = array;
    rows.WidthInBytes = 16;
    rows.Height = 2;
    CHECK(cuMemcpy2D(&rows));
    show_array("driver", (cudaArray_t)array);
    rows.dstY = 1;
    printf("past the end: %d\n", cuMemcpy2D(&rows));

    CUDA_RESOURCE_DESC resource = {};
    CUDA_TEXTURE_DESC how = {};
    CUtexObject texture;
    resource.res.array.hArray = array;
    how.filterMode = CU_TR_FILTER_MODE_LINEAR;
    CHECK(cuTexObjectCreate(&texture, &resource, &how, nullptr));
    sample<<<1, 6>>>(texture, false, (float *)results);
    show_results("driver's array", 6);
    resource.resType = CU_RESOURCE_TYPE_PITCH2D;
    resource.res.pitch2D = {(CUdeviceptr)memory, CU_AD_FORMAT_SIGNED_INT8, 1, 3, 2, 64};
    CHECK(cuTexObjectCreate(&texture, &resource, &how, nullptr));
    sample<<<1, 6>>>(texture, false, (float *)results);
    show_results("driver's rows", 6);
    CHECK(cuTexObjectGetResourceDesc(&resource, texture));
    printf("rows: %zu %zu %zu\n", resource.res.pitch2D.width, resource.res.pitch2D.height,
           resource.res.pitch2D.pitchInBytes);
    CHECK(cuTexObjectDestroy(texture));
    CHECK(cuArrayDestroy(array));
}

int main()
{
    const cudaChannelFormatDesc channels = cudaCreateChannelDesc<int>();
    cudaArray_t array, other;
    cudaDeviceProp device;
    int *memory, widest;
    for (int at = 0; at < 256; at++)
        texels[at] = scramble(at);
    CHECK(cudaGetDeviceProperties(&device, 0));
    CHECK(cudaDeviceGetAttribute(&widest, cudaDevAttrMaxTexture2DWidth, 0));
    printf("limits: %d %d %d %d\n", widest, device.maxTexture3D[2], device.maxTexture2DLayered[2],
           device.maxSurface2D[1]);
    CHECK(cudaMalloc(&results, 128));
    CHECK(cudaMalloc(&memory, sizeof texels));
    CHECK(cudaMemcpy(memory, texels, sizeof texels, cudaMemcpyHostToDevice));
    CHECK(cudaMallocArray(&array, &channels, 4, 2, cudaArraySurfaceLoadStore));
    CHECK(cudaMallocArray(&other, &channels, 4, 2));
    allocate();
    copy(array, other);
    surfaces(array);
    textures(memory);
    driver(memory);
}
