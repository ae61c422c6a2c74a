"""Runs cu2hip_compile() in a process of its own, where a compiler's crash is only a failed test."""

import re
from dataclasses import dataclass

from cu2hip_tools import toolchain
from runtime import machines, programs


@dataclass
class Outcome:
    status: str
    error: str
    log: str


class Compiler:
    def __init__(self, build, folder):
        self.tool = programs.link("compile_tool", [programs.HERE / "compile_tool.c"], build)
        self.env = machines.plain_environment(folder)
        self.folder = folder
        self.image = folder / "image"

    def __call__(self, source, arch, *words):
        words = [f"output={self.image}", *words, *([f"arch={arch}"] if arch else [])]
        printed = toolchain.check(self.tool, *words, input=source, env=self.env, cwd=self.folder)
        return Outcome(*printed.split("\n", 2))

    def cleanly(self, source, arch, *words):
        outcome = self(source, arch, *words)
        assert outcome.status in ("compiled", "cached"), outcome
        assert outcome.log == ""

    def llvm(self, tool, *flags):
        root = toolchain.installed_rocm()
        program = root / f"llvm/bin/llvm-{tool}" if root else f"llvm-{tool}-22"
        return toolchain.check(program, *flags, self.image)

    def amd_metadata(self, key):
        """The value for each kernel of the latest code object."""
        values = re.findall(rf"\.{key}:\s+(\d+)", self.llvm("readelf", "--notes"))
        assert values
        return [int(value) for value in values]
