// Computes each expression on the GPU and on the host, over edge cases and random bits, and prints
// those that differ. The GPU does it twice: in lanes, and on values that a whole wavefront shares,
// which the compiler gives to the scalar unit.
#pragma clang fp contract(off)
#include <cmath>
#include <cstdio>
#include <cstring>
#include <hip/hip_runtime.h>
#include <random>
#include <vector>

using u8 = unsigned char;
using i8 = signed char;
using u16 = unsigned short;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using f16 = _Float16;
template <class T, int size> using Vector = T __attribute__((ext_vector_type(size)));
using half_pair = Vector<f16, 2>;
using float_pair = Vector<float, 2>;
using short_pair = Vector<short, 2>;
using ushort_pair = Vector<u16, 2>;
using bytes = Vector<u8, 4>;
using signed_bytes = Vector<i8, 4>;

#ifndef CASES
#define CASES 4096
#endif
constexpr int cases = CASES, shared_cases = cases / 8;
static int checked, failed;

template <class T> struct Case {
    T a, b, c;
};

template <class T> struct Scalar {
    using type = T;
};
template <class T, int size> struct Scalar<Vector<T, size>> {
    using type = T;
};
template <class T> constexpr bool is_real = T(0.5) != 0;

template <class T> static T interesting(std::mt19937_64 &random)
{
    constexpr int width = 8 * sizeof(T), fraction = width == 16 ? 10 : width == 32 ? 23 : 52;
    const u64 top = 1ull << (width - 1), infinity = top - (1ull << fraction);
    const u64 edges[] = {0, 1, 2, top - 1, infinity, infinity - 1, 1ull << fraction, 31, 32};
    u64 bits = random();
    switch (random() % 6) {
    case 0:
        bits = edges[random() % std::size(edges)] ^ (bits & top);
        break;
    case 1:
        bits = (i64)bits >> random() % 64;
        break;
    case 2:
        return T((int(random() % 2001) - 1000) / (is_real<T> ? 8.0 : 1.0) + (T(-1) > 0 ? 1000 : 0));
    case 3:
        if (is_real<T>)
            return T(std::ldexp(double(i64(bits)), -60 - int(random() % 8)));
    }
    T value;
    std::memcpy(&value, &bits, sizeof value);
    // Signalling NaNs are left out: what they give in fmin and fmax is not defined.
    return value != value ? T(NAN) : value;
}

template <class T> static const std::vector<Case<T>> &inputs()
{
    using Element = typename Scalar<T>::type;
    static std::vector<Case<T>> all;
    if (all.empty()) {
        std::mt19937_64 random(1);
        all.resize(cases);
        for (size_t i = 0; i < cases * sizeof(Case<T>) / sizeof(Element); i++)
            reinterpret_cast<Element *>(all.data())[i] = interesting<Element>(random);
    }
    return all;
}

template <class F, class T, class R>
__global__ void compute(F f, const Case<T> *__restrict__ in, R *__restrict__ out)
{
    const Case<T> own = in[blockIdx.x * blockDim.x + threadIdx.x];
    // The branch leaves some lanes inactive.
    for (unsigned turn = 0; turn < blockDim.y + 1; turn++)
        if (threadIdx.x * threadIdx.x / 3 % 2 == turn)
            out[blockIdx.x * blockDim.x + threadIdx.x] = f(own.a, own.b, own.c);
    const int share = shared_cases / gridDim.x;
#pragma nounroll
    for (int i = blockIdx.x * share; i < (blockIdx.x + 1) * share; i++)
        out[cases + i] = f(in[i].a, in[i].b, in[i].c);
}

// `slack` is in units of the last place.
template <class T> static bool agree(T x, T y, int slack)
{
    i64 p = 0, q = 0;
    std::memcpy(&p, &x, sizeof x);
    std::memcpy(&q, &y, sizeof y);
    return (x != x && y != y) || (slack && x == y) || u64(p) - q + slack <= 2ull * slack;
}

template <class T> static u64 bits_of(T value)
{
    u64 bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits;
}

template <class T, class F> static void check(const char *text, int slack, F f)
{
    using R = decltype(f(T{}, T{}, T{}));
    using Element = typename Scalar<R>::type;
    static void *memory;
    if (!memory)
        (void)hipHostMalloc(&memory, cases * 64);
    auto *in = static_cast<Case<T> *>(memory);
    R *out = reinterpret_cast<R *>(in + cases);
    std::memcpy(in, inputs<T>().data(), cases * sizeof *in);
    compute<<<cases / 64, 64>>>(f, in, out);
    (void)hipDeviceSynchronize();
    checked++;
    for (int n = 0; n < cases + shared_cases; n++) {
        const Case<T> &given = in[n % cases];
        const R expected = f(given.a, given.b, given.c);
        for (size_t i = 0; i < sizeof(R) / sizeof(Element); i++) {
            if (agree(((Element *)&out[n])[i], ((Element *)&expected)[i], slack))
                continue;
            std::printf("%s%s: %llx %llx %llx gives %llx, not %llx\n", text,
                        n < cases ? "" : " (shared)", bits_of(given.a), bits_of(given.b),
                        bits_of(given.c), bits_of(out[n]), bits_of(expected));
            failed++;
            return;
        }
    }
}

#define NEAR(T, slack, ...)                                                                        \
    check<T>(#T " " #__VA_ARGS__, slack,                                                           \
             [] __host__ __device__(T a, T b, T c) { return __VA_ARGS__; })
#define SAME(T, ...) NEAR(T, 0, __VA_ARGS__)
#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max
#define FMA __builtin_elementwise_fma

// Several results in one, so that fewer kernels are compiled.
template <class... T> __host__ __device__ static u64 all(T... values)
{
    u64 hash = 0;
    ((hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + u64(values)), ...);
    return hash;
}

template <class T> static void integers()
{
    using U = std::make_unsigned_t<T>;
    constexpr int bits = 8 * sizeof(T);
    SAME(T, all(T(u64(a) + b + c), T(u64(a) - b), T(u64(a) * b + c), T(~a ^ b), (a & b) | (~a & c),
                a | b | c, (a & b) | c, a ^ b ^ c, T(u64(a ^ b) + c), a & ~b, a | ~b));
    SAME(T, all(T(U(a) << U(b) % bits), a >> U(b) % bits, T((U(a) << 3) + U(c)), a >> 3 & 15,
                T((U(a) << U(b) % bits) | c), T(U(a) << 2) >> 5, (U(a) >> U(b) % bits) & 7));
    SAME(T, all(a<b, a <= b, a == c, a != b, a> c, a >= b, a < 77 ? b : c, MIN(a, b), MAX(a, c),
                MIN(MIN(a, b), c), MAX(MAX(a, b), c), MAX(MIN(b, c), a), MIN(MAX(a, T(3)), T(99))));
    SAME(T, b == 0 || b == T(-1) ? 0 : all(a / b, a % b, a / 7, c % 10));
    SAME(T, all(__builtin_popcountg(U(a)), __builtin_clzg(U(a), bits), __builtin_ctzg(U(b), bits),
                __builtin_elementwise_bitreverse(c), __builtin_elementwise_add_sat(a, b),
                __builtin_elementwise_sub_sat(a, c), __builtin_add_overflow(a, b, &c), c));
    SAME(T, all(__builtin_bit_cast(u32, float(a)), __builtin_bit_cast(u64, double(b))));
}

template <class T> static void reals()
{
    SAME(T, T(a + b));
    SAME(T, T(-a * __builtin_elementwise_abs(b)));
    SAME(T, T(a / b));
    SAME(T, T(T(1) / a));
    SAME(T, __builtin_elementwise_sqrt(a));
    NEAR(T, sizeof(T) == 2, FMA(a, b, -c));
    NEAR(T, 1, MIN(MAX(a, b), c));
    NEAR(T, 1, MIN(MAX(T(a * b), T(0)), T(1)));
    SAME(T, __builtin_elementwise_minimum(__builtin_elementwise_maximum(a, b), c));
    SAME(T, __builtin_elementwise_copysign(__builtin_elementwise_floor(a), c != c ? T(1) : c));
    SAME(T, T(__builtin_elementwise_ceil(a) - __builtin_elementwise_trunc(b)));
    SAME(T, T(__builtin_elementwise_rint(a) - __builtin_elementwise_round(b)));
    SAME(T, all(a < b, a <= b, a == b, a != c, !(a > c), !(b >= c), __builtin_isunordered(a, b),
                __builtin_islessgreater(a, c), __builtin_isnormal(a), __builtin_isinf(b)));
    SAME(T, a > -1 && a < 60000 && b > -30000 && b < 30000 ? all(u32(a), u16(a), short(b)) : 0);
    SAME(T, double(a) > -9e18 && double(a) < 9e18 ? i64(a) : 0);
    SAME(T, f16(a));
    SAME(T, float(a));
    SAME(T, double(a));
}

// The host computes in doubles or long doubles, and rounds.
#ifdef __HIP_DEVICE_COMPILE__
#define WIDE(x) x
#else
#define WIDE(x) std::conditional_t<sizeof(x) == 4, double, long double>(x)
#endif

template <class T> static void library()
{
    NEAR(T, 2, T(std::sin(WIDE(a))));
    NEAR(T, 2, T(std::cos(WIDE(a))));
    NEAR(T, 2, T(std::exp(WIDE(a))));
    NEAR(T, 3, T(std::log(WIDE(a))));
    NEAR(T, 2, T(std::pow(WIDE(a), WIDE(b))));
    NEAR(T, 3, T(std::atan2(WIDE(a), WIDE(b))));
    NEAR(T, 2, T(std::cbrt(WIDE(a))));
    NEAR(T, 2, T(std::hypot(WIDE(a), WIDE(b))));
    NEAR(T, 4, T(std::erf(WIDE(a))));
    NEAR(T, 3, T(std::tanh(WIDE(a))));
    SAME(T, std::fmod(a, b));
    SAME(T, std::ldexp(a, b > -3000 && b < 3000 ? int(b) : 1));
    SAME(T, std::isfinite(a) && a != 0 ? std::ilogb(a) : 0);
}

static void packed()
{
    SAME(half_pair, a.yx * -b);
    SAME(half_pair, a - b.xx);
    SAME(half_pair, a + half_pair{1, 0});
    SAME(half_pair, a * half_pair{2, 2});
    NEAR(half_pair, 1, FMA(a, half_pair{b.y, -b.x}, c));
    NEAR(half_pair, 1, MIN(a, MAX(b, c.yx)));
    SAME(half_pair, half_pair{a.x + b.y, a.y * c.x});
    SAME(half_pair, FMA(float(a.y), float(b.x), -float(c.y)));
    SAME(float_pair, FMA(a.yx, -b, c) * float_pair{2, 2} + a.xx);
    SAME(float_pair, __builtin_convertvector(a, half_pair));
    SAME(ushort_pair, (a * b.yx + c - ushort_pair{3, 70}) << (b & 15));
    SAME(short_pair, MIN(a >> (b & 15), MAX(b, c.yx)));
    SAME(short_pair, __builtin_elementwise_add_sat(a, __builtin_elementwise_sub_sat(b, c)));
    SAME(ushort_pair, __builtin_elementwise_add_sat(a, __builtin_elementwise_sub_sat(b, c)));
    SAME(bytes, a.wzyx + b * c.xxzz);
    SAME(bytes, bytes{a.y, b.w, c.x, a.z});
    SAME(bytes, u32(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w + c.x));
    SAME(bytes, float(a.y) + float(b.z) * 2 + float(c.w));
    SAME(signed_bytes, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w + c.x);
    SAME(signed_bytes, MIN(a >> 1, b));
}

static void mixed_widths()
{
    SAME(u32, all(u64(a) * b + c, u64(a) * b >> 32, (a & 0xffffff) * (b & 0xffffff) + c,
                  u64(a & 0xffffff) * (b >> 8), __builtin_rotateleft32(a, b), __builtin_bswap32(c),
                  u32((u64(a) << 32 | b) >> c % 32), MAX(a, b) - MIN(a, b) + c));
    SAME(int, all(i64(a) * b + c, i64(a) * b >> 32, i64(a >> 8) * (b >> 8), (a >> 20) * (b >> 20),
                  __builtin_clrsb(a), a < 0 ? -u32(a) : a, short(a) * short(b >> 16)));
    SAME(u64, u64((unsigned __int128)a * b + c >> 64));
    SAME(u32,
         (Vector<u32, 16>{a, b, c, 1, a + 1, b * 3, 7, c ^ a, 9, a, a - b, 2, c, 5, b, 4})[c % 16]);
}

int main()
{
    integers<u8>();
    integers<short>();
    integers<u16>();
    integers<int>();
    integers<u32>();
    integers<i64>();
    integers<u64>();
    reals<f16>();
    reals<float>();
    reals<double>();
    library<float>();
    library<double>();
    packed();
    mixed_widths();
    std::printf("%d of %d differ\n", failed, checked);
}
