/* Compiles the CUDA source in argv[1] with NVRTC, and writes the code to standard output. */
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show_log(nvrtcProgram program)
{
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    char *log = malloc(size);
    if (!log)
        abort();
    memset(log, '#', size);
    nvrtcGetProgramLog(program, log);
    fputs(log, stderr);
    free(log);
}

int main(int count, const char **words)
{
    const char *texts[] = {"#define SCALE 3", ""}, *names[] = {"warp.h", "empty.h"};
    nvrtcProgram program;
    size_t size = 0;
    if (nvrtcCreateProgram(&program, words[1], "given.cu", 2, texts, names) != NVRTC_SUCCESS)
        return 2;
    const nvrtcResult result = nvrtcCompileProgram(program, count - 2, words + 2);
    show_log(program);
    if (result != NVRTC_SUCCESS || nvrtcGetPTXSize(program, &size) != NVRTC_SUCCESS)
        return 1;
    char *code = malloc(size);
    nvrtcGetPTX(program, code);
    fwrite(code, 1, size, stdout);
    free(code);
    return nvrtcDestroyProgram(&program) != NVRTC_SUCCESS;
}
