"""What translated PTX costs once it is compiled."""

import re

from cu2hip_tools import toolchain

WRAPPERS = r"""
#define WRAPPER(name, instruction)                                             \
    __device__ inline unsigned name(unsigned a, unsigned b)                    \
    {                                                                          \
        asm volatile(instruction " %0, %0, %1;" : "+r"(a) : "r"(b));           \
        return a;                                                              \
    }
WRAPPER(first, "add.cc.u32")
WRAPPER(next, "addc.cc.u32")

__global__ void add(unsigned *x)
{
    x += 8 * threadIdx.x;
    x[0] = first(x[0], x[4]);
    for (int limb = 1; limb < 4; limb++)
        x[limb] = next(x[limb], x[4 + limb]);
    asm("shfl.sync.bfly.b32 %0, %0, 1, 31, -1; fma.rn.f16x2 %0, %0, %0, %0;" : "+r"(x[4]));
}
"""


def test_carries_shuffles_and_halves_become_native_instructions(translate):
    output, _ = translate({"add.cu": WRAPPERS})
    flags = [f"--offload-arch={toolchain.WAVE64}", "--offload-device-only", "-O2", "-S", "-o-"]
    assembly = toolchain.compile_hip(output / "add.cu", *flags)
    assert ".group_segment_fixed_size: 0\n" in assembly
    assert len(re.findall(r"\bv_addc_co_u32", assembly)) >= 3
    assert "quad_perm" in assembly
    assert "v_pk_fma_f16" in assembly
    assert "\tds_" not in assembly
