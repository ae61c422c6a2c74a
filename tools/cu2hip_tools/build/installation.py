"""`scons install` and `scons package`. No installed file names its prefix, so the tree can move."""

import os
import platform
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build"
PROGRAMS = ["cu2hip", "cu2hip-nvcc"]
# Its number changes only when programs that were linked with the library would break.
SONAME = "libcu2hip.so.0"
# Not in bin/, where they would clash with ROCm's.
HIPIFY_LINKS = ["libexec/cu2hip/hipify-perl", "libexec/cu2hip/hipify-clang"]

EMULATOR = BUILD / "emulator/libhsa-runtime64.so.1"


def output_of(*command: str | Path) -> str:
    variables = {**os.environ, "CU2HIP_TARGET": "amd"}
    return subprocess.check_output(command, text=True, env=variables)


def version() -> str:
    return output_of(BUILD / "cu2hip", "--version").split()[1]


def filled(template: str, **values: str) -> bytes:
    text = (ROOT / "packaging" / template).read_text()
    values["VERSION"] = version()
    return re.sub(r"@([A-Z]+)@", lambda found: values[found[1]], text).encode()


def manual_page(program: str, *command: str) -> bytes:
    lines = output_of(BUILD / program, *command, "--help").replace("\\", r"\e").replace("-", r"\-")
    name = "-".join([program, *command])
    return filled(f"{name}.1.in", HELP="\n".join(rf"\&{line}" for line in lines.splitlines()))


def files_below(folder: str, destination: str) -> dict[str, bytes]:
    paths = [
        path for path in (ROOT / folder).rglob("*") if path.is_file() and path.suffix != ".pyc"
    ]
    return {
        str(Path(destination, path.relative_to(ROOT / folder))): path.read_bytes() for path in paths
    }


def data_files() -> dict[str, bytes]:
    copies = {
        "include/cu2hip.h": ROOT / "runtime/cu2hip.h",
        "lib/libcu2hip.a": BUILD / "libcu2hip.a",
        f"lib/{SONAME}": BUILD / "libcu2hip.so",
        "share/doc/cu2hip/copyright": ROOT / "LICENSE",
    }
    # Not in lib/, where it would be taken for ROCm's. It is missing if HSA's headers were.
    if EMULATOR.exists():
        copies[f"lib/cu2hip/{EMULATOR.name}"] = EMULATOR
    files = {name: path.read_bytes() for name, path in copies.items()}
    files |= files_below("templates/cu2hip", "include/cu2hip")
    files |= files_below("templates/glue", "")
    files |= files_below("docs", "share/doc/cu2hip")
    files["lib/pkgconfig/cu2hip.pc"] = filled("cu2hip.pc.in")
    files["lib/cmake/cu2hip/cu2hipConfigVersion.cmake"] = filled("cu2hipConfigVersion.cmake.in")
    files["share/man/man1/cu2hip-run.1"] = manual_page("cu2hip", "run")
    for program in PROGRAMS:
        files[f"share/man/man1/{program}.1"] = manual_page(program)
        files[f"share/bash-completion/completions/{program}"] = filled("completion.bash")
    return files


def place(path: Path, make: Callable[[Path], object]) -> None:
    """Replaces a file in one step, which a running program survives."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    make(draft)
    draft.replace(path)


def place_bytes(path: Path, data: bytes, mode: int) -> None:
    def write(draft: Path) -> None:
        draft.write_bytes(data)
        draft.chmod(mode)

    place(path, write)


def install(prefix: Path) -> None:
    umask = os.umask(0o022)
    try:
        for name, data in data_files().items():
            place_bytes(prefix / name, data, 0o644)
        place_bytes(prefix / "bin/cu2hip", (BUILD / "cu2hip").read_bytes(), 0o755)
        # Not a symbolic link: ccache tells nvcc by the name that a link leads to.
        place(prefix / "bin/cu2hip-nvcc", lambda draft: draft.hardlink_to(prefix / "bin/cu2hip"))
        place(prefix / "lib/libcu2hip.so", lambda draft: draft.symlink_to(SONAME))
        for name in HIPIFY_LINKS:
            place(prefix / name, lambda draft: draft.symlink_to("../../bin/cu2hip"))
    finally:
        os.umask(umask)


def make_tarball(prefix: Path, folder: Path) -> Path:
    def owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = "root"
        return member

    name = f"cu2hip-{version()}"
    path = folder / f"{name}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(prefix, name, filter=owned_by_root)
    return path


def make_deb(tree: Path, folder: Path) -> Path:
    architecture = output_of("dpkg", "--print-architecture").strip()
    control = filled(
        "control.in",
        ARCHITECTURE=architecture,
        KIBIBYTES=output_of("du", "-sk", tree).split()[0],
        LIBC=platform.libc_ver()[1],
    )
    place_bytes(tree / "DEBIAN/control", control, 0o644)
    for made in (tree, tree / "DEBIAN"):
        made.chmod(0o755)
    path = folder / f"cu2hip_{version()}_{architecture}.deb"
    output_of("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", tree, path)
    return path


def package(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "usr"
        install(prefix)
        libraries = [
            prefix / "lib/libcu2hip.a",
            prefix / "lib" / SONAME,
            *prefix.glob(f"lib/cu2hip/{EMULATOR.name}"),
        ]
        output_of("strip", "--strip-debug", prefix / "bin/cu2hip", *libraries)
        print(make_tarball(prefix, folder))
        if shutil.which("dpkg-deb"):
            print(make_deb(Path(scratch), folder))
        else:
            print("there is no dpkg-deb here, so no .deb was made")
