/* cudaEventCreate's overload with flags. */
#ifndef CU2HIP_API_EVENTS_H
#define CU2HIP_API_EVENTS_H

#include "common.h"

#ifdef __cplusplus
static inline hipError_t hipEventCreate(hipEvent_t *event, unsigned flags)
{
    return hipEventCreateWithFlags(event, flags);
}
#endif

#endif
