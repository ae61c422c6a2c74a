// In CUDA, Thrust's tuple is that of libcu++. rocThrust has its own, so each takes the other's.
#ifndef CU2HIP_LIBCU_THRUST_TUPLES_H
#define CU2HIP_LIBCU_THRUST_TUPLES_H

#include "tuple.h"

#include <thrust/iterator/zip_iterator.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>

namespace cu2hip
{
namespace libcu
{

struct zip {
    template <typename... Iterators> CU2HIP_EITHER auto operator()(Iterators... iterators) const
    {
        return thrust::make_zip_iterator(thrust::make_tuple(iterators...));
    }
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <size_t index, typename First, typename Second>
CU2HIP_EITHER constexpr auto &get(thrust::pair<First, Second> &both)
{
    return thrust::get<index>(both);
}

template <size_t index, typename First, typename Second>
CU2HIP_EITHER constexpr const auto &get(const thrust::pair<First, Second> &both)
{
    return thrust::get<index>(both);
}

} // namespace std
} // namespace cuda

namespace thrust
{

template <size_t index, typename... Types>
CU2HIP_EITHER constexpr auto &get(::cuda::std::tuple<Types...> &values)
{
    return ::cuda::std::get<index>(values);
}

template <size_t index, typename... Types>
CU2HIP_EITHER constexpr auto &get(const ::cuda::std::tuple<Types...> &values)
{
    return ::cuda::std::get<index>(values);
}

template <typename... Iterators>
CU2HIP_EITHER auto make_zip_iterator(::cuda::std::tuple<Iterators...> iterators)
{
    return ::cuda::std::apply(cu2hip::libcu::zip{}, iterators);
}

} // namespace thrust

#endif
