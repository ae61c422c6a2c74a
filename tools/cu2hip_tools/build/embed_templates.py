"""Puts every file of templates/ into the binary, so that one file is a whole installation."""

from pathlib import Path

from cu2hip_tools.build import c_text, rtc_texts


def row(name: str, data: bytes) -> str:
    lines = "\n".join(c_text.literal(line) for line in data.splitlines(keepends=True) or [b""])
    return f"{c_text.string(name)}, {{\n{lines}, {len(data)}}}"


def generate(targets: list[Path], root: Path) -> None:
    folder = root / "templates"
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    files[rtc_texts.NAME] = rtc_texts.text(root)
    rows = [row(name, data) for name, data in sorted(files.items())]
    parts = [
        c_text.NOTICE,
        '#include "tables/templates.h"',
        c_text.array("Template templates", rows),
    ]
    targets[0].write_text("\n".join(parts))
