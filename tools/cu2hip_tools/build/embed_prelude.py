"""Puts what libclang reads before a file into the binary."""

from pathlib import Path

from cu2hip_tools.build import c_text


def generate(targets: list[Path], root: Path) -> None:
    lines = (root / "translator/syntax/clang/prelude.cuh").read_bytes().splitlines(keepends=True)
    text = "\n".join(c_text.literal(line) for line in lines)
    targets[0].write_text(f"{c_text.NOTICE}\nconst char ask_prelude[] =\n{text};\n")
