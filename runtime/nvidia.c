/* NVIDIA, through the driver API: it has one soname and comes with the driver, whereas cudart may
 * be missing, static or loaded twice. Calls run in the device's primary context, which is cudart's
 * too. */
#include "system.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
#define FIELD(name, symbol, parameters) int(*name) parameters;
    CUDA_CALLS(FIELD)
#undef FIELD
} CudaCalls;

static CudaCalls cuda;

static const Symbol common_symbols[] = {
#define SYMBOL(name, cuda_symbol, hip_symbol, parameters) {#cuda_symbol, offsetof(Driver, name)},
    DRIVER_CALLS(SYMBOL)
#undef SYMBOL
};

static const Symbol own_symbols[] = {
#define SYMBOL(name, symbol, parameters) {#symbol, offsetof(CudaCalls, name)},
    CUDA_CALLS(SYMBOL)
#undef SYMBOL
};

static const struct {
    int code;
    const char *reason;
} start_failures[] = {
    {NVIDIA_STUB_LIBRARY, "stub library: the toolkit's link-time stub was loaded; take its folder "
                          "off LD_LIBRARY_PATH"},
    {NVIDIA_DRIVER_MISMATCH, "driver mismatch: the library and the kernel module differ in "
                             "version; after an upgrade, reboot"},
    {NVIDIA_COMPAT_UNUSABLE, "driver mismatch: this GPU cannot use the forward-compatibility "
                             "package; take cuda/compat off the library path"},
    {NVIDIA_SYSTEM_NOT_READY, "the system is not ready: is nvidia-fabricmanager running?"},
    {DRIVER_NOT_INITIALIZED, "the driver does not start: was this process forked from one that "
                             "had used CUDA?"},
    {DRIVER_NO_DEVICE, "no device: the driver counts none"},
};

static const char *bind(const Library *library)
{
    const char *missing = library_bind(library, own_symbols, COUNT_OF(own_symbols), &cuda);

    return missing ? missing
                   : library_bind(library, common_symbols, COUNT_OF(common_symbols), &driver);
}

static bool explain_absence(int code)
{
    const char *mask = getenv("CUDA_VISIBLE_DEVICES");

    if (mask && (code == DRIVER_NO_DEVICE || code == DRIVER_INVALID_DEVICE)) {
        record_error("devices hidden: none is visible with CUDA_VISIBLE_DEVICES='%s'", mask);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(start_failures); i++) {
        if (start_failures[i].code == code) {
            record_error("%s (%s)", start_failures[i].reason, backend.library.path);
            return true;
        }
    }
    return false;
}

static const char *take_error(int code)
{
    const char *text = NULL;

    return cuda.error_text(code, &text) == 0 && text ? text : "unknown error";
}

static int host_device(int *device)
{
    void *context = NULL;
    int handle = 0;
    int code = cuda.current_context(&context);

    *device = 0;
    if (code || !context)
        return code;
    code = cuda.context_device(&handle);
    for (int i = 0; i < backend.device_count; i++)
        if (backend.devices[i].handle == handle)
            *device = i;
    return code;
}

/* Threads that race here each retain the same context, which is never released anyway. */
static int primary_context(Device *device, void **context)
{
    *context = atomic_load(&device->context);
    if (*context)
        return 0;
    int code = cuda.retain_primary(context, device->handle);
    if (!code)
        atomic_store(&device->context, *context);
    return code;
}

static int enter(Device *device, Visit *visit)
{
    void *wanted;
    void *current = NULL;
    int code = primary_context(device, &wanted);

    if (!code)
        code = cuda.current_context(&current);
    if (code || current == wanted)
        return code;
    visit->switched = true;
    return cuda.push_context(wanted);
}

static void leave(const Visit *visit)
{
    void *context;

    (void)visit;
    cuda.pop_context(&context);
}

static int allocate_fine_grained(void **pointer, size_t bytes)
{
    return driver.mem_alloc(pointer, bytes);
}

static int copy(void *to, const void *from, size_t bytes, void *stream)
{
    return cuda.mem_copy(to, from, bytes, stream);
}

static int allow_dynamic_shared(void *function, int bytes)
{
    return cuda.set_function_attribute(function, NVIDIA_MAX_DYNAMIC_SHARED, bytes);
}

static cu2hip_status compile_target(const Device *device, char *text)
{
    int64_t major;
    int64_t minor;

    TRY(read_attribute(device, NVIDIA_CAPABILITY_MAJOR, &major));
    TRY(read_attribute(device, NVIDIA_CAPABILITY_MINOR, &minor));
    snprintf(text, CU2HIP_TEXT_SIZE, "sm_%d%d", (int)major, (int)minor);
    return CU2HIP_OK;
}

static void format_uuid(const RawUuid *uuid, char *text)
{
    int length = snprintf(text, CU2HIP_TEXT_SIZE, "GPU");

    for (size_t i = 0; i < sizeof uuid->bytes; i++) {
        bool starts_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;

        length += snprintf(text + length, (size_t)(CU2HIP_TEXT_SIZE - length), "%s%02x",
                           starts_group ? "-" : "", uuid->bytes[i]);
    }
}

static bool find_pci_folder(const Device *device, Path *folder)
{
    PciAddress address;

    if (read_pci_address(device, &address) != CU2HIP_OK)
        return false;
    *folder = pci_folder(&address);
    return true;
}

static cu2hip_status number(const Device *device, cu2hip_property property, int64_t *value)
{
    Path folder;

    switch (property) {
    case CU2HIP_DEVICE_COMPUTE_UNITS:
        return read_number(device, CU2HIP_DEVICE_MULTIPROCESSORS, value);
    case CU2HIP_DEVICE_XCC_COUNT:
        *value = 1;
        return CU2HIP_OK;
    case CU2HIP_DEVICE_WALL_CLOCK_KHZ:
        return no_such_property(property);
    default:
        if (find_pci_folder(device, &folder) && pci_number(&folder, property, value))
            return CU2HIP_OK;
        return nvml_number(device, property, value);
    }
}

static cu2hip_status version(cu2hip_component component, char *text)
{
    switch (component) {
    case CU2HIP_COMPONENT_USER_DRIVER:
    case CU2HIP_COMPONENT_CUDA:
        snprintf(text, CU2HIP_TEXT_SIZE, "%d.%d", backend.version / 1000,
                 backend.version % 1000 / 10);
        return CU2HIP_OK;
    case CU2HIP_COMPONENT_KERNEL_DRIVER:
        if (read_file(system_path("/sys/module/nvidia/version"), text, CU2HIP_TEXT_SIZE))
            return CU2HIP_OK;
        return nvml_version(component, text);
    case CU2HIP_COMPONENT_NVML:
        return nvml_version(component, text);
    default:
        return no_such_component(component);
    }
}

static cu2hip_status cpu_affinity(const Device *device, uint64_t *mask, size_t words)
{
    Path folder;

    if (find_pci_folder(device, &folder) && pci_cpu_affinity(&folder, mask, words) == CU2HIP_OK)
        return CU2HIP_OK;
    return nvml_cpu_affinity(device, mask, words);
}

const Vendor nvidia_vendor = {
    .id = CU2HIP_VENDOR_NVIDIA,
    .search = {.names = (const char *const[]){"libcuda.so.1", NULL}, .folder = "/usr/lib/wsl/lib"},
    .oldest_release = "the driver of CUDA 11.4",
    .version_scale = 1000,
    .bind = bind,
    .explain_absence = explain_absence,
    .take_error = take_error,
    .host_device = host_device,
    .enter = enter,
    .leave = leave,
    .allocate_fine_grained = allocate_fine_grained,
    .copy = copy,
    .allow_dynamic_shared = allow_dynamic_shared,
    .compile_target = compile_target,
    .format_uuid = format_uuid,
    .number = number,
    .version = version,
    .cpu_affinity = cpu_affinity,
    .processes = nvml_processes,
    .topology = nvml_topology,
};
