/* The headers that every compilation finds in memory. The build generates their definitions. */
#ifndef RUNTIME_COMPILE_PRELUDE_H
#define RUNTIME_COMPILE_PRELUDE_H

#include "cu2hip.h"

#define PRELUDE_NAME "cu2hip_prelude.h"

/* Each list ends with a NULL name. */
extern const cu2hip_header nvrtc_headers[];
extern const cu2hip_header hiprtc_headers[];

/* With these, hipRTC reads a source as NVRTC does. The list ends with NULL. */
extern const char *const nvcc_like_flags[];

/* Changes with any of them, and stands for them in the cache's key. */
extern const char prelude_digest[];

#endif
