"""Each NAME.cu here, translated and run on the lockstep model, prints NAME.expected.

That file is what the untranslated program printed on an NVIDIA GPU; tools/record-cases writes it.
A line `// options: FLAGS` in a case gives flags to the translator.
"""

import re
from pathlib import Path

import pytest

from model import lockstep

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*.cu"))

pytestmark = pytest.mark.skipif(not lockstep.is_supported(), reason="the model needs x86-64")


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


def check_case(case, translate, folder, *options):
    recorded = case.with_suffix(".expected")
    assert recorded.exists(), f"run tools/record-cases {case.stem} where there is an NVIDIA GPU"
    output, translation = translate(with_headers(case), "-Werror", *options_of(case), *options)
    assert translation.returncode == 0, translation.stderr
    program = lockstep.build([output / case.name], folder)
    for lanes in lockstep.WIDTHS:
        result = program.run(lanes)
        assert result.returncode == 0, f"{program.executable(lanes)}: {result.stderr}"
        assert result.stdout == recorded.read_text(), f"{program.executable(lanes)} differs"
    return program


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_prints_what_nvidia_printed(case, translate, tmp_path):
    check_case(case, translate, tmp_path).check_back_end()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_single_source_prints_the_same(case, translate, tmp_path):
    check_case(case, translate, tmp_path, "--single-source")
