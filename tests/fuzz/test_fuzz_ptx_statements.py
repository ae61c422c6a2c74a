"""A quick seeded run of the fuzzer for inline PTX."""

from pathlib import Path

import toolchain

ROUNDS = 30_000


def test_no_asm_statement_breaks_the_translator(checked_build, tmp_path):
    fuzzer = tmp_path / "ptx_statements"
    flags = ["-std=c11", "-D_GNU_SOURCE", "-g", "-fsanitize=address,undefined"]
    flags += [f"-I{root}/translator" for root in (toolchain.ROOT, checked_build)]
    stages = [checked_build / "translator/libstages.a", checked_build / "libcu2hip.a"]
    toolchain.check(
        "gcc", *flags, Path(__file__).with_name("ptx_statements.c"), *stages, "-o", fuzzer
    )

    result = toolchain.run(fuzzer, "1", str(ROUNDS))
    assert result.returncode == 0, result.stderr[-4000:]
    assert ROUNDS / 10 < int(result.stdout) < ROUNDS * 9 / 10, "both outcomes must be common"
