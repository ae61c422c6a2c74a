/* Graph functions whose signatures changed between CUDA 11, 12 and 13, and the templates of
 * cuda_runtime.h. HIP's edges are all full dependencies, whose edge data is zero. */
#ifndef CU2HIP_API_GRAPHS_H
#define CU2HIP_API_GRAPHS_H

#include "common.h"

#include <string.h>

typedef struct cu2hipGraphExecUpdateResultInfo {
    hipGraphExecUpdateResult result;
    hipGraphNode_t errorNode;
    hipGraphNode_t errorFromNode;
} cu2hipGraphExecUpdateResultInfo;

static inline hipError_t cu2hip_update_graph(hipGraphExec_t executable, hipGraph_t graph,
                                             cu2hipGraphExecUpdateResultInfo *outcome)
{
    if (!outcome)
        return hipErrorInvalidValue;
    outcome->errorNode = outcome->errorFromNode = NULL;
    return hipGraphExecUpdate(executable, graph, &outcome->errorNode, &outcome->result);
}

static inline hipError_t cu2hip_clear_edges(hipError_t status, hipGraphEdgeData *edges, size_t room,
                                            const size_t *count)
{
    if (status == hipSuccess && edges)
        memset(edges, 0, (*count < room ? *count : room) * sizeof *edges);
    return status;
}

static inline hipError_t cu2hipGraphGetEdges_v2(hipGraph_t graph, hipGraphNode_t *from,
                                                hipGraphNode_t *to, hipGraphEdgeData *edges,
                                                size_t *count)
{
    const size_t room = edges ? *count : 0;
    return cu2hip_clear_edges(hipGraphGetEdges(graph, from, to, count), edges, room, count);
}

static inline hipError_t cu2hipGraphNodeGetDependencies_v2(hipGraphNode_t node,
                                                           hipGraphNode_t *nodes,
                                                           hipGraphEdgeData *edges, size_t *count)
{
    const size_t room = edges ? *count : 0;
    return cu2hip_clear_edges(hipGraphNodeGetDependencies(node, nodes, count), edges, room, count);
}

static inline hipError_t cu2hipGraphNodeGetDependentNodes_v2(hipGraphNode_t node,
                                                             hipGraphNode_t *nodes,
                                                             hipGraphEdgeData *edges, size_t *count)
{
    const size_t room = edges ? *count : 0;
    return cu2hip_clear_edges(hipGraphNodeGetDependentNodes(node, nodes, count), edges, room,
                              count);
}

/* The edge data comes back as NULL, which every function that takes it reads as full dependencies.
 */
static inline hipError_t cu2hipStreamGetCaptureInfo_v3(
    hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id CU2HIP_DEFAULT(0),
    hipGraph_t *graph CU2HIP_DEFAULT(0), const hipGraphNode_t **nodes CU2HIP_DEFAULT(0),
    const hipGraphEdgeData **edges CU2HIP_DEFAULT(0), size_t *count CU2HIP_DEFAULT(0))
{
    if (edges)
        *edges = NULL;
    return hipStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

#ifndef __cplusplus

#define cu2hipGraphInstantiate(...)                                                                \
    CU2HIP_BY_COUNT(hipGraphInstantiateWithFlags, ~, hipGraphInstantiate, __VA_ARGS__)
#define cu2hipGraphExecUpdate(...)                                                                 \
    CU2HIP_BY_COUNT(cu2hip_update_graph, hipGraphExecUpdate, ~, __VA_ARGS__)
#define cu2hipGraphGetEdges(...)                                                                   \
    CU2HIP_BY_COUNT(~, hipGraphGetEdges, cu2hipGraphGetEdges_v2, __VA_ARGS__)
#define cu2hipGraphNodeGetDependencies(...)                                                        \
    CU2HIP_BY_COUNT(hipGraphNodeGetDependencies, cu2hipGraphNodeGetDependencies_v2, ~, __VA_ARGS__)
#define cu2hipGraphNodeGetDependentNodes(...)                                                      \
    CU2HIP_BY_COUNT(hipGraphNodeGetDependentNodes, cu2hipGraphNodeGetDependentNodes_v2, ~,         \
                    __VA_ARGS__)
#define cu2hipStreamGetCaptureInfo hipStreamGetCaptureInfo_v2
#define cu2hipUserObjectCreate hipUserObjectCreate

#else

static inline hipError_t cu2hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                                unsigned long long flags = 0)
{
    return hipGraphInstantiateWithFlags(executable, graph, flags);
}

static inline hipError_t cu2hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                                hipGraphNode_t *failed, char *log, size_t log_size)
{
    return hipGraphInstantiate(executable, graph, failed, log, log_size);
}

static inline hipError_t cu2hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                               cu2hipGraphExecUpdateResultInfo *outcome)
{
    return cu2hip_update_graph(executable, graph, outcome);
}

static inline hipError_t cu2hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                               hipGraphNode_t *failed,
                                               hipGraphExecUpdateResult *result)
{
    return hipGraphExecUpdate(executable, graph, failed, result);
}

static inline hipError_t cu2hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from,
                                             hipGraphNode_t *to, size_t *count)
{
    return hipGraphGetEdges(graph, from, to, count);
}

static inline hipError_t cu2hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from,
                                             hipGraphNode_t *to, hipGraphEdgeData *edges,
                                             size_t *count)
{
    return cu2hipGraphGetEdges_v2(graph, from, to, edges, count);
}

static inline hipError_t cu2hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes,
                                                        size_t *count)
{
    return hipGraphNodeGetDependencies(node, nodes, count);
}

static inline hipError_t cu2hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes,
                                                        hipGraphEdgeData *edges, size_t *count)
{
    return cu2hipGraphNodeGetDependencies_v2(node, nodes, edges, count);
}

static inline hipError_t cu2hipGraphNodeGetDependentNodes(hipGraphNode_t node,
                                                          hipGraphNode_t *nodes, size_t *count)
{
    return hipGraphNodeGetDependentNodes(node, nodes, count);
}

static inline hipError_t cu2hipGraphNodeGetDependentNodes(hipGraphNode_t node,
                                                          hipGraphNode_t *nodes,
                                                          hipGraphEdgeData *edges, size_t *count)
{
    return cu2hipGraphNodeGetDependentNodes_v2(node, nodes, edges, count);
}

static inline hipError_t
cu2hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                           unsigned long long *id = 0, hipGraph_t *graph = 0,
                           const hipGraphNode_t **nodes = 0, size_t *count = 0)
{
    return hipStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count);
}

static inline hipError_t cu2hipStreamGetCaptureInfo(hipStream_t stream,
                                                    hipStreamCaptureStatus *status,
                                                    unsigned long long *id, hipGraph_t *graph,
                                                    const hipGraphNode_t **nodes,
                                                    const hipGraphEdgeData **edges, size_t *count)
{
    return cu2hipStreamGetCaptureInfo_v3(stream, status, id, graph, nodes, edges, count);
}

static inline hipError_t cu2hipUserObjectCreate(hipUserObject_t *object, void *owned,
                                                hipHostFn_t destroy, unsigned references,
                                                unsigned flags)
{
    return hipUserObjectCreate(object, owned, destroy, references, flags);
}

template <class Owned>
static inline hipError_t cu2hipUserObjectCreate(hipUserObject_t *object, Owned *owned,
                                                unsigned references, unsigned flags)
{
    const hipHostFn_t destroy = [](void *each) { delete static_cast<Owned *>(each); };
    return hipUserObjectCreate(object, (void *)owned, destroy, references, flags);
}

#endif

#endif
