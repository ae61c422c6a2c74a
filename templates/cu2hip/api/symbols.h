/* Copies to or from a device variable. CUDA's templates take the variable itself. HIP's lack some
 * defaults, and for graphs take only the address, so a pointer variable would pass its value. */
#ifndef CU2HIP_API_SYMBOLS_H
#define CU2HIP_API_SYMBOLS_H

#include "common.h"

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

static inline hipError_t cu2hipMemcpyToSymbolAsync(
    cu2hip_symbol to, const void *from, size_t size, size_t offset CU2HIP_DEFAULT(0),
    hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyHostToDevice), hipStream_t stream CU2HIP_DEFAULT(0))
{
    return hipMemcpyToSymbolAsync((const void *)to, from, size, offset, kind, stream);
}

static inline hipError_t cu2hipMemcpyFromSymbolAsync(
    void *to, cu2hip_symbol from, size_t size, size_t offset CU2HIP_DEFAULT(0),
    hipMemcpyKind kind CU2HIP_DEFAULT(hipMemcpyDeviceToHost), hipStream_t stream CU2HIP_DEFAULT(0))
{
    return hipMemcpyFromSymbolAsync(to, (const void *)from, size, offset, kind, stream);
}

static inline hipError_t cu2hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                                          const hipGraphNode_t *before,
                                                          size_t before_count, cu2hip_symbol to,
                                                          const void *from, size_t size,
                                                          size_t offset, hipMemcpyKind kind)
{
    return hipGraphAddMemcpyNodeToSymbol(node, graph, before, before_count, to, from, size, offset,
                                         kind);
}

static inline hipError_t cu2hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                                            const hipGraphNode_t *before,
                                                            size_t before_count, void *to,
                                                            cu2hip_symbol from, size_t size,
                                                            size_t offset, hipMemcpyKind kind)
{
    return hipGraphAddMemcpyNodeFromSymbol(node, graph, before, before_count, to, from, size,
                                           offset, kind);
}

static inline hipError_t cu2hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node,
                                                                cu2hip_symbol to, const void *from,
                                                                size_t size, size_t offset,
                                                                hipMemcpyKind kind)
{
    return hipGraphMemcpyNodeSetParamsToSymbol(node, to, from, size, offset, kind);
}

static inline hipError_t cu2hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void *to,
                                                                  cu2hip_symbol from, size_t size,
                                                                  size_t offset, hipMemcpyKind kind)
{
    return hipGraphMemcpyNodeSetParamsFromSymbol(node, to, from, size, offset, kind);
}

static inline hipError_t
cu2hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                           cu2hip_symbol to, const void *from, size_t size,
                                           size_t offset, hipMemcpyKind kind)
{
    return hipGraphExecMemcpyNodeSetParamsToSymbol(executable, node, to, from, size, offset, kind);
}

static inline hipError_t cu2hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable,
                                                                      hipGraphNode_t node, void *to,
                                                                      cu2hip_symbol from,
                                                                      size_t size, size_t offset,
                                                                      hipMemcpyKind kind)
{
    return hipGraphExecMemcpyNodeSetParamsFromSymbol(executable, node, to, from, size, offset,
                                                     kind);
}

#endif
