// cuda::std is a library of its own: programs specialise it and overload on it beside std.
#include <complex>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/cstddef>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#include <functional>

struct Slot {
};

namespace std
{
template <> struct tuple_size<Slot> : integral_constant<size_t, 3> {
};
} // namespace std

namespace cuda
{
namespace std
{
template <> struct tuple_size<Slot> : integral_constant<size_t, 2> {
};
template <size_t index> struct tuple_element<index, Slot> : type_identity<char> {
};
template <> struct is_floating_point<Slot> : true_type {
};
template <typename Other> struct common_type<Slot, Other> : type_identity<Slot> {
};
template <> struct iterator_traits<Slot> {
    using value_type = char;
};
template <> struct less<Slot> {
};
} // namespace std
} // namespace cuda

namespace lib = cuda::std;

static_assert(lib::tuple_size_v<const Slot> == 2 && std::tuple_size<Slot>::value == 3, "");
static_assert(lib::tuple_size_v<lib::array<int, 4>> == 4, "");
static_assert(lib::is_same_v<lib::tuple_element_t<1, const Slot>, const char>, "");
static_assert(lib::is_same_v<lib::tuple_element_t<1, lib::tuple<int, long>>, long>, "");
static_assert(lib::is_floating_point_v<Slot> && !std::is_floating_point<Slot>::value, "");
static_assert(lib::is_same_v<lib::common_type_t<Slot, int>, Slot>, "");
static_assert(lib::to_integer<int>((lib::byte{3} << 2 | lib::byte{1}) & ~lib::byte{4}) == 9, "");
static_assert(alignof(lib::complex<double>) == 16 && sizeof(lib::complex<float>) == 8, "");

#define OVERLOADS(...)                                                                             \
    __host__ __device__ char whose(std::__VA_ARGS__);                                              \
    __host__ __device__ short whose(lib::__VA_ARGS__)
#define IS_LIBCUS(...) static_assert(sizeof(whose(__VA_ARGS__)) == sizeof(short), #__VA_ARGS__)

OVERLOADS(true_type);
OVERLOADS(plus<int>);
OVERLOADS(index_sequence<0, 1>);
OVERLOADS(complex<float>);
#if __cplusplus >= 201703L
OVERLOADS(byte);
IS_LIBCUS(lib::byte{});
#endif
IS_LIBCUS(lib::is_integral<int>{});
IS_LIBCUS(lib::plus<int>{});
IS_LIBCUS(lib::make_index_sequence<2>{});
IS_LIBCUS(2.0f * -lib::complex<float>{} + lib::exp(lib::polar(1.0f, 2.0f)));

__host__ __device__ float arithmetic(lib::complex<float> z, lib::complex<double> wide)
{
    z *= lib::pow(z, 2.0f) / lib::sqrt(z);
    wide += z;
    wide = z;
    return lib::abs(z - lib::complex<float>(wide)) + lib::sqrt(z.real()) + (z == lib::conj(z));
}

// As rocThrust's containers swap their members.
namespace other
{
struct Member {
};
template <class Left, class Right> __host__ __device__ void swap(Left &, Right &);
} // namespace other

void swap_members(other::Member &member, std::plus<int> &hosts)
{
    using lib::swap;
    swap(member, member);
    swap(hosts, hosts);
}
