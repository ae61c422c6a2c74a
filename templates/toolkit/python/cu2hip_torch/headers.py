"""The mirror: a folder that goes before PyTorch's headers, and gives CUDA code its view of them.

- CUDA's name for a header leads to the one that PyTorch's build made for ROCm.
- USE_ROCM is defined while PyTorch's headers are read, and never in the extension's own code.
- PyTorch's device code for warps and for bfloat16 takes its CUDA arms, translated.
"""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

PARTS = Path(__file__).parent / "parts"
LIBRARIES = ["ATen", "THH", "c10", "torch"]

DEFINED_WITHIN = ["USE_ROCM", "__HIP_PLATFORM_AMD__", "HIPBLAS_V2"]
# The toolkit's headers define these in a host file, and they would wake PyTorch's code for NVIDIA.
HIDDEN_WITHIN = ["CUDA_VERSION", "CUDART_VERSION", "CUSPARSE_VERSION", "CUSOLVER_VERSION"]

TESTS_VENDOR = re.compile("|".join(DEFINED_WITHIN + HIDDEN_WITHIN))
INCLUDES_ROCM = re.compile(r"#\s*include\s*<(hip|roc|thrust/)")
INCLUDES_SMALL_FLOATS = re.compile(r"<(hip/hip_bf16|hip/hip_fp8|hipblaslt/|hipcub/)")
USES_WARPS = re.compile(r"__shfl|__ballot|__lane|warpSize|C10_WARP_SIZE|WARP_SHFL|WARP_BALLOT")
CUDA_SPELLINGS = {
    "USE_ROCM": "CU2HIP_PORT_LEFT_OUT",
    "__HIPCC__": "__CUDACC__",
    "__hip_bfloat16": "__nv_bfloat16",
    "hip/hip_bf16.h": "cuda_bf16.h",
}


def read_headers(include: Path) -> Iterator[tuple[str, str]]:
    for library in LIBRARIES:
        for folder, below, files in os.walk(include / library):
            # hipify changes torch/ in place, and leaves the originals in the others.
            skipped = [] if library == "torch" else ["cuda", "ops"]
            below[:] = [name for name in below if name not in skipped]
            for path in (Path(folder, name) for name in files):
                yield path.relative_to(include).as_posix(), os.fsdecode(path.read_bytes())


def cuda_name(name: str) -> str | None:
    """The reverse of hipify's renaming, for a header in one of the folders that it makes."""
    folder, _, file = name.rpartition("/")
    cuda_folder = re.sub(r"\bhip\b", "cuda", folder).replace("THH", "THC")
    file = file.replace("HIP", "CUDA").replace("hip", "cuda").replace("THH", "THC")
    return f"{cuda_folder}/{file}" if cuda_folder != folder else None


def part(name: str) -> str:
    return f"#include <cu2hip/torch/{name}>\n"


def forwarder(name: str, has_old_names: bool) -> str:
    """A host file is not translated, and counts on the CUDA headers that this one would bring."""
    brought = ["cuda_runtime_api.h"]
    if re.search(r"Context|Blas|Sparse|ATen/hip/Exceptions", name):
        brought += ["cublas_v2.h", "cusparse.h"]
    text = "#ifndef __HIP__\n" + "".join(f"#include <{each}>\n" for each in brought) + "#endif\n"
    return text + f"#include <{name}>\n" + (part("old_names.h") if has_old_names else "")


def wrapper(path: Path, text: str) -> str:
    macros = DEFINED_WITHIN + HIDDEN_WITHIN
    lines = [f'#pragma push_macro("{name}")\n#undef {name}' for name in macros]
    lines += [f"#define {name} 1" for name in DEFINED_WITHIN]
    if INCLUDES_ROCM.search(text):
        lines.append(part("before_rocm.h"))
    if INCLUDES_SMALL_FLOATS.search(text):
        lines.append("#include <cu2hip/hip_fp8.h>")
    lines.append(f'#include "{path}"')
    lines += [f'#pragma pop_macro("{name}")' for name in macros]
    return "\n".join(lines) + "\n"


def translated(text: str, toolkit: Path) -> str:
    for rocms, cudas in CUDA_SPELLINGS.items():
        text = text.replace(rocms, cudas)
    result = subprocess.run(
        ["cu2hip", "--arms=keep", "-"],
        executable=toolkit / "bin/nvcc",
        input=os.fsencode(text),
        capture_output=True,
    )
    # What has no twin stops the compiler, and only in an extension that uses the header.
    if result.returncode not in (0, 1):
        raise RuntimeError(os.fsdecode(result.stderr))
    return os.fsdecode(result.stdout)


def view_of(path: Path, text: str, toolkit: Path, native_warps: bool) -> str | None:
    """What stands before a header of PyTorch's; None where it can be read as it is."""
    if "define C10_WARP_SIZE" in text:
        view = wrapper(path, text)
        return view if native_warps else part("before_macros.h") + view + part("warp_size.h")
    if "__ldg(const Half*" in text:
        return wrapper(path, text) + part("half_loads.h")
    if re.search(r"\bgetCurrentDeviceProperties\(\);", text) and "Context" in path.name:
        return ("" if native_warps else part("device_properties.h")) + wrapper(path, text)
    is_for_warps = path.suffix == ".cuh" and USES_WARPS.search(text) and not native_warps
    if is_for_warps or (path.name.startswith("BFloat16") and "_bfloat16" in text):
        for_host_files = wrapper(path, text)
        return f"#ifdef __HIP__\n{translated(text, toolkit)}\n#else\n{for_host_files}#endif\n"
    return wrapper(path, text) if TESTS_VENDOR.search(text) or INCLUDES_ROCM.search(text) else None


def write_if_changed(path: Path, text: str) -> None:
    """Builds run side by side, and go by a file's time."""
    data = os.fsencode(text)
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(data)
    os.chmod(draft.name, 0o644)
    os.replace(draft.name, path)


def make_mirror(torch: Path, toolkit: Path, native_warps: bool) -> Path:
    include, hipify = torch / "include", torch / "utils/hipify/version.py"
    version = (torch / "version.py").read_bytes()
    key = zlib.crc32(bytes(include) + version + bytes([native_warps]))
    mirror = toolkit / f"torch-{key:08x}"
    has_old_names = not hipify.exists() or "'1." in hipify.read_text()
    files = {"cu2hip/nvidia_arms": ""}  # The toolkit's headers look for it.
    files.update({f"cu2hip/torch/{path.name}": path.read_text() for path in PARTS.glob("*.h")})
    for name, text in read_headers(include):
        if view := view_of(include / name, text, toolkit, native_warps):
            files[name] = view
        if alias := cuda_name(name):
            files[alias] = forwarder(name, has_old_names)
    for name, text in files.items():
        write_if_changed(mirror / name, "#pragma GCC system_header\n" + text)
    return mirror
