"""The Python wheel, from a git URL and then from the file that pip built of it."""

import os
import sys

import pytest

from cu2hip_tools import emulator, toolchain

WITHOUT_GPU = """import cu2hip
try:
    cu2hip.Memory.allocate(1)
except cu2hip.Error as error:
    print(cu2hip.backend(), cu2hip.target(), cu2hip.devices(), error.status.name)
"""
ON_A_GPU = """import ctypes, struct, subprocess, sys
import cu2hip
(device,) = cu2hip.devices()
print(cu2hip.backend(), device.properties()["arch"], device["wavefront_size"])
source = '#include "step.h"\\n'
source += 'template <class T> __global__ void add(T *x, T by) { x[threadIdx.x] += by * STEP; }'
module = cu2hip.compile(source, names=["add<int>"], headers={"step.h": "#define STEP 10"}).load()
with cu2hip.Memory.allocate(8) as memory, cu2hip.Stream() as stream:
    memory.write(struct.pack("2i", 1, 2))
    module.kernel("add<int>").launch(1, (2, 1), memory, ctypes.c_int(4), stream=stream)
    stream.synchronize()
    reader = f"import cu2hip; print(*cu2hip.Memory.open({memory.export()}).read(8)[::4])"
    print(subprocess.check_output([*sys.argv[1:], "-c", reader], text=True), end="")
    for bad in (lambda: memory.read(9), lambda: module.kernel("add<int>").launch(1, 1, memory, 4),
                lambda: module.kernel("other"), lambda: cu2hip.compile("nonsense")):
        try:
            bad()
        except Exception as error:
            print(type(error).__name__)
"""


def fresh_environment(folder, *requirement, **variables):
    toolchain.check(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [toolchain.PYTHON_TOOLS / "bin/pip", "--python", folder / "bin/python"]
    toolchain.check(*pip, "install", "-q", "--no-index", *requirement, env=os.environ | variables)
    return folder / "bin"


@pytest.fixture(scope="module")
def installed(tmp_path_factory, require):
    """The two environments' bin/. The build takes hatchling from the tools, and not the network."""
    require((toolchain.ROOT / ".git").exists(), "git")
    folder = tmp_path_factory.mktemp("wheel")
    compiler = folder / "unoptimised-cc"
    compiler.write_text('#!/bin/sh\nexec cc "$@" -O0 -g0\n')
    compiler.chmod(0o755)
    commit = toolchain.check("git", "rev-parse", "HEAD", cwd=toolchain.ROOT).strip()
    from_git = fresh_environment(
        folder / "from git",
        f"git+{toolchain.ROOT.as_uri()}@{commit}",
        *("--no-build-isolation", f"--cache-dir={folder}/cache"),
        CC=str(compiler),
        PYTHONPATH=str(next(toolchain.PYTHON_TOOLS.glob("lib/*/site-packages"))),
    )
    (wheel,) = folder.glob("cache/**/cu2hip-*-py3-none-linux_*.whl")
    return from_git, fresh_environment(folder / "from file", wheel)


def test_both_have_the_commands_and_the_module(installed):
    for programs in installed:
        assert "hipFree" in toolchain.check(programs / "cu2hip", "-", input="int x = cudaFree(0);")
        variables = {"CU2HIP_TARGET": "amd"}
        assert "release" in toolchain.check(programs / "cu2hip-nvcc", "--version", env=variables)
        hidden = {"CUDA_VISIBLE_DEVICES": "", "HIP_VISIBLE_DEVICES": "-1"}
        said = toolchain.check(programs / "python", "-c", WITHOUT_GPU, env=hidden)
        assert said == "none amd [] NO_DEVICE\n"
        assert list(programs.parent.glob("lib/*/site-packages/cu2hip/py.typed"))


def test_a_header_that_is_a_link_in_the_source_has_its_text(installed, tmp_path):
    runtime = (toolchain.ROOT / "runtime/cu2hip.h").read_text()
    (tmp_path / "cuda").mkdir()
    (tmp_path / "cuda/query.c").write_text("#include <nvml.h>\n")
    for programs in installed:
        output = tmp_path / programs.parent.name
        toolchain.check(programs / "cu2hip", tmp_path / "cuda", "-o", output)
        for root in output, programs.parent / "include":
            assert runtime in (root / "cu2hip/libcu2hip.h").read_text()


def test_the_module_compiles_and_launches_on_the_wheels_own_emulator(installed):
    programs, runtime = installed[1], emulator.runtime_folder()
    # The unpacked HIP runtime needs its own, newer C library.
    loader = [runtime / "ld-linux-x86-64.so.2", "--library-path", runtime]
    python = [*([] if toolchain.installed_rocm() else loader), programs / "python"]
    run = [programs / "cu2hip", "run", "--arch=gfx942"]
    printed = toolchain.check(*run, *python, "-c", ON_A_GPU, *python)
    assert printed == "amd gfx942 64\n41 42\nValueError\nTypeError\nError\nCompileError\n"
