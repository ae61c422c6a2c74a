// What nvcc accepts and clang does not, beside look-alikes that stay as they are.

struct Sum {
    float total = 0;
};
struct Plain {
    float total;
    __host__ __device__ Plain() {}
    __device__ float twice() const;
    float twice(int times) const;
};
template <class Base> struct Derived : Base {
    __device__ int convert() { return Base::template from(1) + Base::template to<int>(); }
};

float Plain::twice() const { return 2 * total; }
float Plain::twice(int times) const { return times * 2 * total; }

__inline_hint__ __device__ bool is_aligned(const float *data, int index)
{
    return data > 0 && index > 0 && ((unsigned)data & 15) == 0 && (int)data[index] == (int)index;
}

__global__ void add(const __grid_constant__ Plain first, float *out, int mode)
{
    static __shared__ Sum sums[2][32], grand;
    __shared__ Sum *chosen;
    __shared__ alignas(16) Plain plain[4];
    extern __shared__ Sum dynamic[];

#pragma unroll
    chosen = sums[mode];
#pragma unroll 2
    for (int row = 0; row < 2; row++)
        grand.total += chosen[row].total + plain[row].twice() + dynamic[row].total;
    switch (mode) {
    case 0:
        const float half_total = grand.total / 2;
        *out = half_total;
        break;
    case 1:
        int later;
    default:
        later = mode;
        *out = first.total + later;
    }
}

void launch(int blocks, float *out) { add<<<dim3{blocks, 2}, 64>>>(Plain{}, out, 1); }

#define WHOLE "d"
extern "C"__global__ void show(int x) { printf("%"WHOLE"\n", x); }
int operator""_letters(const char *, size_t length) { return length; }
const int letters = "abc"_letters;

// Neither a label nor a cast.
struct Counter {
    Counter() = default;
    Counter(const Counter &other) : count(other.count) { int unused = 0; }
    ~Counter() = default;
    Counter operator++(int) & { return *this; }
    int count = 0;
};

#define UNROLL_TWICE #pragma unroll 2
__device__ void clear(int *values)
{
    UNROLL_TWICE
    for (int i = 0; i < 8; i++)
        values[i] = 0;
}

// gcc leaves this name free.
static unsigned long inline __rdtsc() { return 0; }

// Each specialisation has a member of its own, and an access word is not part of a head.
template <int Kind> struct Runner {
  public:
    __device__ static int run() { return 0; }
};
template <> struct Runner<1> {
  public:
    static int run();
};
struct Stepper {
  public:
    int step() const;
};
__device__ int Stepper::step() const { return 1; }

void make_streams(int count)
{
    cudaStream_t streams[count] = {0};
    float *buffers[count] = {nullptr};
    cudaStreamCreate(streams + (buffers[0] != nullptr));
}

// For both sides, though only the host can run two of them.
int host_seed() { return 4; }
__host__ __device__ int seeded(int x) { return x + host_seed(); }
extern "C" __host__ __device__ int checked(int x)
{
    if (x < 0)
        abort();
    return x;
}
__host__ __device__ int doubled(int x)
{
#ifndef __CUDA_ARCH__
    x += host_seed();
#endif
    return 2 * x;
}

// For an editor's sake.
#ifndef __CUDA_ARCH__
extern const dim3 blockDim;
#endif
template <class Call> int with_one(Call call) { return call.template operator()<1>(); }

// Each pass sees only one meaning of these, and both sides call them.
#ifdef __CUDA_ARCH__
__device__ inline unsigned flipped(unsigned x) { return __brev(x); }
template <class Word> __device__ Word lowest(Word x) { return x & 1; }
#else
#define flipped(x) (x)
template <class Word> Word lowest(Word x) { return x % 2; }
#endif
unsigned on_host(unsigned x) { return flipped(x) + lowest(x); }
__global__ void on_device(unsigned *x) { *x = flipped(*x) + lowest(*x); }

// In device code, nvcc does without the keyword before a static member template.
template <class Value> struct Scaling {
    static constexpr int least = 1;
    template <class Same = Value> using same = Same;
    template <int factor> __device__ static Value by(Value x) { return factor * x; }
};
template <class Value, class Rule> __device__ Value scaled(Value x)
{
    const bool is_between = Scaling<Value>::least < x && 9 > (x);
    return Scaling<Value>::by<2>(x) + Rule::by<3>(x) + Scaling<int>::by<4>(is_between);
}
__global__ void scale(float *x) { *x = scaled<float, Scaling<float>>(*x); }

// And before any other, and everywhere after `typename`.
struct Pick {
    template <class Value = int> using pointer = Value *;
    template <int at> __device__ int operator()(int *x) const { return x[at]; }
    template <int at> __device__ int one(int *x) const { return x[at]; }
};
template <class Value> typename Scaling<Value>::same<> unscaled(Value x) { return x; }
template <class Picker> __device__ int picked(Picker *picker, Pick plain, int *x)
{
    using Same = Picker;
    typename Same::pointer<> second = x + 1;
    return picker->operator()<1>(x) + picker[0].one<2>(second) + plain.one<3>(x);
}
template <int count> struct Counted : Pick {
    template <int factor> __device__ static int by(int x) { return count * factor * x; }
};
template <int count> __device__ int through_locals(int *x)
{
    constexpr int twice = 2 * count;
    typedef Counted<count> Same;
    Counted<twice> by_constant;
    Same by_alias;
    return by_constant.one<1>(x) + by_alias.one<2>(x) + Same::by<3>(*x) + Counted<twice>::by<4>(*x);
}
__global__ void use_locals(int *x) { *x = through_locals<1>(x); }
__global__ void pick(Pick *picker, int *x) { *x = picked(picker, *picker, x); }

// A specialisation belongs to the host's template, also where libclang cannot read its types.
template <class Value> __device__ void show(Value *) {}
template <class Value> void show(FILE *, div_t, Value) {}
template <> void show(FILE *, div_t, char) {}

// HIP has such templates too.
template <class Value> __host__ __device__ Value min(Value a, Value b) { return b < a ? b : a; }
template <class Value> __device__ Value max(Value a, Value b);
template <class Value> __device__ Value max(Value a, Value b) { return a < b ? b : a; }
struct Key {
    __host__ __device__ bool operator<(Key) const { return false; }
};
short shorter(short a) { return min(a, a); }

template <class Value> struct Holder {
    __device__ Value held();
};
template <> int Holder<int>::held() { return 1; }

#define LEAVE_IF(test) if (test) return
__global__ void order(Key *keys, int *numbers)
{
#pragma unroll
    LEAVE_IF(!keys);
    keys[0] = min(keys[1], max(keys[2], keys[3]));
    numbers[0] = min(numbers[1], Holder<int>().held());
}

namespace shading {
template <class Value> __device__ Value min(Value, Value);
}
namespace unused {
template <class Value> __device__ Value min(Value a, Value b) { return a; }
}
using namespace shading;

// Nothing stands before this sign.
#define DEFAULTED = 1.5f
