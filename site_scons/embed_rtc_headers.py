"""Puts the headers that run-time compilation needs into libcu2hip: see compile/prelude.h."""

import hashlib
from pathlib import Path

import c_text
import table_files

PRELUDE = "runtime/compile/prelude.cuh"
WARP_TABLE = "translator/tables/names/warp.tsv"
SUPPORT_HEADERS = ["config.h", "lanes.h", "warp.h"]
SOURCES = [PRELUDE, WARP_TABLE, *(f"templates/cu2hip/{name}" for name in SUPPORT_HEADERS)]

# What the prelude or the compiler itself declares. The host's copies are absent or would clash.
ALREADY_DECLARED = [
    *(f"{name}.h" for name in ("assert", "float", "limits", "math", "stddef", "stdint", "stdio")),
    *("cassert", "cfloat", "climits", "cmath", "cstddef", "cstdint", "cstdio"),
    *("cuda.h", "cuda_runtime.h", "device_launch_parameters.h"),
]
ALREADY_DECLARED_BY_HIPRTC = ["cuda_fp16.h", "hip/hip_fp16.h", "hip/hip_runtime.h"]
BLANK = "\n"  # hipRTC refuses an empty header


def adapters(root: Path) -> str:
    """Gives CUDA's names the replacements that the translator would write."""
    rows = table_files.read_names([root / WARP_TABLE]).values()
    lines = ['#include "cu2hip/warp.h"']
    for row in rows:
        if row.kind == "adapter" and row.header in SUPPORT_HEADERS:
            lines += [f"#undef {row.cuda}", f"#define {row.cuda} {row.replacement}"]
    return "\n".join(lines) + "\n"


def header_list(name: str, headers: dict[str, str]) -> str:
    rows = [
        f"    {{{c_text.string(key)}, {c_text.string(text)}}},\n" for key, text in headers.items()
    ]
    return f"const cu2hip_header {name}[] = {{\n{''.join(rows)}    {{NULL, NULL}},\n}};\n"


def generate(target: Path, root: Path) -> None:
    nvrtc = {"cu2hip_prelude.h": (root / PRELUDE).read_text()}
    nvrtc |= dict.fromkeys(ALREADY_DECLARED, BLANK)
    hiprtc = nvrtc | dict.fromkeys(ALREADY_DECLARED_BY_HIPRTC, BLANK)
    hiprtc["cu2hip_adapters.h"] = adapters(root)
    for name in SUPPORT_HEADERS:
        hiprtc[f"cu2hip/{name}"] = (root / "templates/cu2hip" / name).read_text()

    lists = header_list("nvrtc_headers", nvrtc) + header_list("hiprtc_headers", hiprtc)
    digest = hashlib.sha256(lists.encode()).hexdigest()
    target.write_text(
        f'{c_text.NOTICE}\n#include "compile/prelude.h"\n\n{lists}'
        f'const char prelude_digest[] = "{digest}";\n'
    )
