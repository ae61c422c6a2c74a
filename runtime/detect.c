/* Detection. A vendor is present only if its driver starts and counts a device: an installed
 * library or compiler says nothing about the hardware. Nothing happens before the first call. */
#include "backend.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Backend backend;
Driver driver;

static const char *const vendor_names[] = {
    [CU2HIP_VENDOR_NONE] = "none",
    [CU2HIP_VENDOR_NVIDIA] = "nvidia",
    [CU2HIP_VENDOR_AMD] = "amd",
};

static pthread_once_t detection = PTHREAD_ONCE_INIT;
static char reasons[COUNT_OF(vendor_names)][768];
static bool target_is_invalid;
static atomic_int running_vendor;
static bool forked;

static void pass_over(cu2hip_vendor vendor)
{
    snprintf(reasons[vendor], sizeof reasons[vendor], "%s", cu2hip_last_error());
}

/* Gives "none" where the choice is left to us. */
static cu2hip_status read_target_variable(cu2hip_vendor *vendor)
{
    const char *value = getenv("CU2HIP_TARGET");

    if (!value || !*value || !strcmp(value, "auto"))
        *vendor = CU2HIP_VENDOR_NONE;
    else if (!strcmp(value, vendor_names[CU2HIP_VENDOR_NVIDIA]))
        *vendor = CU2HIP_VENDOR_NVIDIA;
    else if (!strcmp(value, vendor_names[CU2HIP_VENDOR_AMD]))
        *vendor = CU2HIP_VENDOR_AMD;
    else
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT,
                    "CU2HIP_TARGET is '%s'; it must be nvidia, amd or auto", value);
    return CU2HIP_OK;
}

static bool load_driver(const Vendor *vendor)
{
    if (!library_open(&vendor->search, &backend.library))
        return false;
    const char *missing = vendor->bind(&backend.library);
    if (missing)
        record_error("library too old: %s lacks %s; %s or later is needed", backend.library.path,
                     missing, vendor->oldest_release);
    return !missing;
}

static int list_devices(int count)
{
    Device *devices = calloc((size_t)count, sizeof *devices);
    int code = devices ? 0 : DRIVER_OUT_OF_MEMORY;

    for (int i = 0; i < count && !code; i++) {
        devices[i].index = i;
        code = driver.device_handle(&devices[i].handle, i);
    }
    if (code) {
        free(devices);
        return code;
    }
    backend.devices = devices;
    backend.device_count = count;
    return 0;
}

static int start_driver(void)
{
    int count = 0;
    int code = driver.init(0);

    if (!code)
        code = driver.device_count(&count);
    if (!code && count <= 0)
        code = DRIVER_NO_DEVICE;
    if (!code)
        code = driver.version(&backend.version);
    return code ? code : list_devices(count);
}

/* On failure, records why. */
static bool probe(const Vendor *vendor)
{
    if (!load_driver(vendor))
        return false;
    int code = start_driver();
    if (!code)
        return true;
    const char *text = vendor->take_error(code);
    if (!vendor->explain_absence(code))
        record_error("the driver does not start: %s (error %d from %s)", text, code,
                     backend.library.path);
    return false;
}

static void consider(const Vendor *vendor, cu2hip_vendor wanted)
{
    if (wanted != CU2HIP_VENDOR_NONE && wanted != vendor->id) {
        record_error("not tried: CU2HIP_TARGET is %s", vendor_names[wanted]);
    } else if (backend.vendor) {
        record_error("not tried: %s was found first; CU2HIP_TARGET=%s overrides",
                     vendor_names[backend.vendor->id], vendor_names[vendor->id]);
    } else if (probe(vendor)) {
        backend.vendor = vendor;
        return;
    }
    pass_over(vendor->id);
}

/* A flag spares every launch the system call that comparing process ids would cost. */
static void note_fork(void)
{
    forked = true;
}

static void run_detection(void)
{
    cu2hip_vendor wanted;

    if (read_target_variable(&wanted) != CU2HIP_OK) {
        target_is_invalid = true;
        pass_over(CU2HIP_VENDOR_NVIDIA);
        pass_over(CU2HIP_VENDOR_AMD);
        return;
    }
    /* A host program that has loaded HIP means to use it. Otherwise NVIDIA goes first, because an
     * AMD GPU beside an NVIDIA one is most often the processor's own. */
    bool amd_first = library_is_loaded(&amd_vendor.search);
    consider(amd_first ? &amd_vendor : &nvidia_vendor, wanted);
    consider(amd_first ? &nvidia_vendor : &amd_vendor, wanted);
    if (backend.vendor) {
        pthread_atfork(NULL, NULL, note_fork);
        atomic_store(&running_vendor, (int)backend.vendor->id);
    }
}

cu2hip_status detect(void)
{
    pthread_once(&detection, run_detection);
    if (target_is_invalid)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "%s", reasons[CU2HIP_VENDOR_AMD]);
    if (forked)
        return FAIL(CU2HIP_ERROR_FORKED,
                    "this process was forked after its parent had started the GPU driver, which a "
                    "child cannot use; fork before the first cu2hip call, or exec after the fork");
    return CU2HIP_OK;
}

cu2hip_status require_backend(void)
{
    TRY(detect());
    if (!backend.vendor)
        return FAIL(CU2HIP_ERROR_NO_DEVICE, "no GPU (nvidia: %s) (amd: %s)",
                    reasons[CU2HIP_VENDOR_NVIDIA], reasons[CU2HIP_VENDOR_AMD]);
    return CU2HIP_OK;
}

bool backend_is_running(cu2hip_vendor vendor)
{
    return atomic_load(&running_vendor) == (int)vendor;
}

cu2hip_status cu2hip_get_backend(cu2hip_vendor *vendor)
{
    REQUIRE(vendor);
    *vendor = CU2HIP_VENDOR_NONE;
    TRY(detect());
    if (backend.vendor)
        *vendor = backend.vendor->id;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_get_target(cu2hip_vendor *vendor)
{
    REQUIRE(vendor);
    TRY(read_target_variable(vendor));
    if (*vendor == CU2HIP_VENDOR_NONE)
        TRY(cu2hip_get_backend(vendor));
    if (*vendor == CU2HIP_VENDOR_NONE)
        *vendor = CU2HIP_VENDOR_AMD;
    return CU2HIP_OK;
}

const char *cu2hip_vendor_name(cu2hip_vendor vendor)
{
    return (size_t)vendor < COUNT_OF(vendor_names) ? vendor_names[vendor] : "unknown";
}

const char *cu2hip_vendor_reason(cu2hip_vendor vendor)
{
    pthread_once(&detection, run_detection);
    return (size_t)vendor < COUNT_OF(reasons) && reasons[vendor][0] ? reasons[vendor] : NULL;
}
