"""Lays out AMD's own hipcc, and what tools/setup unpacked of a ROCm, as /opt/rocm has them."""

import shlex
import shutil
from pathlib import Path

from cu2hip_tools import emulator, toolchain

UNPACKED = toolchain.CACHE / "hipcc"
# The program is that of ROCm 7.2, and needs the C library of the unpacked runtimes.
SCRIPT = """#!/bin/sh
export HIP_PLATFORM=amd ROCM_PATH={root} HIP_PATH={root} HIP_CLANG_PATH={root}/llvm/bin
exec {libraries}/ld-linux-x86-64.so.2 --library-path {libraries} {program} "$@"
"""


def is_there(major: int) -> bool:
    if toolchain.installed_rocm():
        return major == 7
    return UNPACKED.exists() and toolchain.device_libraries(major) is not None


def provide(root: Path, major: int) -> Path:
    """Gives root/bin/hipcc, or that of an installed ROCm."""
    if installed := toolchain.installed_rocm():
        return installed / "bin/hipcc"
    clang = Path(shutil.which(toolchain.clang(major)) or "").resolve()
    links = {
        "include": toolchain.rocm(major) / "include",
        "share": toolchain.rocm(major) / "share",
        "llvm": clang.parent.parent,
        "amdgcn/bitcode": toolchain.device_libraries(major),
        "lib/libamdhip64.so": emulator.runtime_folder() / f"libamdhip64.so.{major}",
    }
    for name, target in links.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).symlink_to(str(target))
    paths = {
        "root": root,
        "libraries": emulator.runtime_folder(),
        "program": UNPACKED / "usr/bin/hipcc",
    }
    hipcc = root / "bin/hipcc"
    hipcc.parent.mkdir()
    hipcc.write_text(SCRIPT.format(**{key: shlex.quote(str(path)) for key, path in paths.items()}))
    hipcc.chmod(0o755)
    return hipcc
