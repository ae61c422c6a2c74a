"""Plain HIP behaves as on a wavefront, also where that differs from an NVIDIA warp."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

LANES = {toolchain.WAVE64: 64, toolchain.WAVE32: 32}
at_both_widths = pytest.mark.parametrize("arch", LANES)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    source = Path(__file__).with_name("wavefronts.hip")
    return emulator.build([source], tmp_path_factory.mktemp("wavefronts") / "program")


@at_both_widths
def test_lanes_reconverge_after_branches_calls_and_loops(program, arch):
    expected = [
        ("branch", 0xAAAAAAAAAA),
        ("after", 0xFFFFFFFFFF),
        ("round", 0xFBFBFBFBFB),
        ("round", 0xEEEEEEEEEE),
        ("end", 0xFFFFFFFFFF),
    ]
    lines = [f"{what} {mask % 2 ** LANES[arch]:x}" for what, mask in expected]
    assert emulator.output_of(program, "reconvergence", arch=arch).splitlines() == lines


@at_both_widths
def test_volatile_accesses_happen_in_lockstep(program, arch):
    assert emulator.output_of(program, "lockstep", arch=arch) == "cell 4\n"


@at_both_widths
def test_blocks_keep_their_shared_memory_over_a_grid_barrier(program, arch):
    assert emulator.output_of(program, "grid", arch=arch) == "own and last 14\n"


def test_waiting_for_the_next_warp_hangs_only_within_one_wavefront(program):
    assert emulator.output_of(program, "spin", arch=toolchain.WAVE32) == "flag 1\n"
    stuck = emulator.run(program, "spin", arch=toolchain.WAVE64, options=["--patience=1"])
    assert stuck.returncode == 124
