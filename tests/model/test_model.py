"""The model behaves as a wavefront does, also where that differs from an NVIDIA warp."""

from pathlib import Path

import pytest

from model import lockstep

pytestmark = pytest.mark.skipif(not lockstep.is_supported(), reason="the model needs x86-64")
at_both_widths = pytest.mark.parametrize("lanes", lockstep.WIDTHS)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    source = Path(__file__).with_name("behaviour.hip")
    return lockstep.build([source], tmp_path_factory.mktemp("model"))


@at_both_widths
def test_lanes_reconverge_after_branches_calls_and_loops(program, lanes):
    expected = [
        ("branch", 0xAAAAAAAAAA),
        ("after", 0xFFFFFFFFFF),
        ("round", 0xFBFBFBFBFB),
        ("round", 0xEEEEEEEEEE),
        ("end", 0xFFFFFFFFFF),
    ]
    lines = [f"{what} {mask % 2**lanes:x}" for what, mask in expected]
    assert program.run(lanes, "reconvergence").stdout.splitlines() == lines


@at_both_widths
def test_volatile_accesses_happen_in_lockstep(program, lanes):
    assert program.run(lanes, "lockstep").stdout == "cell 4\n"


@at_both_widths
def test_blocks_keep_their_shared_memory_over_a_grid_barrier(program, lanes):
    assert program.run(lanes, "grid").stdout == "own and last 14\n"


def test_waiting_for_the_next_warp_hangs_only_within_one_wavefront(program):
    assert program.run(32, "spin").stdout == "flag 1\n"
    stuck = program.run(64, "spin")
    assert stuck.returncode == 1
    assert "the kernel hangs" in stuck.stderr


def test_a_failed_assertion_ends_the_program(program):
    result = program.run(64, "assertion")
    assert result.returncode == 1
    assert "threadIdx.x != 3" in result.stderr
