/* Events that processes share. HIP 7.2 has 32 slots for their records: it refuses a stream's wait
 * before the first record and after the 32nd, and one that is still queued when its slot is used
 * again never ends. So the host waits for them, as it does in HIP 6. */
#ifndef CU2HIP_API_SHARED_EVENTS_H
#define CU2HIP_API_SHARED_EVENTS_H

#include "common.h"

#include <stdlib.h>

/* The list only grows. An event that takes the place of a destroyed one merely costs a wait. */
typedef struct cu2hip_shared_event {
    struct cu2hip_shared_event *next;
    hipEvent_t event;
} cu2hip_shared_event;

CU2HIP_SHARED cu2hip_shared_event *cu2hip_shared_events;

static inline int cu2hip_is_shared(hipEvent_t event)
{
    const cu2hip_shared_event *entry = __atomic_load_n(&cu2hip_shared_events, __ATOMIC_ACQUIRE);
    while (entry && entry->event != event)
        entry = entry->next;
    return entry != NULL;
}

static inline hipError_t cu2hip_note_shared(hipEvent_t event)
{
    cu2hip_shared_event *entry;
    if (cu2hip_is_shared(event))
        return hipSuccess;
    entry = (cu2hip_shared_event *)calloc(1, sizeof *entry);
    if (!entry)
        return cu2hip_fail(hipErrorOutOfMemory);
    entry->event = event;
    while (!__atomic_compare_exchange_n(&cu2hip_shared_events, &entry->next, entry, 1,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
        continue;
    return hipSuccess;
}

static inline hipError_t cu2hipIpcGetEventHandle(hipIpcEventHandle_t *handle, hipEvent_t event)
{
    const hipError_t status = hipIpcGetEventHandle(handle, event);
    return status == hipSuccess ? cu2hip_note_shared(event) : status;
}

static inline hipError_t cu2hipIpcOpenEventHandle(hipEvent_t *event, hipIpcEventHandle_t handle)
{
    const hipError_t status = hipIpcOpenEventHandle(event, handle);
    return status == hipSuccess ? cu2hip_note_shared(*event) : status;
}

static inline hipError_t cu2hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                                               unsigned flags CU2HIP_DEFAULT(0))
{
    const hipError_t earlier = hipPeekAtLastError();
    hipError_t status;
    if (!flags && cu2hip_is_shared(event) && !cu2hip_is_captured(stream))
        return hipEventSynchronize(event);
    /* One that untranslated code has shared is not in the list, and shows only by the refusal. */
    status = hipStreamWaitEvent(stream, event, flags);
    if (status != hipErrorInvalidValue || flags || !event || cu2hip_is_captured(stream))
        return status;
    return cu2hip_without_stray_error(earlier, hipEventSynchronize(event));
}

#endif
