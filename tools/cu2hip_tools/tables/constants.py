"""Pairs enumerators and macros, and finds the enums whose numbers differ."""

import os
from itertools import chain

from cu2hip_tools.tables.catalog import Catalog, Entry, loose
from cu2hip_tools.tables.datatypes import type_of
from cu2hip_tools.tables.shapes import bare, our_spelling


def hip_enum(catalog: Catalog, entry: Entry) -> dict[str, int]:
    """The enumerators of the twin of an enumerator's enum."""
    row = catalog.rows.get(entry.symbol.type.name) if entry.symbol.type else None
    twin = (
        catalog.newest.find(catalog.mirrors.get(row.replacement, row.replacement)) if row else None
    )
    return catalog.newest.enums.get(bare(twin.type).name, {}) if twin and twin.type else {}


def tails(names: list[str]) -> dict[str, str]:
    """Each name of an enum, less the start that they all share."""
    start = len(os.path.commonprefix([loose(name) for name in names])) if len(names) > 1 else 0
    return {name: loose(name)[start:] for name in names}


def twin_within_enum(catalog: Catalog, entry: Entry) -> str | None:
    theirs = hip_enum(catalog, entry)
    if not theirs or catalog.exceptions.lookup("renamed", entry.stem) is not None:
        return None
    tail = tails(list(entry.release.enums[type_of(entry.symbol).name]))[entry.symbol.name]
    found = [name for name, their_tail in tails(list(theirs)).items() if their_tail == tail]
    return min(found, key=lambda name: catalog.first_rocm(name) != "-") if found else None


def twin_of(catalog: Catalog, entry: Entry) -> str | None:
    found = [
        name
        for name in catalog.candidates(entry)
        if (each := catalog.newest.find(name)) and each.kind in ("enumerator", "macro")
    ]
    theirs = hip_enum(catalog, entry)
    in_enum = [
        name for name in found if (each := catalog.newest.find(name)) and each.name in theirs
    ]
    twin = next(iter(in_enum), None) or twin_within_enum(catalog, entry) or next(iter(found), None)
    if twin and theirs and twin in found and twin not in in_enum:
        catalog.doubt(entry.name, f"{twin} is not of the twin of its enum")
    return twin


def free_number(catalog: Catalog, entry: Entry, theirs: dict[str, int]) -> int:
    """CUDA's number, unless it is taken in HIP's enum: `case` labels must stay distinct."""
    taken = catalog.numbers_taken.setdefault(min(theirs, default=entry.name), set(theirs.values()))
    assert entry.symbol.value is not None
    number = next(
        each
        for each in chain([entry.symbol.value], range(max(taken, default=0) + 1, 1 << 16))
        if each not in taken
    )
    taken.add(number)
    return number


def add_constant(catalog: Catalog, entry: Entry) -> None:
    """A constant that HIP lacks and does no harm, such as a status that ROCm never returns."""
    theirs = hip_enum(catalog, entry)
    name, number = entry.library.adapter_name(entry.name), free_number(catalog, entry, theirs)
    text = f"({number})" if number < 0 else str(number)
    if (
        theirs and 0 <= number < 1 << max(theirs.values()).bit_length()
    ):  # C++ allows no constant outside this range
        text = f"(({our_spelling(catalog, type_of(entry.symbol))}){number})"
    catalog.add_generated(entry, name, f"#define {name} {text}")


def runtime_equal(catalog: Catalog, entry: Entry) -> Entry | None:
    """The driver's device attributes have the numbers of the runtime's, and other names."""
    if not entry.name.startswith("CU_DEVICE_ATTRIBUTE_"):
        return None
    same = (
        name
        for name, value in entry.release.enums["cudaDeviceAttr"].items()
        if value == entry.symbol.value
    )
    return next((catalog.entries[name] for name in same if name in catalog.rows), None)


def pair_constants(catalog: Catalog) -> None:
    for entry in catalog.undecided("enumerator", "macro"):
        if twin := twin_of(catalog, entry):
            catalog.add_twin(entry, twin)
    for entry in catalog.undecided("enumerator", "macro"):
        if entry.symbol.name in catalog.rows:
            catalog.rows[entry.name] = catalog.rows[entry.symbol.name]
        elif equal := runtime_equal(catalog, entry):
            catalog.rows[entry.name] = catalog.rows[equal.name]
        elif catalog.exceptions.lookup("copied_constants", entry.name):
            add_constant(catalog, entry)


def add_error_names(catalog: Catalog) -> None:
    """The function behind cudaGetErrorName. Of two names for one of HIP's, the lower number's."""
    entries = [
        each
        for each in catalog.entries.values()
        if each.symbol.kind == "enumerator" and type_of(each.symbol).name == "cudaError"
    ]
    cases: dict[str, str] = {}
    for entry in sorted(entries, key=lambda each: each.symbol.value or 0):
        if row := catalog.rows.get(entry.name):
            twin = catalog.newest.find(row.replacement)
            cases.setdefault(str(twin.value) if twin else row.replacement, entry.name)
    body = "".join(f'case {label}: return "{name}";\n' for label, name in cases.items())
    head = "static inline const char *cu2hip_runtime_error_name(int error)"
    code = f"{head} {{\nswitch (error) {{\n{body}}}\nreturn NULL;\n}}"
    catalog.code["runtime.h"].append(("-", code))


def compare_numbers(catalog: Catalog) -> None:
    """Marks the enums whose numbers differ. A macro or a flag whose number differs is a doubt."""
    renumbered = set()
    for entry in catalog.entries.values():
        row = catalog.rows.get(entry.name)
        twin = catalog.newest.find(row.replacement) if row and row.kind == "twin" else None
        if (
            twin
            and None not in (twin.value, entry.symbol.value)
            and twin.value != entry.symbol.value
        ):
            if hip_enum(catalog, entry):
                renumbered.add(type_of(entry.symbol).name)
            else:
                catalog.doubt(entry.name, f"{entry.symbol.value} in CUDA, {twin.value} in HIP")
    for entry in catalog.entries.values():
        if (
            entry.symbol.kind == "type"
            and entry.name in catalog.rows
            and bare(type_of(entry.symbol)).name in renumbered
        ):
            catalog.cautions[entry.name] = "renumbered-enum"
