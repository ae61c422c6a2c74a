/* After a function's parameters: it may stand beside a function of HIP's with the same parameters,
 * and is chosen over it. Under gcc such a tie stays an error. */
#ifndef CU2HIP_PREFERRED_H
#define CU2HIP_PREFERRED_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Wgcc-compat"
/* The first is for our own overloads, where a program's is to win over them in turn. */
#define CU2HIP_OVER_HIPS __attribute__((enable_if(true, "")))
#define CU2HIP_PREFERRED CU2HIP_OVER_HIPS CU2HIP_OVER_HIPS
#else
#define CU2HIP_PREFERRED
#endif

#endif
