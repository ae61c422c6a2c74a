"""Turns the data files of translator/tables/ into the arrays that tables/tables.h declares."""

from pathlib import Path

from cu2hip_tools.build import c_text, table_files
from cu2hip_tools.build.c_text import string


def hash_of(name: str) -> int:
    """FNV-1a, as str_hash() in base/text.c."""
    value = 2166136261
    for byte in name.encode():
        value = (value ^ byte) * 16777619 & 0xFFFFFFFF
    return value


def enumerator(diagnostic: str) -> str:
    return "DIAG_" + diagnostic.upper().replace("-", "_")


def split_name(cuda: str) -> tuple[str, str | None]:
    """Gives the last identifier, and its qualifier: "." for a member."""
    if cuda.startswith("."):
        return cuda[1:], "."
    qualifier, _, last = cuda.rpartition("::")
    return last, qualifier or None


def hash_index(identifiers: list[str]) -> str:
    """Open addressing over the first row of each identifier; a slot holds that row plus one."""
    size = 1 << (3 * len(identifiers)).bit_length()
    slots = [0] * size
    for row, identifier in enumerate(identifiers):
        if row > 0 and identifiers[row - 1] == identifier:
            continue
        slot = hash_of(identifier) % size
        while slots[slot]:
            slot = (slot + 1) % size
        slots[slot] = row + 1
    return (
        f"const uint16_t name_slots[] = {{{','.join(map(str, slots))}}};\n"
        f"const size_t name_slots_count = {size};\n"
    )


def arrays(tables: table_files.Tables) -> list[str]:
    advice_at = {key: f"&advice_rows[{index}]" for index, key in enumerate(tables.advice)}

    def advice(key: str | None) -> str:
        return advice_at[key] if key else "NULL"

    names = sorted(tables.names.values(), key=lambda row: (split_name(row.cuda)[0], row.cuda))
    diagnostic_rows = [
        f"{string(key)}, SEVERITY_{row.severity.upper()}, {string(row.summary.strip())}, "
        f"{string(row.cure.strip())}, {string(row.example.strip())}"
        for key, row in tables.diagnostics.items()
    ]
    advice_rows = [
        f"{enumerator(row.diagnostic)}, {string(row.text)}" for row in tables.advice.values()
    ]
    name_rows = [
        f"{', '.join(map(string, split_name(row.cuda)))}, NAME_{row.kind.upper()}, "
        f"{string(row.replacement)}, {string(row.header)}, {string(row.rocm)}, "
        f"{advice(row.advice)}, {string(row.table)}"
        for row in names
    ]
    include_rows = [
        f"{string(row.cuda)}, {string(row.replacements)}, {string(row.link)}, {advice(row.advice)}"
        for row in tables.includes.values()
    ]
    return [
        c_text.array("DiagnosticRow diagnostic_rows", diagnostic_rows),
        c_text.array("Advice advice_rows", advice_rows),
        c_text.array("NameRow name_rows", name_rows),
        c_text.array("IncludeRow include_rows", include_rows),
        hash_index([split_name(row.cuda)[0] for row in names]),
    ]


def generate(targets: list[Path], root: Path) -> None:
    tables = table_files.read_tables(root)
    source, header = targets
    source.write_text("\n".join([c_text.NOTICE, '#include "tables/tables.h"', *arrays(tables)]))
    ids = "".join(f"    {enumerator(key)},\n" for key in tables.diagnostics)
    header.write_text(
        f"{c_text.NOTICE}\n#pragma once\ntypedef enum {{\n{ids}    DIAG_COUNT\n}} DiagnosticId;\n"
    )
