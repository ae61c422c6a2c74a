/* HIP's runtime, as translated code needs it. It goes before any header of ROCm's. */
#ifndef CU2HIP_HIP_RUNTIME_H
#define CU2HIP_HIP_RUNTIME_H

/* Without them clang drops code that nvcc keeps, and the results differ. */
#if defined(__HIP_DEVICE_COMPILE__) && !defined(CU2HIP_FLAGS)
#error "give the compiler the file 'flags' beside this header, as in: hipcc @cu2hip/flags"
#endif

/* No flag avoids the fault, and no source shows where it strikes. */
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__) && defined(__OPTIMIZE__) &&               \
    __clang_major__ == 22 && !defined(CU2HIP_ACCEPT_CLANG_22)
#pragma message("clang 22 miscompiles some branches with three or more arms for AMD GPUs (LLVM "   \
                "pull request 183792). cu2hip-nvcc steers round that, and takes translated "       \
                "source too. -DCU2HIP_ACCEPT_CLANG_22 silences this.")
#endif

#include "platform.h"
#include "api/last_error.h"

#include <hip/hip_runtime.h>

#include "device_math.h"

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#include "api/per_thread.h"
#endif

#endif
