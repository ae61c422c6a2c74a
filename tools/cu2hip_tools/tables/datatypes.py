"""Pairs CUDA's types with HIP's, declares those that must be our own, and compares members."""

import re
from functools import partial

from cu2hip_tools.tables.catalog import Catalog, Entry, Row
from cu2hip_tools.tables.headers import Member, Release, Symbol, Type
from cu2hip_tools.tables.shapes import (
    Fit,
    bare,
    declaration,
    fit,
    hip_spelling,
    leaves,
    named_types,
    our_spelling,
    translated,
)

PADDING = re.compile(r"(.*\.)?_*(reserved|pad|internal_padding)\w*(\..*)?", re.IGNORECASE)


def type_of(symbol: Symbol | None) -> Type:
    assert symbol and symbol.type, "not a type"
    return symbol.type


def twin_of(catalog: Catalog, entry: Entry) -> str | None:
    """The best candidate; a handle and the struct behind it often differ only in a suffix."""
    is_handle = bare(type_of(entry.symbol)).shape == "pointer"
    found = [
        name
        for name in catalog.candidates(entry)
        if (twin := catalog.newest.find(name)) and twin.kind == "type"
    ]
    shapes = {name: bare(type_of(catalog.newest.find(name))).shape for name in found}
    handles = [name for name in found if is_handle and shapes[name] == "pointer"]
    typedefs = [name for name in found if not catalog.newest.symbols[name].tag_only]
    return next(iter(found if entry.symbol.tag_only else handles or typedefs or found), None)


def record_of(release: Release, symbol: Symbol | None) -> Member | None:
    return release.records.get(bare(symbol.type).name) if symbol and symbol.type else None


def error_names(entry: Entry, type_name: str, values: dict[str, int]) -> str:
    """The function behind cuGetErrorName."""
    names = {value: name for name, value in values.items()}
    cases = "".join(
        f'case {entry.library.adapter_name(name)}: return "{name}";\n'
        for _, name in sorted(names.items())
    )
    head = f"static inline const char *cu2hip_driver_error_name({type_name} error)"
    return f"{head} {{\nswitch (error) {{\n{cases}}}\nreturn NULL;\n}}"


def add_own_enum(catalog: Catalog, entry: Entry) -> None:
    """An enum that keeps CUDA's numbers, with the enumerators of every release."""
    name, tag = entry.library.adapter_name(entry.name), bare(type_of(entry.symbol)).name
    values = {
        each: value
        for release in catalog.cuda
        for each, value in release.enums.get(tag, {}).items()
    }
    lines = []
    for enumerator, value in sorted(values.items(), key=lambda item: item[1]):
        ours = entry.library.adapter_name(enumerator)
        if (
            enumerator not in catalog.entries
            or catalog.exceptions.lookup("renamed", enumerator) == ""
        ):
            continue
        catalog.add_generated(catalog.entries[enumerator], ours, "")
        lines.append(f"{ours} = {value},\n")
    catalog.add_generated(entry, name, f"typedef enum {name} {{\n{''.join(lines)}}} {name};")
    if entry.name == "CUresult":
        catalog.mirrors[name] = "hipError_t"
        catalog.add_generated(entry, name, error_names(entry, name, values))


def add_typedef(catalog: Catalog, entry: Entry, text: str, rocm: str = "-") -> None:
    name = entry.library.adapter_name(entry.stem)
    catalog.add_generated(entry, name, f"typedef {text.replace('@', name)};", rocm)


def mirrored_members(
    catalog: Catalog, record: Member, cuda_types: dict[str, Type], path: str
) -> str:
    lines = []
    for member in record.members:
        inner = ".".join(filter(None, (path, member.name)))
        if member.members:
            body = mirrored_members(catalog, member, cuda_types, inner)
            lines.append(f"{'union' if member.union else 'struct'} {{\n{body}}} {member.name};\n")
        elif inner in cuda_types:
            lines.append(
                declaration(cuda_types[inner], member.name, partial(our_spelling, catalog)) + ";\n"
            )
        else:
            lines.append(declaration(member.type, member.name, hip_spelling) + ";\n")
    return "".join(lines)


def members_of_our_types(catalog: Catalog, record: Member) -> dict[str, Type]:
    ours = {name for name, row in catalog.rows.items() if row.replacement in catalog.mirrors} | {
        "CUdeviceptr"
    }
    return {path: kind for path, kind, _ in leaves(record) if ours.intersection(named_types(kind))}


def add_mirror(catalog: Catalog, entry: Entry, twin: str, changed: dict[str, Type]) -> None:
    """A struct with the layout of HIP's, in which device addresses are integers as in CUDA's."""
    name, record = (
        entry.library.adapter_name(entry.stem),
        record_of(catalog.newest, catalog.newest.find(twin)),
    )
    assert record
    keyword = "union" if record.union else "struct"
    code = (
        f"typedef {keyword} {name} {{\n{mirrored_members(catalog, record, changed, '')}}} {name};\n"
    )
    catalog.mirrors[name] = twin
    catalog.add_generated(
        entry, name, f"{code}CU2HIP_SAME_SIZE({name}, {twin});", catalog.first_rocm(twin)
    )


def add_type(catalog: Catalog, entry: Entry, twin: str) -> None:
    hip = catalog.newest.find(twin)
    record = record_of(entry.release, entry.symbol)
    changed = (
        members_of_our_types(catalog, record) if record and entry.library.key == "driver" else {}
    )
    tag = bare(type_of(hip))
    if (bare(type_of(entry.symbol)).shape, tag.shape) == ("scalar", "pointer"):
        catalog.doubt(entry.name, f"an integer, but {twin} is a pointer")
    if changed:
        add_mirror(catalog, entry, twin, changed)
    elif entry.symbol.tag_only and tag.shape in ("enum", "record"):
        catalog.add_twin(
            entry,
            twin if twin == tag.name or catalog.newest.symbols[twin].kind == "macro" else tag.name,
        )
    elif (hip and hip.tag_only) or catalog.exceptions.lookup("redeclared_types", entry.name):
        catalog.mirrors[entry.library.adapter_name(entry.stem)] = twin
        add_typedef(catalog, entry, declaration(tag, "@", hip_spelling), catalog.first_rocm(twin))
    else:
        catalog.add_twin(entry, twin)


def decide(catalog: Catalog, entry: Entry) -> None:
    written = type_of(entry.symbol)
    if catalog.exceptions.lookup("own_enums", entry.name):
        add_own_enum(catalog, entry)
    elif catalog.exceptions.lookup("copied_types", entry.stem):
        plain = Type("scalar", "unsigned int") if bare(written).shape == "enum" else written
        plain = (
            plain.parts[0]
            if plain.shape == "typedef" and plain.name.startswith(entry.stem)
            else plain
        )
        catalog.castable.add(entry.library.adapter_name(entry.stem))
        add_typedef(catalog, entry, declaration(plain, "@", partial(our_spelling, catalog)))
    elif twin := twin_of(catalog, entry):
        add_type(catalog, entry, twin)


def share_rows(catalog: Catalog, entry: Entry) -> None:
    """A typedef and what it names get one translation, whichever of them has it."""
    for meaning in entry.meanings:
        written, row = type_of(meaning), catalog.rows.get(entry.name)
        target = written.parts[0] if written.shape == "pointer" else written
        if target.name not in catalog.entries:
            continue
        if not row and target is written and target.name in catalog.rows:
            catalog.rows[entry.name] = catalog.rows[target.name]
        elif row and target.name not in catalog.rows:
            share_with_tag(catalog, row, catalog.entries[target.name], written.shape == "pointer")


def share_with_tag(catalog: Catalog, row: Row, target: Entry, through_pointer: bool) -> None:
    if row.kind == "adapter":
        if not through_pointer:
            catalog.rows[target.name] = row
        return
    hip = bare(type_of(catalog.newest.find(row.replacement)))
    hip = hip.parts[0] if through_pointer and hip.parts else hip
    if hip.shape in ("enum", "record") and hip.name in catalog.newest.symbols:
        catalog.add_twin(target, hip.name)
    elif not through_pointer:
        catalog.rows[target.name] = row


def is_secondary(entry: Entry) -> bool:
    """Tags and versioned names, which follow the plain typedef."""
    return entry.name != entry.stem or entry.name.endswith(("_st", "_enum", "_union"))


def pair_types(catalog: Catalog) -> None:
    types = [entry for entry in catalog.entries.values() if entry.symbol.kind == "type"]
    for entry in types:
        if entry.name not in catalog.rows and not is_secondary(entry):
            decide(catalog, entry)
    for entry in [*reversed(types), *types]:
        share_rows(catalog, entry)
    for entry in types:
        if (
            entry.name not in catalog.rows
            and entry.name != entry.stem
            and entry.stem in catalog.rows
        ):
            catalog.rows[entry.name] = catalog.rows[entry.stem]
    for entry in [*reversed(types), *types]:
        share_rows(catalog, entry)


def compare_members(
    catalog: Catalog, entry: Entry, rocm: Release, cuda: Member, hip: Member
) -> None:
    """Members that HIP's struct lacks get rows of their own; one of another type is a doubt."""
    theirs = {path: kind for path, kind, _ in leaves(hip)}
    for path, kind, _ in leaves(cuda):
        if PADDING.fullmatch(path):
            continue
        if path not in theirs:
            add_missing_member(catalog, entry, path, theirs)
        elif (
            kind.shape != "array"
            and fit(translated(catalog, rocm, kind), bare(theirs[path])) > Fit.CAST
        ):
            catalog.doubt(f"{entry.stem}.{path}", "the member's type differs")


def add_missing_member(catalog: Catalog, entry: Entry, path: str, theirs: dict[str, Type]) -> None:
    known = {word for each in theirs for word in each.split(".")}
    member = next((word for word in path.split(".") if word not in known), path)
    if renamed := catalog.exceptions.lookup("members", member):
        catalog.extra_rows[f".{member}"] = (
            entry.library,
            Row("none") if renamed == "-" else Row("twin", renamed),
        )
    else:
        catalog.doubt(f"{entry.stem}.{member}", "HIP's struct lacks the member")


def is_reordered(cuda: Member, hip: Member) -> bool:
    """Whether values in braces would reach other members."""
    ours, theirs = (
        [each.name for each in record.members if not PADDING.fullmatch(each.name)]
        for record in (cuda, hip)
    )
    shared = min(len(ours), len(theirs))
    return not cuda.union and ours[:shared] != theirs[:shared]


def compare_record(catalog: Catalog, entry: Entry, rocm: Release) -> None:
    replacement = catalog.rows[entry.name].replacement
    hip = record_of(rocm, rocm.find(catalog.mirrors.get(replacement, replacement)))
    for release in catalog.cuda:
        cuda = record_of(release, release.find(entry.name))
        if cuda and hip and not is_secondary(entry):
            compare_members(catalog, entry, rocm, cuda, hip)
        if cuda and hip and release is entry.release and is_reordered(cuda, hip):
            catalog.cautions[entry.name] = "reordered-members"


def compare_records(catalog: Catalog) -> None:
    for entry in catalog.entries.values():
        if entry.name in catalog.rows and entry.symbol.kind == "type":
            for rocm in catalog.rocm:
                compare_record(catalog, entry, rocm)
