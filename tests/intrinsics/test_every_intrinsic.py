"""Every device function that NVIDIA declares has a row, and takes and returns CUDA's types."""

import re

import declared
import pytest

from cu2hip_tools import toolchain
from cu2hip_tools.build import table_files

NAMES = table_files.read_tables(toolchain.ROOT).names

# The parts of NVIDIA's own templates and launches, and functions of long double or of warps
# without a mask, which nvcc declares for the device but does not compile there.
NOT_FOR_PROGRAMS = re.compile(
    r"__cuda\w+|__u128Atomic\w+|__nv_(aligned_device_malloc|associate_access|memcpy_async)\w*"
    r"|__cmath_power|__pow_helper|_U|__(finite|isinf|isnan|signbit)l|all|any|ballot"
)
# Their twins give the same values in another type: int for bool, double for float.
RETYPED = re.compile(
    r"syncthreads_(and|or)|__(finite|isinf|isnan|signbit)f?|[jy][01]|yn|__nv_bswap64"
)
SMALL_FLOATS = re.compile(r"half|bfloat16|fp\d")
PRELUDE = """
#include <cuda_bf16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <type_traits>
"""
STRICT = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only"]


@pytest.fixture(scope="module")
def functions(nvcc, tmp_path_factory):
    found = declared.device_functions(nvcc, tmp_path_factory.mktemp("declared"))
    return [function for function in found if not NOT_FOR_PROGRAMS.fullmatch(function.name)]


def call_of(function, number, place):
    parameters = ", ".join(f"{kind} a{at}" for at, kind in enumerate(function.parameters))
    call = f"{function.name}({', '.join(f'a{at}' for at in range(len(function.parameters)))})"
    is_typed = not RETYPED.fullmatch(function.name)
    check = f'static_assert(std::is_same<decltype({call}), {function.result}>::value, "");'
    return f"{place} void call{number}({parameters}) {{ (void){call}; {check * is_typed} }}\n"


def callable_ones(functions):
    return [
        function
        for function in functions
        if not function.is_template
        and NAMES[function.name].kind != "none"
        and "long double" not in function.parameters
    ]


def test_every_function_has_a_row(functions):
    names = {function.name for function in functions}
    assert {"__vadd4", "__hfma2_relu", "atomicInc_block", "sinpif", "surf2Dwrite"} <= names
    assert sorted(names - set(NAMES)) == []


@pytest.mark.parametrize(("major", "standard"), [(7, "c++20"), (6, "c++14")])
def test_every_call_compiles_with_its_cuda_type(functions, translate, request, major, standard):
    if major == 6:
        request.getfixturevalue("rocm6")
    calls = [
        call_of(function, number, "__device__")
        + call_of(function, f"{number}h", "") * function.on_host
        for number, function in enumerate(callable_ones(functions))
    ]
    output, _ = translate({"calls.cu": PRELUDE + "".join(calls)})
    flags = [*STRICT, f"-std={standard}", f"--offload-arch={toolchain.WAVE64}", "-ferror-limit=60"]
    toolchain.compile_hip(output / "calls.cu", *flags, major=major)


@pytest.mark.parametrize("first", ["", "#include <hip/hip_fp16.h>"], ids=["alone", "after-hip"])
def test_small_floats_compile_with_gxx(functions, translate, first):
    calls = [
        call_of(function, number, "")
        for number, function in enumerate(callable_ones(functions))
        if function.on_host and SMALL_FLOATS.search(str(function))
    ]
    output, _ = translate({"calls.cpp": first + PRELUDE + "".join(calls)})
    rocm = ["-isystem", toolchain.rocm() / "include", "-D__HIP_PLATFORM_AMD__"]
    toolchain.check("g++", "-std=c++14", *STRICT, *rocm, output / "calls.cpp")
