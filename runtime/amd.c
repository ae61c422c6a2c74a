/* AMD, through HIP. It keeps a current device for each thread, which is restored after each call.
 */
#include "kfd.h"
#include "system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAJOR_SCALE = 10000000, MINOR_SCALE = 100000 };

typedef struct {
#define FIELD(name, symbol, parameters) int(*name) parameters;
    HIP_CALLS(FIELD)
#undef FIELD
    HipErrorText *error_text;
} HipCalls;

static HipCalls hip;

static const Symbol common_symbols[] = {
#define SYMBOL(name, cuda_symbol, hip_symbol, parameters) {#hip_symbol, offsetof(Driver, name)},
    DRIVER_CALLS(SYMBOL)
#undef SYMBOL
};

static const Symbol own_symbols[] = {{"hipGetErrorString", offsetof(HipCalls, error_text)},
#define SYMBOL(name, symbol, parameters) {#symbol, offsetof(HipCalls, name)},
                                     HIP_CALLS(SYMBOL)
#undef SYMBOL
};

static const char *bind(const Library *library)
{
    const char *missing = library_bind(library, own_symbols, COUNT_OF(own_symbols), &hip);

    return missing ? missing
                   : library_bind(library, common_symbols, COUNT_OF(common_symbols), &driver);
}

static bool explain_device_file(const char *name)
{
    if (access(system_path("%s", name).text, R_OK | W_OK) == 0)
        return false;
    if (errno == ENOENT)
        record_error("no %s: the amdgpu driver has no GPU, or this container was not given it",
                     name);
    else
        record_error("no permission on %s: join the group that owns it, often 'render'", name);
    return true;
}

typedef struct {
    int seen;
    int usable;
} RenderNodes;

static void check_render_node(const KfdNode *node, void *data)
{
    RenderNodes *nodes = data;
    char name[48];

    snprintf(name, sizeof name, "/dev/dri/renderD%" PRIu64, node->render_minor);
    nodes->seen++;
    nodes->usable += !explain_device_file(name);
}

static bool explain_device_files(void)
{
    RenderNodes nodes = {0};

    /* WSL reaches the GPU through /dev/dxg alone. */
    if (access(system_path("/dev/dxg").text, F_OK) == 0)
        return false;
    if (explain_device_file("/dev/kfd"))
        return true;
    kfd_for_each_gpu(check_render_node, &nodes);
    return nodes.seen > 0 && nodes.usable == 0;
}

/* ROCR's list filters first. HIP then reads its own variable or, failing that, CUDA's. */
static bool explain_visibility(void)
{
    const char *variables[] = {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"};
    bool is_masked = false;

    if (!getenv(variables[1]))
        variables[1] = "CUDA_VISIBLE_DEVICES";
    record_error("devices hidden: none is visible with");
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);

        if (value) {
            record_error("%s %s='%s'", cu2hip_last_error(), variables[i], value);
            is_masked = true;
        }
    }
    return is_masked;
}

static bool explain_absence(int code)
{
    bool counts_none = code == DRIVER_NO_DEVICE || code == DRIVER_INVALID_DEVICE;

    if (explain_device_files() || (counts_none && explain_visibility()))
        return true;
    if (counts_none)
        record_error("no device: the driver counts none (%s)", backend.library.path);
    else if (code == AMD_DRIVER_TOO_OLD)
        record_error("driver mismatch: the kernel driver is too old for %s", backend.library.path);
    return counts_none || code == AMD_DRIVER_TOO_OLD;
}

static const char *take_error(int code)
{
    const char *text = hip.error_text(code);

    hip.take_last_error();
    return text ? text : "unknown error";
}

static int host_device(int *device)
{
    return hip.get_device(device);
}

static int enter(Device *device, Visit *visit)
{
    int code = hip.get_device(&visit->host_device);

    if (code || visit->host_device == device->index)
        return code;
    visit->switched = true;
    return hip.set_device(device->index);
}

static void leave(const Visit *visit)
{
    hip.set_device(visit->host_device);
}

static int allocate_fine_grained(void **pointer, size_t bytes)
{
    return hip.mem_alloc_with_flags(pointer, bytes, AMD_FINE_GRAINED);
}

static int copy(void *to, const void *from, size_t bytes, void *stream)
{
    return hip.mem_copy(to, from, bytes, AMD_COPY_ANY_DIRECTION, stream);
}

/* Not from sysfs, which shows neither the features nor HSA_OVERRIDE_GFX_VERSION. */
static cu2hip_status compile_target(const Device *device, char *text)
{
    HipProperties properties = {0};

    TRY(check(hip.properties(&properties, device->index), "read the architecture"));
    snprintf(text, CU2HIP_TEXT_SIZE, "%.*s", CU2HIP_TEXT_SIZE - 1, properties.arch_name);
    return CU2HIP_OK;
}

/* HIP's UUID is 16 hexadecimal digits as text; a board without one gives "XX". */
static void format_uuid(const RawUuid *uuid, char *text)
{
    char digits[sizeof uuid->bytes + 1] = "";

    memcpy(digits, uuid->bytes, sizeof uuid->bytes);
    if (strspn(digits, "0123456789abcdefABCDEF") == sizeof uuid->bytes)
        snprintf(text, CU2HIP_TEXT_SIZE, "GPU-%s", digits);
}

/* Without sysfs, as under WSL. From gfx10 on, HIP counts compute units in pairs. */
static cu2hip_status count_units_by_driver(const Device *device, int64_t *units)
{
    char arch[CU2HIP_TEXT_SIZE];

    TRY(read_text(device, CU2HIP_DEVICE_ARCH, arch));
    TRY(read_number(device, CU2HIP_DEVICE_MULTIPROCESSORS, units));
    if (!strncmp(arch, "gfx1", strlen("gfx1")))
        *units *= 2;
    return CU2HIP_OK;
}

/* Without sysfs, only HIP knows the memory. Asking it starts the device's context. */
static cu2hip_status measure_memory_by_driver(const Device *device, cu2hip_property property,
                                              int64_t *bytes)
{
    size_t available, total;
    Visit visit;

    TRY(enter_device(&backend.devices[device->index], &visit));
    TRY(leave_device(&visit, driver.mem_available(&available, &total), "measure memory"));
    if (property == CU2HIP_DEVICE_MEMORY_TOTAL_BYTES)
        *bytes = (int64_t)total;
    else
        *bytes =
            (int64_t)(property == CU2HIP_DEVICE_MEMORY_FREE_BYTES ? available : total - available);
    return CU2HIP_OK;
}

static bool is_memory_size(cu2hip_property property)
{
    return property == CU2HIP_DEVICE_MEMORY_TOTAL_BYTES ||
           property == CU2HIP_DEVICE_MEMORY_USED_BYTES ||
           property == CU2HIP_DEVICE_MEMORY_FREE_BYTES;
}

static cu2hip_status number(const Device *device, cu2hip_property property, int64_t *value)
{
    if (property == CU2HIP_DEVICE_WALL_CLOCK_KHZ)
        return read_attribute(device, AMD_WALL_CLOCK_RATE, value);
    if (property == CU2HIP_DEVICE_XCC_COUNT && backend.version / MAJOR_SCALE >= 7 &&
        read_attribute(device, AMD_XCC_COUNT, value) == CU2HIP_OK)
        return CU2HIP_OK;
    cu2hip_status status = amdgpu_number(device, property, value);
    if (status != CU2HIP_OK && property == CU2HIP_DEVICE_COMPUTE_UNITS)
        return count_units_by_driver(device, value);
    if (status != CU2HIP_OK && is_memory_size(property) && kfd_find(device, &(KfdNode){0}))
        return measure_memory_by_driver(device, property, value);
    return status;
}

/* HIP shares ROCm's major and minor; its third part is a build number, not ROCm's patch level. */
static cu2hip_status rocm_version(char *text)
{
    Path folder;
    int code = 0;

    memcpy(folder.text, backend.library.folder, sizeof folder.text);
    if (read_file(path_in(&folder, "../.info/version"), text, CU2HIP_TEXT_SIZE))
        return CU2HIP_OK;
    TRY(check(hip.runtime_version(&code), "read HIP's version"));
    snprintf(text, CU2HIP_TEXT_SIZE, "%d.%d", code / MAJOR_SCALE, code % MAJOR_SCALE / MINOR_SCALE);
    return CU2HIP_OK;
}

static cu2hip_status version(cu2hip_component component, char *text)
{
    switch (component) {
    case CU2HIP_COMPONENT_KERNEL_DRIVER:
        /* The kernel's own amdgpu, unlike AMD's packaged one, has no version. */
        if (read_file(system_path("/sys/module/amdgpu/version"), text, CU2HIP_TEXT_SIZE))
            return CU2HIP_OK;
        return no_such_component(component);
    case CU2HIP_COMPONENT_USER_DRIVER:
        snprintf(text, CU2HIP_TEXT_SIZE, "%d.%d.%d", backend.version / MAJOR_SCALE,
                 backend.version % MAJOR_SCALE / MINOR_SCALE, backend.version % MINOR_SCALE);
        return CU2HIP_OK;
    case CU2HIP_COMPONENT_ROCM:
        return rocm_version(text);
    default:
        return no_such_component(component);
    }
}

const Vendor amd_vendor = {
    .id = CU2HIP_VENDOR_AMD,
    /* ROCm 5 is looked for only so that it can be named as too old. */
    .search = {.names = (const char *const[]){"libamdhip64.so.7", "libamdhip64.so.6",
                                              "libamdhip64.so.5", NULL},
               .root_variables = (const char *const[]){"ROCM_PATH", NULL},
               .folder = "/opt/rocm/lib"},
    .oldest_release = "ROCm 6",
    .version_scale = MAJOR_SCALE,
    .bind = bind,
    .explain_absence = explain_absence,
    .take_error = take_error,
    .host_device = host_device,
    .enter = enter,
    .leave = leave,
    .allocate_fine_grained = allocate_fine_grained,
    .copy = copy,
    .compile_target = compile_target,
    .format_uuid = format_uuid,
    .number = number,
    .version = version,
    .cpu_affinity = amdgpu_cpu_affinity,
    .processes = amdgpu_processes,
    .topology = amdgpu_topology,
};
