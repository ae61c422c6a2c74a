"""`cu2hip build COMMAND`: builds that are told nothing, on a machine that may have NVIDIA's too."""

import shutil

import pytest

from building import machine
from cu2hip_tools import emulator, toolchain

KERNEL = "__global__ void fill(int *out) { *out = 1; }\nvoid run(int *p) { fill<<<1, 1>>>(p); }\n"
HOST = """#include <cublas_v2.h>
void run(int *);
int main() { cublasHandle_t handle; run(0); return cublasCreate(&handle) + cudaFree(0); }
"""


@pytest.fixture
def build_with(builds):
    return lambda *words, **changes: builds(
        "build", *words, program="cu2hip", LDFLAGS=None, **changes
    )


def check_program(path):
    assert machine.architectures_with("fill", path) == ["gfx90a"]
    libraries = machine.needed_libraries(path)
    assert {"amdhip64", "hipblas"} <= set(libraries)
    assert not [name for name in libraries if name.startswith("cu")]


def test_a_makefile_with_fixed_paths(build_with, files, tmp_path):
    makefile = """CUDA := $(wildcard /usr/local/cuda-11.8)
app: main.cpp kernel.cu
\ttest -x /usr/local/cuda/bin/nvcc
\t$(CUDA)/bin/nvcc -I$(CUDA)/include -arch=sm_70 -c kernel.cu
\tg++ -I$(CUDA)/include main.cpp kernel.o -L/usr/local/cuda/lib64 -lcudart -lcublas -lcudnn -o $@
"""
    files({"Makefile": makefile, "main.cpp": HOST, "kernel.cu": KERNEL})
    build_with("make")
    check_program(tmp_path / "app")


def test_cmake_finds_the_toolkit_and_its_packages(build_with, files, tmp_path):
    lists = """cmake_minimum_required(VERSION 3.21)
project(app C CXX)
find_package(CUDAToolkit 12 REQUIRED)
find_package(CUDA REQUIRED)
find_package(CCCL 2.5.0 EXACT CONFIG REQUIRED)
find_package(Thrust 2 CONFIG REQUIRED)
thrust_create_target(Thrust)
find_package(PkgConfig REQUIRED)
pkg_check_modules(BLAS REQUIRED IMPORTED_TARGET cublas-12.4)
include(CheckLibraryExists)
check_library_exists(cuda cuInit "" HAS_DRIVER)
if(NOT HAS_DRIVER OR NOT CUDA_TOOLKIT_ROOT_DIR STREQUAL "$ENV{CUDA_HOME}")
  message(FATAL_ERROR "no driver, or two toolkits: ${CUDA_TOOLKIT_ROOT_DIR}")
endif()
enable_language(CUDA)
add_executable(app main.cpp kernel.cu)
target_link_libraries(app CUDA::cudart PkgConfig::BLAS CCCL::CCCL Thrust)
"""
    files({"CMakeLists.txt": lists, "main.cpp": HOST, "kernel.cu": KERNEL})
    build_with("sh", "-c", "cmake -B out && cmake --build out")
    check_program(tmp_path / "out/app")


def test_meson_finds_the_compiler_and_the_dependency(build_with, files, tmp_path, require):
    require(shutil.which("meson"), "meson")
    script = """project('app', 'cpp', 'cuda')
cuda = dependency('cuda', version: '>=12', modules: ['cublas'])
executable('app', 'main.cpp', 'kernel.cu', dependencies: cuda)
"""
    files({"meson.build": script, "main.cpp": HOST, "kernel.cu": KERNEL})
    # Meson runs a program, and the stand-in for ROCm has no HSA runtime but the emulator.
    build_with(toolchain.ROOT / "build/cu2hip", "run", "meson", "setup", "out")
    build_with("meson", "compile", "-C", "out")
    assert "V12.4" in build_with("nvlink", "--version")
    check_program(tmp_path / "out/app")


def test_nvidias_libraries_give_way_wherever_they_are_found(build_with, files, tmp_path):
    files({"main.cpp": HOST.replace("run(0);", ""), "other/empty.c": ""})
    for name in "libcublas.so.12", "libcudart.so", "libcudnn.so":
        toolchain.check("gcc", "-shared", "empty.c", "-o", name, cwd=tmp_path / "other")
    (tmp_path / "inputs").write_text("-Lother -l:libcudart.so other/libcudnn.so")
    build_with("g++", "main.cpp", "-Wl,--no-as-needed", "other/libcublas.so.12", "-Wl,@inputs")
    libraries = machine.needed_libraries(tmp_path / "a.out")
    assert "hipblas" in libraries and not [name for name in libraries if "cu" in name]


def test_a_link_says_which_of_rocms_libraries_is_missing(drop_in, toolkit, files):
    files({"main.c": "int main(void) { return 0; }\n"})
    result = drop_in("build", "gcc", "main.c", "-lcufft", program="cu2hip", LDFLAGS=None)
    is_installed = "libhipfft.so" in (toolkit / "lib64/libcufft.so").read_text()
    assert result.returncode == 0 and ("not installed" in result.stderr) != is_installed


def test_symbols_take_cudas_numbers_or_say_that_they_cannot(toolkit, files, tmp_path):
    caller = """#include <stdio.h>
int cublasStrmv_v2(void *, int, int, int, int, float *, int, float *, int);
int hipblasStrmv(void *h, int fill, int op, int diagonal, int n) {
    return printf("%d %d %d %d\\n", fill, op, diagonal, n);
}
int main(void) { cublasStrmv_v2(0, 0, 1, 1, 7, 0, 1, 0, 1); }
"""
    probe = "char cudaDeviceGetAttribute(); int main(void) { return cudaDeviceGetAttribute(); }"
    files({"caller.c": caller, "probe.c": probe})
    forwarders = [toolkit / "libexec/symbols/blas.a", "-Wl,--unresolved-symbols=ignore-all"]
    toolchain.check("gcc", "-no-pie", "caller.c", *forwarders, cwd=tmp_path)
    # hipBLAS's lower, transposed and unit.
    assert toolchain.check(tmp_path / "a.out") == "122 112 132 7\n"

    libraries = [f"-L{toolkit}/lib64", "-lcudart", "-Wl,--allow-shlib-undefined"]
    linked = toolchain.run("gcc", "probe.c", *libraries, cwd=tmp_path)
    assert linked.returncode == 0 and "numbers differently" in linked.stderr


def test_host_files_get_nvccs_macros_and_rocms_headers(builds, files):
    source = """#include <cuda_runtime.h>
#include <cuda_fp16.h>
#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ != 12 || defined(__CUDACC__)
#error
#endif
int release(void *p) { return cudaFree(p); }
"""
    files({"host.cpp": source})
    builds("-c", "host.cpp")


def test_host_files_take_the_arms_that_the_kernels_take(build_with, files, tmp_path):
    port = """#include <cuda_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#define WARP_WIDTH 64
#else
#define WARP_WIDTH 32
#endif
_Static_assert(WARP_WIDTH == EXPECTED, "");
"""
    small_path = (
        "#include <cuda_runtime.h>\n#ifndef __HIP_PLATFORM_AMD__\n#include <cudnn.h>\n#endif\n"
    )
    files({"include/port.h": port, "small.cpp": small_path})
    files({name: "#include <port.h>\n" for name in ("a.cu", "b.cpp", "c.c")})
    flags = ["-c", "-Iinclude", "-D_Static_assert=static_assert", "-include", "assert.h"]
    build_with("nvcc", *flags, "-DEXPECTED=32", "a.cu", "b.cpp")
    build_with("g++", *flags, "-DEXPECTED=32", "b.cpp", "small.cpp")
    build_with("gcc", "-c", "-Iinclude", "-DEXPECTED=32", "c.c")
    build_with("--arms=keep", "g++", *flags, "-DEXPECTED=64", "b.cpp")


def test_a_host_file_may_use_thrust(build_with, drop_in, files, tmp_path):
    source = """#include <thrust/device_vector.h>
#include <cstdio>
#include "count.h"
int main()
{
    thrust::device_vector<int> cells(CELLS);
    std::printf("%d of %d\\n", int(cells[2]), int(cells.size()));
}
"""
    files({"main.cpp": source, "include/count.h": "#define COUNT 3\n", "wrong.cpp": "int x = y;"})
    flags = ["-std=gnu++17", "-O1", "-g", "-fPIC", "-pipe", "-Wall", "-Iinclude", "-DCELLS=COUNT,7"]
    flags += ["-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CUDA"]
    build_with("g++", *flags, "-MMD", "-c", "main.cpp", "-o", "out.o")
    dependencies = (tmp_path / "out.d").read_text().replace("\\", "").split()
    assert dependencies[0] == "out.o" and "include/count.h" in dependencies
    toolchain.check("g++", "out.o", *emulator.linker_flags(), cwd=tmp_path)
    assert emulator.output_of(tmp_path / "a.out", arch="gfx90a") == "7 of 3\n"

    wrong = drop_in("build", "g++", "-c", "wrong.cpp", program="cu2hip")
    assert wrong.returncode == 1 and wrong.stderr.startswith("wrong.cpp:1:9: error")


def test_a_bundled_cccl_gives_way_and_its_neighbours_stay(builds, files):
    source = """#include <neighbour.h>
#include <thrust/version.h>
#include "thrust/swap.h"
#include "../bundle/thrust/swap.h"
#include "cuda/std/type_traits"
static_assert(THRUST_VERSION > 1 && cuda::std::is_same<Stream, cudaStream_t>::value, "");
"""
    bundle = ["thrust/version.h", "thrust/swap.h", "cuda/std/type_traits"]
    files({f"bundle/{name}": "#error NVIDIA's\n" for name in bundle})
    files({"bundle/neighbour.h": "typedef cudaStream_t Stream;\n", "src/a.cu": source})
    builds("-Ibundle", "-cubin", "src/a.cu")


def test_the_command_keeps_its_words_and_its_exit_code(drop_in):
    def run(*words, **changes):
        return drop_in("build", *words, program="cu2hip", **changes)

    show = ["sh", "-c", 'echo "$CU2HIP_ARCH|$CU2HIP_OPTIONS|${CUDA_HOME:+set}|$0"; exit 7', "-x y"]
    for_amd = run("--arch=gfx942;gfx1100", "--warp=native", *show)
    assert (for_amd.returncode, for_amd.stdout) == (7, "gfx1100,gfx942| --warp=native|set|-x y\n")
    assert run(*show, CU2HIP_ARCH=None, PYTORCH_ROCM_ARCH="gfx950").stdout.startswith("gfx950|")
    assert run("--target=nvidia", *show, CU2HIP_ARCH=None).stdout == "|||-x y\n"

    for words, changes, cause in [
        ([], {}, "name the command"),
        (["-o", "out"], {}, "./build"),
        (["no-such-program"], {}, "no-such-program"),
        (["true"], {"CU2HIP_ARCH": None, "CU2HIP_TARGET": "amd"}, "--arch="),
        (["true"], {"CU2HIP_HIPCC": "/no/hipcc"}, "/no/hipcc"),
    ]:
        refused = run(*words, **changes)
        assert refused.returncode == 2 and cause in refused.stderr
