// One view of half and bfloat16, alone and in pairs, for the code that they share. It goes by bits,
// so it works whichever header defined the types, and with their conversions switched off.
#ifndef CU2HIP_FLOAT16_BITS_H
#define CU2HIP_FLOAT16_BITS_H

#include "scalar.h"

namespace cu2hip
{

// Specialised with the type's Format, its Pair, and the conversions to and from float.
template <class Scalar> struct Float16Traits;

template <class Scalar> CU2HIP_ANYWHERE unsigned short code_of(Scalar x)
{
    return from_bits<unsigned short>(x);
}

template <class Scalar> CU2HIP_ANYWHERE Scalar from_code(unsigned code)
{
    return from_bits<Scalar>(static_cast<unsigned short>(code));
}

template <class Scalar> CU2HIP_ANYWHERE float widened(Scalar x)
{
    return Float16Traits<Scalar>::widen(x);
}

template <class Scalar> CU2HIP_ANYWHERE Scalar narrowed(float x)
{
    return Float16Traits<Scalar>::narrow(x);
}

template <class Scalar, class Float> CU2HIP_ANYWHERE Scalar narrowed(Float x, Round mode)
{
    if (mode == Round::rn && sizeof x == sizeof(float))
        return narrowed<Scalar>(static_cast<float>(x));
    return from_code<Scalar>(encode<typename Float16Traits<Scalar>::Format>(x, mode));
}

template <class Scalar> CU2HIP_ANYWHERE bool is_nan16(Scalar x)
{
    return (code_of(x) & 0x7fffu) > Float16Traits<Scalar>::Format::largest + 1;
}

template <class Scalar> CU2HIP_ANYWHERE Scalar truth_value(bool holds)
{
    return narrowed<Scalar>(holds ? 1.0f : 0.0f);
}

// Replaces *address by change(*address) in one atomic step, and returns what it was.
#ifdef __HIP__
template <class Word, class Value, class Change>
CU2HIP_ON_DEVICE Value update_atomically(Value *address, Change change)
{
    Word *const word = reinterpret_cast<Word *>(address);
    Word seen = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    while (!__hip_atomic_compare_exchange_weak(
        word, &seen, from_bits<Word>(change(from_bits<Value>(seen))), __ATOMIC_RELAXED,
        __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
    }
    return from_bits<Value>(seen);
}
#endif

} // namespace cu2hip

// Define the function `name` of Pairs by the function `each` of their Scalars.
#define CU2HIP_LANEWISE_1(Pair, name, each)                                                        \
    Pair name(Pair a)                                                                              \
    {                                                                                              \
        return Pair(each(a.x), each(a.y));                                                         \
    }
#define CU2HIP_LANEWISE_2(Pair, name, each)                                                        \
    Pair name(Pair a, Pair b)                                                                      \
    {                                                                                              \
        return Pair(each(a.x, b.x), each(a.y, b.y));                                               \
    }
#define CU2HIP_LANEWISE_3(Pair, name, each)                                                        \
    Pair name(Pair a, Pair b, Pair c)                                                              \
    {                                                                                              \
        return Pair(each(a.x, b.x, c.x), each(a.y, b.y, c.y));                                     \
    }

// The comparison `each` of two Pairs, as a Pair of 1.0 and 0.0, and as whether it holds for both.
#define CU2HIP_COMPARE_LANES(Scalar, Pair, name, each)                                             \
    CU2HIP_ANYWHERE Pair name(Pair a, Pair b)                                                      \
    {                                                                                              \
        return Pair(cu2hip::truth_value<Scalar>(each(a.x, b.x)),                                   \
                    cu2hip::truth_value<Scalar>(each(a.y, b.y)));                                  \
    }
#define CU2HIP_COMPARE_BOTH(Pair, name, each)                                                      \
    CU2HIP_ANYWHERE bool name(Pair a, Pair b)                                                      \
    {                                                                                              \
        return each(a.x, b.x) && each(a.y, b.y);                                                   \
    }

// As templates, these yield to a plain function that the user or a later ROCm defines.
#define CU2HIP_FLOAT16_ATOMIC_ADD(Value, Word, add)                                                \
    template <class = void> CU2HIP_ON_DEVICE Value atomicAdd(Value *address, Value value)          \
    {                                                                                              \
        return cu2hip::update_atomically<Word>(address,                                            \
                                               [value](Value old) { return add(old, value); });    \
    }

#endif
