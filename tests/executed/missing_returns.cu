// Functions that end without the value that they promise, which no caller uses.
#include <cstdio>

struct Tally {
    int count;

    __device__ Tally &operator+=(int more)
    {
        count += more;
    }
    __device__ Tally operator*=(int factor);
};

__device__ Tally Tally::operator*=(int factor)
{
    count *= factor;
}

__device__ Tally &operator-=(Tally &tally, int less)
{
    tally.count -= less;
}

__device__ int store(int *out, int value)
{
    *out = value;
}

bool __device__ __forceinline__ store_if_odd(int *out, int value)
{
    if (value % 2 == 0)
        return false;
    *out = value;
}

__device__ float2 *count_up(int *out, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = i + 1;
}

template <class Value> __device__ float3 store_either(Value *out, bool is_first)
{
    if (is_first) {
        *out = 4;
    } else {
        return make_float3(0, 0, 0);
    }
}

__global__ void call_all(int *out, int three)
{
    Tally tally{three};
    store(out, 7);
    store_if_odd(out + 1, three);
    count_up(out + 2, three);
    store_either(out + 5, three == 3);
    tally += 2;
    tally *= three;
    tally -= 1;
    out[6] = tally.count;
}

int main()
{
    int *out;
    cudaMallocManaged(&out, 7 * sizeof *out);
    call_all<<<1, 1>>>(out, 3);
    cudaDeviceSynchronize();
    for (int i = 0; i < 7; i++)
        printf("%d\n", out[i]);
}
