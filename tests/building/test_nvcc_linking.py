"""Programs, libraries and device links, and host files by way of the stand-in toolkit."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from building import machine
from cu2hip_tools import toolchain

PROJECT = machine.PROJECT


def test_relocatable_code_links_by_every_route(builds, drop_in, tmp_path):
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

    stale = drop_in("-dlink", *kernels, CU2HIP_ARCH="gfx1100")
    assert stale.returncode == 1 and "no device code for gfx1100" in stale.stderr


def test_a_lock_from_another_unit_gets_turns(drop_in, files, tmp_path):
    spin = "{ while (atomicCAS(word, 0, 1)); }\n"
    files(
        {
            "lib/include/lock.h": "__device__ void take(int *word);\n"
            "struct Guard { int *word; __device__ Guard(int *); __device__ ~Guard(); };\n",
            "lib/src/lock.cu": f'#include "lock.h"\n__device__ void take(int *word) {spin}'
            f"__device__ Guard::Guard(int *given) : word(given) {spin}"
            "__device__ Guard::~Guard() { atomicExch(word, 0); }\n"
            f"__device__ void take_for_strangers(int *word) {spin}",
            "app/use.cu": '#include "lock.h"\n'
            "__global__ void add(int *p) { take(p); p[1]++; atomicExch(p, 0); }\n"
            "__global__ void guarded(int *p) { Guard guard(p); p[1]++; }\n",
        }
    )
    use = drop_in("-dc", "--keep", "-Ilib/include", "app/use.cu")
    lock = drop_in("-dc", "-Ilib/include", "lib/src/lock.cu")
    (translated,) = (tmp_path / "use.cu.translated").glob("*use.cu")
    assert (use.returncode, use.stderr) == (0, "")
    assert translated.read_text().count("CU2HIP_BEGIN_TURNS") == 2
    assert re.findall(r"warning: '(\w+)'.*\[spin-wait\]", lock.stderr) == ["take_for_strangers"]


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
CXX_HEADERS = ["cublasLt.h", "cufftXt.h", "curand_kernel.h", "cuda/std/array"]


@pytest.mark.parametrize(
    "compiler, name, headers",
    [("gcc", "a.c", HOST_HEADERS), ("g++", "a.cpp", CXX_HEADERS + HOST_HEADERS[::-1])],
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
            cudaDeviceSynchronize();
            switch (cufftDestroy(plan)) { case CUFFT_LICENSE_ERROR: return 1; default: break; }
            return cudaGetDeviceProperties(&properties, 0) != cudaSuccess || !properties.warpSize ||
                   cublasDestroy(blas) || curandDestroyGenerator(generator) || cufftDestroy(plan) ||
                   cuMemFree(at) != CUDA_SUCCESS || ncclGroupEnd() != ncclSuccess;
        }
    """
    files({name: includes + uses})
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    toolchain.check(compiler, *strict, "-I", toolkit / "include", tmp_path / name)


SHARED_TYPES = """
    __half __half2 __nv_bfloat16 __nv_bfloat162 __nv_fp8_e4m3 char3 uchar4 int2 float3 float4
    dim3 cuComplex cuDoubleComplex cudaError_t cudaStream_t cudaDeviceProp cudaExtent
    cudaFuncAttributes cudaMemcpyKind CUresult CUdeviceptr cublasHandle_t cublasComputeType_t
""".split()


def test_host_files_and_cuda_files_pass_values_alike(builds, files):
    """The units have no device code, so the program needs no runtime and can run anywhere."""
    headers = ["cuda.h", "cuda_fp8.h", "cuComplex.h", "cublas_v2.h", "cstring", "cstdio"]
    common = "".join(f"#include <{name}>\n" for name in headers)
    common += "template <typename T> T relay(int, T value, size_t *size);\n"
    relay = """
        template <typename T> T relay(int, T value, size_t *size)
        {
            *size = sizeof(T);
            return value;
        }
    """
    check = """
        template <typename T> void check(const char *name)
        {
            T sent;
            size_t size;
            std::memset((void *)&sent, 1, sizeof sent);
            T back = relay(0, sent, &size);
            if (size == sizeof(T) && std::memcmp(&sent, &back, size < 16 ? size : 16) == 0)
                std::puts(name);
        }
    """
    instances = "".join(f"template {name} relay(int, {name}, size_t *);\n" for name in SHARED_TYPES)
    calls = "".join(f'check<{name}>("{name}");\n' for name in SHARED_TYPES)
    files({"a.cu": common + relay + instances, "b.cpp": f"{common}{check}int main() {{ {calls} }}"})
    assert builds("-cudart=none", "-run", "a.cu", "b.cpp").split() == SHARED_TYPES


def test_host_files_hear_of_names_without_a_true_twin(drop_in, files):
    calls = (
        "void f(void) { cudaVDPAUGetDevice(); }\nvoid g(void) { curandCreateGenerator(0, 0); }\n"
    )
    files({"b.c": f"#include <curand.h>\n{calls}"})
    said = drop_in("-c", "b.c").stderr
    assert re.search(r"b\.c:2:\d+: error: cu2hip: cudaVDPAUGetDevice: no-twin", said)
    assert re.search(r"b\.c:3:\d+: warning: cu2hip: curandCreateGenerator: differs", said)
    assert "differs" not in drop_in("-c", "b.c", CU2HIP_OPTIONS="-Wno-differs").stderr


def test_openmp_in_a_cuda_source_has_one_runtime(builds, files, tmp_path):
    loop = "#pragma omp parallel\n{ threads[omp_get_thread_num()] = 1; }"
    files({"a.cu": f"#include <omp.h>\nint threads[4096];\nint main() {{\n{loop}\n}}\n"})
    builds("-Xcompiler", "-fopenmp", "a.cu", "-lgomp")
    libraries = machine.needed_libraries(tmp_path / "a.out")
    assert [name for name in libraries if name.endswith("omp")][0] == "omp"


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


def test_unused_classes_of_mpi_need_no_library(builds, drop_in, files, tmp_path):
    source = """int in_mpi_cxx();
        template <class T> int unused() { return in_mpi_cxx(); }
        template int unused<int>();
        int main() {}"""
    files({"main.cu": source})
    toolchain.check("ar", "rc", "libmpi.a", cwd=tmp_path)
    builds("-c", "main.cu")
    assert "in_mpi_cxx" in drop_in("main.o").stderr
    builds("main.o", "-L.", "-lmpi")
