// A cast as NVIDIA's GPUs make it: a float saturates to 32 or 64 bits, and is then truncated.
#ifndef CU2HIP_CAST_H
#define CU2HIP_CAST_H

#include "convert.h"

#include <type_traits>

namespace cu2hip
{

template <class To>
using IsCastInteger =
    std::integral_constant<bool, std::is_integral<To>::value && !std::is_same<To, bool>::value>;

template <class To, class Float> CU2HIP_ANYWHERE To cast(Float x, std::true_type)
{
    typedef typename std::conditional<std::is_signed<To>::value, int, unsigned>::type Word;
    typedef typename std::conditional<(sizeof(To) > sizeof(Word)), To, Word>::type Saturated;
    return static_cast<To>(to_integer<Saturated>(x, Round::rz));
}

template <class To, class Float> CU2HIP_ANYWHERE constexpr To cast(Float x, std::false_type)
{
    return To(x);
}

} // namespace cu2hip

template <class To, class Float> CU2HIP_ANYWHERE constexpr To cu2hip_cast(Float x)
{
    return cu2hip::cast<typename std::remove_cv<To>::type>(
        x, cu2hip::IsCastInteger<typename std::remove_cv<To>::type>());
}

#endif
