"""Each kind of memory that a GPU cannot reach is a fault, and each way to stop has its status."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

SOURCE = Path(__file__).with_name("faults.hip")
LINES = SOURCE.read_text().splitlines()
FAULTY_LINE = next(number for number, line in enumerate(LINES, 1) if "the faulty line" in line)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("faults") / "faults"
    return emulator.build([SOURCE], path, "-gline-tables-only", archs=[toolchain.WAVE64])


def run(program, part):
    return emulator.run(
        program, part, arch=toolchain.WAVE64, options=["--devices=2", "--patience=1"]
    )


def test_the_last_byte_of_an_allocation_is_no_fault(program):
    result = run(program, "within")
    assert (result.returncode, result.stdout, result.stderr) == (0, "within: stored\n", "")


@pytest.mark.parametrize(
    "part",
    ["past_the_end", "pageable", "freed", "past_managed", "unregistered", "other_gpu", "read_only"],
)
def test_a_store_out_of_reach_is_a_fault(program, part):
    result = run(program, part)
    assert (result.returncode, result.stdout) == (134, f"{part}: ")
    assert "store" in result.stderr
    assert f"faults.hip:{FAULTY_LINE}" in result.stderr
    assert ("freed" in result.stderr) == (part == "freed")


def test_a_failed_assertion_is_left_to_hip(program):
    result = run(program, "assertion")
    assert "threadIdx.x != 3" in result.stderr
    assert result.returncode == 134 or result.stdout.endswith("hipErrorLaunchFailure\n")


def test_a_hang_ends_the_run(program):
    result = run(program, "hang")
    assert result.returncode == 124
    assert "wait_for" in result.stderr


def test_images_are_named_as_lacking(program):
    result = run(program, "image")
    assert result.returncode == 125
    assert "images" in result.stderr
