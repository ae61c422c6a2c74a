// Shuffles: every pattern at every width, as a constant and at run time, and every type.
#include "case.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr unsigned every_lane = 0xffffffff;

struct Folded {
    unsigned index = 0, up = 0, down = 0, flip = 0;

    __device__ __forceinline__ void add(unsigned value, int operand, int width)
    {
        index = index * 33 + __shfl_sync(every_lane, value, operand, width);
        up = up * 33 + __shfl_up_sync(every_lane, value, operand, width);
        down = down * 33 + __shfl_down_sync(every_lane, value, operand, width);
        flip = flip * 33 + __shfl_xor_sync(every_lane, value, operand, width);
    }

    __device__ void show() const
    {
        see("index", index);
        see("up", up);
        see("down", down);
        see("xor", flip);
    }
};

// Operands beyond the width add nothing that the first few of them do not.
template <int width> __global__ void constant_patterns()
{
    Folded folded;
    const unsigned value = noise();
#pragma unroll
    for (int operand = 0; operand < width + 3; operand++)
        folded.add(value, operand, width);
    folded.add(value, -1, width);
    folded.add(value, 16, width);
    folded.show();
}

__global__ void run_time_patterns()
{
    for (int width = 1; width <= 32; width++) {
        Folded folded;
#pragma unroll 1
        for (int operand = -2; operand < 40; operand++)
            folded.add(noise(), operand, width);
        folded.add(noise(), noise(1) % 32, width);
        if ((width & (width - 1)) == 0)
            folded.show();
    }
}

template <class Value> __device__ void see_type(const char *label, Value value)
{
    see(label, __shfl_sync(every_lane, value, 9));
    see(label, __shfl_up_sync(every_lane, value, 3, 16));
    see(label, __shfl_down_sync(every_lane, value, 2));
    see(label, __shfl_xor_sync(every_lane, value, 4));
    see(label, sizeof __shfl_sync(every_lane, value, 0));
}

enum Colour { red, green, blue };

struct Wrapped {
    float value;
    __device__ operator float() const
    {
        return value;
    }
};

__device__ float2 __shfl_xor_sync(unsigned mask, float2 pair, int flip)
{
    return make_float2(__shfl_xor_sync(mask, pair.x, flip), __shfl_xor_sync(mask, pair.y, flip));
}

__global__ void types()
{
    const unsigned long long wide = scramble(thread_number());
    const float number = noise() % 200;
    see_type("bool", wide % 2 == 0);
    see_type("signed char", (signed char)wide);
    see_type("unsigned short", (unsigned short)wide);
    see_type("enum", Colour(wide % 3));
    see_type("long", (long)wide);
    see_type("unsigned long long", wide);
    see_type("float", number);
    see_type("double", number / 7.0);
    see_type("conversion", Wrapped{number});
    see_type("half", __float2half(number));
    see_type("half2", __floats2half2_rn(number, -number));
    see_type("bfloat16", __float2bfloat16(number));
    see_type("bfloat162", __floats2bfloat162_rn(number, -number));
    see("own overload", __shfl_xor_sync(every_lane, make_float2(number, 1 + number), 5));
}

__global__ void only_one_lane_has_a_value()
{
    unsigned value;
    if (thread_number() % warpSize == 7)
        value = noise();
    see("broadcast", __shfl_sync(every_lane, value, 7));
}

// The lanes between a reader and its source sit the shuffle out, and so do whole warps.
__global__ void partial_masks()
{
    const unsigned lane = thread_number() % 32, value = noise();
    if (thread_number() / 32 == 2)
        return;
    if (lane % 4 == 1) {
        const unsigned mask = 0x22222222;
#pragma unroll
        for (int step = 4; step < 32; step += 4) {
            see("xor", __shfl_xor_sync(mask, value, step));
            see("up", __shfl_up_sync(mask, value, step));
            see("down", __shfl_down_sync(mask, value, step));
            see("index", __shfl_sync(mask, value, step + 1));
        }
    } else if (lane % 2 == 0 && thread_number() >= 32) {
        see("even lanes", __shfl_down_sync(0x55555555, value, 2, 8));
    }
}

// CUDA leaves a read from a missing lane undefined, but programs count on the 0 that they get.
__global__ void sum_in_a_short_warp()
{
    unsigned sum = noise() % 1000;
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(every_lane, sum, distance);
    see("sum", sum);
}

int main()
{
    observe("width 1", constant_patterns<1>);
    observe("width 2", constant_patterns<2>);
    observe("width 4", constant_patterns<4>);
    observe("width 8", constant_patterns<8>);
    observe("width 16", constant_patterns<16>);
    observe("width 32", constant_patterns<32>);
    observe("run time", run_time_patterns);
    observe("types", types);
    observe("unset", only_one_lane_has_a_value);
    observe("partial", partial_masks);
    observe("short", sum_in_a_short_warp, {dim3(5), dim3(19), dim3(45), dim3(91)});
}
