// <cuda/std/mdspan>: extents, the three standard layouts, and the view.
#ifndef CU2HIP_LIBCU_MDSPAN_H
#define CU2HIP_LIBCU_MDSPAN_H

#include "span.h"
#include "tuple.h"

namespace cuda
{
namespace std
{

template <typename Index, size_t... fixed> class extents
{
    // Also holds the fixed extents, which extent() does not read.
    array<Index, sizeof...(fixed)> sizes{
        static_cast<Index>(fixed == dynamic_extent ? 0 : fixed)...};

  public:
    using index_type = Index;
    using size_type = make_unsigned_t<Index>;
    using rank_type = size_t;

    CU2HIP_EITHER static constexpr size_t rank() noexcept
    {
        return sizeof...(fixed);
    }

    CU2HIP_EITHER static constexpr size_t static_extent(size_t dimension) noexcept
    {
        return array<size_t, sizeof...(fixed)>{fixed...}[dimension];
    }

    CU2HIP_EITHER static constexpr size_t rank_dynamic() noexcept
    {
        size_t count = 0;
        cu2hip::libcu::in_order({(count += fixed == dynamic_extent, 0)...});
        return count;
    }

    extents() = default;

    // Takes every extent, or the dynamic ones alone.
    template <typename Size, size_t count>
    CU2HIP_EITHER constexpr extents(const array<Size, count> &given) noexcept
    {
        static_assert(count == rank() || count == rank_dynamic(),
                      "give all extents or the dynamic ones");
        for (size_t dimension = 0, next = 0; dimension != rank(); dimension++)
            if (count == rank() || static_extent(dimension) == dynamic_extent)
                sizes[dimension] = static_cast<Index>(given[next++]);
    }

    template <typename... Sizes,
              cu2hip::libcu::when<conjunction<is_convertible<Sizes, Index>...>::value> = 0>
    CU2HIP_EITHER constexpr explicit extents(Sizes... given) noexcept
        : extents(array<Index, sizeof...(Sizes)>{static_cast<Index>(given)...})
    {
    }

    template <typename OtherIndex, size_t... others,
              cu2hip::libcu::when<sizeof...(others) == sizeof...(fixed)> = 0>
    CU2HIP_EITHER constexpr extents(const extents<OtherIndex, others...> &other) noexcept
    {
        for (size_t dimension = 0; dimension != rank(); dimension++)
            sizes[dimension] = static_cast<Index>(other.extent(dimension));
    }

    CU2HIP_EITHER constexpr Index extent(size_t dimension) const noexcept
    {
        return static_extent(dimension) == dynamic_extent
                   ? sizes[dimension]
                   : static_cast<Index>(static_extent(dimension));
    }

    template <typename OtherIndex, size_t... others>
    CU2HIP_EITHER constexpr bool
    operator==(const extents<OtherIndex, others...> &other) const noexcept
    {
        bool same = rank() == other.rank();
        for (size_t dimension = 0; same && dimension != rank(); dimension++)
            same = cmp_equal(extent(dimension), other.extent(dimension));
        return same;
    }
};

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename Index, size_t... fixed>
struct derives_comparisons<cuda::std::extents<Index, fixed...>> : std::true_type {
};

template <typename Index, size_t... dimensions>
CU2HIP_EITHER cuda::std::extents<Index, (cuda::std::dynamic_extent | dimensions)...>
    all_dynamic(std::index_sequence<dimensions...>);

template <typename Extents>
CU2HIP_EITHER constexpr auto extent_product(const Extents &shape, size_t first, size_t end)
{
    typename Extents::index_type product = 1;
    for (size_t dimension = first; dimension < end; dimension++)
        product *= shape.extent(dimension);
    return product;
}

// Everything about a layout follows from its extents and from `Mapping::stride`.
template <typename Mapping, typename Layout, typename Extents> class strided_mapping
{
    Extents shape;

    CU2HIP_EITHER constexpr const Mapping &self() const
    {
        return static_cast<const Mapping &>(*this);
    }

  public:
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = size_t;
    using layout_type = Layout;

    strided_mapping() = default;
    CU2HIP_EITHER constexpr strided_mapping(const Extents &given) noexcept : shape(given) {}

    CU2HIP_EITHER constexpr const Extents &extents() const noexcept
    {
        return shape;
    }
    CU2HIP_EITHER static constexpr bool is_unique() noexcept
    {
        return true;
    }
    CU2HIP_EITHER static constexpr bool is_strided() noexcept
    {
        return true;
    }

    CU2HIP_EITHER constexpr bool is_exhaustive() const noexcept
    {
        return required_span_size() == extent_product(shape, 0, shape.rank());
    }

    CU2HIP_EITHER constexpr index_type required_span_size() const noexcept
    {
        index_type last = 0;
        for (size_t dimension = 0; dimension != shape.rank(); dimension++) {
            if (shape.extent(dimension) == 0)
                return 0;
            last += (shape.extent(dimension) - 1) * self().stride(dimension);
        }
        return last + 1;
    }

    template <typename... Indices>
    CU2HIP_EITHER constexpr index_type operator()(Indices... indices) const noexcept
    {
        static_assert(sizeof...(Indices) == Extents::rank(), "give an index for each dimension");
        index_type offset = 0;
        size_t dimension = 0;
        in_order({(offset += static_cast<index_type>(indices) * self().stride(dimension++), 0)...});
        return offset;
    }
};

// Without gaps; `by_rows` says whether the last index moves fastest.
template <bool by_rows> struct dense_layout {
    template <typename Extents>
    struct mapping : strided_mapping<mapping<Extents>, dense_layout, Extents> {
        mapping() = default;
        CU2HIP_EITHER constexpr mapping(const Extents &given) noexcept
            : mapping::strided_mapping(given)
        {
        }

        template <typename Other>
        CU2HIP_EITHER constexpr mapping(const mapping<Other> &other) noexcept
            : mapping(Extents(other.extents()))
        {
        }

        CU2HIP_EITHER constexpr typename Extents::index_type stride(size_t dimension) const noexcept
        {
            return extent_product(this->extents(), by_rows ? dimension + 1 : 0,
                                  by_rows ? Extents::rank() : dimension);
        }
    };
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename Index, size_t rank>
using dextents = decltype(cu2hip::libcu::all_dynamic<Index>(::std::make_index_sequence<rank>{}));
template <size_t rank, typename Index = size_t> using dims = dextents<Index, rank>;

using layout_right = cu2hip::libcu::dense_layout<true>;
using layout_left = cu2hip::libcu::dense_layout<false>;

struct layout_stride {
    template <typename Extents>
    class mapping : public cu2hip::libcu::strided_mapping<mapping<Extents>, layout_stride, Extents>
    {
        using Index = typename Extents::index_type;

        array<Index, Extents::rank()> steps{};

      public:
        CU2HIP_EITHER constexpr mapping() noexcept : mapping(layout_right::mapping<Extents>()) {}

        template <typename Strides>
        CU2HIP_EITHER constexpr mapping(const Extents &shape, const Strides &given) noexcept
            : mapping::strided_mapping(shape)
        {
            for (size_t dimension = 0; dimension != Extents::rank(); dimension++)
                steps[dimension] = static_cast<Index>(given[dimension]);
        }

        template <typename Other, typename = typename Other::layout_type>
        CU2HIP_EITHER constexpr mapping(const Other &other) noexcept
            : mapping::strided_mapping(other.extents())
        {
            for (size_t dimension = 0; dimension != Extents::rank(); dimension++)
                steps[dimension] = static_cast<Index>(other.stride(dimension));
        }

        CU2HIP_EITHER constexpr Index stride(size_t dimension) const noexcept
        {
            return steps[dimension];
        }
        CU2HIP_EITHER constexpr auto strides() const noexcept
        {
            return steps;
        }
    };
};

template <typename Element> struct default_accessor {
    using offset_policy = default_accessor;
    using element_type = Element;
    using reference = Element &;
    using data_handle_type = Element *;

    default_accessor() = default;
    template <typename Other>
    CU2HIP_EITHER constexpr default_accessor(default_accessor<Other>) noexcept
    {
    }

    CU2HIP_EITHER constexpr Element &access(Element *start, size_t index) const noexcept
    {
        return start[index];
    }
    CU2HIP_EITHER constexpr Element *offset(Element *start, size_t index) const noexcept
    {
        return start + index;
    }
};

template <typename Element, typename Extents, typename Layout = layout_right,
          typename Accessor = default_accessor<Element>>
class mdspan
{
  public:
    using extents_type = Extents;
    using layout_type = Layout;
    using accessor_type = Accessor;
    using mapping_type = typename Layout::template mapping<Extents>;
    using element_type = Element;
    using value_type = remove_cv_t<Element>;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = size_t;
    using data_handle_type = typename Accessor::data_handle_type;
    using reference = typename Accessor::reference;

    mdspan() = default;

    CU2HIP_EITHER constexpr mdspan(data_handle_type data, const mapping_type &map,
                                   const Accessor &policy = {})
        : start(data), offsets(map), access(policy)
    {
    }

    CU2HIP_EITHER constexpr mdspan(data_handle_type data, const Extents &shape)
        : mdspan(data, mapping_type(shape))
    {
    }

    template <typename... Sizes,
              cu2hip::libcu::when<conjunction<is_convertible<Sizes, index_type>...>::value> = 0>
    CU2HIP_EITHER constexpr explicit mdspan(data_handle_type data, Sizes... sizes)
        : mdspan(data, Extents(sizes...))
    {
    }

    template <typename Other, typename... Policies,
              cu2hip::libcu::when<is_convertible_v<Other *, Element *>> = 0>
    CU2HIP_EITHER constexpr mdspan(const mdspan<Other, Policies...> &other)
        : start(other.data_handle()), offsets(other.mapping()), access(other.accessor())
    {
    }

    template <typename... Indices>
    CU2HIP_EITHER constexpr reference operator()(Indices... indices) const
    {
        return access.access(start, offsets(indices...));
    }

    CU2HIP_EITHER constexpr reference operator[](index_type index) const
    {
        return (*this)(index);
    }

    template <typename Index>
    CU2HIP_EITHER constexpr reference operator[](const array<Index, Extents::rank()> &indices) const
    {
        return cuda::std::apply(*this, indices);
    }

    CU2HIP_EITHER static constexpr size_t rank() noexcept
    {
        return Extents::rank();
    }
    CU2HIP_EITHER static constexpr size_t rank_dynamic() noexcept
    {
        return Extents::rank_dynamic();
    }
    CU2HIP_EITHER static constexpr size_t static_extent(size_t dimension) noexcept
    {
        return Extents::static_extent(dimension);
    }
    CU2HIP_EITHER constexpr const Extents &extents() const noexcept
    {
        return offsets.extents();
    }
    CU2HIP_EITHER constexpr index_type extent(size_t dimension) const noexcept
    {
        return extents().extent(dimension);
    }
    CU2HIP_EITHER constexpr index_type stride(size_t dimension) const
    {
        return offsets.stride(dimension);
    }
    CU2HIP_EITHER constexpr size_type size() const noexcept
    {
        return cu2hip::libcu::extent_product(extents(), 0, rank());
    }
    CU2HIP_EITHER constexpr bool empty() const noexcept
    {
        return size() == 0;
    }
    CU2HIP_EITHER constexpr bool is_unique() const
    {
        return offsets.is_unique();
    }
    CU2HIP_EITHER constexpr bool is_strided() const
    {
        return offsets.is_strided();
    }
    CU2HIP_EITHER constexpr bool is_exhaustive() const
    {
        return offsets.is_exhaustive();
    }
    CU2HIP_EITHER constexpr const data_handle_type &data_handle() const noexcept
    {
        return start;
    }
    CU2HIP_EITHER constexpr const mapping_type &mapping() const noexcept
    {
        return offsets;
    }
    CU2HIP_EITHER constexpr const Accessor &accessor() const noexcept
    {
        return access;
    }

  private:
    data_handle_type start{};
    mapping_type offsets;
    Accessor access;
};

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename... Sizes,
          cu2hip::libcu::when<conjunction_v<is_convertible<Sizes, size_t>...>> = 0>
explicit extents(Sizes...) -> extents<size_t, (dynamic_extent | sizeof(Sizes))...>;

template <typename Element, typename... Sizes,
          cu2hip::libcu::when<conjunction_v<is_convertible<Sizes, size_t>...>> = 0>
explicit mdspan(Element *, Sizes...) -> mdspan<Element, dims<sizeof...(Sizes)>>;

template <typename Element, typename Index, size_t... fixed>
mdspan(Element *, const extents<Index, fixed...> &) -> mdspan<Element, extents<Index, fixed...>>;

template <typename Element, typename Mapping>
mdspan(Element *, const Mapping &)
    -> mdspan<Element, typename Mapping::extents_type, typename Mapping::layout_type>;
CU2HIP_GUIDES(end)
#endif

} // namespace std
} // namespace cuda

#endif
