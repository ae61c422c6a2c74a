/* Loads and stores. Those whose lanes share a window move whole rows; the rest, and all of a
 * watched wave, go lane by lane. */
#include "memory.h"
#include "rows.h"

#include <string.h>

enum { OCTET = 8 };
typedef uint32_t Octet __attribute__((vector_size(4 * OCTET), aligned(1)));

INLINE uint32_t word_at(const uint8_t *pointer)
{
    uint32_t word;
    memcpy(&word, pointer, sizeof word);
    return word;
}

/* Copies in one move where the GPU would: threads pass flags and values in 8 or 16 bytes, and
 * memcpy may split a copy or store twice. */
INLINE void move_once(void *to, const void *from, size_t bytes)
{
    typedef uint16_t Two __attribute__((aligned(1)));
    typedef uint32_t Four __attribute__((aligned(1)));
    typedef uint64_t Eight __attribute__((aligned(1)));
    typedef uint32_t Sixteen __attribute__((vector_size(16), aligned(1)));
    if (bytes == 16)
        *(volatile Sixteen *)to = *(const volatile Sixteen *)from;
    else if (bytes == 8)
        *(volatile Eight *)to = *(const volatile Eight *)from;
    else if (bytes == 4)
        *(volatile Four *)to = *(const volatile Four *)from;
    else if (bytes == 2)
        *(volatile Two *)to = *(const volatile Two *)from;
    else
        memcpy(to, from, bytes);
}

/* How the offsets of each eight lanes relate. */
typedef enum { SCATTERED, SAME, CONSECUTIVE } Pattern;

INLINE bool is_zero(Octet bits)
{
    typedef uint64_t Quartet __attribute__((vector_size(sizeof(Octet))));
    Quartet wide = (Quartet)bits;
    return !(wide[0] | wide[1] | wide[2] | wide[3]);
}

INLINE Pattern pattern_of(const uint32_t *offset, size_t count)
{
    const Octet steps = {0, 4, 8, 12, 16, 20, 24, 28};
    Octet unequal = {0}, irregular = {0};
    for (size_t lane = 0; lane < count; lane += OCTET) {
        Octet distance = *(const Octet *)&offset[lane] - offset[lane];
        unequal |= distance;
        irregular |= distance ^ steps;
    }
    if (offset[1] == offset[0])
        return is_zero(unequal) ? SAME : SCATTERED;
    return is_zero(irregular) ? CONSECUTIVE : SCATTERED;
}

/* With a constant `words`, this copies each lane in one move and transposes in vectors. */
INLINE void gather_wide(Row *to, const uint8_t *base, const uint32_t *offset, size_t count,
                        size_t words, Pattern pattern)
{
    uint32_t together[4 * MAX_LANES];
    if (pattern == SAME) {
        for (size_t lane = 0; lane < count; lane += OCTET) {
            move_once(together, base + offset[lane], 4 * words);
            for (size_t n = 0; n < words; n++)
                *(Octet *)&to[n][lane] = (Octet){0} + together[n];
        }
        return;
    }
    for (size_t lane = 0; lane < count; lane++)
        move_once(&together[words * lane], base + offset[lane], 4 * words);
    ALL_LANES for (size_t n = 0; n < words; n++) to[n][lane] = together[words * lane + n];
}

INLINE void gather(Row *to, const uint8_t *base, const uint32_t *offset, size_t count,
                   unsigned words, Pattern pattern)
{
    if (words == 4) {
        gather_wide(to, base, offset, count, 4, pattern);
        return;
    }
    if (words == 2) {
        gather_wide(to, base, offset, count, 2, pattern);
        return;
    }
    for (unsigned n = 0; n < words; n++, base += 4) {
        uint32_t *row = to[n];
        if (pattern == SAME)
            for (size_t lane = 0; lane < count; lane += OCTET)
                *(Octet *)&row[lane] = (Octet){0} + word_at(base + offset[lane]);
        else if (pattern == CONSECUTIVE)
            for (size_t lane = 0; lane < count; lane += OCTET)
                *(Octet *)&row[lane] = *(const Octet *)(base + offset[lane]);
        else
            ALL_LANES row[lane] = word_at(base + offset[lane]);
    }
}

INLINE void gather_narrow(uint32_t *row, const Window *window, size_t count, unsigned bytes)
{
    typedef uint16_t Unaligned __attribute__((aligned(1)));
    if (bytes == 1)
        ALL_LANES row[lane] = window->base[window->offset[lane]];
    else
        ALL_LANES row[lane] = *(const Unaligned *)(window->base + window->offset[lane]);
}

/* Extends bytes and shorts, and puts them in the half that a d16 load names. */
INLINE void widen(uint32_t *row, const Wave *wave, const MemoryForm *form)
{
    const size_t count = wave->lanes & ~31U;
    const Operand *result = &form->result;
    const uint32_t *old = wave->v[result->reg];
    uint32_t top = form->is_signed ? 1U << (8 * form->bytes - 1) : 0, shift = result->shift;
    uint32_t field = result->width ? 0xffff : UINT32_MAX;
    uint32_t kept = result->keeps_rest ? ~(field << shift) : 0;
    ALL_LANES row[lane] = (((row[lane] ^ top) - top) & field) << shift | (old[lane] & kept);
}

/* Calls for each word, since a buffer checks them singly. */
static void load_lanes(Wave *wave, const Instruction *instruction, Row *to)
{
    const MemoryForm *form = &instruction->memory;
    unsigned step = form->space == BUFFER ? LEAST(form->bytes, 4) : form->bytes;
    each_lane (lane, active_lanes(wave)) {
        uint32_t words[4] = {0};
        for (unsigned piece = 0; piece < form->pieces; piece++) {
            for (unsigned at = 0; at < form->bytes; at += step) {
                Place place =
                    locate(wave, instruction, lane, READS, form->offset[piece] + at, step);
                if (place.pointer)
                    move_once((uint8_t *)words + piece * form->bytes + at, place.pointer, step);
            }
        }
        for (unsigned n = 0; n < 4; n++)
            to[n][lane] = words[n];
    }
}

/* ds_read2 may name its higher offset first, and then has no span. */
INLINE uint32_t span_of(const MemoryForm *form)
{
    if (form->pieces == 1)
        return form->bytes;
    return form->offset[1] < form->offset[0]
               ? UINT32_MAX
               : (uint32_t)form->offset[1] - form->offset[0] + form->bytes;
}

VECTORISED Instruction *run_load(Wave *wave, Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    const size_t count = wave->lanes & ~31U;
    uint64_t active = active_lanes(wave);
    Row loaded[4], *result = &wave->v[form->result.reg];
    Window window;
    if (!find_window(wave, form, READS, span_of(form), &window)) {
        load_lanes(wave, instruction, loaded);
        window.lanes = active;
    } else if (form->bytes < 4) {
        gather_narrow(loaded[0], &window, count, form->bytes);
    } else {
        bool whole = window.lanes == wave->all_lanes;
        unsigned words = form->bytes / 4;
        Pattern pattern = pattern_of(window.offset, count);
        for (unsigned piece = 0; piece < form->pieces; piece++)
            gather((whole ? result : loaded) + piece * words,
                   window.base + (form->offset[piece] - form->offset[0]), window.offset, count,
                   words, pattern);
        if (whole)
            return instruction->next;
    }
    each_lane (lane, active & ~window.lanes)
        for (unsigned n = 0; n < 4; n++)
            loaded[n][lane] = 0;
    if (form->bytes < 4)
        widen(loaded[0], wave, form);
    for (unsigned n = 0; n < form->result.count; n++)
        blend_row(result[n], loaded[n], active, count);
    return instruction->next;
}

static void write_bytes(Wave *wave, uint8_t *to, const void *from, unsigned bytes)
{
    wave->changed_memory |= memcmp(to, from, bytes) != 0;
    move_once(to, from, bytes);
}

static void store_lanes(Wave *wave, const Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    unsigned step = form->space == BUFFER ? LEAST(form->bytes, 4) : form->bytes;
    each_lane (lane, active_lanes(wave)) {
        for (unsigned piece = 0; piece < form->pieces; piece++) {
            const Operand *data = &form->data[piece];
            uint32_t words[4];
            for (unsigned n = 0; n < data->count; n++)
                words[n] = wave->v[data->reg + n][lane] >> data->shift;
            for (unsigned at = 0; at < form->bytes; at += step) {
                Place place =
                    locate(wave, instruction, lane, WRITES, form->offset[piece] + at, step);
                if (place.on_stack)
                    move_once(place.pointer, (uint8_t *)words + at, step);
                else if (place.pointer)
                    write_bytes(wave, place.pointer, (uint8_t *)words + at, step);
            }
        }
    }
}

/* `bytes` is to be a constant. */
INLINE void scatter(const Window *window, uint8_t *base, const Row *rows, size_t count,
                    unsigned shift, unsigned bytes)
{
    const size_t words = (bytes + 3) / 4;
    uint32_t together[4 * MAX_LANES];
    ALL_LANES for (size_t n = 0; n < words; n++) together[words * lane + n] =
        rows[n][lane] >> shift;
    each_lane (lane, window->lanes)
        move_once(base + window->offset[lane], &together[words * lane], bytes);
}

VECTORISED Instruction *run_store(Wave *wave, Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    const size_t count = wave->lanes & ~31U;
    Window window;
    if (!find_window(wave, form, WRITES, span_of(form), &window)) {
        store_lanes(wave, instruction);
        return instruction->next;
    }
    bool in_rows = form->bytes == 4 && window.lanes == wave->all_lanes &&
                   pattern_of(window.offset, count) == CONSECUTIVE;
    for (unsigned piece = 0; piece < form->pieces; piece++) {
        uint8_t *base = window.base + (form->offset[piece] - form->offset[0]);
        const Row *rows = (const Row *)&wave->v[form->data[piece].reg];
        if (in_rows)
            for (size_t lane = 0; lane < count; lane += OCTET)
                *(Octet *)(base + window.offset[lane]) = *(const Octet *)&rows[0][lane];
        else if (form->bytes == 4)
            scatter(&window, base, rows, count, 0, 4);
        else if (form->bytes == 8)
            scatter(&window, base, rows, count, 0, 8);
        else if (form->bytes == 16)
            scatter(&window, base, rows, count, 0, 16);
        else if (form->bytes == 12)
            scatter(&window, base, rows, count, 0, 12);
        else if (form->bytes == 2)
            scatter(&window, base, rows, count, form->data->shift, 2);
        else
            scatter(&window, base, rows, count, form->data->shift, 1);
    }
    return instruction->next;
}

/* Each lane's word goes to its place after M0. */
Instruction *run_load_to_lds(Wave *wave, Instruction *instruction)
{
    Row loaded[4] = {{0}};
    load_lanes(wave, instruction, loaded);
    if (instruction->memory.bytes < 4)
        widen(loaded[0], wave, &instruction->memory);
    each_lane (lane, active_lanes(wave)) {
        uint32_t start = (wave->s[M0] & 0xffff) + instruction->memory.offset[0] + 4 * lane;
        if (start + UINT64_C(4) > wave->lds_bytes)
            halt(wave, instruction, (int)lane, RUN_FAULTED,
                 "a write of 4 bytes at byte %u of %u bytes of shared memory (LDS)", start,
                 wave->lds_bytes);
        write_bytes(wave, wave->lds + start, &loaded[0][lane], 4);
    }
    return instruction->next;
}

static uint64_t scalar_offset(const Wave *wave, const MemoryForm *form)
{
    return (form->address.kind == CONSTANT ? form->address.value : wave->s[form->address.reg]) +
           form->offset[0];
}

Instruction *run_scalar_load(Wave *wave, Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    uint64_t offset = scalar_offset(wave, form), base = scalar64(wave, &form->base);
    uint64_t bytes = form->bytes;
    uint32_t words[16];
    if (form->space == BUFFER) {
        Buffer buffer = buffer_at(wave, &form->base);
        uint64_t size = (uint64_t)buffer.records * MOST(buffer.stride, 1);
        base = buffer.base;
        bytes = offset < size ? LEAST(bytes, size - offset) : 0;
    }
    memset(words, 0, sizeof words);
    if (bytes) {
        /* The compiler widens scalar loads past the end of an object, so only the start counts. */
        uint64_t address = (base + offset) & -(uint64_t)LEAST(form->bytes, 4);
        const Region *region = reach(wave, instruction, -1, READS, address, 1);
        memcpy(words, (const void *)address, LEAST(bytes, region->start + region->size - address));
    }
    if (form->is_signed)
        words[0] = sign_extend(words[0], 8 * form->bytes);
    memcpy(&wave->s[form->result.reg], words, form->result.count * sizeof *words);
    return instruction->next;
}

Instruction *run_scalar_store(Wave *wave, Instruction *instruction)
{
    const MemoryForm *form = &instruction->memory;
    uint64_t address = (scalar64(wave, &form->base) + scalar_offset(wave, form)) & ~UINT64_C(3);
    reach(wave, instruction, -1, WRITES, address, form->bytes);
    write_bytes(wave, (uint8_t *)address, &wave->s[form->data->reg], form->bytes);
    return instruction->next;
}
