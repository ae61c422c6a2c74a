// What every libcu++ header starts from. `cuda::std` has types of its own wherever programs
// specialise or overload beside `std`, or kernels cannot use the host's. Any other name is the host
// library's, whose constexpr functions clang lets kernels call.
#ifndef CU2HIP_LIBCU_BASE_H
#define CU2HIP_LIBCU_BASE_H

// CU2HIP_EITHER marks a function that the host and kernels may call. CU2HIP_GUIDES does that
// for deduction guides, where ROCm 6 needs the mark and later compilers deprecate it.
#ifdef __HIP__
#include "../platform.h"

#include <hip/hip_runtime.h>
#define CU2HIP_EITHER __host__ __device__
#define CU2HIP_AS_PRAGMA(text) _Pragma(#text)
#define CU2HIP_GUIDES(edge) CU2HIP_AS_PRAGMA(clang force_cuda_host_device edge)
#else
#define CU2HIP_EITHER
#define CU2HIP_GUIDES(edge)
#endif

// Projects that bring their own CCCL check its release. These headers have the names of the
// last 2.x.
#ifndef CCCL_VERSION
#define CCCL_VERSION 2008002
#endif
#define CCCL_MAJOR_VERSION (CCCL_VERSION / 1000000)
#define CCCL_MINOR_VERSION (CCCL_VERSION / 1000 % 1000)
#define CCCL_PATCH_VERSION (CCCL_VERSION % 1000)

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

enum class byte : unsigned char {};

template <typename Integer> CU2HIP_EITHER constexpr Integer to_integer(byte value) noexcept
{
    return static_cast<Integer>(value);
}

CU2HIP_EITHER constexpr byte operator~(byte value) noexcept
{
    return static_cast<byte>(~static_cast<unsigned>(value));
}

#define CU2HIP_BYTE_OPERATOR(sign, Right)                                                          \
    CU2HIP_EITHER constexpr byte operator sign(byte left, Right right) noexcept                    \
    {                                                                                              \
        return static_cast<byte>(static_cast<unsigned>(left) sign static_cast<unsigned>(right));   \
    }                                                                                              \
    CU2HIP_EITHER constexpr byte &operator sign## = (byte & left, Right right) noexcept            \
    {                                                                                              \
        return left = left sign right;                                                             \
    }
CU2HIP_BYTE_OPERATOR(|, byte)
CU2HIP_BYTE_OPERATOR(&, byte)
CU2HIP_BYTE_OPERATOR(^, byte)
CU2HIP_BYTE_OPERATOR(<<, unsigned long long)
CU2HIP_BYTE_OPERATOR(>>, unsigned long long)
#undef CU2HIP_BYTE_OPERATOR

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
