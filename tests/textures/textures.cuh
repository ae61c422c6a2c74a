// Random texels, and digests of results.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (const int status = (call)) {                                                           \
            printf("%s gives %d\n", #call, status);                                                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

__host__ __device__ inline unsigned scramble(unsigned seed)
{
    seed = (seed + 1) * 0x9e3779b9u;
    seed = (seed ^ seed >> 15) * 0x85ebca6bu;
    return seed ^ seed >> 13;
}

// From -1 to 1, with so few bits that a test's own arithmetic on it is the same fused or not.
__host__ __device__ inline float uniform(unsigned seed)
{
    return int(scramble(seed) % 2000001 - 1000000) / 1048576.0f;
}

inline unsigned digest(const void *data, size_t size)
{
    unsigned sum = 0;
    for (size_t at = 0; at < size; at++)
        sum = scramble(sum + static_cast<const unsigned char *>(data)[at]);
    return sum & 0xffff;
}

inline cudaChannelFormatDesc channels_of(int bits, int count, cudaChannelFormatKind kind)
{
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind);
}

// Reals are finite, and of many sizes.
inline void fill_at_random(cudaArray_t array)
{
    static unsigned seed;
    cudaChannelFormatDesc channels;
    cudaMemcpy3DParms copy = {};
    CHECK(cudaArrayGetInfo(&channels, &copy.extent, nullptr, array));
    copy.extent.height += !copy.extent.height;
    copy.extent.depth += !copy.extent.depth;
    const size_t pitch =
        copy.extent.width * (channels.x + channels.y + channels.z + channels.w) / 8;
    std::vector<unsigned> words(pitch * copy.extent.height * copy.extent.depth / 4 + 1);
    for (unsigned &word : words) {
        word = scramble(seed++);
        if (channels.f == cudaChannelFormatKindFloat)
            word = channels.x == 16 ? word & 0xbfffbfff : (word & 0x83ffffff) | 0x3c000000;
    }
    copy.srcPtr = make_cudaPitchedPtr(words.data(), pitch, copy.extent.width, copy.extent.height);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&copy));
}

// A mipmapped one if it has levels.
inline cudaResourceDesc random_array(cudaChannelFormatDesc channels, cudaExtent size,
                                     unsigned flags, unsigned levels = 0)
{
    cudaResourceDesc resource = {};
    if (!levels) {
        CHECK(cudaMalloc3DArray(&resource.res.array.array, &channels, size, flags));
        fill_at_random(resource.res.array.array);
        return resource;
    }
    resource.resType = cudaResourceTypeMipmappedArray;
    CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &channels, size, levels, flags));
    for (unsigned level = 0; level < levels; level++) {
        cudaArray_t array;
        CHECK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
        fill_at_random(array);
    }
    return resource;
}
