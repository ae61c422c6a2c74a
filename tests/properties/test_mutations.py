"""No source, however damaged, makes the translator crash, hang or run out of memory."""

import os
import random
import re
import resource

import pytest

from cu2hip_tools import toolchain

FOLDERS = ["samples", "tests/golden", "tests/executed", "tests/hazards"]
PATHS = [
    path
    for folder in FOLDERS
    for path in sorted((toolchain.ROOT / folder).rglob("*.cu*"))
    if path.suffix in (".cu", ".cuh") and ".expected" not in path.suffixes
]
TOKEN = re.compile(rb'\s*(?:"(?:[^"\\\n]|\\.)*"|\w+|<<<|>>>|::|->|##|\S)')
DIRECTIVES = [b"\n#ifdef A\n", b"\n#ifndef A\n", b"\n#if 0\n", b"\n#else\n", b"\n#endif\n"]
MUTANTS = 150
CPU_SECONDS = 30
MEMORY = 1 << 30
# A longer search: FUZZ_ROUNDS=100 tools/test --quick tests/properties
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "3")))


def mutate(rng, tokens):
    start = rng.randrange(len(tokens))
    end = start + rng.choice([1, 1, 2, 5, 30])
    part = tokens[start:end]
    brackets = [at for at, token in enumerate(tokens) if token.strip() in b"(){}[]<>;"] or [0]
    bracket = rng.choice(brackets)
    match rng.randrange(8):
        case 0:
            tokens[start:end] = [b" "]
        case 1:
            tokens[start:end] = part * rng.choice([2, 40])
        case 2:
            tokens[bracket:bracket] = part
        case 3:
            tokens[start] = rng.choice(tokens)
        case 4:
            tokens[bracket] = rng.choice([b" ", tokens[rng.choice(brackets)]])
        case 5:
            tokens.insert(bracket + 1, rng.choice(DIRECTIVES))
        case 6:
            # Two arms, of which only one has the last token: often a brace.
            arm = tokens[max(0, bracket - rng.randrange(25)) : bracket + 1]
            arms = [DIRECTIVES[1], *arm, DIRECTIVES[3], *arm[:-1], DIRECTIVES[4]]
            tokens[bracket + 1 - len(arm) : bracket + 1] = arms
        case 7:
            tokens[start:end] = [b"\n#define", tokens[start], b" ", *part, b"\n", *part]


def mutant(rng):
    tokens = TOKEN.findall(rng.choice(PATHS).read_bytes()) or [b" "]
    start = rng.randrange(max(1, len(tokens) - 1500))
    tokens = tokens[rng.choice([0, start]) :][:1500]
    for _ in range(rng.randint(1, 12)):
        mutate(rng, tokens)
    return b"".join(tokens)


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.mark.parametrize("seed", SEEDS)
def test_mutants_end_within_their_caps(tmp_path, seed):
    """The sanitizers need more address space than the cap, so this takes the plain build."""
    rng = random.Random(seed)
    for number in range(MUTANTS):
        (tmp_path / f"{number}.cu").write_bytes(mutant(rng))
    mode = ["--warp=32", "--warp=native", "--single-source"][seed % 3]
    command = [toolchain.ROOT / "build/cu2hip", "--check", "-j1", mode, tmp_path]
    result = toolchain.run(*command, preexec_fn=cap)
    assert result.returncode in (0, 1), f"{tmp_path}: {result.stderr[-2000:]}"
