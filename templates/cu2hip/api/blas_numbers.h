/* For casts from numbers to cuBLAS's options, which count from 0. hipBLAS's start above 100, so a
 * number that came from an enumerator is told apart, and stays. */
#ifndef CU2HIP_API_BLAS_NUMBERS_H
#define CU2HIP_API_BLAS_NUMBERS_H

#include "hipblas.h"

#ifdef __cplusplus
#define CU2HIP_CONSTANT_FUNCTION constexpr
#else
#define CU2HIP_CONSTANT_FUNCTION static inline
#endif

CU2HIP_CONSTANT_FUNCTION int cu2hip_blas_operation(int number)
{
    return number < HIPBLAS_OP_N ? HIPBLAS_OP_N + number : number;
}

CU2HIP_CONSTANT_FUNCTION int cu2hip_blas_diag_type(int number)
{
    return number < HIPBLAS_DIAG_NON_UNIT ? HIPBLAS_DIAG_NON_UNIT + number : number;
}

CU2HIP_CONSTANT_FUNCTION int cu2hip_blas_side_mode(int number)
{
    return number < HIPBLAS_SIDE_LEFT ? HIPBLAS_SIDE_LEFT + number : number;
}

/* cuBLAS counts lower, upper, full; hipBLAS starts with upper. */
CU2HIP_CONSTANT_FUNCTION int cu2hip_blas_fill_mode(int number)
{
    const int swapped = number < 2 ? 1 - number : number;
    return number < HIPBLAS_FILL_MODE_UPPER ? HIPBLAS_FILL_MODE_UPPER + swapped : number;
}

/* The other way: the number that cuBLAS gives an option. Any other number stays. */
CU2HIP_CONSTANT_FUNCTION int cu2hip_blas_number(int option)
{
    const int place = option % 10 - 1; /* Each enum of hipBLAS has a decade, and counts from 1. */
    if (option < HIPBLAS_OP_N || option > HIPBLAS_SIDE_RIGHT)
        return option;
    return option == HIPBLAS_FILL_MODE_UPPER || option == HIPBLAS_FILL_MODE_LOWER ? 1 - place
                                                                                  : place;
}

#endif
