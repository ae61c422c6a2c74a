// cuRAND's device generators give NVIDIA's streams. Normal numbers are compared in steps of 1/16.
#include "case.cuh"
#include <curand_kernel.h>

template <class State> __device__ void draw(const char *label, State *state)
{
    see(label, curand(state));
    see(label, curand_uniform(state));
    see(label, curand_uniform_double(state));
    see(label, (int)floorf(curand_normal(state) * 16));
    see(label, (int)floor(curand_normal_double(state) * 16));
    see(label, (int)floorf(curand_log_normal(state, 0.5f, 0.25f) * 16));
}

template <class State> __device__ void pseudo(const char *label)
{
    State state;
    curand_init(20240607ull << 20 | 5, thread_number() * 1001, noise() % 1000, &state);
    draw(label, &state);
}

template <class State, class Word> __device__ void quasi(const char *label)
{
    Word directions[8 * sizeof(Word)];
    for (unsigned bit = 0; bit < 8 * sizeof(Word); bit++)
        directions[bit] = (Word)scramble(bit);
    State state;
    curand_init(directions, noise(), &state);
    draw(label, &state);
}

__global__ void generators()
{
    pseudo<curandState>("XORWOW");
    pseudo<curandStatePhilox4_32_10_t>("Philox");
    pseudo<curandStateMRG32k3a_t>("MRG32k3a");
    quasi<curandStateSobol32_t, unsigned>("Sobol32");
    quasi<curandStateSobol64_t, unsigned long long>("Sobol64");
}

int main()
{
    observe("cuRAND", generators, {dim3(32)});
}
