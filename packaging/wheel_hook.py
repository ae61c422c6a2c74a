"""Fills the Python wheel: hatchling calls this, and SCons builds."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface[Any]):
    """The environment becomes an installation's prefix, and the module gets its own library."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.prefix = Path(tempfile.mkdtemp())
        install = ["scons", "-s", "install", f"PREFIX={self.prefix}", "DESTDIR="]
        subprocess.run(install, cwd=self.root, check=True)
        files = [path for path in self.prefix.rglob("*") if path.is_file()]
        for path in files:
            # A wheel holds no links. `cu2hip --print-glue-dir` gives HIPIFY's names.
            if path.is_symlink():
                continue
            if path.parent.name == "bin" or ".so" in path.suffixes:
                subprocess.run(["strip", "--strip-debug", path], check=True)
            build_data["shared_data"][os.fspath(path)] = os.fspath(path.relative_to(self.prefix))
        build_data["force_include"][f"{self.prefix}/lib/libcu2hip.so"] = "cu2hip/libcu2hip.so"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.prefix)
