"""Hazards are reported at the marked lines of the cases, and nowhere else."""

import random
from pathlib import Path

import marks
import pytest

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_marked_lines_and_no_others(cu2hip, case, tmp_path):
    flags = ["--warp=native"] * case.name.startswith("native")
    flags += ["--arms=keep"] * case.name.startswith("written_for_hip")
    result = cu2hip(*flags, case, "-o", tmp_path / case.name)
    assert result.returncode in (0, 1), result.stderr
    assert marks.found_in(result.stderr, case.name) == marks.expected_in(case)


@pytest.mark.parametrize(
    "body",
    [
        "if (x) f(); else " * 20000 + "f();",
        "x = " + "1 + " * 50000 + "1;",
        "x = " + "!" * 50000 + "x;",
        "x" + ".y" * 50000 + ";",
        "switch (x) { " + "".join(f"case {n}: f(); " for n in range(5000)) + "}",
        "int v0 = x; " + "".join(f"int v{n + 1} = v{n} + v{n}; " for n in range(3000)),
        "if (threadIdx.x == x) { f(); return; } " * 3000,
    ],
    ids=["else-if", "sum", "not", "members", "cases", "definitions", "returns"],
)
def test_long_chains_are_survived(cu2hip, body):
    source = "__device__ void f() { __syncthreads(); f(); }\n"
    source += f"__global__ void k(int x) {{ {body} if (v3000) f(); else f(); }}\n"
    assert cu2hip("-", input=source).returncode == 0


@pytest.mark.parametrize("flags", [[], ["--warp=native"]], ids=["32", "native"])
def test_damaged_code_is_survived(translate, flags):
    chance = random.Random(5)
    sources = [path.read_text() for path in Path(__file__).parent.rglob("*.cu")]
    files = {"helpers.cuh": (CASES[0].parent / "helpers.cuh").read_text()}
    for number in range(60):
        words = chance.choice(sources).replace("(", " ( ").replace(";", " ; ").split(" ")
        for _ in range(len(words) // 40):
            words[chance.randrange(len(words))] = chance.choice(words)
        files[f"damaged{number}.cu"] = " ".join(words)
    output, _ = translate(files, *flags)
    assert len(list(output.glob("*.cu"))) == 60


def test_an_alarm_that_rests_on_an_open_constant_says_so(translate):
    kernel = """template <int loaders> __global__ void roles() {
    if (threadIdx.x < loaders) __syncthreads(); else __syncthreads();
}
"""
    launch = "void launch() { roles<32><<<1, 128>>>(); }\n"
    _, result = translate({"open.cuh": kernel, "known.cu": kernel + launch})
    said = [line for line in result.stderr.splitlines() if line.endswith("[split-barrier]")]
    assert [("open.cuh" in line, "multiple of 64" in line) for line in said] == [
        (False, False),
        (True, True),
    ]
