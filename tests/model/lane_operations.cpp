// The intrinsics that involve other lanes or the launch, after AMD's instruction set manuals.
// llvm.amdgcn.a.b is amdgcn_a_b here.
#include "machine.h"

#include <bit>
#include <cstring>
#include <optional>

using namespace model;

namespace
{

// LLVM passes an i1 in the lowest bit and leaves the others undefined.
struct Flag {
    uint8_t bits;
    explicit operator bool() const
    {
        return bits & 1;
    }
};

template <class Value> uint64_t bits_of(Value value)
{
    uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const void *>(&value), sizeof value);
    return bits;
}

template <class Value> Value value_of(uint64_t bits)
{
    Value value;
    std::memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

bool is_active(const Wave &wave, unsigned lane)
{
    return wave.exec >> lane & 1;
}

uint64_t read_or_zero(uint64_t offer, unsigned source)
{
    const Wave &wave = meet(offer);
    return is_active(wave, source) ? wave.offers[source] : 0;
}

// The hardware reads a stale register from an idle lane; junk stands for that.
uint64_t read_or_junk(uint64_t offer, unsigned source)
{
    const Wave &wave = meet(offer);
    return is_active(wave, source) ? wave.offers[source] : 0x0101010101010101ULL * fresh_byte;
}

uint64_t read_first(uint64_t offer)
{
    const Wave &wave = meet(offer);
    return wave.offers[std::countr_zero(wave.exec)];
}

uint64_t ballot(bool vote)
{
    const Wave &wave = meet(vote);
    uint64_t votes = 0;
    for (unsigned lane = 0; lane < wave_width(); lane++)
        if (is_active(wave, lane))
            votes |= wave.offers[lane] << lane;
    return votes;
}

unsigned quad_source(unsigned lane, unsigned selectors)
{
    return (lane & ~3U) | (selectors >> 2 * (lane & 3) & 3);
}

unsigned swizzle_source(unsigned lane, unsigned pattern)
{
    const unsigned low = pattern & 31;
    const unsigned middle = pattern >> 5 & 31;
    if (pattern >= 0xe000)
        stop("the FFT patterns of ds_swizzle are not modelled");
    if (pattern >= 0xc000) {
        const unsigned rotated = pattern & 0x400 ? lane - middle : lane + middle;
        return (lane & (32 | low)) | (rotated & 31 & ~low);
    }
    if (pattern >= 0x8000)
        return quad_source(lane, pattern);
    return ((lane & (32 | low)) | middle) ^ (pattern >> 10);
}

using Source = std::optional<unsigned>;

Source source_if(bool exists, unsigned lane)
{
    return exists ? Source(lane) : std::nullopt;
}

// The controls that only GFX9 has, and those that only RDNA has.
Source gfx9_dpp_source(unsigned lane, unsigned control)
{
    switch (control) {
    case 0x130:
        return source_if(lane < 63, lane + 1);
    case 0x134:
        return (lane + 1) & 63;
    case 0x138:
        return source_if(lane > 0, lane - 1);
    case 0x13c:
        return (lane - 1) & 63;
    case 0x142:
        return source_if(lane >= 16, (lane & ~15U) - 1);
    case 0x143:
        return source_if(lane >= 32, 31);
    default:
        stop("GFX9 has no DPP control " + std::to_string(control));
    }
}

Source rdna_dpp_source(unsigned lane, unsigned control)
{
    if (control >> 4 == 0x15)
        return (lane & ~15U) | (control & 15);
    if (control >> 4 == 0x16)
        return lane ^ (control & 15);
    stop("RDNA has no DPP control " + std::to_string(control));
}

Source dpp_source(unsigned lane, unsigned control)
{
    const unsigned in_row = lane & 15;
    const unsigned distance = control & 15;
    if (control < 0x100)
        return quad_source(lane, control);
    if (control >> 4 == 0x10)
        return source_if(in_row + distance < 16, lane + distance);
    if (control >> 4 == 0x11)
        return source_if(in_row >= distance, lane - distance);
    if (control >> 4 == 0x12)
        return (lane & ~15U) | ((in_row - distance) & 15);
    if (control == 0x140 || control == 0x141)
        return lane ^ (control == 0x140 ? 15 : 7);
    return wave_width() == 64 ? gfx9_dpp_source(lane, control) : rdna_dpp_source(lane, control);
}

uint64_t dpp(uint64_t old, uint64_t offer, unsigned control, unsigned rows, unsigned banks,
             Flag zero_if_missing)
{
    const Wave &wave = meet(offer);
    const unsigned lane = running->number;
    if (!(rows >> (lane / 16) & 1) || !(banks >> (lane / 4 % 4) & 1))
        return old;
    const Source source = dpp_source(lane, control);
    if (source && is_active(wave, *source))
        return wave.offers[*source];
    return zero_if_missing ? 0 : old;
}

uint64_t permlane(unsigned row_flip, uint64_t old, uint64_t offer, uint64_t selectors,
                  Flag fetch_idle, Flag zero_if_missing)
{
    const unsigned lane = running->number;
    const unsigned source = ((lane & ~15U) ^ row_flip) | (selectors >> 4 * (lane & 15) & 15);
    const uint64_t read = read_or_junk(offer, source);
    if (fetch_idle || is_active(*running->wave, source))
        return read;
    return zero_if_missing ? 0 : old;
}

const Launch &launch()
{
    return *running->wave->block->launch;
}

uint64_t lanes_below()
{
    return (1ULL << running->number) - 1;
}

} // namespace

#define PERMLANE(name, Value, row_flip)                                                            \
    Value name(Value old, Value value, uint32_t low, uint32_t high, Flag fetch, Flag zero)         \
    {                                                                                              \
        const uint64_t selectors = uint64_t{high} << 32 | low;                                     \
        return value_of<Value>(                                                                    \
            permlane(row_flip, bits_of(old), bits_of(value), selectors, fetch, zero));             \
    }

#define TYPED_MOVES(suffix, Value)                                                                 \
    Value amdgcn_readlane_##suffix(Value value, uint32_t lane)                                     \
    {                                                                                              \
        return value_of<Value>(read_or_junk(bits_of(value), lane % wave_width()));                 \
    }                                                                                              \
    Value amdgcn_readfirstlane_##suffix(Value value)                                               \
    {                                                                                              \
        return value_of<Value>(read_first(bits_of(value)));                                        \
    }                                                                                              \
    Value amdgcn_update_dpp_##suffix(Value old, Value value, uint32_t control, uint32_t rows,      \
                                     uint32_t banks, Flag zero)                                    \
    {                                                                                              \
        return value_of<Value>(dpp(bits_of(old), bits_of(value), control, rows, banks, zero));     \
    }                                                                                              \
    PERMLANE(amdgcn_permlane16_##suffix, Value, 0)                                                 \
    PERMLANE(amdgcn_permlanex16_##suffix, Value, 16)

#define INDICES(axis, number)                                                                      \
    uint32_t amdgcn_workitem_id_##axis()                                                           \
    {                                                                                              \
        return running->thread[number];                                                            \
    }                                                                                              \
    uint32_t amdgcn_workgroup_id_##axis()                                                          \
    {                                                                                              \
        return running->wave->block->index[number];                                                \
    }

extern "C" {

TYPED_MOVES(i1, uint8_t)
TYPED_MOVES(i8, uint8_t)
TYPED_MOVES(i16, uint16_t)
TYPED_MOVES(i32, uint32_t)
TYPED_MOVES(i64, uint64_t)
TYPED_MOVES(p0, uint64_t)
TYPED_MOVES(f16, _Float16)
TYPED_MOVES(f32, float)
TYPED_MOVES(f64, double)
INDICES(x, 0)
INDICES(y, 1)
INDICES(z, 2)

uint32_t amdgcn_wavefrontsize()
{
    return wave_width();
}

uint32_t amdgcn_mbcnt_lo(uint32_t mask, uint32_t base)
{
    return base + std::popcount(mask & lanes_below());
}

uint32_t amdgcn_mbcnt_hi(uint32_t mask, uint32_t base)
{
    return base + std::popcount(mask & lanes_below() >> 32);
}

uint32_t amdgcn_ballot_i32(Flag vote)
{
    return ballot(bool(vote));
}
uint64_t amdgcn_ballot_i64(Flag vote)
{
    return ballot(bool(vote));
}

uint32_t amdgcn_ds_bpermute(uint32_t address, uint32_t word)
{
    return read_or_zero(word, address / 4 % wave_width());
}

uint32_t amdgcn_ds_swizzle(uint32_t word, uint32_t pattern)
{
    return read_or_zero(word, swizzle_source(running->number, pattern));
}

// Each lane sends its word; of several for one lane, that of the highest sender arrives.
uint32_t amdgcn_ds_permute(uint32_t address, uint32_t word)
{
    const Wave &wave = meet(uint64_t{address / 4 % wave_width()} << 32 | word);
    uint32_t received = 0;
    for (unsigned lane = 0; lane < wave_width(); lane++)
        if (is_active(wave, lane) && wave.offers[lane] >> 32 == running->number)
            received = wave.offers[lane];
    return received;
}

void amdgcn_wave_barrier()
{
    meet();
}
void amdgcn_s_barrier()
{
    meet(0, Wait::block_barrier);
}
void amdgcn_s_sleep(uint32_t /*cycles*/)
{
    meet(0, Wait::other_waves);
}
void amdgcn_s_waitcnt(uint32_t /*counters*/) {}
void model_grid_sync()
{
    meet(0, Wait::grid_barrier);
}
int model_grid_is_valid()
{
    return launch().cooperative;
}

bool amdgcn_is_shared(const void *address)
{
    return is_shared(address);
}

bool amdgcn_is_private(const char *address)
{
    return address >= running->stack && address < running->stack + stack_bytes;
}

// The hidden kernel arguments of code object version 5, as far as ROCm's library reads them.
const void *amdgcn_implicitarg_ptr()
{
    alignas(16) static struct {
        Triple blocks;
        std::array<uint16_t, 3> threads;
        char zeros[102];
        uint32_t dynamic_shared;
    } hidden;
    hidden.blocks = launch().grid;
    std::copy(launch().block.begin(), launch().block.end(), hidden.threads.begin());
    hidden.dynamic_shared = launch().dynamic_shared;
    return &hidden;
}

// The start of HSA's kernel dispatch packet.
const void *amdgcn_dispatch_ptr()
{
    alignas(16) static struct {
        uint32_t header;
        std::array<uint16_t, 4> block_threads;
        Triple grid_threads;
        uint32_t private_size, shared_size;
    } packet;
    for (unsigned axis = 0; axis < 3; axis++) {
        packet.block_threads[axis] = launch().block[axis];
        packet.grid_threads[axis] = launch().block[axis] * launch().grid[axis];
    }
    packet.shared_size = launch().dynamic_shared;
    return &packet;
}

// Static shared memory is not counted in the packet either, so the difference is right.
uint32_t amdgcn_groupstaticsize()
{
    return 0;
}

// Time moves on with each look at it, so that a wait for a moment ends.
uint64_t model_clock()
{
    static uint64_t ticks;
    return ticks += 100;
}

uint64_t amdgcn_s_memtime()
{
    return model_clock();
}
uint64_t amdgcn_s_memrealtime()
{
    return model_clock();
}

[[noreturn]] void model_trap()
{
    stop("a thread trapped");
}
}
