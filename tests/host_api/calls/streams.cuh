#pragma once

#include "probe.cuh"

static void count_call(void *count)
{
    ++*(int *)count;
}

static void note_stream(cudaStream_t stream, cudaError_t, void *place)
{
    *(cudaStream_t *)place = stream;
}

static void probe_stream(const char *name, cudaStream_t stream)
{
    int *a = on_device<int>(64), number = 77, count = 0, host[4] = {1, 2, 3, 4};
    unsigned flags = 77;
    unsigned long long id;
    cudaStream_t told = (cudaStream_t)&count;
    cudaStreamCaptureStatus capture;
    cudaStreamAttrValue value = {};
    cudaEvent_t event;
    cudaEventCreate(&event);
    TEXT(name);
    CALL(cudaStreamGetFlags(stream, &flags));
    SHOW(flags);
    CALL(cudaStreamGetPriority(stream, &number));
    SHOW(number);
    CALL(cudaStreamGetDevice(stream, &number));
    SHOW(number);
    CALL(cudaStreamIsCapturing(stream, &capture));
    SHOW(capture == cudaStreamCaptureStatusNone);
    CALL(cudaStreamGetCaptureInfo(stream, &capture, &id));
    SHOW(capture == cudaStreamCaptureStatusNone);
    CALL(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    CALL(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    CALL(cudaStreamGetAttribute(stream, cudaStreamAttributePriority, &value));
    CALL(cudaMemsetAsync(a, 0, 256, stream));
    CALL(cudaMemset2DAsync(a, 16, 0, 8, 2, stream));
    CALL(cudaMemcpyAsync(a, host, 16, cudaMemcpyHostToDevice, stream));
    CALL(cudaMemcpy2DAsync(a + 8, 16, a, 8, 8, 2, cudaMemcpyDeviceToDevice, stream));
    CALL(cudaMemcpyPeerAsync(a + 16, 0, a + 12, 0, 4, stream));
    CALL(LAUNCHED(add_to<<<1, 1, 0, stream>>>(a + 16, 10)));
    CALL(cudaEventRecord(event, stream));
    CALL(cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault));
    CALL(cudaStreamWaitEvent(stream, event));
    CALL(cudaLaunchHostFunc(stream, count_call, &count));
    CALL(cudaStreamAddCallback(stream, note_stream, &told, 0));
    CALL(cudaStreamSynchronize(stream));
    CALL(cudaStreamQuery(stream));
    SHOW(count);
    SHOW(told == stream);
    SHOW(word_at(a + 16));
    Gate gate(stream, a_long_time);
    CALL(cudaEventRecord(event, stream));
    CALL(cudaStreamQuery(stream));
    CALL(cudaEventQuery(event));
}

static void probe_events()
{
    cudaEvent_t first, second, untimed;
    cudaIpcEventHandle_t handle;
    float time = -1;
    CALL(cudaEventCreate(&first));
    CALL(cudaEventCreate(&second, cudaEventBlockingSync));
    CALL(cudaEventCreateWithFlags(&untimed, 0x40));
    CALL(cudaEventCreateWithFlags(&untimed, cudaEventInterprocess));
    CALL(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming | cudaEventBlockingSync));
    CALL(cudaEventQuery(first));
    CALL(cudaEventSynchronize(first));
    CALL(cudaStreamWaitEvent(0, first, cudaEventWaitDefault));
    CALL(cudaEventElapsedTime(&time, first, second));
    CALL(cudaEventRecord(first));
    CALL(cudaEventRecord(untimed));
    CALL(cudaEventSynchronize(untimed));
    CALL(cudaEventElapsedTime(&time, first, untimed));
    CALL(cudaEventElapsedTime(&time, first, first));
    SHOW(time == 0);
    {
        Gate gate(0, a_long_time);
        CALL(cudaEventRecord(second));
        CALL(cudaEventElapsedTime(&time, first, second));
    }
    CALL(cudaEventElapsedTime(&time, first, second));
    SHOW(time > 0);
    CALL(cudaEventElapsedTime(&time, second, first));
    SHOW(time < 0);
    CALL(cudaEventElapsedTime(nullptr, first, second));
    CALL(cudaIpcGetEventHandle(&handle, first));
    CALL(cudaEventDestroy(first));
    CALL(cudaEventDestroy(nullptr));
    CALL(cudaEventRecord(nullptr));
    CALL(cudaEventQuery(nullptr));
    CALL(cudaEventSynchronize(nullptr));
    CALL(cudaStreamWaitEvent(0, nullptr));
}

// Which calls wait for a busy stream, and which streams wait for each other.
static void probe_order()
{
    int *a = on_device<int>(4), *pinned, host;
    cudaStream_t blocking, apart, doomed;
    cudaMallocHost(&pinned, 16);
    cudaStreamCreate(&blocking);
    cudaStreamCreate(&doomed);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    const auto waits = [&](cudaStream_t busy, auto action) {
        Gate gate(busy);
        action();
        return !gate.is_closed();
    };
    SHOW(waits(blocking, [&] { cudaMemcpy(&host, a, 4, cudaMemcpyDeviceToHost); }));
    SHOW(waits(blocking, [&] { cudaMemcpy(a, pinned, 4, cudaMemcpyHostToDevice); }));
    SHOW(waits(blocking, [&] { cudaMemset(pinned, 0, 4); }));
    SHOW(waits(blocking, [&] { cudaStreamSynchronize(0); }));
    SHOW(waits(blocking, [&] { cudaStreamSynchronize(cudaStreamLegacy); }));
    SHOW(waits(cudaStreamPerThread, [&] { cudaStreamSynchronize(cudaStreamLegacy); }));
    SHOW(waits(apart, [&] { cudaFree(on_device<int>(1)); }));
    CALL(LAUNCHED(put<<<1, 1, 0, doomed>>>(a, 9)));
    CALL(cudaStreamDestroy(doomed));
    SHOW(word_at(a));
}

static void probe_streams()
{
    int least = 77, greatest = 77, priority = 77;
    cudaStream_t plain, apart, urgent;
    CALL(cudaStreamCreate(&plain));
    CALL(cudaStreamCreate(nullptr));
    CALL(cudaStreamCreateWithFlags(&apart, 0x40));
    CALL(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
    probe_stream("0", 0);
    probe_stream("legacy", cudaStreamLegacy);
    probe_stream("per thread", cudaStreamPerThread);
    probe_stream("plain", plain);
    probe_stream("non-blocking", apart);
    CALL(cudaDeviceGetStreamPriorityRange(&least, nullptr));
    CALL(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    SHOW(least);
    SHOW(greatest < 0);
    CALL(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100));
    CALL(cudaStreamGetPriority(urgent, &priority));
    SHOW(priority == greatest);
    CALL(cudaStreamCreateWithPriority(&urgent, cudaStreamDefault, 100));
    CALL(cudaStreamGetPriority(urgent, &priority));
    SHOW(priority == least);
    CALL(cudaStreamDestroy(urgent));
    CALL(cudaStreamDestroy(0));
    CALL(cudaStreamDestroy(cudaStreamLegacy));
    CALL(cudaStreamDestroy(cudaStreamPerThread));
    probe_events();
    probe_order();
}
