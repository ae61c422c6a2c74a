// <cooperative_groups/memcpy_async.h>. Each thread's part of a copy is complete when the call
// returns, so a wait is the group's barrier.
#ifndef CU2HIP_GROUPS_MEMCPY_ASYNC_H
#define CU2HIP_GROUPS_MEMCPY_ASYNC_H
#include "../groups.h"
#ifdef __HIP__

#include "../libcu/mbarrier.h"

namespace cu2hip_groups
{

template <typename Group, typename Element, typename Size>
CU2HIP_GROUP_FUNCTION void memcpy_async(const Group &group, Element *to, const Element *from,
                                        const Size &bytes)
{
    cu2hip::libcu::copy_together<Element, Size>(group, to, from, bytes);
}

// These sizes count elements, and the smaller decides.
template <typename Group, typename Element, typename ToSize, typename FromSize>
CU2HIP_GROUP_FUNCTION void memcpy_async(const Group &group, Element *to, const ToSize &room,
                                        const Element *from, const FromSize &count)
{
    const size_t elements = static_cast<size_t>(room) < static_cast<size_t>(count)
                                ? static_cast<size_t>(room)
                                : static_cast<size_t>(count);
    cu2hip::libcu::copy_together<Element, ToSize>(group, to, from, elements * sizeof(Element));
}

template <typename Group> CU2HIP_GROUP_FUNCTION void wait(const Group &group)
{
    group.sync();
}
template <unsigned prior, typename Group> CU2HIP_GROUP_FUNCTION void wait_prior(const Group &group)
{
    group.sync();
}

// ---- The forms of CUDA 11.0, with an explicit pipeline ----

template <typename Group, typename Element>
CU2HIP_GROUP_FUNCTION void memcpy_async(const Group &group, Element *to, size_t room,
                                        const Element *from, size_t count,
                                        nvcuda::experimental::pipeline &pipeline)
{
    cu2hip_groups::memcpy_async(group, to, room, from, count);
    pipeline.commit();
}

template <typename Group>
CU2HIP_GROUP_FUNCTION void wait(const Group &group, nvcuda::experimental::pipeline &, size_t)
{
    group.sync();
}

template <unsigned prior, typename Group>
CU2HIP_GROUP_FUNCTION void wait_prior(const Group &group, nvcuda::experimental::pipeline &)
{
    group.sync();
}

} // namespace cu2hip_groups

#endif // __HIP__
#endif
