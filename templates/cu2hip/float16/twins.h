// The functions and operators that keep their CUDA names because HIP has them right for half.
// These macros define them where HIP does not: for bfloat16, and for half under a host compiler.
#ifndef CU2HIP_FLOAT16_TWINS_H
#define CU2HIP_FLOAT16_TWINS_H

#include "bits.h"

// A float holds twice the bits of either type, so rounding its result again does no harm.
#define CU2HIP_TWIN_ARITHMETIC(Scalar, Pair, name, pair_name, operation)                           \
    CU2HIP_ANYWHERE Scalar name(Scalar a, Scalar b)                                                \
    {                                                                                              \
        return cu2hip::narrowed<Scalar>(cu2hip::widened(a) operation cu2hip::widened(b));          \
    }                                                                                              \
    CU2HIP_ANYWHERE CU2HIP_LANEWISE_2(Pair, pair_name, name)

// `unordered` is the opposite comparison, which also holds for NaN.
#define CU2HIP_TWIN_COMPARISON(Scalar, Pair, ordered, unordered, operation)                        \
    CU2HIP_ANYWHERE bool __h##ordered(Scalar a, Scalar b)                                          \
    {                                                                                              \
        return cu2hip::widened(a) operation cu2hip::widened(b);                                    \
    }                                                                                              \
    CU2HIP_ANYWHERE bool __h##unordered(Scalar a, Scalar b)                                        \
    {                                                                                              \
        return !__h##ordered(a, b);                                                                \
    }                                                                                              \
    CU2HIP_COMPARE_LANES(Scalar, Pair, __h##ordered##2, __h##ordered)                              \
    CU2HIP_COMPARE_LANES(Scalar, Pair, __h##unordered##2, __h##unordered)                          \
    CU2HIP_COMPARE_BOTH(Pair, __hb##ordered##2, __h##ordered)

#define CU2HIP_FLOAT16_TWINS(Scalar, Pair)                                                         \
    CU2HIP_TWIN_ARITHMETIC(Scalar, Pair, __hadd, __hadd2, +)                                       \
    CU2HIP_TWIN_ARITHMETIC(Scalar, Pair, __hsub, __hsub2, -)                                       \
    CU2HIP_TWIN_ARITHMETIC(Scalar, Pair, __hmul, __hmul2, *)                                       \
    CU2HIP_TWIN_ARITHMETIC(Scalar, Pair, __hdiv, __h2div, /)                                       \
    CU2HIP_TWIN_COMPARISON(Scalar, Pair, eq, neu, ==)                                              \
    CU2HIP_TWIN_COMPARISON(Scalar, Pair, lt, geu, <)                                               \
    CU2HIP_TWIN_COMPARISON(Scalar, Pair, le, gtu, <=)                                              \
    CU2HIP_TWIN_COMPARISON(Scalar, Pair, gt, leu, >)                                               \
    CU2HIP_TWIN_COMPARISON(Scalar, Pair, ge, ltu, >=)                                              \
    CU2HIP_ANYWHERE bool __hequ(Scalar a, Scalar b)                                                \
    {                                                                                              \
        return __hleu(a, b) && __hgeu(a, b);                                                       \
    }                                                                                              \
    CU2HIP_COMPARE_LANES(Scalar, Pair, __hequ2, __hequ)                                            \
    CU2HIP_ANYWHERE bool __hisnan(Scalar a)                                                        \
    {                                                                                              \
        return cu2hip::is_nan16(a);                                                                \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair __hisnan2(Pair a)                                                         \
    {                                                                                              \
        return __hneu2(a, a);                                                                      \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar __hneg(Scalar a)                                                        \
    {                                                                                              \
        return cu2hip::from_code<Scalar>(cu2hip::code_of(a) ^ 0x8000u);                            \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar __habs(Scalar a)                                                        \
    {                                                                                              \
        return cu2hip::from_code<Scalar>(cu2hip::code_of(a) & 0x7fffu);                            \
    }                                                                                              \
    CU2HIP_ANYWHERE CU2HIP_LANEWISE_1(Pair, __hneg2, __hneg)                                       \
    CU2HIP_ANYWHERE CU2HIP_LANEWISE_1(Pair, __habs2, __habs)                                       \
    CU2HIP_ANYWHERE Pair __lowhigh2highlow(Pair a)                                                 \
    {                                                                                              \
        return Pair(a.y, a.x);                                                                     \
    }

// The functions that take pairs apart and put them together, such as __lows2half2.
#define CU2HIP_FLOAT16_MOVES(Scalar, Pair, prefix, type)                                           \
    CU2HIP_ANYWHERE Scalar prefix##low2##type(Pair a)                                              \
    {                                                                                              \
        return a.x;                                                                                \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar prefix##high2##type(Pair a)                                             \
    {                                                                                              \
        return a.y;                                                                                \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##type##2##type##2(Scalar a)                                        \
    {                                                                                              \
        return Pair(a, a);                                                                         \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##halves2##type##2(Scalar a, Scalar b)                              \
    {                                                                                              \
        return Pair(a, b);                                                                         \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##low2##type##2(Pair a)                                             \
    {                                                                                              \
        return Pair(a.x, a.x);                                                                     \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##high2##type##2(Pair a)                                            \
    {                                                                                              \
        return Pair(a.y, a.y);                                                                     \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##lows2##type##2(Pair a, Pair b)                                    \
    {                                                                                              \
        return Pair(a.x, b.x);                                                                     \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##highs2##type##2(Pair a, Pair b)                                   \
    {                                                                                              \
        return Pair(a.y, b.y);                                                                     \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##float22##type##2_rn(float2 a)                                     \
    {                                                                                              \
        return Pair(cu2hip::narrowed<Scalar>(a.x), cu2hip::narrowed<Scalar>(a.y));                 \
    }                                                                                              \
    CU2HIP_FLOAT16_AS_INTEGER(Scalar, short, prefix##type##_as_short, prefix##short_as_##type)     \
    CU2HIP_FLOAT16_AS_INTEGER(Scalar, unsigned short, prefix##type##_as_ushort,                    \
                              prefix##ushort_as_##type)

#define CU2HIP_FLOAT16_AS_INTEGER(Scalar, Integer, to, from)                                       \
    CU2HIP_ANYWHERE Integer to(Scalar a)                                                           \
    {                                                                                              \
        return cu2hip::from_bits<Integer>(a);                                                      \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar from(Integer a)                                                         \
    {                                                                                              \
        return cu2hip::from_bits<Scalar>(a);                                                       \
    }

// The conversions to and from float, such as __floats2half2_rn.
#define CU2HIP_FLOAT16_FLOATS(Scalar, Pair, prefix, type)                                          \
    CU2HIP_ANYWHERE Scalar prefix##float2##type(float a)                                           \
    {                                                                                              \
        return cu2hip::narrowed<Scalar>(a);                                                        \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar prefix##float2##type##_rn(float a)                                      \
    {                                                                                              \
        return prefix##float2##type(a);                                                            \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##floats2##type##2_rn(float a, float b)                             \
    {                                                                                              \
        return Pair(prefix##float2##type(a), prefix##float2##type(b));                             \
    }                                                                                              \
    CU2HIP_ANYWHERE Pair prefix##float2##type##2_rn(float a)                                       \
    {                                                                                              \
        return prefix##floats2##type##2_rn(a, a);                                                  \
    }                                                                                              \
    CU2HIP_ANYWHERE float prefix##type##2float(Scalar a)                                           \
    {                                                                                              \
        return cu2hip::widened(a);                                                                 \
    }                                                                                              \
    CU2HIP_ANYWHERE float __low2float(Pair a)                                                      \
    {                                                                                              \
        return cu2hip::widened(a.x);                                                               \
    }                                                                                              \
    CU2HIP_ANYWHERE float __high2float(Pair a)                                                     \
    {                                                                                              \
        return cu2hip::widened(a.y);                                                               \
    }                                                                                              \
    CU2HIP_ANYWHERE float2 prefix##type##22float2(Pair a)                                          \
    {                                                                                              \
        return make_float2(__low2float(a), __high2float(a));                                       \
    }

#define CU2HIP_FLOAT16_OPERATOR(Value, operation, function)                                        \
    CU2HIP_ANYWHERE Value operator operation(const Value &a, const Value &b)                       \
    {                                                                                              \
        return function(a, b);                                                                     \
    }                                                                                              \
    CU2HIP_ANYWHERE Value &operator operation## = (Value & a, const Value &b)                      \
    {                                                                                              \
        return a = function(a, b);                                                                 \
    }

#define CU2HIP_FLOAT16_STEP(Value, operation, function, one)                                       \
    CU2HIP_ANYWHERE Value &operator operation(Value &a)                                            \
    {                                                                                              \
        return a = function(a, one);                                                               \
    }                                                                                              \
    CU2HIP_ANYWHERE Value operator operation(Value &a, int)                                        \
    {                                                                                              \
        const Value before = a;                                                                    \
        operation a;                                                                               \
        return before;                                                                             \
    }

#define CU2HIP_FLOAT16_RELATION(Value, operation, holds)                                           \
    CU2HIP_ANYWHERE bool operator operation(const Value &a, const Value &b)                        \
    {                                                                                              \
        return holds;                                                                              \
    }

// `two` and `both` spell the names for pairs: __hadd2, __hbeq2.
#define CU2HIP_FLOAT16_OPERATORS(Value, two, both, one, differ)                                    \
    CU2HIP_FLOAT16_OPERATOR(Value, +, __hadd##two)                                                 \
    CU2HIP_FLOAT16_OPERATOR(Value, -, __hsub##two)                                                 \
    CU2HIP_FLOAT16_OPERATOR(Value, *, __hmul##two)                                                 \
    CU2HIP_FLOAT16_OPERATOR(Value, /, __h##two##div)                                               \
    CU2HIP_FLOAT16_STEP(Value, ++, __hadd##two, one)                                               \
    CU2HIP_FLOAT16_STEP(Value, --, __hsub##two, one)                                               \
    CU2HIP_ANYWHERE Value operator+(const Value &a)                                                \
    {                                                                                              \
        return a;                                                                                  \
    }                                                                                              \
    CU2HIP_ANYWHERE Value operator-(const Value &a)                                                \
    {                                                                                              \
        return __hneg##two(a);                                                                     \
    }                                                                                              \
    CU2HIP_FLOAT16_RELATION(Value, ==, __h##both##eq##two(a, b))                                   \
    CU2HIP_FLOAT16_RELATION(Value, !=, differ)                                                     \
    CU2HIP_FLOAT16_RELATION(Value, <, __h##both##lt##two(a, b))                                    \
    CU2HIP_FLOAT16_RELATION(Value, <=, __h##both##le##two(a, b))                                   \
    CU2HIP_FLOAT16_RELATION(Value, >, __h##both##gt##two(a, b))                                    \
    CU2HIP_FLOAT16_RELATION(Value, >=, __h##both##ge##two(a, b))

#define CU2HIP_SCALAR_OPERATORS(Scalar)                                                            \
    CU2HIP_FLOAT16_OPERATORS(Scalar, , , cu2hip::narrowed<Scalar>(1), __hneu(a, b))

// Two pairs are unequal only if both of their lanes are.
#define CU2HIP_PAIR_OPERATORS(Scalar, Pair)                                                        \
    CU2HIP_FLOAT16_OPERATORS(Pair, 2, b,                                                           \
                             (Pair(cu2hip::narrowed<Scalar>(1), cu2hip::narrowed<Scalar>(1))),     \
                             __hneu(a.x, b.x) && __hneu(a.y, b.y))

#endif
