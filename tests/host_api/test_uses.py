"""Calls whose arguments decide whether they are reported, and what else their spelling decides."""

import re

import pytest

KERNEL = "__global__ void fill(int *cells);\n"
REGISTER = "cudaHostRegister(cells, 64, 0);"
GEMM = "cublasGemmEx(h, o, o, 4, 4, 4, x, a, CUDA_R_8I, 4, b, CUDA_R_8I, 4, x, c, {}, 4, t, g);"
USES = [
    (f"{REGISTER} fill<<<1, 1>>>((int *)cells);", "registered-address"),
    (f"{REGISTER} cudaHostGetDevicePointer(&mapped, cells, 0); fill<<<1, 1>>>(mapped);", None),
    (f"{REGISTER} cudaHostGetDevicePointer(&cells, cells, 0); fill<<<1, 1>>>(cells);", None),
    ("dim3 grid(1 << 24), block(256); fill<<<grid, block>>>(cells);", "grid-size"),
    ("fill<<<(1 << 24) - 1, 256>>>(cells);", None),
    ("fill<<<dim3(65535, 65535), 1024>>>(cells);", None),
    ("double large[128][128];", None),
    (GEMM.format("CUDA_R_32F"), "differs"),
    (GEMM.format("CUDA_R_32I"), None),
    ("cudaStreamBeginCapture(s, m); cudaGraphMemcpyNodeGetParams(node, &box);", "differs"),
    ("cudaGraphMemcpyNodeGetParams(node, &box);", None),
    ("cudaMemcpyToSymbol(x, cells, 4); cudaDeviceReset(); fill<<<1, 1>>>(cells);", "differs"),
    ("cudaMemcpyToSymbol(x, cells, 4); fill<<<1, 1>>>(cells); cudaDeviceReset();", None),
]


@pytest.mark.parametrize(("body", "wanted"), USES)
def test_a_use_is_reported_only_where_it_differs(translate, body, wanted):
    _, result = translate({"a.cu": f"{KERNEL}void run(int *cells, int *mapped) {{ {body} }}\n"})
    assert re.findall(r"warning: .*\[([a-z-]+)\]", result.stderr) == [wanted] * bool(wanted)


@pytest.mark.parametrize(("arch", "is_reported"), [("gfx90a", True), ("gfx1100", False)])
def test_the_stack_is_that_of_the_named_gpu(translate, monkeypatch, arch, is_reported):
    monkeypatch.setenv("CU2HIP_ARCH", arch)
    _, result = translate({"a.cu": "__device__ void use() { double large[130][128]; }\n"})
    assert ("[stack-size]" in result.stderr) == is_reported


@pytest.mark.parametrize(
    ("use", "is_reported"),
    [
        ("__device__ auto rule = walk;", True),
        ("struct Rule { __device__ virtual int walk(int); };", True),
        ("__device__ int call() { return walk(1); }", False),
    ],
)
def test_a_call_through_a_pointer_has_less_stack(translate, use, is_reported):
    walk = "__device__ int walk(int at) { int next[5000] = {}; return next[at]; }"
    _, result = translate({"a.cu": f"{walk}\n{use}\n"})
    assert ("[stack-size]" in result.stderr) == is_reported


def test_handles_statuses_and_mpi_get_amds_meaning(translate):
    source = """struct cublasContext;
typedef struct cublasContext *cublasHandle_t;
#include <cublas_v2.h>
int asserted(cudaError_t status) { return status == cudaErrorAssert; }
int asserted_in_driver(CUresult status) { return CUDA_ERROR_ASSERT == status; }
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
int is_direct(void) { return MPIX_Query_cuda_support(); }
#endif
"""
    output, result = translate({"a.c": source}, "-Werror")
    text = (output / "a.c").read_text()
    assert result.returncode == 0, result.stderr
    assert "typedef void *hipblasHandle_t;" in text and "struct" not in text
    assert "status == hipErrorLaunchFailure" in text and "ERROR_LAUNCH_FAILED == status" in text
    assert "&& MPIX_ROCM_AWARE_SUPPORT" in text and "MPIX_Query_rocm_support()" in text
