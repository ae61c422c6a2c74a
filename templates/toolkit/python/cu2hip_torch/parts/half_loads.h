// PyTorch has this overload only in its build for CUDA.
#pragma once

#if defined(__HIP__) && !defined(__CUDA_ARCH__)
namespace c10
{

__device__ inline Half __ldg(const Half *address)
{
    return *address;
}

} // namespace c10
#endif
