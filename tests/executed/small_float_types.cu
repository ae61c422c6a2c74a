// The classes of half, bfloat16 and fp8 convert and choose overloads as CUDA's do, on both sides.
#include "case.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

__host__ __device__ int chosen(float)
{
    return 1;
}
__host__ __device__ int chosen(nv_half)
{
    return 2;
}
__host__ __device__ int chosen(nv_bfloat16)
{
    return 3;
}

// Calls note(label, value) for a range of expressions.
template <class Scalar, class Pair, class Note>
__host__ __device__ void use_type(float seed, Note note)
{
    const Scalar zero = 0, wide = 70000L, a = seed, b = 0.1;
    Scalar c{};
    c = 3.0f;
    c += a;
    c /= Scalar(7u);
    note("steps", float(c++) + float(--c));
    note("negated", float(-a) + float(+b) + float(wide > zero));
    const double widened = a;
    note("to double", widened);
    note("to int", int(a));
    note("truth", (a ? 1 : 0) + (zero ? 2 : 0) + !a);
    note("overload", chosen(a) + 10 * chosen(seed));
    note("mixed arguments", float(__hmax(a, 1.5f)));

    Pair pair = {a, b};
    const Pair other(a, c);
    note("unequal", (pair != other) + 2 * (pair == other) + 4 * (pair <= other));
    note("volatile", Note::through_volatile(a));
}

template <class Note> __host__ __device__ void use_all(float seed, Note note)
{
    use_type<half, half2>(seed, note);
    use_type<__nv_bfloat16, nv_bfloat162>(seed, note);

    const half one = __half_raw{0x3c00};
    const __half_raw raw = half(seed);
    const __half2_raw raws = half2(one, seed);
    note("raw", raw.x + raws.x + raws.y + __high2float(half2(raws)));
    const __nv_bfloat16_raw brain = nv_bfloat16(one);
    note("across", brain.x + float(half(nv_bfloat16(seed))));
    note("constants",
         float(CUDART_MAX_NORMAL_FP16) + float(CUDART_ONE_BF16) + __hisinf(-CUDART_INF_FP16));

    const __nv_fp8_e4m3 byte(seed * 9);
    const __nv_fp8x4_e5m2 bytes(make_float4(seed, -1e9f, 0, 1e-5f));
    note("fp8", byte.__x + float(half(byte)) + float(nv_bfloat16(byte)) + int(byte));
    note("fp8x4", double(bytes.__x) + float4(bytes).x);
}

// HIP's half cannot be stored through volatile in a function for both sides.
#define THROUGH_VOLATILE(side)                                                                     \
    template <class Scalar> static side float through_volatile(Scalar value)                       \
    {                                                                                              \
        volatile Scalar kept;                                                                      \
        kept = value;                                                                              \
        const Scalar back = kept;                                                                  \
        return back;                                                                               \
    }

struct See {
    THROUGH_VOLATILE(__device__)
    __device__ void operator()(const char *label, double value) const
    {
        see(label, value);
    }
};

struct Print {
    THROUGH_VOLATILE(__host__)
    void operator()(const char *label, double value) const
    {
        printf("%s: %a\n", label, value);
    }
};

__global__ void on_device()
{
    use_all(int(noise() % 2001 - 1000) / 8.0f, See());
}

int main()
{
    observe("device", on_device, {dim3(64)});
    use_all(-61.3f, Print());
}
