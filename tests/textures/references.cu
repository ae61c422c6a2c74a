// Texture references give what objects give. CUDA 12 removed them, so nothing is recorded.
// The argument is this file as a module, for the driver's references.
#include "textures.cuh"

#include <cuda.h>

texture<float> line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> picture;

extern "C" __global__ void count_differences(cudaTextureObject_t object, const float *memory,
                                             int *count)
{
    const float x = uniform(threadIdx.x) * 2, y = uniform(threadIdx.x + 64) * 2;
    const float4 one = tex2D(picture, x, y), other = tex2D<float4>(object, x, y);
    atomicAdd(count, one.x != other.x || one.w != other.w || one.x + one.w == 0);
    atomicAdd(count, tex1Dfetch(line, threadIdx.x) != memory[threadIdx.x]);
}

static void count_in_module(const char *path, cudaArray_t array, cudaTextureObject_t object,
                            float *memory, int *count)
{
    CUmodule module;
    CUfunction kernel;
    CUtexref its_line, its_picture;
    CUfilter_mode filter;
    void *arguments[] = {&object, &memory, &count};
    CHECK(cuModuleLoad(&module, path));
    CHECK(cuModuleGetFunction(&kernel, module, "count_differences"));
    CHECK(cuModuleGetTexRef(&its_line, module, "line"));
    CHECK(cuTexRefSetAddress(nullptr, its_line, (CUdeviceptr)memory, 64 * sizeof(float)));
    CHECK(cuTexRefSetFormat(its_line, CU_AD_FORMAT_FLOAT, 1));
    CHECK(cuModuleGetTexRef(&its_picture, module, "picture"));
    CHECK(cuTexRefSetArray(its_picture, (CUarray)array, CU_TRSA_OVERRIDE_FORMAT));
    CHECK(cuTexRefSetAddressMode(its_picture, 0, CU_TR_ADDRESS_MODE_MIRROR));
    CHECK(cuTexRefSetFilterMode(its_picture, CU_TR_FILTER_MODE_LINEAR));
    CHECK(cuTexRefSetFlags(its_picture, CU_TRSF_NORMALIZED_COORDINATES));
    CHECK(cuTexRefGetFilterMode(&filter, its_picture));
    CHECK(filter != CU_TR_FILTER_MODE_LINEAR);
    CHECK(cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, 0, arguments, nullptr));
}

int main(int, char **arguments)
{
    float *memory;
    int *count;
    CHECK(cudaMallocManaged(&memory, 65 * sizeof(float)));
    CHECK(cudaMallocManaged(&count, sizeof(int)));
    *count = 0;
    for (int at = 0; at < 65; at++)
        memory[at] = at + 1;
    const cudaResourceDesc resource =
        random_array(cudaCreateChannelDesc<uchar4>(), make_cudaExtent(5, 3, 0), 0);
    cudaTextureDesc how = {};
    cudaTextureObject_t object;
    picture.addressMode[0] = how.addressMode[0] = cudaAddressModeMirror;
    how.addressMode[1] = cudaAddressModeClamp;
    picture.filterMode = how.filterMode = cudaFilterModeLinear;
    picture.normalized = how.normalizedCoords = 1;
    how.readMode = cudaReadModeNormalizedFloat;
    CHECK(cudaCreateTextureObject(&object, &resource, &how, nullptr));
    CHECK(cudaBindTextureToArray(picture, resource.res.array.array));
    for (int shift = 0; shift < 2; shift++) {
        CHECK(cudaBindTexture(nullptr, line, memory + shift, 64 * sizeof(float)));
        count_differences<<<1, 64>>>(object, memory + shift, count);
    }
    CHECK(cudaUnbindTexture(line));
    count_in_module(arguments[1], resource.res.array.array, object, memory, count);
    CHECK(cudaDeviceSynchronize());
    printf("%d differences\n", *count);
}
