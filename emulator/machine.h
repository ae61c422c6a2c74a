/* The emulated GPU, as the stand-in for libhsa-runtime64 (hsa/) sees it. Device addresses are host
 * addresses. Every function may be called from any thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The high halves of flat addresses that mean LDS and scratch. No x86-64 host pointer has them. */
enum { SHARED_APERTURE = 0x01000000, PRIVATE_APERTURE = 0x02000000 };

typedef enum { CDNA2, CDNA3, RDNA3, RDNA4 } Generation;

typedef struct {
    const char *name;     /* "gfx942" */
    const char *features; /* ":sramecc+:xnack-", or "" */
    const char *product;
    Generation generation;
    unsigned elf_machine; /* EF_AMDGPU_MACH */
    unsigned chip;        /* PCI device id */
    unsigned lanes;       /* of a wavefront, unless the kernel's descriptor says otherwise */
    unsigned compute_units, simds_per_unit, waves_per_unit, shader_engines, dies;
    unsigned lds_bytes; /* the most for one workgroup */
    unsigned clock_mhz; /* of s_memtime; s_memrealtime counts CLOCK_MONOTONIC at 100 MHz */
} Target;

extern const Target targets[];
extern const size_t target_count;

/* Returns NULL for a GPU that is not emulated. */
const Target *target_named(const char *name);

typedef enum {
    MEMORY_DEVICE,      /* coarse-grained, on a GPU; loaded code and its variables too */
    MEMORY_DEVICE_FINE, /* fine-grained or uncached, on a GPU */
    MEMORY_HOST,        /* coarse-grained, on the host */
    MEMORY_HOST_FINE    /* fine-grained, on the host: also signals, queues and kernel arguments */
} MemoryKind;

typedef struct {
    uint64_t start, size; /* exactly what was asked for: the byte after it is a fault */
    MemoryKind kind;
    bool read_only;
} Region;

typedef enum {
    REACH_OK,
    REACH_NOTHING, /* `region` is the nearest allocation, or has size 0 */
    REACH_FREED,   /* `region` is what was freed */
    REACH_DENIED   /* `region` is another GPU's, or is not mapped for this one */
} Reach;

typedef struct {
    /* Says what a GPU finds at an address. Answers are remembered until machine_memory_changed. */
    Reach (*find_region)(unsigned device, uint64_t address, Region *region);
    /* A kernel has changed a signal and sent an interrupt. May be NULL. */
    void (*interrupt)(void);
    uint64_t seed;         /* 0 runs wavefronts in order */
    unsigned threads;      /* 0 for one on each core */
    unsigned hang_seconds; /* how long a kernel may wait for the host; 0 for the default */
    bool stats, trace;
} MachineSettings;

/* Comes before any dispatch. Threads start with the first one. */
void machine_start(const MachineSettings *settings);

/* To be called when a region has gone or changed. A new region needs no call. */
void machine_memory_changed(void);

/* Prints what `stats` has gathered for each kernel. */
void machine_print_stats(FILE *out);

typedef struct Code Code;

/* Describes a code object whose segments are loaded at `base` + p_vaddr, within `size` bytes of
 * `base`. The ELF file is copied, for source lines and metadata. */
Code *code_open(const Target *target, const void *elf, size_t elf_size, uint64_t base,
                uint64_t size);
void code_close(Code *code);

/* The 64 bytes at a kernel's NAME.kd symbol (LLVM's AMDGPUUsage, "Kernel Descriptor"). */
typedef struct {
    uint32_t group_size, private_size, kernarg_size, reserved0;
    int64_t entry_offset;
    uint8_t reserved1[20];
    uint32_t rsrc3, rsrc1, rsrc2;
    uint16_t properties, kernarg_preload;
    uint32_t reserved2;
} KernelDescriptor;

typedef struct {
    unsigned device;
    const KernelDescriptor *kernel; /* in an open Code, whose symbols give its name */
    uint32_t grid[3];               /* in work-items, as in the packet */
    uint32_t group[3];
    uint32_t lds_bytes, scratch_bytes; /* the packet's group and private segment sizes */
    uint64_t arguments, packet, queue; /* addresses that the kernel may read */
    uint64_t id;
    bool cooperative; /* all workgroups are resident at once */
} Dispatch;

/* But for the first two, these are the exit statuses of `cu2hip run`. */
typedef enum {
    RUN_DONE = 0,
    RUN_TRAPPED = 1, /* s_trap, as from assert or abort: HIP reports that itself */
    RUN_HUNG = 124,
    RUN_UNMODELLED = 125,
    RUN_FAULTED = 134
} RunStatus;

typedef struct {
    RunStatus status;
    char message[2048]; /* whole lines without a prefix: what happened, then where */
} Outcome;

/* Runs a kernel to its end. Dispatches from several threads run side by side. */
void machine_run(const Dispatch *dispatch, Outcome *outcome);
