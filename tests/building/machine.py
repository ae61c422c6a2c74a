"""A machine with ROCm's compiler and no CUDA toolkit, and a look into the binaries built on it."""

import os
import re
import shutil
import struct
from pathlib import Path

from cu2hip_tools import hipcc_stand_in, toolchain

PROJECT = Path(__file__).parent / "project"
ARCHITECTURES = ["gfx1100", "gfx1201", "gfx90a"]
# The low byte of e_flags, from LLVM's "User Guide for AMDGPU Backend".
ELF_MACHINES = {0x3F: "gfx90a", 0x41: "gfx1100", 0x4C: "gfx942", 0x4E: "gfx1201"}
BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"


def variables(folder, programs):
    """The environment. `programs` is the folder that holds cu2hip; `folder` gets its cache."""
    hipcc = hipcc_stand_in.provide(folder / "rocm")
    kept = {name: os.environ[name] for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")}
    return kept | {
        "PATH": f"{programs}:/usr/bin:/bin",
        "HOME": str(folder),
        "XDG_CACHE_HOME": str(folder / "a cache"),
        "ROCM_PATH": str(hipcc.parent.parent),
        "LDFLAGS": " ".join(hipcc_stand_in.linker_flags()),
    }


def copy_project(folder):
    return Path(shutil.copytree(PROJECT, folder))


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def machine_of(code_object):
    assert code_object[:4] == b"\x7fELF"
    return ELF_MACHINES[code_object[48]]


def bundle_entries(data, start):
    at = start + len(BUNDLE_MAGIC) + 8
    for _ in range(struct.unpack_from("<Q", data, at - 8)[0]):
        offset, size, name_length = struct.unpack_from("<3Q", data, at)
        at += 24 + name_length
        if size:
            yield data[start + offset : start + offset + size]


def code_objects(path):
    """(architecture, bytes) for each AMD code object in a program, library, object or bundle."""
    data = Path(path).read_bytes()
    starts = [found.start() for found in re.finditer(BUNDLE_MAGIC + rb"[\x01-\x09]\0", data)]
    return [(machine_of(code), code) for start in starts for code in bundle_entries(data, start)]


def architectures_with(kernel, path):
    """The architectures for which a binary holds the kernel's descriptor."""
    descriptor = re.compile(kernel.encode() + rb"\w*\.kd\0")
    return sorted(name for name, code in code_objects(path) if descriptor.search(code))


def needed_libraries(path):
    return re.findall(r"\(NEEDED\).*\[lib(.*?)\.so", toolchain.check("readelf", "-d", path))


def check_amd_program(path, architectures):
    assert architectures_with("add_squares", path) == sorted(architectures)
    libraries = needed_libraries(path)
    assert {"amdhip64", "hipblas"} <= set(libraries)
    assert not [name for name in libraries if name.startswith("cu")]


def check_nvidia_program(path):
    assert ".nv_fatbin" in toolchain.check("readelf", "-SW", path)
    assert "cublas" in needed_libraries(path)
    assert not code_objects(path) and "amdhip64" not in needed_libraries(path)
