// What every header of CUB brings along: its operators, traits and functions of a single thread.
#ifndef CU2HIP_CUB_BASE_H
#define CU2HIP_CUB_BASE_H

#include "../bfloat16.h"
#include "../hip_bf16.h"
#include "macros.h"

#include <hip/hip_runtime.h>
#include <hipcub/util_type.hpp>
#include <hipcub/util_macro.hpp>
#include <hipcub/thread/thread_load.hpp>
#include <hipcub/thread/thread_operators.hpp>
#include <hipcub/thread/thread_search.hpp>
#include <hipcub/thread/thread_sort.hpp>
#include <hipcub/thread/thread_store.hpp>

#include <cstdlib>
#include <type_traits>

#include "lane.h"
#include "thread_access.h"

#define cu2hipCubDebug(status) HipcubDebug(status)
#define cu2hipCubDebugExit(status)                                                                 \
    if (HipcubDebug(status)) {                                                                     \
        exit(1);                                                                                   \
    }

// Makes bfloat16 a key for radix sorts, as it is in CUB.
template <> struct rocprim::traits::define<cu2hip_bfloat16> {
    using is_arithmetic = traits::is_arithmetic::values<true>;
    using number_format =
        traits::number_format::values<traits::number_format::kind::floating_point_type>;
    using float_bit_mask = traits::float_bit_mask::values<uint16_t, 0x8000, 0x7f80, 0x007f>;
};

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
template <> struct hipcub::FpLimits<cu2hip_bfloat16> {
    __host__ __device__ static cu2hip_bfloat16 Max()
    {
        return cu2hip_ushort_as_bfloat16(0x7f7f);
    }
    __host__ __device__ static cu2hip_bfloat16 Lowest()
    {
        return cu2hip_ushort_as_bfloat16(0xff7f);
    }
};
template <>
struct hipcub::NumericTraits<cu2hip_bfloat16>
    : hipcub::BaseTraits<hipcub::FLOATING_POINT, true, false, unsigned short, cu2hip_bfloat16> {
};
#pragma clang diagnostic pop

#if HIPCUB_VERSION_MAJOR < 4
#include <rocprim/thread/radix_key_codec.hpp>
template <class Key>
struct rocprim::detail::radix_key_codec_base<
    Key, std::enable_if_t<std::is_same<Key, cu2hip_bfloat16>::value>>
    : radix_key_codec_floating<Key, unsigned short> {
};
#endif

namespace cu2hip_cub
{

// Operators
using hipcub::ArgMax;
using hipcub::ArgMin;
using hipcub::BinaryFlip;
using hipcub::CastOp;
using hipcub::Difference;
using hipcub::Division;
using hipcub::Equality;
using hipcub::Inequality;
using hipcub::InequalityWrapper;
using hipcub::MakeBinaryFlip;
using hipcub::Max;
using hipcub::max;
using hipcub::Min;
using hipcub::min;
using hipcub::ReduceByKeyOp;
using hipcub::ReduceBySegmentOp;
using hipcub::Sum;
using hipcub::SwizzleScanOp;

// Types and traits
using hipcub::AlignBytes;
using hipcub::BaseTraits;
using hipcub::Category;
using hipcub::CubVector;
using hipcub::DoubleBuffer;
using hipcub::FLOATING_POINT;
using hipcub::FpLimits;
using hipcub::FutureValue;
using hipcub::If;
using hipcub::Int2Type;
using hipcub::IsPointer;
using hipcub::IsVolatile;
using hipcub::KeyValuePair;
using hipcub::Log2;
using hipcub::NOT_A_NUMBER;
using hipcub::NullType;
using hipcub::NumericTraits;
using hipcub::PowerOfTwo;
using hipcub::RemoveQualifiers;
using hipcub::SIGNED_INTEGER;
using hipcub::Traits;
using hipcub::Uninitialized;
using hipcub::UnitWord;
using hipcub::UNSIGNED_INTEGER;

template <class Left, class Right> struct Equals {
    enum { VALUE = std::is_same<Left, Right>::value, NEGATE = !VALUE };
};

template <bool Condition, class Result = void> struct EnableIf {
};
template <class Result> struct EnableIf<true, Result> {
    typedef Result Type;
};

// Loads and stores
using hipcub::CacheLoadModifier;
using hipcub::CacheStoreModifier;
using hipcub::LOAD_CA;
using hipcub::LOAD_CG;
using hipcub::LOAD_CS;
using hipcub::LOAD_CV;
using hipcub::LOAD_DEFAULT;
using hipcub::LOAD_LDG;
using hipcub::LOAD_VOLATILE;
using hipcub::STORE_CG;
using hipcub::STORE_CS;
using hipcub::STORE_DEFAULT;
using hipcub::STORE_VOLATILE;
using hipcub::STORE_WB;
using hipcub::STORE_WT;

// Algorithms
using hipcub::Debug;
using hipcub::LowerBound;
using hipcub::MergePathSearch;
using hipcub::StableOddEvenSort;
using hipcub::Swap;
using hipcub::UpperBound;

template <class Value, class Unit>
__host__ __device__ constexpr Value DivideAndRoundUp(Value value, Unit unit)
{
    return static_cast<Value>(value / unit + (value % unit != 0));
}

template <class Value> __host__ __device__ constexpr Value MidPoint(Value begin, Value end)
{
    return begin + (end - begin) / 2;
}

template <class Value, int Count, class Combine, class Prefix>
CU2HIP_LANE_FUNCTION auto ThreadReduce(const Value (&items)[Count], Combine combine, Prefix prefix)
{
    std::decay_t<decltype(combine(prefix, items[0]))> total = prefix;
#pragma unroll
    for (int item = 0; item < Count; item++)
        total = combine(total, items[item]);
    return total;
}

template <class Value, int Count, class Combine>
CU2HIP_LANE_FUNCTION auto ThreadReduce(const Value (&items)[Count], Combine combine)
{
    std::decay_t<decltype(combine(items[0], items[0]))> total = items[0];
#pragma unroll
    for (int item = 1; item < Count; item++)
        total = combine(total, items[item]);
    return total;
}

// Its place before CUB 2.7.
namespace internal
{
using cu2hip_cub::ThreadReduce;
}

} // namespace cu2hip_cub

namespace cu2hip
{

// The storage of a collective whose user gave it none.
template <class Storage> CU2HIP_LANE_FUNCTION Storage &private_storage()
{
    __shared__ Storage storage;
    return storage;
}

} // namespace cu2hip

#endif
