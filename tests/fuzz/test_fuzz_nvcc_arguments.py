"""A quick seeded run of the fuzzer for nvcc's command line."""

import subprocess
from pathlib import Path

import toolchain

ROUNDS = 30_000


def test_no_command_line_breaks_the_reader(checked_build, tmp_path):
    fuzzer = tmp_path / "nvcc_arguments"
    flags = ["-std=c11", "-D_GNU_SOURCE", "-g", "-fsanitize=address,undefined"]
    flags += [f"-I{root}/translator" for root in (toolchain.ROOT, checked_build)]
    stages = [checked_build / "translator/libstages.a", checked_build / "libcu2hip.a"]
    toolchain.check(
        "gcc", *flags, Path(__file__).with_name("nvcc_arguments.c"), *stages, "-o", fuzzer
    )

    result = toolchain.run(fuzzer, "1", str(ROUNDS), cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stderr[-4000:]
    assert ROUNDS / 10 < int(result.stdout) < ROUNDS * 9 / 10, "both outcomes must be common"
