/* One run of cu2hip-nvcc for AMD, and its steps. Each gives false after the trouble was told. */
#pragma once

#include "commands/nvcc/process.h"
#include "commands/nvcc/request.h"
#include "commands/nvcc/toolkit.h"
#include "survey/settings.h"

typedef struct {
    Arena *arena;
    Request request;
    Settings settings;
    Toolkit toolkit;
    Strings architectures;
    int scratch_files;
} Build;

/* Makes what the request's phase asks of one source. A NULL output is standard output. */
bool compile_cuda(Build *build, const Input *source, const char *output);
bool compile_host(Build *build, const Input *source, const char *output);

/* The object that holds the linked device code of all inputs. It may be empty. */
bool link_device_code(Build *build, const Strings *inputs, const char *output);

/* Adds such an object to the inputs, if some of them need one that none of them is. */
bool add_missing_device_code(Build *build, Strings *inputs);

bool link_program(Build *build, const Strings *inputs, const char *output);
bool make_library(Build *build, const Strings *inputs, const char *output);

/* Shows a command under -v and --dryrun, as nvcc does. */
void show_command(Build *build, const Strings *command);

/* Shows a command and runs it. */
bool run_step(Build *build, const Strings *command, Capture capture);

/* A new path in the scratch folder. */
const char *new_scratch_file(Build *build, const char *suffix);

/* The start of a command for the HIP compiler, with the architectures. */
bool start_hip_command(Build *build, Strings *command);

/* For the HIP compiler. */
void add_output_flag(Arena *arena, Strings *command, const char *output);

/* The host compiler that -ccbin names, or else `usual`: "gcc" or "g++". */
const char *host_compiler(const Build *build, const char *usual);

/* Adds -D, -U, -I, -isystem and -include. */
void add_preprocessor_flags(Build *build, const Strings *definitions, Strings *command);

/* The source's name with another extension, in the folder of -odir. */
const char *name_after(const Build *build, const char *source, const char *extension);
