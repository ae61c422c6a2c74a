"""Hazards are reported at the marked lines of the cases, and nowhere else."""

import random
import re
from pathlib import Path

import marks
import pytest

CASES = sorted((Path(__file__).parent / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_marked_lines_and_no_others(cu2hip, case, tmp_path):
    """A header is translated with the file of its name."""
    flags = ["--warp=native"] * case.name.startswith("native")
    flags += ["--arms=keep"] * case.name.startswith("written_for_hip")
    inputs = [path for path in CASES if path.stem == case.stem]
    result = cu2hip(*flags, *inputs, "-o", f"{tmp_path}/out/")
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
    if (threadIdx.x < loaders) __syncthreads(); else { __syncthreads(); clock(); }
}
"""
    launch = "void launch() { roles<32><<<1, 128>>>(); }\n"
    _, result = translate({"open.cuh": kernel, "known.cu": kernel + launch})
    said = [line for line in result.stderr.splitlines() if line.endswith("[split-barrier]")]
    assert [("open.cuh" in line, "multiple of 64" in line) for line in said] == [
        (False, False),
        (True, True),
    ]


CERTAIN = {
    "split-barrier": "if (threadIdx.x < 32) __syncthreads(); else { __syncthreads(); ++*data; }",
    "split-shuffle": "*data = threadIdx.x & 1 ? __any_sync(~0u, 1) : __any_sync(~0u, 0);",
    "spin-wait": "__shared__ volatile int go; if (threadIdx.x) while (!go);"
    "if (!threadIdx.x) go = 1;",
}


@pytest.mark.parametrize("name", CERTAIN)
def test_what_is_certain_is_an_error_that_can_be_silenced(cu2hip, name):
    def said(body, *flags, threads="64"):
        source = f"__global__ void k(int *data, int mode) {{\n{body}\n}}\n"
        source += f"void run(int *data, int any) {{ k<<<1, {threads}>>>(data, any); }}\n"
        result = cu2hip(*flags, "-", input=source)
        return result.returncode, re.findall(rf"(\w+): [^:]*\[{name}\]", result.stderr)

    assert said(CERTAIN[name]) == (1, ["error"])
    assert said(CERTAIN[name], threads="any") == (0, ["warning"])
    assert said(f"if (mode) {{ {CERTAIN[name]} }}") == (0, ["warning"])
    assert said(CERTAIN[name], f"-Wno-{name}") == (0, [])
    assert said(f"{CERTAIN[name]} // cu2hip: ignore {name}") == (0, [])


def test_a_lock_from_another_file_gets_turns(translate):
    files = {
        "lock.h": "__device__ void take(int *word);\n__device__ void give(int *word);\n",
        "lock.cu": '#include "lock.h"\n'
        "__device__ void take(int *word) { while (atomicCAS(word, 0, 1)); }\n"
        "__device__ void give(int *word) { atomicExch(word, 0); }\n",
        "use.cu": '#include "lock.h"\n'
        "__global__ void add(int *word, int *sum) { take(word); ++*sum; give(word); }\n",
    }
    output, result = translate(files, "-Werror")
    assert result.returncode == 0, result.stderr
    assert "CU2HIP_BEGIN_TURNS(1); take(word);" in (output / "use.cu").read_text()
