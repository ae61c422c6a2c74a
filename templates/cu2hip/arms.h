// The test of an if whose first arm has a block barrier, and whose else arm only waits there too.
// AMD's barrier counts wavefronts, so one whose lanes take both arms must arrive only once.
#ifndef CU2HIP_ARMS_H
#define CU2HIP_ARMS_H

#include "lanes.h"

namespace cu2hip
{

class Arms
{
  public:
    __device__ Arms(bool test) : takes_first(test), wave_takes_first(wave_ballot(test) != 0) {}

    // Where the arms meet again. No later load may move up into the else arm, which may run first.
    __device__ ~Arms()
    {
        warp_barrier();
    }

    __device__ explicit operator bool() const
    {
        return takes_first;
    }

    // The fence keeps these lanes' loads and stores on their sides of the other arm's barrier.
    __device__ void sync_unless_first_taken() const
    {
        if (wave_takes_first)
            __threadfence_block();
        else
            __syncthreads();
    }

  private:
    bool takes_first, wave_takes_first;
};

} // namespace cu2hip

#endif
