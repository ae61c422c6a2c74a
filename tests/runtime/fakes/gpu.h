/* What the fake drivers share: a machine that the environment describes, memory that really crosses
 * processes, and failures on demand. An int result is an error code that both vendors have. */
#ifndef FAKE_GPU_H
#define FAKE_GPU_H

#include "gpu_hooks.h"

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

enum { FAKE_MAX_DEVICES = 8 };

typedef struct {
    char name[64];
    char arch[64];
    char address[32];
    char uuid[64];
    int multiprocessors;
    int wavefront;
    int xccs;
    size_t memory;
} FakeDevice;

/* Reads a line of fields, separated by '|', for each device. Returns their count. */
int read_devices(const char *variable, FakeDevice *devices);
int number_from(const char *variable, int otherwise);

/* The code with which this call must fail, or 0. FAKE_FAIL lists "function=code". */
int injected_failure(const char *function);

#define MAY_FAIL()                                                                                 \
    do {                                                                                           \
        int injected = injected_failure(__func__);                                                 \
        if (injected)                                                                              \
            return injected;                                                                       \
    } while (0)

int allocate(void **pointer, size_t size);
int release(void *pointer);
int find_range(const void *pointer, void **base, size_t *size);
int measure_memory(size_t total, size_t *free_bytes, size_t *total_bytes);
int export_memory(void *handle, const void *pointer, int keeps_offset);
int import_memory(const void *handle, unsigned flags, void **pointer);

/* Streams, events and modules are counted with the allocations, to show leaks. */
int create_object(void *handle);
int destroy_object(void *object);
int record_event(void *event);
int time_events(float *milliseconds, void *start, void *end);

/* Takes only an ELF file for that machine. Its symbols are found by their names. */
int load_module(void *handle, const void *image, int machine);
int find_symbol(void *handle, void *module, const char *name);

/* No kernel runs. One named record_shape gets the launch's shape in its first argument. */
int launch(void *function, const unsigned shape[7], void **arguments);

#pragma GCC visibility pop

#endif
