/* Clang 22's back end miscompiles some merges of three or more ways. Where the arm of a branch ends
 * by handing the merge a value that costs no instruction, such as a negation, its structurizer
 * hoists the value, and may then give those lanes another arm's. LLVM's pull request 183792 mends
 * it. An empty block between the arm and the merge keeps it from hoisting.
 *
 * Earlier passes of the back end make such arms, and remove empty blocks. So it is stopped before
 * the structurizer, and run again without those passes. */
#pragma once

#include "base/text.h"

enum { CLANG_WITH_FAULTY_STRUCTURIZER = 22 };

/* Options of LLVM's. Under the first, the back end prints its state in place of assembly. */
extern const char stop_before_structurizer[], skip_passes_before_structurizer[];

/* For the first run. After laying shared memory out, it would move private arrays there, and the
 * second run refuses to lay out such a module. They stay in scratch memory, as on NVIDIA. */
extern const char keep_arrays_private[];

/* The module in such a state, with the empty blocks. */
Str steer_round_structurizer(Arena *arena, Str state);
