/* Run-time compilation. A request becomes a job, which the cache answers or a compiler runs. */
#ifndef RUNTIME_COMPILE_COMPILE_H
#define RUNTIME_COMPILE_COMPILE_H

#include "abi/compilers.h"
#include "backend.h"
#include "compile/words.h"

/* A NUL that `size` does not count follows the data. */
typedef struct {
    char *data;
    size_t size;
} Bytes;

typedef enum {
    PART_IMAGE,
    PART_LOG,
    PART_NAMES, /* each of the options' names and then its symbol, all ended by NULs */
    PART_COUNT
} ProgramPart;

struct cu2hip_program {
    Bytes parts[PART_COUNT];
    cu2hip_vendor vendor;
    unsigned block_size;
    bool was_cached;
};

typedef struct {
#define FIELD(name, nvrtc, hiprtc, parameters) int(*name) parameters;
    COMPILER_CALLS(FIELD)
#undef FIELD
} CompilerCalls;

typedef struct Compiler Compiler;

typedef struct {
    Compiler *compiler;
    cu2hip_compile_options options;
    char arch[CU2HIP_TEXT_SIZE];
    Words flags; /* in the compiler's own spelling */
    bool default_device;
    bool makes_ptx;
    const char *given_source;
    char *source; /* after the prelude's include */
    const char **header_names;
    const char **header_texts;
    size_t header_count;
    size_t own_header_count; /* the caller's, which come first */

    bool wants_translator;
    char translator[PATH_MAX]; /* empty if none is installed */
    char translator_identity[64];
} Job;

struct Compiler {
    const char *name;
    const Vendor *vendor;
    LibrarySearch search;
    const Symbol *symbols;
    size_t symbol_count;
    const cu2hip_header *headers;

    /* Finishes loading, once. */
    cu2hip_status (*prepare)(void);
    /* Checks the job's target, and adds the flags for it and for the block size. */
    cu2hip_status (*aim)(Job *job);
    int (*read_image)(const Job *job, void *program, Bytes *image);

    /* Filled in by loading. */
    bool is_ready;
    Library library;
    CompilerCalls calls;
    char identity[PATH_MAX + 64];  /* changes when the compiler does */
    char include_folder[PATH_MAX]; /* of the headers that came with it; may be empty */
};

extern Compiler nvrtc_compiler;
extern Compiler hiprtc_compiler;

/* compiler.c */
cu2hip_status load_compiler(Compiler *compiler);
cu2hip_status run_compiler(const Job *job, cu2hip_program *program);
int fetch_bytes(void *program, int (*size)(void *, size_t *), int (*get)(void *, char *),
                Bytes *bytes);
/* Makes the log's first error the thread's last error. */
cu2hip_status fail_with_log(const char *log);

/* translator.c */
void find_translator(Job *job);
cu2hip_status compile_through_translator(Job *job, cu2hip_program *program, bool *may_cache);

/* flags.c */
cu2hip_status translate_flags(Job *job);

/* includes.c: whether the result may depend on a file that the cache's key does not hold. */
bool reads_unknown_files(const Job *job);

/* cache.c: a cache that cannot be read or written is no error. */
typedef struct {
    char path[PATH_MAX];
    Bytes key;
} CacheEntry;

bool cache_locate(const Job *job, CacheEntry *entry);
bool cache_load(const CacheEntry *entry, cu2hip_program *program);
void cache_store(const CacheEntry *entry, const cu2hip_program *program);

#endif
