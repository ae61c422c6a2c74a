// The copy behind every memcpy_async. AMD's portable path is an ordinary copy, which is complete
// when it returns: committing and waiting then only have to order threads.
#ifndef CU2HIP_LIBCU_COPY_H
#define CU2HIP_LIBCU_COPY_H

#include "base.h"

namespace cuda
{

template <size_t alignment> struct aligned_size_t {
    static constexpr size_t align = alignment;
    size_t value;

    CU2HIP_EITHER constexpr explicit aligned_size_t(size_t size) : value(size) {}
    CU2HIP_EITHER constexpr operator size_t() const
    {
        return value;
    }
};

} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename Element> struct alignment_of : std::alignment_of<Element> {
};
template <> struct alignment_of<void> : std::alignment_of<char> {
};

// The alignment that the type of a size promises.
template <typename Size> struct promised_by : std::integral_constant<size_t, 1> {
};
template <template <size_t> class Size, size_t alignment>
struct promised_by<Size<alignment>> : std::integral_constant<size_t, alignment> {
};

struct lone_thread {
    CU2HIP_EITHER static constexpr unsigned thread_rank()
    {
        return 0;
    }
    CU2HIP_EITHER static constexpr unsigned size()
    {
        return 1;
    }
};

// The threads of `group` share the copy, in pieces as wide as the element and the size promise, up
// to 16 bytes.
template <typename Element, typename Size, typename Group>
CU2HIP_EITHER void copy_together(const Group &group, void *to, const void *from, size_t bytes)
{
    constexpr size_t natural = alignment_of<Element>::value, promised = promised_by<Size>::value;
    constexpr size_t aligned = natural > promised ? natural : promised;
    constexpr size_t piece = aligned < 16 ? aligned : 16;
    char *target = static_cast<char *>(__builtin_assume_aligned(to, piece));
    const char *source = static_cast<const char *>(__builtin_assume_aligned(from, piece));
    const size_t rank = group.thread_rank(), threads = group.size(), whole = bytes - bytes % piece;
    for (size_t offset = rank * piece; offset < whole; offset += threads * piece)
        __builtin_memcpy(target + offset, source + offset, piece);
    for (size_t offset = whole + rank; offset < bytes; offset += threads)
        target[offset] = source[offset];
}

} // namespace libcu
} // namespace cu2hip

#endif
