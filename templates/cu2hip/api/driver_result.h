/* The driver API's status, from HIP's. */
#ifndef CU2HIP_API_DRIVER_RESULT_H
#define CU2HIP_API_DRIVER_RESULT_H

#include "generated/driver.h"

/* HIP numbers its errors as the driver does, and adds some that CUDA has only in its runtime. */
static inline cu2hipDrvResult cu2hipDrvResultFrom(hipError_t error)
{
    /* cudaGetLastError does not hear of the driver's errors. */
    if (error != hipSuccess && error != hipErrorNotReady && hipPeekAtLastError() == error)
        cu2hip_ignore(hipGetLastError());
    switch ((int)error) {
    case hipErrorInvalidConfiguration:
    case hipErrorInvalidPitchValue:
    case hipErrorInvalidDevicePointer:
    case hipErrorInvalidMemcpyDirection:
    case hipErrorMissingConfiguration:
    case 911: /* hipErrorInvalidChannelDescriptor */
    case 912: /* hipErrorInvalidTexture */
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    case hipErrorInvalidSymbol:
    case hipErrorInvalidDeviceFunction:
        return CU2HIP_DRV_ERROR_NOT_FOUND;
    case hipErrorInsufficientDriver:
        return CU2HIP_DRV_ERROR_SYSTEM_DRIVER_MISMATCH;
    case hipErrorPriorLaunchFailure:
        return CU2HIP_DRV_ERROR_LAUNCH_FAILED;
    default:
        return error > hipErrorUnknown ? CU2HIP_DRV_ERROR_UNKNOWN : (cu2hipDrvResult)error;
    }
}

#endif
