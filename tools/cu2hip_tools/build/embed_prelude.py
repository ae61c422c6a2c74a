"""Puts what libclang reads before a file into the binary."""

from pathlib import Path

from cu2hip_tools.build import c_text

FILES = {"basic_prelude": "prelude.cuh", "library_prelude": "libraries.cuh"}


def definition(name: str, path: Path) -> str:
    lines = path.read_bytes().splitlines(keepends=True)
    text = "\n".join(c_text.literal(line) for line in lines)
    return f"const char {name}[] =\n{text};\n"


def generate(targets: list[Path], root: Path) -> None:
    folder = root / "translator/syntax/clang"
    definitions = "".join(definition(name, folder / file) for name, file in FILES.items())
    targets[0].write_text(f"{c_text.NOTICE}\n{definitions}")
