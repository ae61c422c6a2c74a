// Samples random textures at random places, in every shape, format and mode, and prints a digest of
// the bits for each.
#include "textures.cuh"

enum Shape { row, plane, volume, rows, planes, cube, cubes, gather, plane_at, volume_at, cube_at };

struct Place {
    float x, y, z, level;
    int layer;
};

template <class Texel> __device__ Texel fetch(Shape shape, cudaTextureObject_t from, Place at)
{
    switch (shape) {
    case row:
        return tex1D<Texel>(from, at.x);
    case plane:
        return tex2D<Texel>(from, at.x, at.y);
    case volume:
        return tex3D<Texel>(from, at.x, at.y, at.z);
    case rows:
        return tex1DLayered<Texel>(from, at.x, at.layer);
    case planes:
        return tex2DLayered<Texel>(from, at.x, at.y, at.layer);
    case cube:
        return texCubemap<Texel>(from, at.x, at.y, at.z);
    case cubes:
        return texCubemapLayered<Texel>(from, at.x, at.y, at.z, at.layer);
    case plane_at:
        return tex2DLod<Texel>(from, at.x, at.y, at.level);
    case volume_at:
        return tex3DLod<Texel>(from, at.x, at.y, at.z, at.level);
    default:
        return texCubemapLod<Texel>(from, at.x, at.y, at.z, at.level);
    }
}

__device__ Place place_of_thread(Shape shape, float scale)
{
    const unsigned seed = 8 * threadIdx.x;
    const bool is_cube = shape == cube || shape == cubes || shape == cube_at;
    const float shift = is_cube ? 0 : 0.5f;
    return {(uniform(seed) * 2 + shift) * scale, (uniform(seed + 1) * 2 + shift) * scale,
            (uniform(seed + 2) * 2 + shift) * scale, uniform(seed + 3) * 3 + 2,
            int(scramble(seed + 4) % 5) - 1};
}

// One channel of floats and four of bytes take the inlined way; four floats stand for any other.
__global__ void sample(Shape shape, cudaTextureObject_t from, float scale, int channels,
                       bool is_raw, float4 *out)
{
    const Place at = place_of_thread(shape, scale);
    float4 result = {};
    if (shape == gather) {
        result = tex2Dgather<float4>(from, at.x, at.y, at.layer & 3);
    } else if (is_raw) {
        const char4 bytes = fetch<char4>(shape, from, at);
        result = make_float4(bytes.x, bytes.y, bytes.z, bytes.w);
    } else if (channels == 1) {
        result.x = fetch<float>(shape, from, at);
    } else {
        result = fetch<float4>(shape, from, at);
    }
    out[threadIdx.x] = result;
}

__global__ void sample_by_gradient(cudaTextureObject_t from, float4 *out)
{
    const float step = 1.0f / (1 << threadIdx.x % 6);
    const float2 along_x = {threadIdx.x & 8 ? step : 0, threadIdx.x & 8 ? 0 : step};
    out[threadIdx.x] = tex2DGrad<float4>(from, uniform(threadIdx.x), uniform(threadIdx.x + 99),
                                         along_x, make_float2(0, 0));
}

struct Kind {
    const char *name;
    Shape shape;
    cudaExtent size;
    unsigned flags, levels;
};

const Kind kinds[] = {
    {"row", row, {7, 0, 0}},
    {"row of 9000", row, {9000, 0, 0}},
    {"row of 20000", row, {20000, 0, 0}},
    {"row of 40000", row, {40000, 0, 0}},
    {"row of 70000", row, {70000, 0, 0}},
    {"plane", plane, {7, 5, 0}},
    {"volume", volume, {7, 5, 3}},
    {"rows", rows, {7, 0, 3}, cudaArrayLayered},
    {"planes", planes, {7, 5, 3}, cudaArrayLayered},
    {"cube", cube, {4, 4, 6}, cudaArrayCubemap},
    {"cubes", cubes, {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered},
    {"gather", gather, {7, 5, 0}, cudaArrayTextureGather},
    {"mipmapped plane", plane_at, {20, 12, 0}, 0, 5},
    {"mipmapped volume", volume_at, {12, 8, 6}, 0, 4},
    {"mipmapped cube", cube_at, {8, 8, 6}, cudaArrayCubemap, 4},
};

const struct {
    const char *name;
    int bits, channels;
    cudaChannelFormatKind kind;
    bool is_raw;
} formats[] = {
    {"float", 32, 1, cudaChannelFormatKindFloat},
    {"float4", 32, 4, cudaChannelFormatKindFloat},
    {"half2", 16, 2, cudaChannelFormatKindFloat},
    {"uchar4", 8, 4, cudaChannelFormatKindUnsigned},
    {"char2", 8, 2, cudaChannelFormatKindSigned},
    {"ushort", 16, 1, cudaChannelFormatKindUnsigned},
    {"short4", 16, 4, cudaChannelFormatKindSigned},
    {"raw char4", 8, 4, cudaChannelFormatKindSigned, true},
};

enum { samples = 64 };

// The bits of `variant` choose the address mode, the filter, and how coordinates count.
cudaTextureDesc sampling_of(int variant, bool is_normalized_integer, bool is_raw)
{
    cudaTextureDesc how = {};
    for (int axis = 0; axis < 3; axis++)
        how.addressMode[axis] = cudaTextureAddressMode((variant + (variant & 8 ? axis : 0)) & 3);
    how.filterMode = variant & 4 && !is_raw ? cudaFilterModeLinear : cudaFilterModePoint;
    how.normalizedCoords = variant % 3 != 0;
    how.readMode = is_normalized_integer ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    how.mipmapFilterMode = variant & 1 && !is_raw ? cudaFilterModeLinear : cudaFilterModePoint;
    how.mipmapLevelBias = variant & 2 ? -0.37f : 0;
    how.minMipmapLevelClamp = variant == 7 ? 0.6f : 0;
    how.maxMipmapLevelClamp = variant & 8 ? 2.3f : 9;
    const float border[4] = {0.3f, -0.7f, 1.9f, 0.001f};
    memcpy(how.borderColor, border, sizeof border);
    return how;
}

int main()
{
    float4 *results, on_host[16 * samples];
    CHECK(cudaMalloc(&results, sizeof on_host));
    for (const Kind &kind : kinds) {
        for (const auto &format : formats) {
            if ((kind.size.width > 100 && &format != formats) ||
                (kind.shape == gather && format.is_raw))
                continue;
            const cudaChannelFormatDesc channels =
                channels_of(format.bits, format.channels, format.kind);
            const cudaResourceDesc resource =
                random_array(channels, kind.size, kind.flags, kind.levels);
            for (int variant = 0; variant < 16; variant++) {
                const bool is_integer = format.kind != cudaChannelFormatKindFloat;
                cudaTextureDesc how =
                    sampling_of(variant, is_integer && !format.is_raw, format.is_raw);
                how.seamlessCubemap = variant >= 12 && kind.flags & cudaArrayCubemap;
                const float scale = how.normalizedCoords || kind.levels ? 1 : kind.size.width / 2;
                cudaTextureObject_t texture;
                CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
                sample<<<1, samples>>>(kind.shape, texture, scale, format.channels, format.is_raw,
                                       results + variant * samples);
            }
            CHECK(cudaMemcpy(on_host, results, sizeof on_host, cudaMemcpyDeviceToHost));
            printf("%s, %s:", kind.name, format.name);
            for (int variant = 0; variant < 16; variant++)
                printf(" %04x", digest(on_host + variant * samples, samples * sizeof(float4)));
            printf("\n");
        }
    }

    const cudaChannelFormatDesc bytes = channels_of(8, 4, cudaChannelFormatKindUnsigned);
    const cudaResourceDesc pyramid = random_array(bytes, {16, 16, 0}, 0, 5);
    for (int is_srgb = 0; is_srgb < 2; is_srgb++) {
        cudaTextureDesc how = sampling_of(0, true, false);
        cudaTextureObject_t texture;
        how.sRGB = is_srgb;
        CHECK(cudaCreateTextureObject(&texture, &pyramid, &how, nullptr));
        sample_by_gradient<<<1, samples>>>(texture, results);
        CHECK(cudaMemcpy(on_host, results, sizeof on_host, cudaMemcpyDeviceToHost));
        printf("gradients, sRGB %d: %04x\n", is_srgb, digest(on_host, samples * sizeof(float4)));
    }
}
