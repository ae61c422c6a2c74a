/* The driver API's kernel attributes, occupancy, launches and graphs, where casts are not enough.
 */
#ifndef CU2HIP_API_DRIVER_KERNELS_H
#define CU2HIP_API_DRIVER_KERNELS_H

#include "driver_modules.h"
#include "driver_result.h"
#include "graphs.h"
#include "launch_config.h"
#include "occupancy.h"

static inline cu2hipDrvResult cu2hipDrvFuncGetAttribute(int *value, hipFunction_attribute attribute,
                                                        hipFunction_t function)
{
    const hipError_t status = hipFuncGetAttribute(value, attribute, function);
    const int is_version = attribute == HIP_FUNC_ATTRIBUTE_PTX_VERSION ||
                           attribute == HIP_FUNC_ATTRIBUTE_BINARY_VERSION;
    if (status == hipSuccess && is_version)
        *value = CU2HIP_CUDA_LEVEL / 10;
    return cu2hipDrvResultFrom(status);
}

/* A kernel on AMD may use all of a block's shared memory without asking, so asking only checks. */
static inline cu2hipDrvResult cu2hipDrvFuncSetAttribute(hipFunction_t function,
                                                        hipFunction_attribute attribute, int value)
{
    int available, fixed;
    hipError_t status = hipFuncGetAttribute(&fixed, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
    if (status == hipSuccess)
        status = cu2hip_current_attribute(&available, hipDeviceAttributeMaxSharedMemoryPerBlock);
    if (status != hipSuccess || attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)
        return cu2hipDrvResultFrom(status);
    if (attribute == HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= available - fixed)
        return CU2HIP_DRV_SUCCESS;
    return CU2HIP_DRV_ERROR_INVALID_VALUE;
}

static inline cu2hipDrvResult cu2hipDrvFuncGetName(const char **name, hipFunction_t function)
{
    *name = function ? hipKernelNameRef(function) : NULL;
    return *name ? CU2HIP_DRV_SUCCESS : CU2HIP_DRV_ERROR_INVALID_VALUE;
}

typedef struct cu2hip_sized_kernel {
    hipFunction_t function;
    cu2hipDrvOccupancyB2DSize shared_bytes_for;
    size_t shared_bytes;
} cu2hip_sized_kernel;

static inline hipError_t cu2hip_count_module_blocks(int *blocks, int size, void *subject)
{
    const cu2hip_sized_kernel *kernel = (const cu2hip_sized_kernel *)subject;
    return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, kernel->function, size,
        kernel->shared_bytes_for ? kernel->shared_bytes_for(size) : kernel->shared_bytes);
}

static inline cu2hipDrvResult
cu2hipDrvOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, hipFunction_t function,
                                        cu2hipDrvOccupancyB2DSize shared_bytes_for,
                                        size_t shared_bytes, int limit)
{
    cu2hip_sized_kernel kernel = {function, shared_bytes_for, shared_bytes};
    int bound;
    hipError_t status =
        hipFuncGetAttribute(&bound, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    if (status == hipSuccess)
        status = cu2hip_fullest_block(grid_size, block_size, bound, limit,
                                      cu2hip_count_module_blocks, &kernel);
    return cu2hipDrvResultFrom(status);
}

static inline cu2hipDrvResult cu2hipDrvOccupancyMaxPotentialBlockSizeWithFlags(
    int *grid_size, int *block_size, hipFunction_t function,
    cu2hipDrvOccupancyB2DSize shared_bytes_for, size_t shared_bytes, int limit, unsigned flags)
{
    (void)flags;
    return cu2hipDrvOccupancyMaxPotentialBlockSize(grid_size, block_size, function,
                                                   shared_bytes_for, shared_bytes, limit);
}

typedef struct cu2hipDrvLaunchAttribute {
    cu2hipLaunchAttributeID id;
    char pad[4];
    cu2hipLaunchAttributeValue value;
} cu2hipDrvLaunchAttribute;

typedef struct cu2hipDrvLaunchConfig {
    unsigned gridDimX, gridDimY, gridDimZ;
    unsigned blockDimX, blockDimY, blockDimZ;
    unsigned sharedMemBytes;
    hipStream_t hStream;
    cu2hipDrvLaunchAttribute *attrs;
    unsigned numAttrs;
} cu2hipDrvLaunchConfig;

static inline cu2hipDrvResult cu2hipDrvLaunchKernelEx(const cu2hipDrvLaunchConfig *config,
                                                      hipFunction_t function, void **arguments,
                                                      void **extra)
{
    int is_cooperative = 0;
    for (unsigned index = 0; index < config->numAttrs; index++) {
        if (config->attrs[index].id == cu2hipLaunchAttributeCooperative)
            is_cooperative = config->attrs[index].value.cooperative;
    }
    if (is_cooperative && extra)
        return CU2HIP_DRV_ERROR_NOT_SUPPORTED;
    if (is_cooperative)
        return cu2hipDrvResultFrom(cu2hipModuleLaunchCooperativeKernel(
            function, config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX,
            config->blockDimY, config->blockDimZ, config->sharedMemBytes, config->hStream,
            arguments));
    return cu2hipDrvResultFrom(
        cu2hipModuleLaunchKernel(function, config->gridDimX, config->gridDimY, config->gridDimZ,
                                 config->blockDimX, config->blockDimY, config->blockDimZ,
                                 config->sharedMemBytes, config->hStream, arguments, extra));
}

static inline cu2hipDrvResult cu2hipDrvStreamSetAttribute(hipStream_t stream,
                                                          cu2hipLaunchAttributeID id,
                                                          const cu2hipLaunchAttributeValue *value)
{
    return cu2hipDrvResultFrom(cu2hipStreamSetAttribute(stream, id, value));
}

static inline cu2hipDrvResult cu2hipDrvStreamGetAttribute(hipStream_t stream,
                                                          cu2hipLaunchAttributeID id,
                                                          cu2hipLaunchAttributeValue *value)
{
    return cu2hipDrvResultFrom(cu2hipStreamGetAttribute(stream, id, value));
}

static inline cu2hipDrvResult
cu2hipDrvGraphKernelNodeSetAttribute(hipGraphNode_t node, cu2hipLaunchAttributeID id,
                                     const cu2hipLaunchAttributeValue *value)
{
    return cu2hipDrvResultFrom(cu2hipGraphKernelNodeSetAttribute(node, id, value));
}

static inline cu2hipDrvResult
cu2hipDrvGraphKernelNodeGetAttribute(hipGraphNode_t node, cu2hipLaunchAttributeID id,
                                     cu2hipLaunchAttributeValue *value)
{
    return cu2hipDrvResultFrom(cu2hipGraphKernelNodeGetAttribute(node, id, value));
}

/* These have the signatures of the runtime's, in each release. */
#define cu2hipDrvGraphInstantiate(...) cu2hipDrvResultFrom(cu2hipGraphInstantiate(__VA_ARGS__))
#define cu2hipDrvGraphExecUpdate(...) cu2hipDrvResultFrom(cu2hipGraphExecUpdate(__VA_ARGS__))
#define cu2hipDrvGraphGetEdges(...) cu2hipDrvResultFrom(cu2hipGraphGetEdges(__VA_ARGS__))
#define cu2hipDrvGraphNodeGetDependencies(...)                                                     \
    cu2hipDrvResultFrom(cu2hipGraphNodeGetDependencies(__VA_ARGS__))
#define cu2hipDrvGraphNodeGetDependentNodes(...)                                                   \
    cu2hipDrvResultFrom(cu2hipGraphNodeGetDependentNodes(__VA_ARGS__))

typedef struct CU2HIP_DRV_KERNEL_NODE_PARAMS {
    hipFunction_t func;
    unsigned gridDimX, gridDimY, gridDimZ;
    unsigned blockDimX, blockDimY, blockDimZ;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
    void *kern; /* Read by CUDA only if func is NULL, which HIP refuses. */
    hipCtx_t ctx;
} CU2HIP_DRV_KERNEL_NODE_PARAMS;

static inline hipKernelNodeParams cu2hip_kernel_node(const CU2HIP_DRV_KERNEL_NODE_PARAMS *given)
{
    const hipKernelNodeParams node = {{given->blockDimX, given->blockDimY, given->blockDimZ},
                                      given->extra,
                                      given->func,
                                      {given->gridDimX, given->gridDimY, given->gridDimZ},
                                      given->kernelParams,
                                      given->sharedMemBytes};
    return node;
}

static inline cu2hipDrvResult
cu2hipDrvGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *before,
                            size_t before_count, const CU2HIP_DRV_KERNEL_NODE_PARAMS *launch)
{
    const hipKernelNodeParams converted = cu2hip_kernel_node(launch);
    return cu2hipDrvResultFrom(
        hipGraphAddKernelNode(node, graph, before, before_count, &converted));
}

static inline cu2hipDrvResult
cu2hipDrvGraphKernelNodeSetParams(hipGraphNode_t node, const CU2HIP_DRV_KERNEL_NODE_PARAMS *launch)
{
    const hipKernelNodeParams converted = cu2hip_kernel_node(launch);
    return cu2hipDrvResultFrom(hipGraphKernelNodeSetParams(node, &converted));
}

static inline cu2hipDrvResult
cu2hipDrvGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                      const CU2HIP_DRV_KERNEL_NODE_PARAMS *launch)
{
    const hipKernelNodeParams converted = cu2hip_kernel_node(launch);
    return cu2hipDrvResultFrom(hipGraphExecKernelNodeSetParams(executable, node, &converted));
}

static inline cu2hipDrvResult
cu2hipDrvGraphKernelNodeGetParams(hipGraphNode_t node, CU2HIP_DRV_KERNEL_NODE_PARAMS *launch)
{
    hipKernelNodeParams found;
    const hipError_t status = hipGraphKernelNodeGetParams(node, &found);
    if (status == hipSuccess) {
        const CU2HIP_DRV_KERNEL_NODE_PARAMS converted = {(hipFunction_t)found.func,
                                                         found.gridDim.x,
                                                         found.gridDim.y,
                                                         found.gridDim.z,
                                                         found.blockDim.x,
                                                         found.blockDim.y,
                                                         found.blockDim.z,
                                                         found.sharedMemBytes,
                                                         found.kernelParams,
                                                         found.extra,
                                                         NULL,
                                                         NULL};
        *launch = converted;
    }
    return cu2hipDrvResultFrom(status);
}

#endif
