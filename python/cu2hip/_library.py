"""libcu2hip through ctypes. Every argument that is no C int is passed as a ctypes value."""

from __future__ import annotations

import ctypes
import enum
import itertools
from pathlib import Path

TEXT_SIZE = 256

library = ctypes.CDLL(str(Path(__file__).with_name("libcu2hip.so")))
for _name in "last_error vendor_name component_name property_name program_log".split():
    getattr(library, f"cu2hip_{_name}").restype = ctypes.c_char_p
library.cu2hip_ipc_handle_size.restype = ctypes.c_size_t
library.cu2hip_program_image.restype = ctypes.c_void_p


# In the order of cu2hip_status.
class Status(enum.IntEnum):
    OK = 0
    INVALID_ARGUMENT = enum.auto()
    NO_DEVICE = enum.auto()
    NOT_SUPPORTED = enum.auto()
    OUT_OF_MEMORY = enum.auto()
    FORKED = enum.auto()
    INVALID_HANDLE = enum.auto()
    NO_COMPILER = enum.auto()
    UNKNOWN_TARGET = enum.auto()
    COMPILE = enum.auto()
    INVALID_IMAGE = enum.auto()
    NOT_FOUND = enum.auto()
    NOT_READY = enum.auto()
    LAUNCH = enum.auto()
    DEVICE_FAULT = enum.auto()
    DRIVER = enum.auto()


class Error(RuntimeError):
    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[1])


def text(raw: bytes) -> str:
    return raw.decode(errors="replace")


def check(status: int) -> None:
    if status != Status.OK:
        raise Error(Status(status), text(library.cu2hip_last_error()))


def call(function: str, *arguments: object) -> None:
    check(getattr(library, f"cu2hip_{function}")(*arguments))


def call_if_supported(function: str, *arguments: object) -> bool:
    status = getattr(library, f"cu2hip_{function}")(*arguments)
    if status != Status.NOT_SUPPORTED:
        check(status)
    return bool(status == Status.OK)


def size(count: int) -> ctypes.c_size_t:
    """ctypes would wrap a number that does not fit."""
    if not 0 <= count < 2**64:
        raise ValueError(f"{count} is no size")
    return ctypes.c_size_t(count)


def numbered(kind: str) -> dict[str, int]:
    """The library names its components and properties, so they need no copy here."""
    names = map(getattr(library, f"cu2hip_{kind}_name"), itertools.count())
    return {text(name): number for number, name in enumerate(itertools.takewhile(bool, names))}
