"""Machine code computes what the host computes, and what AMD's manuals say."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator

HERE = Path(__file__).parent
on_all_targets = pytest.mark.parametrize("arch", emulator.ALL_TARGETS)


@on_all_targets
def test_arithmetic_agrees_with_the_host(arch, tmp_path):
    source = HERE / "arithmetic.hip"
    program = emulator.build([source], tmp_path / "program", "-w", archs=[arch])
    assert emulator.output_of(program, arch=arch) == "0 of 146 differ\n"


@on_all_targets
def test_instructions_do_what_the_manuals_say(arch, tmp_path):
    program = emulator.build([HERE / "instructions.hip"], tmp_path / "program", archs=[arch])
    assert emulator.output_of(program, arch=arch) == "checked\n" * 5
