"""Uses of the host APIs that need more than a new name, and their look-alikes that need nothing."""

import re

import pytest

SOURCE = """\
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
int declared(cudaDeviceAttr), (*pointer)(cudaDeviceAttr) noexcept;
cudaMemsetParams made() { return {}; }
void use(int number, void *memory, cublasHandle_t blas, cudaTextureDesc how, CUmodule *module) {
    %s
}
"""

WARNED = {
    'dlopen("/usr/lib/libcuda.so.1", 0);': "dynamic-linking",
    'dlsym(RTLD_NEXT, "cudaMalloc");': "dynamic-linking",
    "\n#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 19, 0)\nncclCommRevoke(0, 0);\n#endif\n": "no-twin",
    "\n#if CUBLAS_VERSION >= 120000\ncublasSwapEx();\n#endif\n": "no-twin",
    "auto a = (cudaDeviceAttr)97;": "renumbered-enum",
    "auto a = (enum cudaDeviceAttr)(number + 1);": "renumbered-enum",
    "auto a = static_cast<CUdevice_attribute>(number);": "renumbered-enum",
    "auto a = cudaFuncAttribute(number);": "renumbered-enum",
    "cudaMemsetParams fill = {memory, 0, 255, 1, 64, 1};": "reordered-members",
    "auto fill = cudaMemsetParams{memory, 8};": "reordered-members",
    "auto lt = (cublasLtHandle_t)blas;": "differs",
    "auto lt = reinterpret_cast<cublasLtHandle_t>(blas);": "differs",
    "cuModuleLoadData(module, memory);": "differs",
    "cudaLaunchAttribute a; a.id = cudaLaunchAttributeClusterDimension;": "no-twin",
}

QUIET = [
    "how.addressMode[0] = cudaAddressModeBorder; how.borderColor[3] = how.maxAnisotropy = 8;",
    'puts("install libcuda.so first"); dlsym(RTLD_NEXT, "malloc");',
    "\n#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 28, 0)\nncclCommRevoke(0, 0);\n#endif\n",
    "\n#if CUBLAS_VER_MAJOR < 11 || CUSPARSE_VERSION > 12500\ncublasSwapEx();\n#endif\n",
    "auto size = sizeof(cudaDeviceAttr) * number;",
    "auto a = (cudaDeviceAttr)(cudaDevAttrMaxBlockDimX + number);",
    "cudaDeviceAttr (*choose)(int) = nullptr;",
    "auto error = (cudaError_t)number;",
    "cudaKernelNodeParams a = {0}, b = {}; cudaMemsetParams c{}; cudaDeviceProp d = {{0}};",
    "cudaMemsetParams a = {.dst = memory};",
    "cudaMemsetParams a = made(); cudaMemsetParams b{a};",
    "nvrtcProgram program; cuModuleLoadData(module, memory);",
    "how.addressMode[0] = cudaAddressModeWrap; how.addressMode[1] = cudaAddressModeWrap;",
    "how.addressMode[0] = cudaAddressModeBorder; how.borderColor[0] = 0;",
]


def ids_by_file(result):
    found = {}
    for name, diagnostic in re.findall(
        r"(\w+)\.c\w*:\d+:\d+: .* \[([\w-]+)\]$", result.stderr, re.M
    ):
        found.setdefault(name, []).append(diagnostic)
    return found


def test_only_the_harmful_uses_are_reported(translate):
    uses = [*WARNED, *QUIET]
    found = {}
    for use in uses:  # One at a time, since repeats are folded.
        _, result = translate({"use.cu": SOURCE % use})
        found[use] = ids_by_file(result).get("use", [])
    assert found == {use: [WARNED[use]] if use in WARNED else [] for use in uses}


@pytest.mark.parametrize(
    ("cast", "expected"),
    [
        (
            "(cublasOperation_t)p->op[1] + 1",
            "(hipblasOperation_t)cu2hip_blas_operation(p->op[1]) + 1",
        ),
        (
            "(cublasOperation_t)(int)f<2>(a, b)",
            "(hipblasOperation_t)cu2hip_blas_operation((int)f<2>(a, b))",
        ),
        ("(cublasSideMode_t)!left", "(hipblasSideMode_t)cu2hip_blas_side_mode(!left)"),
        (
            "static_cast<cublasFillMode_t>(a & 1)",
            "static_cast<hipblasFillMode_t>(cu2hip_blas_fill_mode(a & 1))",
        ),
        ("cublasDiagType_t(unit)", "hipblasDiagType_t(cu2hip_blas_diag_type(unit))"),
    ],
)
def test_numbers_cast_to_blas_options_are_converted(translate, cast, expected):
    output, result = translate({"use.cu": SOURCE % f"auto option = {cast};"})
    assert f"auto option = {expected};" in (output / "use.cu").read_text()
    assert ids_by_file(result) == {}


def test_an_event_with_flags_in_a_variable_gets_the_overload(translate):
    plain, flagged = "cudaEventCreate(0);", "cudaEventCreate(0, number);"
    output, _ = translate({"plain.cu": SOURCE % plain, "flagged.cu": SOURCE % flagged})
    assert "events.h" in (output / "flagged.cu").read_text()
    assert "events.h" not in (output / "plain.cu").read_text()


def test_headers_that_need_cpp_are_refused_in_c(translate):
    text = "#include <cufftXt.h>\n"
    _, result = translate({"plain.c": text, "classy.cpp": text})
    assert ids_by_file(result) == {"plain": ["no-twin-header"]}
