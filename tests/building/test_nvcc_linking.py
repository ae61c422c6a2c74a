"""Programs, libraries and device links, and host files by way of the stand-in toolkit."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import toolchain
from building import machine

PROJECT = machine.PROJECT


def test_relocatable_code_links_by_every_route(builds, tmp_path):
    sources = [PROJECT / "src" / name for name in ("sums.cu", "square.cu", "main.cpp", "devices.c")]
    builds("-dc", "-Xcompiler=-fPIC", "-I", PROJECT / "include", *sources)
    host, kernels = ["main.o", "devices.o", "-lcublas"], ["sums.o", "square.o"]

    def check(*words):
        builds(*words, "-o", "program")
        machine.check_amd_program(tmp_path / "program", ["gfx90a"])

    check(*host, *kernels)
    builds("-dlink", *kernels)
    check(*host, *kernels, "a_dlink.o")
    builds("-lib", *kernels, "-o", "libkernels.a")
    check(*host, "-L.", "-lkernels", "libkernels.a")
    toolchain.check("ar", "rcT", "thin.a", *kernels, cwd=tmp_path)
    check(*host, "thin.a")

    builds("-shared", *kernels, "-o", "libkernels.so")
    assert machine.architectures_with("add_squares", tmp_path / "libkernels.so") == ["gfx90a"]
    builds("-dlink", "-fatbin", *kernels)
    assert machine.architectures_with("add_squares", tmp_path / "a_dlink.fatbin") == ["gfx90a"]


def test_one_command_compiles_and_links_namesakes(builds, files, tmp_path):
    files(
        {
            "a/unit.cu": "__global__ void first() {}\nvoid go() { first<<<1, 1>>>(); }\n",
            "b/unit.cu": "__global__ void second() {}\nvoid go();\nint main() { go(); }\n",
        }
    )
    builds("-lcuda", "a/unit.cu", "b/unit.cu")
    for kernel in ("first", "second"):
        assert machine.architectures_with(kernel, tmp_path / "a.out") == ["gfx90a"]
    assert "amdhip64" in machine.needed_libraries(tmp_path / "a.out")


def test_a_device_link_of_plain_objects_is_empty_and_the_program_runs(drop_in, builds, files):
    files({"b.c": "int main(int count, char **words) { return count + *words[1] - '0'; }\n"})
    builds("-c", "b.c")
    builds("-dlink", "b.o", "-o", "link.o")
    assert drop_in("-cudart=none", "b.o", "link.o", "-run", "-run-args", "4,x").returncode == 7


HOST_HEADERS = """
    cuda.h cuda_runtime.h cuda_runtime_api.h cuda_profiler_api.h driver_types.h library_types.h
    vector_types.h math_constants.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuComplex.h cublas_v2.h
    cufft.h curand.h cusparse.h cusolverDn.h nccl.h nvrtc.h nvtx3/nvToolsExt.h
""".split()
CXX_HEADERS = "cublasLt.h cufftXt.h curand_kernel.h cuda/std/array".split() + HOST_HEADERS[::-1]
    "cublasLt.h",
    "cufftXt.h",
    "curand_kernel.h",
    "cuda/std/array",
    *reversed(HOST_HEADERS),
]


@pytest.mark.parametrize(
    "compiler, name, headers",
    [("gcc", "a.c", HOST_HEADERS), ("g++", "a.cpp", CXX_HEADERS)],
    ids=["C", "C++"],
)
def test_host_compilers_read_the_toolkits_headers(
    toolkit, files, tmp_path, compiler, name, headers
):
    includes = "".join(f"#include <{header}>\n" for header in headers)
    uses = """
        #if CUDART_VERSION != 12040 || CUDA_VERSION != 12040 || defined(__CUDACC__)
        #error the versions are wrong
        #endif
        int use(cublasHandle_t blas, curandGenerator_t generator, cufftHandle plan, CUdeviceptr at)
        {
            struct cudaDeviceProp properties;
            return cudaGetDeviceProperties(&properties, 0) != cudaSuccess || !properties.warpSize ||
                   cublasDestroy(blas) || curandDestroyGenerator(generator) || cufftDestroy(plan) ||
                   cuMemFree(at) != CUDA_SUCCESS || ncclGroupEnd() != ncclSuccess;
        }
    """
    files({name: includes + uses})
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    toolchain.check(compiler, *strict, "-I", toolkit / "include", tmp_path / name)


def test_a_name_without_a_twin_is_an_error_in_a_host_file(drop_in, files):
    files({"b.c": "#include <cuda_runtime_api.h>\n\nvoid f(void) { cudaVDPAUGetDevice(); }\n"})
    result = drop_in("-c", "b.c")
    assert result.returncode == 1
    assert "b.c:3:" in result.stderr and "cu2hip: cudaVDPAUGetDevice: no-twin" in result.stderr


def test_many_first_runs_at_once_make_one_whole_toolkit(builds, files, tmp_path):
    files({"b.c": "#include <cuda_runtime_api.h>\ncudaError_t error;\n"})
    cache = tmp_path / "fresh"
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: builds("-c", "b.c", "-o", f"{n}.o", XDG_CACHE_HOME=cache), range(4))
        )
    (toolkit,) = cache.glob("cu2hip/toolkit-*")
    assert not list(toolkit.rglob("*.tmp"))

    # As after an upgrade.
    (toolkit / "include/cuda_runtime_api.h").write_text("#error old")
    (toolkit / "cu2hip-toolkit.txt").write_text("another stamp\n")
    builds("-c", "b.c", XDG_CACHE_HOME=cache)
