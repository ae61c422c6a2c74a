// <cuda/iterator>. The iterators are rocThrust's of the same purpose, which its algorithms and
// hipCUB's know.
#ifndef CU2HIP_LIBCU_ITERATORS_H
#define CU2HIP_LIBCU_ITERATORS_H

#include "array.h"

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

namespace cuda
{

using thrust::constant_iterator;
using thrust::counting_iterator;
using thrust::make_constant_iterator;
using thrust::make_counting_iterator;
using thrust::make_discard_iterator;
using thrust::make_permutation_iterator;
using thrust::make_transform_iterator;
using thrust::make_transform_output_iterator;
using thrust::permutation_iterator;
using thrust::transform_iterator;

using discard_iterator = thrust::discard_iterator<>;

} // namespace cuda

#endif
