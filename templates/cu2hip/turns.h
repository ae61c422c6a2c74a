// Lets the lanes of a wavefront take turns at the statements between two marks, as a spin lock
// needs: in lockstep, the lane that has the lock would wait for those that spin on it.
//
//     CU2HIP_BEGIN_TURNS(1);     // or 32, for a warp at a time
//     lock(); work(); unlock();
//     CU2HIP_END_TURNS();
//
// The marks are braces. The loop is made with goto, so break, continue and return keep their sense.
#ifndef CU2HIP_TURNS_H
#define CU2HIP_TURNS_H

#include "lanes.h"

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)

extern "C++" {
namespace cu2hip
{

// True in the lanes that have to wait for a later turn.
class Waiting
{
  public:
    CU2HIP_LANE_FUNCTION explicit Waiting(unsigned lanes)
        : waits(wave_lane() / lanes != __builtin_amdgcn_readfirstlane(wave_lane()) / lanes)
    {
    }

    // Every way out of a turn leads through here, and so does the way back to its start. As the
    // compiler may not copy a barrier, it cannot move the end of a turn behind the loop.
    CU2HIP_LANE_FUNCTION ~Waiting()
    {
        warp_barrier();
    }

    CU2HIP_LANE_FUNCTION explicit operator bool() const
    {
        return waits;
    }

  private:
    bool waits;
};

} // namespace cu2hip
}

// The first barrier keeps the loop from being merged with one around it.
#define CU2HIP_BEGIN_TURNS(lanes)                                                                  \
    {                                                                                              \
        __label__ cu2hip_next_turn;                                                                \
        ::cu2hip::warp_barrier();                                                                  \
    cu2hip_next_turn:                                                                              \
        if (const ::cu2hip::Waiting cu2hip_waiting{lanes}) {                                       \
            goto cu2hip_next_turn;                                                                 \
        } else {
#define CU2HIP_END_TURNS()                                                                         \
    }                                                                                              \
    }

#else

#define CU2HIP_BEGIN_TURNS(lanes) {
#define CU2HIP_END_TURNS() }

#endif
#endif
