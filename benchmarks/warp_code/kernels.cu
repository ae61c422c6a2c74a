// Warp code from the inner parts of common kernels. Read after by_hand.h, it is a port by hand.

constexpr unsigned every_lane = 0xffffffff;

__device__ __forceinline__ float total_in_all_lanes(float value, int lanes)
{
#pragma unroll
    for (int flip = 1; flip < lanes; flip *= 2)
        value += __shfl_xor_sync(every_lane, value, flip, lanes);
    return value;
}

extern "C" __global__ void layer_norm(float *row)
{
    const float centred = row[threadIdx.x] - total_in_all_lanes(row[threadIdx.x], 32) / 32;
    row[threadIdx.x] = centred * rsqrtf(total_in_all_lanes(centred * centred, 32) / 32 + 1e-5f);
}

extern "C" __global__ void attention_scores(const float *query, const float *keys, float *scores)
{
    scores[threadIdx.x] = total_in_all_lanes(query[threadIdx.x % 8] * keys[threadIdx.x], 8);
}

extern "C" __global__ void arg_max(const float *values, int *winners)
{
    float best = values[threadIdx.x];
    int place = threadIdx.x;
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2) {
        const float rival = __shfl_down_sync(every_lane, best, distance, 32);
        const int rival_place = __shfl_down_sync(every_lane, place, distance, 32);
        place = rival > best ? rival_place : place;
        best = rival > best ? rival : best;
    }
    winners[threadIdx.x] = place;
}

extern "C" __global__ void row_offsets(unsigned *lengths)
{
    unsigned end = lengths[threadIdx.x];
#pragma unroll
    for (unsigned distance = 1; distance < 16; distance *= 2) {
        const unsigned earlier = __shfl_up_sync(every_lane, end, distance, 16);
        end += threadIdx.x % 16 >= distance ? earlier : 0;
    }
    lengths[threadIdx.x] = end;
}

extern "C" __global__ void bin_ends(int *counts)
{
    int end = counts[threadIdx.x];
#pragma unroll
    for (int distance = 1; distance < 32; distance *= 2) {
        const int earlier = __shfl_up_sync(every_lane, end, distance, 32);
        if (threadIdx.x % 32 >= distance)
            end += earlier;
    }
    counts[threadIdx.x] = end;
}

extern "C" __global__ void dot_products(const float *left, const float *right, float *products)
{
    float sum = left[threadIdx.x] * right[threadIdx.x];
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(every_lane, sum, distance, 32);
    if (threadIdx.x % 32 == 0)
        products[threadIdx.x / 32] = sum;
}

extern "C" __global__ void stencil(float *cells)
{
    const float own = cells[threadIdx.x];
    cells[threadIdx.x] =
        __shfl_up_sync(every_lane, own, 1, 32) - 2 * own + __shfl_down_sync(every_lane, own, 1, 32);
}

extern "C" __global__ void bitonic_sort(int *keys)
{
    int key = keys[threadIdx.x];
#pragma unroll
    for (int run = 2; run <= 32; run *= 2) {
#pragma unroll
        for (int flip = 16; flip > 0; flip /= 2) {
            if (flip >= run)
                continue;
            const int other = __shfl_xor_sync(every_lane, key, flip, 32);
            const bool keeps_less = !(threadIdx.x & flip) == !(threadIdx.x & run & 31);
            key = keeps_less ? min(key, other) : max(key, other);
        }
    }
    keys[threadIdx.x] = key;
}

extern "C" __global__ void small_matrix_product(const float *matrix, float *vector)
{
    const float element = vector[threadIdx.x];
    float sum = 0;
#pragma unroll
    for (int column = 0; column < 4; column++)
        sum += matrix[4 * threadIdx.x + column] * __shfl_sync(every_lane, element, column, 4);
    vector[threadIdx.x] = sum;
}
