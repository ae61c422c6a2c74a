// The cross-lane primitives of AMD GPUs, on which every warp operation of cu2hip rests.
//
// A "wave" is the hardware's wavefront of 32 or 64 lanes. A "warp" is CUDA's: always 32 lanes, so
// a 64-lane wave holds two. Names with "wave" count from the wave's first lane, the others from the
// warp's. A move between lanes reads 0 from a lane that is not running, unless it says otherwise.
//
// This file is also compiled by hipRTC, where there is no standard library.
#ifndef CU2HIP_LANES_H
#define CU2HIP_LANES_H
#ifdef __HIP__

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime.h>
#endif

#define CU2HIP_LANE_FUNCTION __device__ inline __attribute__((always_inline))

// For a parameter that only some lanes have set, as in a broadcast from lane 0. Without it the
// compiler may take the other lanes' path for unreachable.
#if __has_attribute(maybe_undef)
#define CU2HIP_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define CU2HIP_MAYBE_UNSET
#endif

// The instruction sets whose DPP and swizzle patterns are known. Any other target only permutes.
#if defined(__GFX9__)
#define CU2HIP_LANES_GFX9 1
#elif defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define CU2HIP_LANES_RDNA 1
#endif

static constexpr int cu2hip_warpSize = 32;

extern "C++" {
namespace cu2hip
{

static constexpr unsigned full_mask = 0xffffffffu;

CU2HIP_LANE_FUNCTION unsigned wave_size()
{
    return __builtin_amdgcn_wavefrontsize();
}

CU2HIP_LANE_FUNCTION unsigned wave_lane()
{
    const unsigned size = wave_size();
    const unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
    const unsigned high = __builtin_amdgcn_mbcnt_hi(~0u, low);
    const unsigned lane = size == 32 ? low : high;
    __builtin_assume(lane < size);
    return lane;
}

CU2HIP_LANE_FUNCTION unsigned lane_id()
{
    return wave_lane() & 31;
}

// Where in its wave this warp starts: 0 or 32.
CU2HIP_LANE_FUNCTION unsigned warp_base()
{
    return wave_size() == 32 ? 0 : wave_lane() & 32;
}

CU2HIP_LANE_FUNCTION unsigned long long wave_ballot(bool vote)
{
    return __builtin_amdgcn_ballot_w64(vote);
}

// This warp's part of a mask that has a bit for each lane of the wave.
CU2HIP_LANE_FUNCTION unsigned warp_bits(unsigned long long wave_mask)
{
    return static_cast<unsigned>(wave_mask >> warp_base());
}

CU2HIP_LANE_FUNCTION unsigned ballot(bool vote)
{
    return warp_bits(wave_ballot(vote));
}

CU2HIP_LANE_FUNCTION unsigned active_lanes()
{
    return ballot(true);
}

// Lanes run in lockstep, so a barrier among them only has to order their memory accesses.
CU2HIP_LANE_FUNCTION void warp_barrier()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// The word of the wave's lane `source`, which may differ from lane to lane.
CU2HIP_LANE_FUNCTION unsigned wave_permute(unsigned word, unsigned source)
{
    return static_cast<unsigned>(
        __builtin_amdgcn_ds_bpermute(static_cast<int>(source << 2), static_cast<int>(word)));
}

// The word of this warp's lane `source` (0 to 31), which may differ from lane to lane.
CU2HIP_LANE_FUNCTION unsigned permute(unsigned word, unsigned source)
{
    return wave_permute(word, warp_base() | source);
}

// The word of the wave's lane `source`, which is running and is the same for the whole wave.
CU2HIP_LANE_FUNCTION unsigned read_wave_lane(unsigned word, unsigned source)
{
    return static_cast<unsigned>(
        __builtin_amdgcn_readlane(static_cast<int>(word), static_cast<int>(source)));
}

// The word of this warp's lane `source`, which is running and is the same for the whole wave.
CU2HIP_LANE_FUNCTION unsigned read_lane(unsigned word, unsigned source)
{
    const unsigned in_first_warp = read_wave_lane(word, source);
    if (wave_size() == 32)
        return in_first_warp;
    const unsigned in_second_warp = read_wave_lane(word, source + 32);
    return wave_lane() < 32 ? in_first_warp : in_second_warp;
}

// Patterns of DS_SWIZZLE_B32, which works within each 32 lanes.
namespace swizzles
{
// Lane i reads lane ((i & keep) | set) ^ flip.
constexpr int bits(int keep, int set, int flip)
{
    return keep | set << 5 | flip << 10;
}
// Lane i reads lane (i + distance) % 32.
constexpr int rotate(int distance)
{
    return 0xc000 | distance << 5;
}
} // namespace swizzles

template <int Pattern> CU2HIP_LANE_FUNCTION unsigned swizzle(unsigned word)
{
    return static_cast<unsigned>(__builtin_amdgcn_ds_swizzle(static_cast<int>(word), Pattern));
}

// Controls of DPP, which works within rows of 16 lanes. A row has four banks, or quads, of 4.
namespace dpps
{
constexpr int quad(int first, int second, int third, int fourth)
{
    return first | second << 2 | third << 4 | fourth << 6;
}
constexpr int from_above(int distance)
{
    return 0x100 + distance;
} // row_shl
constexpr int from_below(int distance)
{
    return 0x110 + distance;
} // row_shr
constexpr int rotate(int distance)
{
    return 0x120 + distance;
} // row_ror
constexpr int row_broadcast(int lane)
{
    return 0x150 + lane;
} // row_share; RDNA only
constexpr int row_xor(int flip)
{
    return 0x160 + flip;
} // row_xmask; RDNA only
enum : int {
    same_lane = quad(0, 1, 2, 3),
    wave_from_next = 0x130,     // wave_shl; GFX9 only
    wave_from_previous = 0x138, // wave_shr; GFX9 only
    row_mirror = 0x140,
    half_row_mirror = 0x141,
    last_of_previous_row = 0x142, // row_bcast:15; GFX9 only
};
} // namespace dpps

// Lanes outside the masks `Banks` and `Rows` get `others`. A source beyond the row reads as 0.
// The back end may fold this move into the instruction that uses it, which must be no product.
template <int Control, int Banks = 0xf, int Rows = 0xf>
CU2HIP_LANE_FUNCTION unsigned dpp_to_add(unsigned word, unsigned others = 0)
{
    return static_cast<unsigned>(__builtin_amdgcn_update_dpp(
        static_cast<int>(others), static_cast<int>(word), Control, Rows, Banks, true));
}

// The same, for any use.
template <int Control, int Banks = 0xf, int Rows = 0xf>
CU2HIP_LANE_FUNCTION unsigned dpp(unsigned word, unsigned others = 0)
{
#if defined(__GFX12__) && __clang_major__ >= 22
    // Clang folds a move of all lanes into a 64-bit multiplication, which RDNA 4 has no encoding
    // for. It leaves a masked move alone, and two rows are all of a wave of 32. A wave of 64 needs
    // a shuffle of bytes that keeps their order; an asm would stop loops unrolling.
    if (Banks == 0xf && Rows == 0xf && wave_size() == 32)
        return static_cast<unsigned>(
            __builtin_amdgcn_mov_dpp(static_cast<int>(word), Control, 0x3, 0xf, true));
    if (Banks == 0xf && Rows == 0xf)
        return __builtin_amdgcn_perm(0, dpp_to_add<Control>(word), 0x03020100);
#endif
    return dpp_to_add<Control, Banks, Rows>(word, others);
}

#if defined(CU2HIP_LANES_GFX9) || defined(CU2HIP_LANES_RDNA)
// The word of lane i ^ 16.
CU2HIP_LANE_FUNCTION unsigned swap_rows(unsigned word)
{
#ifdef CU2HIP_LANES_RDNA
    return __builtin_amdgcn_permlanex16(word, word, 0x76543210u, 0xfedcba98u, false, true);
#else
    return swizzle<swizzles::bits(31, 0, 16)>(word);
#endif
}

// The word of lane 15 in lanes 16 to 31, and 0 in the others.
CU2HIP_LANE_FUNCTION unsigned last_of_first_row(unsigned word)
{
#ifdef CU2HIP_LANES_RDNA
    return dpp<dpps::same_lane, 0xf, 0xa>(
        __builtin_amdgcn_permlanex16(word, word, ~0u, ~0u, false, true));
#else
    return dpp<dpps::last_of_previous_row, 0xf, 0xa>(word);
#endif
}
#endif

// The bytes of a value, as the 32-bit words that the hardware moves.
template <class Value> struct Words {
    static constexpr unsigned count = (sizeof(Value) + 3) / 4;
    unsigned word[count];

    CU2HIP_LANE_FUNCTION explicit Words(const Value &value) : word()
    {
        __builtin_memcpy(word, __builtin_addressof(value), sizeof(Value));
    }
};

// Applies `move` to each word of a value of any type that can be copied as bytes.
template <class Value, class Move> CU2HIP_LANE_FUNCTION Value move_words(Value value, Move move)
{
    Words<Value> words(value);
#pragma unroll
    for (unsigned index = 0; index < words.count; index++)
        words.word[index] = move(words.word[index]);
    __builtin_memcpy(static_cast<void *>(__builtin_addressof(value)), words.word, sizeof(Value));
    return value;
}

} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
