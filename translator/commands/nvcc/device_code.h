/* Compiles a CUDA source with the HIP compiler's own jobs, and rewrites the IR on the way. */
#pragma once

#include "commands/nvcc/jobs.h"

typedef enum {
    FAILED,
    FAILED_ON_HOST, /* The device passes have accepted the source. */
    FAILED_LATER,   /* Not in a front end. */
    STOPPED,
    SUCCEEDED,
} Ending;

/* Asked before a large unit's code is made, once its headers have been read. */
typedef struct {
    bool (*is_in_vain)(void *context);
    void *context;
} Supervisor;

/* Does what the HIP compiler's command would. `messages` is the file for what the compiler says. */
Ending compile_through_ir(Build *build, const Strings *hip_command, const char *messages,
                          Supervisor supervisor);

/* Runs a job of the compiler proper on what a back end printed before its structurizer. */
bool finish_stopped_back_end(Runner *runner, const Job *job, Str state);
