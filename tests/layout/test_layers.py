"""The translator's folders include one way, and the other programs share no code with it."""

import re

from cu2hip_tools import toolchain

TRANSLATOR = toolchain.ROOT / "translator"
LAYERS = [
    "base",
    "lex",
    "tables",
    "survey",
    "unit",
    "syntax",
    "rules",
    "write",
    "ir",
    "commands/common",
    "commands/report",
    "commands/nvcc",
    "commands/rtc",
    "commands/run",
    "commands/build",
    "commands/cu2hip",
    "commands/hipify",
    "commands/main.c",
]


def includes_under(folder):
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".c", ".h", ".re"):
            for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
                yield path.relative_to(folder).as_posix(), name


def rank(name):
    ranks = [index for index, layer in enumerate(LAYERS) if f"{name}/".startswith(f"{layer}/")]
    assert ranks, f"{name} is in no layer"
    return ranks[0]


def test_a_folder_includes_only_those_above_it():
    inner = [pair for pair in includes_under(TRANSLATOR) if (TRANSLATOR / pair[1]).exists()]
    assert inner
    assert [(includer, name) for includer, name in inner if rank(name) > rank(includer)] == []


def test_includes_name_their_layer():
    assert [pair for pair in includes_under(TRANSLATOR) if pair[1].startswith(".")] == []


def test_the_runtime_includes_nothing_of_the_translator():
    runtime = toolchain.ROOT / "runtime"
    assert [pair for pair in includes_under(runtime) if (TRANSLATOR / pair[1]).exists()] == []
