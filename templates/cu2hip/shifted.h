/* Shifts as NVIDIA's GPUs make them: a count of the type's width or more shifts every bit out.
 * AMD's take the count modulo the width.
 *
 *     cu2hip_shifted(x) << n      cu2hip_shifted_in_place(x) <<= n      x CU2HIP_SHL n
 *
 * The last is for an operand that parentheses would regroup, such as a macro's bare parameter.
 * Anything but an integer keeps its own operators, and host code its processor's way. C and #if
 * can read them too: there the enumerator counts as 0. */
#ifndef CU2HIP_SHIFTED_H
#define CU2HIP_SHIFTED_H

#if defined(__HIP__) && defined(__cplusplus)

#ifndef __HIPCC_RTC__
#pragma clang system_header /* Where the built-in comma applies, it would warn. */
#endif

#define CU2HIP_SHIFTS __attribute__((host, device, always_inline)) constexpr

namespace cu2hip
{
namespace shifts
{

enum Mark { cu2hip_shift };

template <bool, class Result> struct Provided;
template <class Result> struct Provided<true, Result> {
    typedef Result type;
};

template <bool Value> struct Answer {
    static constexpr bool value = Value;
};
template <class Enum>
__attribute__((host, device)) auto has_own_shift(Enum value, int)
    -> decltype(operator<<(value, 0), Answer<true>());
template <class Enum> __attribute__((host, device)) Answer<false> has_own_shift(Enum, long);

/* Integers, and the enums that convert to them and have no shift of their own. */
template <class Value, bool = __is_enum(Value)> struct IsInteger {
    static constexpr bool value = __is_integral(Value);
};
template <class Enum> struct IsInteger<Enum, true> {
    static constexpr bool value =
        __is_convertible_to(Enum, int) && !decltype(has_own_shift(Enum(), 0))::value;
};

template <class Value, class Result>
using ForInteger = typename Provided<IsInteger<__remove_cvref(Value)>::value, Result>::type;
template <class Value, class Result>
using ForOther = typename Provided<!IsInteger<__remove_cvref(Value)>::value, Result>::type;

template <class Word> struct Shifted {
    Word word;

    /* NVIDIA reads 32 bits of the count, without a sign. */
    CU2HIP_SHIFTS static bool is_all_out(unsigned count)
    {
#ifdef __HIP_DEVICE_COMPILE__
        return count >= 8 * sizeof(Word);
#else
        return (void)count, false;
#endif
    }

    template <class Count> CU2HIP_SHIFTS ForInteger<Count, Word> operator<<(Count count) const
    {
        return is_all_out(unsigned(count)) ? 0 : word << unsigned(count);
    }

    template <class Count> CU2HIP_SHIFTS ForInteger<Count, Word> operator>>(Count count) const
    {
        return is_all_out(unsigned(count)) ? word >> (8 * sizeof(Word) - 1) >> 1
                                           : word >> unsigned(count);
    }

    /* For a count of a class type. */
    CU2HIP_SHIFTS operator Word() const
    {
        return word;
    }
};

template <class Word> struct InPlace {
    Word &word;

    template <class Count> CU2HIP_SHIFTS Word &operator<<=(Count count) const
    {
        return word = Shifted<decltype(+word)>{word} << count;
    }

    template <class Count> CU2HIP_SHIFTS Word &operator>>=(Count count) const
    {
        return word = Shifted<decltype(+word)>{word} >> count;
    }
};

template <class Value, class = ForInteger<Value, void>>
CU2HIP_SHIFTS auto operator,(Mark, Value value) -> Shifted<decltype(+value)>
{
    return {+value};
}

template <class Value, class = ForInteger<Value, void>>
CU2HIP_SHIFTS auto operator<<(Value value, Mark &&) -> Shifted<decltype(+value)>
{
    return {+value};
}

/* The attribute breaks the tie with a class's own operator that takes anything. */
template <class Value>
CU2HIP_SHIFTS ForOther<Value, Value &&> operator<<(Value &&value, Mark &&)
    __attribute__((enable_if(true, "")))
{
    return static_cast<Value &&>(value);
}

enum InPlaceMark { cu2hip_shift_in_place };

template <class Word>
CU2HIP_SHIFTS typename Provided<__is_integral(Word), InPlace<Word>>::type operator,(InPlaceMark,
                                                                                    Word &word)
{
    return {word};
}

} // namespace shifts
} // namespace cu2hip

using cu2hip::shifts::cu2hip_shift;
using cu2hip::shifts::cu2hip_shift_in_place;

#undef CU2HIP_SHIFTS

#define cu2hip_shifted(...) (cu2hip_shift, (__VA_ARGS__))
#define cu2hip_shifted_in_place(...) (cu2hip_shift_in_place, (__VA_ARGS__))
#define CU2HIP_SHL << cu2hip_shift <<
#define CU2HIP_SHR << cu2hip_shift >>

#else

#define cu2hip_shifted(...) (__VA_ARGS__)
#define cu2hip_shifted_in_place(...) (__VA_ARGS__)
#define CU2HIP_SHL <<
#define CU2HIP_SHR >>

#endif
#endif
