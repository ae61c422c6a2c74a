/* What -Xcompiler passes. It was written for gcc, but clang compiles a CUDA source's host code. */
#pragma once

#include "commands/nvcc/request.h"

/* Moves -D, -I, -MD and their kin from the host flags to where nvcc's own are. */
void take_preprocessor_flags(Arena *arena, Request *request);

/* For a command that is only read: also notes -x, -iquote and their kin. */
void take_search_flags(Arena *arena, Request *request);

/* Adds the host flags to a command that compiles HIP. */
void add_host_flags_for_clang(Arena *arena, const Request *request, Strings *command);
