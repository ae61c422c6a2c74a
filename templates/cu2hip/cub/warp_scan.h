// cub::WarpScan. A total never includes the initial value.
#ifndef CU2HIP_CUB_WARP_SCAN_H
#define CU2HIP_CUB_WARP_SCAN_H

#include "warp_reduce.h"

namespace cu2hip_cub
{

template <class Value, int Lanes = 32, int Arch = 0> class WarpScan
{
    using Warp = cu2hip::LogicalWarp<Lanes>;

  public:
    struct TempStorage {
        char unused;
    };

    CU2HIP_LANE_FUNCTION WarpScan(TempStorage &) {}

    CU2HIP_LANE_FUNCTION Value Broadcast(CU2HIP_MAYBE_UNSET Value value, unsigned source)
    {
        return cu2hip::shuffle(value, static_cast<int>(source), Warp::width);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void InclusiveScan(Value value, Value &result, Combine combine)
    {
#pragma unroll
        for (int distance = 1; distance < Lanes; distance *= 2) {
            const Value earlier = from_below(value, distance);
            if (Warp::lane() >= distance)
                value = combine(earlier, value);
        }
        result = value;
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void InclusiveScan(Value value, Value &result, Combine combine,
                                            Value &total)
    {
        InclusiveScan(value, result, combine);
        total = Broadcast(result, Lanes - 1);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void InclusiveScan(Value value, Value &result, Value initial,
                                            Combine combine)
    {
        InclusiveScan(value, result, combine);
        result = combine(initial, result);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void InclusiveScan(Value value, Value &result, Value initial,
                                            Combine combine, Value &total)
    {
        InclusiveScan(value, result, combine, total);
        result = combine(initial, result);
    }

    // Without an initial value, the first lane's exclusive result means nothing.
    template <class Combine>
    CU2HIP_LANE_FUNCTION void Scan(Value value, Value &inclusive, Value &exclusive, Combine combine)
    {
        InclusiveScan(value, inclusive, combine);
        exclusive = from_below(inclusive, 1);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void Scan(Value value, Value &inclusive, Value &exclusive, Value initial,
                                   Combine combine)
    {
        InclusiveScan(value, inclusive, initial, combine);
        exclusive = shifted_in(initial, inclusive);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void ExclusiveScan(Value value, Value &result, Combine combine)
    {
        Scan(value, value, result, combine);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void ExclusiveScan(Value value, Value &result, Value initial,
                                            Combine combine)
    {
        Scan(value, value, result, initial, combine);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void ExclusiveScan(Value value, Value &result, Combine combine,
                                            Value &total)
    {
        InclusiveScan(value, value, combine, total);
        result = from_below(value, 1);
    }

    template <class Combine>
    CU2HIP_LANE_FUNCTION void ExclusiveScan(Value value, Value &result, Value initial,
                                            Combine combine, Value &total)
    {
        InclusiveScan(value, value, initial, combine, total);
        result = shifted_in(initial, value);
    }

    CU2HIP_LANE_FUNCTION void InclusiveSum(Value value, Value &result)
    {
        InclusiveScan(value, result, Sum());
    }

    CU2HIP_LANE_FUNCTION void InclusiveSum(Value value, Value &result, Value &total)
    {
        InclusiveScan(value, result, Sum(), total);
    }

    CU2HIP_LANE_FUNCTION void ExclusiveSum(Value value, Value &result)
    {
        ExclusiveScan(value, result, Value{}, Sum());
    }

    CU2HIP_LANE_FUNCTION void ExclusiveSum(Value value, Value &result, Value &total)
    {
        ExclusiveScan(value, result, Value{}, Sum(), total);
    }

  private:
    CU2HIP_LANE_FUNCTION static Value from_below(Value value, int distance)
    {
        return cu2hip::shuffle_up(value, static_cast<unsigned>(distance), Warp::width);
    }

    CU2HIP_LANE_FUNCTION static Value shifted_in(Value initial, Value inclusive)
    {
        const Value earlier = from_below(inclusive, 1);
        return Warp::lane() == 0 ? initial : earlier;
    }
};

} // namespace cu2hip_cub

#endif
