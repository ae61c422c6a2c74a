/* Programmatic dependent launch. On AMD a kernel starts when the one before it in the stream has
 * ended, so there is nothing to wait for and nothing to announce. */
#ifndef CU2HIP_API_DEPENDENT_LAUNCH_H
#define CU2HIP_API_DEPENDENT_LAUNCH_H

#ifdef __HIP__
#include <hip/hip_runtime.h>

__device__ inline void cu2hipGridDependencySynchronize() {}
__device__ inline void cu2hipTriggerProgrammaticLaunchCompletion() {}
#endif

#endif
