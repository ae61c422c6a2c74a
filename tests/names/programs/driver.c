/* The driver API from C: integer addresses, its own statuses, and two generations of signatures. */
#include <cuda.h>
#include <stdio.h>
#include <string.h>

static size_t CUDA_CB shared_bytes_for(int threads)
{
    return (size_t)threads * 64;
}

static void memory(void)
{
    const char rows[] = "ab-cd";
    char copied[5] = "";
    CUdeviceptr base;
    CUDA_MEMCPY2D copy;
    cuMemAlloc(&base, 8);
    memset(&copy, 0, sizeof copy);
    copy.srcHost = rows;
    copy.srcPitch = 3;
    copy.dstDevice = base + 4;
    copy.dstPitch = copy.WidthInBytes = copy.Height = 2;
    cuMemcpy2D(&copy);
    cuMemcpy(base, base + 4, 4);
    cuMemcpyDtoH(copied, base, 4);
    cuMemFree(base);
    printf("copied %s\n", copied);
}

static void errors(void)
{
    CUdeviceptr huge;
    const char *name, *text;
    const CUresult failure = cuMemAlloc(&huge, 1 << 30);
    cuGetErrorName(failure, &name);
    cuGetErrorString(failure, &text);
    printf("%d %s: %s\n", failure, name, text);
    cuGetErrorName(cuMemcpyDtoH(&huge, 0, 1), &name);
    cuGetErrorString(CUDA_ERROR_ILLEGAL_INSTRUCTION, &text);
    printf("%s %s\n", name, text);
    printf("unknown number: %d\n",
           cuGetErrorName((CUresult)99, &name) == CUDA_ERROR_INVALID_VALUE && !name);
}

static void kernels(void)
{
    const CUfunction_attribute dynamic = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
    const CUDA_KERNEL_NODE_PARAMS launch = {NULL, 1, 2, 3, 4, 5, 6, 7, NULL, NULL, NULL, NULL};
    CUgraphNode node;
    CUgraphExec executable;
    int grid, block;
    printf("shared memory: %d %d\n", cuFuncSetAttribute(NULL, dynamic, 64512),
           cuFuncSetAttribute(NULL, dynamic, 64513));
    cuOccupancyMaxPotentialBlockSize(&grid, &block, NULL, shared_bytes_for, 0, 300);
    printf("fullest: %d x %d\n", grid, block);
    cuGraphAddKernelNode(&node, NULL, NULL, 0, &launch);
    cuGraphInstantiate(&executable, NULL, 1);
    cuGraphInstantiate(&executable, NULL, NULL, NULL, 2);
}

static void old_launch(void)
{
    const CUfunction first = (CUfunction)16, second = (CUfunction)32;
    double factor = 0.5;
    cuFuncSetBlockShape(first, 16, 8, 2);
    cuFuncSetBlockShape(second, 3, 1, 1);
    cuFuncSetSharedSize(first, 256);
    cuParamSetv(first, 0, &factor, sizeof factor);
    cuParamSeti(first, 8, 7);
    cuParamSetf(first, 12, 2.5f);
    cuParamSetSize(first, 16);
    cuLaunchGridAsync(first, 5, 6, NULL);
    cuLaunch(second);
    printf("past the arguments: %d\n", cuParamSeti(first, 4094, 0));
}

int main(void)
{
    CUcontext context;
    int warp, major, minor;
    cuCtxCreate(&context, CU_CTX_SCHED_YIELD, 0);
    cuCtxCreate(&context, NULL, CU_CTX_MAP_HOST, 0);
    cuCtxSynchronize();
    cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
    cuDeviceComputeCapability(&major, &minor, 0);
    printf("warp %d, capability %d.%d\n", warp, major, minor);
    memory();
    errors();
    kernels();
    old_launch();
    return 0;
}
