// <cuda/std/span>, which libcu++ offers before C++20.
#ifndef CU2HIP_LIBCU_SPAN_H
#define CU2HIP_LIBCU_SPAN_H

#include "array.h"

namespace cuda
{
namespace std
{

constexpr size_t dynamic_extent = SIZE_MAX;

template <typename Element, size_t fixed_count = dynamic_extent> class span
{
    template <typename Range>
    using element_of = remove_pointer_t<decltype(declval<Range &>().data())>;
    template <typename Other>
    using when_viewable = cu2hip::libcu::when<is_convertible<Other (*)[], Element (*)[]>::value>;

    Element *start = nullptr;
    size_t length = 0;

  public:
    using element_type = Element;
    using value_type = remove_cv_t<Element>;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = Element *;
    using const_pointer = const Element *;
    using reference = Element &;
    using const_reference = const Element &;
    using iterator = Element *;
    using reverse_iterator = ::std::reverse_iterator<iterator>;

    static constexpr size_t extent = fixed_count;

    span() = default;
    CU2HIP_EITHER constexpr span(Element *first, size_t count) : start(first), length(count) {}

    // A template, so that a literal 0 is a count.
    template <typename Other, when_viewable<Other> = 0>
    CU2HIP_EITHER constexpr span(Element *first, Other *last)
        : span(first, static_cast<size_t>(last - first))
    {
    }

    template <size_t count>
    CU2HIP_EITHER constexpr span(type_identity_t<Element> (&values)[count]) : span(values, count)
    {
    }

    template <typename Range, when_viewable<element_of<Range>> = 0>
    CU2HIP_EITHER constexpr span(Range &&range) : span(range.data(), range.size())
    {
    }

    CU2HIP_EITHER constexpr size_t size() const noexcept
    {
        return extent == dynamic_extent ? length : extent;
    }
    CU2HIP_EITHER constexpr size_t size_bytes() const noexcept
    {
        return size() * sizeof(Element);
    }
    CU2HIP_EITHER constexpr bool empty() const noexcept
    {
        return size() == 0;
    }
    CU2HIP_EITHER constexpr Element *data() const noexcept
    {
        return start;
    }
    CU2HIP_EITHER constexpr Element &operator[](size_t index) const noexcept
    {
        return start[index];
    }
    CU2HIP_EITHER constexpr Element &front() const noexcept
    {
        return start[0];
    }
    CU2HIP_EITHER constexpr Element &back() const noexcept
    {
        return start[size() - 1];
    }
    CU2HIP_EITHER constexpr iterator begin() const noexcept
    {
        return start;
    }
    CU2HIP_EITHER constexpr iterator end() const noexcept
    {
        return start + size();
    }
    CU2HIP_EITHER constexpr reverse_iterator rbegin() const noexcept
    {
        return reverse_iterator(end());
    }
    CU2HIP_EITHER constexpr reverse_iterator rend() const noexcept
    {
        return reverse_iterator(begin());
    }

    CU2HIP_EITHER constexpr Element &at(size_t index) const
    {
        cu2hip::libcu::require(index < size());
        return start[index];
    }

    CU2HIP_EITHER constexpr span<Element> first(size_t count) const
    {
        return {start, count};
    }
    CU2HIP_EITHER constexpr span<Element> last(size_t count) const
    {
        return {end() - count, count};
    }

    CU2HIP_EITHER constexpr span<Element> subspan(size_t offset,
                                                  size_t count = dynamic_extent) const
    {
        return {start + offset, count == dynamic_extent ? size() - offset : count};
    }

    template <size_t count> CU2HIP_EITHER constexpr span<Element, count> first() const
    {
        return first(count);
    }
    template <size_t count> CU2HIP_EITHER constexpr span<Element, count> last() const
    {
        return last(count);
    }

    template <size_t offset, size_t count = dynamic_extent>
    CU2HIP_EITHER constexpr auto subspan() const
    {
        constexpr size_t rest = extent == dynamic_extent ? dynamic_extent : extent - offset;
        return span<Element, count == dynamic_extent ? rest : count>(subspan(offset, count));
    }
};

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename Element, typename End> span(Element *, End) -> span<Element>;
template <typename Element, size_t count> span(Element (&)[count]) -> span<Element, count>;
template <typename Element, size_t count> span(array<Element, count> &) -> span<Element, count>;
template <typename Element, size_t count>
span(const array<Element, count> &) -> span<const Element, count>;
template <typename Range, typename = typename remove_cvref_t<Range>::allocator_type>
span(Range &&) -> span<remove_pointer_t<decltype(declval<Range &>().data())>>;
CU2HIP_GUIDES(end)
#endif

template <typename Element, size_t count>
CU2HIP_EITHER auto as_bytes(span<Element, count> view) noexcept
{
    constexpr size_t bytes = count == dynamic_extent ? count : count * sizeof(Element);
    return span<const byte, bytes>(reinterpret_cast<const byte *>(view.data()), view.size_bytes());
}

template <typename Element, size_t count>
CU2HIP_EITHER auto as_writable_bytes(span<Element, count> view) noexcept
{
    constexpr size_t bytes = count == dynamic_extent ? count : count * sizeof(Element);
    return span<byte, bytes>(reinterpret_cast<byte *>(view.data()), view.size_bytes());
}

} // namespace std
} // namespace cuda

#endif
