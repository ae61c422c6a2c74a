"""Python runs this at its start under `cu2hip build`, which puts this folder on PYTHONPATH."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


class AfterImport:
    """Has cu2hip_torch adapt PyTorch's modules, as soon as each is imported."""

    waiting = {"torch": "adapt_torch", "torch.utils.cpp_extension": "adapt_cpp_extension"}
    is_finding = False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.waiting or self.is_finding:
            return None
        self.is_finding = True
        try:
            spec = find_spec(name)
        finally:
            self.is_finding = False
        if spec and spec.loader and spec.has_location:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                getattr(hooks(), self.waiting[name])(module)

            spec.loader.exec_module = execute_and_adapt  # type: ignore[method-assign]
        return spec


def hooks() -> ModuleType:
    import cu2hip_torch

    return cu2hip_torch


def run_the_one_that_this_hides() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    others = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


sys.meta_path.insert(0, AfterImport())
run_the_one_that_this_hides()
