"""Makes an evidence program of a list of PTX forms, tests/evidence/NAME.forms.

Each form becomes a function with an asm statement. The program sets that function beside what the
translator makes of it. A line has cells separated by tabs:

    operands   The result and the inputs, as PTX types. F is the text's first type and L its last.
               With *N, the input is N registers of small seeded numbers, and the result is a digest
               of N. `global` and `shared` give the address of the thread's own 32 bytes.
    text       <a|b> makes a form for each choice. A bare opcode gets the operands in their order.
    tolerance  As in evidence.h. Without one, the results must be equal.
"""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path

from cu2hip_tools import toolchain

# For each type: the C++ type that the inputs are drawn as, and the constraint.
KINDS = {
    **dict.fromkeys(["b8", "u8", "s8", "b16", "u16", "e4m3x2", "e5m2x2"], ("u16", "h")),
    **dict.fromkeys(["b32", "u32", "u16x2", "s16x2", "tf32", "pairs", "singles"], ("u32", "r")),
    **dict.fromkeys(["b64", "u64"], ("u64", "l")),
    **dict.fromkeys(["e4m3", "e5m2"], ("u32", "r")),
    "s16": ("s16", "h"),
    "s32": ("s32", "r"),
    "s64": ("s64", "l"),
    "f16": ("__half", "h"),
    "bf16": ("cu2hip_bfloat16", "h"),
    "f16x2": ("__half2", "r"),
    "bf16x2": ("cu2hip_bfloat162", "r"),
    "f32": ("float", "f"),
    "f64": ("double", "d"),
}
REGISTERS = {"h": "u16", "r": "u32", "l": "u64", "f": "float", "d": "double"}
ADDRESSES = {"global": '"l"(own_global())', "shared": '"r"(own_shared())'}
TRANSLATOR = toolchain.ROOT / "build/cu2hip"
CHOICE = re.compile(r"<([^<>]*\|[^<>]*)>")


@dataclass(frozen=True)
class Form:
    result: str
    inputs: list[str]
    text: str
    tolerance: str
    is_sample: bool  # Among the few that are recorded, and that the tests run.


def spell_out(pattern: str) -> list[str]:
    parts = CHOICE.split(pattern)
    choices = [part.split("|") if index % 2 else [part] for index, part in enumerate(parts)]
    return ["".join(chosen) for chosen in itertools.product(*choices)]


def forms_of_line(line: str) -> list[Form]:
    operands, pattern, *tolerance = line.split("\t")
    texts = spell_out(pattern)
    forms = []
    for text in texts:
        types = [word for word in re.findall(r"\.(\w+)", text) if word in KINDS] or [""]
        spelt = operands.replace("F", types[0]).replace("L", types[-1])
        result, *inputs = spelt.split()
        is_sample = text == texts[-1]
        if ";" not in text:
            text += " " + ", ".join(f"%{number}" for number in range(len(inputs) + 1)) + ";"
        forms.append(Form(result, inputs, text, "".join(tolerance) or "exact", is_sample))
    return forms


def read_forms(path: Path) -> list[Form]:
    lines = [line for line in path.read_text().splitlines() if line and not line.startswith("#")]
    forms = [form for line in lines for form in forms_of_line(line)]
    by_text = {form.text: form for form in forms}
    for form in forms:
        other = by_text[form.text]
        if form.is_sample and (form.result, form.inputs) != (other.result, other.inputs):
            raise ValueError(f"{path}: a record could not tell the two '{form.text}' apart")
    return forms


def parameters_of(form: Form) -> list[tuple[str, str]]:
    """The C++ types and names. A vector takes one seed."""
    return [
        ("u32" if "*" in kind else KINDS[kind][0], f"in{number}")
        for number, kind in enumerate(form.inputs)
        if kind not in ADDRESSES
    ]


def input_operands(number: int, operand: str) -> list[str]:
    if operand in ADDRESSES:
        return [ADDRESSES[operand]]
    kind, _, count = operand.partition("*")
    constraint = KINDS[kind][1]
    values = [f"small_{kind}(in{number}, {index})" for index in range(int(count or 0))]
    return [
        f'"{constraint}"(cu2hip::from_bits<{REGISTERS[constraint]}>({value}))'
        for value in values or [f"in{number}"]
    ]


def function_code(name: str, form: Form) -> str:
    kind, _, count = form.result.partition("*")
    value_type, constraint = KINDS[kind]
    outputs = [f'"={constraint}"(out[{index}])' for index in range(int(count or 1))]
    inputs = [code for item in enumerate(form.inputs) for code in input_operands(*item)]
    parameters = ", ".join(" ".join(parameter) for parameter in parameters_of(form))
    result = "digest_of(out)" if count else f"cu2hip::from_bits<{value_type}>(out[0])"
    return (
        f"static __device__ {'u64' if count else value_type} {name}({parameters})\n{{\n"
        f"    {REGISTERS[constraint]} out[{count or 1}];\n"
        f'    asm volatile("{form.text}" : {", ".join(outputs)} : {", ".join(inputs)});\n'
        f"    return {result};\n}}\n"
    )


def comparison_code(name: str, form: Form) -> str:
    parameters = parameters_of(form)
    declared = ", ".join(" ".join(parameter) for parameter in parameters)
    call = f"{name}({', '.join(parameter for _, parameter in parameters)})"
    return (
        f'COMPARE("{form.text}", {form.tolerance}, ({declared}), (real::{call}), (ours::{call}))\n'
    )


def write_program(forms: list[Form], program: Path, translator: Path = TRANSLATOR) -> Path:
    """The program needs tests/evidence and templates on its include path."""
    named = {f"form{number}": form for number, form in enumerate(forms)}
    real = "".join(function_code(*item) for item in named.items())
    translated = toolchain.check(translator, "--cuda-arch=sm_90", "-Wno-slower", "-", input=real)
    headers = re.findall(r"^#include <cu2hip/ptx.*\n", translated, re.MULTILINE)
    ours = re.sub(r"^#include .*\n", "", translated, flags=re.MULTILINE)
    program.write_text(
        f'#include "ptx_forms.h"\n{"".join(headers)}'
        f"#ifdef __NVCC__\nnamespace real {{\n{real}}}\n#endif\nnamespace ours {{\n{ours}}}\n"
        + "".join(comparison_code(*item) for item in named.items())
    )
    return program


def samples_of_record(record: str, forms: list[Form]) -> str:
    # Seeded registers differ by thread, and the tests run only one.
    wanted = {form.text for form in forms if form.is_sample and "*" not in "".join(form.inputs)}
    return "".join(line for line in record.splitlines(True) if line.partition("\t")[0] in wanted)
