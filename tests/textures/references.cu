// Texture references give what objects give. CUDA 12 removed them, so nothing is recorded.
#include "textures.cuh"

texture<float> line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> picture;

__global__ void count_differences(cudaTextureObject_t object, const float *memory, int *count)
{
    const float x = uniform(threadIdx.x) * 2, y = uniform(threadIdx.x + 64) * 2;
    const float4 one = tex2D(picture, x, y), other = tex2D<float4>(object, x, y);
    atomicAdd(count, one.x != other.x || one.w != other.w || one.x + one.w == 0);
    atomicAdd(count, tex1Dfetch(line, threadIdx.x) != memory[threadIdx.x]);
}

int main()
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
    CHECK(cudaDeviceSynchronize());
    printf("%d differences\n", *count);
}
