"""--single-source: one tree that nvcc reads as before, and that computes the same on AMD."""

import re
from pathlib import Path

from cu2hip_tools import toolchain

GOLDEN = toolchain.ROOT / "tests/golden"
CASES = toolchain.ROOT / "tests/executed"
FORMS = [
    "dialect.cu",
    "index_vectors.cu",
    "launches.cu",
    "own_names.cu",
    "pasted_names.cu",
    "vector_operators.cu",
]

KERNEL = """#include <cuda_runtime.h>
#include <cuda_fp16.h>
#include <cstdio>

__global__ void kernel(int *out)
{
#ifdef __CUDA_ARCH__
    *out = __shfl_sync(~0u, *out, warpSize - 1);
    asm("bfind.u32 %0, %0;" : "+r"(*out));
#endif
}

#define LANE(lane) asm("mov.u32 %0, %%laneid;" : "=r"(lane))
__global__ void lanes(int *out) { LANE(*out); }

int warp_size(const cudaDeviceProp &properties) { return properties.warpSize; }
"""


def ptx_of(nvcc, source):
    ptx = source.parent.parent / "output.ptx"
    toolchain.check(nvcc, "-w", "-arch=compute_90", "-ptx", source, "-o", ptx)
    return re.sub(r"_(INTERNAL|GLOBAL__N_)_\w+", "", ptx.read_text())


def test_cuda_spellings_stay_and_the_header_has_only_what_is_used(translate):
    output, _ = translate({"src/kernel.cu": KERNEL}, "--single-source")
    text, header = (output / "src/kernel.cu").read_text(), (output / "cuda_to_hip.h").read_text()
    assert text.startswith(
        '#include "../cuda_to_hip.h"\n#ifndef __HIP_PLATFORM_AMD__\n'
        "#include <cuda_runtime.h>\n#include <cuda_fp16.h>\n#endif\n#include <cstdio>\n"
    )
    assert "= __shfl_sync(~0u" in text and "const cudaDeviceProp &" in text
    aliases = re.findall(r"^#define (\w+) (?:hip|cu2hip|CU2HIP_CUDA)", header, re.MULTILINE)
    assert aliases == ["__CUDA_ARCH__", "__shfl_sync", "cudaDeviceProp"]


def test_nvcc_makes_the_same_ptx_and_hip_compiles_it(translate, tmp_path, nvcc):
    files = {"kernel.cu": KERNEL} | {name: (GOLDEN / name).read_text() for name in FORMS}
    files |= {name: (CASES / name).read_text() for name in ("ptx_carry.cu", "vector_lists.cu")}
    for name, text in files.items():
        tree = {name: text, "case.cuh": (CASES / "case.cuh").read_text()}
        output, _ = translate(tree, "--single-source")
        assert ptx_of(nvcc, output / name) == ptx_of(nvcc, tmp_path / "cuda" / name)
        flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
        toolchain.compile_hip(output / name, *flags)
        (tmp_path / "cuda" / name).unlink()


def test_host_compilers_read_it_for_either_vendor(translate, nvcc):
    files = {name: (GOLDEN / name).read_text() for name in ("plain_host.c", "optional_gpu.cpp")}
    output, _ = translate(files | {"kernel.cu": KERNEL}, "--single-source")
    cuda = Path(nvcc).resolve().parent.parent
    for flags in ([f"-I{cuda}/include"], ["-DUSE_HIP", f"-I{toolchain.rocm()}/include"]):
        toolchain.check("gcc", "-fsyntax-only", *flags, output / "plain_host.c")
        toolchain.check("g++", "-fsyntax-only", "-DGPU", *flags, output / "optional_gpu.cpp")


def test_a_later_run_adds_to_the_header(cu2hip, tmp_path):
    (tmp_path / "kernel.cu").write_text(KERNEL)
    cu2hip("--single-source", "--in-place", tmp_path)
    before = (tmp_path / "cuda_to_hip.h").read_text().splitlines()
    (tmp_path / "more.cu").write_text("int sync() { return cudaDeviceSynchronize(); }\n")
    cu2hip("--single-source", "--in-place", tmp_path)
    after = (tmp_path / "cuda_to_hip.h").read_text().splitlines()
    assert set(after) - set(before) == {"#define cudaDeviceSynchronize hipDeviceSynchronize"}
    assert set(before) <= set(after)


def test_a_file_whose_shared_header_has_the_include_stays_as_it_is(translate):
    kernel = "__global__ void fill(float4 *out) { float f; *(int *)out = f; }\n"
    files = {
        "checks.h": "#pragma once\n#include <cstdio>\n#define SYNC() cudaDeviceSynchronize()\n",
        "common.h": '#pragma once\n#include "checks.h"\n#include <cuda_runtime.h>\n',
        "a.cu": '#include <vector>\n#include "checks.h"\n' + kernel,
        "b.cu": '#include "common.h"\n' + kernel + "void free_it(void *at) { cudaFree(at); }\n",
        "late.cu": kernel + '#include "checks.h"\n',
    }
    output, _ = translate(files, "--single-source")
    with_include = {name for name in files if "cuda_to_hip.h" in (output / name).read_text()}
    assert with_include == {"checks.h", "late.cu"}
    assert all((output / name).read_text() == files[name] for name in ("a.cu", "b.cu"))
    toolchain.compile_hip(output / "b.cu", "--offload-host-only", "-fsyntax-only")
