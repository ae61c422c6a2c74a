// CUB's collectives of a warp. Those that move items are hipCUB's, told that a warp has 32 lanes.
#ifndef CU2HIP_CUB_WARP_ALL_H
#define CU2HIP_CUB_WARP_ALL_H

#include "warp_reduce.h"
#include "warp_scan.h"

#include <hipcub/warp/warp_exchange.hpp>
#include <hipcub/warp/warp_load.hpp>
#include <hipcub/warp/warp_merge_sort.hpp>
#include <hipcub/warp/warp_store.hpp>

namespace cu2hip_cub
{

using hipcub::WARP_EXCHANGE_SHUFFLE;
using hipcub::WARP_EXCHANGE_SMEM;
using hipcub::WARP_LOAD_DIRECT;
using hipcub::WARP_LOAD_STRIPED;
using hipcub::WARP_LOAD_TRANSPOSE;
using hipcub::WARP_LOAD_VECTORIZE;
using hipcub::WARP_STORE_DIRECT;
using hipcub::WARP_STORE_STRIPED;
using hipcub::WARP_STORE_TRANSPOSE;
using hipcub::WARP_STORE_VECTORIZE;
using hipcub::WarpExchangeAlgorithm;
using hipcub::WarpLoadAlgorithm;
using hipcub::WarpStoreAlgorithm;

template <class Item, int Items, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpLoad = hipcub::WarpLoad<Item, Items, Algorithm, Lanes>;

template <class Item, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpStore = hipcub::WarpStore<Item, Items, Algorithm, Lanes>;

// The fourth argument is an architecture in CUB 2, and the algorithm in CUB 3.
template <class Item, int Items, int Lanes = 32, int Fourth = 0,
          WarpExchangeAlgorithm Algorithm =
              Fourth == WARP_EXCHANGE_SHUFFLE ? WARP_EXCHANGE_SHUFFLE : WARP_EXCHANGE_SMEM>
using WarpExchange = hipcub::WarpExchange<Item, Items, Lanes, HIPCUB_ARCH, Algorithm>;

template <class Key, int Items, int Lanes = 32, class Value = NullType, int Arch = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Items, Lanes, Value>;

} // namespace cu2hip_cub

#endif
