/* A stream waits for an event of another process, before and after each of many records. */
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 40 };

static int use_event(int from_parent)
{
    cudaIpcEventHandle_t handle;
    cudaEvent_t event;
    cudaStream_t stream;
    int waits = 0;

    if (read(from_parent, &handle, sizeof handle) != sizeof handle ||
        cudaIpcOpenEventHandle(&event, handle) || cudaStreamCreate(&stream))
        return 1;
    while (waits < ROUNDS && !cudaStreamWaitEvent(stream, event, 0) &&
           !cudaEventRecord(event, stream))
        waits++;
    cudaStreamSynchronize(stream);
    printf("%d waits, last error %d\n", waits, cudaGetLastError());
    return 0;
}

int main(void)
{
    cudaIpcEventHandle_t handle;
    cudaEvent_t event;
    int ends[2], status;

    if (pipe(ends))
        return 1;
    if (fork() == 0) {
        close(ends[1]);
        return use_event(ends[0]);
    }
    if (cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming) ||
        cudaIpcGetEventHandle(&handle, event) ||
        write(ends[1], &handle, sizeof handle) != sizeof handle)
        return 1;
    wait(&status);
    return status != 0;
}
