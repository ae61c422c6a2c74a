"""Whole outputs. NAME.cu (or .c, .cpp) translates to NAME.expected.cu, silently, and compiles.

A line `// options: ...` in the input adds flags. `tools/test --quick tests/golden --record` writes
the expected files; read what changed before you commit it.
"""

import re
from pathlib import Path

import pytest

from cu2hip_tools import toolchain

HERE = Path(__file__).parent
INPUTS = sorted(
    path
    for path in HERE.iterdir()
    if path.suffix in (".cu", ".c", ".cpp") and ".expected" not in path.suffixes
)
HOST_COMPILERS = {".c": "gcc", ".cpp": "g++"}

each_input = pytest.mark.parametrize("source", INPUTS, ids=lambda path: path.name)


def options_of(source):
    found = re.search(rb"^// options: (.*)$", source.read_bytes(), re.MULTILINE)
    return found[1].decode().split() if found else []


@each_input
def test_output_is_as_expected(cu2hip, source, tmp_path, pytestconfig):
    output, again = tmp_path / source.name, tmp_path / "again" / source.name
    expected = source.with_suffix(f".expected{source.suffix}")
    result = cu2hip("-Werror", *options_of(source), source, "-o", output)
    assert result.returncode == 0, result.stderr
    if pytestconfig.getoption("record"):
        expected.write_bytes(output.read_bytes())
    assert output.read_bytes().split(b"\n") == expected.read_bytes().split(b"\n")

    assert cu2hip("-Werror", *options_of(source), output, "-o", again).returncode == 0
    assert again.read_bytes().split(b"\n") == expected.read_bytes().split(b"\n")


@pytest.fixture
def output(translate, source):
    folder, _ = translate({source.name: source.read_bytes()}, *options_of(source))
    return folder / source.name


@each_input
def test_output_compiles(output):
    if compiler := HOST_COMPILERS.get(output.suffix):
        rocm = f"-I{toolchain.rocm()}/include"
        toolchain.check(compiler, "-fsyntax-only", "-DGPU", rocm, output)
        return
    targets = [f"--offload-arch={arch}" for arch in (toolchain.WAVE64, toolchain.WAVE32)]
    toolchain.compile_hip(output, *targets, "-O1", "-c", "-o", output.with_suffix(".o"))


@each_input
def test_output_suits_rocm_6(output, rocm6):
    if compiler := HOST_COMPILERS.get(output.suffix):
        toolchain.check(compiler, "-fsyntax-only", "-DGPU", f"-I{rocm6}/include", output)
        return
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(output, *flags, major=6)
