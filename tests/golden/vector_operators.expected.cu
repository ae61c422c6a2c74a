// Operators that CUDA leaves to its users, and overloads that HIP has too.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/atomics.h"
#include "cu2hip/preferred.h"
typedef float3 vec3;
typedef float real;

__device__ vec3 operator*(const vec3 &v, real s);
__device__ vec3 operator*(const vec3 &v, real s) { return {v.x * s, v.y * s, v.z * s}; }
inline __host__ __device__ int2 operator-(int s, int2 v) noexcept { return {s - v.x, s - v.y}; }

#define SCALING(Vector, Scalar, sign) \
    inline __device__ void operator sign(Vector &v, Scalar s) { v.x sign s; }
SCALING(float2, float, *=)
SCALING(double2, double, /=)

namespace physics {
struct Force {
    float4 parts;
    __device__ Force(float4 given) : parts(given) {}
    __device__ Force operator+(const Force &other) const { return other; }
};
} // namespace physics

__device__ float atomicMax(float *address, float value) CU2HIP_PREFERRED
{
    return __int_as_float(atomicMax((int *)address, __float_as_int(value)));
}

#define JOINED(first, second) first##second
#define ON_GPU JOINED(FOR_, KERNELS)
#define FOR_KERNELS __device__ inline
typedef double Real;
ON_GPU Real atomicMin(Real *address, Real value) CU2HIP_PREFERRED;
ON_GPU Real atomicMin(Real *address, Real value) CU2HIP_PREFERRED
{
    return __longlong_as_double(atomicMin((long long *)address, __double_as_longlong(value)));
}

__global__ void kernel(vec3 *v, float2 *pair, physics::Force *force)
{
    *v = *v * 2;
    *pair *= 2;
    *force = *force + make_float4(1, 2, 3, 4);
    atomicMax(&pair->y, (1.5 - make_int2(1, 2)).x);
}

// An alias in a class or a function names no vector outside it.
struct Packing {
    typedef float4 Count;
};
__device__ float first_of_pair(float x)
{
    using Value = float2;
    Value pair{x};
    return pair.x;
}
struct Count {
    int value;
};
Count operator++(Count &count, int) { return {count.value++}; }
template <class Value> Value one() { return Value{1}; }
int2 operator++(int2 &pair, int) { return {pair.x++, pair.y++}; }

typedef float3 Position;
using Target = Position;
Target along_x(float x) { return Target{x}; }
