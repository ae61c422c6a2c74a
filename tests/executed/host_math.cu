// What nvcc gives host code without an include: min, max and CUDA's own math functions.
#include <cuComplex.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <initializer_list>

inline cuComplex operator*(cuComplex a, cuComplex b)
{
    return cuCmulf(a, b);
}
inline cuComplex operator/(const cuComplex &a, const cuComplex &b)
{
    return cuCdivf(a, b);
}

int main()
{
    printf("%lld %zu %u %g %g\n", max(6000000000LL, 2LL), min(size_t(1) << 40, size_t(1) << 35),
           min(-1, 5u), max(0.25f, 0.75), min(nanf(""), 0.5f));
    for (const double x : {1e-200, 1e-9, 0.125, 0.4, 0.5, 0.75, 0.999, 1.25, 1.999})
        printf("%.11g %.11g %.11g\n", erfinv(x / 2), erfcinv(x), normcdfinv(x / 2));
    for (const double x : {-7.25, -0.5, 0.3, 2.0, 26.5, 1e6 + 0.25})
        printf("%.11g %.11g %.11g %.11g %.11g %.11g\n", sinpi(x), cospi(x) + 0.0, erfcx(x),
               normcdf(x), rcbrt(x), rsqrt(x * x));
    float sine, cosine;
    sincospi(0.2f, &sine, &cosine);
    printf("%.5g %.5g %.5g %.5g %zu\n", sine, cosine, rsqrtf(3), erfinvf(-0.3f), sizeof rsqrt(2.f));

    const cuComplex huge = make_cuComplex(3e30f, 4e30f), small = make_cuComplex(1, 2);
    const cuComplex result = huge / huge * small * small;
    printf("%.5g %.3f %.3f\n", cuCabsf(huge), result.x, result.y);
}
