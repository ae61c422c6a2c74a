// C++ that nvcc accepts and clang does not.
#include <cstdio>

struct Tally {
    int count = 7;
    __device__ ~Tally()
    {
        count = 0;
    }
};

struct Pair {
    Tally left, right;
};

struct Scale {
    int factor;
    __host__ __device__ int apply(int value) const;
    int twice(int value) const;
    friend int sum(Scale a, Scale b);
};

int Scale::apply(int value) const
{
    return factor * value;
}
__host__ __device__ int Scale::twice(int value) const
{
    return 2 * apply(value);
}
__host__ __device__ int sum(Scale a, Scale b)
{
    return a.factor + b.factor;
}

template <class Value> __device__ int size_of(Value)
{
    return 0;
}
template <> int size_of<int>(int)
{
    return 4;
}

template <class Cell> __global__ void gather(int *out)
{
    __shared__ Cell cells[2][4], total;
    const auto mark = [=] { cells[threadIdx.x / 4][threadIdx.x % 4].count = threadIdx.x; };
    mark();
    __syncthreads();
    if (threadIdx.x == 0) {
        total.count = sizeof cells;
        for (const auto &row : cells)
            total.count += row[3].count;
        *out = total.count;
    }
}

__global__ void __maxnreg__(64)
    mixed(const __grid_constant__ Scale scale, int *out, void *bytes, int mode)
{
    __device__ __shared__ Pair pair;
    __shared__ alignas(16) dim3 shape;
    register int total = 0;

    pair.left.count = 3;
    shape.x = 5;
#pragma unroll
    total += pair.left.count + shape.x + size_of(mode);
    switch (mode) {
    case 1:
        int bonus = 100;
        total += bonus;
        break;
    default:
        total = 0;
    }
    const unsigned char small[] = {mode, total};
    out[1] = total + small[1] + scale.twice(3) + sum(scale, scale);
    out[2] = ((unsigned)out & 3) + (out > 0) + *(int *)(bytes + 4);
}

int main(int count, char **)
{
    int *memory, out[count + 2], unused[count] = {0};
    size_t factor = count + 1;
    cudaMalloc(&memory, sizeof out);
    gather<Tally><<<dim3{count}, 8>>>(memory);
    const Scale scale{factor};
    mixed<<<1, 1>>>(scale, memory, memory, count);
    cudaMemcpy(out, memory, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", out[0], out[1], out[2], unused[0]);
}
