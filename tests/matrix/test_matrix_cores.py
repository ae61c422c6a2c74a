"""Tensor-core code reaches AMD's matrix cores, and keeps NVIDIA's layout wherever that shows."""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator

HERE = Path(__file__).parent


def test_products_are_right_on_every_target(translate, tmp_path):
    output, result = translate({"products.cu": (HERE / "products.cu").read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    source = output / "products.cu"
    assert source.read_text().count("in_amd_layout<") == 6
    program = emulator.build([source], tmp_path / "products", archs=emulator.ALL_TARGETS)
    for arch in emulator.ALL_TARGETS:
        lines = emulator.output_of(program, arch=arch).splitlines()
        counts = dict(line.split(": ") for line in lines)
        assert len(counts) == 12
        assert {name: errors for name, errors in counts.items() if errors.strip("0 ")} == {}, arch


KERNEL = """#include <mma.h>
using namespace nvcuda::wmma;
using Sums = fragment<accumulator, 16, 16, 16, float>;
#define FIRST d.x[0]
__global__ void kernel(const half *in, float *out, float gain)
{
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b[2];
    Sums c, d;
    const int lane = threadIdx.x %% 32;
    load_matrix_sync(a, in, 16);
    load_matrix_sync(b[0], in, 16);
    load_matrix_sync(c, out, 16, mem_row_major);
    mma_sync(d, a, b[0], c);
    %s
    store_matrix_sync(out, d, 16, mem_row_major);
}
"""
EACH = "for (int i = 0; i < d.num_elements; i++)"


@pytest.mark.parametrize(
    ("statement", "can_tell"),
    [
        ("", False),
        (f"{EACH} d.x[i] = gain * d.x[i] + 2 * c.x[i];", False),
        (f"{EACH} {{ d.x[i] = fmaxf(d.x[i], 0.0f); }}", False),
        ("out[lane] = d.x[0];", True),
        ("out[lane] = FIRST;", True),
        ("out[lane] = reinterpret_cast<float *>(&d)[1];", True),
        ("inspect(d);", True),
        ("auto &alias = d; out[lane] = alias.x[3];", True),
        ("for (int i = 0; i < 4; i++) d.x[i] = 0;", True),
        (f"{EACH} d.x[i] *= lane;", True),
        (f"{EACH} d.x[i] += i;", True),
        (f"{EACH} d.x[i] *= out[0];", True),
        (f"{EACH} d.x[i] = a.x[i];", True),
        (f"{EACH} gain += d.x[i];", True),
        (f"gain = lane; {EACH} d.x[i] *= gain;", True),
        (f"if (lane < 4) {EACH} d.x[i] = 0;", True),
        (f"if (lane < 4) {{ {EACH} d.x[i] = 0; }}", True),
    ],
)
def test_only_code_that_cannot_tell_gets_amds_layout(cu2hip, statement, can_tell):
    result = cu2hip("-", input=KERNEL % statement)
    assert result.stdout.count("in_amd_layout<") == (0 if can_tell else 3)
    assert bool(re.search(r"note: .*\[slower\]", result.stderr)) == can_tell


def test_a_cause_of_slowness_is_named_once(translate):
    files = {name: KERNEL % "out[lane] = d.x[0];" for name in ("a.cu", "b.cu")}
    assert translate(files)[1].stderr.count("[slower]") == 1
