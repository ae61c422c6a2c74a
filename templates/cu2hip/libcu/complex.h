// <cuda/std/complex>: the host's, all of which HIP's compiler makes callable in kernels.
#ifndef CU2HIP_LIBCU_COMPLEX_H
#define CU2HIP_LIBCU_COMPLEX_H

#include "math.h"

#include <complex>

#endif
