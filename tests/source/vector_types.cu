// What nvcc says of the vector types and the built-in indices, for every compiler to agree with.
#include <cuComplex.h>
#include <cuda_runtime.h>
#include <type_traits>

#define SAME(...) static_assert(std::is_same<__VA_ARGS__>::value, "")
#define LAYOUT(Vector, size, alignment)                                                            \
    static_assert(sizeof(Vector) == size && alignof(Vector) == alignment &&                        \
                      std::is_aggregate<Vector>::value && std::is_trivial<Vector>::value,          \
                  "")

struct float4;
LAYOUT(char2, 2, 2);
LAYOUT(uchar3, 3, 1);
LAYOUT(short4, 8, 8);
LAYOUT(int3, 12, 4);
LAYOUT(struct float4, 16, 16);
LAYOUT(long2, 16, 16);
LAYOUT(double3, 24, 8);
LAYOUT(double4, 32, 16);
LAYOUT(ulonglong4, 32, 16);
SAME(decltype(char4::w), signed char);
SAME(cuComplex, float2);

template <class Vector> constexpr Vector first(float x)
{
    return Vector{x};
}
constexpr int2 flat[] = {1, 2, 3};
static_assert(first<float4>(2).x == 2 && first<float4>(2).y == 0 && flat[1].x == 3, "");

struct Mine {
};
template <class Vector, class = decltype(Vector::x)> Mine operator+(Vector, Vector);
Mine operator*(float3, float);
Mine operator-=(float3 &, float3);
template <class Vector, class = void> struct Divides : std::false_type {
};
template <class Vector>
struct Divides<Vector, decltype(void(Vector() / Vector()))> : std::true_type {
};
extern float3 point;
SAME(decltype(point + point), Mine);
SAME(decltype(point * 2), Mine);
SAME(decltype(point -= point), Mine);
static_assert(!Divides<float3>::value, "");

dim3 shape = make_uint3(4, 2, 1);
uint3 place = shape;

#ifdef __CUDACC__
#define WHOLE blockDim
__global__ void indices(const float4 *in, float4 *out)
{
    auto mine = threadIdx;
    SAME(decltype(mine), uint3);
    SAME(std::decay<decltype(WHOLE)>::type, dim3);
    out[(in ? blockIdx : mine).x] = __ldg(in);
}
void launch()
{
    indices<<<place, shape>>>(nullptr, nullptr);
}
#endif
