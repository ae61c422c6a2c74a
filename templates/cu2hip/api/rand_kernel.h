/* The distributions of cuRAND's device API. Each uses a generator's words as cuRAND does, so
 * uniform numbers are equal, and the others agree within the error of the math functions. */
#ifndef CU2HIP_API_RAND_KERNEL_H
#define CU2HIP_API_RAND_KERNEL_H

#include "rand_engines.h"

#include <math.h>

namespace cu2hip
{
namespace rng
{

typedef cu2hiprandState Xorwow;
typedef cu2hiprandStatePhilox4_32_10 Philox;
typedef cu2hiprandStateMRG32k3a Combined;

constexpr double word_step = 1.0 / (1ull << 32), double_step = 1.0 / (1ull << 53);
constexpr double combined_step = 2.3283065498378288e-10; /* 1 / (the first modulus + 1) */
constexpr float turn = 6.2831855f;

/* Words become numbers in (0, 1]. */
CU2HIP_RANDOM float to_float(unsigned word)
{
    return word * (float)word_step + (float)word_step / 2;
}

CU2HIP_RANDOM float to_float(Count word)
{
    return to_float((unsigned)(word >> 32));
}

CU2HIP_RANDOM double to_double(unsigned word)
{
    return word * word_step + word_step;
}

CU2HIP_RANDOM double to_double(Count word)
{
    return (word >> 11) * double_step + double_step / 2;
}

CU2HIP_RANDOM double to_double(unsigned low, unsigned high)
{
    return (low ^ (Count)high << 21) * double_step + double_step / 2;
}

/* The method of Box and Muller, with the angle in radians for floats and in turns for doubles. */
CU2HIP_RANDOM float2 normal_pair(float uniform, float angle)
{
    const float radius = sqrtf(-2 * logf(uniform));
    return make_float2(sinf(angle) * radius, cosf(angle) * radius);
}

CU2HIP_RANDOM float2 normal_pair(unsigned first, unsigned second)
{
    const float angle_step = (float)word_step * turn;
    return normal_pair(to_float(first), second * angle_step + angle_step / 2);
}

CU2HIP_RANDOM double2 normal_pair(double uniform, double turns)
{
    const double radius = sqrt(-2 * log(uniform)), angle = turns * 6.283185307179586;
    return make_double2(sin(angle) * radius, cos(angle) * radius);
}

CU2HIP_RANDOM double2 normal_pair(uint4 words)
{
    return normal_pair(to_double(words.x, words.y), to_double(words.z, words.w));
}

CU2HIP_RANDOM float log_normal(float normal, float mean, float deviation)
{
    return expf(mean + deviation * normal);
}

CU2HIP_RANDOM double log_normal(double normal, double mean, double deviation)
{
    return exp(mean + deviation * normal);
}

enum Spare { no_spare, normal_spare, log_normal_spare };

/* Gives the number that the last draw of this kind kept, or the first of a new pair. */
template <class Real, class Draw>
CU2HIP_RANDOM Real one_of_pair(int &kept, Real &spare, Spare kind, Draw draw)
{
    if (kept == kind) {
        kept = no_spare;
        return spare;
    }
    const auto pair = draw();
    kept = kind;
    spare = pair.y;
    return pair.x;
}

} // namespace rng
} // namespace cu2hip

/* MTGP32 stays hipRAND's, whose header declares hiprand(). */
template <class State> __device__ inline auto cu2hiprand(State *state) -> decltype(hiprand(state))
{
    return hiprand(state);
}

/* ---- Uniform ---- */

template <class State> CU2HIP_RANDOM float cu2hiprand_uniform(State *state)
{
    return cu2hip::rng::to_float(cu2hiprand(state));
}

template <class State> CU2HIP_RANDOM double cu2hiprand_uniform_double(State *state)
{
    return cu2hip::rng::to_double(cu2hiprand(state));
}

CU2HIP_RANDOM double cu2hiprand_uniform_double(cu2hip::rng::Xorwow *state)
{
    const unsigned low = cu2hiprand(state);
    return cu2hip::rng::to_double(low, cu2hiprand(state));
}

CU2HIP_RANDOM double cu2hiprand_uniform_double(cu2hip::rng::Combined *state)
{
    return cu2hip::rng::next_combined(state) * cu2hip::rng::combined_step;
}

CU2HIP_RANDOM float cu2hiprand_uniform(cu2hip::rng::Combined *state)
{
    return (float)cu2hiprand_uniform_double(state);
}

CU2HIP_RANDOM float4 cu2hiprand_uniform4(cu2hip::rng::Philox *state)
{
    using cu2hip::rng::to_float;
    const uint4 words = cu2hiprand4(state);
    return make_float4(to_float(words.x), to_float(words.y), to_float(words.z), to_float(words.w));
}

CU2HIP_RANDOM double2 cu2hiprand_uniform2_double(cu2hip::rng::Philox *state)
{
    const uint4 words = cu2hiprand4(state);
    return make_double2(cu2hip::rng::to_double(words.x, words.y),
                        cu2hip::rng::to_double(words.z, words.w));
}

CU2HIP_RANDOM double4 cu2hiprand_uniform4_double(cu2hip::rng::Philox *state)
{
    const double2 first = cu2hiprand_uniform2_double(state),
                  second = cu2hiprand_uniform2_double(state);
    return make_double4(first.x, first.y, second.x, second.y);
}

/* ---- Normal and log-normal, in pairs ---- */

template <class State> CU2HIP_RANDOM float2 cu2hiprand_normal2(State *state)
{
    const unsigned first = cu2hiprand(state);
    return cu2hip::rng::normal_pair(first, cu2hiprand(state));
}

CU2HIP_RANDOM float2 cu2hiprand_normal2(cu2hip::rng::Combined *state)
{
    const float first = cu2hiprand_uniform(state);
    return cu2hip::rng::normal_pair(first, cu2hiprand_uniform(state) * cu2hip::rng::turn);
}

template <class State> CU2HIP_RANDOM double2 cu2hiprand_normal2_double(State *state)
{
    const double first = cu2hiprand_uniform_double(state);
    return cu2hip::rng::normal_pair(first, cu2hiprand_uniform_double(state));
}

CU2HIP_RANDOM double2 cu2hiprand_normal2_double(cu2hip::rng::Philox *state)
{
    return cu2hip::rng::normal_pair(cu2hiprand4(state));
}

template <class State>
CU2HIP_RANDOM float2 cu2hiprand_log_normal2(State *state, float mean, float deviation)
{
    const float2 pair = cu2hiprand_normal2(state);
    return make_float2(cu2hip::rng::log_normal(pair.x, mean, deviation),
                       cu2hip::rng::log_normal(pair.y, mean, deviation));
}

template <class State>
CU2HIP_RANDOM double2 cu2hiprand_log_normal2_double(State *state, double mean, double deviation)
{
    const double2 pair = cu2hiprand_normal2_double(state);
    return make_double2(cu2hip::rng::log_normal(pair.x, mean, deviation),
                        cu2hip::rng::log_normal(pair.y, mean, deviation));
}

CU2HIP_RANDOM float4 cu2hiprand_normal4(cu2hip::rng::Philox *state)
{
    const float2 first = cu2hiprand_normal2(state), second = cu2hiprand_normal2(state);
    return make_float4(first.x, first.y, second.x, second.y);
}

CU2HIP_RANDOM double4 cu2hiprand_normal4_double(cu2hip::rng::Philox *state)
{
    const double2 first = cu2hiprand_normal2_double(state),
                  second = cu2hiprand_normal2_double(state);
    return make_double4(first.x, first.y, second.x, second.y);
}

CU2HIP_RANDOM float4 cu2hiprand_log_normal4(cu2hip::rng::Philox *state, float mean, float deviation)
{
    const float2 first = cu2hiprand_log_normal2(state, mean, deviation);
    const float2 second = cu2hiprand_log_normal2(state, mean, deviation);
    return make_float4(first.x, first.y, second.x, second.y);
}

CU2HIP_RANDOM double4 cu2hiprand_log_normal4_double(cu2hip::rng::Philox *state, double mean,
                                                    double deviation)
{
    const double2 first = cu2hiprand_log_normal2_double(state, mean, deviation);
    const double2 second = cu2hiprand_log_normal2_double(state, mean, deviation);
    return make_double4(first.x, first.y, second.x, second.y);
}

/* ---- Normal and log-normal, one at a time: half of a pair, where the state can keep the other
 * ---- */

namespace cu2hip
{
namespace rng
{

template <class State>
CU2HIP_RANDOM auto normal(State *state, int) -> decltype(+state->boxmuller_extra)
{
    return one_of_pair(state->boxmuller_flag, state->boxmuller_extra, normal_spare,
                       [=] { return cu2hiprand_normal2(state); });
}

template <class State>
CU2HIP_RANDOM auto normal_double(State *state, int) -> decltype(+state->boxmuller_extra_double)
{
    return one_of_pair(state->boxmuller_flag_double, state->boxmuller_extra_double, normal_spare,
                       [=] { return cu2hiprand_normal2_double(state); });
}

template <class State>
CU2HIP_RANDOM auto log_normal(State *state, float mean, float deviation, int)
    -> decltype(+state->boxmuller_extra)
{
    return one_of_pair(state->boxmuller_flag, state->boxmuller_extra, log_normal_spare,
                       [=] { return cu2hiprand_log_normal2(state, mean, deviation); });
}

template <class State>
CU2HIP_RANDOM auto log_normal_double(State *state, double mean, double deviation, int)
    -> decltype(+state->boxmuller_extra_double)
{
    return one_of_pair(state->boxmuller_flag_double, state->boxmuller_extra_double,
                       log_normal_spare,
                       [=] { return cu2hiprand_log_normal2_double(state, mean, deviation); });
}

/* The other generators invert the distribution function, from the nearer end for accuracy. */
#ifdef __HIP__
__device__ inline double quantile(Count word, int bits)
{
    const Count half = 1ull << (bits - 1);
    const bool is_upper = word > half;
    const double tail = ((is_upper ? 2 * half - 1 - word : word) + 0.5) / half;
    return (is_upper ? 1.4142135623730951 : -1.4142135623730951) * erfcinv(tail);
}

template <class State> __device__ inline float normal(State *state, long)
{
    const auto word = cu2hiprand(state);
    return (float)quantile(word >> (8 * sizeof word - 32), 32);
}

template <class State> __device__ inline double normal_double(State *state, long)
{
    const auto word = cu2hiprand(state);
    return sizeof word == 4 ? quantile(word, 32) : quantile((Count)word >> 11, 53);
}

template <class State>
__device__ inline float log_normal(State *state, float mean, float deviation, long)
{
    return log_normal(normal(state, 0), mean, deviation);
}

template <class State>
__device__ inline double log_normal_double(State *state, double mean, double deviation, long)
{
    return log_normal(normal_double(state, 0), mean, deviation);
}
#endif

} // namespace rng
} // namespace cu2hip

template <class State> CU2HIP_RANDOM float cu2hiprand_normal(State *state)
{
    return cu2hip::rng::normal(state, 0);
}

template <class State> CU2HIP_RANDOM double cu2hiprand_normal_double(State *state)
{
    return cu2hip::rng::normal_double(state, 0);
}

template <class State>
CU2HIP_RANDOM float cu2hiprand_log_normal(State *state, float mean, float deviation)
{
    return cu2hip::rng::log_normal(state, mean, deviation, 0);
}

template <class State>
CU2HIP_RANDOM double cu2hiprand_log_normal_double(State *state, double mean, double deviation)
{
    return cu2hip::rng::log_normal_double(state, mean, deviation, 0);
}

/* ---- Discrete distributions: the same laws as cuRAND's, from other methods ---- */

/* Inverts the distribution function, adding the terms from eight deviations below the mean. */
template <class State> CU2HIP_RANDOM unsigned cu2hiprand_poisson(State *state, double mean)
{
    if (mean > 4000)
        return (unsigned)(sqrt(mean) * cu2hiprand_normal_double(state) + mean + 0.5);
    double count = floor(fmax(0.0, mean - 8 * sqrt(mean)));
    double term = count ? exp(count * log(mean) - mean - lgamma(count + 1)) : exp(-mean);
    double left = cu2hiprand_uniform_double(state) - term;
    while (left > 0 && (count < mean || term > cu2hip::rng::double_step)) {
        term *= mean / ++count;
        left -= term;
    }
    return (unsigned)count;
}

/* Walker's alias method, over the tables that hipRAND's host API makes. */
template <class State>
CU2HIP_RANDOM unsigned cu2hiprand_discrete(State *state, hiprandDiscreteDistribution_t table)
{
    const double scaled = (1 - cu2hiprand_uniform_double(state)) * table->size;
    const unsigned index = (unsigned)scaled < table->size ? (unsigned)scaled : table->size - 1;
    return table->offset +
           (scaled - index < table->probability[index] ? index : table->alias[index]);
}

CU2HIP_RANDOM uint4 cu2hiprand_poisson4(cu2hip::rng::Philox *state, double mean)
{
    const unsigned drawn[4] = {cu2hiprand_poisson(state, mean), cu2hiprand_poisson(state, mean),
                               cu2hiprand_poisson(state, mean), cu2hiprand_poisson(state, mean)};
    return make_uint4(drawn[0], drawn[1], drawn[2], drawn[3]);
}

CU2HIP_RANDOM uint4 cu2hiprand_discrete4(cu2hip::rng::Philox *state,
                                         hiprandDiscreteDistribution_t table)
{
    const unsigned drawn[4] = {cu2hiprand_discrete(state, table), cu2hiprand_discrete(state, table),
                               cu2hiprand_discrete(state, table),
                               cu2hiprand_discrete(state, table)};
    return make_uint4(drawn[0], drawn[1], drawn[2], drawn[3]);
}

#endif
