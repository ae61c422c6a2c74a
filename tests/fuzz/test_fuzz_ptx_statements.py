"""A quick seeded run of the fuzzer for inline PTX."""

from pathlib import Path

from cu2hip_tools import toolchain

ROUNDS = 30_000


def test_no_asm_statement_breaks_the_translator(link_with_stages):
    fuzzer = link_with_stages(Path(__file__).with_name("ptx_statements.c"))
    result = toolchain.run(fuzzer, "1", str(ROUNDS))
    assert result.returncode == 0, result.stderr[-4000:]
    assert ROUNDS / 10 < int(result.stdout) < ROUNDS * 9 / 10, "both outcomes must be common"
