/* The ranges and marks of NVTX's C++ interface. Of an event's attributes only the message is kept.
 */
#ifndef CU2HIP_API_NVTX_RANGES_H
#define CU2HIP_API_NVTX_RANGES_H

#include "nvtx.h"

#include <string>

namespace nvtx3
{

struct domain {
    struct global {
    };
};

struct rgb {
    constexpr rgb(uint8_t, uint8_t, uint8_t) {}
};

struct argb {
    constexpr argb(uint8_t, uint8_t, uint8_t, uint8_t) {}
};

struct color {
    template <class Value> constexpr color(Value) {}
};

struct category {
    constexpr explicit category(uint32_t) {}
};

struct payload {
    template <class Value> constexpr explicit payload(Value) {}
};

struct message {
    std::string text;

    message(const char *given) : text(given) {}
    message(const std::string &given) : text(given) {}
};

template <class Domain = domain::global> struct registered_string_in : message {
    explicit registered_string_in(const message &given) : message(given) {}
};
using registered_string = registered_string_in<>;

class event_attributes
{
  public:
    template <class... Attributes> event_attributes(const Attributes &...attributes)
    {
        const int each[] = {0, (take(attributes, 0), 0)...};
        (void)each;
    }

    const char *text() const
    {
        return text_.c_str();
    }

  private:
    template <class Other> auto take(const Other &other, int) -> decltype(void(message(other)))
    {
        text_ = message(other).text;
    }

    template <class Other> void take(const Other &, long) {}

    std::string text_;
};

template <class Domain = domain::global> struct scoped_range_in {
    template <class... Attributes> explicit scoped_range_in(const Attributes &...attributes)
    {
        nvtxRangePushA(event_attributes(attributes...).text());
    }
    scoped_range_in(const scoped_range_in &) = delete;
    ~scoped_range_in()
    {
        nvtxRangePop();
    }
};
using scoped_range = scoped_range_in<>;

struct range_handle {
    nvtxRangeId_t id;
};

template <class Domain = domain::global, class... Attributes>
range_handle start_range_in(const Attributes &...attributes)
{
    return {nvtxRangeStartA(event_attributes(attributes...).text())};
}

template <class... Attributes> range_handle start_range(const Attributes &...attributes)
{
    return start_range_in(attributes...);
}

template <class Domain = domain::global> void end_range_in(range_handle range)
{
    nvtxRangeEnd(range.id);
}

inline void end_range(range_handle range)
{
    end_range_in(range);
}

template <class Domain = domain::global, class... Attributes>
void mark_in(const Attributes &...attributes)
{
    nvtxMarkA(event_attributes(attributes...).text());
}

template <class... Attributes> void mark(const Attributes &...attributes)
{
    mark_in(attributes...);
}

} // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain)                                                                \
    const ::nvtx3::scoped_range_in<Domain> cu2hip_function_range(__func__)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)

#endif
