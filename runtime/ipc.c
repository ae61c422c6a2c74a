/* Memory shared between processes. Given a pointer into an allocation, CUDA's handle drops the
 * offset and HIP's keeps it. So we always export the base, and carry the offset in an envelope. */
#include "hash.h"
#include "sysfs.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAGIC "cu2hipIP"
enum { ENVELOPE_VERSION = 1 };

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t version;
    uint32_t vendor;
    uint64_t machine; /* 0 if unknown */
    uint64_t pid;
    uint64_t process; /* tells apart processes of two containers that have the same pid */
    uint64_t offset;
    RawIpcHandle raw;
    uint64_t checksum;
} Envelope;

/* One for each open. HIP does not promise that an allocation can be opened twice, so opens of the
 * same handle share a mapping, which the last close ends. */
typedef struct Opening {
    RawIpcHandle raw;
    Device *device;
    void *base;
    void *pointer;
    struct Opening *next;
} Opening;

static pthread_mutex_t openings_lock = PTHREAD_MUTEX_INITIALIZER;
static Opening *openings;

static uint64_t machine_token(void)
{
    char boot_id[64];

    if (!read_file(system_path("/proc/sys/kernel/random/boot_id"), boot_id, sizeof boot_id))
        return 0;
    return hash_bytes(boot_id, strlen(boot_id));
}

static uint64_t own_token;

static void draw_process_token(void)
{
    if (getentropy(&own_token, sizeof own_token) != 0)
        own_token = 0; /* the pid alone decides */
}

static uint64_t process_token(void)
{
    static pthread_once_t drawing = PTHREAD_ONCE_INIT;

    pthread_once(&drawing, draw_process_token);
    return own_token;
}

static uint64_t checksum_of(const Envelope *envelope)
{
    return hash_bytes(envelope, offsetof(Envelope, checksum));
}

size_t cu2hip_ipc_handle_size(void)
{
    return sizeof(Envelope);
}

size_t cu2hip_ipc_raw_handle_size(void)
{
    return sizeof(RawIpcHandle);
}

static cu2hip_status require_room(size_t size, size_t needed)
{
    if (size < needed)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT,
                    "the handle needs %zu bytes, and the buffer has %zu", needed, size);
    return CU2HIP_OK;
}

static cu2hip_status blame_ipc_mode(cu2hip_status status)
{
    const char *mode = getenv("HSA_ENABLE_IPC_MODE_LEGACY");

    if (status != CU2HIP_OK && backend.vendor->id == CU2HIP_VENDOR_AMD)
        record_error("%s; HSA_ENABLE_IPC_MODE_LEGACY is %s, and must suit the kernel driver and be "
                     "the same in both processes",
                     cu2hip_last_error(), mode ? mode : "unset");
    return status;
}

cu2hip_status cu2hip_ipc_export_raw(const void *pointer, void *handle, size_t size, size_t *offset)
{
    RawIpcHandle raw = {{0}};
    void *base;
    size_t bytes;
    Visit visit;

    REQUIRE(pointer);
    REQUIRE(handle);
    REQUIRE(offset);
    TRY(require_room(size, sizeof raw));
    TRY(cu2hip_mem_range(pointer, &base, &bytes));
    TRY(enter_current_device(&visit));
    TRY(blame_ipc_mode(leave_device(&visit, driver.ipc_export(&raw, base), "export the memory")));
    memcpy(handle, &raw, sizeof raw);
    *offset = (uintptr_t)pointer - (uintptr_t)base;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_ipc_export(const void *pointer, void *handle, size_t size)
{
    Envelope envelope = {.version = ENVELOPE_VERSION};
    size_t offset;

    REQUIRE(pointer);
    REQUIRE(handle);
    TRY(require_room(size, sizeof envelope));
    TRY(cu2hip_ipc_export_raw(pointer, &envelope.raw, sizeof envelope.raw, &offset));
    memcpy(envelope.magic, MAGIC, sizeof envelope.magic);
    envelope.vendor = backend.vendor->id;
    envelope.machine = machine_token();
    envelope.pid = (uint64_t)getpid();
    envelope.process = process_token();
    envelope.offset = offset;
    envelope.checksum = checksum_of(&envelope);
    memcpy(handle, &envelope, sizeof envelope);
    return CU2HIP_OK;
}

static cu2hip_status unpack(const void *handle, size_t size, Envelope *envelope)
{
    const cu2hip_status invalid = CU2HIP_ERROR_INVALID_HANDLE;

    memcpy(envelope, handle, size < sizeof *envelope ? size : sizeof *envelope);
    if (size >= sizeof envelope->magic &&
        memcmp(envelope->magic, MAGIC, sizeof envelope->magic) != 0)
        return FAIL(invalid, "the handle is not from cu2hip_ipc_export; open a vendor's own handle "
                             "with cu2hip_ipc_open_raw");
    if (size >= offsetof(Envelope, vendor) && envelope->version != ENVELOPE_VERSION)
        return FAIL(invalid, "the handle has version %u, and this library reads version %d",
                    envelope->version, ENVELOPE_VERSION);
    if (size < sizeof *envelope)
        return FAIL(invalid, "the handle is truncated: %zu of cu2hip_ipc_handle_size() = %zu bytes",
                    size, sizeof *envelope);
    if (envelope->checksum != checksum_of(envelope))
        return FAIL(invalid, "the handle is damaged; were all of its %zu bytes sent?",
                    sizeof *envelope);
    return CU2HIP_OK;
}

static cu2hip_status check_origin(const Envelope *envelope)
{
    const cu2hip_status invalid = CU2HIP_ERROR_INVALID_HANDLE;
    uint64_t machine = machine_token();

    if (envelope->vendor != backend.vendor->id)
        return FAIL(invalid, "the handle is foreign: it is for %s, and this process uses %s",
                    cu2hip_vendor_name(envelope->vendor), cu2hip_vendor_name(backend.vendor->id));
    if (machine && envelope->machine && machine != envelope->machine)
        return FAIL(invalid,
                    "the handle is foreign: it is from another machine or an earlier boot");
    if (envelope->pid == (uint64_t)getpid() && envelope->process == process_token())
        return FAIL(invalid, "the handle is from this same process; use the pointer itself");
    return CU2HIP_OK;
}

static const Opening *find_mapping(const Opening *like)
{
    for (const Opening *other = openings; other; other = other->next)
        if (other->device == like->device && !memcmp(&other->raw, &like->raw, sizeof like->raw))
            return other;
    return NULL;
}

static cu2hip_status map(Opening *opening)
{
    const Opening *earlier = find_mapping(opening);
    Visit visit;

    if (earlier) {
        opening->base = earlier->base;
        return CU2HIP_OK;
    }
    TRY(enter_device(opening->device, &visit));
    int code = driver.ipc_open(&opening->base, opening->raw, IPC_LAZY_PEER_ACCESS);
    cu2hip_status status = leave_device(&visit, code, "open the handle");
    if (code == DRIVER_INVALID_CONTEXT)
        return FAIL(CU2HIP_ERROR_INVALID_HANDLE, "%s; it must be from a process with another id",
                    cu2hip_last_error());
    if (code == DRIVER_INVALID_VALUE || code == DRIVER_INVALID_HANDLE)
        status = FAIL(CU2HIP_ERROR_INVALID_HANDLE, "%s; the exporter may have freed it or ended",
                      cu2hip_last_error());
    return blame_ipc_mode(status);
}

static cu2hip_status open_at(const void *raw, size_t offset, void **pointer)
{
    Device *device;

    TRY(current_device(&device));
    Opening *opening = calloc(1, sizeof *opening);
    if (!opening)
        return FAIL_NO_MEMORY();
    memcpy(&opening->raw, raw, sizeof opening->raw);
    opening->device = device;

    pthread_mutex_lock(&openings_lock);
    cu2hip_status status = map(opening);
    if (status == CU2HIP_OK) {
        *pointer = opening->pointer = (char *)opening->base + offset;
        opening->next = openings;
        openings = opening;
    } else {
        free(opening);
    }
    pthread_mutex_unlock(&openings_lock);
    return status;
}

cu2hip_status cu2hip_ipc_open(const void *handle, size_t size, void **pointer)
{
    Envelope envelope = {0};

    REQUIRE(pointer);
    *pointer = NULL;
    REQUIRE(handle);
    TRY(unpack(handle, size, &envelope));
    TRY(require_backend());
    TRY(check_origin(&envelope));
    return open_at(&envelope.raw, envelope.offset, pointer);
}

cu2hip_status cu2hip_ipc_open_raw(const void *handle, size_t size, void **base)
{
    REQUIRE(base);
    *base = NULL;
    REQUIRE(handle);
    if (size < sizeof(RawIpcHandle))
        return FAIL(CU2HIP_ERROR_INVALID_HANDLE, "the raw handle is truncated: %zu of %zu bytes",
                    size, sizeof(RawIpcHandle));
    if (!memcmp(handle, MAGIC, strlen(MAGIC)))
        return FAIL(CU2HIP_ERROR_INVALID_HANDLE, "the handle is not raw; use cu2hip_ipc_open");
    return open_at(handle, 0, base);
}

static Opening *take_opening(const void *pointer)
{
    for (Opening **link = &openings; *link; link = &(*link)->next) {
        Opening *opening = *link;

        if (opening->pointer == pointer) {
            *link = opening->next;
            return opening;
        }
    }
    return NULL;
}

static cu2hip_status unmap_if_last(const Opening *opening)
{
    Visit visit;

    if (find_mapping(opening))
        return CU2HIP_OK;
    TRY(enter_device(opening->device, &visit));
    return leave_device(&visit, driver.ipc_close(opening->base), "close the handle");
}

cu2hip_status cu2hip_ipc_close(void *pointer)
{
    TRY(require_backend());
    pthread_mutex_lock(&openings_lock);
    Opening *opening = take_opening(pointer);
    cu2hip_status status =
        opening ? unmap_if_last(opening)
                : FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "%p is not from an open handle", pointer);
    pthread_mutex_unlock(&openings_lock);
    free(opening);
    return status;
}
