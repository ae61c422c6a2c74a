"""Finds the compilers and headers that tools/setup provides, for the tests and the other tools."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cu2hip"
PYTHON_TOOLS = CACHE / "python"
ROCM_6_LIBRARIES = CACHE / "rocm-6-device-libraries"
# What a translated tree holds as cu2hip/flags.
FLAGS = ROOT / "templates/cu2hip/flags"
WAVE64, WAVE32 = "gfx90a", "gfx1100"
# nvcc's flags for an executed case. cu2hip presents sm_80 by default; a newer GPU compiles that PTX
# when the program starts.
CASE_FLAGS = ["-std=c++17", "-arch=sm_80", "--extended-lambda", "--expt-relaxed-constexpr", "-w"]

Word = str | Path


def installed_rocm() -> Path | None:
    root = Path(os.environ.get("ROCM_PATH") or "/opt/rocm")
    return root if (root / "include/hip/hip_runtime.h").exists() else None


def unpacked_rocm(major: int) -> Path:
    return CACHE / f"rocm-{major}"


def rocm(major: int = 7) -> Path:
    """The prefix that holds include/. An installed ROCm stands in for 7."""
    return (installed_rocm() if major == 7 else None) or unpacked_rocm(major) / "usr"


def clang(major: int = 7) -> str:
    """The C++ compiler that goes with that ROCm."""
    if major == 7 and (root := installed_rocm()):
        return str(root / "llvm/bin/clang++")
    return "clang++-22" if major == 7 else "clang++-19"


def device_libraries(major: int = 7) -> Path | None:
    """The folder of their bitcode. An installed ROCm's compiler finds its own."""
    if major == 6:
        return next(ROCM_6_LIBRARIES.glob("lib/amdgcn/bitcode"), None)
    return next(rocm(major).glob("lib/llvm-*/lib/clang/*/amdgcn/bitcode"), None)


def bare_hip_compiler(major: int = 7) -> list[str]:
    """The command that compiles HIP."""
    prefix, libraries = rocm(major), device_libraries(major)
    command = [clang(major), f"--rocm-path={prefix}", "-Wno-unused-command-line-argument"]
    command += ["-isystem", str(prefix / "include")]
    return [*command, *([f"--rocm-device-lib-path={libraries}"] if libraries else [])]


def hip_compiler(major: int = 7) -> list[str]:
    """The command that compiles translated code."""
    return [*bare_hip_compiler(major), f"@{FLAGS}", "-DCU2HIP_ACCEPT_CLANG_22"]


def nvcc() -> str | None:
    return shutil.which("nvcc") or shutil.which("nvcc", path="/usr/local/cuda/bin")


def hiprtc() -> Path:
    """The prefix of a hipRTC that runs here, which the unpacked ROCms' does not."""
    return installed_rocm() or CACHE / "hiprtc"


def nvml_include() -> Path | None:
    """The folder of nvml.h, which not every CUDA toolkit has."""
    return next((header.parent for header in PYTHON_TOOLS.glob("lib/*/*/nvidia/*/*/nvml.h")), None)


def run(*command: Word, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a command and captures its output, whatever its exit code."""
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, errors="replace", **options)


def check(*command: Word, **options: Any) -> str:
    """Runs a command that must succeed, and gives its standard output."""
    result = run(*command, **options)
    if result.returncode:
        shown = " ".join(map(str, command))
        said = result.stdout[-2000:] + result.stderr[:6000]
        raise RuntimeError(f"{shown}\nended with {result.returncode}:\n{said}")
    return result.stdout


def compile_hip(source: Path, *flags: Word, major: int = 7) -> str:
    """Compiles one source as HIP; the flags give --offload-arch and what to make."""
    return check(*hip_compiler(major), "-std=c++17", *flags, "-x", "hip", source)
