"""Puts the headers that run-time compilation needs into libcu2hip: see compile/prelude.h.

Under hipRTC a source is not translated. It gets the translator's own support headers instead, and
a macro for each name that the translator would replace.
"""

import hashlib
import os
import re
from pathlib import Path

from cu2hip_tools.build import c_text, rtc_texts, table_files

PRELUDE = "runtime/compile/prelude.cuh"
SUPPORT = "templates/cu2hip"
NAME_TABLES = "translator/tables/names"

# Headers that we make for hipRTC, and the tables whose names each gives.
ADAPTER_HEADERS = {
    "cu2hip_adapters.h": ["warp", "intrinsics", "math", "textures"],
    "cu2hip_small_floats.h": ["small_floats"],
}
SMALL_FLOAT_HEADERS = ["cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h"]
# These rest on ROCm headers that hipRTC does not have.
NOT_FOR_HIPRTC = ["complex_math.h"]

# What the prelude or the compiler itself declares. The host's copies are absent or would clash.
ALREADY_DECLARED = [
    *(f"{name}.h" for name in ("assert", "float", "limits", "math", "stddef", "stdint", "stdio")),
    *("cassert", "cfloat", "climits", "cmath", "cstddef", "cstdint", "cstdio"),
    *("cuda.h", "cuda_runtime.h", "device_launch_parameters.h"),
]
ALREADY_DECLARED_BY_HIPRTC = [
    "math_constants.h",
    *(f"hip/hip_{name}.h" for name in ("fp16", "runtime", "runtime_api", "vector_types")),
]
BLANK = "\n"  # hipRTC refuses an empty header


def inputs(root: Path) -> list[Path]:
    tables = (root / NAME_TABLES).glob("*.tsv")
    return sorted(
        [
            root / PRELUDE,
            Path(__file__),
            *tables,
            *(root / SUPPORT).rglob("*.h"),
            root / rtc_texts.FLAGS,
        ]
    )


def adapters(root: Path, tables: list[str]) -> str:
    rows = table_files.read_names(root / NAME_TABLES / f"{table}.tsv" for table in tables)
    includes, macros = {}, []
    for row in rows.values():
        header = (row.header or "").partition("?")[0]
        if not row.replacement or not row.cuda.isidentifier() or header in NOT_FOR_HIPRTC:
            continue
        if header.endswith(".h"):
            includes[header] = f'#include "cu2hip/{header}"\n'
        if row.replacement != row.cuda:
            macros.append(f"#undef {row.cuda}\n#define {row.cuda} {row.replacement}\n")
    return "".join(["#pragma once\n", *includes.values(), *macros])


def add_what_it_includes(root: Path, name: str, headers: dict[str, str]) -> None:
    for included in re.findall(r'^#include "(.+)"', headers[name], re.MULTILINE):
        path = os.path.normpath(os.path.join(os.path.dirname(name), included))
        if path not in headers:
            headers[path] = (root / SUPPORT).parent.joinpath(path).read_text()
            add_what_it_includes(root, path, headers)


def header_list(name: str, headers: dict[str, str]) -> str:
    rows = (f"    {{{c_text.string(key)}, {c_text.string(headers[key])}}},\n" for key in headers)
    return f"const cu2hip_header {name}[] = {{\n{''.join(rows)}    {{NULL, NULL}},\n}};\n"


def generate(target: Path, root: Path) -> None:
    nvrtc = {"cu2hip_prelude.h": (root / PRELUDE).read_text()}
    nvrtc |= dict.fromkeys(ALREADY_DECLARED, BLANK)
    hiprtc = nvrtc | dict.fromkeys(ALREADY_DECLARED_BY_HIPRTC, BLANK)
    hiprtc |= dict.fromkeys(SMALL_FLOAT_HEADERS, '#include "cu2hip_small_floats.h"\n')
    hiprtc |= {name: adapters(root, tables) for name, tables in ADAPTER_HEADERS.items()}
    for name in list(hiprtc):
        add_what_it_includes(root, name, hiprtc)

    lists = header_list("nvrtc_headers", nvrtc) + header_list("hiprtc_headers", hiprtc)
    lists += f"const char *const nvcc_like_flags[] = {{{rtc_texts.flags(root)}, NULL}};\n"
    digest = hashlib.sha256(lists.encode()).hexdigest()
    target.write_text(
        f'{c_text.NOTICE}\n#include "compile/prelude.h"\n\n{lists}'
        f'const char prelude_digest[] = "{digest}";\n'
    )
