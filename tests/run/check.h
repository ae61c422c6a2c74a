/* A program here is a list of named parts. Its arguments pick some, and each prints one line. */
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call) check(call, #call)

inline void check(hipError_t error, const char *call)
{
    if (error != hipSuccess) {
        printf("%s: %s\n", call, hipGetErrorName(error));
        exit(1);
    }
}

inline int *zeroed(size_t count = 1)
{
    int *memory;
    CHECK(hipMalloc(&memory, count * sizeof(int)));
    CHECK(hipMemset(memory, 0, count * sizeof(int)));
    CHECK(hipDeviceSynchronize());
    return memory;
}

inline int fetch(const int *memory)
{
    int value;
    CHECK(hipGetLastError());
    CHECK(hipDeviceSynchronize());
    CHECK(hipMemcpy(&value, memory, sizeof value, hipMemcpyDeviceToHost));
    return value;
}

struct Part {
    const char *name;
    void (*run)();
};

template <size_t count> int run_parts(const Part (&parts)[count], char **arguments)
{
    setvbuf(stdout, nullptr, _IONBF, 0);
    while (*++arguments)
        for (const Part &part : parts)
            if (strcmp(*arguments, part.name) == 0) {
                printf("%s: ", part.name);
                part.run();
            }
    return 0;
}
