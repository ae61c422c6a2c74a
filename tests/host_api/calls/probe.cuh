// Prints what a call returns and does, one line each: the text of the call, " -> ", the outcome.
#pragma once

#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <thread>
#include <unistd.h>
#include <vector>

static sigjmp_buf after_crash;

static void on_crash(int)
{
    siglongjmp(after_crash, 1);
}

template <class Action> void guarded(const char *text, Action action)
{
    printf("%s -> ", text);
    fflush(stdout);
    if (sigsetjmp(after_crash, 1))
        puts("crashes");
    else
        action();
}

// A call's status, and whether cudaGetLastError has heard of a failure.
#define CALL(...)                                                                                  \
    guarded(#__VA_ARGS__, [&] {                                                                    \
        const int status = (int)(__VA_ARGS__);                                                     \
        printf("status %d%s\n", status, cudaGetLastError() ? " remembered" : "");                  \
    })

// The same, without a call of the runtime, which would clear the error or make a context current.
#define BARE(...) guarded(#__VA_ARGS__, [&] { printf("status %d\n", (int)(__VA_ARGS__)); })

#define SHOW(...) guarded(#__VA_ARGS__, [&] { printf("%lld\n", (long long)(__VA_ARGS__)); })
#define TEXT(...) guarded(#__VA_ARGS__, [&] { printf("'%s'\n", __VA_ARGS__); })
#define LAUNCHED(...) ([&] { __VA_ARGS__; }(), cudaPeekAtLastError())

static const size_t too_much = size_t(1) << 46;
static const int a_long_time = 20000;

__global__ void idle() {}

__global__ void put(int *place, int value)
{
    *place = value;
}

__global__ void add_to(int *place, int value)
{
    *place += value;
}

__global__ void wait_for(volatile int *flag)
{
    while (!*flag)
        __nanosleep(1000);
}

static int word_at(const void *place)
{
    int word = -1;
    cudaDeviceSynchronize();
    cudaMemcpy(&word, place, sizeof word, cudaMemcpyDefault);
    return word;
}

template <class Element> Element *on_device(size_t count)
{
    Element *memory;
    cudaMalloc(&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    cudaDeviceSynchronize();
    return memory;
}

// Keeps a stream busy until it is opened, or for a while if the host waits for the stream first.
class Gate
{
  public:
    explicit Gate(cudaStream_t stream, int milliseconds = 200)
    {
        if (!flag)
            cudaMallocHost((void **)&flag, sizeof *flag);
        *flag = 0;
        wait_for<<<1, 1, 0, stream>>>(flag);
        timer = std::thread([=] {
            for (int waited = 0; !*flag && waited < milliseconds; waited++)
                usleep(1000);
            *flag = 1;
        });
    }

    bool is_closed() const
    {
        return !*flag;
    }

    ~Gate()
    {
        *flag = 1;
        timer.join();
        cudaDeviceSynchronize();
    }

  private:
    static inline volatile int *flag;
    std::thread timer;
};
