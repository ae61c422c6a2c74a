#!/usr/bin/env python3
"""Makes the host API's name tables, and adapters that need only casts, from the vendors' headers.

Ends with status 1, after writing everything, if the vendors differ in a way that exceptions.toml
does not account for, or if an exception no longer applies. docs/libraries.md has the command.
"""

import argparse
import sys
from pathlib import Path

from catalog import Catalog, Exceptions, hand_written
from constants import compare_numbers, pair_constants
from datatypes import compare_records, pair_types
from functions import pair_functions
from headers import Release, read_release
from legacy_blas import add_legacy_blas
from libraries import CUDA_HEADERS, ROCM_FLAGS, ROCM_HEADERS
from output import write_all

HERE = Path(__file__).resolve().parent
SUPPORT = HERE.parents[1] / "templates/cu2hip"
TABLES = HERE.parents[1] / "translator/tables/names/generated"


def decide_all(
    cuda: list[Release], rocm: list[Release], exceptions: Exceptions, by_hand: dict[str, str]
) -> Catalog:
    catalog = Catalog(cuda, rocm, exceptions, by_hand)
    catalog.add_hand_written()
    catalog.add_older_names()
    pair_types(catalog)
    pair_constants(catalog)
    pair_functions(catalog)
    compare_records(catalog)
    compare_numbers(catalog)
    return catalog


def regenerate(cuda: list[Release], legacy: Release, rocm: list[Release]) -> list[str]:
    """Writes the tables and headers, and returns what is left for a person to look at."""
    exceptions = Exceptions(HERE / "exceptions.toml")
    catalog = decide_all(cuda, rocm, exceptions, hand_written(SUPPORT))
    add_legacy_blas(catalog, legacy)
    write_all(catalog, TABLES, SUPPORT / "api/generated")
    unused = [
        f"exceptions.toml: {pattern} in {title} matches nothing"
        for title, pattern in sorted(exceptions.unused)
    ]
    return [*dict.fromkeys(catalog.doubts), *unused]


def release_folder(text: str) -> tuple[str, Path]:
    version, _, folder = text.partition("=")
    if not folder or not Path(folder).is_dir():
        raise argparse.ArgumentTypeError(
            f"expected VERSION=FOLDER with a folder that exists, not '{text}'"
        )
    return version, Path(folder).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for option, order in (("--cuda", "the presented release first"), ("--rocm", "oldest first")):
        parser.add_argument(
            option,
            nargs="+",
            required=True,
            type=release_folder,
            metavar="VERSION=FOLDER",
            help=f"include folders, {order}",
        )
    options = parser.parse_args()
    cuda = [read_release(version, folder, CUDA_HEADERS, []) for version, folder in options.cuda]
    rocm = [
        read_release(version, folder, ROCM_HEADERS, ROCM_FLAGS) for version, folder in options.rocm
    ]
    version, folder = options.cuda[0]
    findings = regenerate(cuda, read_release(version, folder, ["cublas.h"], []), rocm)
    print(*findings, sep="\n", file=sys.stderr, end="\n" if findings else "")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
