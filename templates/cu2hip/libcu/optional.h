// <cuda/std/optional>. The host's optional cannot be assigned or checked in a kernel.
#ifndef CU2HIP_LIBCU_OPTIONAL_H
#define CU2HIP_LIBCU_OPTIONAL_H

#include "utility.h"

namespace cuda
{
namespace std
{

struct nullopt_t {
    CU2HIP_EITHER constexpr explicit nullopt_t(int) {}
};
constexpr nullopt_t nullopt{0};

#if __cplusplus < 201703L
struct in_place_t {
};
constexpr in_place_t in_place{};
#endif

template <typename Value> class optional;

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

// For a trivially copyable value, the optional is trivially copyable and usable in constant
// expressions.
template <typename Value, bool = std::is_trivially_copyable<Value>::value> struct optional_storage {
    union {
        char nothing;
        Value held;
    };
    bool engaged;

    CU2HIP_EITHER constexpr optional_storage() : nothing(), engaged(false) {}

    template <typename... Arguments>
    CU2HIP_EITHER constexpr optional_storage(cuda::std::in_place_t, Arguments &&...arguments)
        : held(std::forward<Arguments>(arguments)...), engaged(true)
    {
    }

    CU2HIP_EITHER constexpr void reset() noexcept
    {
        engaged = false;
    }
};

template <typename Value> struct optional_storage<Value, false> {
    union {
        Value held;
    };
    bool engaged = false;

    CU2HIP_EITHER optional_storage() {}
    CU2HIP_EITHER optional_storage(const optional_storage &other)
    {
        take(other);
    }
    CU2HIP_EITHER optional_storage(optional_storage &&other)
    {
        take(std::move(other));
    }
    CU2HIP_EITHER ~optional_storage()
    {
        reset();
    }

    template <typename... Arguments>
    CU2HIP_EITHER optional_storage(cuda::std::in_place_t, Arguments &&...arguments)
        : held(std::forward<Arguments>(arguments)...), engaged(true)
    {
    }

    CU2HIP_EITHER optional_storage &operator=(optional_storage other)
    {
        reset();
        take(std::move(other));
        return *this;
    }

    CU2HIP_EITHER void reset() noexcept
    {
        if (engaged)
            held.~Value();
        engaged = false;
    }

    template <typename Other> CU2HIP_EITHER void take(Other &&other)
    {
        if (other.engaged)
            ::new (static_cast<void *>(&held)) Value(std::forward<Other>(other).held);
        engaged = other.engaged;
    }
};

template <typename Type> struct is_optional : std::false_type {
};
template <typename Value> struct is_optional<cuda::std::optional<Value>> : std::true_type {
};
template <typename Value> struct derives_comparisons<cuda::std::optional<Value>> : std::true_type {
};

// A comparison reads both sides through these: an optional, nullopt, or a plain value.
template <typename Value> CU2HIP_EITHER constexpr bool is_present(const Value &)
{
    return true;
}
template <typename Value> CU2HIP_EITHER constexpr const Value &content(const Value &value)
{
    return value;
}

template <typename Value>
CU2HIP_EITHER constexpr bool is_present(const cuda::std::optional<Value> &value)
{
    return value.has_value();
}

template <typename Value>
CU2HIP_EITHER constexpr const Value &content(const cuda::std::optional<Value> &value)
{
    return *value;
}

template <typename Left, typename Right>
using when_optional = when<(is_optional<Left>::value || is_optional<Right>::value) &&
                           !std::is_same<Left, cuda::std::nullopt_t>::value &&
                           !std::is_same<Right, cuda::std::nullopt_t>::value>;

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename Value> class optional
{
    template <typename Source>
    using when_value = cu2hip::libcu::when<
        conjunction<negation<cu2hip::libcu::is_optional<remove_cvref_t<Source>>>,
                    is_constructible<Value, Source>>::value>;

    cu2hip::libcu::optional_storage<Value> storage;

  public:
    using value_type = Value;

    CU2HIP_EITHER constexpr optional() noexcept {}
    CU2HIP_EITHER constexpr optional(nullopt_t) noexcept {}

    template <typename Source = Value, when_value<Source> = 0>
    CU2HIP_EITHER constexpr optional(Source &&source)
        : storage(in_place_t{}, ::std::forward<Source>(source))
    {
    }

    template <typename... Arguments>
    CU2HIP_EITHER constexpr explicit optional(in_place_t tag, Arguments &&...arguments)
        : storage(tag, ::std::forward<Arguments>(arguments)...)
    {
    }

    template <typename Other, when_value<const Other &> = 0>
    CU2HIP_EITHER constexpr optional(const optional<Other> &other)
        : optional(other ? optional(*other) : optional())
    {
    }

    CU2HIP_EITHER constexpr bool has_value() const noexcept
    {
        return storage.engaged;
    }
    CU2HIP_EITHER constexpr explicit operator bool() const noexcept
    {
        return storage.engaged;
    }
    CU2HIP_EITHER constexpr Value &operator*() noexcept
    {
        return storage.held;
    }
    CU2HIP_EITHER constexpr const Value &operator*() const noexcept
    {
        return storage.held;
    }
    CU2HIP_EITHER constexpr Value *operator->() noexcept
    {
        return &storage.held;
    }
    CU2HIP_EITHER constexpr const Value *operator->() const noexcept
    {
        return &storage.held;
    }
    CU2HIP_EITHER constexpr void reset() noexcept
    {
        storage.reset();
    }
    CU2HIP_EITHER constexpr void swap(optional &other)
    {
        cuda::std::swap(storage, other.storage);
    }

    CU2HIP_EITHER constexpr Value &value()
    {
        cu2hip::libcu::require(has_value());
        return storage.held;
    }

    CU2HIP_EITHER constexpr const Value &value() const
    {
        cu2hip::libcu::require(has_value());
        return storage.held;
    }

    template <typename Fallback> CU2HIP_EITHER constexpr Value value_or(Fallback &&fallback) const
    {
        return has_value() ? storage.held : static_cast<Value>(::std::forward<Fallback>(fallback));
    }

    template <typename... Arguments> CU2HIP_EITHER Value &emplace(Arguments &&...arguments)
    {
        reset();
        ::new (static_cast<void *>(&storage.held)) Value(::std::forward<Arguments>(arguments)...);
        storage.engaged = true;
        return storage.held;
    }

    template <typename Function> CU2HIP_EITHER constexpr auto and_then(Function &&function) const
    {
        return has_value() ? function(**this) : remove_cvref_t<decltype(function(**this))>();
    }

    template <typename Function> CU2HIP_EITHER constexpr auto transform(Function &&function) const
    {
        using Result = optional<remove_cvref_t<decltype(function(**this))>>;
        return has_value() ? Result(function(**this)) : Result();
    }

    template <typename Function> CU2HIP_EITHER constexpr optional or_else(Function &&function) const
    {
        return has_value() ? *this : function();
    }

    CU2HIP_EITHER friend constexpr bool operator==(const optional &left, nullopt_t)
    {
        return !left;
    }
    CU2HIP_EITHER friend constexpr bool operator==(nullopt_t, const optional &right)
    {
        return !right;
    }
    CU2HIP_EITHER friend constexpr bool operator<(const optional &, nullopt_t)
    {
        return false;
    }
    CU2HIP_EITHER friend constexpr bool operator<(nullopt_t, const optional &right)
    {
        return bool(right);
    }
};

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename Value> optional(Value) -> optional<Value>;
CU2HIP_GUIDES(end)
#endif

template <typename Value>
CU2HIP_EITHER constexpr optional<decay_t<Value>> make_optional(Value &&value)
{
    return optional<decay_t<Value>>(::std::forward<Value>(value));
}

template <typename Value, typename... Arguments>
CU2HIP_EITHER constexpr optional<Value> make_optional(Arguments &&...arguments)
{
    return optional<Value>(in_place_t{}, ::std::forward<Arguments>(arguments)...);
}

template <typename Left, typename Right, cu2hip::libcu::when_optional<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator==(const Left &left, const Right &right)
{
    using namespace cu2hip::libcu;
    return is_present(left) == is_present(right) &&
           (!is_present(left) || content(left) == content(right));
}

template <typename Left, typename Right, cu2hip::libcu::when_optional<Left, Right> = 0>
CU2HIP_EITHER constexpr bool operator<(const Left &left, const Right &right)
{
    using namespace cu2hip::libcu;
    return is_present(right) && (!is_present(left) || content(left) < content(right));
}

} // namespace std
} // namespace cuda

#endif
