/* Versions, processes, affinity and peers, and the helpers that present them. */
#include "system.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const component_names[] = {
    [CU2HIP_COMPONENT_KERNEL_DRIVER] = "kernel_driver",
    [CU2HIP_COMPONENT_USER_DRIVER] = "user_driver",
    [CU2HIP_COMPONENT_NVML] = "nvml",
    [CU2HIP_COMPONENT_CUDA] = "cuda",
    [CU2HIP_COMPONENT_ROCM] = "rocm",
};

const char *cu2hip_component_name(cu2hip_component component)
{
    return (size_t)component < COUNT_OF(component_names) ? component_names[component] : NULL;
}

cu2hip_status no_such_component(cu2hip_component component)
{
    return FAIL(CU2HIP_ERROR_NOT_SUPPORTED, "the %s backend has no %s version",
                cu2hip_vendor_name(backend.vendor->id), component_names[component]);
}

/* Takes as many parts as there are: under WSL a driver's version has two. */
static void parse_version(cu2hip_version *version)
{
    int *const parts[] = {&version->major, &version->minor, &version->patch};
    char *rest = version->text;

    for (size_t i = 0; i < COUNT_OF(parts) && isdigit((unsigned char)*rest); i++) {
        *parts[i] = (int)strtol(rest, &rest, 10);
        rest += *rest == '.';
    }
}

cu2hip_status cu2hip_get_version(cu2hip_component component, cu2hip_version *version)
{
    char text[CU2HIP_TEXT_SIZE] = "";

    REQUIRE(version);
    *version = (cu2hip_version){.major = -1, .minor = -1, .patch = -1};
    if (!cu2hip_component_name(component))
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "there is no component %d", component);
    TRY(require_backend());
    TRY(backend.vendor->version(component, text));
    memcpy(version->text, text, sizeof version->text - 1);
    parse_version(version);
    return CU2HIP_OK;
}

cu2hip_status cu2hip_device_cpu_affinity(int device, uint64_t *mask, size_t words)
{
    Device *found;

    REQUIRE(mask);
    memset(mask, 0, words * sizeof *mask);
    TRY(find_device(device, &found));
    return backend.vendor->cpu_affinity(found, mask, words);
}

void add_process(ProcessList *list, int64_t pid, int64_t memory_bytes)
{
    if (list->count < list->capacity) {
        cu2hip_process *process = &list->items[list->count];

        *process = (cu2hip_process){.pid = pid, .memory_bytes = memory_bytes};
        /* A NUL follows each argument, so the text ends with the program's name. */
        read_file(system_path("/proc/%" PRId64 "/cmdline", pid), process->name,
                  sizeof process->name);
    }
    list->count++;
}

cu2hip_status cu2hip_device_processes(int device, cu2hip_process *processes, size_t capacity,
                                      size_t *count)
{
    ProcessList list = {.items = processes, .capacity = capacity};
    Device *found;

    REQUIRE(count);
    *count = 0;
    if (capacity > 0)
        REQUIRE(processes);
    TRY(find_device(device, &found));
    TRY(backend.vendor->processes(found, &list));
    *count = list.count;
    return CU2HIP_OK;
}

cu2hip_status cu2hip_device_peer(int device, int other, cu2hip_peer *peer)
{
    Device *from;
    Device *to;
    int can_access = 0;

    REQUIRE(peer);
    *peer = (cu2hip_peer){CU2HIP_LINK_UNKNOWN, CU2HIP_ANCESTOR_UNKNOWN, false};
    TRY(find_device(device, &from));
    TRY(find_device(other, &to));
    if (from == to)
        return FAIL(CU2HIP_ERROR_INVALID_ARGUMENT, "device %d is not its own peer", device);
    TRY(check(driver.can_access_peer(&can_access, from->handle, to->handle), "ask about a peer"));
    peer->can_access = can_access;
    backend.vendor->topology(from, to, peer);
    return CU2HIP_OK;
}

const char *cu2hip_format_bytes(uint64_t bytes, char *text, size_t size)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    const double rounds_up_to_next_unit = 1023.95;
    double amount = (double)bytes;
    size_t unit = 0;

    if (!text || size == 0)
        return "";
    for (; amount >= rounds_up_to_next_unit; unit++)
        amount /= 1024;
    snprintf(text, size, "%.*f %s", unit > 0, amount, units[unit]);
    return text;
}

size_t cu2hip_unpack_bitmask(const uint64_t *mask, size_t words, int *bits, size_t capacity)
{
    size_t count = 0;

    for (size_t word = 0; mask && word < words; word++) {
        for (uint64_t rest = mask[word]; rest; rest &= rest - 1) {
            if (bits && count < capacity)
                bits[count] = (int)word * 64 + __builtin_ctzll(rest);
            count++;
        }
    }
    return count;
}
