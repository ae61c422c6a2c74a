"""The backend, its devices and the system around them."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_bool, c_char, c_int, c_int64, c_size_t, c_uint64
from dataclasses import dataclass

from cu2hip._library import TEXT_SIZE, call, call_if_supported, library, numbered, size, text

_PROPERTIES = numbered("property")
_UNIT_TEXT = 0
_CPU_WORDS = 128
_LINKS = [None, "pcie", "nvlink", "xgmi"]
_ANCESTORS = [None, "board", "pcie_switch", "host_bridge", "numa_node", "system"]


class _Version(ctypes.Structure):
    _fields_ = [("numbers", c_int * 3), ("text", c_char * 84)]


class _Process(ctypes.Structure):
    _fields_ = [("pid", c_int64), ("memory_bytes", c_int64), ("name", c_char * TEXT_SIZE)]


class _Peer(ctypes.Structure):
    _fields_ = [("link", c_int), ("ancestor", c_int), ("can_access", c_bool)]


def _vendor(function: str) -> str:
    vendor = c_int()
    call(function, byref(vendor))
    return text(library.cu2hip_vendor_name(vendor))


def backend() -> str:
    """The vendor whose driver counts a device: "nvidia", "amd" or "none"."""
    return _vendor("get_backend")


def target() -> str:
    """The vendor to build for: CU2HIP_TARGET's, else the backend, else "amd"."""
    return _vendor("get_target")


def versions() -> dict[str, str]:
    """Of the drivers and toolkits that are there."""
    version = _Version()
    return {
        name: text(version.text)
        for name, component in numbered("component").items()
        if call_if_supported("get_version", component, byref(version))
    }


@dataclass(frozen=True)
class Process:
    pid: int
    name: str
    memory_bytes: int | None


@dataclass(frozen=True)
class Peer:
    link: str | None
    ancestor: str | None
    can_access: bool


@dataclass(frozen=True)
class Device:
    index: int

    @classmethod
    def current(cls) -> Device:
        index = c_int()
        call("device_get", byref(index))
        return cls(index.value)

    def select(self) -> None:
        """For this thread's later calls."""
        call("device_set", self.index)

    def synchronize(self) -> None:
        before = Device.current()
        self.select()
        try:
            call("device_synchronize")
        finally:
            before.select()

    def __getitem__(self, name: str) -> str | int | None:
        """A property, such as "arch" or "memory_free_bytes". None if this board has no such."""
        which = _PROPERTIES[name]
        words, number = ctypes.create_string_buffer(TEXT_SIZE), c_int64()
        if library.cu2hip_property_unit(which) == _UNIT_TEXT:
            is_known = call_if_supported("device_text", self.index, which, words, size(TEXT_SIZE))
            return text(words.value) if is_known else None
        is_known = call_if_supported("device_number", self.index, which, byref(number))
        return number.value if is_known else None

    def properties(self) -> dict[str, str | int | None]:
        return {name: self[name] for name in _PROPERTIES}

    def cpu_affinity(self) -> set[int]:
        """The CPUs close to it, as os.sched_setaffinity() takes them."""
        mask = (c_uint64 * _CPU_WORDS)()
        call("device_cpu_affinity", self.index, mask, size(_CPU_WORDS))
        return {cpu for cpu in range(64 * _CPU_WORDS) if mask[cpu // 64] >> cpu % 64 & 1}

    def processes(self) -> list[Process]:
        count, capacity = c_size_t(16), 0
        while capacity < count.value:
            capacity = count.value
            found = (_Process * capacity)()
            call("device_processes", self.index, found, size(capacity), byref(count))
        return [
            Process(
                each.pid, text(each.name), each.memory_bytes if each.memory_bytes >= 0 else None
            )
            for each in found[: count.value]
        ]

    def peer(self, other: Device) -> Peer:
        peer = _Peer()
        call("device_peer", self.index, other.index, byref(peer))
        return Peer(_LINKS[peer.link], _ANCESTORS[peer.ancestor], peer.can_access)


def devices() -> list[Device]:
    """Empty where there is no GPU."""
    count = c_int()
    call("device_count", byref(count))
    return [Device(index) for index in range(count.value)]
