"""Each NAME.cu here, translated and run as machine code on the emulator, prints NAME.expected.

That file is what the untranslated program printed on an NVIDIA GPU; tools/record-cases writes it.
A line `// options: FLAGS` in a case gives flags to the translator.
"""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*.cu"))
# The two translations share the four targets between them, with both widths each.
OTHER_TARGETS = [arch for arch in emulator.ALL_TARGETS if arch not in emulator.BOTH_WIDTHS]
UNDER_HIP_6 = ["blocks_and_memory", "groups_tiles", "ptx_warp", "warp_shuffles"]


def with_headers(source):
    """The text of a file and of the headers beside it that it reaches, by name."""
    text = source.read_bytes()
    files = {source.name: text}
    for name in re.findall(r'^#include "(.+)"', text.decode(errors="replace"), re.MULTILINE):
        if (HERE / name).exists():
            files |= with_headers(HERE / name)
    return files


def options_of(case):
    found = re.search(r"^// options: (.*)", case.read_text(errors="replace"), re.MULTILINE)
    return found[1].split() if found else []


def check_case(case, translate, folder, *options, archs=emulator.BOTH_WIDTHS, major=7):
    recorded = case.with_suffix(".expected")
    assert recorded.exists(), f"run tools/record-cases {case.stem} where there is an NVIDIA GPU"
    output, translation = translate(with_headers(case), "-Werror", *options_of(case), *options)
    assert translation.returncode == 0, translation.stderr
    program = emulator.build([output / case.name], folder / "program", archs=archs, major=major)
    for arch in archs:
        assert emulator.output_of(program, arch=arch) == recorded.read_text(), f"{arch} differs"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_prints_what_nvidia_printed(case, translate, tmp_path):
    check_case(case, translate, tmp_path)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_single_source_prints_the_same(case, translate, tmp_path):
    check_case(case, translate, tmp_path, "--single-source", archs=OTHER_TARGETS)


@pytest.mark.parametrize("name", UNDER_HIP_6)
def test_hip_6_prints_the_same(name, translate, tmp_path, require):
    require(emulator.has_runtime(6), "HIP 6")
    check_case(HERE / f"{name}.cu", translate, tmp_path, major=6)
