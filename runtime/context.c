/* Which device a call goes to, and what its result means. The host program's own choice of device
 * is read, changed for the length of one call if need be, and put back. */
#include "backend.h"

static _Thread_local Device *chosen_device;

static const struct {
    int code;
    cu2hip_status status;
} meanings[] = {
    {DRIVER_INVALID_VALUE, CU2HIP_ERROR_INVALID_ARGUMENT},
    {DRIVER_INVALID_DEVICE, CU2HIP_ERROR_INVALID_ARGUMENT},
    {AMD_INVALID_POINTER, CU2HIP_ERROR_INVALID_ARGUMENT},
    {DRIVER_OUT_OF_MEMORY, CU2HIP_ERROR_OUT_OF_MEMORY},
    {DRIVER_NO_DEVICE, CU2HIP_ERROR_NO_DEVICE},
    {DRIVER_INVALID_IMAGE, CU2HIP_ERROR_INVALID_IMAGE},
    {DRIVER_NO_BINARY, CU2HIP_ERROR_INVALID_IMAGE},
    {DRIVER_INVALID_PTX, CU2HIP_ERROR_INVALID_IMAGE},
    {DRIVER_INVALID_SOURCE, CU2HIP_ERROR_INVALID_IMAGE},
    {NVIDIA_PTX_TOO_NEW, CU2HIP_ERROR_INVALID_IMAGE},
    {DRIVER_INVALID_HANDLE, CU2HIP_ERROR_INVALID_HANDLE},
    {DRIVER_NOT_FOUND, CU2HIP_ERROR_NOT_FOUND},
    {DRIVER_NOT_READY, CU2HIP_ERROR_NOT_READY},
    {DRIVER_OUT_OF_RESOURCES, CU2HIP_ERROR_LAUNCH},
    {AMD_INVALID_CONFIGURATION, CU2HIP_ERROR_LAUNCH},
    {DRIVER_ILLEGAL_ADDRESS, CU2HIP_ERROR_DEVICE_FAULT},
    {DRIVER_TIMEOUT, CU2HIP_ERROR_DEVICE_FAULT},
    {DRIVER_ASSERT, CU2HIP_ERROR_DEVICE_FAULT},
    {DRIVER_LAUNCH_FAILED, CU2HIP_ERROR_DEVICE_FAULT},
    {NVIDIA_STACK_ERROR, CU2HIP_ERROR_DEVICE_FAULT},
    {NVIDIA_ILLEGAL_INSTRUCTION, CU2HIP_ERROR_DEVICE_FAULT},
    {NVIDIA_MISALIGNED_ADDRESS, CU2HIP_ERROR_DEVICE_FAULT},
    {DRIVER_NOT_SUPPORTED, CU2HIP_ERROR_NOT_SUPPORTED},
};

static cu2hip_status meaning_of(int code)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].code == code)
            return meanings[i].status;
    return CU2HIP_ERROR_DRIVER;
}

cu2hip_status check(int code, const char *action)
{
    if (!code)
        return CU2HIP_OK;
    return FAIL(meaning_of(code), "cannot %s: %s (%s error %d)", action,
                backend.vendor->take_error(code), cu2hip_vendor_name(backend.vendor->id), code);
}

cu2hip_status find_device(int index, Device **device)
{
    TRY(require_backend());
    if (index < 0 || index >= backend.device_count)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "there is no device %d; the count is %d", index,
                    backend.device_count);
    *device = &backend.devices[index];
    return CU2HIP_OK;
}

cu2hip_status current_device(Device **device)
{
    int index = 0;

    TRY(require_backend());
    if (chosen_device) {
        *device = chosen_device;
        return CU2HIP_OK;
    }
    TRY(check(backend.vendor->host_device(&index), "read the host program's device"));
    return find_device(index, device);
}

cu2hip_status enter_device(Device *device, Visit *visit)
{
    TRY(detect());
    visit->switched = false;
    return check(backend.vendor->enter(device, visit), "use the device");
}

cu2hip_status enter_current_device(Visit *visit)
{
    Device *device;

    TRY(current_device(&device));
    return enter_device(device, visit);
}

cu2hip_status leave_device(const Visit *visit, int code, const char *action)
{
    cu2hip_status status = check(code, action);

    if (visit->switched)
        backend.vendor->leave(visit);
    return status;
}

cu2hip_status cu2hip_device_count(int *count)
{
    REQUIRE(count);
    *count = 0;
    TRY(detect());
    *count = backend.device_count;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_device_set(int device)
{
    return find_device(device, &chosen_device);
}

cu2hip_status cu2hip_device_get(int *device)
{
    Device *current;

    REQUIRE(device);
    TRY(current_device(&current));
    *device = current->index;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_device_synchronize(void)
{
    Visit visit;

    TRY(enter_current_device(&visit));
    return leave_device(&visit, driver.synchronize(), "wait for the device");
}
