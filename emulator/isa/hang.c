/* Tells a wave that can never leave its loop from one that only takes long.
 *
 * Now and then a wave is watched: its registers and stack are copied, and it runs on. If it comes
 * back to the same instruction with the same state and has changed no other memory, it will do so
 * for ever, unless another changes what it reads. Registers that steer nothing, such as a count of
 * the tries, may differ. */
#include "code.h"
#include "rows.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TRACE = 1024, OLD_AGE = 1 << 17, TRACED_VISITS = 4 };

struct Watch {
    Instruction *start;
    uint64_t steps, period;
    size_t stack_size; /* it follows the rows */
    unsigned visits;
    Instruction *trace[MAX_TRACE];
    uint32_t s[SCALAR_REGISTERS];
    Row v[];
};

typedef struct {
    bool s[SCALAR_REGISTERS], v[VECTOR_REGISTERS + 4];
} Registers;

static unsigned vector_register(const Launch *launch, unsigned n)
{
    return n < launch->vgprs ? n : FIRST_AGPR + n - launch->vgprs;
}

static size_t stack_size(const Wave *wave)
{
    return (size_t)wave->scratch_bytes * wave->lanes;
}

static void start_watch(Wave *wave)
{
    unsigned rows = wave->launch->vgprs + wave->launch->agprs;
    free(wave->watch);
    Watch *watch = wave->watch =
        allocate_aligned(sizeof(Watch) + rows * sizeof(Row) + stack_size(wave));
    watch->stack_size = stack_size(wave);
    if (wave->scratch)
        memcpy(watch->v + rows, wave->scratch, watch->stack_size);
    watch->start = wave->resume;
    watch->steps = 0;
    watch->visits = 0;
    memcpy(watch->s, wave->s, sizeof watch->s);
    for (unsigned n = 0; n < rows; n++)
        memcpy(watch->v[n], wave->v[vector_register(wave->launch, n)], sizeof(Row));
    wave->watched = true;
    wave->changed_memory = false;
    wave->polling = POLLS_NOTHING;
}

static void end_watch(Wave *wave)
{
    wave->watched = wave->stuck = false;
    wave->next_watch = wave->executed + 128 * wave->watch->steps + FIRST_WATCH;
}

/* `which` is NULL for all registers. */
static bool is_unchanged(const Wave *wave, const Registers *which)
{
    const Watch *watch = wave->watch;
    for (unsigned n = 0; n < SCALAR_REGISTERS; n++)
        if ((!which || which->s[n]) && watch->s[n] != wave->s[n])
            return false;
    for (unsigned n = 0; n < wave->launch->vgprs + wave->launch->agprs; n++) {
        unsigned reg = vector_register(wave->launch, n);
        if ((!which || which->v[reg]) && memcmp(watch->v[n], wave->v[reg], sizeof(Row)) != 0)
            return false;
    }
    const void *stack = watch->v + wave->launch->vgprs + wave->launch->agprs;
    return watch->stack_size == stack_size(wave) &&
           (!wave->scratch || memcmp(stack, wave->scratch, watch->stack_size) == 0);
}

static bool *flags_of(Registers *set, const Operand *operand)
{
    return operand->kind == VECTOR ? &set->v[operand->reg] : &set->s[operand->reg];
}

/* The text cannot be trusted for the size of a mask: comgr takes RDNA's for 32 lanes. */
static unsigned size_of(const Wave *wave, const Operand *operand)
{
    if (operand->kind != VECTOR && operand->kind != SCALAR)
        return 0;
    return operand->type == MASK && operand->reg != SCC ? wave->lanes / 32 : operand->count;
}

static void need(const Wave *wave, Registers *needed, const Operand *operand)
{
    memset(flags_of(needed, operand), true, size_of(wave, operand));
}

/* Says whether a result is needed. A scalar's earlier value then is not; a vector's may be. */
static bool supplies(const Wave *wave, Registers *needed, const Operand *result)
{
    unsigned size = size_of(wave, result);
    bool is_needed = memchr(flags_of(needed, result), true, size);
    if (result->kind == SCALAR)
        memset(flags_of(needed, result), false, size);
    return is_needed;
}

static void trace_vector(const Wave *wave, Registers *needed, const VectorForm *form)
{
    Operand carry = {.kind = form->carries ? SCALAR : ABSENT, .type = MASK, .reg = form->carry};
    bool carried = supplies(wave, needed, &carry), wanted[2];
    for (unsigned n = 0; n < form->parts; n++)
        wanted[n] = supplies(wave, needed, &form->part[n].result) || carried || form->writes_exec;
    for (unsigned n = 0; n < form->parts; n++)
        for (unsigned i = 0; wanted[n] && i < form->part[n].sources; i++)
            need(wave, needed, &form->part[n].source[i]);
}

static void trace_memory(const Wave *wave, Registers *needed, const MemoryForm *form)
{
    const Operand *inputs[] = {&form->address, &form->base, &form->resource, &form->data[0],
                               &form->data[1]};
    supplies(wave, needed, &form->result);
    for (size_t n = 0; n < COUNT(inputs); n++)
        need(wave, needed, inputs[n]);
}

/* Turns the registers that matter after an instruction into those that matter before it. */
static void trace_back(const Wave *wave, Registers *needed, const Instruction *instruction)
{
    bool wanted = instruction->effect == EFFECT_STEERS;
    if (instruction->effect == EFFECT_UNKNOWN)
        memset(needed, true, sizeof *needed);
    if (instruction->effect == EFFECT_VECTOR)
        trace_vector(wave, needed, &instruction->vector);
    if (instruction->effect == EFFECT_MEMORY)
        trace_memory(wave, needed, &instruction->memory);
    if (instruction->effect == EFFECT_COMPUTES) {
        wanted = supplies(wave, needed, instruction->operand);
        wanted |= instruction->writes_scc && needed->s[SCC];
        needed->s[SCC] &= !instruction->writes_scc;
    }
    for (unsigned n = instruction->effect == EFFECT_COMPUTES; wanted && n < MAX_OPERANDS; n++)
        need(wave, needed, &instruction->operand[n]);
    needed->s[SCC] |= wanted && instruction->reads_scc;
    needed->s[EXEC] = needed->s[EXEC + 1] = needed->s[M0] = needed->s[MODE] = true;
}

/* Finds the registers on which the path of the traced loop and its use of memory depend. */
static void find_steering(const Wave *wave, Registers *steering)
{
    const Watch *watch = wave->watch;
    *steering = (Registers){0};
    for (bool grew = true; grew;) {
        Registers needed = *steering;
        for (size_t n = watch->steps; n-- > 0;)
            trace_back(wave, &needed, watch->trace[n]);
        bool *known = (bool *)steering, *found = (bool *)&needed;
        grew = false;
        for (size_t n = 0; n < sizeof needed; n++) {
            grew |= found[n] && !known[n];
            known[n] |= found[n];
        }
    }
}

static bool has_come_full_circle(const Wave *wave)
{
    if (is_unchanged(wave, NULL))
        return true;
    Watch *watch = wave->watch;
    if (wave->executed < OLD_AGE || watch->steps > MAX_TRACE || watch->visits++ >= TRACED_VISITS)
        return false;
    Registers steering;
    find_steering(wave, &steering);
    return is_unchanged(wave, &steering);
}

void run_watched(Wave *wave, unsigned budget)
{
    if (!wave->watched)
        start_watch(wave);
    Watch *watch = wave->watch;
    for (bool paused = false; budget > 0 && !paused; budget--) {
        Instruction *instruction = wave->resume;
        if (watch->steps < MAX_TRACE)
            watch->trace[watch->steps] = instruction;
        watch->steps++;
        paused = !step(wave);
        /* An older wave is watched for longer, so that a loop of any length is found at last. */
        uint64_t limit = wave->stuck ? watch->period : 64 + wave->executed / 256;
        if (wave->changed_memory || watch->steps > limit) {
            end_watch(wave);
            return;
        }
        if (wave->resume == watch->start && wave->state != WAVE_ENDED &&
            has_come_full_circle(wave)) {
            wave->stuck = true;
            watch->period = watch->steps;
            watch->steps = 0;
            watch->visits = 0;
            return;
        }
    }
}
