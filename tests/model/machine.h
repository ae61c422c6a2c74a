// The state of the modelled GPU. Each lane is a fiber that runs real device code until it reaches
// a point where lanes meet; docs/testing.md tells how that gives lockstep.
#ifndef MODEL_MACHINE_H
#define MODEL_MACHINE_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace model
{

constexpr unsigned max_lanes = 64;
constexpr unsigned max_block_threads = 1024;
constexpr unsigned compute_units = 4;
constexpr unsigned blocks_per_unit = 2;
constexpr unsigned max_resident_blocks = compute_units * blocks_per_unit;
constexpr size_t shared_bytes = size_t{64} << 10;
constexpr size_t stack_bytes = size_t{256} << 10;
// Fills memory that nothing has written, so that no program is right by reading zeros.
constexpr int fresh_byte = 0xcd;

using Triple = std::array<uint32_t, 3>;
using Kernel = void (*)(void **arguments);

struct Launch {
    Kernel kernel;
    void **arguments;
    Triple grid, block;
    uint32_t dynamic_shared;
    bool cooperative;
};

// What a wave waits for once its running lanes have met.
enum class Wait { nothing, other_waves, block_barrier, grid_barrier };

struct Wave;
struct Block;

struct Lane {
    Wave *wave;
    unsigned number;
    Triple thread;
    char *stack;
    void *stack_pointer;
    // Where it stands: the sites of the calls that it is in, then its site in the innermost.
    std::vector<uint32_t> place;
    uint64_t offer;
    Wait wait;
};

struct Wave {
    Block *block;
    std::vector<Lane> lanes;
    uint64_t alive;
    // The lanes at the latest meeting, and what each offered at the last one that it attended.
    uint64_t exec;
    std::array<uint64_t, max_lanes> offers;
    Wait wait;
};

struct Block {
    const Launch *launch;
    Triple index;
    std::vector<Wave> waves;
    std::vector<char> parked_shared;
};

// One row for each kernel and global variable of the device code; retarget.py writes them.
struct Symbol {
    const char *name;
    void *address;
};

extern Lane *running;

// Lanes in a wave: 32 or 64.
unsigned wave_width();

// Runs the whole grid.
void run(const Launch &launch);

// Suspends the running lane until it is its turn and that of all lanes at the same place.
const Wave &meet(uint64_t offer = 0, Wait wait = Wait::nothing);

bool is_shared(const void *address);

// Ends the program, saying why.
[[noreturn]] void stop(const std::string &reason);

} // namespace model

#endif
