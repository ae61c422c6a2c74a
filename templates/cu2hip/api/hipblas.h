/* hipBLAS with HIP's complex and data types, as cuBLAS has CUDA's. ROCm 6 gives those only on
 * request. */
#ifndef CU2HIP_API_HIPBLAS_H
#define CU2HIP_API_HIPBLAS_H

#include "../platform.h"

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 7 && !defined(HIPBLAS_V2)
#ifdef HIPBLAS_H
#error "hipblas.h was included before cu2hip's header: compile with -DHIPBLAS_V2"
#endif
#define HIPBLAS_V2
#endif
#include <hipblas/hipblas.h>

/* The half-precision routines take pointers to it. */
struct __half;

#endif
