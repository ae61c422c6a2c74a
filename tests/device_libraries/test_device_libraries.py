"""Cooperative groups, libcu++ and wmma, beyond the results that tests/executed holds."""

from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain
from cu2hip_tools.build import table_files

HERE = Path(__file__).parent
EXECUTED = HERE.parent / "executed"
# Between them, the oldest and the newest dialect; the executed cases run as C++17.
DIALECTS = {
    "groups_tiles": "c++14",
    "groups_partitions": "c++20",
    "libcu_synchronisation": "c++14",
    "libcu_values": "c++20",
    "wmma_fragments": "c++14",
}


def diagnostics(result):
    return [line for line in result.stderr.splitlines() if line.endswith("]") and ".cu:" in line]


@pytest.mark.parametrize("case", DIALECTS)
def test_every_feature_compiles_cleanly_with_rocm_6(case, translate, rocm6):
    output, _ = translate(
        {name: (EXECUTED / name).read_text() for name in (f"{case}.cu", "case.cuh")}
    )
    flags = [
        "--offload-arch=gfx90a",
        "--offload-device-only",
        "-fsyntax-only",
        f"-std={DIALECTS[case]}",
    ]
    warnings = ["-Wall", "-Wextra", "-Werror", "-Wno-unknown-pragmas"]
    toolchain.compile_hip(output / f"{case}.cu", *flags, *warnings, major=6)


def test_libcu_works_in_a_host_file(translate, tmp_path):
    output, result = translate({"host.cpp": (HERE / "on_the_host.cpp").read_text()})
    assert result.returncode == 0
    flags = ["-std=c++14", "-O1", "-Wall", "-Wextra", "-Werror", "-pthread"]
    toolchain.check("g++", *flags, output / "host.cpp", "-o", tmp_path / "host")
    assert toolchain.check(tmp_path / "host", timeout=60) == "400 300 600 0 ac\n"


def test_libcus_algorithms_agree_with_the_hosts(translate, tmp_path):
    output, _ = translate({"host.cpp": (HERE / "algorithms.cpp").read_text()})
    toolchain.check("g++", "-std=c++20", output / "host.cpp", "-o", tmp_path / "host")
    assert toolchain.check(tmp_path / "host") == "right\n"


def test_every_public_header_of_libcu_has_a_row_of_its_own(nvcc):
    include = Path(nvcc).resolve().parent.parent / "include"
    root = include / "cccl" if (include / "cccl").exists() else include
    headers = {
        path.relative_to(root).as_posix()
        for folder in ("cuda", "cuda/std", "nv")
        for path in (root / folder).iterdir()
        if path.is_file() and not path.name.startswith("_")
    }
    assert len(headers) > 30
    assert headers - table_files.read_tables(toolchain.ROOT).includes.keys() == set()


def test_names_that_cuda_includes_on_the_side_get_their_headers(translate):
    source = """#include <cooperative_groups.h>
__global__ void count(int *total) {
    cuda::atomic_ref<int, cuda::thread_scope_device> counter(*total);
    counter += cuda::std::numeric_limits<char>::digits;
    NV_IF_TARGET(NV_PROVIDES_SM_80, (counter.fetch_max(3);))
}
"""
    output, _ = translate({"count.cu": source})
    toolchain.compile_hip(
        output / "count.cu", "--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"
    )


@pytest.mark.parametrize(
    ("include", "statement", "expected"),
    [
        ("cooperative_groups.h", "cooperative_groups::this_cluster().sync();", "3:21: error"),
        (
            "cooperative_groups.h",
            "namespace cg = cooperative_groups; cg::this_multi_grid();",
            "3:40: error",
        ),
        (
            "cooperative_groups.h",
            "using namespace cooperative_groups; this_cluster();",
            "3:37: error",
        ),
        ("cuda/barrier", "cuda::device::barrier_expect_tx(*nothing, 16);", "3:15: error"),
        ("cuda/std/expected", "", "1:10: error"),
        ("cuda/std/chrono", "cuda::std::chrono::system_clock::now();", "3:20: warning"),
        ("mma.h", "nvcuda::wmma::mma_sync(sum, left, right, sum);", "3:15: note"),
        ("mma.h", "using namespace nvcuda::wmma; bmma_sync(sum, left, right, sum);", "3:31: note"),
    ],
)
def test_says_at_the_site_what_does_not_carry_over(include, statement, expected, translate):
    _, result = translate(
        {"site.cu": f"#include <{include}>\n__global__ void kernel() {{\n{statement}\n}}\n"}
    )
    (only,) = diagnostics(result)
    assert f"site.cu:{expected}" in only


def test_cub_knows_the_limits_of_bfloat16(translate):
    source = """#include <cub/util_type.cuh>
#include <cuda_bf16.h>
__global__ void limits(__nv_bfloat16 *out)
{
    out[0] = cub::FpLimits<__nv_bfloat16>::Lowest();
    out[1] = cub::Traits<__nv_bfloat16>::Max();
}
"""
    output, _ = translate({"limits.cu": source})
    toolchain.compile_hip(
        output / "limits.cu", "--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"
    )


def test_thrust_and_libcu_take_each_others_tuples(translate):
    source = """#include <cuda/iterator>
#include <cuda/std/functional>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>
struct Generic {
    template <class Both> __device__ int operator()(Both both) const
    {
        return cuda::std::get<1>(both) + cuda::std::get<0>(thrust::make_pair(1, 2));
    }
};
struct Typed {
    __device__ int operator()(const cuda::std::tuple<int, int> &both) const
    {
        return thrust::get<0>(both);
    }
};
void combine(thrust::device_vector<int> &a)
{
    auto zipped = thrust::make_zip_iterator(cuda::std::make_tuple(a.begin(), a.begin()));
    thrust::transform(zipped, zipped + 2, a.begin(), Generic());
    thrust::transform(zipped, zipped + 2, a.begin(), Typed());
    thrust::copy_if(a.begin(), a.end(), a.begin(), a.begin(), cuda::std::identity());
    thrust::copy_n(cuda::transform_iterator{cuda::counting_iterator{0}, cuda::std::negate<int>{}},
                   2, a.begin());
    thrust::max_element(a.begin(), a.end()); // Its header is left to chance.
}
"""
    output, _ = translate({"zip.cu": source})
    toolchain.compile_hip(
        output / "zip.cu", "--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"
    )


def test_idioms_become_machine_code(translate, tmp_path):
    output, result = translate({"idioms.cu": (HERE / "idioms.cu").read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    flags = ["--offload-arch=gfx942", "--offload-device-only", "-O1", "-c", "-o", tmp_path / "code"]
    toolchain.compile_hip(output / "idioms.cu", *flags)


def test_primitives_keep_their_promises_at_both_widths(translate, tmp_path):
    output, result = translate({"primitives.cu": (HERE / "primitives.cu").read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    program = emulator.build([output / "primitives.cu"], tmp_path / "program")
    for arch in emulator.BOTH_WIDTHS:
        assert emulator.output_of(program, arch=arch) == "right\n"


def test_libcu_stands_beside_std(translate):
    output, _ = translate({"beside_std.cu": (HERE / "beside_std.cu").read_text()})
    flags = ["--offload-arch=gfx90a", "--offload-device-only", "-fsyntax-only"]
    toolchain.compile_hip(output / "beside_std.cu", *flags)
