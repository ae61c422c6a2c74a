/* After a function's parameters: it may stand beside a function of HIP's with the same parameters,
 * and is chosen over it. Under gcc such a tie stays an error. */
#ifndef CU2HIP_PREFERRED_H
#define CU2HIP_PREFERRED_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Wgcc-compat"
#define CU2HIP_PREFERRED __attribute__((enable_if(true, "")))
#else
#define CU2HIP_PREFERRED
#endif

#endif
