// The intrinsics that concern one lane alone. Approximate instructions are correctly rounded here.
#include "machine.h"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <numbers>

namespace
{

// The single-precision transcendental instructions flush denormals, going in and coming out.
float flushed(double exact)
{
    const auto value = static_cast<float>(exact);
    return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value;
}

double operand(float value)
{
    return flushed(value);
}

int64_t field(uint32_t word, unsigned offset, unsigned width, bool is_signed)
{
    const int64_t bits = word >> offset & ((1ULL << width) - 1);
    return is_signed && width && bits >> (width - 1) ? bits - (1LL << width) : bits;
}

template <class Sum>
Sum dot4(uint32_t left, bool left_signed, uint32_t right, bool right_signed, Sum sum, bool clamp)
{
    int64_t exact = sum;
    for (unsigned offset = 0; offset < 32; offset += 8)
        exact += field(left, offset, 8, left_signed) * field(right, offset, 8, right_signed);
    using Limits = std::numeric_limits<Sum>;
    return static_cast<Sum>(clamp ? std::clamp<int64_t>(exact, Limits::min(), Limits::max())
                                  : exact);
}

uint32_t sum_of_differences(uint32_t left, uint32_t right, unsigned width, uint32_t sum)
{
    for (unsigned offset = 0; offset < 32; offset += width)
        sum += std::abs(field(left, offset, width, false) - field(right, offset, width, false));
    return sum;
}

uint32_t selected_byte(uint64_t bytes, unsigned selector)
{
    if (selector < 8)
        return bytes >> 8 * selector & 0xff;
    if (selector < 12)
        return bytes >> (16 * (selector - 8) + 15) & 1 ? 0xff : 0;
    return selector == 12 ? 0 : 0xff;
}

// Rounds to odd, after which rounding to a shorter format is as good as a single rounding.
float sticky_float(double value)
{
    const auto nearest = static_cast<float>(value);
    if (nearest == value || std::isnan(value))
        return nearest;
    const bool overshot = std::fabs(nearest) > std::fabs(value);
    return std::bit_cast<float>((std::bit_cast<uint32_t>(nearest) - overshot) | 1);
}

} // namespace

extern "C" {

float amdgcn_rcp_f32(float value)
{
    return flushed(1 / operand(value));
}
float amdgcn_rsq_f32(float value)
{
    return flushed(1 / std::sqrt(operand(value)));
}
float amdgcn_sqrt_f32(float value)
{
    return flushed(std::sqrt(operand(value)));
}
float amdgcn_log_f32(float value)
{
    return flushed(std::log2(operand(value)));
}
float amdgcn_exp2_f32(float value)
{
    return flushed(std::exp2(operand(value)));
}
float amdgcn_sin_f32(float turns)
{
    return flushed(std::sin(2 * std::numbers::pi * turns));
}
float amdgcn_cos_f32(float turns)
{
    return flushed(std::cos(2 * std::numbers::pi * turns));
}
double amdgcn_rcp_f64(double value)
{
    return 1 / value;
}
double amdgcn_rsq_f64(double value)
{
    return 1 / std::sqrt(value);
}

float amdgcn_fmed3_f32(float first, float second, float third)
{
    const float least = std::fmin(first, second);
    if (std::isnan(first) || std::isnan(second) || std::isnan(third))
        return std::fmin(least, third);
    return std::fmax(least, std::fmin(std::fmax(first, second), third));
}

double amdgcn_trig_preop_f64(double value, uint32_t /*segment*/)
{
    // The library's result is a NaN then, whatever this gives.
    if (!std::isfinite(value))
        return 0;
    model::stop("the reduction of huge angles in double precision is not modelled");
}

// ROCm's library sets the MODE register to round in a direction.
void amdgcn_s_setreg(uint32_t hardware_register, uint32_t value)
{
    constexpr uint32_t mode_register = 1;
    constexpr int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    if ((hardware_register & 63) != mode_register)
        model::stop("only the MODE register is modelled");
    std::fesetround(directions[value & 3]);
}

// Registers that tell where a wave runs: all run in the first place.
uint32_t amdgcn_s_getreg(uint32_t /*hardware_register*/)
{
    return 0;
}

uint32_t amdgcn_perm(uint32_t high, uint32_t low, uint32_t selectors)
{
    uint32_t word = 0;
    for (unsigned offset = 0; offset < 32; offset += 8)
        word |= selected_byte(uint64_t{high} << 32 | low, selectors >> offset & 0xff) << offset;
    return word;
}

uint32_t amdgcn_alignbyte(uint32_t high, uint32_t low, uint32_t bytes)
{
    return (uint64_t{high} << 32 | low) >> 8 * (bytes & 3);
}

uint32_t amdgcn_ubfe_i32(uint32_t word, uint32_t offset, uint32_t width)
{
    return field(word, offset & 31, width & 31, false);
}

uint32_t amdgcn_sbfe_i32(int32_t word, uint32_t offset, uint32_t width)
{
    return field(word >> (offset & 31), 0, width & 31, true);
}

uint32_t amdgcn_sad_u8(uint32_t left, uint32_t right, uint32_t sum)
{
    return sum_of_differences(left, right, 8, sum);
}

uint32_t amdgcn_sad_u16(uint32_t left, uint32_t right, uint32_t sum)
{
    return sum_of_differences(left, right, 16, sum);
}

// A flag is an i1, of which only the lowest bit is defined.
int32_t amdgcn_sdot4(uint32_t left, uint32_t right, int32_t sum, uint8_t clamp)
{
    return dot4(left, true, right, true, sum, clamp & 1);
}

uint32_t amdgcn_udot4(uint32_t left, uint32_t right, uint32_t sum, uint8_t clamp)
{
    return dot4(left, false, right, false, sum, clamp & 1);
}

int32_t amdgcn_sudot4(uint8_t left_signed, uint32_t left, uint8_t right_signed, uint32_t right,
                      int32_t sum, uint8_t clamp)
{
    return dot4(left, left_signed & 1, right, right_signed & 1, sum, clamp & 1);
}

// The x86 back end calls these for bfloat16, and libgcc has them only from version 13. A _Float16
// travels in the same register.
_Float16 truncate_float(float value) asm("__truncsfbf2");
_Float16 truncate_double(double value) asm("__truncdfbf2");

_Float16 truncate_float(float value)
{
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t rounded = std::isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1);
    return std::bit_cast<_Float16>(static_cast<uint16_t>(rounded >> 16));
}

_Float16 truncate_double(double value)
{
    return truncate_float(sticky_float(value));
}
}
