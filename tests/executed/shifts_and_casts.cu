// Shifts by any count in every spelling, what only looks like a shift, and casts of constants that
// are out of range.
#include "case.cuh"

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <sstream>
#include <type_traits>

#define BIT(n) (1u << (n))
#define ROTATED(x, n) (x << n | x >> (32 - n))
#define SHIFTED_DOWN(x, n) x >> n
#define DROP(x, n) x >>= n
#define PUT(to, what) to << what
#define BOTH_HALVES 0xf0000000u | 0xfu
#define FAR_AWAY 1e30f
#define MINUS_INFINITY (-1.0f / 0.0f)
#define APPLY(a, sign, b) ((a)sign(b))
#define FOR_PAIRS(sign)                                                                            \
    __device__ uint2 operator sign(uint2 pair, int n)                                              \
    {                                                                                              \
        return {pair.x sign n, pair.y sign n};                                                     \
    }

#if BIT(3) != 8 || ROTATED(1, 4) != 16
#error a condition reads the same macros
#endif

FOR_PAIRS(>>)
FOR_PAIRS(+)

enum { one_flag = 1 };
enum Step { first_step = 1 };
__device__ int operator<<(Step, int count)
{
    return 1000 + count;
}

template <class T> struct Box {
    T value;
};
template <int N> struct Number {
    static constexpr int value = N;
    __host__ __device__ constexpr operator int() const
    {
        return N;
    }
};

// Its operators take any count by value, and it cannot be copied.
struct Wide {
    unsigned long long bits;
    __device__ Wide(unsigned long long bits) : bits(bits) {}
    Wide(const Wide &) = delete;
    template <class Count> __device__ unsigned long long operator<<(Count n) const
    {
        return bits + n;
    }
    __device__ void operator>>=(int n)
    {
        bits -= n;
    }
};

struct Log {
    unsigned total = 0;
    template <class T> __host__ __device__ Log &operator<<(const T &item)
    {
        total = total * 31 + item;
        return *this;
    }
};

struct Window {
    unsigned low : 20;
    unsigned whole, mask;
    __device__ Window(unsigned seed, int n) : low(seed), whole(seed), mask((1u << n) - 1) {}
    __device__ void advance(int n)
    {
        low >>= n;
        whole <<= n;
    }
};

struct Bit {
    int place;
    unsigned mask = 1u << place;
};

constexpr unsigned low_bits(int count)
{
    return (1u << count) - 1;
}
static_assert(low_bits(4) == 15 && BIT(2) == 4, "still constant");

template <int Bits> __device__ unsigned mask_of()
{
    return (1u << Bits) - 1;
}
template <class T> __device__ T upper_half(T value)
{
    return value >> 32;
}
template <class... Counts> __device__ int folded(Counts... counts)
{
    return (1 << ... << counts);
}
template <int N> __global__ void sized(Number<BIT(N)> size, int *out)
{
    *out = size;
}

__device__ void lengthen(int &count)
{
    count += 30;
}

__global__ void shifts()
{
    // Read from memory, or nvcc would know the range and could choose any result.
    __shared__ volatile int counts[96];
    counts[threadIdx.x] = (int)threadIdx.x - 8;
    const int n = counts[threadIdx.x];
    const unsigned word = noise() | 0x80000001u;
    const uint64_t wide = scramble(word);
    unsigned words[2] = {word, ~word};

    see("left", word << n);
    see("right", word >> n);
    see("signed", (int)word >> n);
    see("64 bits", (wide << n) ^ (wide >> n) ^ (static_cast<int64_t>(wide) >> n));
    see("promoted", (unsigned char)word << n);
    see("by a wide count", word >> (long long)n);
    see("a sum", word + words[1] * 3 >> n + 1);
    see("a chain", word << n >> 3 >> n);
    see("after a mask", (word & words[1] + 1 << n) ^ ((word)&words[0] >> n));
    see("after a comparison", word > (words[1]) >> n);
    see("after two", n < 70 && threadIdx.x < word >> n);
    see("in braces", unsigned{word} << n);
    see("a remainder", word << (n - 1) % 32);
    see("an enumerator", one_flag << n);
    see("in macros", BIT(n) ^ ROTATED(word, n));
    see("regrouped", SHIFTED_DOWN(word ^ words[1] | word, n));
    see("the sign as an argument", APPLY(word, <<, n) + (make_uint2(1, word) >> n).y);
    see("a member's default", Bit{n}.mask);
    see("a loose constant", BOTH_HALVES << n);
    see("a constexpr function", low_bits(n));
    see("a template's count", mask_of<32>() + mask_of<5>());
    see("a template's type", upper_half(word) + upper_half(wide));

    int changed = threadIdx.x % 32;
    lengthen(changed);
    counts[threadIdx.x] = changed;
    see("a changed count", word >> counts[threadIdx.x]);

    int at = 0;
    short narrow = (short)word;
    if (n != 5)
        words[at++] <<= n;
    DROP(words[1], n);
    narrow >>= n;
    see("in place", words[0] + words[1] + at + narrow);

    Window window(word, n);
    window.advance(n);
    see("members", window.low + window.whole + window.mask);

    Wide own(wide);
    own >>= n;
    Log log;
    log << n << word;
    PUT(log, n);
    see("own operators", (own << n) + log.total + (first_step << n));
    see("a class as the count", word << Number<3>());

    Box<Box<int>> box{{n}};
    Box<Box<decltype(Number<2>{}.value + 1)>> other = box;
    see("templates", static_cast<Box<Box<int>>>(other).value.value + folded(1, 2) +
                         std::is_same<int, Box<int>>::value + Number<BIT(2)>::value);
}

template <class T> __device__ T least_of(T value)
{
    T best = (T)INFINITY;
    if (threadIdx.x % 2)
        best = value < best ? value : best;
    return best;
}

__global__ void casts()
{
    int start = -FLT_MAX;
    see("infinity", (int)INFINITY);
    see("as a template's type", least_of<int>(5) + least_of<unsigned char>(7));
    see("as a float", least_of<float>(5));
    see("negative", static_cast<unsigned>(-1.5f) + (unsigned long long)-2.0);
    see("narrow", (short)40000.f + (unsigned char)300.f + int8_t(200.0));
    see("by a macro", (long long)FAR_AWAY);
    see("by a limit", (int)std::numeric_limits<float>::max());
    see("no number", (int)NAN + (long long)NAN);
    see("as an initialiser", start);

    constexpr float beyond = 2 * FAR_AWAY;
    start = FLT_MAX;
    see("assigned", start);
    see("by a constant", (int)beyond);
    see("by arithmetic", int(MINUS_INFINITY) + (unsigned)(3e9f * 2));
    see("by its bits", (int)__int_as_float(0x7f800000));
}

int main()
{
    observe("shifts", shifts, {dim3(96)});
    observe("casts", casts, {dim3(32)});

    std::ostringstream text;
    int *size, copy = 0;
    cudaMalloc(&size, sizeof *size);
    sized<3><<<1, 1>>>(Number<8>(), size);
    cudaMemcpy(&copy, size, sizeof copy, cudaMemcpyDeviceToHost);
    PUT(text, copy);
    printf("on the host: %s\n", text.str().c_str());
}
