// CUB, as namespace cu2hip_cub. What depends on the width of a warp is written here for 32 lanes;
// the rest is hipCUB's.
//
// Each of hipCUB's names is brought in by itself. A using-directive would make our own names
// ambiguous in a program that says `using namespace cub`.
#ifndef CU2HIP_CUB_H
#define CU2HIP_CUB_H

#include "cub/block_all.h"
#include "cub/device.h"
#include "cub/warp_all.h"

#endif
