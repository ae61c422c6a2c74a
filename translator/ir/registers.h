/* The registers that a kernel without launch bounds may use. nvcc allows it 255, and the kernel
 * then refuses large blocks. HIP leaves room for 1,024 threads, and spills. So a kernel that has
 * spilled gets a second build for small blocks, and the host chooses at each launch. */
#pragma once

#include "base/text.h"

typedef struct {
    Str kernel;
    int most_threads;
} SecondBuild;
typedef VEC(SecondBuild) SecondBuilds;

#define SECOND_BUILD_SUFFIX ".small_blocks"

/* The names of the kernels without bounds, in a module that no optimiser has seen. */
Strings unbounded_kernels(Arena *arena, Str module);

/* Limits the vector registers of those kernels. */
Str cap_registers(Arena *arena, Str module, int most_registers);

/* What to append to an optimised module. Before, copies would keep callees from being inlined. */
Str copies_for_second_builds(Arena *arena, Str module, const SecondBuilds *builds);

/* Has the host's module register the copies, and launch one wherever the block is small enough. */
Str choose_builds_at_launch(Arena *arena, Str host_module, const SecondBuilds *builds);
