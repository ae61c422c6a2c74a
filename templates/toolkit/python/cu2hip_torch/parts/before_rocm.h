// What a header of PyTorch's needs before it includes one of ROCm's.
#pragma once

#include <cu2hip/platform.h>
#ifdef __HIP__
#include <cu2hip/half.h> // Applies CUDA's switches for half, before HIP's header is read.
#else
#include <cu2hip/toolkit.h>
#endif
