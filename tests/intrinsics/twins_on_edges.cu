// Every arithmetic function that keeps its name, and those that once did, on pairs of edge values.
// A line has a digest of the bits of an exact function. Of an approximate one it has a digest of
// the kinds of result: NaN, or the sign with zero, finite or infinite. SEE_ALL=1 prints every
// result.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
#include <type_traits>

typedef unsigned long long Bits;
enum { edges = 24, pairs = edges * edges };
enum Kind { exact, rough };

__device__ float floats[edges] = {
    0.f,    -0.f,  1.f,    -1.f,    0.5f,   -0.5f,  2.f,  -2.f,  2.5f,   -3.f,     0.99f,     7.3f,
    -95.5f, 95.5f, 1e-40f, -1e-40f, 2e-38f, 1e-20f, 3e9f, 1e38f, -3e38f, INFINITY, -INFINITY, NAN};
__device__ double doubles[edges] = {0.,     -0.,   1.,       -1.,      0.5,       -0.5,
                                    2.,     -2.,   2.5,      -3.,      0.99,      7.3,
                                    -720.5, 720.5, 1e-310,   -1e-310,  3e-308,    1e-170,
                                    3e19,   1e300, -1.7e308, INFINITY, -INFINITY, NAN};
__device__ long long integers[edges] = {0,
                                        1,
                                        -1,
                                        2,
                                        -2,
                                        7,
                                        31,
                                        32,
                                        33,
                                        -150,
                                        1100,
                                        0x7fffff,
                                        0x800000,
                                        0xffffff,
                                        0x1000001,
                                        1500000000,
                                        2000000000,
                                        -2000000000,
                                        0x7fffffff,
                                        0x80000000,
                                        0x100000000,
                                        0x20000000000001,
                                        0x7fffffffffffffff,
                                        -0x7fffffffffffffff - 1};

// A value of each type, for one argument.
struct Edge {
    float f;
    double d;
    long long l;
    int i;
    unsigned u;
    __half h;
    __half2 p;
};

__device__ Edge edge(unsigned at)
{
    const long long whole = integers[at % edges];
    const __half half = __float2half(floats[at % edges] * (at % edges / 2 == 7 ? 1e34f : 1));
    return {floats[at % edges],
            doubles[at % edges],
            whole,
            (int)whole,
            (unsigned)whole,
            half,
            __halves2half2(half, __float2half(floats[at * 5 % edges]))};
}

struct Result {
    double value;
    Bits bits;
};

template <class Value> __device__ Result result_of(Value value)
{
    Result result = {(double)value, 0};
    if (result.value == result.value)
        memcpy(&result.bits, &value, sizeof value);
    return result;
}

__device__ Result result_of(__half value)
{
    return result_of(__half2float(value));
}
__device__ Result result_of(__half2 value)
{
    return {0, result_of(__low2half(value)).bits << 32 | result_of(__high2half(value)).bits};
}

template <class Function> __global__ void apply(Result *results, Function function)
{
    const unsigned at = blockIdx.x * edges + threadIdx.x;
    results[at] = result_of(function(edge(at), edge(at / edges), edge(at * 7 + at / edges)));
}

static Bits kind_of(double value)
{
    return std::isnan(value) ? 9 : std::signbit(value) * 4 + (value != 0) + std::isinf(value);
}

template <class Function> void check(const char *name, Kind kind, int count, Function function)
{
    static Result *results;
    if (!results)
        cudaMallocManaged(&results, pairs * sizeof *results);
    apply<<<count / edges, edges>>>(results, function);
    cudaDeviceSynchronize();
    Bits digest = 0;
    for (int at = 0; at < count; at++) {
        digest = (digest ^ digest >> 29) * 0x9e3779b97f4a7c15 + 1 +
                 (kind == exact ? results[at].bits : kind_of(results[at].value));
        if (getenv("SEE_ALL"))
            printf("%s\t%d\t%d\t%.17g\t%llx\n", name, kind, at, results[at].value,
                   results[at].bits);
    }
    printf("%s %llx\n", name, digest);
}

#define CHECK(kind, count, ...)                                                                    \
    check(#__VA_ARGS__, kind, count, [] __device__(Edge a, Edge b, Edge c) { return __VA_ARGS__; })
#define ONE(kind, ...) CHECK(kind, edges, __VA_ARGS__)
#define TWO(kind, ...) CHECK(kind, pairs, __VA_ARGS__)

template <class Float> __device__ int exponent_of(Float x)
{
    int power;
    frexp(x, &power);
    return power;
}
template <class Float> __device__ Float fraction_of(Float x)
{
    int power;
    return frexp(x, &power);
}
template <class Float> __device__ Float whole_of(Float x)
{
    Float whole;
    modf(x, &whole);
    return whole;
}
template <class Float> __device__ Float rest_of(Float x)
{
    Float whole;
    return modf(x, &whole);
}
template <class Float> __device__ int quotient_of(Float x, Float y)
{
    int quotient;
    const Float rest = remquo(x, y, &quotient);
    return rest == rest ? quotient % 8 : 0;
}
__device__ float fast_sine(float x)
{
    float sine, cosine;
    __sincosf(x, &sine, &cosine);
    return sine;
}
__device__ float norm_of(float x, float y, float z)
{
    float all[] = {x, y, z};
    return normf(3, all);
}
__device__ float rnorm_of(float x, float y, float z)
{
    float all[] = {x, y, z};
    return rnormf(3, all);
}
__device__ double norm_of(double x, double y, double z)
{
    double all[] = {x, y, z};
    return norm(3, all);
}
__device__ double rnorm_of(double x, double y, double z)
{
    double all[] = {x, y, z};
    return rnorm(3, all);
}

int main()
{
    TWO(exact, __sad(a.i, b.i, c.u));
    TWO(exact, __usad(a.u, b.u, c.u));
    TWO(exact, __hadd(a.i, b.i));
    TWO(exact, __rhadd(a.i, b.i));
    TWO(exact, __uhadd(a.u, b.u));
    TWO(exact, __urhadd(a.u, b.u));
    TWO(exact, __mul24(a.i, b.i));
    TWO(exact, __mulhi(a.i, b.i));
    TWO(exact, __umulhi(a.u, b.u));
    TWO(exact, __mul64hi(a.l, b.l));
    TWO(exact, __umul64hi(a.l, b.l));
    TWO(exact, __funnelshift_l(a.u, c.u, b.u));
    TWO(exact, __funnelshift_lc(a.u, c.u, b.u));
    TWO(exact, __funnelshift_r(a.u, c.u, b.u));
    TWO(exact, __funnelshift_rc(a.u, c.u, b.u));
    TWO(exact, __fdiv_rn(a.f, b.f));
    TWO(exact, __ddiv_rn(a.d, b.d));
    TWO(exact, __fmaf_rn(a.f, b.f, c.f));
    TWO(exact, __fmaf_ieee_rn(a.f, b.f, c.f));
    TWO(exact, __fma_rn(a.d, b.d, c.d));
    TWO(exact, __hiloint2double(a.i, b.i));
    TWO(exact, fdividef(a.f, b.f));
    ONE(exact, __brev(a.u));
    ONE(exact, __brevll(a.l));
    ONE(exact, __clz(a.i));
    ONE(exact, __clzll(a.l));
    ONE(exact, abs(a.i));
    ONE(exact, labs(a.l));
    ONE(exact, llabs(a.l));
    ONE(exact, __frcp_rn(a.f));
    ONE(exact, __drcp_rn(a.d));
    ONE(exact, __dsqrt_rn(a.d));
    ONE(exact, __int2double_rn(a.i));
    ONE(exact, __uint2double_rn(a.u));
    ONE(exact, __finitef(a.f));
    ONE(exact, __finite(a.d));
    ONE(exact, __isinff(a.f));
    ONE(exact, __isinf(a.d));
    ONE(exact, __isnanf(a.f));
    ONE(exact, __isnan(a.d));
    ONE(exact, __signbitf(a.f));
    ONE(exact, __signbit(a.d));
    ONE(exact, isfinite(a.f));
    ONE(exact, isinf(a.d));
    ONE(exact, isnan(a.f));
    ONE(exact, signbit(a.d));

    ONE(exact, ilogbf(a.f));
    ONE(exact, ilogb(a.d));
    ONE(exact, lrintf(a.f));
    ONE(exact, lrint(a.d));
    ONE(exact, llrintf(a.f));
    ONE(exact, llrint(a.d));
    ONE(exact, lroundf(a.f));
    ONE(exact, lround(a.d));
    ONE(exact, llroundf(a.f));
    ONE(exact, llround(a.d));
    TWO(exact, fminf(a.f, b.f));
    TWO(exact, fmin(a.d, b.d));
    TWO(exact, fmaxf(a.f, b.f));
    TWO(exact, fmax(a.d, b.d));
    TWO(exact, ldexpf(a.f, b.i));
    TWO(exact, ldexp(a.d, b.i));
    TWO(exact, scalbnf(a.f, b.i));
    TWO(exact, scalbn(a.d, b.i));
    TWO(exact, scalblnf(a.f, b.l));
    TWO(exact, scalbln(a.d, b.l));
    TWO(exact, fmaf(a.f, b.f, c.f));
    TWO(exact, fma(a.d, b.d, c.d));
    ONE(exact, exponent_of(a.f));
    ONE(exact, exponent_of(a.d));
    ONE(exact, fraction_of(a.f));
    ONE(exact, fraction_of(a.d));
    ONE(exact, whole_of(a.f));
    ONE(exact, whole_of(a.d));
    ONE(exact, rest_of(a.f));
    ONE(exact, rest_of(a.d));
    TWO(exact, quotient_of(a.f, b.f));
    TWO(exact, quotient_of(a.d, b.d));
    TWO(exact, min(a.f, b.f));
    TWO(exact, min(a.d, b.d));
    TWO(exact, max(a.f, b.f));
    TWO(exact, max(a.d, b.d));

    ONE(rough, __sinf(a.f));
    ONE(rough, __cosf(a.f));
    ONE(rough, __tanf(a.f));
    ONE(rough, fast_sine(a.f));
    ONE(rough, __expf(a.f));
    ONE(rough, __exp10f(a.f));
    ONE(rough, __logf(a.f));
    ONE(rough, __log2f(a.f));
    ONE(rough, __log10f(a.f));
    ONE(rough, __tanhf(a.f));
    TWO(rough, __powf(a.f, b.f));
    TWO(rough, __fdividef(a.f, b.f));

    ONE(rough, acosf(a.f));
    ONE(rough, acos(a.d));
    ONE(rough, acoshf(a.f));
    ONE(rough, acosh(a.d));
    ONE(rough, asinf(a.f));
    ONE(rough, asin(a.d));
    ONE(rough, asinhf(a.f));
    ONE(rough, asinh(a.d));
    ONE(rough, atanf(a.f));
    ONE(rough, atan(a.d));
    ONE(rough, atanhf(a.f));
    ONE(rough, atanh(a.d));
    ONE(rough, cbrtf(a.f));
    ONE(rough, cbrt(a.d));
    ONE(rough, cosf(a.f));
    ONE(rough, cos(a.d));
    ONE(rough, coshf(a.f));
    ONE(rough, cosh(a.d));
    ONE(rough, cospif(a.f));
    ONE(rough, cospi(a.d));
    ONE(rough, erff(a.f));
    ONE(rough, erf(a.d));
    ONE(rough, erfcf(a.f));
    ONE(rough, erfc(a.d));
    ONE(rough, erfcxf(a.f));
    ONE(rough, erfcx(a.d));
    ONE(rough, erfinvf(a.f));
    ONE(rough, erfinv(a.d));
    ONE(rough, erfcinvf(a.f));
    ONE(rough, erfcinv(a.d));
    ONE(rough, expf(a.f));
    ONE(rough, exp(a.d));
    ONE(rough, exp10f(a.f));
    ONE(rough, exp10(a.d));
    ONE(rough, exp2f(a.f));
    ONE(rough, exp2(a.d));
    ONE(rough, expm1f(a.f));
    ONE(rough, expm1(a.d));
    ONE(rough, lgammaf(a.f));
    ONE(rough, lgamma(a.d));
    ONE(rough, logf(a.f));
    ONE(rough, log(a.d));
    ONE(rough, log10f(a.f));
    ONE(rough, log10(a.d));
    ONE(rough, log1pf(a.f));
    ONE(rough, log1p(a.d));
    ONE(rough, log2f(a.f));
    ONE(rough, log2(a.d));
    ONE(rough, normcdff(a.f));
    ONE(rough, normcdf(a.d));
    ONE(rough, normcdfinvf(a.f));
    ONE(rough, normcdfinv(a.d));
    ONE(rough, rcbrtf(a.f));
    ONE(rough, rcbrt(a.d));
    ONE(rough, rsqrtf(a.f));
    ONE(rough, rsqrt(a.d));
    ONE(rough, sinf(a.f));
    ONE(rough, sin(a.d));
    ONE(rough, sinhf(a.f));
    ONE(rough, sinh(a.d));
    ONE(rough, sinpif(a.f));
    ONE(rough, sinpi(a.d));
    ONE(rough, tanf(a.f));
    ONE(rough, tan(a.d));
    ONE(rough, tanhf(a.f));
    ONE(rough, tanh(a.d));
    ONE(rough, tgammaf(a.f));
    ONE(rough, tgamma(a.d));
    ONE(rough, j0f(a.f));
    ONE(rough, j0(a.d));
    ONE(rough, j1f(a.f));
    ONE(rough, j1(a.d));
    ONE(rough, y0f(a.f));
    ONE(rough, y0(a.d));
    ONE(rough, y1f(a.f));
    ONE(rough, y1(a.d));
    ONE(rough, cyl_bessel_i0f(a.f));
    ONE(rough, cyl_bessel_i0(a.d));
    ONE(rough, cyl_bessel_i1f(a.f));
    ONE(rough, cyl_bessel_i1(a.d));
    TWO(rough, atan2f(a.f, b.f));
    TWO(rough, atan2(a.d, b.d));
    TWO(rough, hypotf(a.f, b.f));
    TWO(rough, hypot(a.d, b.d));
    TWO(rough, rhypotf(a.f, b.f));
    TWO(rough, rhypot(a.d, b.d));
    TWO(rough, powf(a.f, b.f));
    TWO(rough, pow(a.d, b.d));
    TWO(rough, pow(a.f, b.i));
    TWO(rough, pow(a.d, b.i));
    TWO(rough, jnf(b.i % 8, a.f));
    TWO(rough, jn(b.i % 8, a.d));
    TWO(rough, ynf(b.i % 8, a.f));
    TWO(rough, yn(b.i % 8, a.d));
    TWO(rough, norm3df(a.f, b.f, c.f));
    TWO(rough, norm3d(a.d, b.d, c.d));
    TWO(rough, rnorm3df(a.f, b.f, c.f));
    TWO(rough, rnorm3d(a.d, b.d, c.d));
    TWO(rough, norm4df(a.f, b.f, c.f, a.f));
    TWO(rough, norm4d(a.d, b.d, c.d, a.d));
    TWO(rough, rnorm4df(a.f, b.f, c.f, a.f));
    TWO(rough, rnorm4d(a.d, b.d, c.d, a.d));
    TWO(rough, norm_of(a.f, b.f, c.f));
    TWO(rough, norm_of(a.d, b.d, c.d));
    TWO(rough, rnorm_of(a.f, b.f, c.f));
    TWO(rough, rnorm_of(a.d, b.d, c.d));

    TWO(exact, __hadd(a.h, b.h));
    TWO(exact, __hsub(a.h, b.h));
    TWO(exact, __hmul(a.h, b.h));
    TWO(exact, __hdiv(a.h, b.h));
    TWO(exact, __heq(a.h, b.h));
    TWO(exact, __hequ(a.h, b.h));
    TWO(exact, __hge(a.h, b.h));
    TWO(exact, __hgeu(a.h, b.h));
    TWO(exact, __hgt(a.h, b.h));
    TWO(exact, __hgtu(a.h, b.h));
    TWO(exact, __hle(a.h, b.h));
    TWO(exact, __hleu(a.h, b.h));
    TWO(exact, __hlt(a.h, b.h));
    TWO(exact, __hltu(a.h, b.h));
    TWO(exact, __hneu(a.h, b.h));
    TWO(exact, __hfma(a.h, b.h, c.h));
    TWO(exact, __hbeq2(a.p, b.p));
    TWO(exact, __hbge2(a.p, b.p));
    TWO(exact, __hbgt2(a.p, b.p));
    TWO(exact, __hble2(a.p, b.p));
    TWO(exact, __hblt2(a.p, b.p));
    ONE(exact, __habs(a.h));
    ONE(exact, __hneg(a.h));
    ONE(exact, __hisnan(a.h));
    ONE(exact, hceil(a.h));
    ONE(exact, hfloor(a.h));
    ONE(exact, hrint(a.h));
    ONE(exact, htrunc(a.h));
    ONE(rough, hexp(a.h));
    ONE(rough, hexp10(a.h));
    ONE(rough, hexp2(a.h));
    ONE(rough, hlog(a.h));
    ONE(rough, hlog10(a.h));
    ONE(rough, hlog2(a.h));
    ONE(rough, hrcp(a.h));
    ONE(rough, hrsqrt(a.h));
    ONE(rough, hsqrt(a.h));
    ONE(exact, __float2half_rn(a.f));
    ONE(exact, __float2half2_rn(a.f));
}
