// <cuda/std/algorithm>. Before C++20 the host's algorithms are not constexpr, so kernels cannot
// call them. Those that are, such as min, max and max_element, stay the host's.
#ifndef CU2HIP_LIBCU_ALGORITHM_H
#define CU2HIP_LIBCU_ALGORITHM_H

#include "algorithm_change.h"
#include "algorithm_find.h"
#include "algorithm_order.h"
#include "math.h"

#endif
