"""Builds the samples and the executed cases into a folder of programs for tools/device-test."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cu2hip_tools import toolchain

SAMPLES, CASES = toolchain.ROOT / "samples", toolchain.ROOT / "tests/executed"
BUILD = toolchain.ROOT / "build"
SETTINGS = ("CU2HIP_TARGET", "CU2HIP_ARCH", "CU2HIP_HIPCC")


def program_names() -> list[str]:
    samples = sorted(makefile.parent.name for makefile in SAMPLES.glob("*/Makefile"))
    cases = sorted(source.stem for source in CASES.glob("*.cu"))
    return [f"samples/{name}" for name in samples] + [f"cases/{name}" for name in cases]


def revision() -> str:
    try:
        return toolchain.check("git", "describe", "--always", "--dirty", cwd=toolchain.ROOT).strip()
    except (OSError, RuntimeError):
        return "unknown"


def find_compiler(named: str | None) -> str:
    if named is None and not (BUILD / "cu2hip-nvcc").exists():
        subprocess.run(["scons", "-Q"], cwd=toolchain.ROOT, stdout=sys.stderr)
    found = shutil.which(named or BUILD / "cu2hip-nvcc")
    if not found:
        raise RuntimeError(f"there is no compiler {named or BUILD / 'cu2hip-nvcc'}")
    return os.path.abspath(found)


def make_sample(name: str, compiler: str, program: Path) -> None:
    """Builds in a copy, as what an earlier make left in samples/ may be for the other vendor."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(SAMPLES, root / "samples")
        for part in ("build", "runtime"):
            (root / part).symlink_to(toolchain.ROOT / part)
        toolchain.check("make", "--always-make", "-C", root / "samples" / name, f"NVCC={compiler}")
        shutil.copy(root / "samples" / name / name, program)


def compile_case(name: str, compiler: str, program: Path) -> None:
    source = CASES / f"{name}.cu"
    own = re.search(r"^// options: (.*)", source.read_text(errors="replace"), re.MULTILINE)
    environment = {**os.environ, "CU2HIP_OPTIONS": own[1] if own else ""}
    toolchain.check(compiler, *toolchain.CASE_FLAGS, source, "-o", program, env=environment)
    shutil.copy(source.with_suffix(".expected"), program.with_suffix(".expected"))


class Builder:
    """Keeps a manifest of what it has built: each program's name, with its error or nothing."""

    def __init__(self, folder: Path, compiler: str | None, manifest: str) -> None:
        self.folder, self.manifest = folder, folder / manifest
        if folder.exists() and any(folder.iterdir()) and not self.manifest.exists():
            raise RuntimeError(f"{folder} holds other files; name a new or empty folder")
        self.compiler = find_compiler(compiler)
        self.errors: dict[str, str] = {}

    def describe(self) -> str:
        lines = [f"cu2hip revision {revision()}"]
        lines += [f"{key}={os.environ[key]}" for key in SETTINGS if key in os.environ]
        return "\n".join([*lines, toolchain.run(self.compiler, "--version").stdout])

    def build_one(self, name: str) -> str:
        program = self.folder / name
        program.parent.mkdir(parents=True, exist_ok=True)
        program.unlink(missing_ok=True)
        print(f"building {name}", flush=True)
        make = make_sample if name.startswith("samples/") else compile_case
        try:
            make(program.name, self.compiler, program)
        except (OSError, RuntimeError) as error:
            return str(error)
        return ""

    def build(self, names: list[str]) -> None:
        fresh = [name for name in names if name not in self.errors]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.errors.update(zip(fresh, pool.map(self.build_one, fresh), strict=True))
        self.manifest.write_text(
            json.dumps({"built_with": self.describe(), "errors": self.errors}, indent=1)
        )

    def finish(self, runner: Path) -> int:
        """Completes the folder for another machine. Returns the exit code."""
        shutil.copy(runner, self.folder / runner.name)
        failed = {name: error for name, error in self.errors.items() if error}
        for name, error in failed.items():
            print(f"{name} did not build:\n{error}", file=sys.stderr)
        built = len(self.errors) - len(failed)
        print(f"{built} built, {len(failed)} failed; run {self.folder / runner.name}")
        return int(bool(failed))
