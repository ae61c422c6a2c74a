"""Puts every file of templates/ into the binary, so that one file is a whole installation."""

from pathlib import Path

import c_text


def row(path: Path, folder: Path) -> str:
    data = path.read_bytes()
    lines = "\n".join(c_text.literal(line) for line in data.splitlines(keepends=True) or [b""])
    return f"{c_text.string(path.relative_to(folder).as_posix())}, {{\n{lines}, {len(data)}}}"


def generate(targets: list[Path], root: Path) -> None:
    folder = root / "templates"
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    rows = [row(path, folder) for path in sorted(paths, key=Path.as_posix)]
    parts = [
        c_text.NOTICE,
        '#include "write/templates.h"',
        c_text.array("Template templates", rows),
    ]
    targets[0].write_text("\n".join(parts))
