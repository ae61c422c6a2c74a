// cub::BlockLoad, BlockStore and BlockExchange. They are hipCUB's, except where items are arranged
// by warp: there each warp of 32 lanes works alone, in storage of its own, as in CUB.
#ifndef CU2HIP_CUB_BLOCK_MOVE_H
#define CU2HIP_CUB_BLOCK_MOVE_H

#include "warp_all.h"

#include <hipcub/block/block_exchange.hpp>
#include <hipcub/block/block_load.hpp>
#include <hipcub/block/block_store.hpp>

namespace cu2hip
{

// A block collective that is a warp's collective, once in each warp.
template <class OfWarp, int Items, int Width, int Height, int Depth> class EachWarp
{
  public:
    struct TempStorage {
        typename OfWarp::TempStorage of_warp[(Width * Height * Depth + 31) / 32];
    };

    CU2HIP_LANE_FUNCTION EachWarp() : storage(private_storage<TempStorage>()) {}
    CU2HIP_LANE_FUNCTION EachWarp(TempStorage &given) : storage(given) {}

    CU2HIP_LANE_FUNCTION OfWarp own_warp()
    {
        return OfWarp(storage.of_warp[warp()]);
    }

    template <class Iterator, class Item>
    CU2HIP_LANE_FUNCTION void Load(Iterator tile, Item (&items)[Items])
    {
        own_warp().Load(tile + start(), items);
    }

    template <class Iterator, class Item, class... Default>
    CU2HIP_LANE_FUNCTION void Load(Iterator tile, Item (&items)[Items], int valid,
                                   Default... beyond)
    {
        own_warp().Load(tile + start(), items, valid_from_start(valid), beyond...);
    }

    template <class Iterator, class Item>
    CU2HIP_LANE_FUNCTION void Store(Iterator tile, Item (&items)[Items])
    {
        own_warp().Store(tile + start(), items);
    }

    template <class Iterator, class Item>
    CU2HIP_LANE_FUNCTION void Store(Iterator tile, Item (&items)[Items], int valid)
    {
        own_warp().Store(tile + start(), items, valid_from_start(valid));
    }

  private:
    CU2HIP_LANE_FUNCTION static int warp()
    {
        return cu2hip_cub::RowMajorTid(Width, Height, Depth) / 32;
    }

    CU2HIP_LANE_FUNCTION static int start()
    {
        return warp() * 32 * Items;
    }

    CU2HIP_LANE_FUNCTION static int valid_from_start(int valid)
    {
        return valid > start() ? valid - start() : 0;
    }

    TempStorage &storage;
};

// Where a thread's item lies in a tile in which each warp has a striped part.
template <int Items> CU2HIP_LANE_FUNCTION int warp_striped(int thread, int item)
{
    return (thread / 32 * Items + item) * 32 + thread % 32;
}

} // namespace cu2hip

namespace cu2hip_cub
{

using hipcub::LoadDirectBlocked;
using hipcub::LoadDirectBlockedVectorized;
using hipcub::LoadDirectStriped;
using hipcub::StoreDirectBlocked;
using hipcub::StoreDirectBlockedVectorized;
using hipcub::StoreDirectStriped;

template <class Item, int Items, class Iterator>
CU2HIP_LANE_FUNCTION void LoadDirectWarpStriped(int thread, Iterator tile, Item (&items)[Items],
                                                int valid = __INT_MAX__)
{
#pragma unroll
    for (int item = 0; item < Items; item++)
        if (cu2hip::warp_striped<Items>(thread, item) < valid)
            items[item] = tile[cu2hip::warp_striped<Items>(thread, item)];
}

template <class Item, class Default, int Items, class Iterator>
CU2HIP_LANE_FUNCTION void LoadDirectWarpStriped(int thread, Iterator tile, Item (&items)[Items],
                                                int valid, Default beyond)
{
    for (Item &item : items)
        item = beyond;
    cu2hip_cub::LoadDirectWarpStriped(thread, tile, items, valid);
}

template <class Item, int Items, class Iterator>
CU2HIP_LANE_FUNCTION void StoreDirectWarpStriped(int thread, Iterator tile, Item (&items)[Items],
                                                 int valid = __INT_MAX__)
{
#pragma unroll
    for (int item = 0; item < Items; item++)
        if (cu2hip::warp_striped<Items>(thread, item) < valid)
            tile[cu2hip::warp_striped<Items>(thread, item)] = items[item];
}

// Time slicing exists to save shared memory. The direct algorithm gives the same items with none.
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT = hipcub::BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED = hipcub::BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE = hipcub::BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE = hipcub::BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE = hipcub::BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};

enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT = hipcub::BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED = hipcub::BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE = hipcub::BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE = hipcub::BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE = hipcub::BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

template <class Item, int Width, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT,
          int Height = 1, int Depth = 1, int Arch = 0>
using BlockLoad = std::conditional_t<
    Algorithm == BLOCK_LOAD_WARP_TRANSPOSE,
    cu2hip::EachWarp<WarpLoad<Item, Items, WARP_LOAD_TRANSPOSE>, Items, Width, Height, Depth>,
    hipcub::BlockLoad<Item, Width, Items,
                      hipcub::BlockLoadAlgorithm(Algorithm == BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
                                                     ? BLOCK_LOAD_DIRECT
                                                     : Algorithm),
                      Height, Depth>>;

template <class Item, int Width, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT,
          int Height = 1, int Depth = 1, int Arch = 0>
using BlockStore = std::conditional_t<
    Algorithm == BLOCK_STORE_WARP_TRANSPOSE,
    cu2hip::EachWarp<WarpStore<Item, Items, WARP_STORE_TRANSPOSE>, Items, Width, Height, Depth>,
    hipcub::BlockStore<Item, Width, Items,
                       hipcub::BlockStoreAlgorithm(
                           Algorithm == BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED ? BLOCK_STORE_DIRECT
                                                                              : Algorithm),
                       Height, Depth>>;

template <class Item, int Width, int Items, bool TimeSliced = false, int Height = 1, int Depth = 1,
          int Arch = 0>
class BlockExchange : public hipcub::BlockExchange<Item, Width, Items, TimeSliced, Height, Depth>
{
    static constexpr int threads = Width * Height * Depth;
    static constexpr int lanes = cu2hip::LogicalWarp<(threads < 32 ? threads : 32)>::width;
    using Whole = hipcub::BlockExchange<Item, Width, Items, TimeSliced, Height, Depth>;
    using Warps = cu2hip::EachWarp<WarpExchange<Item, Items, lanes>, Items, Width, Height, Depth>;

  public:
    union TempStorage {
        Uninitialized<typename Whole::TempStorage> whole;
        Uninitialized<typename Warps::TempStorage> warps;
    };

    CU2HIP_LANE_FUNCTION BlockExchange() : BlockExchange(cu2hip::private_storage<TempStorage>()) {}
    CU2HIP_LANE_FUNCTION BlockExchange(TempStorage &storage)
        : Whole(storage.whole.Alias()), warps(storage.warps.Alias())
    {
    }

    template <class Output>
    CU2HIP_LANE_FUNCTION void WarpStripedToBlocked(const Item (&input)[Items],
                                                   Output (&output)[Items])
    {
        warps.own_warp().StripedToBlocked(input, output);
    }

    template <class Output>
    CU2HIP_LANE_FUNCTION void BlockedToWarpStriped(const Item (&input)[Items],
                                                   Output (&output)[Items])
    {
        warps.own_warp().BlockedToStriped(input, output);
    }

    CU2HIP_LANE_FUNCTION void WarpStripedToBlocked(Item (&items)[Items])
    {
        WarpStripedToBlocked(items, items);
    }

    CU2HIP_LANE_FUNCTION void BlockedToWarpStriped(Item (&items)[Items])
    {
        BlockedToWarpStriped(items, items);
    }

  private:
    Warps warps;
};

} // namespace cu2hip_cub

#endif
