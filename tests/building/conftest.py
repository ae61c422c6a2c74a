"""Fixtures for the tests of the build step."""

import os
from pathlib import Path

import pytest

from building import machine
from cu2hip_tools import toolchain


@pytest.fixture(scope="session")
def amd_machine(tmp_path_factory, checked_build):
    """The variables of a machine with ROCm and no GPU."""
    return machine.variables(tmp_path_factory.mktemp("machine"), checked_build)


@pytest.fixture
def nvidia_machine(amd_machine, nvcc):
    with_toolkit = {"PATH": f"{amd_machine['PATH']}:{Path(nvcc).parent}", "LDFLAGS": ""}
    return amd_machine | with_toolkit | {"CU2HIP_TARGET": "nvidia"}


@pytest.fixture
def drop_in(amd_machine, tmp_path):
    """Runs cu2hip-nvcc for gfx90a in the test's folder. Keywords set variables; None unsets."""

    def run(*words, program="cu2hip-nvcc", cwd=tmp_path, **changes):
        variables = amd_machine | {"CU2HIP_ARCH": "gfx90a", "PWD": cwd} | changes
        given = {name: os.fspath(value) for name, value in variables.items() if value is not None}
        return toolchain.run(program, *words, env=given, cwd=cwd)

    return run


@pytest.fixture
def builds(drop_in):
    """As drop_in, for a run that must succeed. Gives its standard output."""

    def run(*words, **changes):
        result = drop_in(*words, **changes)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run


@pytest.fixture
def files(tmp_path):
    """Writes {name: text} into the test's folder."""
    return lambda texts: machine.write_files(tmp_path, texts)


@pytest.fixture
def toolkit(builds):
    return Path(builds("--print-toolkit-dir", program="cu2hip").rstrip("\n"))
