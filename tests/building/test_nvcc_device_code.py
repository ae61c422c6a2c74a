"""What cu2hip-nvcc does to device code, through AMD's own hipcc, as machine code.

`tools/record-cases --folder tests/building/device_code undefined` records NVIDIA's results.
"""

import re
from pathlib import Path

import pytest

from building import machine
from cu2hip_tools import emulator, real_hipcc, toolchain

CASES = Path(__file__).with_name("device_code")
UNDEFINED = (CASES / "undefined.cu").read_text()
RECORDED = (CASES / "undefined.expected").read_text().splitlines()


@pytest.fixture(scope="session")
def hipcc_of(require, tmp_path_factory):
    made = {}

    def provide(major):
        require(real_hipcc.is_there(major), f"hipcc with ROCm {major}")
        if major not in made:
            made[major] = real_hipcc.provide(tmp_path_factory.mktemp("rocm"), major)
        return made[major]

    return provide


@pytest.fixture
def links(builds, hipcc_of):
    """Builds a program that starts on the emulator."""

    def run(*words, major=7, archs="gfx942"):
        flags = [f"-Xlinker={flag.removeprefix('-Wl,')}" for flag in emulator.loader_flags()]
        return builds(*words, *flags, CU2HIP_HIPCC=hipcc_of(major), CU2HIP_ARCH=archs)

    return run


@pytest.mark.parametrize(("major", "archs"), [(7, "gfx942,gfx1201"), (6, "gfx90a,gfx1100")])
def test_nvidias_results_whatever_the_paths_are_called(links, files, tmp_path, major, archs):
    source = UNDEFINED.replace("#include <cstdio>", '#include "printing.h"')
    files({"a.cu": source, "llama.cpp/printing.h": "PRINTING\n#include <cstdio>\n"})
    files({"common.cuh": "#define PRINTING\n"})
    paths = ["-include", "common.cuh", "-I", "llama.cpp", "-o", "a $HOME `b`.o"]
    links("-w", "-c", "a.cu", *paths, major=major, archs=archs)
    links("a $HOME `b`.o", "-o", "program", major=major, archs=archs)
    for arch in archs.split(","):
        assert emulator.output_of(tmp_path / "program", arch=arch).splitlines() == RECORDED


@pytest.mark.parametrize(("major", "flag"), [(7, "-rdc=true"), (6, "-rdc=true"), (7, "-G")])
def test_nvidias_results_in_other_modes(links, tmp_path, major, flag):
    links("-w", flag, CASES / "undefined.cu", "-o", "program", major=major)
    lines = emulator.output_of(tmp_path / "program", arch="gfx942").splitlines()
    wrong = [line for line, right in zip(lines, RECORDED, strict=True) if line != right]
    # docs/device-code.md has these two faults, which a device link by clang 19 keeps.
    faults = ("unsigned wide", "a product as a half") if major == 6 else ()
    assert [line for line in wrong if not line.startswith(faults)] == []


def test_nvidias_results_from_translated_source(links, translate, tmp_path):
    output, _ = translate({"a.cu": UNDEFINED})
    links("-w", (output / "a.cu").rename(output / "a.hip"), "-o", "program", archs="gfx1100")
    assert emulator.output_of(tmp_path / "program", arch="gfx1100").splitlines() == RECORDED


def usage_in(said):
    """{kernel: (spilled bytes, registers)} from what -Xptxas -v prints."""
    found = re.findall(r"properties for (\S+)\n.* (\d+) bytes spill stores\n.*Used (\d+) reg", said)
    return {name: (int(spilled), int(registers)) for name, spilled, registers in found}


@pytest.mark.parametrize("major", [7, 6])
def test_a_kernel_that_spills_is_built_for_small_blocks_too(
    drop_in, links, hipcc_of, tmp_path, major
):
    words = ["-c", "-lineinfo", "-Xptxas", "-v", "-DLINKAGE=", CASES / "spills.cu"]
    usage = usage_in(drop_in(*words, CU2HIP_HIPCC=hipcc_of(major)).stderr)
    bounded, _, hungry, small = sorted(usage, key=lambda name: ("hungry" in name, name))
    assert small == f"{hungry}.small_blocks"
    assert usage[bounded][0] > 0 and usage[hungry][0] > 0 and usage[small][0] == 0

    links("spills.o", "-o", "program", major=major, archs="gfx90a")
    most = 512 if major == 7 else 256  # Clang 19 needs more registers for it.
    for threads, kernel in (most, small), (most + 32, hungry), (1024, hungry):
        run = emulator.run(tmp_path / "program", str(threads), arch="gfx90a", options=["--stats"])
        assert run.stdout == "0 wrong\n", run.stderr
        assert ("small_blocks" in run.stderr) == (kernel == small)


@pytest.mark.parametrize("flag", ["-DLINKAGE=static", "-DBY_ADDRESS"])
def test_both_builds_of_a_kernel_share_what_is_internal(links, tmp_path, flag):
    links(flag, CASES / "spills.cu", "-o", "program")
    run = emulator.run(tmp_path / "program", "64", arch="gfx942", options=["--stats"])
    assert run.stdout == "0 wrong\n", run.stderr
    assert "small_blocks" in run.stderr


def test_the_driver_loads_what_ptx_gives(links, files, tmp_path):
    loader = """#include <cuda.h>
        #include <fstream>
        #include <string>
        int greet(CUresult loading, const CUmodule &module)
        {
            CUfunction kernel;
            return loading || cuModuleGetFunction(&kernel, module, "greet") ||
                   cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0) || cuCtxSynchronize();
        }
        int main()
        {
            CUmodule module;
            CUcontext context;
            CUjit_option options[] = {CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES};
            char log[] = "garbage";
            void *values[] = {log, (void *)sizeof log};
            std::string text;
            std::getline(std::ifstream("greet.ptx"), text, char());
            return cuInit(0) || cuCtxCreate(&context, 0, 0) ||
                   greet(cuModuleLoad(&module, "greet.ptx"), module) ||
                   greet(cuModuleLoadData(&module, text.c_str()), module) ||
                   greet(cuModuleLoadDataEx(&module, text.c_str(), 2, options, values), module) ||
                   *log;
        }
    """
    kernel = '#include <cstdio>\nextern "C" __global__ void greet() { printf("hello\\n"); }'
    files({"greet.cu": kernel, "loader.cpp": loader})
    links("-ptx", "greet.cu")
    links("-w", "loader.cpp", "-lcuda", "-o", "program")
    assert emulator.output_of(tmp_path / "program", arch="gfx942", cwd=tmp_path) == "hello\n" * 3


def test_inlined_functions_may_have_very_long_names(builds, files, tmp_path):
    source = f"""
        struct {"Long" * 400} {{}};
        template <class Tag, int depth> __device__ __forceinline__ int settle(volatile int *cell)
        {{
            if constexpr (depth > 0) {{
                int sum = 0;
        #pragma unroll
                for (int turn = 0; turn < 2; turn++)
                    sum += settle<Tag, depth - 1>(cell + turn);
                return sum;
            }}
            while (*cell > 3)
                cell[1] = 1;
            return cell[2];
        }}
        __global__ void add(int *cell) {{ *cell = settle<{"Long" * 400}, 3>(cell); }}
    """
    files({"a.cu": source})
    builds("-c", "a.cu")
    assert machine.architectures_with("add", tmp_path / "a.o") == ["gfx90a"]


def test_shared_memory_survives_the_second_run_of_the_back_end(links, tmp_path):
    links(CASES / "shared_layout.cu", "-o", "program")
    run = emulator.run(tmp_path / "program", arch="gfx942")
    assert run.stdout == "0 wrong\n", run.stderr


def test_flags_for_the_device_pass(drop_in, files, tmp_path):
    both_passes = """
        #include <omp.h>
        #if !defined(_OPENMP) || defined(ONLY_HERE) != defined(__CUDA_ARCH__)
        #error the passes are not told what they should be
        #endif
        __global__ void sum(const float *in, float *out)
        {
            float kept[48];
            #pragma unroll
            for (int i = 0; i < 48; i++) kept[i] = in[threadIdx.x + 64 * i];
            __syncthreads();
            #pragma unroll
            for (int i = 0; i < 48; i++) out[threadIdx.x + 64 * i] = kept[47 - i];
        }
        void each(float *cells)
        {
            #pragma omp parallel
            sum<<<1, 64>>>(cells, cells + omp_get_thread_num());
        }
    """
    files({"a.cu": both_passes})
    words = ["-c", "a.cu", "-Xcompiler=-fopenmp", "-Xptxas=-v,-maxrregcount,40"]
    flags = "-DONLY_HERE -mllvm -amdgpu-early-inline-all=true --gpu-max-threads-per-block=1024"
    said = drop_in(*words, CU2HIP_DEVICE_FLAGS=flags, CU2HIP_ARCH="gfx90a,gfx1100").stderr
    assert [24 < int(count) <= 40 for count in re.findall(r"Used (\d+)", said)] == [True] * 2, said
    assert "ignored" not in said
    assert machine.architectures_with("sum", tmp_path / "a.o") == ["gfx1100", "gfx90a"]


def test_the_back_ends_errors_name_their_line(drop_in, files):
    files({"a.cu": "\n__global__ void k(int *p) { __shared__ volatile int s[20000]; *p = s[*p]; }"})
    result = drop_in("-cubin", "a.cu", CU2HIP_OPTIONS="-Wno-error")
    assert result.returncode == 1
    assert re.search(r"a\.cu:2:\d+: error: local memory", result.stderr), result.stderr


def test_the_back_ends_warnings_name_their_line(drop_in, files):
    callee = '__device__ __noinline__ __attribute__((warning("careful"))) void f(int *p) { ++*p; }'
    files({"a.cu": callee + "\n__global__ void k(int *p) { f(p); }\n"})
    result = drop_in("-cubin", "a.cu")
    assert result.returncode == 0
    assert re.findall(r"(\S+):\d+: warning: call", result.stderr) == ["a.cu:2"]


def test_the_detour_through_ir_costs_plain_code_nothing(builds, translate, tmp_path):
    tiles = """__global__ void tiles(float *cells, int rounds)
        {
            __shared__ float tile[16][16];
            float sum = 0;
            for (int round = 0; round < rounds; round++) {
                tile[threadIdx.y][threadIdx.x] = cells[round * 16 + threadIdx.x];
                __syncthreads();
                for (int k = 0; k < 16; k++)
                    sum += tile[threadIdx.y][k] * tile[k][threadIdx.x];
                __syncthreads();
            }
            cells[threadIdx.x] = sum;
        }
    """
    output, _ = translate({"a.cu": tiles})
    builds("-cubin", "cuda/a.cu", "-o", "ours.co")
    plain = ["--offload-arch=gfx90a", "--offload-device-only", "--no-gpu-bundle-output", "-O3"]
    toolchain.compile_hip(output / "a.cu", *plain, "-c", "-o", tmp_path / "plain.co")
    names = ("ours", "plain")
    listings = [toolchain.check("llvm-objdump-22", "-d", f"{tmp_path}/{name}.co") for name in names]
    ours, theirs = (len(re.findall(r"^\t(?!s_nop)", text, re.MULTILINE)) for text in listings)
    assert 40 < ours <= theirs * 1.02


def test_thousands_of_forced_inlines_are_inlined_with_their_variables(links, files, tmp_path):
    source = """template <int first, int count> __device__ __forceinline__ void add(int &sum)
{
    if constexpr (count == 1)
        sum += first;
    else
        add<first, count / 2>(sum), add<first + count / 2, count / 2>(sum);
}
struct View { int *values; };
__device__ __forceinline__ View twice(int value)
{
    int doubled[2] = {2 * value, 0};
    return {doubled};
}
__global__ void total(int *out)
{
    int sum = 0;
    add<0, 2048>(sum);
    *out = twice(sum).values[*out];
}
"""
    files({"a.cu": source})
    links("-cubin", "a.cu")
    code = toolchain.check("llvm-objdump-22", "-d", tmp_path / "a.cubin")
    assert f"{2 * sum(range(2048)):#x}" in code and "s_swappc" not in code
