/* A device function in a unit of its own, which needs a device link. */
#include "square.cuh"

__device__ float square(float value)
{
    return value * value;
}
