"""What the warp header compiles to, and with what. tests/executed checks what it computes."""

from pathlib import Path

import pytest

from cu2hip_tools import toolchain

PATTERNS = Path(__file__).with_name("constant_patterns.hip")
TEMPLATES = toolchain.ROOT / "templates"
STRICT = ["-Wall", "-Wextra", "-Werror", f"-I{TEMPLATES}"]
USERS_MACROS = "#define N 64\n#define T float\n#define WARP_SIZE 32\n#define FULL_MASK -1\n"


def machine_code(target, *flags):
    side = [f"--offload-arch={target}", "--offload-device-only"]
    return toolchain.compile_hip(PATTERNS, *side, *STRICT, "-O3", *flags, "-S", "-o", "-")


@pytest.mark.parametrize(
    "target", ["gfx900", "gfx90a", "gfx950", "gfx1030", "gfx1100 -mwavefrontsize64", "gfx1201"]
)
def test_constant_patterns_need_no_permute(target):
    code = machine_code(*target.split())
    assert "ds_bpermute" not in code
    assert "_dpp" in code
    assert ("v_permlanex16" in code) == target.startswith("gfx1")


def test_an_unknown_instruction_set_gets_plain_permutes():
    code = machine_code("gfx803")
    assert "ds_bpermute" in code
    assert "_dpp" not in code and "ds_swizzle" not in code


def test_an_unoptimised_build_compiles():
    assert "ds_bpermute" in machine_code(toolchain.WAVE32, "-O0")


def test_compiles_as_cpp14_with_rocm6_after_a_programs_macros(rocm6, tmp_path):
    source = tmp_path / "late.hip"
    source.write_text(f'#include <hip/hip_runtime.h>\n{USERS_MACROS}#include "{PATTERNS}"\n')
    flags = [f"--offload-arch={toolchain.WAVE32}", "--offload-device-only", "-std=c++14", *STRICT]
    ir = toolchain.compile_hip(source, *flags, "-O2", "-S", "-emit-llvm", "-o", "-", major=6)
    assert "llvm.amdgcn.update.dpp" in ir and "llvm.amdgcn.ds.bpermute" not in ir


@pytest.mark.parametrize("language", ["c", "c++"])
def test_a_host_compiler_sees_nothing_of_it(language):
    header = TEMPLATES / "cu2hip/warp.h"
    assert toolchain.check("gcc", "-x", language, "-E", "-P", header).strip() == ""
