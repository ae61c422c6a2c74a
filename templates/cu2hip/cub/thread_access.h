// CUB's loads and stores with cache modifiers. Programs use these to talk to other blocks, and
// hipCUB's reach the shared cache only for some types and GPUs.
#ifndef CU2HIP_CUB_THREAD_ACCESS_H
#define CU2HIP_CUB_THREAD_ACCESS_H

#include "../cache_hints.h"

#include <hipcub/thread/thread_load.hpp>
#include <hipcub/thread/thread_store.hpp>

namespace cu2hip_cub
{

template <hipcub::CacheLoadModifier modifier = hipcub::LOAD_DEFAULT, class Iterator>
CU2HIP_ON_DEVICE auto ThreadLoad(Iterator from)
{
    return hipcub::ThreadLoad<modifier>(from);
}

template <hipcub::CacheLoadModifier modifier = hipcub::LOAD_DEFAULT, class Value>
CU2HIP_ON_DEVICE std::remove_cv_t<Value> ThreadLoad(Value *from)
{
    const auto *place = const_cast<const std::remove_cv_t<Value> *>(from);
    if (modifier == hipcub::LOAD_CG)
        return cu2hip_ldcg(place);
    if (modifier == hipcub::LOAD_CV || modifier == hipcub::LOAD_VOLATILE ||
        std::is_volatile<Value>::value)
        return cu2hip_ldcv(place);
    return *place;
}

template <hipcub::CacheStoreModifier modifier = hipcub::STORE_DEFAULT, class Iterator, class Value>
CU2HIP_ON_DEVICE void ThreadStore(Iterator to, Value value)
{
    *to = value;
}

template <hipcub::CacheStoreModifier modifier = hipcub::STORE_DEFAULT, class Value>
CU2HIP_ON_DEVICE void ThreadStore(Value *to, Value value)
{
    if (modifier == hipcub::STORE_CG)
        cu2hip_stcg(to, value);
    else if (modifier == hipcub::STORE_WT || modifier == hipcub::STORE_VOLATILE)
        cu2hip::store_coherently<__HIP_MEMORY_SCOPE_SYSTEM>(to, value);
    else
        *to = value;
}

} // namespace cu2hip_cub

#endif
