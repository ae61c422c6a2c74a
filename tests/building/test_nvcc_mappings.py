"""cu2hip-nvcc reads users' mappings from CU2HIP_MAP."""

PROJECT = {
    "src/a.cu": '#include "on_cuda.h"\nint lanes() { return cudaLanes(); }\n',
    "src/on_cuda.h": "#error This is for NVIDIA.\n",
    "src/on_hip.h": "inline int hipLanes() { return 64; }\n",
    "map": "header on_cuda.h on_hip.h\nname cudaLanes hipLanes\n",
}


def test_a_wrapper_is_replaced_by_its_twin(builds, files, tmp_path):
    files(PROJECT)
    builds("-c", "-MMD", "src/a.cu", CU2HIP_MAP="map")
    assert b"hipLanes" in (tmp_path / "a.o").read_bytes()
    assert "src/on_hip.h" in (tmp_path / "a.d").read_text()


def test_a_bad_line_stops_the_build(drop_in, files):
    files(PROJECT | {"map": "\nname alone\n"})
    result = drop_in("-c", "src/a.cu", "--cu2hip-map=map")
    assert result.returncode == 2 and "map:2: expected" in result.stderr


def test_the_mappings_are_part_of_what_ccache_compares(builds, files):
    files(PROJECT)
    before = builds("--cu2hip-identity", CU2HIP_MAP="map")
    files({"map": "name cudaLanes otherLanes\n"})
    assert builds("--cu2hip-identity", CU2HIP_MAP="map") != before


def test_a_mapped_header_stays_in_its_place_with_all_that_it_includes(builds, files):
    source = """namespace inner {
#include <old/outer.h>
}
static_assert(inner::seven == 7, "");
"""
    files({"a.cu": source, "map": "header old/outer.h lib/outer.h\n"})
    files({"vendor/lib/outer.h": '#pragma once\n#include "detail.h"\n'})
    detail = "#ifdef __CUDACC__\n#error translated\n#endif\nconstexpr int seven = 7;\n"
    files({"vendor/lib/detail.h": detail})
    builds("-Ivendor", "-cubin", "a.cu", CU2HIP_MAP="map")
