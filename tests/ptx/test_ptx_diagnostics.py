"""What cu2hip says of asm statements, and which of them it leaves alone."""

import re

import pytest

from cu2hip_tools import toolchain


def kernel(*lines):
    return "__global__ void kernel(unsigned *x)\n{\n" + "\n".join(lines) + "\n}\n"


def findings(result):
    """Each as (line, severity, message, id)."""
    found = re.findall(r"^[^:\n]*:(\d+):\d+: (\w+): (.*) \[([\w-]+)\]$", result.stderr, re.M)
    return [(int(line), *rest) for line, *rest in found]


def without_comments(text):
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("wgmma.fence.sync.aligned;", "wgmma.fence.sync.aligned"),
        ("cp.async.bulk.commit_group;", "cp.async.bulk.commit_group"),
        ("barrier.cluster.arrive;", "barrier.cluster.arrive"),
        ("mov.u32 %0, %%cluster_ctarank;", "%cluster_ctarank"),
        ("bar.arrive 1, 64;", "bar.arrive"),
        ("bar.sync 1, %0;", "bar.sync"),
        ("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 16;", "mbarrier.arrive.expect_tx"),
        ("add.u32 %0, %0, 1; tex.1d.v4.s32.s32 {%0, _, _, _}, [%0, {%0}];", "tex.1d"),
    ],
)
def test_an_instruction_that_amd_lacks_is_named(cu2hip, text, named):
    result = cu2hip("-", input=kernel(f'asm volatile("{text}" : "+r"(*x));'))
    [(line, severity, message, kind)] = findings(result)
    assert (result.returncode, line, severity, kind) == (1, 3, "error", "ptx-no-twin")
    assert f"'{named}" in message


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ('asm("add.u32 %0, %0;" : "+r"(*x));', "ptx-unknown"),
        ('asm("add.u32 %0, %0, 1 +;" : "+r"(*x));', "ptx-unreadable"),
        ('asm("add.u32 %0, %0, 1;" : "+m"(*x));', "ptx-unreadable"),
        ('asm(FROM_A_MISSING_HEADER : "+r"(*x));', "ptx-unreadable"),
        ('asm("ld.global.L2::%1B.u32 %0, [%0];" : "+r"(*x) : "n"(sizeof *x));', "ptx-unreadable"),
        ('asm("bra ELSEWHERE;");', "ptx-outside-name"),
        ('asm("{ .reg .u32 t; } mov.u32 %0, t;" : "=r"(*x));', "ptx-outside-name"),
        ('[] { asm("exit;"); }();', "ptx-exit"),
    ],
)
def test_what_cannot_be_translated_is_an_error_at_its_line(cu2hip, statement, kind):
    result = cu2hip("-", input=kernel(statement))
    assert [(line, found) for line, _, _, found in findings(result)] == [(3, kind)]
    assert result.returncode == 1


def test_a_macro_is_judged_where_it_is_used(cu2hip):
    source = '#define ARRIVE asm("bar.arrive 1, 64;")\n#define OP(name) asm(#name ".aligned;")\n'
    assert findings(cu2hip("-", input=source)) == []
    result = cu2hip("-", input=source + kernel("ARRIVE;", "OP(wgmma.fence.sync);"))
    assert [(line, kind) for line, _, _, kind in findings(result)] == [
        (5, "ptx-no-twin"),
        (6, "ptx-no-twin"),
    ]


HOPPER_ONLY = kernel(
    "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900",
    'asm volatile("mapa.u64 %0, %0, %1;" : "+l"(x) : "h"(short(1)));',
    "#endif",
    "#ifndef __HIP_PLATFORM_AMD__",
    'asm volatile("bar.arrive 1, 64;");',
    "#endif",
)


def test_a_dead_branch_raises_no_alarm_and_still_compiles(translate):
    output, result = translate({"a.cu": HOPPER_ONLY})
    assert findings(result) == []
    toolchain.compile_hip(output / "a.cu", f"--offload-arch={toolchain.WAVE64}", "-fsyntax-only")


def test_the_same_branch_stops_the_build_where_it_is_live(translate, tmp_path):
    output, result = translate({"a.cu": HOPPER_ONLY}, "--cuda-arch=sm_90")
    assert [(line, kind) for line, _, _, kind in findings(result)] == [(4, "ptx-no-twin")]
    flags = [f"--offload-arch={toolchain.WAVE64}", "--offload-device-only", "-S"]
    with pytest.raises(RuntimeError, match="this PTX has no translation"):
        toolchain.compile_hip(output / "a.cu", *flags, "-o", tmp_path / "a.s")


def test_host_compilers_still_read_a_shared_header(translate):
    header = r"""
#define LANE(x) asm("mov.u32 %0, %%laneid;" : "=r"(x))
#ifdef __cplusplus
#include <cuda_runtime.h>
__device__ inline unsigned lane(unsigned x)
{
    asm(".reg .u32 t; brev.b32 t, %0;" :: "r"(x));
    LANE(x);
    return x;
}
#endif
"""
    include = '#include "lane.h"\n'
    device = include + kernel("*x = lane(1);")
    output, _ = translate({"lane.h": header, "a.c": include, "b.cpp": include, "c.cu": device})
    for compiler, name in (("gcc", "a.c"), ("g++", "b.cpp")):
        toolchain.check(compiler, "-fsyntax-only", f"-I{toolchain.rocm()}/include", output / name)
    flags = [f"--offload-arch={toolchain.WAVE64}", "--offload-device-only", "-O1", "-S", "-o-"]
    assert "v_mbcnt" in toolchain.compile_hip(output / "c.cu", *flags)


def test_other_assembly_stays(cu2hip):
    source = r"""
#define EXCHANGE(size, x, y) __asm__ volatile("xchg" size " %0, %1;" : "+r"(x), "+m"(y))
#define KEEP(x) asm volatile("" : "+r"(x))
int renamed() __asm__("other_name");
long host(long a, long b)
{
    register long r asm("r12") = a;
    asm("mov %1, %0; add %2, %0; ret;" : "=r"(r) : "r"(a), "r"(b));
    asm("vadd.f32 q0, q1, q2; add.w r0, r1; fence.i;");
    asm("" : "+d"(b), "+m"(r));
    EXCHANGE("q", a, b);
    KEEP(a);
    return r;
}
__device__ void device(int &x)
{
    asm volatile("" ::: "memory");
    asm volatile("s_waitcnt vmcnt(0)\n\tv_mov_b32 %0, 0" : "=v"(x));
    asm volatile("" : "+v"(x));
}
"""
    result = cu2hip("-", input=source)
    assert findings(result) == []
    assert re.sub(r"#include .*\n", "", result.stdout) == source


def test_an_empty_statement_in_device_code_loses_its_constraints(cu2hip):
    source = '#define DEVICE __device__\n#define KEEP(x) asm volatile("" : "+r"(x))\n'
    result = cu2hip("-", input=source + "DEVICE void keep(int &a) { KEEP(a); }\n")
    assert "ptx_0 = a" in without_comments(result.stdout).partition("void keep")[2]


def test_only_the_macros_that_make_ptx_are_expanded(cu2hip):
    source = "#ifndef STEP\n#define STEP 3\n#endif\n"
    source += '#define APPLY(op, x, y) asm(op " %0, %0, %1;" : "+r"(x) : "r"(y))\n'
    result = cu2hip("-", input=source + kernel('APPLY("add.u32", *x, STEP);'))
    assert findings(result) == []
    assert "cu2hip::ptx_add<unsigned>(*x, STEP)" in result.stdout


@pytest.mark.parametrize(
    ("flagged", "flags", "kinds", "code"),
    [
        ("ld.global.L2::128B.u32", [], [], "ptx_ld<unsigned>"),
        ("ld.global.u8", [], [], "ptx_ld<unsigned char>"),
        ("ld.global.u8", ["-DNARROW"], [], "ptx_ld<unsigned char>"),
    ],
)
def test_an_open_condition_warns_only_if_it_matters(cu2hip, flagged, flags, kinds, code):
    lines = ["asm(", "#ifdef NARROW", f'"{flagged}"', "#else", '"ld.global.u32"', "#endif"]
    result = cu2hip("-", *flags, input=kernel(*lines, '" %0, [%1];" : "=r"(*x) : "l"(x));'))
    assert [kind for *_, kind in findings(result)] == kinds
    assert code in result.stdout


def test_an_open_condition_without_an_else_gets_a_warning(cu2hip):
    lines = ['asm("add"', "#ifdef SATURATE", '".sat"', "#endif"]
    result = cu2hip("-", input=kernel(*lines, '".s32 %0, %0, 1;" : "+r"(*x));'))
    assert [kind for *_, kind in findings(result)] == ["ptx-open-macro"]


def test_a_matrix_product_gets_a_note(cu2hip):
    text = "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%0}, {%1}, {%0, %1};"
    result = cu2hip("-", input=kernel(f'asm("{text}" : "+r"(x[0]), "+r"(x[1]));'))
    [(_, severity, message, kind)] = findings(result)
    assert (result.returncode, severity, kind) == (0, "note", "slower")
    assert "slower" in message and "matrix cores" in result.stderr
