"""tools/device-test, on folders of scripts that stand in for built programs."""

import json
import shutil

import pytest

from cu2hip_tools import toolchain

TOOL = toolchain.ROOT / "tools/device-test"
GPU = {"samples/device_query": "echo Example GPU, driver 1.2"}


@pytest.fixture
def run_prebuilt(tmp_path):
    """Takes {name: script}, and gives the run and its report. A case should print 'right'."""

    def run(scripts, *arguments, build_errors=None):
        for name, script in scripts.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
            if name.startswith("cases/"):
                (tmp_path / f"{name}.expected").write_text("right\n")
        errors = dict.fromkeys(scripts, "") | (build_errors or {})
        (tmp_path / "programs.json").write_text(
            json.dumps({"built_with": "cc 3.4", "errors": errors})
        )
        result = toolchain.run(shutil.copy(TOOL, tmp_path), *arguments, cwd=tmp_path)
        return result, (tmp_path / "device-test.txt").read_text()

    return run


def verdicts(report):
    rows = report.split("\nResults\n")[1].split("\n\n")[0]
    return dict(row.split()[:2] for row in rows.splitlines())


def test_report_has_the_device_each_result_and_what_samples_print(run_prebuilt):
    result, report = run_prebuilt(GPU | {"samples/fast": "echo 5 ms", "cases/sum": "echo right"})
    assert result.returncode == 0
    assert verdicts(report) == dict.fromkeys([*GPU, "samples/fast", "cases/sum"], "passed")
    for fact in ("Example GPU, driver 1.2", "cc 3.4", "5 ms", "3 passed, 0 failed, 0 skipped"):
        assert fact in report


def test_each_kind_of_failure_is_told_and_stops_no_other_run(run_prebuilt):
    failing = {
        "cases/differs": "echo wrong",
        "cases/crashes": "echo right; kill -SEGV $$",
        "samples/objects": "echo bad sum >&2; exit 1",
        "samples/hangs": "sleep 60",
    }
    unbuilt = {"cases/unbuilt": "no such type", "cases/lost": ""}
    result, report = run_prebuilt(
        GPU | failing | {"cases/last": "echo right"}, "--time-limit=2", build_errors=unbuilt
    )
    assert result.returncode == 1
    assert verdicts(report) == dict.fromkeys([*failing, *unbuilt], "FAILED") | dict.fromkeys(
        [*GPU, "cases/last"], "passed"
    )
    for reason in (
        "-right\n    +wrong",
        "signal 11",
        "bad sum",
        "time limit",
        "no such type",
        "could not start",
    ):
        assert reason in report


def test_without_a_gpu_nothing_runs_and_all_is_skipped(run_prebuilt, tmp_path):
    result, report = run_prebuilt({"samples/device_query": "exit 77", "cases/sum": "touch ran"})
    assert result.returncode == 0
    assert "there is no GPU" in result.stdout
    assert set(verdicts(report).values()) == {"skipped"}
    assert not (tmp_path / "ran").exists()


def test_patterns_choose_programs_and_must_match(run_prebuilt):
    scripts = GPU | {"cases/warp_sum": "echo right", "cases/other": "exit 1"}
    assert verdicts(run_prebuilt(scripts, "cases/warp_*")[1]) == {"cases/warp_sum": "passed"}
    result, _ = run_prebuilt(scripts, "cases/wrap_*")
    assert result.returncode == 1
    assert "no program matches cases/wrap_*" in result.stderr


def test_builds_a_folder_that_runs_elsewhere(tmp_path, nvcc):
    case = min(
        (toolchain.ROOT / "tests/executed").glob("*.cu"), key=lambda path: path.stat().st_size
    )
    toolchain.check(TOOL, "--nvcc", nvcc, "--build-only", tmp_path / "built", f"cases/{case.stem}")
    moved = (tmp_path / "built").rename(tmp_path / "moved")
    assert (moved / "cases" / case.stem).exists()
    toolchain.check(moved / "device-test", cwd=tmp_path)
    found = verdicts((tmp_path / "device-test.txt").read_text())
    assert list(found) == [*GPU, f"cases/{case.stem}"]


def test_does_not_build_among_other_files(tmp_path):
    (tmp_path / "notes.txt").touch()
    result = toolchain.run(TOOL, "--build-only", tmp_path)
    assert result.returncode == 1
    assert "holds other files" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
