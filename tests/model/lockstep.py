"""Builds HIP programs for the lockstep model, and runs them at 64 and at 32 lanes.

    program = lockstep.build([hip / "main.cu", hip / "util.c"], tmp_path)
    result = program.run(64, "--size=10")

Device code is compiled for a real AMD target with ROCm's headers and libraries. Its optimised IR is
then compiled for this machine, with the model in place of AMD's intrinsics.
"""

import fcntl
import functools
import hashlib
import os
import platform
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cu2hip_tools import toolchain
from cu2hip_tools.toolchain import Word

from .retarget import retarget

HERE = Path(__file__).parent
TARGETS = {64: toolchain.WAVE64, 32: toolchain.WAVE32}
WIDTHS = tuple(TARGETS)
HOST = 0
TIME_LIMIT = 120
BACK_END_ONLY = ["-O1", "-Xclang", "-disable-llvm-passes", "-w", "-c"]


def is_supported() -> bool:
    return platform.machine() == "x86_64"


def to_front_end(*words: Word) -> list[Word]:
    return [part for word in words for part in ("-Xclang", word)]


def side_flags(lanes: int) -> list[Word]:
    """The compiler's flags for the device side at that width, or for the HOST side."""
    if lanes == HOST:
        return ["-nogpulib", f"--offload-arch={toolchain.WAVE64}", "--offload-host-only"]
    return ["-nogpulib", f"--offload-arch={TARGETS[lanes]}", "--offload-device-only", "-O3"]


@functools.cache
def device_libraries(lanes: int) -> list[str]:
    """The bitcode files that the compiler would link for that target."""
    target = [f"--offload-arch={TARGETS[lanes]}", "--offload-device-only"]
    plan = toolchain.run(*toolchain.hip_compiler(), *target, "-###", "-S", HERE / "common.hip")
    return re.findall(r'"-mlink-builtin-bitcode" "([^"]+)"', plan.stderr)


def build_parts(folder: Path) -> None:
    native = [toolchain.clang(), "-std=c++20", "-O2", "-Wall", "-Wextra", "-Werror", "-c"]
    native += ["-D__HIP_PLATFORM_AMD__", "-isystem", str(toolchain.rocm() / "include")]
    toolchain.check(*native, *sorted(HERE.glob("*.cpp")), cwd=folder)
    services = [toolchain.clang(), "--target=amdgcn-amd-amdhsa", "-nogpulib", "-cl-std=CL2.0"]
    services += ["-O2", "-emit-llvm", "-c", str(HERE / "services.cl")]
    toolchain.check(*services, "-o", folder / "services.bc")
    for lanes in (HOST, *WIDTHS):
        precompile = [
            *to_front_end("-emit-pch", "-fno-pch-timestamp"),
            "-fpch-instantiate-templates",
        ]
        output = ["-S", "-o", folder / f"{lanes}.pch"]
        toolchain.compile_hip(HERE / "common.hip", *side_flags(lanes), *precompile, *output)


@functools.cache
def parts() -> Path:
    """The folder with what all programs share, built once for these sources and this compiler."""
    digest = hashlib.sha256(toolchain.check(*toolchain.hip_compiler(), "--version").encode())
    digest.update((toolchain.rocm() / "include/hip/hip_version.h").read_bytes())
    for source in sorted(HERE.glob("*.*")):
        digest.update(source.read_bytes())
    folder = toolchain.ROOT / "build/model" / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            build_parts(folder)
            (folder / "complete").touch()
    return folder


def unit_flags(source: Path, lanes: int, flags: Iterable[Word]) -> list[Word]:
    # A precompiled header holds for one set of macros and language options only.
    usual = all(str(flag).startswith(("-I", "-W")) for flag in flags)
    precompiled = to_front_end("-include-pch", parts() / f"{lanes}.pch") if usual else []
    # Both sides must agree on this, from which the names of static device variables are made.
    unit = f"-cuid={hashlib.sha256(bytes(source)).hexdigest()[:16]}"
    return [*side_flags(lanes), *precompiled, unit, *flags]


def compile_host(source: Path, stem: Path, flags: Iterable[Word]) -> Path:
    output = stem.with_suffix(".o")
    no_device_code = to_front_end("-fcuda-include-gpubinary", os.devnull)
    toolchain.compile_hip(
        source, *unit_flags(source, HOST, flags), *no_device_code, "-c", "-o", output
    )
    return output


def compile_device(source: Path, stem: Path, flags: Iterable[Word], lanes: int) -> Path:
    amd, native = stem.with_suffix(f".{TARGETS[lanes]}.ll"), stem.with_suffix(f".{lanes}.ll")
    linked: list[Word] = []
    for library in (parts() / "services.bc", *device_libraries(lanes)):
        linked += to_front_end("-mlink-builtin-bitcode", library)
    as_ir = ["-emit-llvm", "-S", "-o", amd]
    toolchain.compile_hip(source, *unit_flags(source, lanes, flags), *linked, *as_ir)
    native.write_text(retarget(amd.read_text(), lanes))
    output = native.with_suffix(".o")
    # With fused multiply-adds, so that what AMD's back end would fuse is fused here too.
    toolchain.check(toolchain.clang(), *BACK_END_ONLY, "-march=x86-64-v3", native, "-o", output)
    return output


def compile_plain(source: Path, stem: Path, flags: Iterable[Word]) -> Path:
    if source.suffix == ".o":
        return source
    output = stem.with_suffix(".o")
    compiler = "gcc" if source.suffix == ".c" else "g++"
    toolchain.check(compiler, f"-I{toolchain.rocm()}/include", *flags, "-c", source, "-o", output)
    return output


@dataclass
class Program:
    """A program for the model: one executable for each width."""

    folder: Path

    def executable(self, lanes: int) -> Path:
        return self.folder / f"program{lanes}"

    def run(self, lanes: int, *arguments: Word) -> subprocess.CompletedProcess[str]:
        return toolchain.run(self.executable(lanes), *arguments, timeout=TIME_LIMIT)

    def check_back_end(self) -> None:
        """Has AMD's own back end make machine code of the IR that the model runs."""
        for target in TARGETS.values():
            amd = ["--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-nogpulib", *BACK_END_ONLY]
            for unit in self.folder.glob(f"unit*.{target}.ll"):
                toolchain.check(toolchain.clang(), *amd, unit, "-o", unit.with_suffix(".o"))


def build(sources: Iterable[Path], folder: Path, *flags: Word) -> Program:
    """Builds in `folder`. Sources that end in .cu or .hip are HIP; others go to gcc or g++."""
    program = Program(folder)
    folder.mkdir(parents=True, exist_ok=True)
    objects = {lanes: sorted(parts().glob("*.o")) for lanes in WIDTHS}
    for number, source in enumerate(sources):
        stem, is_hip = folder / f"unit{number}", source.suffix in (".cu", ".hip")
        host = (compile_host if is_hip else compile_plain)(source, stem, flags)
        for lanes in WIDTHS:
            device = [compile_device(source, stem, flags, lanes)] if is_hip else []
            objects[lanes] += [host, *device]
    for lanes in WIDTHS:
        link = [toolchain.clang(), "-no-pie", "-fuse-ld=lld"]
        toolchain.check(*link, *objects[lanes], "-o", program.executable(lanes))
    return program
