/* Whether a kernel may meet memory on which AMD's atomic instructions do nothing: managed and
 * pinned memory, and that of another GPU.
 *
 * Code with atomics has two switches on each GPU (any_memory.h), and uses loops of compare-and-swap
 * unless only the first is on. Its first launch turns that on. The first use of such memory turns
 * on the second, and so does a launch once there is foreign code that may give some. */
#ifndef CU2HIP_API_HOST_MEMORY_H
#define CU2HIP_API_HOST_MEMORY_H

#include "foreign_memory.h"

#include <stdlib.h>
#include <string.h>

enum { CU2HIP_ALLOWING_SWITCH, CU2HIP_FORBIDDING_SWITCH };

typedef struct cu2hip_native_code {
    struct cu2hip_native_code *next;
    const void *owner; /* A module, or something that a translation unit has one of. */
    char *switches;
    int device;
} cu2hip_native_code;

typedef struct cu2hip_host_memory_state {
    char lock, is_in_use;
    cu2hip_native_code *native_code;
} cu2hip_host_memory_state;

CU2HIP_SHARED cu2hip_host_memory_state cu2hip_host_memory;

/* Set in a translation unit whose kernels have atomics. */
__attribute__((unused)) static void (*cu2hip_before_launch)(hipStream_t stream);

static inline void cu2hip_lock_host_memory(void)
{
    while (__atomic_test_and_set(&cu2hip_host_memory.lock, __ATOMIC_ACQUIRE)) {
    }
}

static inline void cu2hip_unlock_host_memory(void)
{
    __atomic_clear(&cu2hip_host_memory.lock, __ATOMIC_RELEASE);
}

static inline int cu2hip_atomics_are_set_to(const char *choice)
{
    const char *chosen = getenv("CU2HIP_ATOMICS");
    return chosen && strcmp(chosen, choice) == 0;
}

/* It may be needed during a capture, which waiting would otherwise break. */
static inline hipError_t cu2hip_wait_beside_captures(hipStream_t stream)
{
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    hipError_t status;
    cu2hip_ignore(hipThreadExchangeStreamCaptureMode(&mode));
    status = hipStreamSynchronize(stream);
    cu2hip_ignore(hipThreadExchangeStreamCaptureMode(&mode));
    return status;
}

/* The default stream would wait for others. Allowing may take effect at any later time. */
static inline hipError_t cu2hip_turn_on(char *switches, int which)
{
    hipStream_t stream;
    hipError_t status = hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), destroyed;
    if (status != hipSuccess)
        return status;
    status = hipMemsetAsync(switches + which, 1, 1, stream);
    if (status == hipSuccess && which == CU2HIP_FORBIDDING_SWITCH)
        status = cu2hip_wait_beside_captures(stream);
    destroyed = hipStreamDestroy(stream);
    return status == hipSuccess ? destroyed : status;
}

/* Whether the caller may turn the allowing switch on. If so, the other will be seen to. */
static inline int cu2hip_enrol_code(const void *owner, char *switches, int device)
{
    cu2hip_native_code *code = NULL;
    int reaches_all_memory = 1;
    if (cu2hip_atomics_are_set_to("native"))
        return 1;
    if (cu2hip_atomics_are_set_to("loops") || cu2hip_has_foreign_giver() ||
        hipDeviceGetAttribute(&reaches_all_memory, hipDeviceAttributePageableMemoryAccess,
                              device) != hipSuccess ||
        reaches_all_memory)
        return 0;
    cu2hip_lock_host_memory();
    if (!cu2hip_host_memory.is_in_use)
        code = (cu2hip_native_code *)malloc(sizeof *code);
    if (code) {
        const cu2hip_native_code entry = {cu2hip_host_memory.native_code, owner, switches, device};
        *code = entry;
        cu2hip_host_memory.native_code = code;
    }
    cu2hip_unlock_host_memory();
    return code != NULL;
}

/* For code that is about to be unloaded. */
static inline void cu2hip_forget_code(const void *owner)
{
    cu2hip_lock_host_memory();
    for (cu2hip_native_code **link = &cu2hip_host_memory.native_code; *link;) {
        cu2hip_native_code *code = *link;
        if (code->owner == owner) {
            *link = code->next;
            free(code);
        } else {
            link = &code->next;
        }
    }
    cu2hip_unlock_host_memory();
}

static inline hipError_t cu2hip_forbid_native_atomics(const cu2hip_native_code *code)
{
    int current;
    hipError_t status = hipGetDevice(&current), restored;
    if (status == hipSuccess)
        status = hipSetDevice(code->device);
    if (status != hipSuccess)
        return status;
    status = cu2hip_turn_on(code->switches, CU2HIP_FORBIDDING_SWITCH);
    restored = hipSetDevice(current);
    return status == hipSuccess ? restored : status;
}

static inline hipError_t cu2hip_switch_to_loops(void)
{
    hipError_t status = hipSuccess;
    cu2hip_lock_host_memory();
    cu2hip_host_memory.is_in_use = 1;
    while (cu2hip_host_memory.native_code && status == hipSuccess) {
        cu2hip_native_code *code = cu2hip_host_memory.native_code;
        status = cu2hip_forbid_native_atomics(code);
        if (status == hipSuccess) {
            cu2hip_host_memory.native_code = code->next;
            free(code);
        }
    }
    cu2hip_unlock_host_memory();
    return status;
}

/* To be called before kernels can get an address of such memory. */
static inline hipError_t cu2hip_expect_host_memory(void)
{
    __asm__ __volatile__("" : : "r"(&cu2hip_adapter_mark));
    return cu2hip_switch_to_loops();
}

/* To be called before a launch: a library may have been loaded since the last. */
static inline hipError_t cu2hip_heed_foreign_code(void)
{
    const int has_native_code =
        __atomic_load_n(&cu2hip_host_memory.native_code, __ATOMIC_RELAXED) != NULL;
    return has_native_code && cu2hip_has_foreign_giver() ? cu2hip_switch_to_loops() : hipSuccess;
}

#endif
