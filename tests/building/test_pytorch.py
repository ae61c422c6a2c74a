"""Extensions under `cu2hip build`, with PyTorch's real headers and builder but no libraries."""

import shutil
from pathlib import Path

import pytest

from building import machine
from cu2hip_tools import emulator, toolchain, torch_stand_in

PYTHON = toolchain.PYTHON_TOOLS / "bin/python"


@pytest.fixture
def python(drop_in, require, tmp_path_factory):
    require((torch_stand_in.FOLDER / "packages.txt").exists(), "PyTorch's stand-in")
    # PyTorch does not quote the toolkit's path, and the usual cache here has a space in its own.
    variables = {"XDG_CACHE_HOME": tmp_path_factory.getbasetemp() / "cache", "LDFLAGS": None}

    def run(*words, options=(), **changes):
        changes = variables | {"PYTHONPATH": torch_stand_in.FOLDER} | changes
        result = drop_in("build", *options, PYTHON, *words, program="cu2hip", **changes)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    return run


def test_an_extension_has_one_warp_width_and_one_bfloat16(python, tmp_path):
    source = shutil.copytree(Path(__file__).parent / "extension", tmp_path / "extension")
    built = python("setup.py", "build_ext", "-i", cwd=source)
    said = built.stdout + built.stderr
    assert "[pytorch-extension]" not in said
    assert {path.suffix for path in source.glob("*.*")} == {".cpp", ".cu", ".h", ".py", ".so"}

    (library,) = source.glob("sums.*.so")
    (tmp_path / "main.c").write_text("int report(void);\nint main(void) { return report(); }\n")
    linking = ["-Wl,--no-as-needed", *emulator.linker_flags(), "-lstdc++", library]
    linking += [f"-Wl,-rpath={torch_stand_in.FOLDER}/torch/lib"]
    toolchain.check("gcc", "main.c", *linking, cwd=tmp_path)
    printed = emulator.output_of(tmp_path / "a.out", arch="gfx90a")
    assert printed == "host 32 32 32\nsecond warp 1520 100 1.5\nblock 2016\n"


def test_load_inline_builds_and_the_program_still_sees_rocm(python, tmp_path):
    script = """import torch
from torch.utils.cpp_extension import load_inline
torch.ops = type("Ops", (), {"load_library": print})
kernel = "__global__ void vote(unsigned *x) { *x = __ballot_sync(~0u, *x); }"
load_inline("votes", "", kernel, build_directory=".", is_python_module=False,
            no_implicit_headers=True)
print(torch.version.hip)
"""
    library, version = python("-c", script).stdout.split()
    assert machine.architectures_with("vote", tmp_path / library) == ["gfx90a"]
    assert version == "7.2.0"


def test_arms_for_hip_leave_pytorch_to_itself_and_another_sitecustomize_still_runs(python, files):
    script = "import torch.utils.cpp_extension as e; print(e.IS_HIP_EXTENSION)"
    files({"site/sitecustomize.py": "print('theirs')\n"})
    result = python(
        "-c", script, options=["--arms=hip"], PYTHONPATH=f"site:{torch_stand_in.FOLDER}"
    )
    assert result.stdout.split() == ["theirs", "True"]
