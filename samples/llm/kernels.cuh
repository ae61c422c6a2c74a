// The engine's kernels. Matrix products read bfloat16 and write floats; the residual stream stays
// in floats. Arrays have a row for each token, and blockIdx.x is the token.
#pragma once

#include "model.h"

#include <cuda_bf16.h>
#include <cuda_runtime.h>

#include <cmath>

using bfloat16 = __nv_bfloat16;

constexpr int page_tokens = 16;
constexpr int attention_threads = 64;

// One layer's keys and values, in pages that lie anywhere in a pool. A token's keys are followed by
// its values.
struct PagedCache {
    bfloat16 *pool;
    const int *page_table;
    int token_width;

    __device__ bfloat16 *at(int position) const
    {
        const size_t slot =
            page_table[position / page_tokens] * page_tokens + position % page_tokens;
        return pool + slot * token_width;
    }
};

struct Sum {
    __device__ float operator()(float left, float right) const
    {
        return left + right;
    }
};

struct Highest {
    __device__ float operator()(float left, float right) const
    {
        return fmaxf(left, right);
    }
};

template <class Combine> __device__ float warp_reduce(float value, Combine combine)
{
    for (int distance = 16; distance > 0; distance /= 2)
        value = combine(value, __shfl_xor_sync(0xffffffff, value, distance));
    return value;
}

// Gives every thread the result for the block.
template <class Combine> __device__ float block_reduce(float value, float neutral, Combine combine)
{
    __shared__ float of_warp[32];
    const unsigned lane = threadIdx.x % 32;
    value = warp_reduce(value, combine);
    __syncthreads();
    if (lane == 0)
        of_warp[threadIdx.x / 32] = value;
    __syncthreads();
    return warp_reduce(lane < blockDim.x / 32 ? of_warp[lane] : neutral, combine);
}

__global__ void embed(const int *tokens, const bfloat16 *embedding, int width, float *state)
{
    const bfloat16 *row = embedding + (size_t)tokens[blockIdx.x] * width;
    for (int index = threadIdx.x; index < width; index += blockDim.x)
        state[(size_t)blockIdx.x * width + index] = __bfloat162float(row[index]);
}

__global__ void rms_norm(const float *state, const bfloat16 *weights, int width, float epsilon,
                         bfloat16 *output)
{
    state += (size_t)blockIdx.x * width;
    output += (size_t)blockIdx.x * width;
    float squares = 0;
    for (int index = threadIdx.x; index < width; index += blockDim.x)
        squares += state[index] * state[index];
    const float scale = rsqrtf(block_reduce(squares, 0, Sum()) / width + epsilon);
    for (int index = threadIdx.x; index < width; index += blockDim.x)
        output[index] = __float2bfloat16(state[index] * scale * __bfloat162float(weights[index]));
}

// Applies RoPE to the queries and keys in place, then appends the keys and values to the cache.
__global__ void rotate_and_cache(float *projected, Shape shape, const float *frequencies,
                                 int first_position, PagedCache cache)
{
    const int position = first_position + blockIdx.x, pairs = shape.head_size / 2;
    const int query_width = shape.heads * shape.head_size;
    projected += (size_t)blockIdx.x * (query_width + cache.token_width);
    for (int index = threadIdx.x; index < (shape.heads + shape.key_heads) * pairs;
         index += blockDim.x) {
        float *pair = projected + index / pairs * shape.head_size + index % pairs;
        const float first = pair[0], second = pair[pairs];
        float sine, cosine;
        sincosf(position * frequencies[index % pairs], &sine, &cosine);
        pair[0] = first * cosine - second * sine;
        pair[pairs] = second * cosine + first * sine;
    }
    __syncthreads();
    for (int index = threadIdx.x; index < cache.token_width; index += blockDim.x)
        cache.at(position)[index] = __float2bfloat16(projected[query_width + index]);
}

__device__ inline float score(const float *query, const bfloat16 *key, int size)
{
    float sum = 0;
    for (int index = 0; index < size; index++)
        sum += query[index] * __bfloat162float(key[index]);
    return sum * rsqrtf(size);
}

// A block serves head blockIdx.y of one token. Each thread scores one key of a run, and the softmax
// goes along: when a run raises the highest score, what was summed before is scaled down.
__global__ void attend(const float *projected, Shape shape, int first_position, PagedCache cache,
                       bfloat16 *output)
{
    extern __shared__ float sums[];
    __shared__ float weights[attention_threads];
    __shared__ const bfloat16 *values[attention_threads];
    const int size = shape.head_size, length = first_position + blockIdx.x + 1;
    const int key_start = blockIdx.y / (shape.heads / shape.key_heads) * size;
    const float *query = projected + (size_t)blockIdx.x * (shape.heads * size + cache.token_width) +
                         blockIdx.y * size;
    float highest = -INFINITY, total = 0;
    for (int start = 0; start < length; start += attention_threads) {
        const int run = min(attention_threads, length - start);
        const bool has_key = (int)threadIdx.x < run;
        const bfloat16 *key = cache.at(has_key ? start + threadIdx.x : 0) + key_start;
        const float own = has_key ? score(query, key, size) : -INFINITY;
        const float raised = fmaxf(highest, block_reduce(own, -INFINITY, Highest()));
        const float fade = expf(highest - raised);
        highest = raised;
        weights[threadIdx.x] = expf(own - highest);
        values[threadIdx.x] = key + cache.token_width / 2;
        total = total * fade + block_reduce(weights[threadIdx.x], 0, Sum());
        for (int index = threadIdx.x; index < size; index += attention_threads) {
            float sum = start == 0 ? 0 : sums[index] * fade;
            for (int token = 0; token < run; token++)
                sum += weights[token] * __bfloat162float(values[token][index]);
            sums[index] = sum;
        }
    }
    output += ((size_t)blockIdx.x * shape.heads + blockIdx.y) * size;
    for (int index = threadIdx.x; index < size; index += attention_threads)
        output[index] = __float2bfloat16(sums[index] / total);
}

__global__ void swiglu(const float *gate_up, int width, bfloat16 *output)
{
    const float *gate = gate_up + (size_t)blockIdx.x * 2 * width, *up = gate + width;
    for (int index = threadIdx.x; index < width; index += blockDim.x)
        output[(size_t)blockIdx.x * width + index] =
            __float2bfloat16(gate[index] / (1 + expf(-gate[index])) * up[index]);
}
