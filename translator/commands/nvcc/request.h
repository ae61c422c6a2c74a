/* What a command line in nvcc's language asks for. */
#pragma once

#include "base/text.h"

/* Where the work stops. */
typedef enum {
    PHASE_LINK,
    PHASE_LIBRARY,
    PHASE_DEVICE_LINK,
    PHASE_COMPILE, /* From here on, each source has an output of its own. */
    PHASE_FATBIN,
    PHASE_CUBIN,
    PHASE_PREPROCESS,
    PHASE_DEPENDENCIES,
} Phase;

typedef enum { INPUT_CUDA, INPUT_CXX, INPUT_C, INPUT_LINKED } InputKind;

typedef struct {
    const char *path;
    InputKind kind;
} Input;

typedef struct {
    Phase phase;
    VEC(Input) inputs;
    const char *language, *output, *output_folder;

    /* The phase follows from these. */
    bool only_lists_dependencies, only_preprocesses, makes_cubin, makes_fatbin, only_compiles;
    bool makes_ptx, links_device_code, makes_library;

    /* Questions that need no input. */
    bool wants_version, wants_help, wants_real_levels, wants_virtual_levels;

    /* Preprocessing. */
    Strings definitions, undefinitions, include_folders, system_folders, pre_includes;
    const char *standard, *machine;

    /* Dependency files. */
    bool lists_dependencies, omits_system_headers, adds_phony_targets;
    const char *dependency_file;
    Strings dependency_targets;

    /* Device code. */
    int cuda_level; /* The highest that -arch and its kin name; 0 if none does. */
    bool is_relocatable, uses_fast_math, debugs_device, has_line_info;
    const char *flushes_denormals, *divides_precisely, *roots_precisely, *fuses; /* "true" */
    const char *default_stream, *optimises_debugged_device;
    int most_registers; /* 0 for any number. */
    bool shows_resources, warnings_are_errors;
    Strings clang_flags;

    /* Host code. */
    const char *host_compiler, *host_optimisation;
    Strings host_flags;
    bool makes_assembly; /* In place of an object. */

    /* Linking. */
    bool is_shared, is_partial_link, skips_device_link, runs_program;
    const char *runtime_library, *archiver;
    Strings library_folders, libraries, linker_flags, archiver_flags, program_arguments;

    /* The driver itself. */
    bool is_verbose, is_dry_run, keeps_translation, forwards_unknown_flags;
    const char *keep_folder;
} Request;

/* Reads the words after the program's name. False after saying what is wrong with them. */
bool parse_request(Arena *arena, const Strings *words, Request *request);

/* Reads a command of nvcc, gcc or clang that ran in the folder, for what bears on preprocessing.
 * Nothing else in it is judged. False after naming an option file that cannot be read. */
bool read_recorded_command(Arena *arena, const Strings *words, const char *folder,
                           Request *request);

/* Gives each input its kind, and checks that the inputs suit the phase. */
bool classify_inputs(Request *request);

static inline bool is_true(const char *choice)
{
    return choice && strcmp(choice, "true") == 0;
}

static inline bool is_false(const char *choice)
{
    return choice && strcmp(choice, "false") == 0;
}
