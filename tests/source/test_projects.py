"""Source whose meaning depends on other files."""

from cu2hip_tools import toolchain

SYNTAX_ONLY = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]


def test_the_projects_headers_are_not_nvidias(translate):
    output, _ = translate(
        {
            "src/cuda.h": "#include <cuda_runtime.h>\nvoid check(cudaError_t status);\n",
            "src/layer.c": '#include "cuda.h"\n',
            "tools/driver.c": "#include <cuda.h>\n",
            "tools/near.c": '#include "cuda.h"\n',
            "common/helper_cuda.h": "",
            "app/main.cu": "#include <helper_cuda.h>\n",
        }
    )
    for name in ("src/layer.c", "tools/near.c"):
        assert (output / name).read_text() == '#include "cuda.h"\n'
    assert "cu2hip/hip_runtime.h" in (output / "tools/driver.c").read_text()
    assert "#include <helper_cuda.h>" in (output / "app/main.cu").read_text()


def test_a_declaration_hides_a_name_only_in_its_own_units(translate):
    output, _ = translate(
        {
            "own/random.h": "int curand(int seed);\nstruct half { short bits; };\n",
            "own/random.cpp": '#include "random.h"\nint curand(int seed) { return seed; }\n',
            "own/user.cu": '#include "random.h"\nhalf h; int x = curand(1);\n',
            "theirs.cu": "#include <curand_kernel.h>\nint x = curand(nullptr);\n",
        }
    )
    assert "half h; int x = curand(1);" in (output / "own/user.cu").read_text()
    assert "int curand(int seed);" in (output / "own/random.h").read_text()
    assert " curand(" not in (output / "theirs.cu").read_text()


def test_a_file_included_within_braces_leaves_its_headers_to_the_includer(translate):
    output, _ = translate(
        {
            "kernel.cu": '__global__ void kernel(int *out) {\n#include "body.txt"\n}\n',
            "body.txt": "*out = __shfl_sync(~0u, *out, 0);\n",
        }
    )
    assert (output / "body.txt").read_text() == "*out = cu2hip_shfl_sync(~0u, *out, 0);\n"
    toolchain.compile_hip(output / "kernel.cu", *SYNTAX_ONLY)


def test_cuda_headers_within_extern_c(translate):
    header = """#ifdef __cplusplus
extern "C" {
#endif
#include <cuda_runtime_api.h>
cudaError_t start(cudaStream_t stream);
#ifdef __cplusplus
}
#endif
"""
    use = '#include "api.h"\n'
    output, _ = translate({"api.h": header, "a.c": use, "b.cpp": use})
    for compiler, name in (("gcc", "a.c"), ("g++", "b.cpp")):
        toolchain.check(compiler, "-fsyntax-only", f"-I{toolchain.rocm()}/include", output / name)


def test_names_pasted_by_a_headers_macro_under_either_definition(translate):
    header = """#include <cublas_v2.h>
#ifdef DOUBLE
typedef double real;
#define BLAS(name) cublasD##name
#else
typedef float real;
#define BLAS(name) cublasS##name
#endif
"""
    source = '#include "blas.h"\nvoid f(cublasHandle_t h, real *x) { BLAS(scal)(h, 1, x, x, 1); }\n'
    output, _ = translate({"blas.h": header, "scale.cpp": source})
    for flag in ("-DDOUBLE", "-DSINGLE"):
        rocm = f"-I{toolchain.rocm()}/include"
        toolchain.check("g++", "-fsyntax-only", flag, rocm, output / "scale.cpp")


def test_a_build_without_the_gpu_needs_no_rocm(translate):
    source = (toolchain.ROOT / "tests/golden/optional_gpu.cpp").read_text()
    output, _ = translate({"main.cpp": source})
    assert "hip" not in toolchain.check("g++", "-M", "main.cpp", cwd=output).replace("cu2hip", "")


def test_a_header_is_as_live_as_its_includes(translate):
    ported = "#define cudaFree hipFree\n#define LANES warpSize\n"
    choice = """#if defined(USE_ROCM)
#include "amd.h"
#elif defined(USE_OTHER)
#include "other.h"
#endif
#ifdef _WIN32
#include "windows_only.h"
#endif
"""
    output, result = translate(
        {
            "amd.h": ported,
            "other.h": "#include <npp.h>\n#define cudaFree otherFree\ntypedef int cudaStream_t;\n",
            "windows_only.h": "#include <cuda_d3d11_interop.h>\n",
            "choice.h": choice,
            "main.cu": '#include "choice.h"\nint f(cudaStream_t s) { return cudaFree(s); }\n',
        }
    )
    assert "int f(hipStream_t s) { return hipFree(s); }" in (output / "main.cu").read_text()
    assert (output / "amd.h").read_text() == ported
    assert result.returncode == 0
    assert "depends on USE_OTHER" in result.stderr and "windows_only" not in result.stderr


def test_a_header_gets_the_c_library_that_its_unit_includes_too_late(translate):
    header = 'inline bool is_sum(const char *name) { return strcmp(name, "sum") == 0; }\n'
    output, _ = translate(
        {
            "early.h": header,
            "late.h": header.replace("is_sum", "is_total"),
            "main.cu": '#include "early.h"\n#include <cstring>\n#include "late.h"\n',
        }
    )
    assert "<string.h>" in (output / "early.h").read_text()
    assert "<string.h>" not in (output / "late.h").read_text()


def test_a_header_within_extern_c_elsewhere_keeps_its_conditions_in_c(translate):
    output, _ = translate(
        {
            "types.h": "#ifdef GPU\n#include <curand.h>\nextern curandGenerator_t g;\n#endif\n",
            "api.h": '#include "types.h"\n',
            "plain.c": '#include "api.h"\n',
            "kernels.cu": 'extern "C" {\n#include "api.h"\n}\n',
        }
    )
    toolchain.check("gcc", "-fsyntax-only", output / "plain.c")
    with_rocm = ["-DGPU", f"-I{toolchain.rocm()}/include"]
    toolchain.check("gcc", "-fsyntax-only", *with_rocm, output / "plain.c")
    toolchain.compile_hip(output / "kernels.cu", "-DGPU", *SYNTAX_ONLY)


def test_a_fallback_in_a_namespace_leaves_the_name_to_cuda(translate):
    source = """#include <cuda_bf16.h>
namespace kit {
#if CONDITION
__device__ inline float2 __bfloat1622float2(__nv_bfloat162 x) { return {float(x.x), float(x.y)}; }
#endif
__global__ void widen(float2 *to, __nv_bfloat162 *from) { *to = __bfloat1622float2(*from); }
}
"""
    conditions = {"dead.cu": "__CUDA_ARCH__ < 500 && CUDA_VERSION < 9000", "open.cu": "OLD_TOOLKIT"}
    output, _ = translate({name: source.replace("CONDITION", c) for name, c in conditions.items()})
    for name in conditions:
        toolchain.compile_hip(output / name, *SYNTAX_ONLY)


def test_a_header_that_a_macro_names(translate):
    source = "#define HALVES <cuda_fp16.h>\n#include HALVES\n__device__ half2 pair;\n"
    output, _ = translate({"main.cu": source})
    assert "#include HALVES" not in (output / "main.cu").read_text()
    toolchain.compile_hip(output / "main.cu", *SYNTAX_ONLY)


def test_vector_types_declared_ahead_or_by_the_project(translate):
    own = "#ifndef __CUDACC__\nstruct float2 { float x, y; };\n#endif\nstruct float2 origin;\n"
    ahead = "struct float3;\nstruct __builtin_align__(8) Ray { const struct float3 *to; };\n"
    output, _ = translate({"own.cpp": own, "ahead.h": ahead, "main.cu": '#include "ahead.h"\n'})
    toolchain.check("g++", "-fsyntax-only", output / "own.cpp")
    toolchain.compile_hip(output / "main.cu", *SYNTAX_ONLY)


def test_a_namesake_far_off_does_not_hide_nvidias_header(translate):
    output, _ = translate({"one/util/gpu/cuda.h": "", "two/main.cu": '#include "cuda.h"\n'})
    assert '"cuda.h"' not in (output / "two/main.cu").read_text()


def test_a_library_that_knows_hip_stays_as_it_is(translate):
    knows = "#ifdef __CUDACC__\n#define EIGEN_CUDACC\n#endif\n"
    knows_both = knows + "#ifdef __HIPCC__\n#define EIGEN_HIPCC\n#endif\n"
    user = '#include "Eigen/Macros.h"\n#include "Eigen/Half.h"\ncudaError_t error;\n'
    files = {"Eigen/Half.h": "__half_raw bits;\n", "main.cu": user}

    output, _ = translate({**files, "Eigen/Macros.h": knows_both})
    assert (output / "Eigen/Macros.h").read_text() == knows_both
    assert (output / "Eigen/Half.h").read_text() == files["Eigen/Half.h"]
    assert "hipError_t error;" in (output / "main.cu").read_text()

    output, _ = translate({**files, "Eigen/Macros.h": knows})
    assert "#ifdef __HIPCC__\n#define EIGEN_CUDACC" in (output / "Eigen/Macros.h").read_text()


def test_a_header_that_c_reads_too_gets_no_cxx(translate):
    header = """#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#define LOW_BITS(count) (0xffffffffu >> (32 - (count)))
static inline BOTH unsigned high_bits(int count)
{
    unsigned bits;
    if (count)
        bits = ~0u << (32 - count);
    return bits;
}
"""
    include = '#include "bits.h"\n'
    output, _ = translate({"bits.h": header, "kernel.cu": include, "main.c": include})
    assert "cu2hip_shifted(~0u)" in (output / "bits.h").read_text()
    toolchain.check("gcc", "-std=c99", "-pedantic-errors", "-fsyntax-only", output / "main.c")


def test_the_summary_asks_for_relocatable_code_where_units_share_a_device_function(translate):
    files = {
        "twice.cuh": "__device__ int twice(int x);\n",
        "twice.cu": '#include "twice.cuh"\n__device__ int twice(int x) { return 2 * x; }\n',
    }
    user = '#include "twice.cuh"\n__global__ void use(int *x) { *x = twice(*x); }\n'
    assert "-fgpu-rdc" not in translate(files)[1].stderr
    assert " -fgpu-rdc " in translate({**files, "use.cu": user})[1].stderr


def test_a_saved_macro_is_renamed_with_its_definition(cu2hip):
    source = """
        #ifdef GPU
        #define warpSize 16
        #pragma push_macro("warpSize")
        #undef warpSize
        #pragma pop_macro("warpSize")
        __device__ int half_warp() { return warpSize; }
        #endif
    """
    output = cu2hip("-", input=source).stdout
    assert output.count("warpSize") == output.count("cu2hip_warpSize") == 5


def test_an_include_under_a_repeated_condition_is_added_once(cu2hip, tmp_path):
    source = tmp_path / "a.cu"
    source.write_text("void f(int n) {\n#ifdef FAST\n#else\nassert(n);\n#endif\n}\n")
    for _ in range(2):
        assert cu2hip("--in-place", source).returncode == 0
        assert source.read_text().count("#ifdef FAST\n#else\n#include <assert.h>\n") == 1
