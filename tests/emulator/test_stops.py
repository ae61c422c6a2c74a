"""The interpreter stops at faults and hangs, says where, and lets slow kernels finish."""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator

SOURCE = Path(__file__).with_name("stops.hip")
LINES = SOURCE.read_text().splitlines()
FAULTY_LINE = next(number for number, line in enumerate(LINES, 1) if "the faulty line" in line)
# CDNA 2 reaches its stack in a way of its own, and RDNA 4 its barrier.
TARGETS = ("gfx90a", "gfx1201")
on_both_targets = pytest.mark.parametrize("arch", TARGETS)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("stops") / "stops"
    return emulator.build([SOURCE], path, "-gline-tables-only", archs=TARGETS)


def run(program, part, arch, *options):
    return emulator.run(program, part, arch=arch, options=["--patience=1", *options])


@pytest.mark.parametrize(
    ("arch", "lane"), [("gfx90a", "lane 63 of wavefront 0"), ("gfx1201", "lane 31 of wavefront 1")]
)
def test_a_fault_names_kernel_block_lane_and_line(program, arch, lane):
    result = run(program, "past_lds", arch)
    assert result.returncode == 134
    assert result.stderr.splitlines()[:4] == [
        "cu2hip run: error: a write of 4 bytes at byte 280 of 280 bytes of shared memory (LDS)",
        "  in kernel past_lds(int*, int)",
        f"  block (1,0,0), thread (63,0,0): {lane}",
        f"  at {SOURCE}:{FAULTY_LINE}:18",
    ]
    assert "  inlined at " in result.stderr


@on_both_targets
@pytest.mark.parametrize(
    ("part", "status", "reason"),
    [
        ("past_stack", 134, r"at byte 40\d\d of \d+ bytes of stack"),
        ("past_allocation", 134, "at byte 4108 of an allocation of 4096 bytes"),
        ("misaligned_atomic", 134, "no multiple"),
        ("wild_call", 134, "where there is no code"),
        ("unmodelled", 125, "`s_sethalt 1` is not modelled"),
        ("endless_count", 124, "can never leave its loop"),
        ("endless_barriers", 124, "memory that nothing has changed"),
        ("endless_stack", 124, "memory that nothing has changed"),
        ("wait_for_unstarted", 124, "blocks cannot start until others end"),
    ],
)
def test_each_kind_of_stop_has_its_status_and_reason(program, arch, part, status, reason):
    result = run(program, part, arch)
    assert (result.returncode, result.stdout) == (status, "")
    assert re.search(reason, result.stderr)


@on_both_targets
@pytest.mark.parametrize(
    ("part", "printed"),
    [
        ("long_loop", 200000),
        ("long_loop_in_memory", 50001),
        ("long_loop_on_stack", 50000),
        ("wait_for_last", 300),
        ("pinned_sum", 64),
    ],
)
def test_what_would_work_on_a_gpu_is_left_to_finish(program, arch, part, printed):
    result = run(program, part, arch)
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{printed}\n", "")


def test_an_atomic_on_host_memory_fails_only_where_it_would_cross_pcie(program):
    assert run(program, "pinned_maximum", "gfx1201").stdout == "1\n"
    dropped = run(program, "pinned_maximum", "gfx90a")
    assert dropped.returncode == 134
    assert "does nothing" in dropped.stderr


def test_a_seed_gives_another_order_and_always_the_same(program):
    results = [run(program, "race", "gfx1201", f"--seed={seed}").stdout for seed in (1, 2, 3, 1)]
    assert results[0] == results[3]
    assert len(set(results)) == 3


def test_statistics_count_instructions_and_resources(program):
    report = run(program, "long_loop", "gfx90a", "--stats").stderr
    report = report[report.index("long_loop(int*, int)\n  launches 1, blocks 1\n") :]
    total, *units = map(int, re.findall(r"\d+", report.splitlines()[2]))
    assert total == sum(units) > 200000
    assert re.search(r"vector registers \d+, .* vector spills 0, .* LDS 4 bytes", report)
