// CUB's collectives of a block. These, whose results do not depend on the warp, are hipCUB's.
#ifndef CU2HIP_CUB_BLOCK_ALL_H
#define CU2HIP_CUB_BLOCK_ALL_H

#include "block_move.h"
#include "block_raking.h"
#include "block_reduce.h"
#include "block_scan.h"

#include <hipcub/block/block_adjacent_difference.hpp>
#include <hipcub/block/block_discontinuity.hpp>
#include <hipcub/block/block_histogram.hpp>
#include <hipcub/block/block_merge_sort.hpp>
#include <hipcub/block/block_radix_rank.hpp>
#include <hipcub/block/block_radix_sort.hpp>
#include <hipcub/block/block_run_length_decode.hpp>
#include <hipcub/block/block_shuffle.hpp>
#include <hipcub/block/radix_rank_sort_operations.hpp>

namespace cu2hip_cub
{
using hipcub::BaseDigitExtractor;
using hipcub::BFEDigitExtractor;
using hipcub::BLOCK_HISTO_ATOMIC;
using hipcub::BLOCK_HISTO_SORT;
using hipcub::BlockAdjacentDifference;
using hipcub::BlockDiscontinuity;
using hipcub::BlockHistogram;
using hipcub::BlockHistogramAlgorithm;
using hipcub::BlockMergeSort;
using hipcub::BlockRadixRank;
using hipcub::BlockRadixRankMatch;
using hipcub::BlockRadixSort;
using hipcub::BlockRunLengthDecode;
using hipcub::BlockShuffle;
using hipcub::MergePath;
using hipcub::RadixSortTwiddle;
using hipcub::SerialMerge;
using hipcub::ShiftDigitExtractor;
} // namespace cu2hip_cub

#endif
