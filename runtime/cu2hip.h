/* libcu2hip: one binary that finds its GPU, describes it, shares memory and compiles kernels, on
 * NVIDIA and on AMD. It needs no vendor SDK to build, and loads a driver at first use.
 *
 * Every function may be called from any thread. The host program's own context and current device
 * (PyTorch's, cudart's) are shared, and are left as they were. */
#ifndef CU2HIP_H
#define CU2HIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* ---- Errors ---- */

typedef enum cu2hip_status {
    CU2HIP_OK,
    CU2HIP_ERROR_INVALID_ARGUMENT,
    CU2HIP_ERROR_NO_DEVICE,
    CU2HIP_ERROR_NOT_SUPPORTED, /* this vendor, driver or board has no such value or call */
    CU2HIP_ERROR_OUT_OF_MEMORY,
    CU2HIP_ERROR_FORKED, /* the driver was started before fork() */
    CU2HIP_ERROR_INVALID_HANDLE,
    CU2HIP_ERROR_NO_COMPILER,
    CU2HIP_ERROR_UNKNOWN_TARGET,
    CU2HIP_ERROR_COMPILE,
    CU2HIP_ERROR_INVALID_IMAGE,
    CU2HIP_ERROR_NOT_FOUND,
    CU2HIP_ERROR_NOT_READY,
    CU2HIP_ERROR_LAUNCH,       /* the launch asks for more than the kernel or device allows */
    CU2HIP_ERROR_DEVICE_FAULT, /* a kernel crashed */
    CU2HIP_ERROR_DRIVER        /* any other failure in a vendor's library */
} cu2hip_status;

const char *cu2hip_status_text(cu2hip_status status);

/* Describes this thread's latest failure, with the vendor's own words where there are any. */
const char *cu2hip_last_error(void);

/* ---- Detection ---- */

typedef enum cu2hip_vendor {
    CU2HIP_VENDOR_NONE,
    CU2HIP_VENDOR_NVIDIA,
    CU2HIP_VENDOR_AMD
} cu2hip_vendor;

/* The vendor whose driver starts and counts a device. Having none is no error. */
cu2hip_status cu2hip_get_backend(cu2hip_vendor *vendor);

/* The vendor to build for: the one that CU2HIP_TARGET names, else the backend, else AMD. */
cu2hip_status cu2hip_get_target(cu2hip_vendor *vendor);

/* "none", "nvidia" or "amd". */
const char *cu2hip_vendor_name(cu2hip_vendor vendor);

/* Why a vendor was passed over, or NULL for the backend itself. */
const char *cu2hip_vendor_reason(cu2hip_vendor vendor);

typedef enum cu2hip_component {
    CU2HIP_COMPONENT_KERNEL_DRIVER,
    CU2HIP_COMPONENT_USER_DRIVER,
    CU2HIP_COMPONENT_NVML,
    CU2HIP_COMPONENT_CUDA, /* the newest that the driver runs */
    CU2HIP_COMPONENT_ROCM
} cu2hip_component;

typedef struct cu2hip_version {
    int major, minor, patch; /* -1 where there is no such part */
    char text[84];
} cu2hip_version;

/* A component that is absent, such as ROCm on NVIDIA, reads (-1, -1) and is "not supported". */
cu2hip_status cu2hip_get_version(cu2hip_component component, cu2hip_version *version);

/* "kernel_driver" and so on; NULL past the last component. */
const char *cu2hip_component_name(cu2hip_component component);

/* ---- Devices ---- */

/* With no GPU the count is 0, and that is no error. */
cu2hip_status cu2hip_device_count(int *count);

/* Chooses the device for this thread's later calls. Until a thread has chosen, its calls go to the
 * host program's current device. */
cu2hip_status cu2hip_device_set(int device);
cu2hip_status cu2hip_device_get(int *device);
cu2hip_status cu2hip_device_synchronize(void);

typedef enum cu2hip_property {
    /* From the driver. */
    CU2HIP_DEVICE_NAME,
    CU2HIP_DEVICE_ARCH,           /* "sm_90", "gfx90a" */
    CU2HIP_DEVICE_COMPILE_TARGET, /* the same with its features: "gfx90a:sramecc+:xnack-" */
    CU2HIP_DEVICE_FAMILY,         /* "Hopper", "CDNA2" */
    CU2HIP_DEVICE_UUID,           /* "GPU-...", as the vendor's visibility variable takes it */
    CU2HIP_DEVICE_PCI_ADDRESS,    /* "0000:3b:00.0" */
    CU2HIP_DEVICE_COMPUTE_UNITS,
    CU2HIP_DEVICE_MULTIPROCESSORS, /* what a block runs on: on RDNA, a pair of compute units */
    CU2HIP_DEVICE_WAVEFRONT_SIZE,
    CU2HIP_DEVICE_XCC_COUNT,
    CU2HIP_DEVICE_MAX_CLOCK_KHZ,
    CU2HIP_DEVICE_WALL_CLOCK_KHZ, /* of AMD's constant-rate wall_clock64() */
    CU2HIP_DEVICE_USABLE_MEMORY_BYTES,
    CU2HIP_DEVICE_L2_CACHE_BYTES,
    CU2HIP_DEVICE_MAX_THREADS_PER_BLOCK,
    CU2HIP_DEVICE_MAX_THREADS_PER_MULTIPROCESSOR,
    CU2HIP_DEVICE_MAX_BLOCK_X,
    CU2HIP_DEVICE_MAX_BLOCK_Y,
    CU2HIP_DEVICE_MAX_BLOCK_Z,
    CU2HIP_DEVICE_MAX_GRID_X,
    CU2HIP_DEVICE_MAX_GRID_Y,
    CU2HIP_DEVICE_MAX_GRID_Z,
    CU2HIP_DEVICE_REGISTERS_PER_BLOCK,
    CU2HIP_DEVICE_STATIC_SHARED_BYTES,
    CU2HIP_DEVICE_MAX_SHARED_BYTES, /* static and dynamic together */

    /* From NVML or sysfs. */
    CU2HIP_DEVICE_PCI_VENDOR_ID,
    CU2HIP_DEVICE_PCI_DEVICE_ID,
    CU2HIP_DEVICE_PCI_SUBSYSTEM_VENDOR_ID,
    CU2HIP_DEVICE_PCI_SUBSYSTEM_ID,
    CU2HIP_DEVICE_MEMORY_TOTAL_BYTES,
    CU2HIP_DEVICE_MEMORY_USED_BYTES,
    CU2HIP_DEVICE_MEMORY_FREE_BYTES,
    CU2HIP_DEVICE_BAR1_TOTAL_BYTES,
    CU2HIP_DEVICE_BAR1_USED_BYTES,
    CU2HIP_DEVICE_BAR1_FREE_BYTES,
    CU2HIP_DEVICE_UTILIZATION_PERCENT,
    CU2HIP_DEVICE_MEMORY_UTILIZATION_PERCENT,
    CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS,
    CU2HIP_DEVICE_POWER_MILLIWATTS,
    CU2HIP_DEVICE_POWER_LIMIT_MILLIWATTS,
    CU2HIP_DEVICE_CLOCK_KHZ,
    CU2HIP_DEVICE_MEMORY_CLOCK_KHZ,
    CU2HIP_DEVICE_NUMA_NODE,

    /* From the driver. */
    CU2HIP_DEVICE_MAX_MEMORY_CLOCK_KHZ,
    CU2HIP_DEVICE_MEMORY_BUS_BITS
} cu2hip_property;

typedef enum cu2hip_unit {
    CU2HIP_UNIT_TEXT,
    CU2HIP_UNIT_COUNT,
    CU2HIP_UNIT_ID,
    CU2HIP_UNIT_BYTES,
    CU2HIP_UNIT_KHZ,
    CU2HIP_UNIT_PERCENT,
    CU2HIP_UNIT_MILLICELSIUS,
    CU2HIP_UNIT_MILLIWATTS
} cu2hip_unit;

/* "compute_units" and so on; NULL past the last property. */
const char *cu2hip_property_name(cu2hip_property property);
cu2hip_unit cu2hip_property_unit(cu2hip_property property);

/* Enough for any text that this library writes into a caller's buffer. */
#define CU2HIP_TEXT_SIZE 256

cu2hip_status cu2hip_device_text(int device, cu2hip_property property, char *text, size_t size);
cu2hip_status cu2hip_device_number(int device, cu2hip_property property, int64_t *number);

/* ---- The system around a device ---- */

/* Sets a bit for each CPU that is close to the device: CPU n is bit n % 64 of mask[n / 64]. */
cu2hip_status cu2hip_device_cpu_affinity(int device, uint64_t *mask, size_t words);

typedef struct cu2hip_process {
    int64_t pid;
    int64_t memory_bytes;        /* -1 if the driver does not say */
    char name[CU2HIP_TEXT_SIZE]; /* empty if the process cannot be seen from here */
} cu2hip_process;

/* Fills in at most `capacity` of the processes that compute on a device, and counts them all. */
cu2hip_status cu2hip_device_processes(int device, cu2hip_process *processes, size_t capacity,
                                      size_t *count);

typedef enum cu2hip_link {
    CU2HIP_LINK_UNKNOWN,
    CU2HIP_LINK_PCIE,
    CU2HIP_LINK_NVLINK,
    CU2HIP_LINK_XGMI
} cu2hip_link;

/* The nearest part of the machine that two devices share. */
typedef enum cu2hip_ancestor {
    CU2HIP_ANCESTOR_UNKNOWN,
    CU2HIP_ANCESTOR_BOARD,
    CU2HIP_ANCESTOR_PCIE_SWITCH,
    CU2HIP_ANCESTOR_HOST_BRIDGE,
    CU2HIP_ANCESTOR_NUMA_NODE,
    CU2HIP_ANCESTOR_SYSTEM
} cu2hip_ancestor;

typedef struct cu2hip_peer {
    cu2hip_link link;
    cu2hip_ancestor ancestor;
    bool can_access; /* whether the device can map the peer's memory */
} cu2hip_peer;

cu2hip_status cu2hip_device_peer(int device, int other, cu2hip_peer *peer);

/* Writes "512 B" or "79.6 GiB" into `text`, and returns it. 16 bytes are enough. */
const char *cu2hip_format_bytes(uint64_t bytes, char *text, size_t size);

/* Writes the numbers of at most `capacity` set bits, lowest first, and returns how many are set. */
size_t cu2hip_unpack_bitmask(const uint64_t *mask, size_t words, int *bits, size_t capacity);

/* ---- Streams and events ---- */

/* These are the vendor's own handles, so the host program's streams can be passed too. The NULL
 * stream is the device's default one, and waits for the streams that are created here. */
typedef struct cu2hip_stream cu2hip_stream;
typedef struct cu2hip_event cu2hip_event;

cu2hip_status cu2hip_stream_create(cu2hip_stream **stream);
cu2hip_status cu2hip_stream_destroy(cu2hip_stream *stream);
cu2hip_status cu2hip_stream_synchronize(cu2hip_stream *stream);
cu2hip_status cu2hip_stream_wait(cu2hip_stream *stream, cu2hip_event *event);

cu2hip_status cu2hip_event_create(cu2hip_event **event);
cu2hip_status cu2hip_event_destroy(cu2hip_event *event);
cu2hip_status cu2hip_event_record(cu2hip_event *event, cu2hip_stream *stream);
cu2hip_status cu2hip_event_synchronize(cu2hip_event *event);

/* "Not ready" until both events have happened. */
cu2hip_status cu2hip_event_elapsed(cu2hip_event *start, cu2hip_event *end, float *milliseconds);

/* ---- Memory ---- */

typedef enum cu2hip_memory_kind {
    CU2HIP_MEMORY_DEFAULT,
    CU2HIP_MEMORY_FINE_GRAINED /* coherent with peers while kernels run; on NVIDIA, the default */
} cu2hip_memory_kind;

/* Zero bytes give NULL, and freeing NULL does nothing. */
cu2hip_status cu2hip_mem_alloc(void **pointer, size_t bytes, cu2hip_memory_kind kind);
cu2hip_status cu2hip_mem_free(void *pointer);

/* Either side of a copy may be host or device memory. These two are complete when they return. */
cu2hip_status cu2hip_mem_copy(void *to, const void *from, size_t bytes);
cu2hip_status cu2hip_mem_set(void *to, unsigned char value, size_t bytes);
cu2hip_status cu2hip_mem_copy_async(void *to, const void *from, size_t bytes,
                                    cu2hip_stream *stream);
cu2hip_status cu2hip_mem_set_async(void *to, unsigned char value, size_t bytes,
                                   cu2hip_stream *stream);

/* The allocation that holds `pointer`. */
cu2hip_status cu2hip_mem_range(const void *pointer, void **base, size_t *bytes);

/* What the current device can still allocate, and what it has in all. */
cu2hip_status cu2hip_mem_available(size_t *free_bytes, size_t *total_bytes);

/* ---- Memory shared between processes ---- */

size_t cu2hip_ipc_handle_size(void);

/* `pointer` may lie anywhere in an allocation; the importer gets the same place. Importers must
 * close before the exporter frees. Each open needs one close, of the pointer that it gave. */
cu2hip_status cu2hip_ipc_export(const void *pointer, void *handle, size_t size);
cu2hip_status cu2hip_ipc_open(const void *handle, size_t size, void **pointer);
cu2hip_status cu2hip_ipc_close(void *pointer);

/* The vendor's own handle, for programs that do not use this library. It stands for a whole
 * allocation, in which `pointer` lies at `offset`. */
size_t cu2hip_ipc_raw_handle_size(void);
cu2hip_status cu2hip_ipc_export_raw(const void *pointer, void *handle, size_t size, size_t *offset);
cu2hip_status cu2hip_ipc_open_raw(const void *handle, size_t size, void **base);

/* ---- Run-time compilation ---- */

typedef struct cu2hip_header {
    const char *name;
    const char *text;
} cu2hip_header;

/* Every field may be left zero. */
typedef struct cu2hip_compile_options {
    const char *name;             /* the source's name in the log */
    const char *arch;             /* the current device's if NULL; with a name, no GPU is needed */
    const char *const *flags;     /* in nvcc's spelling, ended by NULL */
    const char *const *names;     /* C++ names to look up later ("scale<float>"), ended by NULL */
    const cu2hip_header *headers; /* ended by one whose name is NULL */
    unsigned block_size;          /* the most threads that a block will have; saves AMD spills */
    bool no_cache;
} cu2hip_compile_options;

typedef struct cu2hip_program cu2hip_program;

/* Compiles CUDA source with NVRTC or hipRTC. `options` may be NULL. After CU2HIP_ERROR_COMPILE
 * there is still a program, which holds the log; after any other error it is NULL. */
cu2hip_status cu2hip_compile(const char *source, const cu2hip_compile_options *options,
                             cu2hip_program **program);
const char *cu2hip_program_log(const cu2hip_program *program);

/* The cubin or code object; NULL if compiling failed. */
const void *cu2hip_program_image(const cu2hip_program *program, size_t *size);
bool cu2hip_program_was_cached(const cu2hip_program *program);
void cu2hip_program_free(cu2hip_program *program);

/* ---- Modules and launches ---- */

typedef struct cu2hip_module cu2hip_module;
typedef struct cu2hip_kernel cu2hip_kernel;

/* Loads onto the current device, where the module's kernels then run. The program may be freed
 * afterwards. An image is what nvcc or hipcc built ahead of time, and must outlive its module. */
cu2hip_status cu2hip_module_load(const cu2hip_program *program, cu2hip_module **module);
cu2hip_status cu2hip_module_load_image(const void *image, cu2hip_module **module);
cu2hip_status cu2hip_module_unload(cu2hip_module *module);

/* `name` is an extern "C" name, or one of the options' names. A kernel lives as long as its
 * module. */
cu2hip_status cu2hip_module_kernel(cu2hip_module *module, const char *name, cu2hip_kernel **kernel);
cu2hip_status cu2hip_module_variable(cu2hip_module *module, const char *name, void **pointer,
                                     size_t *bytes);

typedef struct cu2hip_kernel_usage {
    int registers;
    int local_bytes; /* stack and spills, for each thread */
    int static_shared_bytes;
    int max_block_size;
} cu2hip_kernel_usage;

cu2hip_status cu2hip_kernel_get_usage(const cu2hip_kernel *kernel, cu2hip_kernel_usage *usage);

typedef struct cu2hip_launch_shape {
    unsigned grid[3]; /* y and z count as 1 when left 0 */
    unsigned block[3];
    unsigned shared_bytes;
    cu2hip_stream *stream;
} cu2hip_launch_shape;

/* `arguments` holds the address of each of the kernel's arguments. */
cu2hip_status cu2hip_kernel_launch(const cu2hip_kernel *kernel, const cu2hip_launch_shape *shape,
                                   void **arguments);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
