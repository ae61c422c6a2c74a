"""Vector types are CUDA's under every compiler, so users' operators are chosen as nvcc chooses."""

from pathlib import Path

import pytest

from cu2hip_tools import toolchain

HERE = Path(__file__).parent
AS_NVCC_SAYS = ["chosen_operators.cu", "vector_types.cu"]
DEVICE_SYNTAX = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]

each_rocm = pytest.mark.parametrize("major", [7, 6])


@pytest.fixture
def translated(translate, request, major):
    def run(name, new_name=None):
        files = {new_name or name: (HERE / name).read_text()}
        output, result = translate(files, "-Werror", "--arms=keep")
        assert result.returncode == 0, result.stderr
        return output / (new_name or name)

    if major == 6:
        request.getfixturevalue("rocm6")
    return run


@pytest.mark.parametrize("name", AS_NVCC_SAYS)
def test_nvcc_agrees_with_the_expectations(nvcc, tmp_path, name):
    toolchain.check(nvcc, "-std=c++17", "-ptx", HERE / name, "-o", tmp_path / "kernel.ptx")


@each_rocm
@pytest.mark.parametrize("name", [*AS_NVCC_SAYS, "hip_arms.cu", "vectors_in_libraries.cu"])
def test_hip_compiles(translated, name, major):
    toolchain.compile_hip(translated(name), *DEVICE_SYNTAX, major=major)


@each_rocm
def test_a_host_compiler_agrees(translated, major):
    source = translated("vector_types.cu", "host.cpp")
    toolchain.check("g++", "-fsyntax-only", f"-I{toolchain.rocm(major)}/include", source)


def test_a_layout_holds_where_hips_header_came_first(translate):
    check = "#include <cuda_runtime.h>\nstatic_assert(alignof(double4) == 16);\n"
    output, _ = translate({"late.cpp": check})
    early = ["-D__HIP_PLATFORM_AMD__", "-include", "hip/hip_runtime.h"]
    rocm = f"-I{toolchain.rocm()}/include"
    toolchain.check("g++", "-fsyntax-only", rocm, *early, output / "late.cpp")
