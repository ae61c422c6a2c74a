// Memory that is written under one type and read under another. The count is hidden from the
// compiler, since with constant places clang sees the overlap by itself.
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>

#define WORDS(place) ((uint32_t *)(place))
#define WORD_AT(place, index) (*reinterpret_cast<uint32_t *>((place) + 2 * (index)))

struct Pair {
    int low, high;
};

struct Block {
    uint16_t halves[512];

    __device__ uint32_t word(int index) const
    {
        return ((const uint32_t *)halves)[index];
    }
};

template <class Value> __device__ __forceinline__ void fill(Value *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = Value(3 * i + 1);
}

__device__ __forceinline__ uint32_t last_word(const uint32_t *words, int count)
{
    return words[count - 1];
}

__device__ __forceinline__ uint32_t passes_on(int count, const uint32_t *words)
{
    return last_word(words + 1, count - 1);
}

__device__ __forceinline__ uint32_t through_void(const void *place, int index)
{
    return static_cast<const uint32_t *>(place)[index];
}

template <class Word> __device__ __forceinline__ Word as_word(uint16_t *halves, int index)
{
    auto *words = reinterpret_cast<Word *>(halves);
    return words[index];
}

template <class Word> __device__ __forceinline__ Word deduced(const Word *words, int index)
{
    return words[index];
}

__global__ void subscript(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    halves[threadIdx.x] = 1;
    ((uint32_t *)halves)[count - 8] = 2;
    *out = halves[threadIdx.x];
}

__global__ void dereference(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    halves[threadIdx.x] = 1;
    *(reinterpret_cast<unsigned int *>(&halves[2]) + count - 9) = 3;
    *out = halves[threadIdx.x];
}

__global__ void reference(uint32_t *out, int count)
{
    float values[512];
    fill(values, count);
    uint32_t &bits = reinterpret_cast<uint32_t &>(values[count - 2]);
    *out = bits ^ (uint32_t &)values[count - 3];
}

__global__ void variables(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    uint32_t *first = (uint32_t *)halves;
    uint32_t *second;
    second = first + 1;
    halves[threadIdx.x] = 1;
    second[count - 9] = 4;
    *out = halves[threadIdx.x];
}

__global__ void argument(uint32_t *out, int count)
{
    uint64_t wide[8];
    fill(wide, count);
    *out = passes_on(count - 1, (uint32_t *)wide);
}

__global__ void deduced_argument(uint32_t *out, int count)
{
    uint64_t wide[8];
    for (int i = 0; i < count; i++)
        wide[i] = 5 * i;
    *out = deduced((uint32_t *)wide, count);
}

__global__ void two_views(uint32_t *out, int count)
{
    alignas(8) unsigned char bytes[64];
    for (int i = 0; i < count; i++)
        ((uint64_t *)bytes)[i] = 7 * i;
    *out = ((uint32_t *)bytes)[count];
}

__global__ void shared_words(uint32_t *out, int count)
{
    __shared__ float tile[8];
    tile[threadIdx.x] = 1.f;
    ((int *)tile)[count - 8] = 0x40000000;
    *out = tile[threadIdx.x];
}

__global__ void wide_twins(uint32_t *out, int count)
{
    uint64_t sums[512];
    fill(sums, count);
    *out = ((unsigned long long *)sums)[count - 1];
}

__global__ void members(uint32_t *out, int count)
{
    alignas(16) uint64_t wide[8];
    fill(wide, count);
    const uint2 *pairs = (const uint2 *)wide;
    *out = pairs[count - 1].x + 100 * ((Pair *)wide + count - 2)->low;
}

__global__ void rows(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    halves[threadIdx.x] = 1;
    reinterpret_cast<uint32_t (*)[4]>(halves)[count - 8][count % 8] = 5;
    *out = halves[threadIdx.x];
}

__global__ void helpers(uint32_t *out, int count)
{
    alignas(16) uint16_t first[512], second[512];
    alignas(16) Block block;
    fill(first, count);
    fill(second, count);
    fill(block.halves, count);
    *out = through_void(first, count / 4) + as_word<uint32_t>(second, count / 8) +
           block.word(count - 5);
}

__global__ void macros(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    halves[threadIdx.x] = 1;
    WORDS(halves)[count - 8] = 6;
    *out = halves[threadIdx.x];
    WORD_AT(halves, count - 8) = 7;
    *out += 16 * halves[threadIdx.x];
}

// These need no mark, as long as ROCm's vectors and halves are copied without a type.
__global__ void whole_vectors(uint32_t *out, int count)
{
    alignas(16) uint16_t halves[512];
    halves[threadIdx.x] = 1;
    ((int2 *)halves)[count - 8] = make_int2(8, 9);
    *out = halves[threadIdx.x];
    ((uint4 *)halves)[count - 8] = make_uint4(10, 0, 0, 0);
    *out += 16 * halves[threadIdx.x];
    ((half2 *)halves)[count - 8] = __floats2half2_rn(1.f, 2.f);
    *out += 256 * halves[threadIdx.x];
}

#define RUN(kernel)                                                                                \
    kernel<<<1, 1>>>(out, 8);                                                                      \
    cudaDeviceSynchronize();                                                                       \
    printf(#kernel " %x\n", *out);                                                                 \
    *out = 0

int main()
{
    uint32_t *out;
    cudaMallocManaged(&out, sizeof *out);
    RUN(subscript);
    RUN(dereference);
    RUN(reference);
    RUN(variables);
    RUN(argument);
    RUN(deduced_argument);
    RUN(two_views);
    RUN(shared_words);
    RUN(wide_twins);
    RUN(members);
    RUN(rows);
    RUN(helpers);
    RUN(macros);
    RUN(whole_vectors);
}
