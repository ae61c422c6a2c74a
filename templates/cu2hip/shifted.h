// The left operand of a shift that NVIDIA's GPUs would make: a count of the type's width or more
// shifts every bit out. AMD's take the count modulo the width.
#ifndef CU2HIP_SHIFTED_H
#define CU2HIP_SHIFTED_H

#include "portable.h"

namespace cu2hip
{

template <class Word> struct Shifted {
    Word word;

    // Host code keeps its own processor's way.
    CU2HIP_ANYWHERE static constexpr bool is_all_out(unsigned count)
    {
#ifdef __HIP_DEVICE_COMPILE__
        return count >= 8 * sizeof(Word);
#else
        return (void)count, false;
#endif
    }

    CU2HIP_ANYWHERE constexpr Word operator<<(unsigned count) const
    {
        return is_all_out(count) ? 0 : word << count;
    }

    CU2HIP_ANYWHERE constexpr Word operator>>(unsigned count) const
    {
        return is_all_out(count) ? word >> (8 * sizeof(Word) - 1) >> 1 : word >> count;
    }
};

} // namespace cu2hip

template <class Word> CU2HIP_ANYWHERE constexpr cu2hip::Shifted<Word> cu2hip_shifted(Word word)
{
    return {word};
}

#endif
