// What every libcu++ header starts from. `cuda::std` is the host's standard library, whose
// constexpr functions clang lets kernels call. The other headers of this folder hide the names for
// which that is not enough.
#ifndef CU2HIP_LIBCU_BASE_H
#define CU2HIP_LIBCU_BASE_H

#include "../platform.h"

// CU2HIP_EITHER marks a function that the host and kernels may call. CU2HIP_GUIDES does that
// for deduction guides, where ROCm 6 needs the mark and later compilers deprecate it.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define CU2HIP_EITHER __host__ __device__
#define CU2HIP_PRAGMA(text) _Pragma(#text)
#define CU2HIP_GUIDES(edge) CU2HIP_PRAGMA(clang force_cuda_host_device edge)
#else
#define CU2HIP_EITHER
#define CU2HIP_GUIDES(edge)
#endif

#include <cassert>
#include <cfloat>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <new>
#include <ratio>
#include <type_traits>
#include <utility>

namespace cuda
{
namespace std
{
using namespace ::std;
} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <bool condition> using when = std::enable_if_t<condition, int>;

template <bool... conditions>
using all_true = std::is_same<std::integer_sequence<bool, true, conditions...>,
                              std::integer_sequence<bool, conditions..., true>>;

// Evaluates a pack expansion from left to right: in_order({(step, 0)...}).
CU2HIP_EITHER constexpr void in_order(std::initializer_list<int>) {}

// Ends the kernel or the process where a host library would throw.
CU2HIP_EITHER constexpr void require(bool condition)
{
    if (!condition)
        __builtin_trap();
}

// A type that opts in here gets !=, >, <= and >= from its == and <.
template <typename Type> struct derives_comparisons : std::false_type {
};

template <typename Left, typename Right>
using when_compared = when<derives_comparisons<Left>::value || derives_comparisons<Right>::value>;

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename Left, typename Right, cu2hip::libcu::when_compared<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator!=(const Left &left, const Right &right)
{
    return !(left == right);
}

template <typename Left, typename Right, cu2hip::libcu::when_compared<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator>(const Left &left, const Right &right)
{
    return right < left;
}

template <typename Left, typename Right, cu2hip::libcu::when_compared<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator<=(const Left &left, const Right &right)
{
    return !(right < left);
}

template <typename Left, typename Right, cu2hip::libcu::when_compared<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator>=(const Left &left, const Right &right)
{
    return !(left < right);
}

} // namespace std
} // namespace cuda

#endif
