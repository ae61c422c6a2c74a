// Nanoseconds since the GPU started.
#ifndef CU2HIP_WALL_CLOCK_H
#define CU2HIP_WALL_CLOCK_H

#include "portable.h"

#ifdef CU2HIP_GPU_COMPILER
extern "C++" {
namespace cu2hip
{

// The constant clock runs at 25 MHz on these three, and at 100 MHz on the others.
CU2HIP_ON_DEVICE unsigned long long wall_nanoseconds()
{
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__)
    return 40ull * wall_clock64();
#else
    return 10ull * wall_clock64();
#endif
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
