/* The generators of cuRAND's device API. rocRAND seeds XORWOW and MRG32k3a differently, so these
 * are our own, from the published algorithms, and give cuRAND's streams bit for bit. The states
 * have cuRAND's layouts, and jumps are computed where cuRAND reads megabytes of tables. */
#ifndef CU2HIP_API_RAND_ENGINES_H
#define CU2HIP_API_RAND_ENGINES_H

#include "hiprand.h"

#define CU2HIP_RANDOM __host__ __device__ inline

/* The second of a pair of normal numbers, kept for the next draw. */
#define CU2HIP_SPARE_NORMALS                                                                       \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

struct cu2hiprandState {
    unsigned d, v[5];
    CU2HIP_SPARE_NORMALS;
};

struct cu2hiprandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned used; /* Words of the output that were drawn. */
    CU2HIP_SPARE_NORMALS;
};

struct cu2hiprandStateMRG32k3a {
    unsigned s1[3], s2[3];
    CU2HIP_SPARE_NORMALS;
};

namespace cu2hip
{
namespace rng
{

typedef unsigned long long Count;

template <class Word> struct Sobol {
    Word i, x, c;
    Word direction_vectors[8 * sizeof(Word)];
};

template <class State> CU2HIP_RANDOM void forget_normals(State *state)
{
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    state->boxmuller_extra_double = 0;
}

/* Applies a linear step `count` times, by squaring it. */
template <class Step> CU2HIP_RANDOM void jump(Step step, Count count, unsigned *words)
{
    for (; count; count >>= 1) {
        if (count & 1)
            step.apply(words);
        if (count > 1)
            step = step.squared();
    }
}

CU2HIP_RANDOM void xorshift(unsigned *words)
{
    const unsigned oldest = words[0] ^ (words[0] >> 2);
    for (int index = 0; index < 4; index++)
        words[index] = words[index + 1];
    words[4] ^= (words[4] << 4) ^ oldest ^ (oldest << 1);
}

/* A power of the xorshift step, as a polynomial in it over GF(2). The step's characteristic
 * polynomial, of degree 160, reduces every power to 160 coefficients. */
struct XorshiftPower {
    unsigned coefficients[5];

    /* The sum of advance^k(start) over the coefficients k that are 1. */
    template <class Advance> CU2HIP_RANDOM void evaluate(unsigned *start, Advance advance) const
    {
        unsigned sum[5] = {};
        for (const unsigned word : coefficients) {
            for (int bit = 0; bit < 32; bit++) {
                for (int index = 0; index < 5; index++)
                    sum[index] ^= start[index] & -(word >> bit & 1);
                advance(start);
            }
        }
        for (int index = 0; index < 5; index++)
            start[index] = sum[index];
    }

    static CU2HIP_RANDOM void times_step(unsigned *words)
    {
        const unsigned characteristic[5] = {0x00060001, 0x08610030, 0x00062121, 0x0f3c0035,
                                            0x00000f0e};
        const unsigned overflow = -(words[4] >> 31);
        for (int index = 4; index >= 0; index--) {
            const unsigned carry = index ? words[index - 1] >> 31 : 0;
            words[index] = (words[index] << 1 | carry) ^ (characteristic[index] & overflow);
        }
    }

    CU2HIP_RANDOM void apply(unsigned *words) const
    {
        evaluate(words, [](unsigned *each) { xorshift(each); });
    }

    CU2HIP_RANDOM XorshiftPower squared() const
    {
        XorshiftPower square = *this;
        evaluate(square.coefficients, [](unsigned *each) { times_step(each); });
        return square;
    }
};

/* A power of the step of one half of MRG32k3a. */
template <unsigned modulus> struct RecurrencePower {
    unsigned columns[3][3];

    CU2HIP_RANDOM void apply(unsigned *words) const
    {
        Count sums[3] = {};
        for (int column = 0; column < 3; column++) {
            for (int row = 0; row < 3; row++)
                sums[row] += (Count)columns[column][row] * words[column] % modulus;
        }
        for (int row = 0; row < 3; row++)
            words[row] = (unsigned)(sums[row] % modulus);
    }

    CU2HIP_RANDOM RecurrencePower squared() const
    {
        RecurrencePower square = *this;
        for (auto &column : square.columns)
            apply(column);
        return square;
    }
};

constexpr unsigned first_modulus = 4294967087, second_modulus = 4294944443;

/* Advances both halves by count * 2^scale steps. */
CU2HIP_RANDOM void advance(cu2hiprandStateMRG32k3a *state, Count count, int scale)
{
    RecurrencePower<first_modulus> first = {
        {{0, 0, first_modulus - 810728}, {1, 0, 1403580}, {0, 1, 0}}};
    RecurrencePower<second_modulus> second = {
        {{0, 0, second_modulus - 1370589}, {1, 0, 0}, {0, 1, 527612}}};
    for (int squarings = count ? scale : 0; squarings; squarings--) {
        first = first.squared();
        second = second.squared();
    }
    jump(first, count, state->s1);
    jump(second, count, state->s2);
}

/* A number from 1 to the first modulus. */
CU2HIP_RANDOM unsigned next_combined(cu2hiprandStateMRG32k3a *state)
{
    advance(state, 1, 0);
    return state->s1[2] - state->s2[2] + (state->s1[2] <= state->s2[2] ? first_modulus : 0);
}

CU2HIP_RANDOM uint4 philox(uint4 block, uint2 key)
{
    for (int round = 0; round < 10; round++) {
        const Count low = 0xd2511f53ull * block.x, high = 0xcd9e8d57ull * block.z;
        block = make_uint4((unsigned)(high >> 32) ^ block.y ^ key.x, (unsigned)high,
                           (unsigned)(low >> 32) ^ block.w ^ key.y, (unsigned)low);
        key.x += 0x9e3779b9;
        key.y += 0xbb67ae85;
    }
    return block;
}

/* Adds to the two halves of the 128-bit counter. */
CU2HIP_RANDOM void advance(cu2hiprandStatePhilox4_32_10 *state, Count blocks, Count sequences)
{
    const Count low = ((Count)state->ctr.y << 32 | state->ctr.x) + blocks;
    const Count high = ((Count)state->ctr.w << 32 | state->ctr.z) + sequences + (low < blocks);
    state->ctr =
        make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
    state->output = philox(state->ctr, state->key);
}

template <class Word> CU2HIP_RANDOM void advance(Sobol<Word> *state, Count count)
{
    state->i += (Word)count;
    state->x = state->c;
    const Word gray = state->i ^ (state->i >> 1);
    for (unsigned bit = 0; bit < 8 * sizeof(Word); bit++)
        state->x ^= state->direction_vectors[bit] & -(gray >> bit & 1);
}

} // namespace rng
} // namespace cu2hip

struct cu2hiprandStateSobol32 : cu2hip::rng::Sobol<unsigned> {
};
struct cu2hiprandStateScrambledSobol32 : cu2hip::rng::Sobol<unsigned> {
};
struct cu2hiprandStateSobol64 : cu2hip::rng::Sobol<unsigned long long> {
};
struct cu2hiprandStateScrambledSobol64 : cu2hip::rng::Sobol<unsigned long long> {
};

/* ---- XORWOW ---- */

CU2HIP_RANDOM unsigned cu2hiprand(cu2hiprandState *state)
{
    cu2hip::rng::xorshift(state->v);
    state->d += 362437;
    return state->v[4] + state->d;
}

CU2HIP_RANDOM void skipahead(unsigned long long count, cu2hiprandState *state)
{
    cu2hip::rng::jump(cu2hip::rng::XorshiftPower{{2}}, count, state->v);
    state->d += 362437 * (unsigned)count;
}

/* Sequences are 2^67 numbers apart. */
CU2HIP_RANDOM void skipahead_sequence(unsigned long long count, cu2hiprandState *state)
{
    const cu2hip::rng::XorshiftPower sequence = {
        {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}};
    cu2hip::rng::jump(sequence, count, state->v);
}

CU2HIP_RANDOM void cu2hiprand_init(unsigned long long seed, unsigned long long sequence,
                                   unsigned long long offset, cu2hiprandState *state)
{
    const unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573u;
    const unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
    *state = {6615241 + low + high,
              {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
              0,
              0,
              0,
              0};
    skipahead_sequence(sequence, state);
    skipahead(offset, state);
}

/* ---- Philox ---- */

CU2HIP_RANDOM unsigned cu2hiprand(cu2hiprandStatePhilox4_32_10 *state)
{
    const uint4 block = state->output;
    const unsigned used = state->used;
    state->used = (used + 1) % 4;
    if (!state->used)
        cu2hip::rng::advance(state, 1, 0);
    return used == 0 ? block.x : used == 1 ? block.y : used == 2 ? block.z : block.w;
}

CU2HIP_RANDOM uint4 cu2hiprand4(cu2hiprandStatePhilox4_32_10 *state)
{
    const uint4 block = state->output;
    cu2hip::rng::advance(state, 1, 0);
    const uint4 next = state->output;
    switch (state->used) {
    case 0:
        return block;
    case 1:
        return make_uint4(block.y, block.z, block.w, next.x);
    case 2:
        return make_uint4(block.z, block.w, next.x, next.y);
    default:
        return make_uint4(block.w, next.x, next.y, next.z);
    }
}

CU2HIP_RANDOM void skipahead(unsigned long long count, cu2hiprandStatePhilox4_32_10 *state)
{
    const unsigned used = state->used + count % 4;
    state->used = used % 4;
    cu2hip::rng::advance(state, count / 4 + used / 4, 0);
}

CU2HIP_RANDOM void skipahead_sequence(unsigned long long count, cu2hiprandStatePhilox4_32_10 *state)
{
    cu2hip::rng::advance(state, 0, count);
}

CU2HIP_RANDOM void cu2hiprand_init(unsigned long long seed, unsigned long long sequence,
                                   unsigned long long offset, cu2hiprandStatePhilox4_32_10 *state)
{
    state->ctr = make_uint4(0, 0, 0, 0);
    state->key = make_uint2((unsigned)seed, (unsigned)(seed >> 32));
    state->used = offset % 4;
    cu2hip::rng::forget_normals(state);
    cu2hip::rng::advance(state, offset / 4, sequence);
}

CU2HIP_RANDOM uint4 cu2hiprand_Philox4x32_10(uint4 counter, uint2 key)
{
    return cu2hip::rng::philox(counter, key);
}

/* ---- MRG32k3a ---- */

CU2HIP_RANDOM unsigned cu2hiprand(cu2hiprandStateMRG32k3a *state)
{
    return (unsigned)(cu2hip::rng::next_combined(state) * 1.000000048662);
}

CU2HIP_RANDOM void skipahead(unsigned long long count, cu2hiprandStateMRG32k3a *state)
{
    cu2hip::rng::advance(state, count, 0);
}

CU2HIP_RANDOM void skipahead_subsequence(unsigned long long count, cu2hiprandStateMRG32k3a *state)
{
    cu2hip::rng::advance(state, count, 76);
}

CU2HIP_RANDOM void skipahead_sequence(unsigned long long count, cu2hiprandStateMRG32k3a *state)
{
    cu2hip::rng::advance(state, count, 127);
}

CU2HIP_RANDOM void cu2hiprand_init(unsigned long long seed, unsigned long long subsequence,
                                   unsigned long long offset, cu2hiprandStateMRG32k3a *state)
{
    const unsigned halves[2] = {seed ? (unsigned)seed ^ 0x55555555u : 1,
                                seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1};
    for (int index = 0; index < 3; index++) {
        state->s1[index] = (unsigned)(12345ull * halves[index % 2] % cu2hip::rng::first_modulus);
        state->s2[index] =
            (unsigned)(12345ull * halves[1 - index % 2] % cu2hip::rng::second_modulus);
    }
    cu2hip::rng::forget_normals(state);
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
}

/* ---- Sobol, plain and scrambled ---- */

template <class Word> CU2HIP_RANDOM Word cu2hiprand(cu2hip::rng::Sobol<Word> *state)
{
    const Word drawn = state->x, last_bit = (Word)1 << (8 * sizeof(Word) - 1);
    state->x ^= state->direction_vectors[__builtin_ctzll(~state->i++ | last_bit)];
    return drawn;
}

template <class Word>
CU2HIP_RANDOM void skipahead(unsigned long long count, cu2hip::rng::Sobol<Word> *state)
{
    cu2hip::rng::advance(state, count);
}

template <class Word>
CU2HIP_RANDOM void cu2hiprand_init(const Word *directions, unsigned long long scramble,
                                   unsigned long long offset, cu2hip::rng::Sobol<Word> *state)
{
    state->i = 0;
    state->c = (Word)scramble;
    for (unsigned bit = 0; bit < 8 * sizeof(Word); bit++)
        state->direction_vectors[bit] = directions[bit];
    cu2hip::rng::advance(state, offset);
}

template <class Word>
CU2HIP_RANDOM void cu2hiprand_init(const Word *directions, unsigned long long offset,
                                   cu2hip::rng::Sobol<Word> *state)
{
    cu2hiprand_init(directions, 0, offset, state);
}

#endif
