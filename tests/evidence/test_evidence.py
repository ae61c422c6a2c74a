"""The replacements, built for AMD, give what tools/compare-on-gpu recorded on NVIDIA."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

SOURCES = sorted(Path(__file__).parent.glob("*.cu"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_amd_build_gives_the_recorded_results(source, tmp_path):
    program = emulator.build([source], tmp_path / "program", f"-I{toolchain.ROOT}/templates")
    for arch in emulator.BOTH_WIDTHS:
        result = emulator.run(program, source.with_suffix(".recorded"), arch=arch)
        assert result.returncode == 0, f"{arch}: {result.stderr}"
