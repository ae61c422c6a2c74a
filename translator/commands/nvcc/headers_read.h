/* The headers that the HIP compiler read, in every pass. They show whether one escaped the
 * translator, as a computed #include does, and they make the dependency file. */
#pragma once

#include "commands/nvcc/build.h"

typedef enum {
    HEADER_OF_PROJECT,
    HEADER_OF_SYSTEM, /* Mostly libc's, but CUDA may be installed there. */
    HEADER_OF_VENDOR, /* ROCm's, clang's and the C++ library's. */
    HEADER_OF_TOOLKIT,
} HeaderOwner;

typedef struct {
    const char *path;
    HeaderOwner owner;
    bool is_left_alone;
} HeaderRead;
typedef VEC(HeaderRead) HeadersRead;

/* Has the compiler list them in the file `log`. */
void add_header_log_flags(Arena *arena, const char *log, Strings *command);

/* Each once, in the order of reading. */
HeadersRead read_header_log(const Build *build, const char *log);

/* Those of PyTorch and its like, mapped headers, and what the latter include. */
void find_headers_left_alone(const Build *build, HeadersRead *headers);

bool may_hold_cuda(const HeaderRead *header);

/* Writes the rule that -M and its kin ask for. `output` is what the compilation made. */
bool write_dependencies(Build *build, const char *source, const char *output,
                        const HeadersRead *headers);

/* Where that rule goes; NULL for standard output. */
const char *dependency_file_of(const Build *build, const char *source, const char *output);

/* Its targets, as make reads them. */
const char *dependency_targets_of(const Build *build, const char *source, const char *output);
