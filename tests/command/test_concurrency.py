"""Saves, other runs and interrupts in the middle of a run lose nothing."""

import fcntl
import os
import shutil
import signal
import subprocess
import time

import pytest

from cu2hip_tools import toolchain

CALL = "void f() { cudaFree(0); }\n"
SAVED = '#include "mine.h"\n' + CALL
# The header is included within braces, so a.cu depends on what its CUDA needed.
FILES = {
    "p/a.cu": 'namespace n {\n#include "z.cuh"\n}\n',
    "p/b.cu": CALL,
    "p/z.cuh": "__device__ int lanes() { return __ballot_sync(~0u, 1); }\n",
}


@pytest.fixture
def plain(desk, require):
    """LeakSanitizer does not work under strace."""
    require(shutil.which("strace"), "strace")
    desk.program = toolchain.ROOT / "build/cu2hip"
    desk.write(FILES)
    return desk


def at_call(call, number, action, path=None):
    """Words for before a command: strace does something at one of its system calls."""
    only = ["-P", path] if path else []
    injection = f"inject={call}:{action}:when={number}"
    return ["strace", "-qqo", os.devnull, *only, "-e", f"trace={call}", "-e", injection]


def wait_until_stopped(process):
    def state():
        children = toolchain.check(
            "cat", f"/proc/{process.pid}/task/{process.pid}/children"
        ).split()
        return children and (toolchain.run("cat", f"/proc/{children[0]}/stat").stdout, children[0])

    seen = 0
    while seen < 20:
        time.sleep(0.005)
        found = state()
        seen = seen + 1 if found and found[0].split()[2:3] in (["t"], ["T"]) else 0
    return int(found[1])


@pytest.mark.parametrize(
    ("where", "reading"), [*(("--in-place", n) for n in range(1, 6)), ("-o out", 1), ("-o out", 2)]
)
def test_a_file_that_is_saved_during_the_run_is_never_replaced(plain, where, reading):
    path = plain / "p/b.cu"
    stop = at_call("close", reading, "signal=STOP", path)
    command = [*stop, plain.program, "-j1", *where.split(), plain / "p"]
    with subprocess.Popen(command, cwd=plain.folder, stderr=subprocess.PIPE, text=True) as run:
        translator = wait_until_stopped(run)
        path.write_text(SAVED)
        os.kill(translator, signal.SIGCONT)
        assert "b.cu' was changed during the run" in run.stderr.read()
    assert run.returncode == 2
    assert path.read_text() == SAVED
    assert not (plain / "out/b.cu").exists()


@pytest.mark.parametrize("where", ["--in-place", "-o out"])
@pytest.mark.parametrize("action", ["signal=KILL", "error=EIO"])
def test_the_next_run_finishes_one_that_was_cut_short(plain, where, action):
    plain.run(f"{where} p")
    whole = plain.contents()
    renames = sum(name.startswith("out/") or where == "--in-place" for name in whole)
    for number in {1, 2, renames - 2, renames - 1, renames}:
        for name in ("p", "out"):
            shutil.rmtree(plain / name, ignore_errors=True)
        plain.write(FILES)
        fault = at_call("renameat2", number, action)
        said = plain.run(f"{where} p", -9 if "KILL" in action else 2, before=fault)
        assert "KILL" in action or f"{renames - 1} of {renames} files are done" in said
        assert "finishing the run" in plain.run(f"{where} p")
        assert plain.contents() == whole


def test_drafts_of_a_killed_run_are_cleared_away(plain):
    plain.run("-j1 --in-place p", -9, before=at_call("fsync", 3, "signal=KILL"))
    assert [name for name in plain.contents() if name.endswith(".tmp")]
    plain.run("--in-place p")
    assert not [name for name in plain.contents() if name.endswith(".tmp")]


@pytest.mark.parametrize(
    ("call", "said"), [("fsync", "no file was changed"), ("renameat2", "all files were written")]
)
def test_an_interrupt_says_what_is_done(plain, call, said):
    # A shell's background jobs ignore the signal, and pass that on.
    interrupt = ["env", "--default-signal=INT", *at_call(call, 2, "signal=INT")]
    assert said in plain.run("-j1 --in-place p", -signal.SIGINT, before=interrupt)
    changed = {plain.read(name) != text for name, text in FILES.items()}
    assert changed == {call == "renameat2"}


@pytest.mark.parametrize("busy", [".", "p", "p/lib"])
def test_a_run_waits_for_another_on_the_tree(desk, busy):
    desk.write({"p/lib/a.cu": CALL})
    other = os.open(desk / busy, os.O_RDONLY)
    fcntl.flock(other, fcntl.LOCK_SH if busy == "p" else fcntl.LOCK_EX)
    path = "p/lib" if busy == "p/lib" else "p"
    with subprocess.Popen([desk.program, "--in-place", desk / path]) as run:
        waiting = f"-> FLOCK  ADVISORY  {{}} {run.pid} "
        while not any(waiting.format(kind) in locks() for kind in ("READ", "WRITE")):
            assert run.poll() is None
            time.sleep(0.005)
        assert desk.read("p/lib/a.cu") == CALL
        os.close(other)
    assert run.returncode == 0 and "hipFree" in desk.read("p/lib/a.cu")


def locks():
    with open("/proc/locks") as listed:
        return listed.read()


def test_parallel_runs_share_one_folder(desk):
    names = [f"{number}.cu" for number in range(6)]
    desk.write(dict.fromkeys(names, CALL))
    commands = [[desk.program, name, "-o", f"out/{name}"] for name in names]
    runs = [subprocess.Popen(command, cwd=desk.folder) for command in commands]
    assert [run.wait() for run in runs] == [0] * len(runs)
    assert all(f" {name}\n" in desk.read("out/.cu2hip-record") for name in names)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make files of other users")
@pytest.mark.parametrize("user", [0, 4321])
def test_owners_and_modes_are_kept(desk, user):
    desk.write({"p/a.cu": CALL})
    for path, mode in ((desk / "p", 0o777), (desk / "p/a.cu", 0o666)):
        os.chown(path, 1234, 1235)
        path.chmod(mode)
    reach = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    desk.run("--in-place p", before=["setpriv", f"--reuid={user}", *reach] * bool(user))
    status = (desk / "p/a.cu").stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 1235, 0o666)
    assert "hipFree" in desk.read("p/a.cu")
    assert user or {path.stat().st_uid for path in (desk / "p").rglob("*")} == {1234}
