// A cast as NVIDIA's GPUs make it: a float saturates to 32 or 64 bits, and is then truncated.
#ifndef CU2HIP_CAST_H
#define CU2HIP_CAST_H

#include "convert.h"

namespace cu2hip
{

// Host compilers keep their own cast.
#ifdef __HIP__
template <class To, bool = __is_integral(To) && !__is_same(const To, const bool)>
#else
template <class To, bool = false>
#endif
struct Cast {
    template <class Float> CU2HIP_ANYWHERE static constexpr To from(Float x)
    {
        return To(x);
    }
};

template <class To> struct Cast<To, true> {
    template <class Float> CU2HIP_ANYWHERE static To from(Float x)
    {
        if (sizeof(To) > sizeof(int))
            return IntegerRange<To>::is_signed ? To(to_integer<long long>(x, Round::rz))
                                               : To(to_integer<unsigned long long>(x, Round::rz));
        return IntegerRange<To>::is_signed ? To(to_integer<int>(x, Round::rz))
                                           : To(to_integer<unsigned>(x, Round::rz));
    }
};

} // namespace cu2hip

template <class To, class Float> CU2HIP_ANYWHERE constexpr To cu2hip_cast(Float x)
{
    return cu2hip::Cast<To>::from(x);
}

#endif
