"""A quick seeded run of the fuzzer for nvcc's command line."""

import subprocess
from pathlib import Path

from cu2hip_tools import toolchain

ROUNDS = 30_000


def test_no_command_line_breaks_the_reader(link_with_stages, tmp_path):
    fuzzer = link_with_stages(Path(__file__).with_name("nvcc_arguments.c"))
    result = toolchain.run(fuzzer, "1", str(ROUNDS), cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stderr[-4000:]
    assert ROUNDS / 10 < int(result.stdout) < ROUNDS * 9 / 10, "both outcomes must be common"
