// <cuda/atomic> and <cuda/std/atomic>, on the compiler's scoped atomic builtins.
#ifndef CU2HIP_LIBCU_ATOMIC_H
#define CU2HIP_LIBCU_ATOMIC_H

#include "scope.h"
#include "type_traits.h"

#ifdef __HIP__
#include "../any_memory.h"
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define CU2HIP_SCOPED_ATOMIC(operation, ...)                                                       \
    __scoped_atomic_##operation(__VA_ARGS__,                                                       \
                                scope == cuda::thread_scope_system   ? __MEMORY_SCOPE_SYSTEM       \
                                : scope == cuda::thread_scope_device ? __MEMORY_SCOPE_DEVICE       \
                                                                     : __MEMORY_SCOPE_WRKGRP)
#define CU2HIP_SCOPED_UPDATE(operation, ...)                                                       \
    cu2hip::operation(__VA_ARGS__, scope == cuda::thread_scope_system ? __HIP_MEMORY_SCOPE_SYSTEM  \
                                   : scope == cuda::thread_scope_device                            \
                                       ? __HIP_MEMORY_SCOPE_AGENT                                  \
                                       : __HIP_MEMORY_SCOPE_WORKGROUP)
#else
#define CU2HIP_SCOPED_ATOMIC(operation, ...) __atomic_##operation(__VA_ARGS__)
#define CU2HIP_SCOPED_UPDATE CU2HIP_SCOPED_ATOMIC
#endif

namespace cu2hip
{
namespace libcu
{

using cuda::memory_order;
using cuda::memory_order_seq_cst;

// The unsigned integer as which a value of `bytes` bytes is loaded, stored and compared.
template <size_t bytes> struct atomic_word {
    static_assert(bytes <= 8, "AMD GPUs have no atomic operations on more than 8 bytes");
    using type =
        std::conditional_t<(bytes > 4), uint64_t,
                           std::conditional_t<(bytes > 2), uint32_t,
                                              std::conditional_t<(bytes > 1), uint16_t, uint8_t>>>;
};

template <typename Value> using word_of = typename atomic_word<sizeof(Value)>::type;

// An atomic owns its value, and takes at least four bytes, as NVIDIA's does.
template <typename Value> struct owned {
    alignas(uint32_t) alignas(word_of<Value>) mutable Value value;

    owned() = default;
    CU2HIP_EITHER constexpr owned(Value initial) : value(initial) {}
    CU2HIP_EITHER Value *address() const volatile
    {
        return const_cast<Value *>(&value);
    }
};

// An atomic_ref borrows it.
template <typename Value> struct borrowed {
    Value *pointer;

    CU2HIP_EITHER Value *address() const volatile
    {
        return pointer;
    }
};

template <typename Value, cuda::thread_scope scope, typename Storage> class atomic_value
{
    using Word = word_of<Value>;
    using Step = std::conditional_t<std::is_pointer<Value>::value, ptrdiff_t, Value>;
#ifdef __HIP_DEVICE_COMPILE__
    using HasAdd = cuda::std::bool_constant<std::is_arithmetic<Value>::value>;
    using HasMinMax = cuda::std::bool_constant<std::is_integral<Value>::value>;
#else
    using HasAdd = cuda::std::bool_constant<std::is_integral<Value>::value>;
    using HasMinMax = std::false_type;
#endif

  public:
    using value_type = Value;
    using difference_type = Step;
    static constexpr bool is_always_lock_free = true;

    atomic_value() = default;
    CU2HIP_EITHER constexpr explicit atomic_value(Storage initial) : storage(initial) {}

    CU2HIP_EITHER bool is_lock_free() const volatile noexcept
    {
        return true;
    }

    CU2HIP_EITHER Value load(memory_order order = memory_order_seq_cst) const volatile noexcept
    {
        return from_word(CU2HIP_SCOPED_ATOMIC(load_n, word(), int(order)));
    }

    CU2HIP_EITHER void store(Value value, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        CU2HIP_SCOPED_ATOMIC(store_n, word(), to_word(value), int(order));
    }

    CU2HIP_EITHER Value exchange(Value value, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return from_word(CU2HIP_SCOPED_ATOMIC(exchange_n, word(), to_word(value), int(order)));
    }

    CU2HIP_EITHER bool compare_exchange_strong(Value &expected, Value desired, memory_order success,
                                               memory_order failure) const volatile noexcept
    {
        const Word wanted = to_word(expected);
        Word seen = wanted;
        while (!CU2HIP_SCOPED_ATOMIC(compare_exchange_n, word(), &seen, to_word(desired), false,
                                     int(success), int(failure))) {
            // The bytes that pad a value to its word are no reason to fail.
            if (sizeof(Value) == sizeof(Word) || to_word(from_word(seen)) != wanted) {
                expected = from_word(seen);
                return false;
            }
        }
        return true;
    }

    CU2HIP_EITHER bool compare_exchange_strong(Value &expected, Value desired,
                                               memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return compare_exchange_strong(expected, desired, order, on_failure(order));
    }

    template <typename... Orders>
    CU2HIP_EITHER bool compare_exchange_weak(Value &expected, Value desired, Orders... orders) const
        volatile noexcept
    {
        return compare_exchange_strong(expected, desired, orders...);
    }

    CU2HIP_EITHER Value fetch_add(Step step, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return add(step, order, HasAdd{});
    }

    CU2HIP_EITHER Value fetch_sub(Step step, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return subtract(step, order, std::is_integral<Value>{});
    }

    CU2HIP_EITHER Value fetch_and(Value bits, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return CU2HIP_SCOPED_UPDATE(fetch_and, storage.address(), bits, int(order));
    }

    CU2HIP_EITHER Value fetch_or(Value bits, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return CU2HIP_SCOPED_UPDATE(fetch_or, storage.address(), bits, int(order));
    }

    CU2HIP_EITHER Value fetch_xor(Value bits, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return CU2HIP_SCOPED_UPDATE(fetch_xor, storage.address(), bits, int(order));
    }

    CU2HIP_EITHER Value fetch_min(Value bound, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return lower_to(bound, order, HasMinMax{});
    }

    CU2HIP_EITHER Value fetch_max(Value bound, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        return raise_to(bound, order, HasMinMax{});
    }

    CU2HIP_EITHER void wait(Value old, memory_order order = memory_order_seq_cst) const
        volatile noexcept
    {
        wait_until([&] { return to_word(load(order)) != to_word(old); });
    }

    // Waiters poll, so there is nobody to wake.
    CU2HIP_EITHER void notify_one() const volatile noexcept {}
    CU2HIP_EITHER void notify_all() const volatile noexcept {}

    CU2HIP_EITHER operator Value() const volatile noexcept
    {
        return load();
    }
    CU2HIP_EITHER Value operator++(int) const volatile noexcept
    {
        return fetch_add(1);
    }
    CU2HIP_EITHER Value operator--(int) const volatile noexcept
    {
        return fetch_sub(1);
    }
    CU2HIP_EITHER Value operator++() const volatile noexcept
    {
        return *this += 1;
    }
    CU2HIP_EITHER Value operator--() const volatile noexcept
    {
        return *this -= 1;
    }
    CU2HIP_EITHER Value operator+=(Step step) const volatile noexcept
    {
        return fetch_add(step) + step;
    }
    CU2HIP_EITHER Value operator-=(Step step) const volatile noexcept
    {
        return fetch_sub(step) - step;
    }
    CU2HIP_EITHER Value operator&=(Value bits) const volatile noexcept
    {
        return fetch_and(bits) & bits;
    }
    CU2HIP_EITHER Value operator|=(Value bits) const volatile noexcept
    {
        return fetch_or(bits) | bits;
    }
    CU2HIP_EITHER Value operator^=(Value bits) const volatile noexcept
    {
        return fetch_xor(bits) ^ bits;
    }

  private:
    Storage storage;

    CU2HIP_EITHER Word *word() const volatile
    {
        return reinterpret_cast<Word *>(storage.address());
    }

    CU2HIP_EITHER static Word to_word(const Value &value)
    {
        Word bits = 0;
        __builtin_memcpy(&bits, &value, sizeof value);
        return bits;
    }

    CU2HIP_EITHER static Value from_word(Word bits)
    {
        struct Bytes {
            unsigned char byte[sizeof(Value)];
        } bytes;
        __builtin_memcpy(&bytes, &bits, sizeof bytes);
        return __builtin_bit_cast(Value, bytes);
    }

    CU2HIP_EITHER static constexpr memory_order on_failure(memory_order order)
    {
        return order == memory_order::acq_rel   ? memory_order::acquire
               : order == memory_order::release ? memory_order::relaxed
                                                : order;
    }

    // What has no instruction is retried until no other thread came between.
    template <typename Change>
    CU2HIP_EITHER Value update(memory_order order, Change change) const volatile
    {
        Value old = load(memory_order::relaxed);
        while (!compare_exchange_strong(old, change(old), order, memory_order::relaxed)) {
        }
        return old;
    }

    CU2HIP_EITHER Value add(Step step, memory_order order, std::true_type) const volatile
    {
        return CU2HIP_SCOPED_UPDATE(fetch_add, storage.address(), step, int(order));
    }

    CU2HIP_EITHER Value add(Step step, memory_order order, std::false_type) const volatile
    {
        return update(order, [step](Value old) -> Value { return old + step; });
    }

    CU2HIP_EITHER Value subtract(Step step, memory_order order, std::true_type) const volatile
    {
        return CU2HIP_SCOPED_UPDATE(fetch_sub, storage.address(), step, int(order));
    }

    CU2HIP_EITHER Value subtract(Step step, memory_order order, std::false_type) const volatile
    {
        return fetch_add(-step, order);
    }

#ifdef __HIP_DEVICE_COMPILE__
    CU2HIP_EITHER Value lower_to(Value bound, memory_order order, std::true_type) const volatile
    {
        return CU2HIP_SCOPED_UPDATE(fetch_min, storage.address(), bound, int(order));
    }

    CU2HIP_EITHER Value raise_to(Value bound, memory_order order, std::true_type) const volatile
    {
        return CU2HIP_SCOPED_UPDATE(fetch_max, storage.address(), bound, int(order));
    }
#endif

    CU2HIP_EITHER Value lower_to(Value bound, memory_order order, std::false_type) const volatile
    {
        return update(order, [bound](Value old) { return bound < old ? bound : old; });
    }

    CU2HIP_EITHER Value raise_to(Value bound, memory_order order, std::false_type) const volatile
    {
        return update(order, [bound](Value old) { return old < bound ? bound : old; });
    }
};

} // namespace libcu
} // namespace cu2hip

#undef CU2HIP_SCOPED_ATOMIC
#undef CU2HIP_SCOPED_UPDATE

namespace cuda
{

// The default constructor is trivial, so that an atomic can be __shared__.
template <typename Value, thread_scope scope = thread_scope_system>
struct atomic : cu2hip::libcu::atomic_value<Value, scope, cu2hip::libcu::owned<Value>> {
    atomic() = default;
    CU2HIP_EITHER constexpr atomic(Value initial) noexcept : atomic::atomic_value(initial) {}
    atomic(const atomic &) = delete;
    atomic &operator=(const atomic &) = delete;

    CU2HIP_EITHER Value operator=(Value value) noexcept
    {
        this->store(value);
        return value;
    }
};

template <typename Value, thread_scope scope = thread_scope_system>
struct atomic_ref : cu2hip::libcu::atomic_value<std::remove_cv_t<Value>, scope,
                                                cu2hip::libcu::borrowed<std::remove_cv_t<Value>>> {
    using Plain = std::remove_cv_t<Value>;
    static_assert(sizeof(Value) == sizeof(cu2hip::libcu::word_of<Value>),
                  "atomic_ref needs 1, 2, 4 or 8 bytes");
    static constexpr size_t required_alignment = sizeof(Value);

    CU2HIP_EITHER constexpr explicit atomic_ref(Value &value) noexcept
        : atomic_ref::atomic_value(cu2hip::libcu::borrowed<Plain>{const_cast<Plain *>(&value)})
    {
    }
    atomic_ref(const atomic_ref &) = default;
    atomic_ref &operator=(const atomic_ref &) = delete;

    CU2HIP_EITHER Plain operator=(Plain value) const noexcept
    {
        this->store(value);
        return value;
    }
};

CU2HIP_EITHER inline void atomic_thread_fence(memory_order order,
                                              thread_scope scope = thread_scope_system)
{
    if (order == memory_order_relaxed || scope == thread_scope_thread)
        return;
#ifdef __HIP_DEVICE_COMPILE__
    if (scope == thread_scope_system)
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
    else if (scope == thread_scope_device)
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
    else
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

CU2HIP_EITHER inline void atomic_signal_fence(memory_order order)
{
    __atomic_signal_fence(int(order));
}

namespace std
{

template <typename Value> struct atomic : cuda::atomic<Value> {
    atomic() = default;
    CU2HIP_EITHER constexpr atomic(Value initial) noexcept : cuda::atomic<Value>(initial) {}
    using cuda::atomic<Value>::operator=;
};

template <typename Value> struct atomic_ref : cuda::atomic_ref<Value> {
    CU2HIP_EITHER constexpr explicit atomic_ref(Value &value) noexcept
        : cuda::atomic_ref<Value>(value)
    {
    }
    using cuda::atomic_ref<Value>::operator=;
};

using cuda::atomic_signal_fence;
using cuda::atomic_thread_fence;

using atomic_bool = atomic<bool>;
using atomic_char = atomic<char>;
using atomic_short = atomic<short>;
using atomic_ushort = atomic<unsigned short>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;
using atomic_size_t = atomic<size_t>;

class atomic_flag
{
    atomic<unsigned> state;

  public:
    atomic_flag() = default;
    CU2HIP_EITHER constexpr atomic_flag(bool set) noexcept : state(set) {}
    CU2HIP_EITHER bool test(memory_order order = memory_order_seq_cst) const noexcept
    {
        return state.load(order);
    }
    CU2HIP_EITHER bool test_and_set(memory_order order = memory_order_seq_cst) noexcept
    {
        return state.exchange(1, order);
    }
    CU2HIP_EITHER void clear(memory_order order = memory_order_seq_cst) noexcept
    {
        state.store(0, order);
    }
    CU2HIP_EITHER void wait(bool old, memory_order order = memory_order_seq_cst) const noexcept
    {
        state.wait(old, order);
    }
    CU2HIP_EITHER void notify_one() noexcept {}
    CU2HIP_EITHER void notify_all() noexcept {}
};

// atomic_load(&object), atomic_load_explicit(&object, order) and so on call the member of that
// name.
#define CU2HIP_FREE_ATOMIC(name, member)                                                           \
    template <typename Atomic, typename... Arguments>                                              \
    CU2HIP_EITHER auto name(Atomic *object, Arguments... arguments)                                \
        -> decltype(object->member(arguments...))                                                  \
    {                                                                                              \
        return object->member(arguments...);                                                       \
    }
#define CU2HIP_FREE_ATOMICS(prefix, member)                                                        \
    CU2HIP_FREE_ATOMIC(prefix##member, member) CU2HIP_FREE_ATOMIC(prefix##member##_explicit, member)
CU2HIP_FREE_ATOMICS(atomic_, load)
CU2HIP_FREE_ATOMICS(atomic_, store)
CU2HIP_FREE_ATOMICS(atomic_, exchange)
CU2HIP_FREE_ATOMICS(atomic_, fetch_add)
CU2HIP_FREE_ATOMICS(atomic_, fetch_sub)
CU2HIP_FREE_ATOMICS(atomic_, fetch_and)
CU2HIP_FREE_ATOMICS(atomic_, fetch_or)
CU2HIP_FREE_ATOMICS(atomic_, fetch_xor)
CU2HIP_FREE_ATOMICS(atomic_, wait)
CU2HIP_FREE_ATOMICS(atomic_flag_, test_and_set)
CU2HIP_FREE_ATOMICS(atomic_flag_, clear)
CU2HIP_FREE_ATOMIC(atomic_init, store)
CU2HIP_FREE_ATOMIC(atomic_notify_one, notify_one)
CU2HIP_FREE_ATOMIC(atomic_notify_all, notify_all)
#undef CU2HIP_FREE_ATOMICS
#undef CU2HIP_FREE_ATOMIC

#define CU2HIP_FREE_COMPARE(name)                                                                  \
    template <typename Value, typename... Orders>                                                  \
    CU2HIP_EITHER bool name(atomic<Value> *object, Value *expected,                                \
                            type_identity_t<Value> desired, Orders... orders)                      \
    {                                                                                              \
        return object->compare_exchange_strong(*expected, desired, orders...);                     \
    }
CU2HIP_FREE_COMPARE(atomic_compare_exchange_strong)
CU2HIP_FREE_COMPARE(atomic_compare_exchange_strong_explicit)
CU2HIP_FREE_COMPARE(atomic_compare_exchange_weak)
CU2HIP_FREE_COMPARE(atomic_compare_exchange_weak_explicit)
#undef CU2HIP_FREE_COMPARE

} // namespace std
} // namespace cuda

#endif
