/* HIP's runtime, as translated code needs it. It goes before any header of ROCm's. */
#ifndef CU2HIP_HIP_RUNTIME_H
#define CU2HIP_HIP_RUNTIME_H

/* Without them clang drops code that nvcc keeps, and the results differ. */
#if defined(__HIP_DEVICE_COMPILE__) && !defined(CU2HIP_FLAGS)
#error "give the compiler the file 'flags' beside this header, as in: hipcc @cu2hip/flags"
#endif

#include "platform.h"

#include <hip/hip_runtime.h>

#endif
