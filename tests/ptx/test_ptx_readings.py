"""PTX means what its macros say wherever its file is read."""

import re

import pytest

from cu2hip_tools import toolchain

COMBINE = """
#define DEFINE() \\
    extern "C" __device__ __attribute__((used)) int NAME() \\
    { int r; asm(OPCODE TYPE " %0, %1, %2;" : "=r"(r) : "r"(-3), "r"(8)); return r; }
DEFINE()
#undef DEFINE
"""


def including(name, **macros):
    defined = "".join(f"#define {macro} {body}\n" for macro, body in macros.items())
    return f'{defined}#include "{name}"\n' + "".join(f"#undef {macro}\n" for macro in macros)


def results(source, *flags):
    """What each function returns, as AMD's optimiser works it out."""
    flags = [*flags, f"--offload-arch={toolchain.WAVE64}", "--offload-device-only", "-O2"]
    code = toolchain.compile_hip(source, *flags, "-S", "-emit-llvm", "-o-")
    found = re.findall(r"^define .*@(\w+)\(.*\n(?:.*:\n)?  ret i32 (-?\d+)", code, re.M)
    return {name: int(value) for name, value in found}


def test_each_include_has_its_own_meaning(translate):
    by_mode = '#if MODE == 1\n#define OPCODE "add"\n#else\n#define OPCODE "sub"\n#endif\n'
    files = {
        "combine.inc": COMBINE,
        "both.inc": including("combine.inc", NAME="LEAST", OPCODE='"min"')
        + including("combine.inc", NAME="MOST", OPCODE='"max"'),
        "by_mode.inc": by_mode + '#include "combine.inc"\n#undef OPCODE\n',
        "sibling.h": "#pragma once\n"
        + including("combine.inc", NAME="product", OPCODE='"mul.lo"', TYPE='".s32"'),
        "a.cu": including("both.inc", LEAST="least", MOST="most", TYPE='".s32"')
        + including("both.inc", LEAST="unsigned_least", MOST="unsigned_most", TYPE='".u32"')
        + including("by_mode.inc", NAME="sum", MODE=1, TYPE='".s32"')
        + including("by_mode.inc", NAME="difference", MODE=2, TYPE='".s32"')
        + '#include "sibling.h"\n',
    }
    output, result = translate(files, "-Werror")
    assert result.returncode == 0, result.stderr
    assert results(output / "a.cu") == {
        "least": -3,
        "most": 8,
        "unsigned_least": 8,
        "unsigned_most": -3,
        "sum": 5,
        "difference": -11,
        "product": -24,
    }


def test_an_include_may_choose_an_arm_or_leave_a_default(translate):
    function = 'extern "C" __device__ __attribute__((used)) int NAME() {{ int r; asm({}'
    function += '".s32 %0, %1, %2;" : "=r"(r) : "r"(-3), "r"(8)); return r; }}\n'
    files = {
        "arms.inc": function.format('\n#if MODE == 1\n"min"\n#else\n"max"\n#endif\n'),
        "default.inc": '#ifndef OPCODE\n#define OPCODE "add"\n#endif\n'
        + function.format("OPCODE ")
        + "#undef OPCODE\n",
        "a.cu": including("arms.inc", NAME="least", MODE=1)
        + including("arms.inc", NAME="most", MODE=2)
        + including("default.inc", NAME="sum")
        + including("default.inc", NAME="difference", OPCODE='"sub"'),
    }
    output, result = translate(files, "-Werror")
    assert result.returncode == 0, result.stderr
    assert results(output / "a.cu") == {"least": -3, "most": 8, "sum": 5, "difference": -11}


def test_an_include_that_is_not_followed_gets_no_other_meaning(translate):
    files = {
        "step.inc": 'asm(OPCODE " %0, %0;" : "+r"(a));\n',
        "names.h": '#define STEP "step.inc"\n',
        "a.cu": '#include "names.h"\n__device__ void f(int &a) {\n'
        + including("step.inc", OPCODE='"neg.s32"')
        + '#define OPCODE "abs.s32"\n#include STEP\n}\n',
    }
    output, _ = translate(files)
    assert 'if (CU2HIP_PTX_IS(OPCODE, "neg.s32"))' in (output / "step.inc").read_text()


def test_a_list_that_makes_ptx_only_the_second_time_is_reported(translate):
    source = '#define X(name, op) int name;\n#include "list.def"\n#undef X\n'
    source += '#define X(name, op) __device__ void f(int a) { asm(op " %0, %0;" : "+r"(a)); }\n'
    source += '#include "list.def"\n'
    _, result = translate({"a.cu": source, "list.def": 'X(negate, "neg.s32")\n'})
    assert re.search(r"list.def:1:1: error: .*\[ptx-unreadable\]", result.stderr)


def test_the_flags_of_the_build_still_choose(translate):
    choice = '#ifndef UNSIGNED\n#define TYPE ".s32"\n#else\n#define TYPE ".u32"\n#endif\n'
    source = f'{choice}#define NAME least\n#define OPCODE "min"\n{COMBINE}'
    output, result = translate({"a.cu": source}, "-Werror")
    assert result.returncode == 0, result.stderr
    assert results(output / "a.cu", "-DUNSIGNED") == {"least": 8}


def test_units_give_one_header_different_constants(translate):
    header = """#pragma once
extern "C" __device__ __attribute__((used)) int narrowed()
{ int r; asm("cvt.s32.s%2 %0, %1;" : "=r"(r) : "r"(0x1ff), "n"(BITS)); return r; }
"""
    files = {name: including("h.cuh", BITS=bits) for name, bits in [("a.cu", 8), ("b.cu", 16)]}
    output, result = translate({"h.cuh": header, **files}, "-Werror")
    assert result.returncode == 0, result.stderr
    assert [results(output / name)["narrowed"] for name in files] == [-1, 0x1FF]


@pytest.mark.parametrize(
    ("second", "level", "kind"),
    [
        ({"TEXT": '"wgmma.fence.sync.aligned;"', "OUT": '"+r"(a)'}, "warning", "ptx-no-twin"),
        ({"TEXT": '"neg.s32 %0, %0;"', "OUT": '"+r"(b)'}, "error", "ptx-unreadable"),
    ],
)
def test_a_later_meaning_that_cannot_be_kept_is_reported(translate, second, level, kind):
    source = "__device__ void f(int &a, int &b) {\n"
    source += including("step.inc", TEXT='"neg.s32 %0, %0;"', OUT='"+r"(a)')
    source += including("step.inc", **second) + "}\n"
    _, result = translate({"a.cu": source, "step.inc": "asm(TEXT : OUT);\n"})
    assert re.search(rf"step.inc:1:1: {level}: .*\[{kind}\]", result.stderr)


def test_a_macro_that_is_defined_with_or_without_flags_raises_no_alarm(cu2hip):
    source = """
#if defined(__CUDA_ARCH__) && !defined(HAS_SYNC)
#define HAS_SYNC
#endif
#ifdef HAS_SYNC
#define VOTE(op, x) asm("{.reg .pred p; setp.ne.u32 p, %0, 0; vote.sync." op " %0, p, -1;}" : "+r"(x))
#else
#define VOTE(op, x) asm("{.reg .pred p; setp.ne.u32 p, %0, 0; vote." op " %0, p;}" : "+r"(x))
#endif
__global__ void k(unsigned *x) { VOTE("ballot.b32", *x); }
"""  # noqa: E501
    result = cu2hip("--check", "-Werror", "-", input=source)
    assert result.returncode == 0, result.stderr
