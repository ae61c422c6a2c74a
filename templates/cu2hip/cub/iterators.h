// CUB's iterators, which are hipCUB's.
#ifndef CU2HIP_CUB_ITERATORS_H
#define CU2HIP_CUB_ITERATORS_H

#include "base.h"

// rocPRIM calls memset on the host without including this.
#include <cstring>

#include <hipcub/iterator/arg_index_input_iterator.hpp>
#include <hipcub/iterator/cache_modified_input_iterator.hpp>
#include <hipcub/iterator/cache_modified_output_iterator.hpp>
#include <hipcub/iterator/constant_input_iterator.hpp>
#include <hipcub/iterator/counting_input_iterator.hpp>
#include <hipcub/iterator/discard_output_iterator.hpp>
#include <hipcub/iterator/tex_obj_input_iterator.hpp>
#include <hipcub/iterator/transform_input_iterator.hpp>

namespace cu2hip_cub
{
using hipcub::ArgIndexInputIterator;
using hipcub::CacheModifiedInputIterator;
using hipcub::CacheModifiedOutputIterator;
using hipcub::ConstantInputIterator;
using hipcub::CountingInputIterator;
using hipcub::DiscardOutputIterator;
using hipcub::TexObjInputIterator;
using hipcub::TransformInputIterator;
} // namespace cu2hip_cub

#endif
