/* hipRAND's host side of MTGP32, which includes its device API and so must come after ours. */
#ifndef CU2HIP_API_RAND_MTGP32_H
#define CU2HIP_API_RAND_MTGP32_H

#include "../hiprand_kernel.h"

#include <hiprand/hiprand_mtgp32_host.h>

#endif
