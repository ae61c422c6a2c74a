// Graphs whose nodes are read back and changed, and graphs that allocate.
#pragma once

#include "graphs.cuh"

static int after_launch(cudaGraphExec_t executable, const int *place)
{
    return cudaGraphLaunch(executable, 0) ? -1 : word_at(place);
}

static int after_new_launch(cudaGraph_t graph, const int *place)
{
    cudaGraphExec_t executable;
    return cudaGraphInstantiate(&executable, graph) ? -2 : after_launch(executable, place);
}

static void probe_copy_edits()
{
    const int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    int *a = on_device<int>(8), *b = on_device<int>(8);
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphNode_t copy, symbol;
    cudaMemcpy3DParms box = {};
    cudaMemcpy(b, numbers, sizeof numbers, cudaMemcpyDefault);
    cudaGraphCreate(&graph, 0);
    CALL(cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, a, b, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaGraphAddMemcpyNodeFromSymbol(&symbol, graph, nullptr, 0, a + 1, constants, 4, 4,
                                          cudaMemcpyDeviceToDevice));
    CALL(cudaGraphMemcpyNodeSetParams1D(copy, a, b + 1, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaGraphMemcpyNodeSetParamsFromSymbol(symbol, a + 1, constants, 4, 8,
                                                cudaMemcpyDeviceToDevice));
    CALL(cudaGraphInstantiate(&executable, graph));
    SHOW(after_launch(executable, a));
    SHOW(word_at(a + 1));
    CALL(cudaGraphExecMemcpyNodeSetParams1D(executable, copy, a, b + 2, 4,
                                            cudaMemcpyDeviceToDevice));
    CALL(cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, symbol, a + 1, constants, 4, 12,
                                                    cudaMemcpyDeviceToDevice));
    SHOW(after_launch(executable, a));
    SHOW(word_at(a + 1));

    box.srcPtr = make_cudaPitchedPtr(b, 8, 8, 2);
    box.dstPtr = make_cudaPitchedPtr(a, 8, 8, 2);
    box.extent = make_cudaExtent(4, 1, 1);
    box.kind = cudaMemcpyDeviceToDevice;
    cudaGraphCreate(&graph, 0);
    CALL(cudaGraphAddMemcpyNode(&copy, graph, nullptr, 0, &box));
    box.srcPtr.ptr = b + 4;
    CALL(cudaGraphMemcpyNodeSetParams(copy, &box));
    CALL(cudaGraphInstantiate(&executable, graph));
    SHOW(after_launch(executable, a));
    box.srcPtr.ptr = b + 2;
    CALL(cudaGraphExecMemcpyNodeSetParams(executable, copy, &box));
    SHOW(after_launch(executable, a));
    CALL(cudaGraphMemcpyNodeGetParams(copy, &box));
    SHOW(box.srcPtr.ptr == b + 4 && box.dstPtr.ptr == a && box.extent.width == 4);
}

static void probe_other_edits()
{
    int *a = on_device<int>(8), value = 4, calls[2] = {};
    void *arguments[] = {&a, &value};
    unsigned long long flags = 77;
    cudaGraph_t graph, child, found;
    cudaGraphExec_t executable;
    cudaGraphNode_t fill, host, record, wait, kernel, nested;
    cudaEvent_t event, told;
    cudaMemsetParams cleared = {}, read = {};
    cudaHostNodeParams call = {count_call, calls};
    cudaGraphNodeParams any = {cudaGraphNodeTypeKernel};
    cleared.dst = a;
    cleared.elementSize = cleared.width = 4;
    cleared.height = 1;
    cudaEventCreate(&event);
    cudaGraphCreate(&graph, 0);
    CALL(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &cleared));
    cleared.value = 9;
    CALL(cudaGraphMemsetNodeSetParams(fill, &cleared));
    CALL(cudaGraphMemsetNodeGetParams(fill, &read));
    SHOW(read.value == 9 && read.width == 4 && read.dst == a);
    CALL(cudaGraphAddHostNode(&host, graph, &fill, 1, &call));
    CALL(cudaGraphAddEventRecordNode(&record, graph, &host, 1, event));
    CALL(cudaGraphAddEventWaitNode(&wait, graph, &record, 1, event));
    CALL(cudaGraphEventRecordNodeGetEvent(record, &told));
    SHOW(told == event);
    any.kernel.func = (void *)add_to;
    any.kernel.gridDim = any.kernel.blockDim = dim3(1);
    any.kernel.kernelParams = arguments;
    CALL(cudaGraphAddNode(&kernel, graph, &wait, nullptr, 1, &any));
    CALL(cudaGraphInstantiate(&executable, graph));
    CALL(cudaGraphExecGetFlags(executable, &flags));
    SHOW(flags);
    SHOW(after_launch(executable, a));
    CALL(cudaEventQuery(event));
    call.userData = calls + 1;
    value = 5;
    CALL(cudaGraphExecHostNodeSetParams(executable, host, &call));
    CALL(cudaGraphExecNodeSetParams(executable, kernel, &any));
    SHOW(after_launch(executable, a));
    SHOW(calls[0] * 10 + calls[1]);

    child = graph;
    cudaGraphCreate(&graph, 0);
    CALL(cudaGraphAddChildGraphNode(&nested, graph, nullptr, 0, child));
    CALL(cudaGraphChildGraphNodeGetGraph(nested, &found));
    SHOW(node_count(found));
    value = 6;
    CALL(cudaGraphNodeSetParams(kernel, &any));
    SHOW(after_new_launch(child, a));
    SHOW(after_new_launch(graph, a));
}

static void probe_graph_memory()
{
    int *a = on_device<int>(1);
    cudaGraph_t graph;
    cudaGraphNode_t allocation, fill, copy, release;
    cudaMemAllocNodeParams wanted = {};
    cudaMemsetParams cleared = {};
    wanted.poolProps.allocType = cudaMemAllocationTypePinned;
    wanted.poolProps.location.type = cudaMemLocationTypeDevice;
    wanted.bytesize = 64;
    cudaGraphCreate(&graph, 0);
    CALL(cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &wanted));
    cleared.dst = wanted.dptr;
    cleared.value = 12;
    cleared.elementSize = cleared.width = 4;
    cleared.height = 1;
    CALL(cudaGraphAddMemsetNode(&fill, graph, &allocation, 1, &cleared));
    CALL(cudaGraphAddMemcpyNode1D(&copy, graph, &fill, 1, a, wanted.dptr, 4, cudaMemcpyDefault));
    CALL(cudaGraphAddMemFreeNode(&release, graph, &copy, 1, wanted.dptr));
    SHOW(after_new_launch(graph, a));
    CALL(cudaDeviceGraphMemTrim(0));
}

// Kernels are added to a capture by hand, and a capture to a graph that has nodes.
static void probe_mixed_capture()
{
    int *a = on_device<int>(1), value = 3;
    void *arguments[] = {&a, &value};
    size_t count = 77;
    const cudaGraphNode_t *last;
    cudaGraph_t graph;
    cudaGraphNode_t kernel;
    cudaStream_t stream;
    cudaStreamCaptureStatus capture;
    cudaKernelNodeParams launch = {};
    launch.func = (void *)add_to;
    launch.gridDim = launch.blockDim = dim3(1);
    launch.kernelParams = arguments;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    put<<<1, 1, 0, stream>>>(a, 10);
    CALL(cudaStreamGetCaptureInfo(stream, &capture, nullptr, &graph, &last, nullptr, &count));
    SHOW(count);
    CALL(cudaGraphAddKernelNode(&kernel, graph, last, count, &launch));
    CALL(cudaStreamUpdateCaptureDependencies(stream, &kernel, nullptr, 1,
                                             cudaStreamSetCaptureDependencies));
    CALL(cudaStreamEndCapture(stream, &graph));
    SHOW(after_new_launch(graph, a));
    CALL(cudaStreamBeginCaptureToGraph(stream, graph, &kernel, nullptr, 1,
                                       cudaStreamCaptureModeGlobal));
    add_to<<<1, 1, 0, stream>>>(a, 100);
    CALL(cudaStreamEndCapture(stream, &graph));
    SHOW(after_new_launch(graph, a));
}

static void probe_graph_edits()
{
    probe_copy_edits();
    probe_other_edits();
    probe_mixed_capture();
    probe_graph_memory();
}
