// Runs a grid: fibers as lanes, the lanes of a wave in lockstep, waves and blocks by turns.
#include "machine.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>

// Saves the callee-saved registers and the stack pointer in *from, and resumes the stack `to`.
// swapcontext would do, but makes a system call each time.
extern "C" void model_switch(void **from, void *to);
asm(R"(
    .text
model_switch:
    .irp register, rbp, rbx, r12, r13, r14, r15
    pushq %\register
    .endr
    movq %rsp, (%rdi)
    movq %rsi, %rsp
    .irp register, r15, r14, r13, r12, rbx, rbp
    popq %\register
    .endr
    ret
)");

// All __shared__ variables lie in one section, which holds those of the running block.
extern "C" {
extern char shared_start[] asm("__start_model_shared");
extern char shared_stop[] asm("__stop_model_shared");
[[gnu::section("model_shared"), gnu::aligned(1024)]] char model_dynamic_shared[model::shared_bytes];
extern const uint32_t model_wave_width;
}

namespace model
{

Lane *running;

namespace
{

constexpr unsigned saved_registers = 6;
constexpr unsigned meetings_per_turn = 256;
constexpr unsigned turns_per_block = 64;
constexpr unsigned long meetings_until_hang = 1000000;

void *scheduler_stack_pointer;
std::vector<char *> spare_stacks;
unsigned long meetings_since_lane_ended;
Block *shared_owner;

uint32_t volume(const Triple &extent)
{
    return extent[0] * extent[1] * extent[2];
}

Triple coordinates(uint32_t number, const Triple &extent)
{
    return {number % extent[0], number / extent[0] % extent[1], number / extent[0] / extent[1]};
}

char *take_stack()
{
    if (!spare_stacks.empty()) {
        char *stack = spare_stacks.back();
        spare_stacks.pop_back();
        return stack;
    }
    void *stack = mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED)
        stop("no memory for a lane's stack");
    return static_cast<char *>(stack);
}

void live_as_lane()
{
    const Launch &launch = *running->wave->block->launch;
    launch.kernel(launch.arguments);
    running->wave->alive &= ~(1ULL << running->number);
    meetings_since_lane_ended = 0;
    spare_stacks.push_back(running->stack);
    model_switch(&running->stack_pointer, scheduler_stack_pointer);
}

void add_lane(Wave &wave, const Triple &thread)
{
    Lane lane{&wave, unsigned(wave.lanes.size()), thread, take_stack(), nullptr, {0}, 0, {}};
    // The first switch "returns" into the lane's function, with the stack aligned as by a call.
    void **entry = reinterpret_cast<void **>(lane.stack + stack_bytes) - 2;
    *entry = reinterpret_cast<void *>(live_as_lane);
    lane.stack_pointer = static_cast<void *>(entry - saved_registers);
    wave.alive |= 1ULL << lane.number;
    wave.exec = wave.alive;
    wave.lanes.push_back(std::move(lane));
}

void start_block(Block &block, const Launch &launch, uint32_t number)
{
    const uint32_t threads = volume(launch.block);
    block.launch = &launch;
    block.index = coordinates(number, launch.grid);
    block.waves.resize((threads + wave_width() - 1) / wave_width());
    for (uint32_t thread = 0; thread < threads; thread++) {
        Wave &wave = block.waves[thread / wave_width()];
        wave.block = &block;
        add_lane(wave, coordinates(thread, launch.block));
    }
}

void bring_in_shared(Block &block)
{
    if (shared_owner == &block)
        return;
    if (shared_owner)
        shared_owner->parked_shared.assign(shared_start, shared_stop);
    if (block.parked_shared.empty())
        std::fill(shared_start, shared_stop, fresh_byte);
    else
        std::copy(block.parked_shared.begin(), block.parked_shared.end(), shared_start);
    shared_owner = &block;
}

// The lanes that are furthest behind go next. So those that took a branch catch up with those
// that skipped it, and no lane gets past a loop before all have left it.
void gather(Wave &wave)
{
    const Lane *first = nullptr;
    for (const Lane &lane : wave.lanes)
        if (wave.alive >> lane.number & 1 && (!first || lane.place < first->place))
            first = &lane;
    wave.exec = 0;
    wave.wait = first ? first->wait : Wait::nothing;
    for (const Lane &lane : wave.lanes) {
        if (wave.alive >> lane.number & 1 && lane.place == first->place) {
            wave.exec |= 1ULL << lane.number;
            wave.offers[lane.number] = lane.offer;
        }
    }
}

void advance(Wave &wave)
{
    for (Lane &lane : wave.lanes) {
        if (wave.exec >> lane.number & 1) {
            running = &lane;
            model_switch(&scheduler_stack_pointer, lane.stack_pointer);
        }
    }
    gather(wave);
    if (++meetings_since_lane_ended > meetings_until_hang)
        stop("the kernel hangs: no thread has ended for a long time");
}

// Returns whether the wave could run. It runs far ahead of the others, to expose missing barriers.
bool take_turn(Wave &wave)
{
    if (wave.wait == Wait::other_waves)
        wave.wait = Wait::nothing;
    unsigned meetings = 0;
    for (; meetings < meetings_per_turn && wave.alive && wave.wait == Wait::nothing; meetings++)
        advance(wave);
    return meetings > 0;
}

bool has_ended(const Block &block)
{
    return std::none_of(block.waves.begin(), block.waves.end(),
                        [](const Wave &wave) { return wave.alive != 0; });
}

// As on the hardware, a barrier counts waves, not lanes, and no wave that has ended.
bool all_wait_for(const Block &block, Wait barrier)
{
    return std::all_of(block.waves.begin(), block.waves.end(),
                       [=](const Wave &wave) { return !wave.alive || wave.wait == barrier; });
}

void release(Block &block)
{
    for (Wave &wave : block.waves)
        wave.wait = Wait::nothing;
}

// Returns whether any wave could run.
bool take_turn(Block &block)
{
    bring_in_shared(block);
    for (unsigned turn = 0; turn < turns_per_block; turn++) {
        if (all_wait_for(block, Wait::block_barrier))
            release(block);
        bool ran = false;
        for (Wave &wave : block.waves)
            ran |= take_turn(wave);
        if (!ran)
            return turn > 0;
    }
    return true;
}

// Gives each resident block a turn, and drops those that end. Returns whether any could run.
bool take_turns(std::list<Block> &resident)
{
    bool ran = false;
    for (auto block = resident.begin(); block != resident.end();) {
        ran |= take_turn(*block);
        if (has_ended(*block)) {
            shared_owner = nullptr;
            block = resident.erase(block);
        } else {
            ++block;
        }
    }
    return ran;
}

void release_grid(std::list<Block> &resident)
{
    for (Block &block : resident) {
        if (!all_wait_for(block, Wait::grid_barrier))
            stop("the kernel hangs: waves of one block wait at barriers of different kinds");
        release(block);
    }
}

} // namespace

unsigned wave_width()
{
    return model_wave_width;
}

void run(const Launch &launch)
{
    std::list<Block> resident;
    uint32_t started = 0;
    while (started < volume(launch.grid) || !resident.empty()) {
        if (started < volume(launch.grid) && resident.size() < max_resident_blocks)
            start_block(resident.emplace_back(), launch, started++);
        if (!take_turns(resident))
            release_grid(resident);
    }
}

const Wave &meet(uint64_t offer, Wait wait)
{
    running->offer = offer;
    running->wait = wait;
    model_switch(&running->stack_pointer, scheduler_stack_pointer);
    return *running->wave;
}

bool is_shared(const void *address)
{
    return address >= shared_start && address < shared_stop;
}

void stop(const std::string &reason)
{
    std::fflush(stdout);
    std::fprintf(stderr, "lockstep model: %s\n", reason.c_str());
    std::_Exit(EXIT_FAILURE);
}

} // namespace model

// The calls that control_flow.py puts into device code.
extern "C" {

void model_at(uint32_t site)
{
    model::running->place.back() = site;
}

void model_meet(uint32_t site)
{
    model_at(site);
    model::meet();
}

void model_enter(uint32_t site)
{
    model_at(site);
    model::running->place.push_back(0);
}

void model_leave()
{
    model::running->place.pop_back();
}
}
