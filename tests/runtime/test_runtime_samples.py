"""The samples that use libcu2hip: fodo, symmetric_heap and device_query."""

import os
import re
import shutil
import sys

import pytest

from cu2hip_tools import emulator, toolchain
from runtime import programs
from runtime.compiling import Compiler
from runtime.machines import H100, MI250X, MI250X_SECOND_DIE, RX7900XTX

SAMPLES = toolchain.ROOT / "samples"
NAMES = ["fodo", "symmetric_heap", "device_query"]
KERNELS = [SAMPLES / "fodo/track.cu", SAMPLES / "symmetric_heap/kernels.cu"]
PYTHON_QUERY = [sys.executable, SAMPLES / "device_query/device_query.py"]


def build_samples(folder, *settings):
    """Gives each sample's program, built by its own Makefile."""
    shutil.copytree(SAMPLES, folder)
    places = [f"CU2HIP_INCLUDE={programs.RUNTIME}", f"CU2HIP_LIBRARY={programs.BUILD}/libcu2hip.a"]
    places += settings
    for name in NAMES:
        toolchain.check("make", "-BC", folder / name, "CFLAGS=-O2 -Wall -Wextra -Werror", *places)
    return {name: folder / name / name for name in NAMES}


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    return build_samples(tmp_path_factory.mktemp("copy") / "samples")


def test_no_gpu(samples, machine):
    machine.with_nvidia().with_amd()
    for command in [*([program] for program in samples.values()), PYTHON_QUERY]:
        result = toolchain.run(*command, env=machine.env)
        assert (result.returncode, result.stdout) == (77, "")
        assert result.stderr.startswith("no GPU (nvidia: no device")


@pytest.mark.parametrize(
    "name, words",
    [
        ("fodo", ["0"]),
        ("fodo", ["1e6"]),
        ("fodo", ["--compare"]),
        ("symmetric_heap", ["17"]),
        ("symmetric_heap", ["2", "2"]),
    ],
)
def test_usage(samples, name, words):
    result = toolchain.run(samples[name], *words)
    assert result.returncode == 2 and result.stderr.startswith(f"usage: {name}")


@pytest.mark.parametrize("nvidia, amd", [([H100], []), ([], [MI250X, RX7900XTX])])
def test_device_query_in_both_languages(samples, machine, nvidia, amd):
    machine.with_nvidia(*nvidia).with_amd(*amd)
    printed = toolchain.check(samples["device_query"], env=machine.env)
    assert re.findall(r"^  name: (.*)", printed, re.MULTILINE) == [gpu.name for gpu in nvidia + amd]
    assert "not supported" in printed
    assert toolchain.check(*PYTHON_QUERY, env=machine.env) == printed


@pytest.mark.parametrize("vendor", ["nvidia", "amd"])
def test_kernels_that_do_nothing_are_noticed(samples, machine, hiprtc, vendor):
    """The fake drivers run no kernel, so each sample gets as far as its check, which must fail."""
    machine.with_nvidia(H100).with_amd(MI250X, MI250X_SECOND_DIE).with_hiprtc()
    machine.env["CU2HIP_TARGET"] = vendor
    for name, words in ("fodo", ["100", "1"]), ("symmetric_heap", ["2"]):
        result = toolchain.run(samples[name], *words, env=machine.env, timeout=50)
        assert result.returncode == 1 and "from the CPU's" in result.stderr
    assert "agrees" in toolchain.check(samples["fodo"], "100", "0", env=machine.env)


def test_a_rank_that_dies_ends_the_run(samples, machine):
    env = machine.with_nvidia(H100).env
    # The pipes close only when every rank has gone.
    result = toolchain.run(samples["symmetric_heap"], "3", "1", env=env, timeout=50)
    assert (result.returncode, result.stderr) == (1, "rank 1 was ended by signal 9\n")


@pytest.mark.parametrize("arch", ["sm_90", "gfx908", "gfx90a", "gfx942", "gfx1100", "gfx1201"])
def test_kernels_compile_without_spilling(tmp_path, nvcc, hiprtc, arch):
    compiler = Compiler(programs.BUILD, tmp_path)
    compiler.cleanly("".join(path.read_text() for path in KERNELS), arch, "block=256")
    if arch.startswith("gfx"):
        for key in "vgpr_spill_count", "sgpr_spill_count", "private_segment_fixed_size":
            assert compiler.amd_metadata(key) == [0, 0, 0]


@pytest.fixture(scope="session")
def samples_for_hip(tmp_path_factory):
    flags = " ".join(emulator.loader_flags())
    return build_samples(tmp_path_factory.mktemp("copy") / "samples", f"LDFLAGS={flags}")


def on_emulator(program, *words, arch, devices=1):
    variables = os.environ | {"CU2HIP_KERNEL_CACHE": str(program.parent / "kernels")}
    options = [f"--devices={devices}"]
    return emulator.output_of(program, *words, arch=arch, options=options, env=variables)


@pytest.mark.parametrize("arch", emulator.ALL_TARGETS)
def test_samples_run_on_amds_runtime(samples_for_hip, arch):
    assert "agrees" in on_emulator(samples_for_hip["fodo"], "300", "5", arch=arch)
    assert "agree" in on_emulator(samples_for_hip["symmetric_heap"], "3", arch=arch, devices=2)
    described = on_emulator(samples_for_hip["device_query"], arch=arch, devices=2)
    assert re.findall(r"^  arch: (.*)", described, re.MULTILINE) == [arch, arch]
    lanes, units, multiprocessors = (
        int(re.search(rf"^  {name}: (.*)", described, re.MULTILINE)[1])
        for name in ("wavefront_size", "compute_units", "multiprocessors")
    )
    assert (lanes, units // multiprocessors) == ((64, 1) if arch.startswith("gfx9") else (32, 2))
