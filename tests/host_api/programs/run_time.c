/* Compiles argv[1] with NVRTC, prints the log, and runs the kernel that argv[2] names. */
#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>

int main(int count, char **words)
{
    static char log[1 << 16], code[1 << 20];
    const char *text = "#define BASE 100", *name = "base.h", *options[] = {"-DSTEP=2"}, *symbol;
    nvrtcProgram program;
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr out;
    void *arguments[] = {&out};
    int results[2];
    (void)count;
    cuInit(0);
    cuCtxCreate(&context, NULL, 0, 0);
    nvrtcCreateProgram(&program, words[1], "given.cu", 1, &text, &name);
    nvrtcAddNameExpression(program, words[2]);
    nvrtcAddNameExpression(program, "&offset");
    const nvrtcResult result = nvrtcCompileProgram(program, 1, options);
    nvrtcGetProgramLog(program, log);
    fputs(log, stdout);
    if (result != NVRTC_SUCCESS)
        return 1;
    nvrtcGetCUBIN(program, code);
    cuModuleLoadData(&module, code);
    nvrtcGetLoweredName(program, "&offset", &symbol);
    cuModuleGetGlobal(&out, NULL, module, symbol);
    cuMemsetD32(out, 1000, 1);
    nvrtcGetLoweredName(program, words[2], &symbol);
    cuModuleGetFunction(&kernel, module, symbol);
    cuMemAlloc(&out, 64 * sizeof(int));
    cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, NULL, arguments, NULL);
    cuMemcpyDtoH(results, out + 33 * sizeof(int), sizeof results);
    printf("%d %d\n", results[0], results[1]);
    return nvrtcDestroyProgram(&program) != NVRTC_SUCCESS;
}
