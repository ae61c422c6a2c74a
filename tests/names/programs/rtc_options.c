/* NVRTC's options in their several spellings. */
#include <nvrtc.h>
#include <stdlib.h>

int main(void)
{
    const char *options[] = {"--gpu-architecture=compute_90",
                             "-arch",
                             "sm_80",
                             "-arch=gfx942",
                             "--std=c++20",
                             "--include-path=/a b",
                             "-I",
                             "near",
                             "-Ifar",
                             "-DSIZE=4",
                             "--define-macro",
                             "FAST",
                             "--fmad=true",
                             "-fmad=false",
                             "--use_fast_math",
                             "-rdc",
                             "true",
                             "-rdc=false",
                             "--maxrregcount=32",
                             "-lineinfo",
                             "-default-device",
                             "--unheard-of",
                             "-arch"};
    nvrtcProgram program;
    setenv("CU2HIP_TRANSLATOR", "off", 1);
    return nvrtcCreateProgram(&program, "", NULL, 0, NULL, NULL) ||
           nvrtcCompileProgram(program, sizeof options / sizeof options[0], options) ||
           nvrtcDestroyProgram(&program);
}
