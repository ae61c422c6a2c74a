"""Compares types across the vendors, and spells them in C."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum

from cu2hip_tools.tables.catalog import Catalog
from cu2hip_tools.tables.headers import Member, Release, Type

# Integers of ours that stand for pointers of HIP's.
ADDRESSES = (
    "cu2hipDrvDeviceptr",
    "cu2hipDrvMemGenericAllocationHandle",
    "cu2hipTextureObject_t",
    "cu2hipSurfaceObject_t",
)
FLOATS = ("float", "double")
SIXTEEN_BITS = ("__half", "__nv_bfloat16", "unsigned short", "hipblasBfloat16")


# HIP declares these once for the driver and once for the runtime, with the same numbers.
EQUAL_ENUMS = (
    ("HIPaddress_mode_enum", "hipTextureAddressMode"),
    ("HIPfilter_mode_enum", "hipTextureFilterMode"),
)


class Fit(IntEnum):
    """How a value of a CUDA type reaches a parameter of a HIP type."""

    DIRECT = 0
    CAST = 1  # the same bits under another type
    NARROWED = 2
    NEVER = 3


def bare(written: Type) -> Type:
    """The type without typedefs."""
    if written.shape == "typedef":
        target = bare(written.parts[0])
        return replace(target, const=target.const or written.const)
    return replace(written, parts=tuple(map(bare, written.parts)))


def translated(catalog: Catalog, rocm: Release, written: Type) -> Type:
    """What a CUDA type is after translation. Only those that we declare stay typedefs."""
    row = catalog.rows.get(written.name) if written.shape != "array" else None
    if row and row.kind == "twin" and (twin := rocm.find(row.replacement)) and twin.type:
        return replace(bare(twin.type), const=written.const)
    if row and row.kind == "adapter":
        mirrored = rocm.find(catalog.mirrors.get(row.replacement, ""))
        inner = Type("record", row.replacement)  # fits nothing of HIP's
        if mirrored and mirrored.type:
            inner = bare(mirrored.type)
        elif row.replacement in catalog.castable:
            inner = translated(catalog, rocm, written.parts[0]) if written.parts else bare(written)
            inner = inner.parts[0] if inner.name == row.replacement else inner
        return Type("typedef", row.replacement, inner.size, written.const, (inner,))
    if written.shape == "typedef":
        target = translated(catalog, rocm, written.parts[0])
        return replace(target, const=target.const or written.const)
    return replace(written, parts=tuple(translated(catalog, rocm, part) for part in written.parts))


def is_integer(kind: Type) -> bool:
    return kind.shape == "enum" or (kind.shape == "scalar" and kind.name not in (*FLOATS, "void"))


def is_address(kind: Type) -> bool:
    return kind.shape == "typedef" and kind.name in ADDRESSES


def pointee_fit(ours: Type, theirs: Type, outermost: bool) -> Fit:
    drops_const = Fit.CAST if ours.const and not theirs.const else Fit.DIRECT
    adds_const = Fit.CAST if theirs.const and not ours.const and not outermost else Fit.DIRECT
    if ours.shape == "typedef":
        return (
            Fit.CAST
            if is_address(ours) and theirs.size == 8
            else max(Fit.CAST, pointee_fit(ours.parts[0], theirs, False))
        )
    if (ours.shape, ours.name) == (theirs.shape, theirs.name) and len(ours.parts) == len(
        theirs.parts
    ):
        inner = [
            pointee_fit(*pair, outermost=False)
            for pair in zip(ours.parts, theirs.parts, strict=True)
        ]
        return max([drops_const, adds_const, *inner])
    if (ours.name, theirs.name) in EQUAL_ENUMS:
        return Fit.CAST
    if theirs.name == "void":
        return drops_const if outermost else Fit.CAST
    same_integers = is_integer(ours) and is_integer(theirs) and ours.size == theirs.size
    if same_integers and not ours.shape == theirs.shape == "enum":
        return Fit.CAST
    same_halves = ours.name in SIXTEEN_BITS and theirs.name in SIXTEEN_BITS
    return Fit.CAST if same_halves or ours.name == "void" else Fit.NEVER


def fit(ours: Type, theirs: Type) -> Fit:
    """Takes a translated CUDA type and a bare HIP type."""
    if ours.shape == "typedef":
        return (
            Fit.CAST
            if is_address(ours) and theirs.size == 8
            else max(Fit.CAST, fit(ours.parts[0], theirs))
        )
    if ours.shape == theirs.shape and ours.shape in ("pointer", "reference"):
        return pointee_fit(ours.parts[0], theirs.parts[0], outermost=True)
    if (ours.shape, ours.name) == (theirs.shape, theirs.name):
        return Fit.DIRECT
    if (ours.name, theirs.name) in EQUAL_ENUMS:
        return Fit.CAST
    if (ours.name, theirs.name) == FLOATS:
        return Fit.DIRECT
    if not (is_integer(ours) and is_integer(theirs)) or ours.shape == theirs.shape == "enum":
        return Fit.NEVER
    if theirs.shape == "enum":
        return Fit.CAST
    return Fit.DIRECT if theirs.size >= ours.size else Fit.NARROWED


def declaration(written: Type, name: str, spell: Callable[[Type], str]) -> str:
    """Declares `name` in C. `spell` gives the text of a named type."""
    const = "const " if written.const else ""
    if written.shape == "pointer":
        inner = f"*{const}{name}"
        return declaration(
            written.parts[0], f"({inner})" if written.parts[0].shape == "function" else inner, spell
        )
    if written.shape == "reference":
        return declaration(written.parts[0], f"&{name}", spell)
    if written.shape == "array":
        return declaration(written.parts[0], f"{name}[{written.name}]", spell)
    if written.shape == "function":
        parameters = ", ".join(declaration(each, "", spell) for each in written.parts[1:])
        return declaration(written.parts[0], f"{name}({parameters or 'void'})", spell)
    return f"{const}{spell(written)} {name}".rstrip()


def hip_spelling(written: Type) -> str:
    keyword = {"enum": "enum ", "record": "struct "}.get(written.shape, "")
    return keyword + written.name


def our_spelling(catalog: Catalog, written: Type) -> str:
    """The text of a named CUDA type after translation. Raises LookupError if it has none."""
    if written.name not in catalog.entries:
        return hip_spelling(written)
    row = catalog.rows.get(written.name)
    if not row or row.kind == "none":
        raise LookupError(written.name)
    twin = catalog.newest.find(row.replacement)
    return hip_spelling(twin.type) if twin and twin.type and twin.tag_only else row.replacement


def named_types(written: Type) -> Iterator[str]:
    yield written.name
    for part in written.parts:
        yield from named_types(part)


def leaves(record: Member, path: str = "", offset: int = 0) -> Iterator[tuple[str, Type, int]]:
    """A record's members, through those defined in place: the path, the type and the offset."""
    for member in record.members:
        inner = ".".join(filter(None, (path, member.name)))
        if member.members:
            yield from leaves(member, inner, offset + member.offset)
        else:
            yield inner, member.type, offset + member.offset
