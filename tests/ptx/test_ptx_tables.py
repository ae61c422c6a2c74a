"""Every row of the PTX tables leads to code that AMD's compilers take."""

import itertools
import re

import pytest

from cu2hip_tools import ptx_forms, toolchain
from cu2hip_tools.build import ptx_tables

INSTRUCTIONS = [row for row in ptx_tables.read_instructions(toolchain.ROOT) if row.function]
REGISTERS = [row for row in ptx_tables.read_special_registers(toolchain.ROOT) if row.code]
OPERANDS = {
    **dict.fromkeys("daxWw", "%0"),
    **dict.fromkeys("Dv", "{%0, %0}"),
    **dict.fromkeys("msg", "[%1]"),
    "p": "%0|%0",
    "3": "32",
}
FLAGS = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Wno-unused-command-line-argument"]


def texts_of(row):
    """Between them, they have each of the row's modifiers."""
    groups = [group for group in row.groups if group.words]
    operands = ", ".join(OPERANDS[letter[0]] for letter in row.operands)
    passed = [len(group.words) for group in groups if group.kind != "HINT"]
    for turn in range(max(passed, default=1)):
        chosen = [group for group in groups if group.kind != "HINT" or not group.is_optional]
        words = [group.words[turn % len(group.words)] for group in chosen]
        yield f"{'.'.join([row.opcode, *words])} {operands};"


def kernel_of(rows, registers=()):
    """Vectors of matrices have lengths of their own, so those rows are taken from the evidence."""
    rows = [row for row in rows if row.opcode not in ("mma", "bra")]
    texts = [*itertools.chain.from_iterable(map(texts_of, rows))]
    texts += [f"mov.u32 %0, {row.name};" for row in registers]
    lines = "".join(f'    asm("{text}" : "+r"(*x) : "l"(x));\n' for text in texts)
    return f"__global__ void kernel(unsigned *x)\n{{\n{lines}}}\n"


def matrix_products():
    paths = sorted(toolchain.ROOT.glob("tests/evidence/ptx_mma*.forms"))
    samples = [form for path in paths for form in ptx_forms.read_forms(path) if form.is_sample]
    operands = ", ".join(f'"+l"(x[{number}])' for number in range(22))
    lines = "".join(f'    asm("{form.text}" : {operands});\n' for form in samples)
    return f"__global__ void products(long long *x)\n{{\n{lines}}}\n"


@pytest.mark.parametrize(("major", "standard"), [(7, "c++20"), (6, "c++14")])
def test_every_row_compiles(translate, request, major, standard):
    if major == 6:
        request.getfixturevalue("rocm6")
    source = kernel_of(INSTRUCTIONS, REGISTERS) + matrix_products()
    output, result = translate({"rows.cu": source})
    assert result.returncode == 0, result.stderr
    used = set(re.findall(r"cu2hip::(\w+)", (output / "rows.cu").read_text()))
    assert {row.function for row in INSTRUCTIONS} - used == {"goto", "return"}
    flags = [f"--offload-arch={toolchain.WAVE32}", "--offload-device-only", f"-std={standard}"]
    toolchain.compile_hip(output / "rows.cu", *FLAGS, *flags, major=major)


def test_each_header_has_what_its_rows_need(translate):
    headers = {row.header for row in INSTRUCTIONS} - {"ptx_mma.h"}
    sources = {
        header.replace(".h", ".cu"): kernel_of(
            [row for row in INSTRUCTIONS if row.header == header],
            [row for row in REGISTERS if row.header == header],
        )
        for header in headers
    }
    output, result = translate(sources)
    assert result.returncode == 0, result.stderr
    for name in sources:
        toolchain.compile_hip(output / name, *FLAGS, "--offload-host-only")


def test_the_documented_coverage_is_current():
    toolchain.check(toolchain.ROOT / "tools/ptx-coverage", "--check")
