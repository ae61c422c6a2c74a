// Fetches with random gradients. A line of "levels" has the levels of detail that they choose, in
// 256ths, and a line of "values" what they find in random bytes.
#include "textures.cuh"

enum { samples = 128 };

__global__ void sample(int dimensions, bool is_cube, cudaTextureObject_t from, float *out)
{
    float random[9];
    for (int index = 0; index < 9; index++)
        random[index] = uniform(9 * threadIdx.x + index) / (index < 3 ? 1 : 8);
    const float x = random[0], y = random[1], z = random[2];
    const float4 a = {random[3], random[4], random[5]}, b = {random[6], random[7], random[8]};
    if (is_cube)
        out[threadIdx.x] = texCubemapGrad<float>(from, x, y, z, a, b);
    else if (dimensions == 3)
        out[threadIdx.x] = tex3DGrad<float>(from, x, y, z, a, b);
    else
        out[threadIdx.x] = tex2DGrad<float>(from, x, y, float2{a.x, a.y}, float2{b.x, b.y});
}

// Each texel becomes the number of its level.
static void number_levels(cudaMipmappedArray_t mipmaps, unsigned count)
{
    for (unsigned level = 0; level < count; level++) {
        cudaMemcpy3DParms copy = {};
        CHECK(cudaGetMipmappedArrayLevel(&copy.dstArray, mipmaps, level));
        CHECK(cudaArrayGetInfo(nullptr, &copy.extent, nullptr, copy.dstArray));
        cudaExtent &size = copy.extent;
        size.depth += !size.depth;
        std::vector<float> texels(size.width * size.height * size.depth, level);
        copy.srcPtr = make_cudaPitchedPtr(texels.data(), 4 * size.width, size.width, size.height);
        copy.kind = cudaMemcpyHostToDevice;
        CHECK(cudaMemcpy3D(&copy));
    }
}

const struct {
    const char *name;
    cudaExtent size;
    unsigned flags, anisotropy;
    bool shows_levels;
} kinds[] = {
    {"plane", {100, 60, 0}, 0, 0, true},
    {"volume", {40, 32, 48}, 0, 0, true},
    {"cube", {64, 64, 6}, cudaArrayCubemap, 0, true},
    {"anisotropic plane", {100, 60, 0}, 0, 2, true},
    {"anisotropic plane", {100, 60, 0}, 0, 8, true},
    {"anisotropic cube", {64, 64, 6}, cudaArrayCubemap, 16, true},
    {"anisotropic plane", {64, 64, 0}, 0, 4, false},
    {"anisotropic plane", {100, 60, 0}, 0, 16, false},
};

int main()
{
    enum { levels = 6 };
    float *results;
    CHECK(cudaMallocManaged(&results, samples * sizeof *results));
    for (const auto &kind : kinds) {
        const cudaChannelFormatDesc channels = kind.shows_levels
                                                   ? cudaCreateChannelDesc<float>()
                                                   : cudaCreateChannelDesc<unsigned char>();
        const cudaResourceDesc resource = random_array(channels, kind.size, kind.flags, levels);
        if (kind.shows_levels)
            number_levels(resource.res.mipmap.mipmap, levels);
        cudaTextureDesc how = {};
        cudaTextureObject_t texture;
        how.filterMode = how.mipmapFilterMode = cudaFilterModeLinear;
        how.readMode = kind.shows_levels ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
        how.normalizedCoords = 1;
        how.maxMipmapLevelClamp = levels;
        how.maxAnisotropy = kind.anisotropy;
        CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
        sample<<<1, samples>>>(kind.size.depth ? 3 : 2, kind.flags, texture, results);
        CHECK(cudaDeviceSynchronize());
        printf("%s of %s %u:", kind.shows_levels ? "levels" : "values", kind.name, kind.anisotropy);
        for (int index = 0; index < samples; index++)
            printf(" %.0f", results[index] * 256);
        printf("\n");
    }
}
