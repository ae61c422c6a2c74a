// Sets a replacement beside the real intrinsic or instruction. Each *.cu here is a list of
//
//     COMPARE("name", exact, (unsigned a, float b), (real expression), (our expression))
//
// Only nvcc sees the real expression, which may be a lambda that is called at once. Parameters and
// results are integers, float, double, float2, half, half2, bf16 or bf162; results have the same
// type on both sides. The tolerance is `exact`, within(ulps) or within(ulps, absolute). All NaNs
// count as equal, unless the result is given as an integer.
#pragma once

#include <cu2hip/bfloat16.h>
#ifdef __NVCC__
#include <cuda_bf16.h>
#endif

#include "driver.h"

#include <type_traits>
#include <utility>

using evidence::exact;
using evidence::within;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using s8 = signed char;
using s16 = short;
using s32 = int;
using s64 = long long;

namespace evidence
{

// Both sides of a case call their bfloat16 types by these names.
struct OurTypes {
    using bf16 = cu2hip_bfloat16;
    using bf162 = cu2hip_bfloat162;
};

template <class Value> struct ShapeOf {
    static_assert(std::is_integral<Value>::value, "see evidence.h for the types of a case");
    static constexpr Word packed =
        Shape{std::is_same<Value, bool>::value ? 1 : 8 * int(sizeof(Value)), 0, 1,
              std::is_signed<Value>::value}
            .packed();
};

#define FLOATING_SHAPE(Value, bits, fraction_bits, lanes)                                          \
    template <> struct ShapeOf<Value> {                                                            \
        static constexpr Word packed = Shape{bits, fraction_bits, lanes, true}.packed();           \
    };
FLOATING_SHAPE(double, 64, 52, 1)
FLOATING_SHAPE(float, 32, 23, 1)
FLOATING_SHAPE(float2, 32, 23, 2)
FLOATING_SHAPE(__half, 16, 10, 1)
FLOATING_SHAPE(__half2, 16, 10, 2)
FLOATING_SHAPE(cu2hip_bfloat16, 16, 7, 1)
FLOATING_SHAPE(cu2hip_bfloat162, 16, 7, 2)

#ifdef __NVCC__
FLOATING_SHAPE(__nv_bfloat16, 16, 7, 1)
FLOATING_SHAPE(__nv_bfloat162, 16, 7, 2)

struct NvidiaTypes {
    using bf16 = __nv_bfloat16;
    using bf162 = __nv_bfloat162;
};
#endif

template <class Value> __device__ Value from_word(Word word)
{
    Value value;
    __builtin_memcpy(static_cast<void *>(&value), &word, sizeof value);
    return value;
}

template <class Result, class... Values, size_t... at>
__device__ __forceinline__ void apply(Result (*function)(Values...), std::index_sequence<at...>,
                                      const Word *inputs, Word *results, unsigned count)
{
#pragma unroll 1
    for (unsigned index = blockIdx.x * threads + threadIdx.x; index < count;
         index += blocks * threads) {
        const Result result = function(from_word<Values>(inputs[at * count + index])...);
        Word word = 0;
        __builtin_memcpy(&word, &result, sizeof result);
        results[index] = word;
    }
    results[count] = ShapeOf<Result>::packed;
}

template <class Side, size_t arity>
__global__ void run_side(const Word *inputs, Word *results, unsigned count)
{
    apply(Side::run, std::make_index_sequence<arity>(), inputs, results, count);
}

template <class Sides, class... Values>
bool add_case(const char *name, Tolerance tolerance, void (*)(Values...))
{
    Kernel real = nullptr;
#ifdef __NVCC__
    real = run_side<typename Sides::Real, sizeof...(Values)>;
#endif
    cases().push_back({name,
                       tolerance,
                       {Shape::unpacked(ShapeOf<Values>::packed)...},
                       real,
                       run_side<typename Sides::Ours, sizeof...(Values)>});
    return true;
}

} // namespace evidence

#define EVIDENCE_SIDE(Side, Types, parameters, expression)                                         \
    struct Side : evidence::Types {                                                                \
        static __device__ auto run parameters                                                      \
        {                                                                                          \
            return expression;                                                                     \
        }                                                                                          \
    };

#ifdef __NVCC__
#define EVIDENCE_REAL(parameters, real) EVIDENCE_SIDE(Real, NvidiaTypes, parameters, real)
#else
#define EVIDENCE_REAL(parameters, real)
#endif

#define EVIDENCE_CASE(number, name, tolerance, parameters, real, ours)                             \
    struct Case##number : evidence::OurTypes {                                                     \
        using Signature = void(*) parameters;                                                      \
        EVIDENCE_REAL(parameters, real)                                                            \
        EVIDENCE_SIDE(Ours, OurTypes, parameters, ours)                                            \
    };                                                                                             \
    const bool added##number =                                                                     \
        evidence::add_case<Case##number>(name, tolerance, Case##number::Signature());

#define EVIDENCE_NUMBERED(...) EVIDENCE_CASE(__VA_ARGS__)
#define COMPARE(name, tolerance, parameters, real, ours)                                           \
    EVIDENCE_NUMBERED(__COUNTER__, name, tolerance, parameters, real, ours)

// An expression that keeps its spelling, so that the record holds HIP's definition to NVIDIA's.
#define TWIN(name, tolerance, parameters, expression)                                              \
    COMPARE(name, tolerance, parameters, expression, expression)

// __name beside cu2hip_name, bit for bit. `note` tells overloads apart.
#define ADAPTER(name, note, parameters, arguments)                                                 \
    COMPARE("__" #name note, exact, parameters, (__##name arguments), (cu2hip_##name arguments))
