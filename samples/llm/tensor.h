// Weights on the host: the bits of bfloat16 numbers, row by row.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

using Tensor = std::vector<uint16_t>;

inline float widen(uint16_t bits)
{
    const uint32_t word = uint32_t{bits} << 16;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

// Rounds to nearest, ties to even.
inline uint16_t narrow(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return (word + 0x7fff + (word >> 16 & 1)) >> 16;
}
