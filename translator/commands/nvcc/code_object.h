/* What an AMD code object's metadata says of its kernels. */
#pragma once

#include "base/text.h"

typedef struct {
    Str name;
    unsigned vector_registers, scalar_registers, spilled_registers;
    unsigned shared_bytes, stack_bytes;
} KernelUsage;
typedef VEC(KernelUsage) KernelUsages;

/* None for other bytes, such as bitcode. */
KernelUsages read_kernel_usages(Arena *arena, Str object);

/* In the lines of ptxas -v, which people and their scripts know. */
void describe_usage(Buffer *text, const KernelUsage *usage, const char *architecture);

/* Turns a file into the text that api/code_as_text.h reads. A device is left as it is. */
bool write_code_as_text(Arena *arena, const char *path);
