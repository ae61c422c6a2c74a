"""calls.cu does under AMD's own runtimes what it was recorded to do on an NVIDIA GPU."""

import re
import tomllib
from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

HERE = Path(__file__).parent
SUBJECTS = ["devices", "memory", "streams", "graphs", "kernels", "contexts", "driver", "trap"]
SUBJECTS += ["graph_edits", "lifetimes"]
DIFFERENCES = tomllib.loads((HERE / "differences.toml").read_text())
# Out of memory, not found, not ready, (not) registered, a broken capture, a failed update.
CODES_ACTED_ON = {2, 500, 600, 712, 713, 901, 910}
STATUS = re.compile(r"status (\d+)( remembered)?")


@pytest.fixture(scope="module")
def translated(checked_build, tmp_path_factory):
    output = tmp_path_factory.mktemp("calls")
    toolchain.check(checked_build / "cu2hip", HERE / "calls", "-o", output)
    return output


@pytest.fixture(scope="module", params=[6, 7], ids=["rocm6", "rocm7"])
def built(request, translated, require):
    major, arch = request.param, toolchain.WAVE64
    require(emulator.has_runtime(major), f"HIP {major}")
    program, module = translated / f"calls{major}", translated / f"module{major}"
    flags = ["-w", "-Xarch_host", "-O0"]
    emulator.build([translated / "calls.cu"], program, *flags, archs=[arch], major=major)
    device_only = [f"--offload-arch={arch}", "--offload-device-only", "-O2"]
    toolchain.compile_hip(translated / "module.cu", *device_only, "-o", module, major=major)
    return major, program, module


def is_equivalent(recorded, ours):
    theirs, mine = STATUS.fullmatch(recorded), STATUS.fullmatch(ours)
    if recorded == ours or not theirs or not mine:
        return recorded == ours
    return theirs[2] == mine[2] and int(mine[1]) and int(theirs[1]) not in {0, *CODES_ACTED_ON}


def is_known(line):
    return any(re.match(pattern, line) for rows in DIFFERENCES.values() for pattern in rows)


def differences(subject, result):
    recorded = (HERE / f"calls/recorded/{subject}.txt").read_text().splitlines()
    outcomes = [line.rpartition(" -> ")[2] for line in result.stdout.splitlines() if " -> " in line]
    assert len(outcomes) == len(recorded), result.stdout[-300:] + result.stderr[-1000:]
    return [
        f"{line}, but here {ours}"
        for line, ours in zip(recorded, outcomes, strict=True)
        if not is_equivalent(line.rpartition(" -> ")[2], ours) and not is_known(line)
    ]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_calls_do_what_they_did_on_nvidia(built, subject):
    major, program, module = built
    if (major, subject) == (6, "trap"):
        pytest.skip("ROCm 6 ends the process at a trap")
    result = emulator.run(program, subject, module, arch=toolchain.WAVE64)
    assert differences(subject, result) == []


@pytest.mark.parametrize("major", [6, 7], ids=["rocm6", "rocm7"])
def test_per_thread_streams_do_what_they_did_on_nvidia(translated, major, require):
    require(emulator.has_runtime(major), f"HIP {major}")
    source, program = translated / "per_thread.cu", translated / f"per_thread{major}"
    flags = ["-w", "-Xarch_host", "-O0", "-fgpu-default-stream=per-thread"]
    emulator.build([source], program, *flags, archs=[toolchain.WAVE64], major=major)
    assert differences("per_thread", emulator.run(program, arch=toolchain.WAVE64)) == []
