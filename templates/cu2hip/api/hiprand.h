/* hipRAND's host API. Its header names __half, which HIP does not declare for C. */
#ifndef CU2HIP_API_HIPRAND_H
#define CU2HIP_API_HIPRAND_H

#include "../platform.h"

#ifdef __cplusplus
#include "host_half.h"

#include <hiprand/hiprand.h>
#else
/* Only pointers to it are passed, so a name of our own serves, and cannot clash with a later
 * __half. */
#define __half struct cu2hip_opaque_half
#define half cu2hiprand_half
#include <hiprand/hiprand.h>
#undef half
#undef __half
#endif

#endif
