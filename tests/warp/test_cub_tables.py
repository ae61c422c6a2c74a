"""The tables of CUB and Thrust agree with our headers, AMD's and NVIDIA's."""

import fnmatch
from pathlib import Path

import pytest

from cu2hip_tools import toolchain
from cu2hip_tools.build import table_files

TABLES = table_files.read_tables(toolchain.ROOT)
SUPPORT = toolchain.ROOT / "templates/cu2hip"
# Each includes only some of those before it, so a name is checked before a later header has come.
IN_ORDER = "lane base iterators warp_reduce warp_scan block_reduce block_scan warp_all"
IN_ORDER += " block_move block_all device"
HOST_SYNTAX = [f"--offload-arch={toolchain.WAVE64}", "--offload-host-only", "-fsyntax-only"]


def uses_of_every_name(oldest_only):
    rows = [
        row
        for row in TABLES.names.values()
        if row.cuda.startswith("cub::") and row.kind != "none" and not (oldest_only and row.rocm)
    ]
    headers = [f"cub/{name}.h" for name in IN_ORDER.split()]
    assert {row.header for row in rows} == set(headers)
    for header in headers:
        yield f'#include "{SUPPORT / header}"\nnamespace check {{'
        yield from (f"using cu2hip_cub::{row.replacement};" for row in rows if row.header == header)
        yield "}"


@pytest.mark.parametrize("major", [6, 7])
def test_each_name_is_in_the_header_that_its_row_names(major, request, tmp_path):
    if major == 6:
        request.getfixturevalue("rocm6")
    source = tmp_path / "names.hip"
    source.write_text("\n".join(uses_of_every_name(oldest_only=major == 6)))
    flags = [*HOST_SYNTAX, "-Wall", "-Wextra", "-std=c++14" if major == 6 else "-std=c++20"]
    result = toolchain.run(*toolchain.hip_compiler(major), *flags, source)
    assert result.returncode == 0, result.stderr
    assert str(SUPPORT) not in result.stderr, result.stderr


def row_for(header):
    rows = [row for row in TABLES.includes.values() if fnmatch.fnmatchcase(header, row.cuda)]
    return max(rows, key=lambda row: len(row.cuda.rstrip("*")))


def test_each_public_header_of_thrust_has_a_twin_or_advice(nvcc):
    include = Path(nvcc).resolve().parent.parent / "include"
    root = include / "cccl" if (include / "cccl").exists() else include
    headers = [path.relative_to(root).as_posix() for path in root.glob("thrust/**/*.h")]
    public = [header for header in headers if "detail" not in header]
    assert len(public) > 100
    for header in public:
        row = row_for(header)
        if not row.advice:
            twin = row.replacements.replace("*", header.removeprefix(row.cuda.rstrip("*")))
            assert (toolchain.rocm() / "include" / twin.strip("<>")).exists(), header
