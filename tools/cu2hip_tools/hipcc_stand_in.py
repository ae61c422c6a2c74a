"""Gives a hipcc: ROCm's, or else a script that stands in for it with what tools/setup unpacked."""

import shlex
from pathlib import Path

from cu2hip_tools import emulator, toolchain

SCRIPT = """#!/bin/sh
for word; do
    case $word in
    -c | -E | --version | --offload-device-only) exec {compiler} "$@" ;;
    esac
done
exec {compiler} "$@" {linking}
"""


def linker_flags() -> list[str]:
    """With these, a program starts under `cu2hip run`."""
    return [] if toolchain.installed_rocm() else emulator.loader_flags()


def provide(folder: Path) -> Path:
    """A stand-in goes to folder/bin/hipcc. It takes clang's flags, so HIP needs `-x hip`."""
    if root := toolchain.installed_rocm():
        return root / "bin/hipcc"
    runtime = next(toolchain.rocm().glob("lib/*/libamdhip64.so"))
    linking = ["--hip-link", "-no-hip-rt", f"-L{runtime.parent}", "-lamdhip64", *linker_flags()]
    path = folder / "bin/hipcc"
    path.parent.mkdir(parents=True, exist_ok=True)
    compiler = shlex.join(toolchain.bare_hip_compiler())
    path.write_text(SCRIPT.format(compiler=compiler, linking=shlex.join(linking)))
    path.chmod(0o755)
    return path
