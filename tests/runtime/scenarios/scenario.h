/* Scenarios use the runtime as a program would, on a fake driver or on a GPU. The first broken
 * expectation ends the process. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "cu2hip.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))
#define OK(call) EXPECT((call) == CU2HIP_OK)
#define FAILS(call, status, words)                                                                 \
    EXPECT((call) == CU2HIP_ERROR_##status && strstr(cu2hip_last_error(), words))

_Noreturn void give_up(const char *file, int line, const char *expectation);

/* Runs a function in a child process, and later expects that it succeeded. */
int start_child(void (*run)(void *), void *data);
void expect_child_succeeded(int child);

void *allocate(size_t bytes);
cu2hip_module *build_module(const char *source, const cu2hip_compile_options *options);

/* On any backend. */
void memory(void);
void streams(void);
void bad_arguments(void);
void helpers(void);
void forked_child(void);
void threads(void);
void shared_memory(void);
void bad_handles(void);
void modules(void);

/* With no GPU. */
void no_gpu(void);

/* On a fake driver. */
void host_state(void);
void every_failure(void);
void named_failures(void);
void fuzzed_handles(void);
void write_handle(void);
void open_handle(void);

/* On a GPU. */
void own_process(void);
void kernels(void);
void rounds(void);
void fault(void);

#endif
