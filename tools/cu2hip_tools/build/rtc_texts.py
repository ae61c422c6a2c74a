"""Makes api/rtc_texts.h: the headers that api/rtc.h gives hipRTC, as C strings."""

from pathlib import Path

from cu2hip_tools.build import c_text, table_files

NAME = "cu2hip/api/rtc_texts.h"
FLAGS = "templates/cu2hip/flags"
WARP_HEADERS = ("lanes.h", "warp.h")

# hipRTC has these built in, and cannot read NVIDIA's.
BUILT_IN = """
    cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp16.h builtin_types.h device_functions.h
    device_launch_parameters.h vector_functions.h vector_types.h
""".split()


def flags(root: Path) -> str:
    """The flags with which clang reads code as nvcc does, as the items of a C array."""
    return ", ".join(map(c_text.string, (root / FLAGS).read_text().split()))


def warp_names(root: Path) -> str:
    """What the translator does to warp functions by renaming, as macros."""
    rows = table_files.read_names(root.glob("translator/tables/names/*.tsv")).values()
    lines = [f'#include "cu2hip_{header}"\n' for header in WARP_HEADERS]
    lines += [
        f"#define {row.cuda} {row.replacement}\n" for row in rows if row.header in WARP_HEADERS
    ]
    return "".join(lines)


def text(root: Path) -> bytes:
    support = root / "templates/cu2hip"
    headers = {
        "cu2hip_prelude.h": (support / "api/rtc_prelude.h").read_text(),
        "cu2hip_warp_names.h": warp_names(root),
    }
    for header in WARP_HEADERS:  # under names that the program's own headers will not have
        source = (support / header).read_text()
        headers[f"cu2hip_{header}"] = source.replace('"lanes.h"', '"cu2hip_lanes.h"')
    aligned = (support / "aligned_vectors.h").read_text().replace('#include "platform.h"', "")
    late = (support / "vectors_late.h").read_text()
    headers["cu2hip_vectors.h"] = late.replace('#include "aligned_vectors.h"', aligned)
    headers |= dict.fromkeys(BUILT_IN, "\n")
    rows = [
        ",\n".join([c_text.string(name), "\n".join(map(c_text.string, source.splitlines(True)))])
        for name, source in headers.items()
    ]
    body = "".join(f"{{{row}}},\n" for row in rows).replace("\\012", "\\n")
    table = (
        f"static const struct {{ const char *name, *text; }} cu2hip_rtc_headers[] = {{\n{body}}};"
    )
    table += f"\n#define CU2HIP_RTC_FLAGS {flags(root)}"
    guard = "CU2HIP_API_RTC_TEXTS_H"
    return f"{c_text.NOTICE}\n#ifndef {guard}\n#define {guard}\n{table}\n#endif\n".encode()
