"""Fixtures for the runtime's tests."""

import json

import pytest

from cu2hip_tools import toolchain
from runtime import machines, programs


@pytest.fixture(scope="session")
def real_machine(tmp_path_factory):
    """What `cu2hip info` says here. Tests that count on a missing library ask this."""
    env = machines.plain_environment(tmp_path_factory.mktemp("real"))
    env["ROCM_PATH"] = str(toolchain.installed_rocm() or "")
    return json.loads(toolchain.check(programs.BUILD / "cu2hip", "info", "--json", env=env))


@pytest.fixture
def machine(tmp_path, nvcc, require):
    require(toolchain.nvml_include(), "nvml.h")
    return machines.Machine(tmp_path)


@pytest.fixture
def bare_machine(machine, real_machine):
    """A machine on which a library that the test leaves out is really missing."""
    reasons = real_machine["passed_over"].values()
    if real_machine["devices"] or not all(reason.startswith("no library") for reason in reasons):
        pytest.skip("a vendor's driver library is installed")
    return machine


@pytest.fixture(scope="session")
def hiprtc(require):
    require(any(toolchain.hiprtc().glob("lib/libhiprtc.so.*")), "hipRTC")


@pytest.fixture
def info(cu2hip):
    def run(machine, **options):
        result = cu2hip("info", "--json", env=machine.env, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return run


@pytest.fixture(scope="session")
def scenarios(checked_build):
    return programs.link("scenarios", programs.SCENARIOS, checked_build)
