"""CUDA source, compiled at run time and launched."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Iterable, Mapping, Sequence
from ctypes import POINTER, byref, c_bool, c_char_p, c_size_t, c_uint, c_void_p
from typing import Any

from cu2hip._library import Error, Status, call, check, library, text
from cu2hip.memory import Memory, Stream


class _Options(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p),
        ("arch", c_char_p),
        ("flags", POINTER(c_char_p)),
        ("names", POINTER(c_char_p)),
        ("headers", POINTER(c_char_p)),  # A name and a text in turn.
        ("block_size", c_uint),
        ("no_cache", c_bool),
    ]


class _Shape(ctypes.Structure):
    _fields_ = [
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("stream", c_void_p),
    ]


class CompileError(Error):
    """Its text is the compiler's log."""


def _strings(words: Iterable[str]) -> ctypes.Array[c_char_p]:
    if isinstance(words, str):
        raise TypeError(f"expected a list of strings, not {words!r}")
    encoded = [word.encode() for word in words]
    return (c_char_p * (len(encoded) + 2))(*encoded)


def _extents(given: int | Sequence[int]) -> ctypes.Array[c_uint]:
    extents = [given] if isinstance(given, int) else list(given)
    if not 1 <= len(extents) <= 3 or not all(0 < extent < 2**32 for extent in extents):
        raise ValueError(f"a grid or block has one to three positive extents, not {given}")
    return (c_uint * 3)(*extents)


def _argument(value: object) -> Any:
    if isinstance(value, Memory):
        return c_void_p(value.address)
    if not isinstance(value, ctypes._SimpleCData | ctypes.Structure | ctypes.Union | ctypes.Array):
        raise TypeError(f"{value!r} has no C type: pass Memory, or a value such as ctypes.c_int(1)")
    return value


class Kernel:
    def __init__(self, module: Module, handle: c_void_p) -> None:
        self._module, self._handle = module, handle

    def launch(
        self,
        grid: int | Sequence[int],
        block: int | Sequence[int],
        *arguments: object,
        shared_bytes: int = 0,
        stream: Stream | None = None,
    ) -> None:
        """Each argument is Memory or a ctypes value, and they must be those of the kernel."""
        if not 0 <= shared_bytes < 2**32:
            raise ValueError(f"{shared_bytes} is no size of shared memory")
        self._module.check_is_open()
        shape = _Shape(_extents(grid), _extents(block), shared_bytes, stream and stream.handle)
        values = [_argument(value) for value in arguments]
        addresses = (c_void_p * len(values))(*map(ctypes.addressof, values))
        call("kernel_launch", self._handle, byref(shape), addresses)


class Module:
    """Code on a device. It stays there until close()."""

    def __init__(self, handle: c_void_p) -> None:
        self._handle = handle

    def check_is_open(self) -> None:
        if not self._handle:
            raise ValueError("the module is closed")

    def kernel(self, name: str) -> Kernel:
        """By an extern "C" name, or one of the `names` that it was compiled with."""
        self.check_is_open()
        handle = c_void_p()
        call("module_kernel", self._handle, name.encode(), byref(handle))
        return Kernel(self, handle)

    def variable(self, name: str) -> Memory:
        self.check_is_open()
        pointer, length = c_void_p(), c_size_t()
        call("module_variable", self._handle, name.encode(), byref(pointer), byref(length))
        return Memory(pointer.value or 0, length.value)

    def close(self) -> None:
        handle, self._handle = self._handle, c_void_p()
        if handle:
            call("module_unload", handle)


class Program:
    def __init__(self, handle: c_void_p) -> None:
        self._handle = handle
        weakref.finalize(self, library.cu2hip_program_free, handle)

    @property
    def log(self) -> str:
        return text(library.cu2hip_program_log(self._handle))

    @property
    def image(self) -> bytes:
        """The cubin or code object."""
        length = c_size_t()
        start = library.cu2hip_program_image(self._handle, byref(length))
        return ctypes.string_at(start, length.value)

    def load(self) -> Module:
        """Onto the current device."""
        handle = c_void_p()
        call("module_load", self._handle, byref(handle))
        return Module(handle)


def compile(
    source: str,
    *,
    name: str | None = None,
    arch: str | None = None,
    flags: Iterable[str] = (),
    names: Iterable[str] = (),
    headers: Mapping[str, str] | None = None,
    block_size: int = 0,
    cache: bool = True,
) -> Program:
    """Compiles CUDA with NVRTC or hipRTC. The options are those of cu2hip_compile()."""
    texts = _strings(word for pair in (headers or {}).items() for word in pair)
    labels = [word.encode() if word else None for word in (name, arch)]
    options = _Options(*labels, _strings(flags), _strings(names), texts, block_size, not cache)
    handle = c_void_p()
    status = library.cu2hip_compile(source.encode(), byref(options), byref(handle))
    if status == Status.COMPILE:
        raise CompileError(Status.COMPILE, Program(handle).log)
    check(status)
    return Program(handle)
