// For cases that compare many values. A kernel without parameters calls see(label, value), and
// observe() runs it and prints a line for each label, with a digest for each shape of block.
// With SEE_ALL=1 in the environment it prints every value instead, to find the one that differs.
#pragma once
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

enum { most_threads = 256, most_sightings = 512, most_labels = 256, most_shapes = 8 };

struct Sighting {
    char label[40];
    unsigned long long bits;
};

struct Diary {
    unsigned count;
    Sighting sightings[most_sightings];
};

static __device__ Diary *diaries;

// A well-mixed number for each seed.
__host__ __device__ inline unsigned long long scramble(unsigned long long seed)
{
    seed = (seed + 1) * 0x9e3779b97f4a7c15ull;
    seed = (seed ^ seed >> 31) * 0xd6e8feb86659fd93ull;
    return seed ^ seed >> 32;
}

// This thread's place in its block.
__device__ inline unsigned thread_number()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// A different number for each thread and each `stream`.
__device__ inline unsigned noise(unsigned stream = 0)
{
    return (unsigned)scramble(thread_number() + (unsigned long long)stream * most_threads);
}

static __device__ __noinline__ void see_bits(const char *label, unsigned long long bits)
{
    Diary &diary = diaries[thread_number()];
    if (diary.count++ >= most_sightings)
        return;
    Sighting &sighting = diary.sightings[diary.count - 1];
    unsigned length = 0;
    for (; label[length] && length + 1 < sizeof sighting.label; length++)
        sighting.label[length] = label[length];
    sighting.label[length] = 0;
    sighting.bits = bits;
}

// Notes the bytes of a value, which must have no padding. A label may be used many times.
template <class Value> __device__ void see(const char *label, Value value)
{
    unsigned long long words[(sizeof value + 7) / 8] = {};
    memcpy(words, &value, sizeof value);
    for (unsigned long long word : words)
        see_bits(label, word);
}

inline void insist(bool holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        exit(1);
    }
}

// Runs one block, and returns what its threads saw.
static const Diary *run_block(void (*kernel)(), dim3 shape)
{
    static Diary copies[most_threads];
    const size_t size = shape.x * shape.y * shape.z * sizeof(Diary);
    Diary *memory = nullptr;
    insist(size <= sizeof copies, "the block has too many threads");
    insist(cudaMalloc(&memory, size) == cudaSuccess && cudaMemset(memory, 0, size) == cudaSuccess &&
               cudaMemcpyToSymbol(diaries, &memory, sizeof memory) == cudaSuccess,
           "no device memory");
    kernel<<<1, shape>>>();
    insist(cudaGetLastError() == cudaSuccess &&
               cudaMemcpy(copies, memory, size, cudaMemcpyDeviceToHost) == cudaSuccess &&
               cudaFree(memory) == cudaSuccess,
           "the kernel failed");
    return copies;
}

struct Digests {
    unsigned count;
    struct Row {
        char label[sizeof(Sighting::label)];
        unsigned long long of_shape[most_shapes];
    } rows[most_labels];

    Row &row(const char *label)
    {
        for (unsigned index = 0; index < count; index++)
            if (strcmp(rows[index].label, label) == 0)
                return rows[index];
        insist(count < most_labels, "too many labels");
        strcpy(rows[count].label, label);
        return rows[count++];
    }

    void add(const Diary &diary, unsigned shape, unsigned thread)
    {
        insist(diary.count <= most_sightings, "a thread saw too many values");
        for (unsigned index = 0; index < diary.count; index++) {
            const Sighting &sighting = diary.sightings[index];
            unsigned long long &digest = row(sighting.label).of_shape[shape];
            digest = scramble(scramble(digest + thread) ^ sighting.bits);
            if (getenv("SEE_ALL"))
                printf("shape %u thread %u %s: %llx\n", shape, thread, sighting.label,
                       sighting.bits);
        }
    }
};

// The usual shapes: half of a 64-lane wavefront, one and a half, and rows shorter than a warp.
inline void observe(const char *title, void (*kernel)(),
                    std::initializer_list<dim3> shapes = {dim3(32), dim3(96), dim3(8, 4, 4)})
{
    Digests digests = {};
    unsigned done = 0;
    insist(shapes.size() <= most_shapes, "too many shapes");
    for (const dim3 &shape : shapes) {
        const Diary *seen = run_block(kernel, shape);
        for (unsigned thread = 0; thread < shape.x * shape.y * shape.z; thread++)
            digests.add(seen[thread], done, thread);
        done++;
    }
    insist(digests.count > 0, "the kernel saw nothing");
    for (unsigned index = 0; index < digests.count; index++) {
        printf("%s, %s:", title, digests.rows[index].label);
        for (unsigned shape = 0; shape < done; shape++)
            printf(" %08x", (unsigned)digests.rows[index].of_shape[shape]);
        printf("\n");
    }
}
