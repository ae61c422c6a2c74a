// Attention in one pass over the keys, on tensor cores, with ldmatrix and mma.sync.
//
// Each warp takes 16 queries. The scores of a block of keys never leave its registers: the layout
// of one product's result is that of the next one's left operand. The program checks itself
// against sums in double precision.
#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

constexpr int head_size = 64, keys_at_once = 32, warps = 4, queries_per_block = 16 * warps;
constexpr int padded = head_size + 8; // Keeps the rows of a tile in different banks.
constexpr int no_gpu = 77;

template <bool transposed> __device__ void load_tiles(unsigned (&tiles)[4], const __half *row)
{
    const unsigned address = __cvta_generic_to_shared(row);
    if (transposed)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(tiles[0]), "=r"(tiles[1]), "=r"(tiles[2]), "=r"(tiles[3])
                     : "r"(address));
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(tiles[0]), "=r"(tiles[1]), "=r"(tiles[2]), "=r"(tiles[3])
                     : "r"(address));
}

__device__ void multiply_add(float (&d)[4], const unsigned (&a)[4], unsigned b0, unsigned b1)
{
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__device__ unsigned packed(float low, float high)
{
    const __half2 pair = __floats2half2_rn(low, high);
    return *reinterpret_cast<const unsigned *>(&pair);
}

template <int rows> __device__ void copy_rows(__half (&to)[rows][padded], const __half *from)
{
#pragma unroll
    for (int start = 0; start < rows * head_size; start += 8 * 32 * warps) {
        const int cell = start + 8 * threadIdx.x;
        *reinterpret_cast<uint4 *>(&to[cell / head_size][cell % head_size]) =
            *reinterpret_cast<const uint4 *>(from + cell);
    }
}

// What a lane knows of one of its two rows. The four lanes of a quad share a row.
struct Softmax {
    float greatest = -INFINITY, total = 0;

    // Turns scores into weights, and gives the factor for what was summed before.
    __device__ float advance(float (&scores)[keys_at_once / 8][4], int first)
    {
        const float before = greatest;
#pragma unroll
        for (auto &tile : scores)
            greatest = fmaxf(greatest, fmaxf(tile[first], tile[first + 1]));
        greatest = fmaxf(greatest, __shfl_xor_sync(~0u, greatest, 1));
        greatest = fmaxf(greatest, __shfl_xor_sync(~0u, greatest, 2));
        const float scale = rsqrtf(head_size), factor = __expf((before - greatest) * scale);
        total *= factor;
#pragma unroll
        for (auto &tile : scores) {
            total += tile[first] = __expf((tile[first] - greatest) * scale);
            total += tile[first + 1] = __expf((tile[first + 1] - greatest) * scale);
        }
        return factor;
    }

    __device__ float total_of_row() const
    {
        const float pair = total + __shfl_xor_sync(~0u, total, 1);
        return pair + __shfl_xor_sync(~0u, pair, 2);
    }
};

__global__ void __launch_bounds__(32 * warps)
    attend(const __half *queries, const __half *keys, const __half *values, int length, float *out)
{
    __shared__ __align__(16) __half query_rows[queries_per_block][padded];
    __shared__ __align__(16) __half key_rows[keys_at_once][padded];
    __shared__ __align__(16) __half value_rows[keys_at_once][padded];
    const int lane = threadIdx.x % 32, top = threadIdx.x / 32 * 16;
    copy_rows(query_rows, queries + blockIdx.x * queries_per_block * head_size);

    float sums[head_size / 8][4] = {};
    Softmax rows[2];
#pragma unroll 1
    for (int first = 0; first < length; first += keys_at_once) {
        __syncthreads();
        copy_rows(key_rows, keys + first * head_size);
        copy_rows(value_rows, values + first * head_size);
        __syncthreads();

        float scores[keys_at_once / 8][4] = {};
        unsigned a[4], b[4];
#pragma unroll
        for (int k = 0; k < head_size; k += 16) {
            load_tiles<false>(a, &query_rows[top + lane % 16][k + lane / 16 * 8]);
#pragma unroll
            for (int key = 0; key < keys_at_once; key += 16) {
                load_tiles<false>(b, &key_rows[key + lane / 16 * 8 + lane % 8][k + (lane & 8)]);
                multiply_add(scores[key / 8], a, b[0], b[1]);
                multiply_add(scores[key / 8 + 1], a, b[2], b[3]);
            }
        }

        const float factors[2] = {rows[0].advance(scores, 0), rows[1].advance(scores, 2)};
#pragma unroll
        for (int sum = 0; sum < head_size / 2; sum++)
            sums[sum / 4][sum % 4] *= factors[sum / 2 % 2];
#pragma unroll
        for (int key = 0; key < keys_at_once; key += 16) {
#pragma unroll
            for (int word = 0; word < 4; word++) {
                const float *pair = &scores[key / 8 + word / 2][word % 2 * 2];
                a[word] = packed(pair[0], pair[1]);
            }
#pragma unroll
            for (int column = 0; column < head_size; column += 16) {
                load_tiles<true>(b, &value_rows[key + lane % 16][column + lane / 16 * 8]);
                multiply_add(sums[column / 8], a, b[0], b[1]);
                multiply_add(sums[column / 8 + 1], a, b[2], b[3]);
            }
        }
    }

    const float totals[2] = {rows[0].total_of_row(), rows[1].total_of_row()};
    out += (blockIdx.x * queries_per_block + top + lane / 4) * head_size + lane % 4 * 2;
#pragma unroll
    for (int sum = 0; sum < head_size / 2; sum++)
        out[sum / 2 % 2 * 8 * head_size + sum / 4 * 8 + sum % 2] =
            sums[sum / 4][sum % 4] / totals[sum / 2 % 2];
}

// The largest error in one query's row.
double error_of(const __half *query, const __half *keys, const __half *values, int length,
                const float *found)
{
    std::vector<double> wanted(head_size);
    double total = 0, error = 0;
    for (int key = 0; key < length; key++) {
        double score = 0;
        for (int k = 0; k < head_size; k++)
            score += __half2float(query[k]) * __half2float(keys[key * head_size + k]);
        const double weight = std::exp(score / std::sqrt(head_size));
        total += weight;
        for (int k = 0; k < head_size; k++)
            wanted[k] += weight * __half2float(values[key * head_size + k]);
    }
    for (int k = 0; k < head_size; k++)
        error = std::isnan(found[k]) ? INFINITY
                                     : std::max(error, std::fabs(found[k] - wanted[k] / total));
    return error;
}

int main()
{
    constexpr int length = 256, cells = length * head_size;
    __half *inputs;
    float *out;
    if (cudaMallocManaged(&inputs, 3 * cells * sizeof *inputs) != cudaSuccess ||
        cudaMallocManaged(&out, cells * sizeof *out) != cudaSuccess) {
        fprintf(stderr, "attention: there is no GPU to run on\n");
        return no_gpu;
    }
    std::minstd_rand generator;
    for (int cell = 0; cell < 3 * cells; cell++)
        inputs[cell] = __float2half(generator() * 0x1p-29f - 2);
    const __half *keys = inputs + cells, *values = keys + cells;

    attend<<<length / queries_per_block, 32 * warps>>>(inputs, keys, values, length, out);
    const cudaError_t status = cudaDeviceSynchronize();
    if (status != cudaSuccess) {
        fprintf(stderr, "attention: %s\n", cudaGetErrorString(status));
        return 2;
    }
    double error = 0;
    for (int row = 0; row < cells; row += head_size)
        error = std::max(error, error_of(inputs + row, keys, values, length, out + row));
    printf("largest error %.1e: %s\n", error, error < 2e-3 ? "right" : "WRONG");
    return error < 2e-3 ? 0 : 1;
}
