"""The replacements, built for AMD, give what tools/compare-on-gpu recorded on NVIDIA."""

from pathlib import Path

import pytest

from cu2hip_tools import toolchain
from model import lockstep

SOURCES = sorted(Path(__file__).parent.glob("*.cu"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_amd_build_gives_the_recorded_results(source, tmp_path, require):
    require(lockstep.is_supported(), "an x86-64 processor for the model")
    program = lockstep.build([source], tmp_path, f"-I{toolchain.ROOT}/templates")
    for lanes in lockstep.WIDTHS:
        result = program.run(lanes, source.with_suffix(".recorded"))
        assert result.returncode == 0, result.stderr
