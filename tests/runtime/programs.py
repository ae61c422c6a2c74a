"""Builds the C programs and fake libraries of these tests, once for all of pytest's workers."""

import os
from pathlib import Path

from cu2hip_tools import toolchain

HERE = Path(__file__).parent
RUNTIME = toolchain.ROOT / "runtime"
BUILD = toolchain.ROOT / "build"
OUTPUT = BUILD / "tests/runtime"
DOCS = toolchain.ROOT / "docs/runtime.md"
SCENARIOS = sorted(HERE.glob("scenarios/*.c"))
# The scenarios that run alike on a fake driver and on a GPU.
ON_ANY_BACKEND = [
    "memory",
    "streams",
    "bad_arguments",
    "forked_child",
    "shared_memory",
    "bad_handles",
    "modules",
]
C_FLAGS = ["-std=c11", "-D_GNU_SOURCE", "-g", "-Wall", "-Wextra", "-Werror", "-pthread"]


def make(name, sources, *flags):
    """Compiles unless the output is newer than its sources and their headers."""
    output = OUTPUT / name
    inputs = [*sources, *HERE.rglob("*.h"), *RUNTIME.rglob("*.h"), Path(__file__)]
    if not output.exists() or output.stat().st_mtime < max(path.stat().st_mtime for path in inputs):
        output.parent.mkdir(parents=True, exist_ok=True)
        draft = f"{output}.{os.getpid()}"
        toolchain.check("cc", *C_FLAGS, f"-I{RUNTIME}", *sources, *flags, "-o", draft)
        os.replace(draft, output)
    return output


def link(name, sources, build):
    """A program on that build's static library, and with its sanitizers."""
    sanitizers = ["-fsanitize=address,undefined"] if build.name == "sanitized" else []
    return make(f"{build.name}/{name}", [*sources, build / "libcu2hip.a"], *sanitizers, "-ldl")


def example(folder, *flags):
    """The program that the docs show."""
    source, program = folder / "square.c", folder / "square"
    source.write_text(DOCS.read_text().split("```c\n")[1].split("```")[0])
    library = BUILD / "libcu2hip.a"
    toolchain.check("cc", *C_FLAGS, f"-I{RUNTIME}", source, library, *flags, "-ldl", "-o", program)
    return program


def scenarios_under_tsan():
    runtime = [*RUNTIME.rglob("*.c"), BUILD / "runtime/generated/prelude.c"]
    flags = ["-fsanitize=thread", "-Wno-format-truncation", f"-I{toolchain.ROOT}/templates", "-ldl"]
    return make("tsan/scenarios", [*SCENARIOS, *runtime], *flags)


def fake_library(source, soname, *flags):
    """A function that the vendor's header does not declare just so fails to compile."""
    sources = [HERE / "fakes" / source, HERE / "fakes/gpu.c"]
    strictness = ["-Wmissing-prototypes", "-Wno-unused-parameter"]
    return make(soname, sources, "-shared", "-fPIC", f"-Wl,-soname,{soname}", *strictness, *flags)


def cuda_root():
    return Path(toolchain.nvcc()).resolve().parent.parent


def fake_cuda():
    return fake_library("cuda.c", "libcuda.so.1", f"-isystem{cuda_root()}/include")


def fake_nvml():
    return fake_library("nvml.c", "libnvidia-ml.so.1", f"-isystem{toolchain.nvml_include()}")


def fake_hip():
    flags = ["-D__HIP_PLATFORM_AMD__", f"-isystem{toolchain.rocm()}/include"]
    return fake_library("hip.c", "libamdhip64.so.7", *flags)
