/* Copies to or from a device variable. CUDA's templates take the variable itself. HIP's take only
 * the address for graphs and per-thread streams, so a pointer variable would pass its value. They
 * also refuse hipMemcpyDefault and managed variables. */
#ifndef CU2HIP_API_SYMBOLS_H
#define CU2HIP_API_SYMBOLS_H

#include "pointers.h"

#ifdef __cplusplus
namespace cu2hip
{
struct SymbolAddress {
    const void *address;

    SymbolAddress(const void *given) : address(given) {}
    template <class Variable>
    SymbolAddress(const Variable &variable) : address((const void *)&variable)
    {
    }
    operator const void *() const
    {
        return address;
    }
};
} // namespace cu2hip
typedef cu2hip::SymbolAddress cu2hip_symbol;
#else
typedef const void *cu2hip_symbol;
#endif

/* The host's name of a managed variable is the variable itself. */
static inline int cu2hip_is_managed_variable(const void *variable)
{
    const hipMemoryType type = cu2hip_type_of_memory(variable);
    return type == hipMemoryTypeManaged || type == hipMemoryTypeHost;
}

static inline hipError_t cu2hipGetSymbolAddress(void **address, cu2hip_symbol variable)
{
    if (!address || !cu2hip_is_managed_variable(variable))
        return hipGetSymbolAddress(address, (const void *)variable);
    *address = (void *)(const void *)variable;
    return hipSuccess;
}

static inline hipError_t cu2hipGetSymbolSize(size_t *size, cu2hip_symbol variable)
{
    hipDeviceptr_t start;
    if (!size || !cu2hip_is_managed_variable(variable))
        return hipGetSymbolSize(size, (const void *)variable);
    return hipMemGetAddressRange(&start, size, (void *)(const void *)variable);
}

/* Gives the address of a part of a variable, for a copy whose kind is `usual` if with the host. */
static inline hipError_t cu2hip_find_part(char **part, const void *variable, size_t size,
                                          size_t offset, hipMemcpyKind kind, hipMemcpyKind usual)
{
    void *start = (void *)variable;
    if (kind != usual && kind != hipMemcpyDeviceToDevice && kind != hipMemcpyDefault)
        return cu2hip_fail(hipErrorInvalidMemcpyDirection);
    if (!cu2hip_is_managed_variable(variable)) {
        size_t whole;
        hipError_t status = hipGetSymbolAddress(&start, variable);
        if (status == hipSuccess)
            status = hipGetSymbolSize(&whole, variable);
        if (status != hipSuccess)
            return status;
        if (offset > whole || size > whole - offset)
            return cu2hip_fail(hipErrorInvalidValue);
    }
    *part = (char *)start + offset;
    return hipSuccess;
}

static inline hipError_t
cu2hipMemcpyToSymbol(cu2hip_symbol to, const void *from, size_t size,
                     size_t offset CU2HIP_DEFAULT(0),
                     hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyHostToDevice))
{
    char *part = NULL;
    const hipError_t status =
        cu2hip_find_part(&part, to, size, offset, kind, hipMemcpyHostToDevice);
    return status == hipSuccess && size ? hipMemcpy(part, from, size, kind) : status;
}

static inline hipError_t
cu2hipMemcpyFromSymbol(void *to, cu2hip_symbol from, size_t size, size_t offset CU2HIP_DEFAULT(0),
                       hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToHost))
{
    char *part = NULL;
    const hipError_t status =
        cu2hip_find_part(&part, from, size, offset, kind, hipMemcpyDeviceToHost);
    return status == hipSuccess && size ? hipMemcpy(to, part, size, kind) : status;
}

static inline hipError_t cu2hipMemcpyToSymbolAsync(
    cu2hip_symbol to, const void *from, size_t size, size_t offset CU2HIP_DEFAULT(0),
    hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyHostToDevice), hipStream_t stream CU2HIP_DEFAULT(0))
{
    char *part = NULL;
    const hipError_t status =
        cu2hip_find_part(&part, to, size, offset, kind, hipMemcpyHostToDevice);
    return status == hipSuccess && size ? hipMemcpyAsync(part, from, size, kind, stream) : status;
}

static inline hipError_t cu2hipMemcpyFromSymbolAsync(
    void *to, cu2hip_symbol from, size_t size, size_t offset CU2HIP_DEFAULT(0),
    hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToHost), hipStream_t stream CU2HIP_DEFAULT(0))
{
    char *part = NULL;
    const hipError_t status =
        cu2hip_find_part(&part, from, size, offset, kind, hipMemcpyDeviceToHost);
    return status == hipSuccess && size ? hipMemcpyAsync(to, part, size, kind, stream) : status;
}

static inline hipMemcpyKind cu2hip_direction(hipMemcpyKind kind, const void *memory,
                                             hipMemcpyKind with_host)
{
    if (kind != hipMemcpyDefault)
        return kind;
    return cu2hip_type_of_memory(memory) == hipMemoryTypeDevice ? hipMemcpyDeviceToDevice
                                                                : with_host;
}

static inline hipError_t cu2hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                                          const hipGraphNode_t *before,
                                                          size_t before_count, cu2hip_symbol to,
                                                          const void *from, size_t size,
                                                          size_t offset, hipMemcpyKind kind)
{
    return hipGraphAddMemcpyNodeToSymbol(node, graph, before, before_count, to, from, size, offset,
                                         cu2hip_direction(kind, from, hipMemcpyHostToDevice));
}

static inline hipError_t cu2hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                                            const hipGraphNode_t *before,
                                                            size_t before_count, void *to,
                                                            cu2hip_symbol from, size_t size,
                                                            size_t offset, hipMemcpyKind kind)
{
    return hipGraphAddMemcpyNodeFromSymbol(node, graph, before, before_count, to, from, size,
                                           offset,
                                           cu2hip_direction(kind, to, hipMemcpyDeviceToHost));
}

static inline hipError_t cu2hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node,
                                                                cu2hip_symbol to, const void *from,
                                                                size_t size, size_t offset,
                                                                hipMemcpyKind kind)
{
    const hipError_t earlier = hipPeekAtLastError();
    const hipError_t status = hipGraphMemcpyNodeSetParamsToSymbol(
        node, to, from, size, offset, cu2hip_direction(kind, from, hipMemcpyHostToDevice));
    return cu2hip_without_stray_error(earlier, status);
}

static inline hipError_t cu2hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void *to,
                                                                  cu2hip_symbol from, size_t size,
                                                                  size_t offset, hipMemcpyKind kind)
{
    const hipError_t earlier = hipPeekAtLastError();
    const hipError_t status = hipGraphMemcpyNodeSetParamsFromSymbol(
        node, to, from, size, offset, cu2hip_direction(kind, to, hipMemcpyDeviceToHost));
    return cu2hip_without_stray_error(earlier, status);
}

static inline hipError_t
cu2hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                           cu2hip_symbol to, const void *from, size_t size,
                                           size_t offset, hipMemcpyKind kind)
{
    const hipError_t earlier = hipPeekAtLastError();
    const hipError_t status = hipGraphExecMemcpyNodeSetParamsToSymbol(
        executable, node, to, from, size, offset,
        cu2hip_direction(kind, from, hipMemcpyHostToDevice));
    return cu2hip_without_stray_error(earlier, status);
}

static inline hipError_t cu2hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable,
                                                                      hipGraphNode_t node, void *to,
                                                                      cu2hip_symbol from,
                                                                      size_t size, size_t offset,
                                                                      hipMemcpyKind kind)
{
    const hipError_t earlier = hipPeekAtLastError();
    const hipError_t status = hipGraphExecMemcpyNodeSetParamsFromSymbol(
        executable, node, to, from, size, offset,
        cu2hip_direction(kind, to, hipMemcpyDeviceToHost));
    return cu2hip_without_stray_error(earlier, status);
}

#endif
