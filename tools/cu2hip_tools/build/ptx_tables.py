"""Turns translator/tables/ptx/ into the arrays that translator/rules/ptx/table.h declares."""

import re
from dataclasses import dataclass
from pathlib import Path

from cu2hip_tools.build import c_text, table_files
from cu2hip_tools.build.c_text import string
from cu2hip_tools.build.embed_tables import enumerator

FOLDER = "translator/tables/ptx"
MOST_GROUPS = 32  # PTX_MOST_GROUPS


@dataclass(frozen=True)
class Group:
    kind: str
    is_optional: bool
    words: list[str]


@dataclass(frozen=True)
class Instruction:
    family: str
    opcode: str
    groups: list[Group]
    operands: list[str] | None
    function: str | None
    header: str | None
    advice: str | None


@dataclass(frozen=True)
class SpecialRegister:
    name: str
    code: str | None
    header: str | None
    advice: str | None


def cells_of(line: str, count: int) -> list[str | None]:
    cells = line.split("\t")[1:]
    if len(cells) > count:
        raise table_files.TableError(f"too many cells in the PTX row {line!r}")
    return [None if cell == "-" else cell for cell in cells + ["-"] * (count - len(cells))]


def read_group(text: str) -> Group:
    if text == "*":
        return Group("REST", True, [])
    choice = text.strip("[]")
    kind = {"~": "HINT", "<": "TYPE"}.get(choice[0], "FLAG")
    return Group(kind, choice != text, choice.strip("~<>").split("|"))


def read_instruction(family: str, line: str) -> Instruction:
    opcode, *groups = line.partition("\t")[0].split()
    operands, function, header, advice = cells_of(line, 4)
    if len(groups) > MOST_GROUPS or not (function or advice):
        raise table_files.TableError(f"cannot use the PTX row {line!r}")
    letters = None if operands == "*" else (operands or "").split()
    return Instruction(
        family, opcode, [read_group(group) for group in groups], letters, function, header, advice
    )


def read_instructions(root: Path) -> list[Instruction]:
    """An instruction's family is the last comment above it."""
    choices: dict[str, str] = {}
    instructions = []
    family = ""
    for line in (root / FOLDER / "instructions.tsv").read_text().splitlines():
        if line.startswith("#"):
            family = line.removeprefix("# ")
        elif line.startswith("$"):
            name, _, choice = line.partition(" = ")
            choices[name] = re.sub(r"\$\w+", lambda found: choices[found[0]], choice)
        elif line:
            spelt_out = re.sub(r"\$\w+", lambda found: choices[found[0]], line)
            instructions.append(read_instruction(family, spelt_out))
    return instructions


def read_special_registers(root: Path) -> list[SpecialRegister]:
    lines = (root / FOLDER / "special_registers.tsv").read_text().splitlines()
    return [
        SpecialRegister(line.partition("\t")[0], *cells_of(line, 3))
        for line in lines
        if not line.startswith("#")
    ]


def read_advice(root: Path) -> dict[str, table_files.Advice]:
    rows = table_files.rows([root / "translator/tables/advice/ptx.tsv"], 3)
    return {key: table_files.Advice(kind or "", text or "") for _, key, (kind, text) in rows}


def groups_code(groups: list[Group]) -> str:
    listed = ", ".join(
        f"{{GROUP_{group.kind}, {int(group.is_optional)}, {string(' '.join(group.words))}}}"
        for group in groups
    )
    return f"(const PtxGroup[]){{{listed}}}, {len(groups)}" if groups else "NULL, 0"


def operands_code(operands: list[str] | None) -> str:
    if operands is None:
        return "NULL, 0"
    letters = "".join(operand[0] for operand in operands)
    return f"{string(letters)}, {sum('?' not in operand for operand in operands)}"


def generate(targets: list[Path], root: Path) -> None:
    advice = read_advice(root)

    def advice_code(key: str | None) -> str:
        if key is None:
            return "NULL"
        return (
            f"&(const Advice){{{enumerator(advice[key].diagnostic)}, {string(advice[key].text)}}}"
        )

    instructions = [
        f"{string(row.opcode)}, {groups_code(row.groups)}, {operands_code(row.operands)}, "
        f"{string(row.function)}, {string(row.header)}, {advice_code(row.advice)}"
        for row in read_instructions(root)
    ]
    registers = [
        f"{string(row.name)}, {string(row.code)}, {string(row.header)}, {advice_code(row.advice)}"
        for row in read_special_registers(root)
    ]
    parts = [
        c_text.NOTICE,
        '#include "rules/ptx/table.h"',
        c_text.array("PtxRow ptx_rows", instructions),
        c_text.array("PtxSpecialRegister ptx_special_registers", registers),
    ]
    targets[0].write_text("\n".join(parts))
