"""Small floating types across compilers and under CUDA's switches."""

from cu2hip_tools import emulator, toolchain

DEVICE_ONLY = [f"--offload-arch={toolchain.WAVE64}", "--offload-device-only"]

SHARED_HEADER = """
#include <cuda_fp8.h>
float on_host(half a, half2 b, nv_bfloat16 c, nv_bfloat162 d, __nv_fp8_e4m3 e);
nv_bfloat162 back(half2 pair);
"""
HOST_FILE = """
#include "shared.h"
float on_host(half a, half2 b, nv_bfloat16 c, nv_bfloat162 d, __nv_fp8_e4m3 e)
{
    const half zero = 0;
    return float(a * b.y + zero) + float(c - d.y) + float(e) + __half2int_rz(__hmax(a, b.x));
}
nv_bfloat162 back(half2 pair) { return __float22bfloat162_rn(__half22float2(pair + pair)); }
"""
C_FILE = """
#include <cuda_bf16.h>
#include <cuda_fp16.h>
int raw_sizes(void) { return sizeof(__half2_raw) + sizeof(__nv_bfloat16_raw); }
"""
MAIN_FILE = r"""
#include "shared.h"
#include <cstdio>
extern "C" int raw_sizes();
__device__ half on_device_too;
int main()
{
    const float sum = on_host(1.5f, half2(7, 2), 100, nv_bfloat162(1, 60), __nv_fp8_e4m3(1000));
    printf("%g %g %d", sum, __high2float(back(half2(1, 4))), raw_sizes());
}
"""


def test_values_pass_between_gxx_and_hip(translate, tmp_path):
    files = {"main.cu": MAIN_FILE, "host.cpp": HOST_FILE, "plain.c": C_FILE}
    output, _ = translate({"shared.h": SHARED_HEADER, **files}, "-Werror")
    sources = [output / name for name in files]
    program = emulator.build(sources, tmp_path / "program", archs=[toolchain.WAVE64])
    assert emulator.output_of(program) == f"{3 + 40 + 448 + 7} 8 6"


# With a switch, a program may define what the switch took away; the rest stays.
SWITCHED = """
#define __CUDA_NO_HALF_OPERATORS__
#define __CUDA_NO_HALF_CONVERSIONS__
#define __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CUDA_NO_BFLOAT162_OPERATORS__
#include <cuda_fp8.h>
#include <type_traits>
static_assert(!std::is_constructible<half, float>::value, "");
static_assert(!std::is_convertible<nv_bfloat16, float>::value, "");
__host__ __device__ int operator+(const half &, const half &) { return 1; }
__host__ __device__ int operator+(const nv_bfloat162 &, const nv_bfloat162 &) { return 2; }
__host__ __device__ int use(half a, half2 b, nv_bfloat16 c, nv_bfloat162 d)
{
    return (a + a) + (d + d) + __half2int_rz(__hmax(a, (b * b).x)) + __hisinf(c - c);
}
"""


def test_switches_take_away_operators_and_conversions(translate):
    output, _ = translate({"switched.cu": SWITCHED}, "-Werror")
    toolchain.compile_hip(output / "switched.cu", *DEVICE_ONLY, "-fsyntax-only")
    rocm = ["-isystem", toolchain.rocm() / "include", "-D__HIP_PLATFORM_AMD__"]
    toolchain.check("g++", *rocm, "-fsyntax-only", "-x", "c++", output / "switched.cu")


PAIR_LISTS = """
#define T float
#include <cuda_fp16.h>
struct Tile { half2 values[4]; };
__global__ void fill(half2 *__restrict__ out, Tile *tile, float2 *wide)
{
    half2 first = {0.0f, 1.0f}, list[2] = {first, first};
    half2 one, other;
    other = {first.y, first.x};
    if (wide)
        *wide = {1.0f, 2.0f};
    else
        *out = {2.0f, 3.0f};
    one = {};
    tile->values[list[0] == one] = {other.x, other.x};
}
"""


def test_a_list_assigned_to_a_half2_gets_its_type(translate):
    output, _ = translate({"lists.cu": PAIR_LISTS}, "-Werror")
    assert (output / "lists.cu").read_text().count("__half2{") == 4
    toolchain.compile_hip(output / "lists.cu", *DEVICE_ONLY, "-fsyntax-only")
