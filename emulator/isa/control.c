/* Branches, calls, barriers, traps, clocks and the hardware's own registers. */
#include "code.h"
#include "text.h"

#include <string.h>
#include <time.h>

static Instruction *nothing(Wave *wave, Instruction *instruction)
{
    (void)wave;
    return instruction->next;
}

/* Caches are not modelled, but other threads must see this one's stores in order. */
static Instruction *fence(Wave *wave, Instruction *instruction)
{
    atomic_thread_fence(memory_order_seq_cst);
    return nothing(wave, instruction);
}

#define BRANCH(name, condition)                                                                    \
    static Instruction *name(Wave *wave, Instruction *instruction)                                 \
    {                                                                                              \
        return (condition) ? instruction->target : nothing(wave, instruction);                     \
    }
BRANCH(branch, true)
BRANCH(branch_scc0, !wave->s[SCC])
BRANCH(branch_scc1, wave->s[SCC])
BRANCH(branch_vccz, !lane_mask(wave, VCC))
BRANCH(branch_vccnz, lane_mask(wave, VCC))
BRANCH(branch_execz, !active_lanes(wave))
BRANCH(branch_execnz, active_lanes(wave))

static void set_result(Wave *wave, const Instruction *instruction, uint64_t value)
{
    const Operand *result = instruction->operand;
    memcpy(&wave->s[result->reg], &value, result->count * sizeof *wave->s);
}

static Instruction *get_pc(Wave *wave, Instruction *instruction)
{
    set_result(wave, instruction, instruction->next->address);
    return instruction->next;
}

static Instruction *jump_to(Wave *wave, Instruction *instruction, uint64_t address)
{
    Instruction *target = instruction_at(instruction->code, address);
    if (!target)
        halt(wave, instruction, -1, RUN_FAULTED,
             "a call or return to %#llx, where there is no code", (unsigned long long)address);
    return target;
}

static Instruction *set_pc(Wave *wave, Instruction *instruction)
{
    return jump_to(wave, instruction, scalar64(wave, &instruction->operand[0]));
}

static Instruction *swap_pc(Wave *wave, Instruction *instruction)
{
    Instruction *target = jump_to(wave, instruction, scalar64(wave, &instruction->operand[1]));
    get_pc(wave, instruction);
    return target;
}

static Instruction *call(Wave *wave, Instruction *instruction)
{
    get_pc(wave, instruction);
    return instruction->target;
}

static Instruction *end(Wave *wave, Instruction *instruction)
{
    wave_end(wave);
    return pause_before(wave, instruction);
}

static Instruction *doze(Wave *wave, Instruction *instruction)
{
    wave->dozing = true;
    return pause_before(wave, instruction->next);
}

static Instruction *trap(Wave *wave, Instruction *instruction)
{
    enum { DEBUG_TRAP = 3 };
    if (instruction->immediate != DEBUG_TRAP)
        halt(wave, instruction, -1, RUN_TRAPPED, "a trap");
    return instruction->next;
}

static Instruction *signal_barrier(Wave *wave, Instruction *instruction)
{
    bool first = barrier_arrive(wave);
    if (instruction->writes_scc)
        wave->s[SCC] = first;
    return instruction->next;
}

static Instruction *await_barrier(Wave *wave, Instruction *instruction)
{
    if (wave->barrier_round != wave->group->barrier_round)
        return instruction->next;
    wave->state = WAVE_AT_BARRIER;
    return pause_before(wave, instruction->next);
}

static Instruction *barrier(Wave *wave, Instruction *instruction)
{
    barrier_arrive(wave);
    return await_barrier(wave, instruction);
}

/* The global wave sync of a cooperative launch. The operand is how many others are awaited. */
static Instruction *grid_barrier(Wave *wave, Instruction *instruction)
{
    atomic_uint_least64_t *state = &wave->worker->launch->grid_barrier;
    uint64_t seen = *state;
    if (!wave->grid_round && active_lanes(wave)) {
        uint32_t others = wave->v[instruction->operand->reg][trailing_zeros(active_lanes(wave))];
        uint64_t next;
        do
            next = (uint32_t)seen == others ? (seen | UINT32_MAX) + 1 : seen + 1;
        while (!atomic_compare_exchange_weak(state, &seen, next));
        wave->grid_round = (seen >> 32) + 1;
        wave->changed_memory = true;
    }
    if (*state >> 32 < wave->grid_round) {
        wave->dozing = true;
        return pause_before(wave, instruction);
    }
    wave->grid_round = 0;
    return instruction->next;
}

uint64_t clock_at(unsigned megahertz)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * megahertz * 1000000 + (uint64_t)now.tv_nsec * megahertz / 1000;
}

/* To a watched wave, time is memory that changes: a loop that waits for it will end. */
static Instruction *read_real_time(Wave *wave, Instruction *instruction)
{
    set_result(wave, instruction, clock_at(100));
    wave->changed_memory = true;
    return instruction->next;
}

static uint64_t cycles(Wave *wave)
{
    wave->changed_memory = true;
    return clock_at(wave->launch->target->clock_mhz);
}

static Instruction *read_cycles(Wave *wave, Instruction *instruction)
{
    set_result(wave, instruction, cycles(wave));
    return instruction->next;
}

static Instruction *send_message(Wave *wave, Instruction *instruction)
{
    enum { INTERRUPT = 1 };
    if (instruction->immediate == INTERRUPT && machine_settings.interrupt)
        machine_settings.interrupt();
    return nothing(wave, instruction);
}

enum {
    HW_MODE = 1,
    HW_ID = 4,
    HW_APERTURES = 15,
    HW_DIE = 20,
    HW_ID1 = 23,
    HW_CYCLES = 29,
    HW_CYCLES_HIGH = 30
};

/* Groups are dealt out to dies, then to shader engines, then to compute units. */
static uint32_t hardware_id(const Wave *wave)
{
    const Target *target = wave->launch->target;
    unsigned place = wave->group->number % target->compute_units / target->dies;
    unsigned engines = target->shader_engines / target->dies;
    unsigned engine = place % engines, unit = place / engines;
    unsigned simd = wave->number % 4, slot = wave->number / 4;
    if (target->generation <= CDNA3)
        return slot | simd << 4 | unit << 8 | engine << 13;
    return slot | simd << 8 | unit / 4 << 10 | unit / 2 % 2 << 16 | engine << 18;
}

static uint32_t hardware_register(Wave *wave, const Instruction *instruction, unsigned id)
{
    Generation generation = wave->launch->target->generation;
    if (id == HW_MODE)
        return wave->s[MODE];
    if (id == (generation <= CDNA3 ? HW_ID : HW_ID1))
        return hardware_id(wave);
    if (id == HW_APERTURES && generation != RDNA4)
        return SHARED_APERTURE | PRIVATE_APERTURE >> 16;
    if (id == HW_DIE && generation == CDNA3)
        return wave->group->number % wave->launch->target->dies;
    if (id == HW_CYCLES && generation >= RDNA3)
        return cycles(wave) & low_bits(generation == RDNA3 ? 20 : 32);
    if (id == HW_CYCLES_HIGH && generation == RDNA4)
        return cycles(wave) >> 32;
    halt(wave, instruction, -1, RUN_UNMODELLED, "hardware register %u is not modelled", id);
}

/* The immediate names a register, the first bit and the number of bits. */
static Instruction *get_register(Wave *wave, Instruction *instruction)
{
    uint32_t field = instruction->immediate;
    uint32_t value = hardware_register(wave, instruction, field & 63);
    set_result(wave, instruction, value >> (field >> 6 & 31) & low_bits((field >> 11) + 1));
    return instruction->next;
}

static void set_mode_bits(Wave *wave, unsigned first, unsigned count, uint32_t value)
{
    uint32_t mask = low_bits(count) << first;
    set_mode(wave, (wave->s[MODE] & ~mask) | (value << first & mask));
}

static Instruction *set_register(Wave *wave, Instruction *instruction)
{
    uint32_t field = instruction->immediate;
    if ((field & 63) != HW_MODE)
        halt(wave, instruction, -1, RUN_UNMODELLED, "setting hardware register %u is not modelled",
             field & 63);
    set_mode_bits(wave, field >> 6 & 31, (field >> 11) + 1, scalar32(wave, instruction->operand));
    return instruction->next;
}

static Instruction *set_rounding(Wave *wave, Instruction *instruction)
{
    set_mode_bits(wave, MODE_ROUND_SINGLE, 4, instruction->immediate);
    return instruction->next;
}

static Instruction *set_denormals(Wave *wave, Instruction *instruction)
{
    set_mode_bits(wave, MODE_DENORMAL_SINGLE, 4, instruction->immediate);
    return instruction->next;
}

static Instruction *set_index(Wave *wave, Instruction *instruction)
{
    wave->s[M0] = (wave->s[M0] & ~0xffU) | (scalar32(wave, instruction->operand) & 0xff);
    return instruction->next;
}

static Instruction *start_indexing(Wave *wave, Instruction *instruction)
{
    wave->s[M0] = (wave->s[M0] & ~0xf000U) | (instruction->immediate & 0xf00) << 4;
    set_mode(wave, wave->s[MODE] | MODE_INDEXING);
    return set_index(wave, instruction);
}

static Instruction *stop_indexing(Wave *wave, Instruction *instruction)
{
    set_mode(wave, wave->s[MODE] & ~MODE_INDEXING);
    return instruction->next;
}

static const struct {
    const char *names;
    Action *run;
    Effect effect;
} rows[] = {
    {"s_nop v_nop ds_nop s_clause s_delay_alu s_setprio s_wakeup s_version s_ttracedata "
     "s_ttracedata_imm s_incperflevel s_decperflevel s_set_inst_prefetch_distance s_icache_inv "
     "s_prefetch_inst s_prefetch_inst_pc_rel s_prefetch_data s_prefetch_data_pc_rel "
     "s_buffer_prefetch_data s_atc_probe s_atc_probe_buffer v_pipeflush v_clrexcp ds_gws_init "
     "s_dcache_inv s_dcache_inv_vol s_gl1_inv s_cbranch_cdbgsys s_cbranch_cdbguser "
     "s_cbranch_cdbgsys_or_user s_cbranch_cdbgsys_and_user",
     nothing, EFFECT_NONE},
    {"s_dcache_wb s_dcache_wb_vol buffer_wbl2 buffer_inv buffer_invl2 buffer_wbinvl1 "
     "buffer_wbinvl1_vol buffer_gl0_inv buffer_gl1_inv global_inv global_wb global_wbinv",
     fence, EFFECT_NONE},
    {"s_branch", branch, EFFECT_NONE},
    {"s_cbranch_scc0", branch_scc0, EFFECT_STEERS},
    {"s_cbranch_scc1", branch_scc1, EFFECT_STEERS},
    {"s_cbranch_vccz", branch_vccz, EFFECT_STEERS},
    {"s_cbranch_vccnz", branch_vccnz, EFFECT_STEERS},
    {"s_cbranch_execz", branch_execz, EFFECT_STEERS},
    {"s_cbranch_execnz", branch_execnz, EFFECT_STEERS},
    {"s_getpc_b64", get_pc, EFFECT_NONE},
    {"s_setpc_b64", set_pc, EFFECT_STEERS},
    {"s_swappc_b64", swap_pc, EFFECT_STEERS},
    {"s_call_b64", call, EFFECT_NONE},
    {"s_endpgm", end, EFFECT_NONE},
    {"s_sleep s_sleep_var", doze, EFFECT_NONE},
    {"s_trap", trap, EFFECT_NONE},
    {"s_barrier", barrier, EFFECT_NONE},
    {"s_barrier_signal s_barrier_signal_isfirst", signal_barrier, EFFECT_NONE},
    {"s_barrier_wait", await_barrier, EFFECT_NONE},
    {"ds_gws_barrier", grid_barrier, EFFECT_STEERS},
    {"s_memrealtime s_sendmsg_rtn_b32 s_sendmsg_rtn_b64", read_real_time, EFFECT_UNKNOWN},
    {"s_memtime", read_cycles, EFFECT_UNKNOWN},
    {"s_sendmsg", send_message, EFFECT_NONE},
    {"s_getreg_b32", get_register, EFFECT_UNKNOWN},
    {"s_setreg_b32 s_setreg_imm32_b32", set_register, EFFECT_STEERS},
    {"s_round_mode", set_rounding, EFFECT_NONE},
    {"s_denorm_mode", set_denormals, EFFECT_NONE},
    {"s_set_gpr_idx_idx", set_index, EFFECT_UNKNOWN},
    {"s_set_gpr_idx_on", start_indexing, EFFECT_UNKNOWN},
    {"s_set_gpr_idx_off", stop_indexing, EFFECT_NONE},
};

/* Only the workgroup's own barrier, and only the message that asks the time. */
static bool is_modelled(const Text *text, const Instruction *instruction)
{
    enum { GET_REAL_TIME = 0x83 };
    if (starts_with(text->name, "s_sendmsg_rtn"))
        return (instruction->immediate & 0xff) == GET_REAL_TIME;
    if (starts_with(text->name, "s_barrier_"))
        return (uint16_t)instruction->operand->value == UINT16_MAX;
    return true;
}

static bool find_target(const Text *text, Instruction *instruction)
{
    uint64_t address = instruction->address + 4 + 4 * sign_extend(instruction->immediate, 16);
    instruction->target = instruction_at(instruction->code, address);
    instruction->reads_scc = strstr(text->name, "_scc");
    if (strstr(text->name, "_vcc"))
        instruction->operand[0] = (Operand){.kind = SCALAR, .reg = VCC, .count = 2};
    return instruction->target;
}

Action *prepare_control(Text *text, Instruction *instruction)
{
    /* Memory answers at once, so there is nothing to wait for. */
    const char *name = starts_with(text->name, "s_wait") ? "s_nop" : text->name;
    size_t n = 0;
    while (n < COUNT(rows) && !is_among(name, rows[n].names))
        n++;
    if (n == COUNT(rows))
        return NULL;
    /* The immediate is taken from the encoding: its spelling varies with LLVM's version. */
    instruction->immediate = text->words[0] & 0xffff;
    text->modifiers = 0;
    for (unsigned i = 0; i < text->arguments; i++)
        instruction->operand[i] = as_source(&text->argument[i], U32);
    if (rows[n].effect == EFFECT_UNKNOWN && text->argument->is_null)
        instruction->operand[0] = as_result(text->argument, U32);
    instruction->unit = UNIT_CONTROL;
    instruction->effect = rows[n].effect;
    instruction->writes_scc = strstr(name, "_isfirst");
    if ((strstr(name, "branch") || rows[n].run == call) && !find_target(text, instruction))
        return NULL;
    return is_modelled(text, instruction) ? rows[n].run : NULL;
}
