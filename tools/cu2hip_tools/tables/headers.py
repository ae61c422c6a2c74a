"""Reads vendors' headers with libclang into plain records: names, types, values and members."""

import ast
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from clang.cindex import Cursor, CursorKind, Index, TranslationUnit, TypeKind
from clang.cindex import Type as ClangType

TypeShape = Literal[
    "scalar", "enum", "record", "typedef", "pointer", "reference", "array", "function"
]
SymbolKind = Literal["function", "type", "enumerator", "macro"]


@dataclass(frozen=True)
class Type:
    """A type as it was written. `parts` holds its target, or its result and parameters."""

    shape: TypeShape
    name: str = ""
    size: int = 0
    const: bool = False
    parts: tuple["Type", ...] = ()


@dataclass(frozen=True)
class Signature:
    result: Type
    parameters: tuple[Type, ...]
    names: tuple[str, ...]
    required: int  # parameters without a default
    deprecated: bool


@dataclass(frozen=True)
class Member:
    name: str
    type: Type
    offset: int  # in bits, from the start of the enclosing record
    members: tuple["Member", ...] = ()  # of a record that is defined in place
    union: bool = False


@dataclass
class Symbol:
    name: str
    kind: SymbolKind
    header: str
    signatures: list[Signature] = field(default_factory=list)
    template: bool = False
    type: Type | None = None  # what a type's name stands for; an enumerator's enum
    tag_only: bool = False  # C code must write `struct` or `enum` before it
    value: int | None = None
    words: tuple[str, ...] = ()  # a macro's body


@dataclass
class Release:
    """All that one release of CUDA or ROCm declares."""

    version: str
    symbols: dict[str, Symbol] = field(default_factory=dict)
    records: dict[str, Member] = field(default_factory=dict)
    enums: dict[str, dict[str, int]] = field(default_factory=dict)

    def find(self, name: str) -> Symbol | None:
        """The symbol that a name stands for, through macros that only rename."""
        symbol = self.symbols.get(name)
        if symbol and symbol.kind == "macro" and symbol.value is None:
            targets = [word for word in symbol.words if word[0].isalpha()]
            if len(targets) == 1 and targets[0] != name and symbol.words[0] != "(":
                return self.find(targets[0]) or symbol
        return symbol


ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY)
RECORDS = (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL, CursorKind.CLASS_DECL)


def describe(written: ClangType) -> Type:
    const, size, kind = written.is_const_qualified(), written.get_size(), written.kind
    if kind == TypeKind.ELABORATED:
        return replace(describe(written.get_named_type()), const=const)
    if kind == TypeKind.TYPEDEF:
        declaration = written.get_declaration()
        return Type(
            "typedef",
            declaration.spelling,
            size,
            const,
            (describe(declaration.underlying_typedef_type),),
        )
    if kind == TypeKind.POINTER:
        return Type("pointer", "", size, const, (describe(written.get_pointee()),))
    if kind == TypeKind.LVALUEREFERENCE:
        return Type("reference", "", size, const, (describe(written.get_pointee()),))
    if kind in ARRAYS:
        return Type(
            "array",
            str(written.get_array_size()),
            size,
            False,
            (describe(written.get_array_element_type()),),
        )
    if kind == TypeKind.FUNCTIONPROTO:
        return Type(
            "function",
            parts=tuple(map(describe, [written.get_result(), *written.argument_types()])),
        )
    if kind in (TypeKind.ENUM, TypeKind.RECORD):
        return Type(
            "enum" if kind == TypeKind.ENUM else "record",
            written.get_declaration().spelling,
            size,
            const,
        )
    if written.get_canonical().kind != kind:
        return describe(written.get_canonical())
    return Type("scalar", written.spelling.removeprefix("const "), size, const)


def parameter_type(parameter: Cursor) -> Type:
    written = describe(parameter.type)
    return Type("pointer", "", 8, False, written.parts) if written.shape == "array" else written


def signature_of(function: Cursor) -> Signature:
    parameters = list(function.get_arguments())
    defaults = sum(
        any(child.kind.is_expression() for child in each.get_children()) for each in parameters
    )
    return Signature(
        result=describe(function.result_type),
        parameters=tuple(map(parameter_type, parameters)),
        names=tuple(each.spelling for each in parameters),
        required=len(parameters) - defaults,
        deprecated=function.availability.name == "DEPRECATED",
    )


def members_of(record: Cursor) -> tuple[Member, ...]:
    members = []
    for each in record.type.get_fields():
        inner = each.type.get_canonical().get_declaration()
        in_place = inner.kind in RECORDS and inner.lexical_parent == record
        name = each.spelling if each.spelling.isidentifier() else ""
        nested = members_of(inner) if in_place else ()
        members.append(
            Member(
                name,
                describe(each.type),
                each.get_field_offsetof(),
                nested,
                inner.kind == CursorKind.UNION_DECL,
            )
        )
    return tuple(members)


def number_in(words: Sequence[str]) -> int | None:
    """The value of a macro that is one integer, perhaps negated, cast or in parentheses."""
    text = re.sub(r"\( [A-Za-z][\w *]* \)", "", " ".join(words))
    try:
        value = ast.literal_eval(re.sub(r"(?<=[0-9a-fA-F])[uUlL]+\b", "", text).strip())
    except (ValueError, SyntaxError):
        return None
    return value if isinstance(value, int) else None


def declarations(parent: Cursor) -> Iterator[Cursor]:
    for cursor in parent.get_children():
        if cursor.kind in (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL):
            yield from declarations(cursor)
        elif cursor.kind != CursorKind.MACRO_INSTANTIATION:
            yield cursor


def add_function(release: Release, cursor: Cursor, header: str) -> None:
    name = cursor.spelling
    if name not in release.symbols or name in release.symbols[name].words:  # a macro for itself
        release.symbols[name] = Symbol(name, "function", header)
    symbol = release.symbols[name]
    if cursor.kind == CursorKind.FUNCTION_TEMPLATE:
        symbol.template = True
        return
    signature = signature_of(cursor)
    if all(known.parameters != signature.parameters for known in symbol.signatures):
        symbol.signatures.append(signature)


def add_tag(release: Release, cursor: Cursor, header: str) -> None:
    name, described = cursor.spelling, describe(cursor.type)
    if name.isidentifier():
        release.symbols.setdefault(
            name, Symbol(name, "type", header, type=described, tag_only=True)
        )
    if cursor.kind == CursorKind.ENUM_DECL:
        values = {
            each.spelling: each.enum_value
            for each in cursor.get_children()
            if each.kind.is_declaration()
        }
        release.enums[name] = values
        for enumerator, value in values.items():
            release.symbols[enumerator] = Symbol(
                enumerator, "enumerator", header, type=described, value=value
            )
    elif cursor.is_definition():
        release.records[name] = Member(
            name, described, 0, members_of(cursor), cursor.kind == CursorKind.UNION_DECL
        )


def add(release: Release, cursor: Cursor, header: str) -> None:
    name = cursor.spelling
    if cursor.kind in (CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE):
        add_function(release, cursor, header)
    elif cursor.kind in (*RECORDS, CursorKind.ENUM_DECL):
        add_tag(release, cursor, header)
    elif cursor.kind in (CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL):
        release.symbols[name] = Symbol(
            name, "type", header, type=describe(cursor.underlying_typedef_type)
        )
    elif cursor.kind == CursorKind.MACRO_DEFINITION:
        words = tuple(token.spelling for token in cursor.get_tokens())[1:]
        release.symbols.setdefault(
            name, Symbol(name, "macro", header, value=number_in(words), words=words)
        )


def read_release(
    version: str, folder: Path, headers: Sequence[str], flags: Sequence[str]
) -> Release:
    """Parses those of the headers that the release has, as one C++ unit."""
    source = "".join(f"#include <{header}>\n" for header in headers if (folder / header).exists())
    resources = subprocess.check_output(["clang-19", "-print-resource-dir"], text=True).strip()
    unit = Index.create().parse(
        "unit.cpp",
        ["-std=c++17", "-w", f"-resource-dir={resources}", f"-I{folder}", *flags],
        [("unit.cpp", source)],
        TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    errors = [str(each) for each in unit.diagnostics if each.severity >= each.Error]
    if errors:
        raise SystemExit(f"cannot parse the headers in {folder}:\n" + "\n".join(errors[:5]))
    release = Release(version)
    for cursor in declarations(unit.cursor):
        path = cursor.location.file.name if cursor.location.file else ""
        if path.startswith(f"{folder}/"):
            add(release, cursor, path.removeprefix(f"{folder}/"))
    return release
