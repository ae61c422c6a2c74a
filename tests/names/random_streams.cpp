// Prints draws from cuRAND's device generators, on the host. It is built with NVIDIA's headers, and
// translated. Lines that start with '~' pass through math functions, and need only be close.
#include <cuda_runtime.h>
#define QUALIFIERS static inline
#include <cstdio>
#include <curand_kernel.h>

template <class State> static void draw_words(State *state)
{
    printf("%llu\n", (unsigned long long)curand(state));
    printf("%a\n", curand_uniform(state));
    printf("%a\n", curand_uniform_double(state));
}

template <class State> static void draw_normals(State *state)
{
    for (int turn = 0; turn < 3; turn++) {
        printf("~ %.9g\n", curand_normal(state));
        printf("~ %.17g\n", curand_normal_double(state));
    }
    for (int turn = 0; turn < 3; turn++) {
        printf("~ %.9g\n", curand_log_normal(state, 0.5f, 0.25f));
        printf("~ %.17g\n", curand_log_normal_double(state, 0.5, 0.25));
    }
    printf("~ %.9g\n", curand_normal2(state).y);
    printf("~ %.17g\n", curand_normal2_double(state).y);
    printf("~ %.9g\n", curand_log_normal2(state, 1, 0.5f).y);
    printf("~ %.17g\n", curand_log_normal2_double(state, 1, 0.5).y);
}

static void draw_fours(curandStatePhilox4_32_10_t *state)
{
    const uint4 words = curand4(state);
    printf("%u %u %u %u\n", words.x, words.y, words.z, words.w);
    printf("%a\n", curand_uniform4(state).z);
    printf("%a\n", curand_uniform2_double(state).y);
    printf("%a\n", curand_uniform4_double(state).w);
    printf("~ %.9g\n", curand_normal4(state).z);
    printf("~ %.17g\n", curand_normal4_double(state).w);
    printf("~ %.9g\n", curand_log_normal4(state, 1, 0.5f).w);
    printf("~ %.17g\n", curand_log_normal4_double(state, 1, 0.5).z);
}

template <class State>
static State pseudo(unsigned long long seed, unsigned long long sequence, unsigned long long offset)
{
    State state;
    curand_init(seed, sequence, offset, &state);
    draw_words(&state);
    draw_normals(&state);
    skipahead(offset + 3, &state);
    draw_words(&state);
    skipahead_sequence(sequence & 0xffffffffffull, &state);
    draw_words(&state);
    printf("%zu bytes\n", sizeof state);
    return state;
}

template <class Plain, class Scrambled, class Word>
static void quasi(unsigned long long seed, unsigned offset)
{
    Word directions[8 * sizeof(Word)];
    for (Word &each : directions)
        each = (Word)(seed = seed * 6364136223846793005ull + 1);
    Plain plain;
    Scrambled scrambled;
    curand_init(directions, offset, &plain);
    curand_init(directions, (Word)seed, offset, &scrambled);
    draw_words(&plain);
    skipahead(offset / 3, &scrambled);
    draw_words(&scrambled);
}

int main()
{
    const unsigned long long edges[] = {0, 1, 2, 1234567, 0xffffffff, 0x123456789abcull, ~0ull - 3};
    for (unsigned long long seed : edges)
        for (unsigned long long sequence : edges)
            for (unsigned long long offset : edges) {
                pseudo<curandState>(seed, sequence, offset);
                pseudo<curandStateMRG32k3a>(seed, sequence & 0xffffffffffffull, offset);
                auto philox = pseudo<curandStatePhilox4_32_10_t>(seed, sequence, offset);
                draw_fours(&philox);
                quasi<curandStateSobol32, curandStateScrambledSobol32, unsigned>(seed + sequence,
                                                                                 (unsigned)offset);
                quasi<curandStateSobol64, curandStateScrambledSobol64, unsigned long long>(
                    seed + sequence, (unsigned)offset);
            }
}
