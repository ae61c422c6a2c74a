#pragma once

#if defined(USE_ROCM) || defined(__HIP_PLATFORM_AMD__)
constexpr int own_width = 64;
#else
constexpr int own_width = 32;
#endif

void launch(int threads, cudaStream_t stream);
