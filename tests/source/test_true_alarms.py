"""A diagnostic is said where it holds, and only there."""

import os
import re

import pytest


def kinds(result):
    return re.findall(r":\d+: (?:warning|error): .* \[([\w-]+)\]$", result.stderr, re.M)


@pytest.mark.parametrize(
    "use",
    [
        "cusparseComingDescr_t plan;",
        "void f() { cudaMalocAsync(0, 0, 0); }",
        "int f(int mode) { return mode == CUBLAS_COMING_MATH; }",
        "void f() { cuComingCall(CU_COMING_FLAG); }",
    ],
)
def test_a_library_name_that_nothing_declares_is_reported(translate, use):
    _, result = translate({"a.cu": f"#include <cuda.h>\n#include <vector>\n{use}\n"})
    assert set(kinds(result)) == {"unknown-name"}
    assert "a.cu:3:" in result.stderr


@pytest.mark.parametrize(
    "files",
    [
        {"h.h": "void cudaCheck(int);", "a.cu": '#include "h.h"\nvoid f() { cudaCheck(0); }'},
        {"a.cu": "#define cublasCheck(x) x\nvoid f() { cublasCheck(0); }"},
        {"a.cu": "void f(float &cudaMem, int **cuRows) { cudaMem += **cuRows; }"},
        {"a.cu": "enum { CU_FIRST, CU_SECOND };\nint f() { return CU_SECOND; }"},
        {"a.cu": "#define MAKE(T) void cublasRun##T() {}\nMAKE(S)\nvoid f() { cublasRunS(); }"},
        {"a.cu": "#define FLAG(name) int name;\nFLAG(cudaFast)\nint f() { return cudaFast; }"},
        {"a.cu": "#include <helper_cuda.h>\nvoid f() { cudaDeviceInit(); }"},
        {"a.cu": "void f(Pool pool) { pool.cudaTake(); other::cudaGive(); }"},
        {"a.cu": "#if CUDA_VERSION > 99000\nvoid f() { cuComingCall(); }\n#endif"},
    ],
)
def test_a_name_that_may_be_the_projects_is_not(translate, files):
    assert kinds(translate(files)[1]) == []


@pytest.mark.parametrize(("least", "expected"), [(99, []), (9, ["no-twin"])])
def test_a_header_is_judged_for_both_compilers(translate, least, expected):
    use = "int f() { return cudaArrayGetPlane(); }"
    header = f"#if __CUDACC_VER_MAJOR__ > {least}\n{use}\n#endif\n"
    _, result = translate({"h.cuh": header, "a.cu": '#include "h.cuh"\n'})
    assert kinds(result) == expected


PORTED = """__global__ void k(unsigned *p) {
#ifdef __HIP_PLATFORM_AMD__
    p[0] = __ballot(1);
#endif
    p[1] = __shfl_sync(~0u, p[1], 0);
}
"""
OPT_IN = """__global__ void k() {}
void f() { cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000); }
"""


@pytest.mark.parametrize(
    ("source", "gpus", "expected"),
    [
        (OPT_IN, "gfx950", []),
        (OPT_IN, "gfx950,gfx942", ["shared-memory-size"]),
        (PORTED, "gfx1100,gfx1201", []),
        (PORTED, "gfx1100,gfx90a", ["hardware-warp"]),
    ],
)
def test_only_the_named_gpus_count(cu2hip, source, gpus, expected):
    variables = os.environ | {"CU2HIP_ARCH": gpus}
    result = cu2hip("--check", "--arms=keep", "-", input=source, env=variables)
    assert kinds(result) == expected
