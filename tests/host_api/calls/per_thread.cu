// The default streams of a program that is compiled with --default-stream per-thread.
#include "streams.cuh"

static void probe_waiting()
{
    int *a = on_device<int>(4), *pinned;
    cudaStream_t other;
    cudaEvent_t event;
    cudaMallocHost(&pinned, 16);
    cudaStreamCreate(&other);
    cudaEventCreate(&event);
    const auto waits = [&](auto action) {
        Gate gate(other);
        action();
        cudaStreamSynchronize(cudaStreamPerThread);
        return !gate.is_closed();
    };
    // Work in the legacy stream waits for the other stream, and holds up the thread's own.
    const auto then_idle = [&](auto action) {
        return waits([&] {
            action();
            idle<<<1, 1>>>();
        });
    };
    const cudaStream_t legacy = cudaStreamLegacy;
    SHOW(waits([&] { cudaStreamSynchronize(0); }));
    SHOW(waits([&] { cuStreamSynchronize(0); }));
    SHOW(waits([&] { cudaStreamSynchronize(legacy); }));
    SHOW(waits([&] { cuStreamSynchronize(CU_STREAM_LEGACY); }));
    SHOW(then_idle([&] { put<<<1, 1>>>(a, 1); }));
    SHOW(then_idle([&] { put<<<1, 1, 0, legacy>>>(a, 1); }));
    SHOW(then_idle([&] { cudaMemsetAsync(a, 0, 4); }));
    SHOW(then_idle([&] { cudaMemsetAsync(a, 0, 4, legacy); }));
    SHOW(then_idle([&] { cudaMemcpyAsync(a, pinned, 4, cudaMemcpyDefault, legacy); }));
    SHOW(then_idle([&] { cuMemcpyAsync((CUdeviceptr)a, (CUdeviceptr)pinned, 4, legacy); }));
    SHOW(waits([&] { cudaEventRecord(event, legacy), cudaEventSynchronize(event); }));
    SHOW(waits([&] { cudaEventRecordWithFlags(event), cudaEventSynchronize(event); }));
}

static void probe_capture_of_stream_0()
{
    int *a = on_device<int>(4), *temporary;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CALL(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
    CALL(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    CALL(cudaMallocAsync(&temporary, 4, 0));
    CALL(LAUNCHED(put<<<1, 1>>>(temporary, 6)));
    CALL(cudaMemcpyAsync(a, temporary, 4, cudaMemcpyDefault));
    CALL(cudaFreeAsync(temporary, 0));
    CALL(cudaStreamEndCapture(0, &graph));
    SHOW(word_at(a));
    CALL(cudaGraphInstantiate(&executable, graph));
    CALL(cudaGraphLaunch(executable, 0));
    SHOW(word_at(a));
}

int main()
{
    signal(SIGSEGV, on_crash);
    setvbuf(stdout, nullptr, _IOLBF, 0);
    probe_stream("0", 0);
    probe_stream("legacy", cudaStreamLegacy);
    probe_waiting();
    probe_capture_of_stream_0();
}
