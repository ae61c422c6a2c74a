"""Tensor-core code reaches AMD's matrix cores, and keeps NVIDIA's layout wherever that shows."""

import re
from pathlib import Path

import pytest

from cu2hip_tools import emulator, toolchain

HERE = Path(__file__).parent


def test_products_are_right_on_every_target(translate, tmp_path):
    output, result = translate({"products.cu": (HERE / "products.cu").read_text()}, "-Werror")
    assert result.returncode == 0, result.stderr
    source = output / "products.cu"
    assert source.read_text().count("in_amd_layout<") == 9
    program = emulator.build([source], tmp_path / "products", archs=emulator.ALL_TARGETS)
    for arch in emulator.ALL_TARGETS:
        lines = emulator.output_of(program, arch=arch).splitlines()
        counts = dict(line.split(": ") for line in lines)
        assert len(counts) == 14
        assert {name: errors for name, errors in counts.items() if errors.strip("0 ")} == {}, arch


def test_each_shape_and_type_gives_what_nvidia_gave(translate, tmp_path):
    files = {"shapes.cu": (HERE / "shapes.cu").read_text()}
    output, result = translate(files, "-Werror", "--cuda-arch=sm_90")
    assert result.returncode == 0, result.stderr
    sources = [output / "shapes.cu"]
    program = emulator.build(sources, tmp_path / "shapes", archs=emulator.ALL_TARGETS)
    recorded = (HERE / "shapes.expected").read_text()
    for arch in emulator.ALL_TARGETS:
        assert emulator.output_of(program, arch=arch) == recorded, arch


CROWDED = """__global__ void kernel(const unsigned *in, float *out)
{
    float d[4] = {};
#pragma unroll
    for (int step = 0; step < 16; step++) {
        const unsigned *a = in + step % 8 * 128 + threadIdx.x;
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%8}, {%0,%1,%2,%3};"
            : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
            : "r"(a[0]), "r"(a[32]), "r"(a[64]), "r"(a[96]), "r"(in[step / 8 + threadIdx.x]));
    }
    out[threadIdx.x] = d[0] + d[1] + d[2] + d[3];
}
"""


def test_products_share_their_operands_moves_even_in_few_registers(translate):
    text = CROWDED.replace("void", "void __attribute__((amdgpu_num_vgpr(16)))")
    output, _ = translate({"crowded.cu": text})
    flags = ["--offload-arch=gfx942", "--offload-device-only", "-O3", "-S", "-o", "-"]
    kernel = toolchain.compile_hip(output / "crowded.cu", *flags).partition("@_Z6kernel")[2]
    kernel = kernel.partition(".Lfunc_end")[0]
    assert kernel.count("v_mfma") == 32
    assert kernel.count("ds_bpermute") <= 8 * 4 + 2 * 2 + 16 * 4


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


ATOMS = """template <class Atom> struct Traits;
struct Halves { __device__ static void add(float *d, unsigned a) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
        "{%0,%1,%2,%3}, {%4,%4}, {%4}, {%0,%1,%2,%3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(a)); } };
struct Bits { __device__ static void add(int *d, unsigned a) {
    asm("mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.xor.popc {%0,%1}, {%2}, {%2}, {%0,%1};"
        : "+r"(d[0]), "+r"(d[1]) : "r"(a)); } };
template <> struct Traits<Halves> { using Atom = Halves; };
template <> struct Traits<Bits> { using Atom = Bits; };
"""
LIBRARY = """#include "atoms.cuh"
__device__ inline void of_halves(float *d) { Traits<Halves>::Atom::add(d, 1); }
__device__ inline void of_bits(int *d) { Traits<Bits>::Atom::add(d, 1); }
"""


@pytest.mark.parametrize(
    ("call", "noted"), [("", []), ("of_halves(d);", ["f16"]), ("of_bits((int *)d);", ["b1"])]
)
def test_only_code_that_is_used_is_called_slower(translate, call, noted):
    unit = f'#include "library.cuh"\n__global__ void kernel(float *d) {{ {call} }}\n'
    _, result = translate({"atoms.cuh": ATOMS, "library.cuh": LIBRARY, "unit.cu": unit})
    assert re.findall(r"note: .*\.(f16|b1)\..*\[slower\]", result.stderr) == noted
