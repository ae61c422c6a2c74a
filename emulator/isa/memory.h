/* Where the lanes of a memory instruction point, and whether they may. */
#pragma once

#include "text.h"

typedef enum { READS, WRITES, UPDATES } Access;

/* The addresses of all lanes, when they lie in one allocation, in LDS or on the stack. */
typedef struct {
    uint8_t *base;
    uint64_t lanes; /* the active ones, less those outside a buffer's range */
    Row offset;     /* the other lanes repeat one of these */
} Window;

/* Returns false if the lanes have to be located one by one. `span` is the bytes after each. */
bool find_window(Wave *wave, const MemoryForm *form, Access access, uint32_t span, Window *window);

typedef struct {
    uint8_t *pointer;     /* NULL where reads give 0 and writes are dropped */
    const Region *region; /* NULL for LDS and the stack */
    bool on_stack;
} Place;

/* Finds `bytes` at `offset` from a lane's address, or stops the launch. */
Place locate(Wave *wave, const Instruction *instruction, unsigned lane, Access access,
             int32_t offset, unsigned bytes);

/* The same for an address in global memory. `lane` is -1 for the scalar unit. */
const Region *reach(Wave *wave, const Instruction *instruction, int lane, Access access,
                    uint64_t address, unsigned bytes);

/* The fields of a buffer resource. */
typedef struct {
    uint64_t base;
    uint32_t stride, records;
    bool is_stack, is_swizzled;
} Buffer;

Buffer buffer_at(const Wave *wave, const Operand *resource);

/* transfer.c */
Action run_load, run_store, run_load_to_lds, run_scalar_load, run_scalar_store;

/* atomic.c */
Action run_atomic, run_append, run_consume;
const AtomicRow *find_atomic(const char *name, unsigned *operands);
