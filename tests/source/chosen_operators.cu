// Each operator returns a type of its own, so that a compiler can say which one it has chosen.
#include <cuComplex.h>
#include <type_traits>

template <int Number> struct Chosen {
};
#define BOTH __host__ __device__ inline
#define EXPECT(number, ...)                                                                        \
    static_assert(std::is_same<decltype(__VA_ARGS__), Chosen<number>>::value)

using vec3 = float3;
#define REAL4 double4_32a

BOTH Chosen<1> operator*(float2, float)
{
    return {};
}
BOTH Chosen<2> operator*(float2, int)
{
    return {};
}
BOTH Chosen<3> operator*(float, const float2 &)
{
    return {};
}
BOTH Chosen<4> operator*(float2, float2)
{
    return {};
}
BOTH Chosen<5> operator+=(vec3 &, float)
{
    return {};
}
BOTH Chosen<6> operator+=(vec3 &, const vec3 &)
{
    return {};
}
BOTH Chosen<7> operator-(const vec3 &)
{
    return {};
}
BOTH Chosen<8> operator==(int2, int2)
{
    return {};
}
BOTH Chosen<9> operator<<(uint4, unsigned)
{
    return {};
}
BOTH Chosen<10> operator/(float4, int4)
{
    return {};
}
template <class Scalar> BOTH Chosen<11> operator-(short2, Scalar)
{
    return {};
}
BOTH Chosen<12> operator/(REAL4, double)
{
    return {};
}
__device__ Chosen<13> operator-(float2, float)
{
    return {};
}

namespace geometry
{
BOTH Chosen<14> operator/(double3, double)
{
    return {};
}

struct Point {
    BOTH Point(const double2 &) {}
    BOTH Chosen<15> operator-(const Point &) const
    {
        return {};
    }
    friend BOTH Chosen<16> operator%(Point, Point)
    {
        return {};
    }
};
BOTH Chosen<17> operator*(const Point &, double)
{
    return {};
}
BOTH Chosen<18> operator+(Point, Point)
{
    return {};
}
} // namespace geometry

#define DEFINE(Base, number)                                                                       \
    BOTH Chosen<number> operator+(Base##4, Base)                                                   \
    {                                                                                              \
        return {};                                                                                 \
    }
DEFINE(char, 19)
DEFINE(short, 20)

__global__ void kernel(float2 pair, const float2 fixed, vec3 triple, geometry::Point point,
                       short small)
{
    using namespace geometry;

    EXPECT(1, pair * 2.f);
    EXPECT(2, fixed * 2);
    EXPECT(2, pair * small);
    EXPECT(2, pair * true);
    EXPECT(3, 2 * pair);
    EXPECT(3, 2.0 * fixed);
    EXPECT(4, pair * fixed);
    EXPECT(5, triple += 1);
    EXPECT(5, triple += 1.f);
    EXPECT(6, triple += triple);
    EXPECT(7, -triple);
    EXPECT(8, int2() == int2());
    EXPECT(9, uint4() << 1);
    EXPECT(10, float4() / int4());
    EXPECT(11, short2() - 1.5);
    EXPECT(12, REAL4() / 2);
    EXPECT(13, pair - 1);
    EXPECT(14, double3() / 2);
    EXPECT(15, point - double2());
    EXPECT(16, point % double2());
    EXPECT(17, double2() * 2);
    EXPECT(17, double2() * 2.0);
    EXPECT(18, double2() + double2());
    EXPECT(18, double2() + point);
    EXPECT(19, char4() + 1);
    EXPECT(20, short4() + 1);
}

typedef cuDoubleComplex Amplitude;

BOTH Chosen<21> operator/(cuComplex, cuFloatComplex)
{
    return {};
}
BOTH Chosen<22> operator-(const Amplitude &, double)
{
    return {};
}

__global__ void complex_numbers(cuComplex small, Amplitude large)
{
    EXPECT(21, small / small);
    EXPECT(22, large - 1);
}

// Names that lead to a vector by more than one step.
#define JOIN(a, b) a##b
#define WIDE_PAIR long2
template <class Scalar> struct Pairs {
    typedef ushort2 type;
};
typedef struct uchar3 Tagged, *TaggedPointer;
using Chained = Tagged;
typedef WIDE_PAIR ByMacro;
typedef JOIN(uint, 3) Pasted;
using Either = std::conditional<true, char2, char3>::type;
typedef Pairs<short>::type ByTrait;
template <> struct Pairs<bool> {
    typedef float type;
};
typedef Pairs<bool>::type NumberByTrait;

BOTH Chosen<31> operator+(long3, NumberByTrait)
{
    return {};
}

BOTH Chosen<23> operator+(Chained, float)
{
    return {};
}
BOTH Chosen<24> operator+(ByMacro, float)
{
    return {};
}
BOTH Chosen<25> operator+(const Pasted &, float)
{
    return {};
}
BOTH Chosen<26> operator+(Either, float)
{
    return {};
}
BOTH auto operator+(ByTrait, float) -> Chosen<27>
{
    return {};
}

struct Direction : short3 {
    typedef ulong2 Steps;
    BOTH Chosen<28> operator*(float) const
    {
        return {};
    }
    friend BOTH Chosen<29> operator*(Steps, Direction)
    {
        return {};
    }
};
BOTH Chosen<30> operator+(Direction::Steps, float)
{
    return {};
}

__global__ void aliases()
{
    EXPECT(23, Chained() + 1);
    EXPECT(24, ByMacro() + 1);
    EXPECT(25, Pasted() + 1);
    EXPECT(26, Either() + 1);
    EXPECT(27, ByTrait() + 1);
    EXPECT(28, Direction() * 2);
    EXPECT(29, ulong2() * Direction());
    EXPECT(30, ulong2() + 1);
    EXPECT(31, long3() + 1);
}
