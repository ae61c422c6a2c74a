"""Every twin and adapter of the host APIs is declared, for ROCm 6 and 7 and host compilers."""

import re
import shutil

import pytest

from cu2hip_tools import toolchain
from cu2hip_tools.build import rtc_texts, table_files

FOLDER = toolchain.ROOT / "translator/tables"
TABLES = table_files.read_tables(toolchain.ROOT)
OURS = {"host_api", *(path.stem for path in FOLDER.glob("names/generated/*.tsv"))}
ROWS = [row for row in TABLES.names.values() if row.table in OURS and row.kind != "none"]
INCLUDES_FILE = FOLDER / "includes/host_api.tsv"
INCLUDES = [TABLES.includes[key] for _, key, _ in table_files.rows([INCLUDES_FILE], 4)]
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror"]
USERS_MACROS = "".join(f"#define {name} 64\n" for name in ("N", "WARP_SIZE", "BLOCK_SIZE", "SIZE"))

# hipRAND's device API needs a HIP compiler. The rest of these is C++ in ROCm, or in CUDA too.
HIP_ONLY = re.compile(r"<hiprand/hiprand_\w+\.h>|<rocrand/.*")
CPP_ONLY = re.compile(
    r".*(blaslt|hipfftXt|rand_engines|rand_kernel|rand_mtgp32|nvtx_ranges)\w*\.h>?"
)


@pytest.fixture(scope="module")
def support(tmp_path_factory):
    folder = tmp_path_factory.mktemp("support")
    shutil.copytree(toolchain.ROOT / "templates/cu2hip", folder / "cu2hip")
    (folder / rtc_texts.NAME).write_bytes(rtc_texts.text(toolchain.ROOT))
    return folder / "cu2hip"


@pytest.fixture(params=[6, 7], ids=["rocm6", "rocm7"])
def major(request):
    if request.param == 6:
        request.getfixturevalue("rocm6")
    return request.param


def headers():
    """What the includes become, and what the names bring along."""
    mapped = [header for row in INCLUDES for header in (row.replacements or "").split()]
    brought = [row.header.partition("?")[0] for row in ROWS if row.header]
    return list(dict.fromkeys(mapped + brought))


def including(names):
    lines = (f"#include {name}\n" if name[0] == "<" else f'#include "{name}"\n' for name in names)
    return '#include "platform.h"\n' + "".join(lines)


def mention(name):
    """A using-declaration takes a function, a type or an enumerator alike, but not a macro."""
    return f"#ifndef {name}\nusing ::{name};\n#endif\n"


def compile_for_host(command, source, support, major):
    flags = [*STRICT, f"-I{support}", "-isystem", toolchain.rocm(major) / "include"]
    toolchain.check(*command, *flags, "-", input=source)


def test_the_tables_cover_each_library():
    counts = {table: sum(row.table == table for row in ROWS) for table in OURS}
    least = {"runtime": 1000, "driver": 1200, "blas": 850, "sparse": 600, "solver": 340, "fft": 110}
    assert {table: counts[table] for table in least if counts[table] < least[table]} == {}


def test_every_name_is_declared(support, major, tmp_path):
    names = {row.replacement for row in ROWS if row.cuda[0] != "." and (major == 7 or not row.rocm)}
    unit = tmp_path / "names.hip"
    body = "".join(map(mention, sorted(names)))
    unit.write_text(f"{including(headers())}namespace declared {{\n{body}}}\n")
    flags = [*STRICT, "-Wno-deprecated-declarations", f"-I{support}"]
    toolchain.compile_hip(
        unit, f"--offload-arch={toolchain.WAVE64}", "--offload-device-only", *flags, major=major
    )


def test_our_constants_are_constant_expressions(support, major, tmp_path):
    """clang refuses a number outside its enum's range, and ROCm 6's enums are smaller."""
    text = "".join(path.read_text() for path in (support / "api").rglob("*.h"))
    pattern = r"#define (\w+)[ \\\n]+(?:\(\(hip\w+\)[1-9]|CU2HIP_PROPERTY|CU2HIP_ABSENT_FEATURE)"
    names = re.findall(pattern, text)
    assert len(names) > 100
    homes = {row.header for row in ROWS if row.replacement in names}
    checks = "".join(f'static_assert({name} != 0, "");\n' for name in names)
    compiler = [toolchain.clang(7), "-x", "c++", "-std=c++20"]
    compile_for_host(compiler, including(sorted(homes)) + checks, support, major)


def test_each_header_stands_alone_in_c(support, major):
    for header in headers():
        if not HIP_ONLY.fullmatch(header) and not CPP_ONLY.fullmatch(header):
            source = including([header])
            compile_for_host(["gcc", "-x", "c", "-std=c99"], source, support, major)


def test_the_headers_compile_with_gxx_after_users_macros(support, major):
    """ROCm's own headers come first, since some of them use such names."""
    usable = [header for header in headers() if not HIP_ONLY.fullmatch(header)]
    theirs = ["api/hipblaslt.h", "api/hiprand.h", *(each for each in usable if each[0] == "<")]
    source = including(theirs) + "#include <string>\n" + USERS_MACROS + including(usable)
    compile_for_host(["g++", "-x", "c++", "-std=c++14"], source, support, major)
