/* In CUDA an error stays until cudaGetLastError fetches it. ROCm 6.4 forgets it at the next call,
 * unless a variable asks for ROCm 7's behaviour before the runtime starts. */
#ifndef CU2HIP_API_LAST_ERROR_H
#define CU2HIP_API_LAST_ERROR_H

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 7 && !defined(__HIP_DEVICE_COMPILE__)
/* Strict C does not declare setenv. */
int cu2hip_setenv(const char *name, const char *value, int overwrite) __asm__("setenv");

__attribute__((constructor(101))) static void cu2hip_keep_errors(void)
{
    cu2hip_setenv("DEBUG_HIP_7_PREVIEW", "1", 0);
}
#endif

#endif
