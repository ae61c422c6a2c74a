/* The workers, as the translator's threads share them. */
#pragma once

#include "syntax/clang/protocol.h"

/* Has a worker parse a file; see protocol.h. Gives NULL, or what went wrong, such as "crashed".
 * Where libclang is missing, the run ends with an error. */
const char *parse_in_worker(Arena *arena, const Request *request, Reply *reply);
