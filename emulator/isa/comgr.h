/* AMD's code object manager, which every HIP runtime has loaded: it disassembles, and reads
 * source lines and metadata. Callers take turns. */
#pragma once

#include "machine.h"

/* Returns the instruction's size in bytes, 0 if it is none, or -1 if there is no comgr. */
int disassemble(const Target *target, const void *code, size_t code_size, char *text, size_t size);

/* Gives "FILE:LINE:COLUMN" lines for an address in an ELF file, the innermost inlined call first.
 * The caller frees the text. Returns NULL if there is no line information. */
char *source_places(const void *elf, size_t elf_size, uint64_t address);

/* Returns -1 if the kernel's metadata has no such number. */
long kernel_metadata(const void *elf, size_t elf_size, const char *kernel, const char *key);

/* Writes `name` itself if it is not mangled. */
void demangle(const char *name, char *out, size_t size);
