"""Which loops are known for scans and reductions. tests/executed checks what they compute."""

import re

import pytest

from cu2hip_tools import toolchain

KERNEL = """#define LANES 32
#define PEEK v
__global__ void kernel(int *x, int width)
{
    int lane = threadIdx.x %% 32, v = x[threadIdx.x];
    %s
}
"""
UP = "for (int d = 1; d < LANES; d *= 2) { int n = __shfl_up_sync(~0u, v, d);"
SCAN = f"{UP} if (lane >= d) v += n; }}"
DOWN = "for (int d = warpSize / 2; d > 0; d >>= 1) v += __shfl_down_sync(~0u, v, d);"
STORE = "if (lane == 0) { x[0] = v; }"


@pytest.mark.parametrize(
    ("code", "step"),
    [
        (SCAN, "scan_step"),
        (f"{UP} v += lane >= d ? n : 0; }}", "scan_step"),
        (f"{DOWN} {STORE}", "first_lane_step"),
        (f"v *= 2; {DOWN} if (threadIdx.x == 0) atomicAdd(x, v);", "first_lane_step"),
        (SCAN.replace("LANES", "16"), None),
        (SCAN.replace("v, d)", "v, d, width)"), None),
        (SCAN.replace("int n", "char n"), None),
        (SCAN.replace(">=", ">"), None),
        (SCAN.replace("v += n;", "v += n; x[d] = v;"), None),
        (f"lane %= 8; {SCAN}", None),
        (f"change(lane); {SCAN}", None),
        (f"int &alias = lane; alias = 0; {SCAN}", None),
        (f"x += threadIdx.y; {SCAN}", None),
        (f"{DOWN} x[lane] = v;", None),
        (f"{DOWN} {STORE} else x[1] = v;", None),
        (f"{DOWN} if (lane == 0 || width) x[0] = v;", None),
        (f"{DOWN} x[lane] = PEEK;", None),
        (f"int *place = &v; {DOWN} x[lane] = *place;", None),
        (f"auto get = [&] {{ return v; }}; {DOWN} x[lane] = get();", None),
        (f"while (width--) {{ x[lane] = v; {DOWN} }}", None),
        (f"while (width--) {DOWN} {STORE}", None),
    ],
)
def test_only_sure_loops_get_a_counter_of_ours(cu2hip, code, step):
    result = cu2hip("-", input=KERNEL % code)
    assert re.findall(r"for \(cu2hip::(\w+) d", result.stdout) == ([step] if step else [])


def test_known_loops_stay_in_the_vector_unit(translate):
    output, _ = translate({"loops.cu": KERNEL % f"{SCAN} {DOWN} {STORE}"})
    flags = ["--offload-arch=gfx1201", "--offload-device-only", "-O3", "-Wall", "-Werror", "-S"]
    code = toolchain.compile_hip(output / "loops.cu", *flags, "-o", "-")
    assert "row_shr:8" in code and "row_shl:8" in code and "\tds_" not in code
