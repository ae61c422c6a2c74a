// cub::BlockScan. It is not hipCUB's, which calls a prefix callback in a whole wavefront where CUB
// calls it in the first warp alone. A total never includes the initial value or the prefix.
#ifndef CU2HIP_CUB_BLOCK_SCAN_H
#define CU2HIP_CUB_BLOCK_SCAN_H

#include "warp_scan.h"

#include <hipcub/block/block_scan.hpp>

namespace cu2hip
{

// The combination of some values, of which there may be none yet.
template <class Value> struct Running {
    Value value;
    bool started;

    template <class Combine> CU2HIP_LANE_FUNCTION void append(const Value &next, Combine &combine)
    {
        value = started ? static_cast<Value>(combine(value, next)) : next;
        started = true;
    }
};

// A thread's input or output in a scan: one value, or an array of them.
template <class Value, int Count> struct Items {
    Value *item;
};

template <class Value> CU2HIP_LANE_FUNCTION Items<Value, 1> as_items(Value &value)
{
    return {__builtin_addressof(value)};
}

template <class Value, int Count>
CU2HIP_LANE_FUNCTION Items<Value, Count> as_items(Value (&values)[Count])
{
    return {values};
}

} // namespace cu2hip

namespace cu2hip_cub
{

// hipCUB's block collectives take these as arguments too.
using hipcub::BLOCK_SCAN_RAKING;
using hipcub::BLOCK_SCAN_RAKING_MEMOIZE;
using hipcub::BLOCK_SCAN_WARP_SCANS;
using hipcub::BlockScanAlgorithm;

// A prefix callback that carries the total from tile to tile.
template <class Value, class Combine> struct BlockScanRunningPrefixOp {
    Combine op;
    Value running_total;

    CU2HIP_LANE_FUNCTION BlockScanRunningPrefixOp(Combine combine) : op(combine) {}
    CU2HIP_LANE_FUNCTION BlockScanRunningPrefixOp(Value start, Combine combine)
        : op(combine), running_total(start)
    {
    }

    CU2HIP_LANE_FUNCTION Value operator()(const Value &tile_total)
    {
        const Value prefix = running_total;
        running_total = op(running_total, tile_total);
        return prefix;
    }
};

// Each scan exists for one value in each thread, and for an array of them.
#define CU2HIP_SCANS_OF(Kind, inclusive, sizes, Input, Output)                                     \
    template <class Combine sizes>                                                                 \
    CU2HIP_LANE_FUNCTION void Kind##Scan(Input, Output, Combine combine)                           \
    {                                                                                              \
        scan<inclusive>(input, output, combine, Unseeded());                                       \
    }                                                                                              \
    template <class Combine sizes>                                                                 \
    CU2HIP_LANE_FUNCTION void Kind##Scan(Input, Output, Combine combine, Value &total)             \
    {                                                                                              \
        total = scan<inclusive>(input, output, combine, Unseeded());                               \
    }                                                                                              \
    template <class Combine sizes>                                                                 \
    CU2HIP_LANE_FUNCTION auto Kind##Scan(Input, Output, Value initial, Combine combine)            \
        -> decltype(void(combine(initial, initial)))                                               \
    {                                                                                              \
        scan<inclusive>(input, output, combine, Initial{initial});                                 \
    }                                                                                              \
    template <class Combine sizes>                                                                 \
    CU2HIP_LANE_FUNCTION void Kind##Scan(Input, Output, Value initial, Combine combine,            \
                                         Value &total)                                             \
    {                                                                                              \
        total = scan<inclusive>(input, output, combine, Initial{initial});                         \
    }                                                                                              \
    template <class Combine, class Callback sizes>                                                 \
    CU2HIP_LANE_FUNCTION auto Kind##Scan(Input, Output, Combine combine, Callback &callback)       \
        -> decltype(void(callback(std::declval<Value &>())))                                       \
    {                                                                                              \
        scan<inclusive>(input, output, combine, Asked<Callback>{callback, storage});               \
    }                                                                                              \
    template <class = void sizes> CU2HIP_LANE_FUNCTION void Kind##Sum(Input, Output)               \
    {                                                                                              \
        scan<inclusive>(input, output, Sum(), Zero<!inclusive>());                                 \
    }                                                                                              \
    template <class = void sizes> CU2HIP_LANE_FUNCTION void Kind##Sum(Input, Output, Value &total) \
    {                                                                                              \
        total = scan<inclusive>(input, output, Sum(), Zero<!inclusive>());                         \
    }                                                                                              \
    template <class Callback sizes>                                                                \
    CU2HIP_LANE_FUNCTION void Kind##Sum(Input, Output, Callback &callback)                         \
    {                                                                                              \
        Kind##Scan(input, output, Sum(), callback);                                                \
    }

#define CU2HIP_WITH_COUNT , int Count
#define CU2HIP_SCANS(Kind, inclusive)                                                              \
    CU2HIP_SCANS_OF(Kind, inclusive, , Value input, Value &output)                                 \
    CU2HIP_SCANS_OF(Kind, inclusive, CU2HIP_WITH_COUNT, const Value(&input)[Count],                \
                    Value(&output)[Count])

template <class Value, int Width, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Height = 1,
          int Depth = 1, int Arch = 0>
class BlockScan
{
    static constexpr int threads = Width * Height * Depth;
    static constexpr int warps = (threads + 31) / 32;
    using Running = cu2hip::Running<Value>;

  public:
    struct TempStorage {
        Uninitialized<Value> warp_totals[warps];
        Uninitialized<Value> prefix;
    };

    CU2HIP_LANE_FUNCTION BlockScan() : storage(cu2hip::private_storage<TempStorage>()) {}
    CU2HIP_LANE_FUNCTION BlockScan(TempStorage &given) : storage(given) {}

    CU2HIP_SCANS(Inclusive, true)
    CU2HIP_SCANS(Exclusive, false)

  private:
    // A seed tells, given the block's total, what comes before the block.
    struct Unseeded {
        CU2HIP_LANE_FUNCTION Running operator()(const Value &total) const
        {
            return {total, false};
        }
    };

    struct Initial {
        Value initial;
        CU2HIP_LANE_FUNCTION Running operator()(const Value &) const
        {
            return {initial, true};
        }
    };

    template <bool Counts> struct Zero {
        CU2HIP_LANE_FUNCTION Running operator()(const Value &) const
        {
            return {Value{}, Counts};
        }
    };

    template <class Callback> struct Asked {
        Callback &callback;
        TempStorage &storage;

        CU2HIP_LANE_FUNCTION Running operator()(Value total) const
        {
            if (thread() < 32) {
                const Value prefix = callback(total);
                if (thread() == 0)
                    storage.prefix.Alias() = prefix;
            }
            __syncthreads();
            return {storage.prefix.Alias(), true};
        }
    };

    CU2HIP_LANE_FUNCTION static int thread()
    {
        return RowMajorTid(Width, Height, Depth);
    }

    // Sets `earlier` to the combination of the values of all earlier threads; returns the total.
    template <class Combine>
    CU2HIP_LANE_FUNCTION Value scan_threads(Value value, Running &earlier, Combine &combine)
    {
        typename WarpScan<Value>::TempStorage none;
        Value in_warp = value;
        WarpScan<Value>(none).Scan(value, value, in_warp, combine);
        if (thread() % 32 == 31 || thread() == threads - 1)
            storage.warp_totals[thread() / 32].Alias() = value;
        __syncthreads();
        Running total = {value, false};
#pragma unroll
        for (int warp = 0; warp < warps; warp++) {
            if (warp == thread() / 32)
                earlier = total;
            total.append(storage.warp_totals[warp].Alias(), combine);
        }
        if (thread() % 32 != 0)
            earlier.append(in_warp, combine);
        // CUB's raking scans can run twice on one storage with no barrier between, and do.
        if (Algorithm != BLOCK_SCAN_WARP_SCANS)
            __syncthreads();
        return total.value;
    }

    template <bool Inclusive, class Input, int Count, class Combine, class Seed>
    CU2HIP_LANE_FUNCTION Value scan_items(cu2hip::Items<Input, Count> input,
                                          cu2hip::Items<Value, Count> output, Combine combine,
                                          Seed seed)
    {
        Running own = {input.item[0], true};
#pragma unroll
        for (int index = 1; index < Count; index++)
            own.append(input.item[index], combine);
        Running earlier = {own.value, false};
        const Value total = scan_threads(own.value, earlier, combine);
        Running running = seed(total);
        if (earlier.started)
            running.append(earlier.value, combine);
#pragma unroll
        for (int index = 0; index < Count; index++) {
            const Value before = running.value;
            running.append(input.item[index], combine);
            output.item[index] = Inclusive ? running.value : before;
        }
        return total;
    }

    template <bool Inclusive, class Input, class Output, class Combine, class Seed>
    CU2HIP_LANE_FUNCTION Value scan(Input &input, Output &output, Combine combine, Seed seed)
    {
        return scan_items<Inclusive>(cu2hip::as_items(input), cu2hip::as_items(output), combine,
                                     seed);
    }

    TempStorage &storage;
};

} // namespace cu2hip_cub

#endif
