"""What holds for any input, tried on seeded mixtures of the project's own test sources."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest

from cu2hip_tools import toolchain

TESTS = toolchain.ROOT / "tests"
SOURCES = [
    path.read_bytes()
    for path in sorted([*TESTS.glob("golden/*.cu"), *TESTS.glob("executed/*.cu")])
    if ".expected" not in path.suffixes
]
ODDITIES = [
    *rb"""" ' /* */ // R"x( )x" \ # ## <<< >>> { } ( ) 1'0 __VA_OPT__( operator asm""".split(),
    *(b"\\\n", b"\r", b"\r\n", b"\0", b"\xff", b"\xef\xbb\xbf", b"\n#if A\n", b"\n#else\n"),
    *(b"\n#endif\n", b"\n#define ", b"\n#include ", b"\n#undef "),
]
# A longer search: FUZZ_ROUNDS=100 tools/test --quick tests/properties
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "3")))


def damaged(rng):
    """A source with words moved, lost or replaced by what lexers trip over."""
    words = re.findall(rb"\w+|\s+|.", rng.choice(SOURCES), re.DOTALL)
    for _ in range(rng.randint(1, 30)):
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 3)] = [rng.choice(rng.choice([ODDITIES, words]))]
    return b"".join(words[: rng.choice([None, rng.randrange(len(words))])])


def reshaped(rng):
    """A sound source as another editor might save it, under some condition."""
    text = rng.choice(SOURCES).replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf")
    opening = rng.choice([b"", b"#ifdef GPU\n", b"#if __CUDA_ARCH__ > 700\n", b"#if 0\n#else\n"])
    text = opening + text + (b"\n#endif" if opening else b"")
    line_end = rng.choice([b"\n", b"\r\n", b"\r"])
    return rng.choice([b"", b"\xef\xbb\xbf"]) + text.replace(b"\n", line_end)


def write_tree(folder, make, seed, count=40):
    rng = random.Random(seed)
    for number in range(count):
        path = folder / f"part{number % 4}/file{number}{rng.choice(['.cu', '.cu', '.h', '.CUH'])}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(make(rng))
    return folder


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path.relative_to(folder), path.read_bytes()) for path in files]


@pytest.fixture(scope="module")
def spell_tokens(link_with_stages):
    program = link_with_stages(Path(__file__).with_name("tokens.c"))
    return lambda data: subprocess.run(
        [program], input=data, capture_output=True, check=True
    ).stdout


@pytest.mark.parametrize("seed", SEEDS)
def test_the_tokens_spell_the_input(spell_tokens, seed):
    rng = random.Random(seed)
    for _ in range(20):
        for data in (damaged(rng), rng.randbytes(rng.randrange(400))):
            assert spell_tokens(data) == data


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["--warp=32", "--single-source", "--warp=native"])
def test_a_second_translation_changes_nothing(checked_build, tmp_path, seed, mode):
    write_tree(tmp_path / "0", reshaped, seed)
    for step in (0, 1):
        source, output = tmp_path / str(step), tmp_path / str(step + 1)
        assert toolchain.run(checked_build / "cu2hip", mode, source, "-o", output).returncode < 2
    assert contents(tmp_path / "0") != contents(tmp_path / "1")
    for once, twice in zip(contents(tmp_path / "1"), contents(tmp_path / "2"), strict=True):
        assert (once[0], once[1].splitlines()) == (twice[0], twice[1].splitlines())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_job_count_changes_nothing_even_for_damaged_source(checked_build, tmp_path, seed):
    source = write_tree(tmp_path / "cuda", damaged, seed)
    runs = [
        toolchain.run(checked_build / "cu2hip", f"-j{jobs}", source, "-o", tmp_path / str(jobs))
        for jobs in (1, 5)
    ]
    assert runs[0].returncode in (0, 1), runs[0].stderr[-3000:]
    assert runs[0].stderr == runs[1].stderr
    assert contents(tmp_path / "1") == contents(tmp_path / "5")


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_line_ends_change_nothing_else(translate, line_end):
    clean = {f"{n}.cu": text.replace(b"\r\n", b"\n") for n, text in enumerate(SOURCES)}
    expected = contents(translate(clean)[0])
    output, _ = translate({name: text.replace(b"\n", line_end) for name, text in clean.items()})
    for (name, wanted), (_, got) in zip(expected, contents(output), strict=True):
        if name.suffix == ".cu":
            assert got.split(line_end) == wanted.split(b"\n")
