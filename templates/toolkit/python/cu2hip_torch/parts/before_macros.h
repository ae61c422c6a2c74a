// This precedes PyTorch's declaration. The tag keeps it apart from the function in its library.
#pragma once

namespace at::cuda
{

__attribute__((abi_tag("cu2hip"))) inline int warp_size()
{
    return 32;
}

} // namespace at::cuda
