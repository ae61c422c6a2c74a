/* A template-heavy unit for benchmarks/drop-in-cost: Thrust's algorithms and CUB's collectives. */
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

template <typename Value, int Threads> __global__ void running_totals(Value *values)
{
    using Scan = cub::BlockScan<Value, Threads>;
    __shared__ typename Scan::TempStorage storage;

    Scan(storage).InclusiveSum(values[threadIdx.x], values[threadIdx.x]);
}

template <typename Key>
thrust::device_vector<int> cumulative_histogram(thrust::device_vector<Key> keys)
{
    const int bins = 256;
    thrust::device_vector<Key> distinct(keys.size());
    thrust::device_vector<int> counts(keys.size() + bins);

    thrust::sort(keys.begin(), keys.end());
    thrust::reduce_by_key(keys.begin(), keys.end(), thrust::make_constant_iterator(1),
                          distinct.begin(), counts.begin());
    running_totals<int, bins><<<1, bins>>>(thrust::raw_pointer_cast(counts.data()));
    return counts;
}

template thrust::device_vector<int> cumulative_histogram(thrust::device_vector<unsigned char>);
