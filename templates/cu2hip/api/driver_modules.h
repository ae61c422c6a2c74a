/* Modules, whose atomics may be native while the program has only device memory. */
#ifndef CU2HIP_API_DRIVER_MODULES_H
#define CU2HIP_API_DRIVER_MODULES_H

#include "code_as_text.h"
#include "host_memory.h"

static inline hipError_t cu2hip_prepare_module(hipError_t status, const hipModule_t *module)
{
    hipDeviceptr_t switches;
    size_t size;
    int device;
    if (status != hipSuccess)
        return status;
    /* A failed look-up would replace an error that the program has yet to fetch. */
    if (hipPeekAtLastError() != hipSuccess)
        return hipSuccess;
    if (hipModuleGetGlobal(&switches, &size, *module, "cu2hip_atomic_switches") == hipSuccess &&
        hipGetDevice(&device) == hipSuccess && cu2hip_enrol_code(*module, (char *)switches, device))
        cu2hip_ignore(cu2hip_turn_on((char *)switches, CU2HIP_ALLOWING_SWITCH));
    cu2hip_ignore(hipGetLastError());
    return hipSuccess;
}

static inline hipError_t cu2hipModuleLoad(hipModule_t *module, const char *path)
{
    unsigned char *code = cu2hip_code_of_file(path);
    const hipError_t status = code ? hipModuleLoadData(module, code) : hipModuleLoad(module, path);
    free(code);
    return cu2hip_prepare_module(status, module);
}

static inline hipError_t cu2hipModuleLoadData(hipModule_t *module, const void *image)
{
    unsigned char *code = cu2hip_code_of_text(image);
    const hipError_t status = hipModuleLoadData(module, code ? code : image);
    free(code);
    return cu2hip_prepare_module(status, module);
}

static inline void *cu2hip_jit_value(hipJitOption wanted, unsigned count,
                                     const hipJitOption *options, void **values)
{
    while (options && values && count--)
        if (options[count] == wanted)
            return values[count];
    return NULL;
}

/* HIP leaves the logs as they are, and programs print them. */
static inline void cu2hip_clear_logs(unsigned count, const hipJitOption *options, void **values)
{
    char *info = (char *)cu2hip_jit_value(hipJitOptionInfoLogBuffer, count, options, values);
    char *errors = (char *)cu2hip_jit_value(hipJitOptionErrorLogBuffer, count, options, values);
    if (info && cu2hip_jit_value(hipJitOptionInfoLogBufferSizeBytes, count, options, values))
        *info = 0;
    if (errors && cu2hip_jit_value(hipJitOptionErrorLogBufferSizeBytes, count, options, values))
        *errors = 0;
}

static inline hipError_t cu2hipModuleLoadDataEx(hipModule_t *module, const void *image,
                                                unsigned count, hipJitOption *options,
                                                void **values)
{
    unsigned char *code = cu2hip_code_of_text(image);
    const hipError_t status =
        hipModuleLoadDataEx(module, code ? code : image, count, options, values);
    cu2hip_clear_logs(count, options, values);
    free(code);
    return cu2hip_prepare_module(status, module);
}

static inline hipError_t
cu2hipModuleLaunchKernel(hipFunction_t kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                         unsigned block_x, unsigned block_y, unsigned block_z,
                         unsigned shared_bytes, hipStream_t stream, void **arguments, void **extra)
{
    const hipError_t status = cu2hip_heed_foreign_code();
    if (status != hipSuccess)
        return status;
    return hipModuleLaunchKernel(kernel, grid_x, grid_y, grid_z, block_x, block_y, block_z,
                                 shared_bytes, cu2hip_meant_stream(stream), arguments, extra);
}

static inline hipError_t cu2hipModuleLaunchCooperativeKernel(
    hipFunction_t kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
    unsigned block_y, unsigned block_z, unsigned shared_bytes, hipStream_t stream, void **arguments)
{
    const hipError_t status = cu2hip_heed_foreign_code();
    if (status != hipSuccess)
        return status;
    return hipModuleLaunchCooperativeKernel(kernel, grid_x, grid_y, grid_z, block_x, block_y,
                                            block_z, shared_bytes, cu2hip_meant_stream(stream),
                                            arguments);
}

static inline hipError_t cu2hipModuleUnload(hipModule_t module)
{
    cu2hip_forget_code(module);
    return hipModuleUnload(module);
}

#endif
