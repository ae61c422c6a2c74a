/* With -fopenmp, nvcc defines _OPENMP in both passes. Clang tells the host pass alone, so the
 * device pass learns it from -DCU2HIP_OPENMP. */
#ifndef CU2HIP_OPENMP_H
#define CU2HIP_OPENMP_H

#if defined(__HIP_DEVICE_COMPILE__) && defined(CU2HIP_OPENMP) && !defined(_OPENMP)
#include <omp.h> /* With the macro it would count on pragmas that this pass ignores. */
#define _OPENMP 202011
#elif defined(__HIP__) && defined(_OPENMP) && !defined(CU2HIP_OPENMP)
#error "device code here depends on _OPENMP: give the compiler -DCU2HIP_OPENMP beside -fopenmp"
#endif

#endif
