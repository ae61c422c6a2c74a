"""Reads and checks the data files of translator/tables/. docs/architecture.md has their formats."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path


class TableError(Exception):
    """A row that the translator could not use."""


@dataclass(frozen=True)
class Name:
    cuda: str
    kind: str
    replacement: str | None
    header: str | None
    rocm: str | None
    advice: str | None
    table: str


@dataclass(frozen=True)
class Include:
    cuda: str
    replacements: str | None
    link: str | None
    advice: str | None


@dataclass(frozen=True)
class Advice:
    diagnostic: str
    text: str


@dataclass(frozen=True)
class Diagnostic:
    severity: str
    summary: str
    cure: str
    example: str
    options: list[str] = field(default_factory=list)


@dataclass
class Tables:
    names: dict[str, Name]
    includes: dict[str, Include]
    advice: dict[str, Advice]
    diagnostics: dict[str, Diagnostic]


def rows(paths: Iterable[Path], width: int) -> Iterator[tuple[Path, str, list[str | None]]]:
    """Yields each row's file, key and other cells. No key may stand twice."""
    seen: dict[str, str] = {}
    for path in sorted(paths):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if not line.strip() or line.startswith("#"):
                continue
            key, *cells = line.split("\t")
            place = f"{path}:{number}"
            if len(cells) >= width or " " in key:
                raise TableError(f"{place}: expected up to {width} cells, separated by tabs")
            if key in seen:
                raise TableError(f"{place}: {key} already stands at {seen[key]}")
            seen[key] = place
            cells += ["-"] * (width - 1 - len(cells))
            yield path, key, [None if cell in ("-", "") else cell for cell in cells]


def read_names(paths: Iterable[Path]) -> dict[str, Name]:
    return {
        key: Name(key, kind or "", replacement, header, rocm, advice, path.stem)
        for path, key, (kind, replacement, header, rocm, advice) in rows(paths, 6)
    }


def read_diagnostics(paths: Iterable[Path]) -> dict[str, Diagnostic]:
    diagnostics: dict[str, Diagnostic] = {}
    for path in sorted(paths):
        for key, fields in tomllib.loads(path.read_text()).items():
            if key in diagnostics:
                raise TableError(f"{path}: {key} is defined twice")
            diagnostics[key] = Diagnostic(**fields)
    return dict(sorted(diagnostics.items()))


def faults_of_row(tables: Tables, headers: set[str], row: Name | Include) -> Iterator[str]:
    named = row.header if isinstance(row, Name) else row.replacements
    for header in (named or "").split():
        if header[0] != "<" and "*" not in header and header.partition("?")[0] not in headers:
            yield f"{row.cuda}: there is no support header {header}"
    if row.advice and row.advice not in tables.advice:
        yield f"{row.cuda}: there is no advice {row.advice}"
    if isinstance(row, Include):
        return
    if row.kind not in ("twin", "adapter", "none"):
        yield f"{row.cuda}: unknown kind {row.kind}"
    if not (row.advice if row.kind == "none" else row.replacement):
        yield f"{row.cuda}: needs a replacement, or the kind none and advice"
    again = tables.names.get(row.replacement or "")
    if again and again.replacement != row.replacement and row.cuda.isidentifier():
        yield f"{row.cuda}: a second translation would change {row.replacement} again"


def read_tables(root: Path) -> Tables:
    folder = root / "translator/tables"
    tables = Tables(
        read_names(folder.glob("names/generated/*.tsv")) | read_names(folder.glob("names/*.tsv")),
        {key: Include(key, *cells) for _, key, cells in rows(folder.glob("includes/*.tsv"), 4)},
        {
            key: Advice(diagnostic or "", text or "")
            for _, key, (diagnostic, text) in rows(folder.glob("advice/*.tsv"), 3)
        },
        read_diagnostics(folder.glob("diagnostics/*.toml")),
    )
    support = root / "templates/cu2hip"
    headers = {path.relative_to(support).as_posix() for path in support.rglob("*")}
    every_row: list[Name | Include] = [*tables.names.values(), *tables.includes.values()]
    faults = [fault for row in every_row for fault in faults_of_row(tables, headers, row)]
    faults += [
        f"advice {key}: there is no diagnostic {advice.diagnostic}"
        for key, advice in tables.advice.items()
        if advice.diagnostic not in tables.diagnostics
    ]
    if faults:
        raise TableError("\n".join(faults[:20]))
    return tables
