// Runs the kernels of the samples fodo and symmetric_heap at small sizes, for the lockstep model.
#include "kernels.cu"
#include "track.cu"

#include <cstdio>

template <class Value> Value *allocate(int count)
{
    Value *values = nullptr;
    return cudaMallocManaged(&values, count * sizeof(Value)) == cudaSuccess ? values : nullptr;
}

static void heaps_of_three_ranks()
{
    const int ranks = 3, slot_size = 150;
    uint32_t **heaps = allocate<uint32_t *>(ranks);
    unsigned long long *total = allocate<unsigned long long>(1);
    for (int rank = 0; rank < ranks; rank++)
        heaps[rank] = allocate<uint32_t>(ranks * slot_size);
    for (int rank = 0; rank < ranks; rank++)
        scatter<<<2, 128>>>(heaps, ranks, rank, slot_size);
    *total = 0;
    reduce<<<2, 128>>>(heaps, ranks, 1, slot_size, total);
    if (cudaDeviceSynchronize() == cudaSuccess)
        printf("total %llu\n", *total);
}

// With px = 0.6 and delta = 0 the forward momentum is 0.8, so the answer can be worked by hand.
static void one_turn()
{
    Element *lattice = allocate<Element>(2);
    Particle *particle = allocate<Particle>(1);
    lattice[0] = {2, 0};
    lattice[1] = {0, 0.5};
    *particle = {0, 0.6, 1, 0, 0, 0};
    track<<<1, 64>>>(particle, 1, lattice, 2, 1);
    if (cudaDeviceSynchronize() == cudaSuccess)
        printf("%.9g %.9g %.9g %.9g %.9g\n", particle->x, particle->px, particle->y, particle->py,
               particle->zeta);
}

int main()
{
    heaps_of_three_ranks();
    one_turn();
}
