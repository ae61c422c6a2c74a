"""Lists the functions that HSA's headers declare, for emulator/hsa/lacking.c."""

import re
from pathlib import Path

HEADERS = ["hsa.h", "hsa_ext_amd.h", "hsa_ext_image.h"]
NOT_DECLARATIONS = re.compile(r"/\*.*?\*/|//[^\n]*|static inline[^{]*", re.DOTALL)
FUNCTION = re.compile(r"\b(hsa_\w+)(?<!_t)\s*\(")


def inputs(include: Path) -> list[Path]:
    return [include / "hsa" / name for name in HEADERS]


def generate(target: Path, include: Path) -> None:
    text = "".join(NOT_DECLARATIONS.sub("", header.read_text()) for header in inputs(include))
    target.write_text("".join(f"LACKING({name})\n" for name in sorted(set(FUNCTION.findall(text)))))
