#include "memory.h"
#include "rows.h"

#include <inttypes.h>

static const char *const verbs[] = {"a read", "a write", "an atomic"};

/* Returns NULL unless the GPU may touch `address`; `refusal` and `other` then say why not. */
static const Region *look_up(Wave *wave, uint64_t address, Reach *refusal, Region *other)
{
    Worker *worker = wave->worker;
    for (const Region *region = worker->regions; region < worker->regions + CACHED_REGIONS;
         region++)
        if (address - region->start < region->size)
            return region;
    *refusal = machine_settings.find_region(wave->launch->dispatch->device, address, other);
    if (*refusal != REACH_OK)
        return NULL;
    Region *slot = &worker->regions[worker->next_region++ % CACHED_REGIONS];
    *slot = *other;
    return slot;
}

static void explain(char *out, size_t size, uint64_t address, Reach refusal, const Region *region)
{
    enum { NEAR = 1 << 16 };
    uint64_t end = region->start + region->size;
    if (refusal == REACH_FREED)
        snprintf(out, size, "in an allocation of %" PRIu64 " bytes that was freed", region->size);
    else if (refusal == REACH_DENIED)
        snprintf(out, size, "in memory that this GPU has not been given access to");
    else if (address < NEAR)
        snprintf(out, size, "through a null pointer");
    else if (address >> 32 == GARBAGE)
        snprintf(out, size, "through a pointer that was never set");
    else if (region->size && address < region->start && region->start - address < NEAR)
        snprintf(out, size, "%" PRIu64 " bytes before an allocation of %" PRIu64 " bytes",
                 region->start - address, region->size);
    else if (region->size && address >= region->start && address < end + NEAR)
        snprintf(out, size, "at byte %" PRIu64 " of an allocation of %" PRIu64 " bytes",
                 address - region->start, region->size);
    else
        snprintf(out, size, "which is neither device memory nor pinned or managed host memory");
}

const Region *reach(Wave *wave, const Instruction *instruction, int lane, Access access,
                    uint64_t address, unsigned bytes)
{
    Reach refusal = REACH_OK;
    Region other = {0};
    const Region *region = look_up(wave, address, &refusal, &other);
    /* Mappings of virtual memory may follow each other without a gap. */
    if (region && address + bytes - region->start > region->size) {
        Region first = *region;
        region = look_up(wave, first.start + first.size, &refusal, &other);
        if (!region) {
            other = first;
            refusal = REACH_NOTHING;
        }
    }
    if (!region || (access != READS && region->read_only)) {
        char why[128] = "in memory that is read-only";
        if (!region)
            explain(why, sizeof why, address, refusal, &other);
        halt(wave, instruction, lane, RUN_FAULTED, "%s of %u bytes at %#" PRIx64 ", %s",
             verbs[access], bytes, address, why);
    }
    wave->polling = MOST(wave->polling, region->kind >= MEMORY_HOST ? POLLS_HOST : POLLS_DEVICE);
    return region;
}

Buffer buffer_at(const Wave *wave, const Operand *resource)
{
    const uint32_t *words = &wave->s[resource->reg];
    return (Buffer){.base = scalar_pair(wave, resource->reg) & low_bits(48),
                    .stride = words[1] >> 16 & 0x3fff,
                    .records = words[2],
                    .is_stack = words[3] >> 23 & 1,
                    .is_swizzled = words[1] >> 31};
}

/* What all lanes add to their addresses. On CDNA 2 the stack is a buffer, whose scalar offset
 * counts the bytes of a whole wavefront. */
INLINE uint64_t common_part(const Wave *wave, const MemoryForm *form, Space *space)
{
    *space = form->space;
    if (form->space != BUFFER)
        return form->base.count == 2 ? scalar64(wave, &form->base) : scalar32(wave, &form->base);
    Buffer buffer = buffer_at(wave, &form->resource);
    uint64_t start = buffer.base + scalar32(wave, &form->base);
    if (!buffer.is_stack)
        return start;
    *space = SCRATCH;
    return (uint64_t)((int32_t)start / (int32_t)wave->lanes);
}

static uint64_t lane_part(const Wave *wave, const MemoryForm *form, unsigned lane)
{
    if (form->address.kind != VECTOR)
        return form->adds_lane ? 4 * lane : 0;
    const uint32_t *row = wave->v[form->address.reg];
    return form->address.count == 2 ? WORD_PAIR(row) : row[lane];
}

/* A buffer checks its own range. Returns false outside it. */
static bool buffer_offset(Wave *wave, const Instruction *instruction, unsigned lane, int32_t offset,
                          unsigned bytes, uint64_t *found)
{
    const MemoryForm *form = &instruction->memory;
    Buffer buffer = buffer_at(wave, &form->resource);
    if (buffer.is_swizzled)
        halt(wave, instruction, -1, RUN_UNMODELLED, "swizzled buffers are not modelled");
    uint64_t given = lane_part(wave, form, lane);
    uint32_t index = form->has_index ? given : 0;
    uint64_t within = (form->has_index ? given >> 32 : given) + offset;
    *found = (uint64_t)index * buffer.stride + within;
    uint64_t end = within + scalar32(wave, &form->base) + bytes;
    return buffer.stride ? index < buffer.records : end <= buffer.records;
}

Place locate(Wave *wave, const Instruction *instruction, unsigned lane, Access access,
             int32_t offset, unsigned bytes)
{
    const MemoryForm *form = &instruction->memory;
    Space space;
    uint64_t common = common_part(wave, form, &space);
    uint64_t address = lane_part(wave, form, lane) + offset;
    if (space == BUFFER && !buffer_offset(wave, instruction, lane, offset, bytes, &address))
        return (Place){0};
    address += common;
    if (space == FLAT && address >> 32 == SHARED_APERTURE)
        space = LDS;
    if (space == FLAT && address >> 32 == PRIVATE_APERTURE)
        space = SCRATCH;
    if (space != LDS && space != SCRATCH)
        return (Place){.pointer = (uint8_t *)address,
                       .region = reach(wave, instruction, (int)lane, access, address, bytes)};
    /* The hardware reads zeros outside LDS, and AMD's matrix libraries clear registers that way,
     * always from this address. */
    if (space == LDS && access == READS && (uint32_t)address >> 16 == 0xf0)
        return (Place){0};
    uint32_t start = address, size = space == LDS ? wave->lds_bytes : wave->launch->stack_bytes;
    if ((uint64_t)start + bytes > size)
        halt(wave, instruction, (int)lane, RUN_FAULTED,
             "%s of %u bytes at byte %d of %u bytes of %s", verbs[access], bytes, (int32_t)start,
             size, space == LDS ? "shared memory (LDS)" : "stack");
    if (space == LDS)
        return (Place){.pointer = wave->lds + start};
    if (start + bytes > wave->scratch_bytes)
        grow_stack(wave, start + bytes);
    return (Place){wave->scratch + (size_t)lane * wave->scratch_bytes + start, .on_stack = true};
}

static const Row zero_row;

/* Sets the offsets from `origin`, and says whether all active ones are at most `limit`. Addresses
 * without a high half wrap at 32 bits. */
INLINE bool fit(Window *window, const uint32_t *low, const uint32_t *high, uint64_t origin,
                uint32_t limit, const Wave *wave)
{
    const size_t count = wave->lanes & ~31U;
    uint32_t *offset = window->offset, origin_low = origin, origin_high = origin >> 32;
    uint32_t largest = 0, beyond = 0;
    Row low_copy, high_copy;
    if (window->lanes != wave->all_lanes) {
        unsigned first = trailing_zeros(window->lanes);
        fill_row(low_copy, low[first], count);
        blend_row(low_copy, low, window->lanes, count);
        low = low_copy;
        if (high) {
            fill_row(high_copy, high[first], count);
            blend_row(high_copy, high, window->lanes, count);
            high = high_copy;
        }
    }
    ALL_LANES
    {
        offset[lane] = low[lane] - origin_low;
        largest = MOST(largest, offset[lane]);
        if (high)
            beyond |= high[lane] - origin_high - (low[lane] < origin_low);
    }
    return largest <= limit && !beyond;
}

/* Takes out the lanes that a buffer's range leaves out, unless one lies across its end. */
static bool trim_to_buffer(const Wave *wave, const MemoryForm *form, const uint32_t *low,
                           uint32_t span, Window *window)
{
    Buffer buffer = buffer_at(wave, &form->resource);
    if (buffer.stride || buffer.is_swizzled || form->has_index)
        return false;
    each_lane (lane, window->lanes) {
        uint64_t start = (uint64_t)low[lane] + form->offset[0] + scalar32(wave, &form->base);
        if (start + span <= buffer.records)
            continue;
        if (start < buffer.records)
            return false;
        window->lanes &= ~(UINT64_C(1) << lane);
    }
    return window->lanes;
}

VECTORISED bool find_window(Wave *wave, const MemoryForm *form, Access access, uint32_t span,
                            Window *window)
{
    window->lanes = active_lanes(wave);
    if (!window->lanes || wave->watched || form->adds_lane)
        return false;
    Space space;
    uint64_t common = common_part(wave, form, &space) + form->offset[0];
    const uint32_t *low = form->address.kind == VECTOR ? wave->v[form->address.reg] : zero_row;
    if (space == LDS) {
        window->base = wave->lds;
        return span <= wave->lds_bytes &&
               fit(window, low, NULL, -common, wave->lds_bytes - span, wave);
    }
    if (space == BUFFER && !trim_to_buffer(wave, form, low, span, window))
        return false;
    const uint32_t *high = form->address.count == 2 ? low + MAX_LANES : zero_row;
    uint64_t first = common + lane_part(wave, form, trailing_zeros(window->lanes));
    uint64_t start = first >> 32 << 32, size = wave->scratch_bytes;
    bool on_stack = space == SCRATCH || (space == FLAT && first >> 32 == PRIVATE_APERTURE);
    if (on_stack) {
        window->base = wave->scratch;
    } else if (space == FLAT && first >> 32 == SHARED_APERTURE) {
        window->base = wave->lds;
        size = wave->lds_bytes;
    } else {
        Reach refusal;
        Region other;
        const Region *region = look_up(wave, first, &refusal, &other);
        if (!region || (access != READS && region->read_only))
            return false;
        start = first - LEAST(first - region->start, INT32_MAX);
        size = LEAST(region->start + region->size - start, UINT32_MAX);
        window->base = (uint8_t *)start;
    }
    if (span > size || !fit(window, low, high, start - common, size - span, wave))
        return false;
    const size_t count = on_stack ? wave->lanes & ~31U : 0;
    ALL_LANES window->offset[lane] += (uint32_t)lane * (uint32_t)size;
    return true;
}
