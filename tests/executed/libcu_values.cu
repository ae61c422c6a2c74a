// libcu++'s containers, utilities and arithmetic in a kernel, and <nv/target>.
#include "case.cuh"
#include <cuda/annotated_ptr>
#include <cuda/bit>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/bitset>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/cstring>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/mdspan>
#include <cuda/std/numbers>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <cuda/std/variant>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <nv/target>

namespace lib = cuda::std;

template <class Left, class Right>
__device__ void see_order(const char *label, const Left &left, const Right &right)
{
    see(label, (left == right) | (left != right) << 1 | (left < right) << 2 | (left > right) << 3 |
                   (left <= right) << 4 | (left >= right) << 5);
}

__device__ int small(unsigned stream)
{
    return noise(stream) % 3;
}

__global__ void tuples()
{
    lib::pair<int, float> pair(small(0), small(1)), other;
    other = lib::make_pair(small(2), small(3));
    see_order("pair order", pair, other);
    lib::swap(pair, other);
    const auto [whole, real] = pair;
    see("pair", whole + 10 * real + 100 * lib::get<1>(other));

    int first = 0;
    long second = 0;
    lib::tie(first, lib::ignore, second) = lib::make_tuple(small(4), 2.5, small(5));
    lib::tuple<long, int> tuple = pair;
    see_order("tuple order", tuple, lib::tie(first, second));
    auto joined = lib::tuple_cat(tuple, lib::make_tuple(lib::ref(first)), other);
    static_assert(lib::tuple_size_v<decltype(joined)> == 5);
    static_assert(lib::is_same_v<lib::tuple_element_t<2, decltype(joined)>, int &>);
    lib::get<2>(joined) += 7;
    see("tuple_cat", first + lib::get<float>(joined));
    see("apply", lib::apply([](long left, int right) { return 5 * left + right; }, tuple));
    see("exchange", lib::exchange(first, 3));
    see("cmp_less",
        lib::cmp_less(small(0) - 1, 1u) + 2 * lib::in_range<signed char>(noise() % 256));
}

__device__ int weigh(lib::span<const int> values)
{
    return lib::accumulate(values.begin(), values.end(), 1,
                           [](int total, int value) { return 3 * total + value; });
}

__global__ void ranges()
{
    lib::array<int, 5> values = {small(0), small(1), small(2)}, others;
    others.fill(1);
    see_order("array order", values, others);
    lib::iota(others.begin(), others.end(), small(3));
    values.swap(others);
    see("array", values.at(1) + 10 * others.front() + 100 * *values.rbegin() + lib::get<2>(others));
    lib::span view(values);
    static_assert(decltype(view.subspan<1>())::extent == 4);
    see("span", weigh(view) + weigh(view.subspan(1, 3)) + weigh(view.last<2>()));
    see("as_bytes", lib::as_bytes(view).size());
    lib::exclusive_scan(values.begin(), values.end(), values.begin(), 2);
    lib::adjacent_difference(others.begin(), others.end(), others.begin());
    lib::partial_sum(values.begin(), values.end(), values.begin(), cuda::maximum<>());
    see("scans", lib::inner_product(values.begin(), values.end(), others.begin(), weigh(values)));
    lib::memmove(&values[1], &values[0], 3 * sizeof(int));
    see("memmove", weigh(values));
    see("memcmp", lib::memcmp(&values, &others, sizeof values) < 0);
    see("annotated_ptr",
        cuda::annotated_ptr<Diary, cuda::access_property::streaming>(diaries).get() == diaries);
}

struct Counted {
    int *alive;
    __device__ explicit Counted(int *count) : alive(count)
    {
        ++*alive;
    }
    __device__ Counted(const Counted &other) : Counted(other.alive) {}
    Counted &operator=(const Counted &) = default;
    __device__ ~Counted()
    {
        --*alive;
    }
};

__device__ lib::optional<int> maybe(unsigned stream)
{
    if (small(stream) == 0)
        return lib::nullopt;
    return small(stream + 1);
}

__global__ void optionals()
{
    lib::optional<int> value = maybe(0);
    see_order("optional order", value, maybe(2));
    see_order("against a value", 1, value);
    see_order("against nullopt", value, lib::nullopt);
    see("transform", value.transform([](int held) { return held + 0.5f; }).value_or(9));
    value = small(4);
    see("value", value.value());
    int alive = 0;
    {
        lib::optional<Counted> first(lib::in_place, &alive), second = first, third;
        if (small(5))
            third.emplace(&alive);
        second = third;
        see("alive", alive);
    }
    see("alive", alive);
}

__device__ lib::variant<lib::monostate, int, float> any_number(unsigned stream)
{
    if (small(stream) == 0)
        return {};
    if (small(stream) == 1)
        return (short)small(stream + 1);
    return small(stream + 1) + 0.5f;
}

struct Weigh {
    __device__ float operator()(lib::monostate) const
    {
        return -1;
    }
    __device__ float operator()(float number) const
    {
        return number;
    }
};

__global__ void variants()
{
    auto number = any_number(0);
    see_order("variant order", number, any_number(2));
    see("visit",
        lib::visit([](auto left, auto right) { return 10 * Weigh()(left) + Weigh()(right); },
                   number, any_number(4)));
    see("get_if", lib::get_if<int>(&number) ? *lib::get_if<1>(&number)
                                            : lib::holds_alternative<float>(number));
    number = 3;
    lib::visit([](auto &held) { held = {}; }, number);
    see("assigned", lib::get<int>(number) + 10 * number.index());
    int alive = 0;
    {
        lib::variant<int, Counted> first(lib::in_place_index<1>, &alive), second = first, third;
        if (small(5))
            third.emplace<Counted>(&alive);
        second = third;
        see("alive", alive);
    }
    see("alive", alive);
}

template <class View> __device__ void see_view(const char *label, View view)
{
    see(label, view(noise(1) % view.extent(0), noise(2) % view.extent(1), 1));
    see(label,
        (int)(view.size() + 100 * view.stride(1) + 10000 * view.mapping().required_span_size()));
    see(label, view.is_exhaustive());
}

__global__ void views()
{
    using Shape = lib::extents<int, 3, lib::dynamic_extent, 2>;
    int cells[48];
    lib::iota(cells, cells + 48, 0);
    const lib::mdspan<int, Shape> rows(cells, 2 + small(0));
    see_view("rows", rows);
    see_view("converted", lib::mdspan<const int, lib::dextents<size_t, 3>>(rows));
    see_view("columns", lib::mdspan<int, Shape, lib::layout_left>(cells, Shape(4)));
    see_view("deduced", lib::mdspan(&cells[0], 2, 3, 4));
    see_view("strided", lib::mdspan(&cells[0], lib::layout_stride::mapping<Shape>(
                                                   Shape(3), lib::array<int, 3>{12, 1, 4})));
    see("by array", rows[lib::array<int, 3>{2, 1, 0}]);
}

__global__ void bitsets()
{
    lib::bitset<70> bits(scramble(noise()));
    bits <<= noise(1) % 40;
    bits.flip(69).set(small(2), false);
    bits[33] = bits[small(3)];
    see("count", bits.count() + 100 * (~bits).count());
    see("shifted", ((bits ^ bits << 32) >> (6 + noise(4) % 64)).to_ullong());
    see("all", bits.all() + 2 * (bits | ~bits).all() + 4 * (bits & ~bits).none() +
                   8 * (bits != bits >> 1));
}

template <class Word> __device__ void see_bit_functions(Word word)
{
    see("counts",
        lib::popcount(word) + 100 * lib::countl_zero(word) + 10000 * lib::countr_zero(word));
    see("ones", lib::countl_one(word) + 100 * lib::countr_one(word) + 10000 * lib::bit_width(word));
    see("powers",
        lib::bit_floor(word) + 3ull * lib::bit_ceil(Word(word / 2)) + lib::has_single_bit(word));
    see("rotations", lib::rotl(word, small(1) * 7) + 3ull * lib::rotr(word, 5));
    see("reversals", lib::byteswap(word) + 3ull * cuda::bit_reverse(word));
    see("fields", cuda::bitfield_insert(word, cuda::bitfield_extract(word, 1, 3), 4, small(2) + 1));
}

template <class Value> __device__ void see_limits(const char *label)
{
    using Limits = lib::numeric_limits<Value>;
    for (Value value : {Limits::min(), Limits::max(), Limits::lowest(), Limits::epsilon(),
                        Limits::infinity(), Limits::denorm_min()})
        see(label, value);
    for (int number :
         {+Limits::digits, +Limits::digits10, +Limits::max_digits10, +Limits::min_exponent,
          +Limits::max_exponent, +Limits::max_exponent10, +Limits::min_exponent10})
        see(label, number);
}

__global__ void arithmetic()
{
    const int number = noise() % 2000 - 1000;
    see_bit_functions((unsigned char)(noise() >> thread_number()));
    see_bit_functions(scramble(number) >> 2 * thread_number());
    see_limits<float>("float limits");
    see_limits<__half>("half limits");
    see_limits<__nv_bfloat16>("bfloat16 limits");
    see("rounding", cuda::ceil_div(noise(), 7u) + cuda::round_up(abs(number), 16) +
                        cuda::round_down(abs(number), 5));
    see("logarithms",
        cuda::ilog2(noise() | 1) + 100 * cuda::ilog10(noise() >> thread_number() | 1));
    see("gcd and lcm", lib::gcd(number, 360) + 1000 * lib::lcm(number, -12));
    see("midpoint", lib::midpoint(number, 3));
    see("minimum", cuda::minimum<int>()(number, 5));
    see("cmath",
        lib::sqrt(lib::fabs(number * 1.0)) + lib::floor(number / 8.0f) + lib::lerp(2.0, 6.0, 0.25));
    see("numbers", lib::bit_cast<unsigned>(lib::numbers::pi_v<float>));
    const lib::complex<float> point(number, 3);
    see("complex", point * lib::conj(point + 1.0f) - lib::norm(point));
    see("invoke", lib::invoke(&int2::y, make_int2(1, number)) +
                      lib::invoke(cuda::proclaim_return_type<int>(lib::negate<>()), 4));
}

__global__ void targets()
{
    NV_IF_TARGET(NV_IS_DEVICE, (see("device", 1);), (see("device", 0);))
    NV_IF_TARGET(NV_PROVIDES_SM_90, this does not compile;)
    NV_IF_ELSE_TARGET(NV_PROVIDES_SM_70, int value = 70; see("provides", value);
                      , see("provides", 0);)
    NV_DISPATCH_TARGET(NV_IS_HOST, (see("dispatch", 0);), NV_IS_EXACTLY_SM_75,
                       (see("dispatch", 75);), NV_IS_EXACTLY_SM_80, (see("dispatch", 80);),
                       NV_ANY_TARGET, (see("dispatch", 1);))
}

int main()
{
    observe("tuples", tuples, {dim3(32)});
    observe("ranges", ranges, {dim3(32)});
    observe("optionals", optionals, {dim3(32)});
    observe("variants", variants, {dim3(32)});
    observe("views", views, {dim3(32)});
    observe("bitsets", bitsets, {dim3(32)});
    observe("arithmetic", arithmetic, {dim3(32)});
    observe("targets", targets, {dim3(32)});
}
