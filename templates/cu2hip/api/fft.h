/* cuFFT's version queries and its null plan. */
#ifndef CU2HIP_API_FFT_H
#define CU2HIP_API_FFT_H

#include "library_property.h"

#include <hipfft/hipfft.h>

/* A plan is a number in cuFFT, and a pointer in hipFFT. */
#define CU2HIPFFT_PLAN_NULL ((hipfftHandle)0)

static inline hipfftResult cu2hipfftGetVersion(int *version)
{
    CU2HIP_GIVE_VERSION(CU2HIPFFT, HIPFFT_SUCCESS, HIPFFT_INVALID_VALUE);
}

static inline hipfftResult cu2hipfftGetProperty(cu2hipLibraryPropertyType part, int *value)
{
    CU2HIP_GIVE_PROPERTY(CU2HIPFFT, HIPFFT_SUCCESS, HIPFFT_INVALID_VALUE);
}

#endif
