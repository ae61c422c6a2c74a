/* hipBLASLt, over the hipBLAS that cu2hip asks for. */
#ifndef CU2HIP_API_HIPBLASLT_H
#define CU2HIP_API_HIPBLASLT_H

#include "hipblas.h"
#include "host_half.h"

#include "../hip_fp8.h"

#include <hipblaslt/hipblaslt.h>

#endif
