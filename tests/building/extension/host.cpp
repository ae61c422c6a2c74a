// Nothing here calls into PyTorch's libraries, which the tests do not have.
#include <c10/cuda/CUDAStream.h>
#include <c10/util/BFloat16.h>

#include "sums.h"

#include <cstdio>

extern "C" int report()
{
    std::printf("host %d %d %d\n", own_width, C10_WARP_SIZE, at::cuda::warp_size());
    std::fflush(stdout);
    launch(64, nullptr);
    return cudaDeviceSynchronize();
}
