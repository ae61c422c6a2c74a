"""A project's own arms for HIP never meet translated code that counts on other facts."""

from cu2hip_tools import emulator

PORT = """#pragma once
#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime.h>
#include <hip/hip_bf16.h>
#define WARP 64
#define OLDEST 9
using brain = __hip_bfloat16;
__device__ inline int down(int x, int by) { return __shfl_down(x, by); }
#else
#include <cuda_bf16.h>
#define WARP 32
#define OLDEST 7
using brain = __nv_bfloat16;
__device__ inline int down(int x, int by) { return __shfl_down_sync(~0u, x, by); }
#endif
"""
MAIN = """#include "port.h"
#include <cstdio>
#include <type_traits>
#ifndef __HIP_PLATFORM_AMD__
#include <npp.h>
#endif
static_assert(std::is_same<brain, __nv_bfloat16>::value, "");
#if defined(__CUDACC__) || defined(__HIPCC__)
__global__ void sum()
{
    __shared__ int total;
    int x = threadIdx.x;
    total = 0;
    __syncthreads();
    for (int by = WARP / 2; by; by /= 2)
        x += down(x, by);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(&total, x);
    __syncthreads();
    if (threadIdx.x == 0)
        printf("%d %d %g\\n", WARP, total, __bfloat162float(__float2bfloat16(1.5f)));
}
#endif
int main()
{
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    if (device.major >= OLDEST && device.warpSize == WARP)
        sum<<<1, 64>>>();
    return cudaDeviceSynchronize();
}
"""
PROJECT = {"port.h": PORT, "main.cu": MAIN}


def printed_by(output, tmp_path):
    program = emulator.build([output / "main.cu"], tmp_path / "program", archs=["gfx90a"])
    return emulator.output_of(program, arch="gfx90a")


def test_the_arms_for_nvidia_are_taken_unless_they_have_no_translation(translate, cu2hip, tmp_path):
    output, result = translate(PROJECT)
    assert result.returncode == 0 and "warning:" not in result.stderr
    assert "port.h:2:1: note:" in result.stderr and "[own-port]" in result.stderr
    assert printed_by(output, tmp_path) == "32 2016 1.5\n"
    assert cu2hip("--diff", output).stdout == ""


def test_a_port_may_have_the_name_of_our_header(translate, tmp_path):
    renamed = {
        name.replace("port.h", "cuda_to_hip.h"): text.replace("port.h", "cuda_to_hip.h")
        for name, text in PROJECT.items()
    }
    output, _ = translate(renamed)
    assert printed_by(output, tmp_path) == "32 2016 1.5\n"


def test_the_user_may_choose_the_port(translate, tmp_path):
    output, _ = translate(PROJECT, "--arms=hip")
    assert printed_by(output, tmp_path) == "64 2016 1.5\n"


def test_a_small_path_for_amd_is_no_port(translate):
    path = "#ifdef __HIP_PLATFORM_AMD__\n#define TILE 16\n#else\n#define TILE 128\n#endif\n"
    unbuilt = "#ifdef WITH_HIP\n#ifdef __gfx90a__\n#define WARP 64\n#endif\n#endif\n"
    output, result = translate({"a.cu": path + unbuilt})
    assert path + unbuilt in (output / "a.cu").read_text() and "own-port" not in result.stderr


def test_keep_leaves_every_test_and_other_words_are_refused(translate, cu2hip):
    output, _ = translate(PROJECT, "--arms=keep")
    assert "#if defined(__HIP_PLATFORM_AMD__)" in (output / "port.h").read_text()
    refused = cu2hip("--arms=both", "-", input="")
    assert refused.returncode == 2 and "auto, cuda, hip or keep" in refused.stderr
