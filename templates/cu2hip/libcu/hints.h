// <cuda/annotated_ptr> and <cuda/discard_memory>. They are hints to NVIDIA's L2 cache and change no
// result, so an annotated pointer is a plain one.
#ifndef CU2HIP_LIBCU_HINTS_H
#define CU2HIP_LIBCU_HINTS_H

#include "barrier.h"

namespace cuda
{

struct access_property {
    struct shared {
    };
    struct global {
    };
    struct normal {
    };
    struct persisting {
    };
    struct streaming {
    };

    template <typename... Description>
    CU2HIP_EITHER constexpr access_property(Description...) noexcept
    {
    }
};

template <typename Element, typename Property> class annotated_ptr
{
    Element *address = nullptr;

  public:
    using value_type = Element;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Element &;
    using pointer = Element *;
    using const_pointer = const Element *;

    annotated_ptr() = default;
    CU2HIP_EITHER constexpr explicit annotated_ptr(Element *start, access_property = {}) noexcept
        : address(start)
    {
    }

    template <typename Other, typename OtherProperty>
    CU2HIP_EITHER constexpr annotated_ptr(const annotated_ptr<Other, OtherProperty> &other) noexcept
        : address(other.get())
    {
    }

    CU2HIP_EITHER constexpr Element *get() const noexcept
    {
        return address;
    }
    CU2HIP_EITHER constexpr Element *operator->() const noexcept
    {
        return address;
    }
    CU2HIP_EITHER constexpr Element &operator*() const noexcept
    {
        return *address;
    }
    CU2HIP_EITHER constexpr Element &operator[](ptrdiff_t index) const noexcept
    {
        return address[index];
    }
    CU2HIP_EITHER constexpr ptrdiff_t operator-(annotated_ptr other) const noexcept
    {
        return address - other.address;
    }
    CU2HIP_EITHER constexpr explicit operator bool() const noexcept
    {
        return address != nullptr;
    }
};

template <typename Element, typename Property>
CU2HIP_EITHER Element *associate_access_property(Element *address, Property)
{
    return address;
}

template <typename Size, typename Property>
CU2HIP_EITHER void apply_access_property(const volatile void *, Size, Property)
{
}

CU2HIP_EITHER inline void discard_memory(volatile void *, size_t) noexcept {}

} // namespace cuda

#endif
