// Lists that are short, name their members, or leave out inner braces.
#include "case.cuh"

#include <cuComplex.h>

typedef float4 Colour;
#define PAIR 1, 2

struct Particle {
    float3 place;
    int age;
};

struct Crowd {
    Particle first;
    float2 wind;
};

typedef struct Span {
    int2 first, last;
    int step, count;
} Span;

__constant__ Span spans[3] = {1, 2, 3, 4, 5, 6, {{7}, 8, 9, 10}, 11};

struct Arrow {
    struct float4 tip;
    float4 tail = {1};
    __device__ explicit Arrow(float length) : tip{length} {}
};

__constant__ int3 steps[3] = {1, 2, 3, -4, 5, 6, 7};
__device__ float2 grid[2][2] = {{1, 2, 3}, {{4}, {5, 6}}};

__device__ float4 along_x(float length)
{
    return {length};
}

__device__ float half_of(float x)
{
    return x / 2;
}

template <class Array> struct Whole {
    Array elements;
};

// Keeps an array from decaying to its address.
template <class Array> __device__ Whole<Array> whole(const Array &array)
{
    return *reinterpret_cast<const Whole<Array> *>(&array);
}

template <class Value> __device__ void clear()
{
    Value one = {0}, many[2][2] = {0};
    see("a template's parameter", one);
    see("an array of those", whole(many));
}

__global__ void lists()
{
    const float real = noise(1) % 100;
    float4 zero = {0}, two = {
                           real,
                           2,
                       };
    see("zero", zero);
    see("two of four", two);
    see("one in direct braces", float3{real});
    see("an alias", Colour{1, 2, 3});
    see("a call that gives a number", float2{half_of(real)});
    see("a call that gives a vector", float4{along_x(real)});
    see("a copy", float4{two});
    see("a member", double2{two.x});
    see("commas in a macro", int2{PAIR});
    see("designators", uint4{.x = noise(2), .z = 3});
    see("a compound literal", (int3){7});
    cuComplex complex = {real};
    see("complex", complex);
    two = {5};
    see("assigned", two);

    float4 row[3] = {0}, partial[2] = {{real}, {1, 2}}, flat[] = {1, 2, 3, 4, real};
    see("an array", whole(row));
    see("short elements", whole(partial));
    see("no inner braces", whole(flat));
    row[1] = {real, real};
    see("an element assigned", whole(row));
    see("constant table", steps[threadIdx.x % 3]);
    see("two dimensions", whole(grid));

    Particle particle = {0};
    Crowd crowds[2] = {0};
    see("a struct", particle);
    see("structs in an array", whole(crowds));
    see("a struct without inner braces", Particle{real, 2, 3, 4});
    see("a short list in a struct's", Particle{{real}, 4});
    see("a vector in a struct's list", Span{make_int2(1, 2), 3});
    see("a table of structs", spans[threadIdx.x % 3]);
    see("members", Arrow(real));
    clear<float4>();
    clear<int>();
}

int main()
{
    observe("lists", lists, {dim3(32)});
}
