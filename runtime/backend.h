/* The vendor that detection chose, and how a call reaches one of its devices. */
#ifndef RUNTIME_BACKEND_H
#define RUNTIME_BACKEND_H

#include "abi/driver.h"
#include "library.h"
#include "status.h"

typedef struct {
#define FIELD(name, cuda, hip, parameters) int(*name) parameters;
    DRIVER_CALLS(FIELD)
#undef FIELD
} Driver;

typedef struct {
    int index;
    int handle;
    void *_Atomic context; /* NVIDIA's primary context, retained at first use */
} Device;

/* What must be undone after a call on a device. */
typedef struct {
    bool switched;
    int host_device;
} Visit;

typedef struct {
    cu2hip_process *items;
    size_t capacity;
    size_t count;
} ProcessList;

/* What the vendors do differently. An int result is the driver's code. */
typedef struct {
    cu2hip_vendor id;
    LibrarySearch search;
    const char *oldest_release;
    int version_scale; /* the driver's version number divided by this is its major */

    const char *(*bind)(const Library *library);
    /* Records why the driver started no device, if it can tell. */
    bool (*explain_absence)(int code);
    /* Describes an error, and keeps it from showing up in the host program's next check. */
    const char *(*take_error)(int code);

    int (*host_device)(int *device);
    int (*enter)(Device *device, Visit *visit);
    void (*leave)(const Visit *visit);
    int (*allocate_fine_grained)(void **pointer, size_t bytes);
    int (*copy)(void *to, const void *from, size_t bytes, void *stream);
    /* NULL where a kernel may use all shared memory without asking. */
    int (*allow_dynamic_shared)(void *function, int bytes);

    /* `text` has CU2HIP_TEXT_SIZE bytes. */
    cu2hip_status (*compile_target)(const Device *device, char *text);
    void (*format_uuid)(const RawUuid *uuid, char *text);
    cu2hip_status (*number)(const Device *device, cu2hip_property property, int64_t *number);
    cu2hip_status (*version)(cu2hip_component component, char *text);
    cu2hip_status (*cpu_affinity)(const Device *device, uint64_t *mask, size_t words);
    cu2hip_status (*processes)(const Device *device, ProcessList *list);
    void (*topology)(const Device *device, const Device *other, cu2hip_peer *peer);
} Vendor;

typedef struct {
    const Vendor *vendor; /* NULL with no GPU */
    Library library;
    Device *devices;
    int device_count;
    int version;
} Backend;

extern const Vendor nvidia_vendor;
extern const Vendor amd_vendor;

/* Written once, by detection. Read them only after one of the functions below has succeeded. */
extern Backend backend;
extern Driver driver;

/* Runs detection once. Finding no GPU is success. */
cu2hip_status detect(void);
/* The same, but fails with both vendors' reasons if there is no GPU. */
cu2hip_status require_backend(void);
/* Whether detection has already chosen this vendor; never starts a driver. */
bool backend_is_running(cu2hip_vendor vendor);

cu2hip_status find_device(int index, Device **device);
cu2hip_status current_device(Device **device);

/* Maps a driver's code to a status. `action` completes "cannot ...". */
cu2hip_status check(int code, const char *action);

/* A driver call that needs a device stands between an enter and leave_device(), which checks it. */
cu2hip_status enter_device(Device *device, Visit *visit);
cu2hip_status enter_current_device(Visit *visit);
cu2hip_status leave_device(const Visit *visit, int code, const char *action);

#endif
