/* The programs that the HIP compiler would run for a command. Its driver knows the targets, the
 * libraries and the bundling; running its jobs ourselves lets us stop one at its IR. */
#pragma once

#include "commands/nvcc/build.h"

/* A command line: clang's compiler proper, the linker or the bundler. */
typedef Strings Job;
typedef VEC(Job) Jobs;

/* Runs jobs, and gathers what they say. */
typedef struct {
    Build *build;
    Buffer messages;
} Runner;

/* None if the HIP compiler would not get as far. Their own files are in the scratch folder. */
Jobs list_jobs(Runner *runner, const Strings *hip_command);

bool run_job(Runner *runner, const Job *job);

/* LLVM's option for where the names of values and blocks are cut. */
#define NAMES_CUT_AT(length) ("-non-global-value-max-name-size=" #length)

/* Runs a job whose output is a scratch file, and reads that. */
bool read_job(Runner *runner, const Job *job, Arena *arena, Str *output);

/* The word after the last such flag, or "". */
const char *value_in_job(const Job *job, const char *flag);

/* Without the words that match. `flags_with_value` take the next word with them. */
Job job_without(Arena *arena, const Job *job, const char *flags, const char *flags_with_value);

/* Whether clang's compiler proper makes code or IR of a HIP source in it. */
bool compiles_hip(const Job *job);

/* The same job, but it prints something else to a scratch file: `action` is "-S" or "-emit-llvm".
 */
Job job_printing(Runner *runner, const Job *job, const char *action);

/* Makes a job of the compiler proper read this IR in place of its input. */
bool give_module(Runner *runner, Job *job, Str module);

/* The major version of the clang that a job runs; 0 if that does not show. */
int clang_version_of(const Job *job);
