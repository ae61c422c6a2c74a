"""Users' operators on vector types are chosen wherever nvcc chooses them."""

from pathlib import Path

import pytest

from cu2hip_tools import toolchain

SOURCE = Path(__file__).with_name("chosen_operators.cu")


def test_nvcc_agrees_with_the_expectations(nvcc, tmp_path):
    toolchain.check(nvcc, "-std=c++17", "-ptx", SOURCE, "-o", tmp_path / "kernel.ptx")


@pytest.mark.parametrize("major", [7, 6])
def test_hip_chooses_the_same(translate, request, major):
    if major == 6:
        request.getfixturevalue("rocm6")
    output, result = translate({SOURCE.name: SOURCE.read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    flags = ["--offload-arch=gfx90a", "-fsyntax-only"]
    toolchain.compile_hip(output / SOURCE.name, *flags, major=major)
