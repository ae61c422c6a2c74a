"""AMD's HIP runtimes do all that they offer on the emulator, and the command finds their GPU."""

import os
import shutil
from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

HERE = Path(__file__).parent
FEATURES = {
    "ipc": "child 0, 42",
    "forks": "child 0, child 134, 8",
    "devices": "2",
    "copies": "pitch 1024, same",
    "garbage": "0 zeros",
    "accounting": f"{4 << 20} taken, 0 kept, hipErrorOutOfMemory",
    "streams": f"{20 * 64 + 7}, called 1, timed 1",
    "overlap": "1",
    "pinned": "6",
    "graphs": f"{2 * 3 * 64}",
    "printf": "thread 37 of 64, text 2.5",
    "malloc": f"{2 * sum(range(10))}",
    "managed": f"65 {5 + 3 * 10}, read mostly 1, on device 0",
    "cooperative": f"{20 * 20 * 96}",
    "mappings": "9",
    "modules": "15",
    "peers": "13 23, access 1",
}


def build(folder, *flags, major=7, archs):
    flags = [*flags, emulator.library("hiprtc", major)]
    return emulator.build(
        [HERE / "features.hip"], folder / "features", *flags, archs=archs, major=major
    )


def without_arch(**settings):
    return {name: value for name, value in os.environ.items() if name != "CU2HIP_ARCH"} | settings


def check_features(program, arch, build_folder, major=7):
    command = [build_folder / "cu2hip", "run", f"--arch={arch}", "--devices=2", program]
    variables = os.environ | emulator.hiprtc_variables(major, arch)
    result = toolchain.run(
        *command, *FEATURES, "device", env=variables, timeout=emulator.TIME_LIMIT
    )
    said = dict(line.split(": ", 1) for line in result.stdout.splitlines())
    assert (said, result.returncode) == (FEATURES | {"device": arch}, 0), result.stderr
    assert "forked after HIP had started" in result.stderr


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(tmp_path_factory.mktemp("features"), archs=emulator.ALL_TARGETS)


@pytest.mark.parametrize("arch", emulator.ALL_TARGETS)
def test_features_under_hip_7(program, arch, checked_build):
    check_features(program, arch, checked_build)


def test_features_under_hip_6(tmp_path, require, checked_build):
    require(emulator.has_runtime(6), "HIP 6")
    program = build(tmp_path, major=6, archs=emulator.BOTH_WIDTHS)
    for arch in emulator.BOTH_WIDTHS:
        check_features(program, arch, checked_build, major=6)


@pytest.mark.parametrize(
    ("option", "variable", "chosen"),
    [
        (None, "", "gfx942"),
        (None, "gfx1030;gfx1201;gfx90a", "gfx1201"),
        ("gfx90a:xnack-", "gfx1201", "gfx90a"),
    ],
)
def test_the_option_comes_before_the_variable(program, option, variable, chosen):
    variables = without_arch(CU2HIP_ARCH=variable)
    said = emulator.output_of(program, "device", arch=option, env=variables)
    assert said == f"device: {chosen}\n"


@pytest.mark.parametrize(
    ("archs", "flags", "chosen"),
    [(["gfx1030", "gfx1100"], [], "gfx1100"), (["gfx90a"], ["--offload-compress"], "gfx90a")],
)
def test_a_child_process_runs_on_a_target_of_its_own(archs, flags, chosen, tmp_path):
    program = emulator.build([HERE / "small.hip"], tmp_path / "small", *flags, archs=archs)
    (tmp_path / "Makefile").write_text("test:\n\t@./small\n")
    result = emulator.run("make", "-s", cwd=tmp_path, env=without_arch())
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{chosen}\n", "")
    mismatch = emulator.run(program, arch="gfx942")
    assert f"no code for gfx942, only for {' '.join(archs)}" in mismatch.stderr


def test_a_program_for_other_gpus_is_refused(tmp_path):
    program = emulator.build([HERE / "small.hip"], tmp_path / "small", archs=["gfx1030"])
    result = emulator.run(program, env=without_arch())
    assert result.returncode == 125
    assert "gfx1030" in result.stderr


@pytest.mark.parametrize(
    ("variable", "value", "count"),
    [
        ("ROCR_VISIBLE_DEVICES", "2,0,7,1", 2),
        ("ROCR_VISIBLE_DEVICES", "", 0),
        ("HIP_VISIBLE_DEVICES", "1", 1),
    ],
)
def test_devices_can_be_hidden(program, variable, value, count):
    variables = os.environ | {variable: value}
    said = emulator.output_of(program, "devices", options=["--devices=3"], env=variables)
    assert said == f"devices: {count}\n"


def test_the_exit_waits_for_a_handler_that_is_due(program):
    assert emulator.output_of(program, "handler", arch="gfx942") == "handler: finished\n"


def test_a_fork_waits_for_a_handler_that_is_due(program):
    assert emulator.output_of(program, "due", arch="gfx942") == "due: 20\n"


def test_fresh_memory_can_be_zeroed(program):
    assert emulator.output_of(program, "garbage", options=["--zeroed"]) == "garbage: 5000 zeros\n"


def test_statistics_go_to_standard_error(program):
    result = emulator.run(program, "graphs", options=["--stats", "--seed=5", "--threads=1"])
    assert (result.returncode, result.stdout) == (0, f"graphs: {FEATURES['graphs']}\n")
    assert "count" in result.stderr


def test_it_runs_from_a_folder_with_a_space(program, tmp_path):
    library = "emulator/libhsa-runtime64.so.1"
    folder = tmp_path / "my tools"
    (folder / library).parent.mkdir(parents=True)
    for name in ("cu2hip", library):
        shutil.copy(emulator.CU2HIP.parent / name, folder / name)
    assert toolchain.check(folder / "cu2hip", "run", program, "devices") == "devices: 1\n"
