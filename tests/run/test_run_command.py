"""`cu2hip run` as a wrapper: its options, and what a command that never uses HIP notices."""

import os
import signal
import subprocess
import sys

import pytest

from cu2hip_tools import emulator, toolchain


def test_input_output_and_status_are_the_commands(cu2hip):
    result = cu2hip("run", "sh", "-c", "cat; echo err >&2; exit 7", input="in\n")
    assert (result.returncode, result.stdout, result.stderr) == (7, "in\n", "err\n")


def test_options_after_the_command_are_its_own(cu2hip):
    result = cu2hip("run", "--seed", "3", "echo", "--arch=x", "--help", "a b")
    assert (result.returncode, result.stdout) == (0, "--arch=x --help a b\n")


def test_a_process_without_hip_has_no_more_threads_or_files(cu2hip):
    code = "import os; print([len(os.listdir('/proc/self/' + name)) for name in ('task', 'fd')])"
    result = cu2hip("run", "--stats", sys.executable, "-c", code)
    assert (result.stdout, result.stderr) == (toolchain.check(sys.executable, "-c", code), "")


def test_a_sanitized_program_starts(cu2hip, tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return 3; }")
    result = cu2hip("run", "sh", "-c", "gcc -fsanitize=address main.c && ./a.out", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (3, "")


def test_what_the_command_compiles_is_for_the_emulated_gpu(cu2hip):
    variables = os.environ | {"CU2HIP_ARCH": ""}
    result = cu2hip("run", "--arch=gfx1201", "printenv", "CU2HIP_ARCH", env=variables)
    assert result.stdout == "gfx1201\n"


def test_a_signal_becomes_a_shells_status(cu2hip):
    result = cu2hip("run", "sh", "-c", "kill -ABRT $$")
    assert result.returncode == 128 + signal.SIGABRT


def test_a_signal_reaches_the_command(build):
    script = "trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done"
    command = [build / "cu2hip", "run", "sh", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
        running.stdout.readline()
        running.terminate()
        assert running.wait(timeout=60) == 9


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ([], 2, "no command"),
        (["--arch"], 2, "--arch needs a value"),
        (["--arch=", "true"], 2, "--arch needs a value"),
        (["--fast", "true"], 2, "unknown option '--fast'"),
        (["--devices=0", "true"], 2, "from 1 to 16, not '0'"),
        (["--seed=-1", "true"], 2, "not '-1'"),
        (["--seed=1x", "true"], 2, "not '1x'"),
        (["--arch=gfx1030", "true"], 125, "gfx90a, gfx942, gfx1100, gfx1201"),
        (["./no-such-program"], 127, "cannot run './no-such-program'"),
        (["/"], 126, "cannot run '/'"),
    ],
)
def test_bad_command_lines(cu2hip, words, status, complaint):
    result = cu2hip("run", *words)
    assert (result.returncode, result.stdout) == (status, "")
    assert complaint in result.stderr


def test_help_names_the_gpus(cu2hip):
    result = cu2hip("run", "--help")
    assert result.returncode == 0
    assert ", ".join(emulator.ALL_TARGETS) in result.stdout


def test_it_says_what_to_install_without_a_hip_runtime(cu2hip, tmp_path):
    (tmp_path / "hip.c").write_text("int hipInit(int flags) { return flags; }")
    (tmp_path / "main.c").write_text("int hipInit(int); int main(void) { return hipInit(0); }")
    absent = "-Wl,-soname,libamdhip64.so.99"
    toolchain.check("gcc", "-shared", absent, "hip.c", "-o", "hip.so", cwd=tmp_path)
    toolchain.check("gcc", "main.c", "hip.so", cwd=tmp_path)
    result = cu2hip("run", tmp_path / "a.out")
    assert result.returncode == 127
    assert "needs libamdhip64.so.99" in result.stderr
    assert "install AMD's HIP runtime" in result.stderr


def test_any_function_of_hsa_is_there_and_says_if_it_is_lacking(cu2hip):
    code = "import ctypes; ctypes.CDLL('libhsa-runtime64.so.1').hsa_amd_spm_acquire()"
    result = cu2hip("run", sys.executable, "-c", code)
    assert result.returncode == 125
    assert "hsa_amd_spm_acquire is not emulated" in result.stderr
