// The counters of the two commonest loops of warp code. Where the whole loop is known, its shuffles
// need not leave the rows of 16 lanes in which DPP works. To any other function, and to a shuffle
// of a type that is not listed here, such a counter is a plain int.
//
// This file is also compiled by hipRTC, where there is no standard library.
#ifndef CU2HIP_WARP_LOOPS_H
#define CU2HIP_WARP_LOOPS_H
#include "warp.h"
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{

// Counts 1, 2, 4, 8, 16 for a shuffle up, whose result each lane from that one on adds to its
// value.
struct scan_step {
    int distance;
    bool gives_zeros = false; // The shuffle has given 0 to the lanes that have nothing to add.

    CU2HIP_LANE_FUNCTION scan_step(int first) : distance(first) {}
    CU2HIP_LANE_FUNCTION operator int() const
    {
        return distance;
    }
    CU2HIP_LANE_FUNCTION void operator*=(int factor)
    {
        distance *= factor;
    }
    CU2HIP_LANE_FUNCTION void operator<<=(int bits)
    {
        distance <<= bits;
    }
    template <class Lane> CU2HIP_LANE_FUNCTION friend bool operator>=(Lane lane, scan_step step)
    {
        return step.gives_zeros || static_cast<int>(lane) >= step.distance;
    }

    // Each row is scanned alone, and then the second adds the total of the first.
    CU2HIP_LANE_FUNCTION unsigned operator()(unsigned word) const
    {
        const unsigned by = static_cast<unsigned>(distance);
#ifdef CU2HIP_HAS_PATTERNS
        if (patterns::known(by, 32))
            return by < 16 ? patterns::below_in_row(word, by) : last_of_first_row(word);
#endif
        const unsigned lane = lane_id(), moved = permute(word, by < 16 ? (lane - by) % 32 : 15);
        return (by < 16 ? lane % 16 : lane) >= by ? moved : 0;
    }
};

// Counts 16, 8, 4, 2, 1 for a shuffle down, after which only the first lane's value is used.
struct first_lane_step {
    int distance;

    CU2HIP_LANE_FUNCTION first_lane_step(int first) : distance(first) {}
    CU2HIP_LANE_FUNCTION operator int() const
    {
        return distance;
    }
    CU2HIP_LANE_FUNCTION void operator/=(int divisor)
    {
        distance /= divisor;
    }
    CU2HIP_LANE_FUNCTION void operator>>=(int bits)
    {
        distance >>= bits;
    }

    // Only the lanes below the distance matter.
    CU2HIP_LANE_FUNCTION unsigned operator()(unsigned word) const
    {
        const unsigned by = static_cast<unsigned>(distance);
#ifdef CU2HIP_HAS_PATTERNS
        if (patterns::known(by, 32))
            return by < 16 ? patterns::above_in_row(word, by) : swap_rows(word);
#endif
        return wave_permute(word, wave_lane() ^ by);
    }
};

// A scan in rows adds in another order, which only integers do not show.
template <class Value> struct Stepped {
};
#define CU2HIP_STEPPED(Value, ...)                                                                 \
    template <> struct Stepped<Value> {                                                            \
        typedef Value __VA_ARGS__;                                                                 \
    };
CU2HIP_STEPPED(int, reduced, scanned)
CU2HIP_STEPPED(unsigned, reduced, scanned)
CU2HIP_STEPPED(long, reduced, scanned)
CU2HIP_STEPPED(unsigned long, reduced, scanned)
CU2HIP_STEPPED(long long, reduced, scanned)
CU2HIP_STEPPED(unsigned long long, reduced, scanned)
CU2HIP_STEPPED(float, reduced)
CU2HIP_STEPPED(double, reduced)
#undef CU2HIP_STEPPED

} // namespace cu2hip

template <class Value>
CU2HIP_LANE_FUNCTION typename cu2hip::Stepped<Value>::scanned
cu2hip_shfl_up_sync(unsigned, Value value, cu2hip::scan_step &step, int = 32)
{
    step.gives_zeros = true;
    return cu2hip::move_words(value, step);
}

template <class Value>
CU2HIP_LANE_FUNCTION typename cu2hip::Stepped<Value>::reduced
cu2hip_shfl_down_sync(unsigned, Value value, cu2hip::first_lane_step &step, int = 32)
{
    return cu2hip::move_words(value, step);
}

} // extern "C++"

#endif // __HIP__
#endif
