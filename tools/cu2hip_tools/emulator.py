"""Builds HIP programs, and runs them under AMD's own HIP runtime on `cu2hip run`.

program = emulator.build([hip / "main.cu", hip / "util.c"], tmp_path / "program", "-DN=4")
for arch in emulator.BOTH_WIDTHS:
    assert emulator.output_of(program, "--size=10", arch=arch) == expected
"""

import fcntl
import functools
import hashlib
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cu2hip_tools import toolchain
from cu2hip_tools.toolchain import Word

BOTH_WIDTHS = (toolchain.WAVE64, toolchain.WAVE32)
ALL_TARGETS = ("gfx90a", "gfx942", "gfx1100", "gfx1201")
UNPACKED_RUNTIMES = toolchain.CACHE / "hip-runtimes"
CU2HIP = toolchain.ROOT / "build/cu2hip"
TIME_LIMIT = 300
LANGUAGE = ["-std=c++17", "-O3"]


def runtime_folder() -> Path:
    """The folder of libamdhip64. tools/setup puts 7.2 and 6.4 in one."""
    root = toolchain.installed_rocm()
    return root / "lib" if root else UNPACKED_RUNTIMES / "usr/lib/x86_64-linux-gnu"


def has_runtime(major: int = 7) -> bool:
    """An installed ROCm stands in for 7."""
    if toolchain.installed_rocm():
        return major == 7
    unpacked = (runtime_folder() / f"libamdhip64.so.{major}").exists()
    return unpacked and toolchain.device_libraries(major) is not None


def loader_flags() -> list[str]:
    """Linker flags for any program that loads HIP, also with dlopen."""
    folder = runtime_folder()
    if toolchain.installed_rocm():
        return [f"-Wl,-rpath={folder}"]
    # The unpacked runtimes need their own, newer C library, and come without libhsa-runtime64.
    loader = f"--dynamic-linker={folder}/ld-linux-x86-64.so.2"
    return [f"-Wl,{loader},--disable-new-dtags,-rpath={folder},--allow-shlib-undefined"]


def library(name: str, major: int = 7) -> str:
    """What to link for "amdhip64" or "hiprtc"."""
    suffix = "" if toolchain.installed_rocm() else f".{major}"
    return f"-l:lib{name}.so{suffix}"


def linker_flags(major: int = 7) -> list[str]:
    """Linker flags for a program that calls HIP."""
    return [f"-L{runtime_folder()}", library("amdhip64", major), *loader_flags()]


def hiprtc_variables(major: int, arch: str) -> dict[str, str]:
    """The unpacked hipRTC 6 runs on 7's comgr, which lacks a macro that its headers read."""
    macro = f"-D__AMDGCN_WAVEFRONT_SIZE={32 if arch.startswith('gfx1') else 64}"
    return {"HIPRTC_COMPILE_OPTIONS_APPEND": macro} if major == 6 else {}


@functools.cache
def precompiled_header(side: str) -> Path:
    """For "host" or a target. It saves a second of each compilation, and is kept in build/."""
    source = Path(__file__).with_name("precompiled.hip")
    inputs = [source, toolchain.FLAGS, toolchain.rocm() / "include/hip/hip_version.h"]
    digest = hashlib.sha256(toolchain.check(*toolchain.hip_compiler(), "--version").encode())
    digest.update(b"".join(path.read_bytes() for path in inputs))
    digest.update(" ".join(toolchain.hip_compiler()).encode())
    header = toolchain.ROOT / f"build/precompiled/{side}-{digest.hexdigest()[:16]}.pch"
    header.parent.mkdir(parents=True, exist_ok=True)
    if side == "host":
        flags = [f"--offload-arch={toolchain.WAVE64}", "--offload-host-only"]
    else:
        flags = [f"--offload-arch={side}", "--offload-device-only"]
    flags += ["-Xclang=-emit-pch", "-Xclang=-fno-pch-timestamp", "-fpch-instantiate-templates"]
    with header.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not header.exists():
            toolchain.check(
                *toolchain.hip_compiler(), *LANGUAGE, *flags, "-S", source, "-o", header
            )
    return header


def precompiled_flags(flags: Iterable[Word], archs: Iterable[str]) -> list[str]:
    """A precompiled header holds for one set of macros and language options only."""
    if not all(str(flag).startswith(("-I", "-W", "-w", "-l", "-L")) for flag in flags):
        return []
    return [
        word
        for side in ("host", *archs)
        for word in (f"-Xarch_{side}", f"-Wp,-include-pch,{precompiled_header(side)}")
    ]


def build(
    sources: Iterable[Path],
    program: Path,
    *flags: Word,
    archs: Sequence[str] = BOTH_WIDTHS,
    major: int = 7,
) -> Path:
    """Makes one program with code for all of `archs`. Sources that end in .cu or .hip are HIP."""
    inputs: list[Word] = []
    program.parent.mkdir(parents=True, exist_ok=True)
    for number, source in enumerate(sources):
        if source.suffix in (".cu", ".hip"):
            inputs += ["-x", "hip", source, "-x", "none"]
        elif source.suffix in (".c", ".cpp"):
            host = ["gcc" if source.suffix == ".c" else "g++", "-O1", "-D__HIP_PLATFORM_AMD__"]
            host += ["-isystem", f"{toolchain.rocm(major)}/include"]
            host += [str(flag) for flag in flags if str(flag).startswith(("-I", "-D"))]
            inputs.append(program.with_name(f"{program.name}.{number}.o"))
            toolchain.check(*host, "-c", source, "-o", inputs[-1])
        else:
            inputs.append(source)
    command = [
        *toolchain.hip_compiler(major),
        *LANGUAGE,
        *(f"--offload-arch={arch}" for arch in archs),
    ]
    command += precompiled_flags(flags, archs) if major == 7 else []
    linking = ["--hip-link", "-no-hip-rt", "-fuse-ld=lld", *linker_flags(major)]
    toolchain.check(*command, *inputs, *flags, *linking, "-o", program)
    return program


def command_line(program: Word, arch: str | None, options: Iterable[str]) -> list[Word]:
    return [CU2HIP, "run", *([f"--arch={arch}"] if arch else []), *options, program]


def run(
    program: Word,
    *arguments: Word,
    arch: str | None = None,
    options: Iterable[str] = (),
    **settings: Any,
) -> subprocess.CompletedProcess[str]:
    """Gives the finished run, whatever its status. `options` are those of `cu2hip run`."""
    command = command_line(program, arch, options)
    return toolchain.run(*command, *arguments, timeout=TIME_LIMIT, **settings)


def output_of(
    program: Word,
    *arguments: Word,
    arch: str | None = None,
    options: Iterable[str] = (),
    **settings: Any,
) -> str:
    """Gives the standard output of a run that must succeed."""
    command = command_line(program, arch, options)
    return toolchain.check(*command, *arguments, timeout=TIME_LIMIT, **settings)
