#!/usr/bin/env python3
"""device_query.c through ctypes: the same output, with nothing to compile or install.

usage: device_query.py [PATH/libcu2hip.so]
"""

import ctypes
import itertools
import sys
from collections.abc import Callable, Iterator
from ctypes import byref, c_char, c_char_p, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path

OK, NO_DEVICE = 0, 2
UNIT_TEXT = 0
EXIT_NO_GPU = 77

built = Path(__file__).resolve().parent.parent.parent / "build/libcu2hip.so"
library = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else str(built))
for function in "last_error", "status_text", "vendor_name", "component_name", "property_name":
    getattr(library, f"cu2hip_{function}").restype = c_char_p


class Version(ctypes.Structure):
    _fields_ = [("major", c_int), ("minor", c_int), ("patch", c_int), ("text", c_char * 84)]


def check(status: int) -> None:
    if status != OK:
        print(library.cu2hip_last_error().decode(errors="replace"), file=sys.stderr)
        sys.exit(EXIT_NO_GPU if status == NO_DEVICE else 1)


def numbered(name_of: Callable[[int], bytes]) -> Iterator[tuple[int, str]]:
    """The library names its components and properties, so they need no copy here."""
    names = itertools.takewhile(bool, map(name_of, itertools.count()))
    return enumerate(name.decode() for name in names)


def read_property(device: int, which: int) -> str:
    text, number = ctypes.create_string_buffer(256), c_int64()
    if library.cu2hip_property_unit(which) == UNIT_TEXT:
        status = library.cu2hip_device_text(device, which, text, c_size_t(len(text)))
        value = text.value.decode()
    else:
        status = library.cu2hip_device_number(device, which, byref(number))
        value = str(number.value)
    return value if status == OK else str(library.cu2hip_status_text(status).decode())


def returns_what_it_is_given(device: int) -> bool:
    sent = b"there and back"
    size, received, memory = c_size_t(len(sent)), ctypes.create_string_buffer(len(sent)), c_void_p()
    check(library.cu2hip_device_set(device))
    check(library.cu2hip_mem_alloc(byref(memory), size, 0))
    check(library.cu2hip_mem_copy(memory, sent, size))
    check(library.cu2hip_mem_copy(received, memory, size))
    check(library.cu2hip_mem_free(memory))
    return received.raw == sent


def main() -> None:
    vendor, count, version = c_int(), c_int(), Version()
    check(library.cu2hip_device_set(0))  # with no GPU, this says why
    check(library.cu2hip_get_backend(byref(vendor)))
    check(library.cu2hip_device_count(byref(count)))
    print(f"backend: {library.cu2hip_vendor_name(vendor).decode()}")
    for component, name in numbered(library.cu2hip_component_name):
        if library.cu2hip_get_version(component, byref(version)) == OK:
            print(f"{name}: {version.text.decode()}")
    for device in range(count.value):
        print(f"device {device}")
        for which, name in numbered(library.cu2hip_property_name):
            print(f"  {name}: {read_property(device, which)}")
        if not returns_what_it_is_given(device):
            sys.exit(f"device {device} returned other bytes than it was given")


if __name__ == "__main__":
    main()
