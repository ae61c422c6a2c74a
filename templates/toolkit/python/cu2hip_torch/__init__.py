"""Has a ROCm build of PyTorch build extensions as a CUDA build does, with the stand-in toolkit.

So PyTorch's own hipify never runs, and nvcc gets the sources and flags that were written for it.
"""

from __future__ import annotations

import email.message
import functools
import inspect
import os
import sys
import urllib.error
import urllib.request
from pathlib import Path
from types import ModuleType
from typing import Any

from cu2hip_torch import headers

TOOLKIT = Path(__file__).parents[2]
CAPABILITY = (8, 0)


def translator_options() -> list[str]:
    return os.environ.get("CU2HIP_OPTIONS", "").replace(",", " ").split()


def chosen(option: str) -> str | None:
    values = [word[len(option) :] for word in translator_options() if word.startswith(option)]
    return values[-1] if values else None


def is_for_rocm() -> bool:
    version = sys.modules["torch"].version
    return bool(version.hip or getattr(version, "presented_by_cu2hip", False))


def is_in_setup_script() -> bool:
    files = (info.frame.f_globals.get("__file__") for info in inspect.stack(0))
    return any(os.path.basename(file or "") == "setup.py" for file in files)


def refuse_prebuilt_wheels() -> None:
    """Some scripts look for a wheel for their CUDA first, and build only if there is none."""
    retrieve = urllib.request.urlretrieve

    def retrieve_other(url: str, *words: Any, **options: Any) -> Any:
        if url.endswith(".whl"):
            print(f"cu2hip: note: {url} is not fetched: it would be for NVIDIA", file=sys.stderr)
            raise urllib.error.HTTPError(url, 404, "Not for AMD", email.message.Message(), None)
        return retrieve(url, *words, **options)

    urllib.request.urlretrieve = retrieve_other


def adapt_torch(torch: ModuleType) -> None:
    """Only a setup script is told that this is CUDA: a program that computes needs the truth."""
    if chosen("--arms=") == "hip" or not is_in_setup_script() or not is_for_rocm():
        return
    release = (TOOLKIT / "version.txt").read_text().split()[-1].rpartition(".")[0]
    vars(torch.version).update(hip=None, rocm=None, cuda=release, presented_by_cu2hip=True)
    torch.cuda.get_device_capability = lambda device=None: CAPABILITY
    torch.cuda.get_arch_list = lambda: ["sm_{}{}".format(*CAPABILITY)]
    os.environ.setdefault("FORCE_CUDA", "1")
    os.environ.setdefault("TORCH_CUDA_ARCH_LIST", "{}.{}".format(*CAPABILITY))
    refuse_prebuilt_wheels()


def adapt_cpp_extension(module: ModuleType) -> None:
    if chosen("--arms=") == "hip":
        return
    include_paths = module.include_paths

    @functools.cache
    def mirror() -> str:
        torch_folder = Path(module.__file__ or "").parents[1]
        return str(headers.make_mirror(torch_folder, TOOLKIT, chosen("--warp=") == "native"))

    def include_paths_with_mirror(*words: Any, **options: Any) -> list[str]:
        paths: list[str] = include_paths(*words, **options)
        if is_for_rocm():
            return [mirror(), *paths]
        if str(TOOLKIT / "include") in paths:
            raise RuntimeError("cu2hip: an extension for AMD GPUs needs a ROCm build of PyTorch")
        return paths

    vars(module).update(
        include_paths=include_paths_with_mirror,
        IS_HIP_EXTENSION=False,
        CUDA_HOME=str(TOOLKIT),
        _check_cuda_version=lambda *compiler: None,  # nvcc's limits on gcc do not apply.
    )
    os.environ.setdefault("TORCH_CUDA_ARCH_LIST", "{}.{}".format(*CAPABILITY))
    os.environ["CU2HIP_OPTIONS"] = " ".join(
        ["--arms=cuda", "-Wno-pytorch-extension", *translator_options()]
    )
