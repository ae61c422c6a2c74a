// <cuda/std/source_location>, which the host has only from C++20.
#ifndef CU2HIP_LIBCU_SOURCE_LOCATION_H
#define CU2HIP_LIBCU_SOURCE_LOCATION_H

#include "base.h"

namespace cuda
{
namespace std
{

class source_location
{
    const char *file = "", *function = "";
    uint_least32_t line_number = 0;

  public:
    CU2HIP_EITHER static constexpr source_location
    current(const char *file = __builtin_FILE(), const char *function = __builtin_FUNCTION(),
            uint_least32_t line = __builtin_LINE()) noexcept
    {
        source_location place;
        place.file = file;
        place.function = function;
        place.line_number = line;
        return place;
    }

    CU2HIP_EITHER constexpr const char *file_name() const noexcept
    {
        return file;
    }
    CU2HIP_EITHER constexpr const char *function_name() const noexcept
    {
        return function;
    }
    CU2HIP_EITHER constexpr uint_least32_t line() const noexcept
    {
        return line_number;
    }
    // Zero means unknown. Translation moves columns.
    CU2HIP_EITHER constexpr uint_least32_t column() const noexcept
    {
        return 0;
    }
};

} // namespace std
} // namespace cuda

#endif
