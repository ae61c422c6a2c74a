// <cuda/std/cstring>. AMD's device library has only memcpy and memset.
#ifndef CU2HIP_LIBCU_CSTRING_H
#define CU2HIP_LIBCU_CSTRING_H

#include "base.h"

#include <cstring>

namespace cuda
{
namespace std
{

using ::memcpy;
using ::memset;

CU2HIP_EITHER inline void *memmove(void *to, const void *from, size_t count)
{
    return __builtin_memmove(to, from, count);
}

CU2HIP_EITHER inline int memcmp(const void *left, const void *right, size_t count)
{
    const auto *lefts = static_cast<const unsigned char *>(left),
               *rights = static_cast<const unsigned char *>(right);
    for (size_t index = 0; index < count; index++)
        if (lefts[index] != rights[index])
            return lefts[index] < rights[index] ? -1 : 1;
    return 0;
}

CU2HIP_EITHER constexpr size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

CU2HIP_EITHER constexpr int strncmp(const char *left, const char *right, size_t count)
{
    for (size_t index = 0; index < count && (left[index] || right[index]); index++)
        if (left[index] != right[index])
            return static_cast<unsigned char>(left[index]) <
                           static_cast<unsigned char>(right[index])
                       ? -1
                       : 1;
    return 0;
}

CU2HIP_EITHER constexpr int strcmp(const char *left, const char *right)
{
    return strncmp(left, right, SIZE_MAX);
}

} // namespace std
} // namespace cuda

#endif
