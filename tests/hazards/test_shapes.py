"""Each shape stands alone, so that no other gives the translator cause to ask libclang.

A shape starts with `// ---- TITLE: OUTCOME[, with N threads]`. The outcome is a diagnostic, a mend
(`turns` or `arms`) or `nothing`.
"""

import re
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parent / "shapes").iterdir())
HEADING = re.compile(r"^// ---- (.+): ([\w-]+)(?:, with (\d+) threads)?\n", re.MULTILINE)
MENDS = {"turns": "CU2HIP_BEGIN_TURNS", "arms": "cu2hip::Arms"}


def shapes_in(path):
    parts = HEADING.split(path.read_text())[1:]
    for title, outcome, threads, code in zip(*[iter(parts)] * 4, strict=True):
        launch = f"void run(int *a, int *b, int n) {{ kernel<<<2, {threads or 64}>>>(a, b, n); }}"
        yield title, outcome, f"{code}\n{launch}\n"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_shape_has_its_outcome(translate, path):
    shapes = {f"shape{number}.cu": shape for number, shape in enumerate(shapes_in(path))}
    output, result = translate({name: code for name, (_, _, code) in shapes.items()})

    def outcome_of(name):
        said = re.findall(rf"{name}:\d+:\d+: (?:warning|error): .*\[(.+)\]", result.stderr)
        made = [mend for mend, mark in MENDS.items() if mark in (output / name).read_text()]
        return " ".join(sorted({*said, *made})) or "nothing"

    assert shapes
    assert {title: outcome_of(name) for name, (title, _, _) in shapes.items()} == {
        title: outcome for title, outcome, _ in shapes.values()
    }
