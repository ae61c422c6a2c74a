"""What the generator knows: the vendors' names, our adapters, the exceptions, the rows so far."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cu2hip_tools.tables.headers import Release, Symbol
from cu2hip_tools.tables.libraries import Library, library_of

VERSION_SUFFIX = re.compile(r"_v\d+(?=$|_64$)|(?<=Params)V2$")

# The ways in which a hand-written header defines a name.
DEFINITIONS = (
    r"static inline [^(]*?(\w+)\(",
    r"__device__ inline void (\w+)\(",
    r"#define (\w+)",
    r"\} (\w+);",
    r"typedef [^{\n]*?(\w+);",
    r"(?:typedef )?(?:struct|union|enum) (\w+) \{",
    r"    (\w+) = -?\w+,",
)


@dataclass(frozen=True)
class Row:
    kind: Literal["twin", "adapter", "none"]
    replacement: str = "-"
    header: str = "-"
    rocm: str = "-"


@dataclass(frozen=True)
class Entry:
    """One CUDA name, with its meaning in each release that has it: the presented one's first."""

    name: str
    library: Library
    meanings: tuple[Symbol, ...]
    release: Release

    @property
    def symbol(self) -> Symbol:
        return self.meanings[0]

    @property
    def stem(self) -> str:
        return VERSION_SUFFIX.sub("", self.name)


class Exceptions:
    """exceptions.toml. Every key or item there is a pattern for whole names."""

    def __init__(self, path: Path) -> None:
        self.sections = tomllib.loads(path.read_text())
        self.unused = {
            (title, pattern) for title, section in self.sections.items() for pattern in section
        }

    def lookup(self, title: str, name: str) -> str | None:
        """The first matching pattern's text with its groups filled in; for a list, the name."""
        section = self.sections[title]
        for pattern in section:
            if found := re.fullmatch(pattern, name):
                self.unused.discard((title, pattern))
                return found.expand(section[pattern]) if isinstance(section, dict) else name
        return None


def loose(name: str) -> str:
    """A name without what the vendors spell differently: case, underscores and suffixes."""
    return re.sub(r"_(t|enum|st)$", "", VERSION_SUFFIX.sub("", name)).replace("_", "").lower()


def hand_written(support: Path) -> dict[str, str]:
    """The names that the hand-written headers in api/ define, each with its header."""
    return {
        "".join(groups): str(path.relative_to(support))
        for path in sorted(support.glob("api/*.h"))
        if path.name != "rtc_prelude.h"
        for groups in re.findall(f"^(?:{'|'.join(DEFINITIONS)})", path.read_text(), re.MULTILINE)
    }


@dataclass
class Catalog:
    cuda: list[Release]  # the presented release first
    rocm: list[Release]  # oldest first
    exceptions: Exceptions
    by_hand: dict[str, str]
    entries: dict[str, Entry] = field(default_factory=dict)
    rows: dict[str, Row] = field(default_factory=dict)
    code: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    castable: set[str] = field(
        default_factory=set
    )  # types of ours whose values mean the same to HIP
    doubts: list[str] = field(default_factory=list)
    numbers_taken: dict[str, set[int]] = field(
        default_factory=dict
    )  # in each HIP enum that we add constants to
    extra_rows: dict[str, tuple[Library, Row]] = field(default_factory=dict)
    cautions: dict[str, str] = field(
        default_factory=dict
    )  # the advice keys that comparisons lead to
    mirrors: dict[str, str] = field(
        default_factory=dict
    )  # a type of ours, and the HIP type with its layout
    loosely: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def __post_init__(self) -> None:
        for rocm in self.rocm:
            for name in list(rocm.symbols):
                if rocm.version in (self.exceptions.lookup("unexported", name) or "").split():
                    del rocm.symbols[name]
        for name in self.newest.symbols:
            self.loosely[loose(name)].append(name)
        for release in self.cuda:
            for name, symbol in release.symbols.items():
                library = library_of(name, symbol.header)
                if (
                    library
                    and name not in self.entries
                    and not self.exceptions.lookup("skipped", name)
                ):
                    meanings = tuple(filter(None, (each.find(name) for each in self.cuda)))
                    self.entries[name] = Entry(name, library, meanings, release)

    @property
    def newest(self) -> Release:
        return self.rocm[-1]

    def undecided(self, *kinds: str) -> Iterator[Entry]:
        return (
            each
            for each in self.entries.values()
            if each.symbol.kind in kinds and each.name not in self.rows
        )

    def first_rocm(self, hip_name: str) -> str:
        """For the table: '-' if the oldest release has the name, else the newest release."""
        return "-" if hip_name in self.rocm[0].symbols else self.newest.version

    def candidates(self, entry: Entry) -> list[str]:
        """AMD's names that may be the entry's twin, best first."""
        renamed = self.exceptions.lookup("renamed", entry.stem)
        spellings = [
            re.sub(*each, entry.name, count=1)
            for each in entry.library.spellings
            if re.search(each[0], entry.name)
        ]
        spellings = spellings if renamed is None else renamed.split()
        found = [name for name in spellings if name in self.newest.symbols]
        found += [name for spelling in spellings for name in self.loosely[loose(spelling)]]
        return sorted(dict.fromkeys(found), key=lambda name: self.first_rocm(name) != "-")

    def add_twin(self, entry: Entry, hip_name: str, rocm: str = "") -> None:
        self.rows[entry.name] = Row("twin", hip_name, rocm=rocm or self.first_rocm(hip_name))

    def add_generated(self, entry: Entry, name: str, code: str, rocm: str = "-") -> None:
        file = entry.library.key + ("_calls.h" if entry.symbol.kind == "function" else ".h")
        self.rows[entry.name] = Row("adapter", name, f"api/generated/{file}", rocm)
        if code and (rocm, code) not in self.code[file]:
            self.code[file].append((rocm, code))

    def add_hand_written(self) -> None:
        loosely = {loose(name): name for name in self.by_hand}
        for entry in self.entries.values():
            renamed = self.exceptions.lookup("renamed", entry.stem) or ""
            names = [
                entry.library.adapter_name(name)
                for name in (entry.name, entry.stem, entry.symbol.name)
            ]
            names.append(loosely.get(loose(renamed), ""))
            if ours := next((name for name in names if name in self.by_hand), None):
                self.rows[entry.name] = Row("adapter", ours, self.by_hand[ours])

    def add_older_names(self) -> None:
        """Names that CUDA dropped before release 11, and that HIP's headers still mirror."""
        for hip_name in self.newest.symbols:
            name = self.exceptions.lookup("older_names", hip_name)
            if name and name not in self.entries and (library := library_of(name, "cusparse.h")):
                self.extra_rows[name] = (
                    library,
                    Row("twin", hip_name, rocm=self.first_rocm(hip_name)),
                )

    def doubt(self, name: str, text: str) -> None:
        """Records a difference between the vendors that exceptions.toml must account for."""
        if not self.exceptions.lookup("reviewed", VERSION_SUFFIX.sub("", name)):
            self.doubts.append(f"{name}: {text}")
