/* The driver API's launches of CUDA 3, for which a function keeps its block and its arguments. */
#ifndef CU2HIP_API_DRIVER_OLD_LAUNCH_H
#define CU2HIP_API_DRIVER_OLD_LAUNCH_H

#include "driver_modules.h"
#include "driver_result.h"

#include <stdlib.h>
#include <string.h>

typedef struct cu2hip_old_launch {
    char arguments[4096];
    size_t argument_bytes;
    unsigned block[3], shared_bytes;
    hipFunction_t function;
    struct cu2hip_old_launch *next;
} cu2hip_old_launch;

/* One list for the whole program, in C and C++ alike. It only grows. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) cu2hip_old_launch *cu2hip_old_launches;
#ifdef __cplusplus
}
#endif

/* NULL without a function, or without memory. */
static inline cu2hip_old_launch *cu2hip_old_launch_of(hipFunction_t function)
{
    cu2hip_old_launch *launch = __atomic_load_n(&cu2hip_old_launches, __ATOMIC_ACQUIRE);
    while (launch && launch->function != function)
        launch = launch->next;
    if (launch || !function)
        return launch;

    launch = (cu2hip_old_launch *)calloc(1, sizeof *launch);
    if (!launch)
        return NULL;
    launch->function = function;
    launch->block[0] = launch->block[1] = launch->block[2] = 1;
    while (!__atomic_compare_exchange_n(&cu2hip_old_launches, &launch->next, launch, 0,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
    }
    return launch;
}

static inline cu2hipDrvResult cu2hipDrvFuncSetBlockShape(hipFunction_t function, int x, int y,
                                                         int z)
{
    cu2hip_old_launch *launch = cu2hip_old_launch_of(function);
    if (!launch)
        return CU2HIP_DRV_ERROR_INVALID_HANDLE;
    if (x < 1 || y < 1 || z < 1)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    launch->block[0] = (unsigned)x;
    launch->block[1] = (unsigned)y;
    launch->block[2] = (unsigned)z;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvFuncSetSharedSize(hipFunction_t function, unsigned bytes)
{
    cu2hip_old_launch *launch = cu2hip_old_launch_of(function);
    if (!launch)
        return CU2HIP_DRV_ERROR_INVALID_HANDLE;
    launch->shared_bytes = bytes;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvParamSetSize(hipFunction_t function, unsigned bytes)
{
    cu2hip_old_launch *launch = cu2hip_old_launch_of(function);
    if (!launch)
        return CU2HIP_DRV_ERROR_INVALID_HANDLE;
    if (bytes > sizeof launch->arguments)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    launch->argument_bytes = bytes;
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvParamSetv(hipFunction_t function, int offset, void *value,
                                                 unsigned bytes)
{
    cu2hip_old_launch *launch = cu2hip_old_launch_of(function);
    if (!launch)
        return CU2HIP_DRV_ERROR_INVALID_HANDLE;
    if (!value || offset < 0 || (size_t)offset + bytes > sizeof launch->arguments)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;
    memcpy(launch->arguments + offset, value, bytes);
    return CU2HIP_DRV_SUCCESS;
}

static inline cu2hipDrvResult cu2hipDrvParamSeti(hipFunction_t function, int offset, unsigned value)
{
    return cu2hipDrvParamSetv(function, offset, &value, sizeof value);
}

static inline cu2hipDrvResult cu2hipDrvParamSetf(hipFunction_t function, int offset, float value)
{
    return cu2hipDrvParamSetv(function, offset, &value, sizeof value);
}

static inline cu2hipDrvResult cu2hipDrvLaunchGridAsync(hipFunction_t function, int columns,
                                                       int rows, hipStream_t stream)
{
    cu2hip_old_launch *launch = cu2hip_old_launch_of(function);
    if (!launch)
        return CU2HIP_DRV_ERROR_INVALID_HANDLE;
    if (columns < 1 || rows < 1)
        return CU2HIP_DRV_ERROR_INVALID_VALUE;

    void *buffer[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch->arguments,
                      HIP_LAUNCH_PARAM_BUFFER_SIZE, &launch->argument_bytes, HIP_LAUNCH_PARAM_END};
    return cu2hipDrvResultFrom(cu2hipModuleLaunchKernel(
        function, (unsigned)columns, (unsigned)rows, 1, launch->block[0], launch->block[1],
        launch->block[2], launch->shared_bytes, stream, NULL, buffer));
}

static inline cu2hipDrvResult cu2hipDrvLaunchGrid(hipFunction_t function, int columns, int rows)
{
    return cu2hipDrvLaunchGridAsync(function, columns, rows, NULL);
}

static inline cu2hipDrvResult cu2hipDrvLaunch(hipFunction_t function)
{
    return cu2hipDrvLaunchGrid(function, 1, 1);
}

#endif
