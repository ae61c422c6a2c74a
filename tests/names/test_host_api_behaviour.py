"""Translated host programs, run against a fake ROCm, real hipRTC, and NVIDIA's cuRAND headers."""

import math
import subprocess
from pathlib import Path

import pytest

from cu2hip_tools import toolchain

HERE = Path(__file__).parent
PROGRAMS = sorted(path for path in (HERE / "programs").iterdir() if path.suffix != ".expected")
ROCM = ["-isystem", toolchain.rocm() / "include"]


@pytest.fixture(scope="module")
def fake_rocm(tmp_path_factory):
    built = tmp_path_factory.mktemp("fake") / "fake_rocm.o"
    toolchain.check("g++", *ROCM, "-c", HERE / "fake_rocm.cpp", "-o", built)
    return built


@pytest.fixture
def build_translated(translate, tmp_path):
    """Translates a host file without a warning, and builds it with only ROCm's headers."""

    def build(source, *linked, options=()):
        output, result = translate({source.name: source.read_text()}, "-Werror", *options)
        assert result.returncode == 0, result.stderr
        program = tmp_path / "program"
        libraries = [*linked, "-rdynamic", "-lstdc++", "-lm"]  # Some adapters look functions up.
        toolchain.check("gcc", "-w", *ROCM, output / source.name, *libraries, "-o", program)
        return program

    return build


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.name)
def test_adapters_pass_on_what_cuda_meant(source, build_translated, fake_rocm):
    program = build_translated(source, fake_rocm, "-fsanitize=address")
    assert toolchain.check(program) == source.with_suffix(".expected").read_text()


def test_queries_follow_the_options(build_translated, fake_rocm):
    options = ["--warp=native", "--cuda-arch=sm_75"]
    program = build_translated(HERE / "programs/driver.c", fake_rocm, options=options)
    assert "warp 64, capability 7.5\n" in toolchain.check(program)


def test_random_streams_are_curands(build_translated, nvcc, tmp_path):
    source, theirs = HERE / "random_streams.cpp", tmp_path / "theirs"
    include = Path(nvcc).resolve().parent.parent / "include"
    toolchain.check("g++", "-w", "-O1", f"-I{include}", f"-I{include}/cccl", source, "-o", theirs)
    expected = toolchain.check(theirs).splitlines()
    got = toolchain.check(build_translated(source, "-O1")).splitlines()
    assert len(got) == len(expected) > 30000
    for ours, nvidias in zip(got, expected, strict=True):
        if ours[0] == "~":
            assert math.isclose(float(ours[1:]), float(nvidias[1:]), rel_tol=1e-5, abs_tol=1e-6)
        else:
            assert ours == nvidias


KERNEL = """\
#include <cuda_fp16.h>
#include "warp.h"
#include "empty.h"
static_assert(__CUDA_ARCH__ == 800 && warpSize == 32 && __LINE__ == 4, "");
int scaled(int value) { return SCALE * value; }
extern "C" __global__ void __launch_bounds__(256, 2) exchange(int *data, __half *halves) {
    assert(data != NULL);
    data[0] = __shfl_xor_sync(0xffffffff, scaled(data[1]), 1) + __ballot_sync(~0u, data[2]);
    halves[0] = __shfl_down_sync(~0u, halves[1], 1);
}
"""


def test_hiprtc_compiles_cuda_source(build_translated, require):
    folder = toolchain.CACHE / "hiprtc/lib"
    library = require(next(folder.glob("libhiprtc.so.?"), None), "hipRTC")
    linked = [library, *folder.glob("libamdhip64.so.?")]
    linked.append(f"-Wl,-rpath,{folder},--allow-shlib-undefined")
    client = build_translated(HERE / "rtc_client.c", *linked)
    options = [f"-arch={toolchain.WAVE64}", "--use_fast_math", "-default-device", "-lineinfo"]
    built = subprocess.run([client, KERNEL, *options], capture_output=True)
    assert built.returncode == 0, built.stderr.decode()
    assert built.stdout.startswith(b"\x7fELF") and b"exchange" in built.stdout
    failed = toolchain.run(client, "\nint broken = ;", options[0])
    assert failed.returncode == 1
    assert "given.cu:2:" in failed.stderr and "#" not in failed.stderr
