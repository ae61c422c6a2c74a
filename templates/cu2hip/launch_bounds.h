/* CUDA's __launch_bounds__(threads, blocks per multiprocessor, blocks per cluster). HIP's second
 * argument counts wavefronts per SIMD instead, and it has no third. */
#ifndef CU2HIP_LAUNCH_BOUNDS_H
#define CU2HIP_LAUNCH_BOUNDS_H

#ifdef __HIPCC__

namespace cu2hip
{

/* 0 states no bound. */
constexpr unsigned most_threads(unsigned threads, unsigned = 0, unsigned = 0)
{
    return threads == 0 || threads > 1024 ? 1024 : threads;
}

/* A compute unit has four SIMDs, and each holds at least eight wavefronts of up to 64 lanes. */
constexpr unsigned least_wavefronts(unsigned threads, unsigned blocks = 1, unsigned = 0)
{
    return threads * blocks < 256 ? 1 : threads * blocks > 8 * 256 ? 8 : threads * blocks / 256;
}

} // namespace cu2hip

#define cu2hip_launch_bounds(...)                                                                  \
    __attribute__((amdgpu_flat_work_group_size(1, cu2hip::most_threads(__VA_ARGS__)),              \
                   amdgpu_waves_per_eu(cu2hip::least_wavefronts(__VA_ARGS__))))

#else
#define cu2hip_launch_bounds(...)
#endif

/* A cap on registers changes no result, and NVIDIA's numbers say nothing of AMD's. */
#define cu2hip_maxnreg(registers)

#endif
