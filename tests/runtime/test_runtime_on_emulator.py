"""The library's AMD back end on AMD's own runtimes, with the scenarios that a GPU gets."""

import os

import pytest

from cu2hip_tools import emulator, toolchain
from runtime import programs

SCENARIOS = [*programs.ON_ANY_BACKEND, "threads", "kernels"]


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return os.environ | {"CU2HIP_KERNEL_CACHE": str(tmp_path_factory.mktemp("kernels"))}


def scenarios_under(major):
    """The library takes the HIP that its program has loaded."""
    sources = [*programs.SCENARIOS, programs.BUILD / "libcu2hip.a"]
    flags = ["-Wl,--no-as-needed", *emulator.linker_flags(major)]
    return programs.make(f"hip{major}/scenarios", sources, *flags)


@pytest.mark.parametrize(("major", "arch"), [(7, toolchain.WAVE64), (6, toolchain.WAVE32)])
@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name, major, arch, env, require):
    require(emulator.has_runtime(major), f"HIP {major}")
    env = env | emulator.hiprtc_variables(major, arch)
    emulator.output_of(scenarios_under(major), name, arch=arch, options=["--devices=2"], env=env)


def test_example_in_the_docs(env, tmp_path):
    example = programs.example(tmp_path, *emulator.loader_flags())
    assert emulator.output_of(example, env=env) == "1 4 9 16\n"
