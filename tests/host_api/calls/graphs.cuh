#pragma once

#include "memory.cuh"
#include "streams.cuh"

static size_t node_count(cudaGraph_t graph)
{
    size_t count = 77;
    cudaGraphGetNodes(graph, nullptr, &count);
    return count;
}

static void probe_capture(cudaStream_t stream)
{
    int *a = on_device<int>(64), *temporary, count = 0;
    static int host[4] = {1, 2, 3, 4};
    size_t edges = 77;
    cudaGraph_t graph, again;
    cudaGraphExec_t executable;
    cudaGraphExecUpdateResultInfo outcome;
    cudaStreamCaptureStatus capture;
    cudaStream_t side;
    cudaEvent_t event;
    cudaStreamCreate(&side);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    const auto record = [&](cudaGraph_t *result, int step) {
        CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        CALL(cudaStreamIsCapturing(stream, &capture));
        SHOW(capture == cudaStreamCaptureStatusActive);
        CALL(cudaMemsetAsync(a, 0, 256, stream));
        CALL(cudaMemcpy2DAsync(a, 16, host, 8, 8, 2, cudaMemcpyHostToDevice, stream));
        CALL(cudaMemcpyToSymbolAsync(variable, a + 4, 4, 0, cudaMemcpyDefault, stream));
        CALL(cudaEventRecord(event, stream));
        CALL(cudaStreamWaitEvent(side, event));
        CALL(LAUNCHED(add_to<<<1, 1, 0, side>>>(a + 5, step)));
        CALL(cudaEventRecord(event, side));
        CALL(cudaLaunchHostFunc(stream, count_call, &count));
        CALL(cudaStreamWaitEvent(stream, event));
        CALL(cudaStreamEndCapture(stream, result));
    };
    record(&graph, 10);
    SHOW(node_count(graph));
    CALL(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges));
    SHOW(edges);
    CALL(cudaGraphInstantiate(&executable, graph));
    CALL(cudaGraphUpload(executable, stream));
    for (cudaStream_t each : {stream, (cudaStream_t)0, cudaStreamLegacy, cudaStreamPerThread}) {
        CALL(cudaGraphLaunch(executable, each));
        SHOW(word_at(a + 5));
    }
    SHOW(count);
    record(&again, 20);
    CALL(cudaGraphExecUpdate(executable, again, &outcome));
    SHOW(outcome.result == cudaGraphExecUpdateSuccess);
    CALL(cudaGraphDestroy(graph));
    CALL(cudaGraphDestroy(again));
    CALL(cudaGraphLaunch(executable, stream));
    SHOW(word_at(a + 5));

    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    CALL(cudaMallocAsync(&temporary, 64, stream));
    CALL(cudaMemsetAsync(temporary, 2, 64, stream));
    CALL(cudaMemcpyAsync(a, temporary, 4, cudaMemcpyDefault, stream));
    CALL(cudaMemcpyAsync(a, temporary, 0, cudaMemcpyDefault, stream));
    CALL(cudaMemsetAsync(a, 0, 0, stream));
    CALL(cudaFreeAsync(temporary, stream));
    CALL(cudaStreamEndCapture(stream, &graph));
    CALL(cudaGraphExecUpdate(executable, graph, &outcome));
    SHOW(outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
    CALL(cudaGraphExecDestroy(executable));
    CALL(cudaGraphInstantiateWithFlags(&executable, graph,
                                       cudaGraphInstantiateFlagAutoFreeOnLaunch));
    CALL(cudaGraphLaunch(executable, stream));
    SHOW(word_at(a));
}

static void probe_empty_transfers(cudaStream_t stream)
{
    int *a = on_device<int>(64), host = 0;
    const CUdeviceptr address = (CUdeviceptr)a;
    cudaMemcpy3DParms box = {};
    cudaGraph_t graph;
    box.srcPtr = make_cudaPitchedPtr(a, 16, 16, 2);
    box.dstPtr = make_cudaPitchedPtr(a + 32, 16, 16, 2);
    box.extent = make_cudaExtent(8, 2, 0);
    box.kind = cudaMemcpyDefault;
    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CALL(cudaMemcpyAsync(nullptr, nullptr, 0, cudaMemcpyHostToDevice, stream));
    CALL(cudaMemsetAsync(nullptr, 0, 0, stream));
    CALL(cudaMemcpy2DAsync(a, 16, a + 32, 16, 8, 0, cudaMemcpyDefault, stream));
    CALL(cudaMemset2DAsync(a, 16, 0, 0, 2, stream));
    CALL(cudaMemcpy3DAsync(&box, stream));
    CALL(cudaMemset3DAsync(box.dstPtr, 0, box.extent, stream));
    CALL(cudaMemcpyToSymbolAsync(variable, &host, 0, 0, cudaMemcpyDefault, stream));
    CALL(cuMemcpyAsync(address, address + 4, 0, stream));
    CALL(cuMemcpyHtoDAsync(address, &host, 0, stream));
    CALL(cuMemcpyDtoHAsync(&host, address, 0, stream));
    CALL(cuMemcpyDtoDAsync(address, address + 4, 0, stream));
    CALL(cuMemsetD8Async(address, 0, 0, stream));
    CALL(cuMemsetD16Async(address, 0, 0, stream));
    CALL(cuMemsetD32Async(address, 0, 0, stream));
    CALL(cudaStreamEndCapture(stream, &graph));
    SHOW(node_count(graph));
}

// Each kind of work in a stream does nothing while it is captured, and all of it in the graph.
static void probe_captured_work(cudaStream_t stream)
{
    int *a = on_device<int>(64), *b = a + 32, *pinned, value = 5;
    const CUdeviceptr to = (CUdeviceptr)a, from = (CUdeviceptr)b;
    void *arguments[] = {&a, &value};
    cudaMallocHost(&pinned, 64);
    memset(pinned, 3, 64);
    cudaMemset(b, 2, 128);
    cudaMemcpy3DParms box = {};
    box.dstPtr = make_cudaPitchedPtr(a, 16, 16, 2);
    box.srcPtr = make_cudaPitchedPtr(b, 16, 16, 2);
    box.extent = make_cudaExtent(8, 2, 2);
    box.kind = cudaMemcpyDefault;
    CUDA_MEMCPY2D rows = {};
    CUDA_MEMCPY3D slices = {};
    rows.srcMemoryType = rows.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    slices.srcMemoryType = slices.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    slices.srcDevice = rows.srcDevice = from;
    slices.dstDevice = rows.dstDevice = to;
    slices.srcPitch = slices.dstPitch = rows.srcPitch = rows.dstPitch = 16;
    slices.WidthInBytes = rows.WidthInBytes = 8;
    slices.Height = slices.Depth = slices.srcHeight = slices.dstHeight = rows.Height = 2;

    // -1 if the capture fails, and -2 if the work was done during it.
    const auto left_by = [&](auto work) {
        cudaGraph_t graph;
        cudaGraphExec_t executable;
        cudaMemset(a, 0, 128);
        cudaDeviceSynchronize();
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
        const bool is_refused = work();
        const bool is_broken = cudaStreamEndCapture(stream, &graph);
        cudaGetLastError();
        if (is_refused || is_broken)
            return -1;
        if (word_at(a) || cudaGraphInstantiate(&executable, graph))
            return -2;
        cudaGraphLaunch(executable, stream);
        return word_at(a) % 1000 + word_at(a + 4) % 1000 * 1000;
    };
#define CAPTURED(...) SHOW(left_by([&] { return (int)(__VA_ARGS__); }))
    CAPTURED(cudaMemcpy3DAsync(&box, stream));
    CAPTURED(cudaMemset2DAsync(a, 16, 1, 8, 2, stream));
    CAPTURED(cudaMemset3DAsync(box.dstPtr, 1, box.extent, stream));
    CAPTURED(cudaMemcpyFromSymbolAsync(a, constants, 4, 4, cudaMemcpyDefault, stream));
    CAPTURED(cudaLaunchCooperativeKernel(put, 1, 1, arguments, 0, stream));
    CAPTURED(cuMemcpyAsync(to, from, 32, stream));
    CAPTURED(cuMemcpyHtoDAsync(to, pinned, 32, stream));
    CAPTURED(cuMemcpyDtoDAsync(to, from, 32, stream));
    CAPTURED(cuMemcpy2DAsync(&rows, stream));
    CAPTURED(cuMemcpy3DAsync(&slices, stream));
    CAPTURED(cuMemsetD8Async(to, 1, 18, stream));
    CAPTURED(cuMemsetD16Async(to, 0x102, 9, stream));
    CAPTURED(cuMemsetD32Async(to, 0x1020304, 5, stream));
    CAPTURED(cuStreamWriteValue32(stream, to, 7, 0));
}

static void probe_broken_capture(cudaStream_t stream)
{
    void *memory;
    cudaGraph_t graph;
    cudaStreamCaptureStatus capture;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    CALL(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    CALL(cudaStreamEndCapture(stream, &graph));
    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CALL(cudaThreadExchangeStreamCaptureMode(&mode));
    SHOW(mode == cudaStreamCaptureModeGlobal);
    CALL(cudaMalloc(&memory, 64));
    CALL(cudaMallocHost(&memory, 64));
    CALL(cudaThreadExchangeStreamCaptureMode(&mode));
    CALL(cudaStreamSynchronize(stream));
    CALL(cudaStreamIsCapturing(stream, &capture));
    SHOW(capture == cudaStreamCaptureStatusInvalidated);
    CALL(cudaStreamEndCapture(stream, &graph));
    SHOW(graph == nullptr);
    CALL(cudaStreamIsCapturing(stream, &capture));
    SHOW(capture == cudaStreamCaptureStatusNone);
    CALL(LAUNCHED(idle<<<1, 1, 0, stream>>>()));
    CALL(cudaStreamSynchronize(stream));
}

static void probe_nodes()
{
    int *a = on_device<int>(64), step = 3, count = 0, back = 0;
    void *arguments[] = {&a, &step};
    size_t found = 4;
    unsigned enabled = 77;
    cudaGraph_t graph, clone, outer;
    cudaGraphExec_t executable;
    cudaGraphNode_t empty, fill, kernel, copy, host, symbol, child, nodes[4];
    cudaGraphNodeType type;
    cudaKernelNodeParams launch = {}, read = {};
    cudaMemsetParams cleared = {};
    const cudaHostNodeParams call = {count_call, &count};
    launch.func = (void *)add_to;
    launch.gridDim = launch.blockDim = dim3(1);
    launch.kernelParams = arguments;
    cleared.dst = a;
    cleared.value = 100;
    cleared.elementSize = 4;
    cleared.width = 8;
    cleared.height = 1;
    CALL(cudaGraphCreate(&graph, 1));
    CALL(cudaGraphCreate(&graph, 0));
    CALL(cudaGraphInstantiate(&executable, graph));
    CALL(cudaGraphLaunch(executable, 0));
    CALL(cudaGraphAddEmptyNode(&empty, graph, nullptr, 0));
    CALL(cudaGraphAddMemsetNode(&fill, graph, &empty, 1, &cleared));
    CALL(cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch));
    CALL(cudaGraphAddMemcpyNode1D(&copy, graph, &kernel, 1, &back, a, 4, cudaMemcpyDefault));
    CALL(cudaGraphAddMemcpyNodeToSymbol(&symbol, graph, &kernel, 1, variable, a, 4, 0,
                                        cudaMemcpyDefault));
    CALL(cudaGraphAddHostNode(&host, graph, nodes, 0, &call));
    CALL(cudaGraphAddDependencies(graph, &copy, &host, nullptr, 1));
    CALL(cudaGraphAddDependencies(graph, &copy, &host, nullptr, 1));
    CALL(cudaGraphAddDependencies(graph, nullptr, nullptr, nullptr, 0));
    CALL(cudaGraphGetRootNodes(graph, nodes, &found));
    SHOW(found == 1 && nodes[0] == empty && nodes[1] == nullptr);
    CALL(cudaGraphNodeGetDependentNodes(kernel, nullptr, nullptr, &found));
    SHOW(found);
    CALL(cudaGraphNodeGetDependencies(kernel, nodes, nullptr, &found));
    SHOW(found == 1 && nodes[0] == fill);
    CALL(cudaGraphNodeGetType(kernel, &type));
    SHOW(type == cudaGraphNodeTypeKernel);
    CALL(cudaGraphKernelNodeGetParams(kernel, &read));
    SHOW(read.func == launch.func && *(int *)read.kernelParams[1] == 3);
    CALL(cudaGraphInstantiate(&executable, graph));
    CALL(cudaGraphLaunch(executable, 0));
    CALL(cudaStreamSynchronize(0));
    SHOW(back);
    SHOW(count);
    step = 4;
    CALL(cudaGraphExecKernelNodeSetParams(executable, kernel, &launch));
    cleared.value = 200;
    CALL(cudaGraphExecMemsetNodeSetParams(executable, fill, &cleared));
    CALL(cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, symbol, variable, a + 1, 4, 0,
                                                  cudaMemcpyDefault));
    CALL(cudaGraphLaunch(executable, 0));
    SHOW(word_at(a));
    CALL(cudaMemcpyFromSymbol(&back, variable, 4));
    SHOW(back);
    CALL(cudaGraphNodeSetEnabled(executable, kernel, 0));
    CALL(cudaGraphNodeGetEnabled(executable, kernel, &enabled));
    SHOW(enabled);
    CALL(cudaGraphLaunch(executable, 0));
    SHOW(word_at(a));
    CALL(cudaGraphKernelNodeSetParams(kernel, &launch));
    CALL(cudaGraphClone(&clone, graph));
    CALL(cudaGraphNodeFindInClone(nodes, host, clone));
    CALL(cudaGraphDestroyNode(nodes[0]));
    SHOW(node_count(clone));
    CALL(cudaGraphCreate(&outer, 0));
    CALL(cudaGraphAddChildGraphNode(&child, outer, nullptr, 0, clone));
    CALL(cudaGraphInstantiate(&executable, outer));
    CALL(cudaGraphLaunch(executable, 0));
    SHOW(word_at(a));
    CALL(cudaGraphRemoveDependencies(graph, &copy, &host, nullptr, 1));
    CALL(cudaGraphDestroy(nullptr));
    CALL(cudaGraphExecDestroy(nullptr));
}

static void probe_graphs()
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    probe_nodes();
    probe_capture(stream);
    probe_capture(cudaStreamPerThread);
    probe_empty_transfers(stream);
    probe_captured_work(stream);
    probe_broken_capture(stream);
}
