// cub::BlockRakingLayout. One warp rakes the block's values; hipCUB's would take a wavefront.
#ifndef CU2HIP_CUB_BLOCK_RAKING_H
#define CU2HIP_CUB_BLOCK_RAKING_H

#include "base.h"

namespace cu2hip_cub
{

template <class Value, int Threads, int Arch = 0> struct BlockRakingLayout {
    enum {
        SHARED_ELEMENTS = Threads,
        MAX_RAKING_THREADS = Threads < 32 ? Threads : 32,
        SEGMENT_LENGTH = (Threads + 31) / 32,
        RAKING_THREADS = (Threads + SEGMENT_LENGTH - 1) / SEGMENT_LENGTH,
        UNGUARDED = Threads % RAKING_THREADS == 0,
        HAS_CONFLICTS = 32 % SEGMENT_LENGTH == 0,
        CONFLICT_DEGREE = HAS_CONFLICTS ? MAX_RAKING_THREADS * SEGMENT_LENGTH / 32 : 1,
        USE_SEGMENT_PADDING = SEGMENT_LENGTH % 2 == 0 && SEGMENT_LENGTH != 2,
        GRID_ELEMENTS = (SEGMENT_LENGTH + USE_SEGMENT_PADDING) * RAKING_THREADS,
    };

    struct alignas(16) TempStorage {
        Uninitialized<Value[GRID_ELEMENTS]> cells;
    };

    CU2HIP_LANE_FUNCTION static Value *RakingPtr(TempStorage &storage, unsigned segment)
    {
        return storage.cells.Alias() + segment * (GRID_ELEMENTS / RAKING_THREADS);
    }

    CU2HIP_LANE_FUNCTION static Value *PlacementPtr(TempStorage &storage, unsigned thread)
    {
        return RakingPtr(storage, thread / SEGMENT_LENGTH) + thread % SEGMENT_LENGTH;
    }
};

} // namespace cu2hip_cub

#endif
