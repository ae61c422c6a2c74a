"""cu2hip/flags: where it is, that nothing compiles without it, and trees from before it."""

import shlex
import subprocess

from cu2hip_tools import toolchain

KERNEL = "__global__ void fill(dim3 *out, int count) { *out = dim3{count}; }\n"
DEVICE_SYNTAX = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only", "-x", "hip"]

# What release 0.1 made of PLAIN, without and with --single-source.
PLAIN = """__device__ float3 operator*(float3 v, float s);
template <class T> __device__ T none() { T v = {0}; return v; }
__global__ void mix(float *out, int i)
{
    float f;
    int *words = (int *)out;
    Pack<int> *packs = (Pack<int> *)out;
}
"""
MARKED = """#include <hip/hip_runtime.h>
#include "cu2hip/aliasing.h"
#include "cu2hip/overloads.h"
#pragma GCC diagnostic ignored "-Wnarrowing"
__device__ float3 operator*(float3 v, float s) CU2HIP_PREFERRED;
CU2HIP_FORWARD_RIGHT_SCALAR(*, float3, float)
template <class T> __device__ T none() { T v = {cu2hip_zero<T>()}; return v; }
__global__ void mix(float *out, int i)
{
    float f CU2HIP_ONLY({});
    cu2hip_aliasing<int> *words = (int *)out;
    cu2hip_aliasing<Pack<int>> *packs = (Pack<int> *)out;
}
"""


def test_device_code_compiles_with_the_summarys_flags_and_stops_without(translate):
    output, result = translate({"fill.cu": KERNEL})
    command = next(line for line in result.stderr.splitlines() if "hipcc" in line)
    flags = [word for word in shlex.split(command) if word.startswith("@")]
    assert flags == ["@cu2hip/flags"]
    compiler = [*toolchain.bare_hip_compiler(), *DEVICE_SYNTAX, output / "fill.cu"]
    toolchain.check(*compiler, *flags, cwd=output)
    assert "hipcc @cu2hip/flags" in toolchain.run(*compiler).stderr


def test_the_include_folder_has_the_flags(cu2hip):
    folder = cu2hip("--print-include-dir").stdout.strip()
    assert subprocess.call(["cmp", f"{folder}/cu2hip/flags", toolchain.FLAGS]) == 0


def test_a_run_takes_the_old_marks_out(cu2hip, tmp_path):
    (tmp_path / "mix.cu").write_text(MARKED)
    for _ in range(2):
        assert cu2hip("--in-place", "--no-backup", tmp_path).returncode == 0
        assert (tmp_path / "mix.cu").read_text() == '#include "cu2hip/hip_runtime.h"\n' + PLAIN


def test_a_users_own_pragma_stays(cu2hip):
    source = '#pragma GCC diagnostic ignored "-Wnarrowing"\n' + KERNEL
    assert source in cu2hip("-", input=source).stdout
