"""Device memory, also shared between processes, and streams."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_size_t, c_void_p

from cu2hip._library import call, library, size


def available_memory() -> tuple[int, int]:
    """The bytes that the current device can still allocate, and all that it has."""
    free, total = c_size_t(), c_size_t()
    call("mem_available", byref(free), byref(total))
    return free.value, total.value


class Memory:
    """Bytes on a device. They last until close() or the end of a `with` block: kernels and other
    processes may hold their address after Python has dropped the object."""

    def __init__(self, address: int, length: int, _release: str | None = None) -> None:
        """Borrows another's memory, as in Memory(tensor.data_ptr(), tensor.nbytes)."""
        self._address: int | None = address
        self._length, self._release = length, _release

    @classmethod
    def allocate(cls, length: int, *, fine_grained: bool = False) -> Memory:
        pointer = c_void_p()
        call("mem_alloc", byref(pointer), size(length), int(fine_grained))
        return cls(pointer.value or 0, length, "mem_free")

    @classmethod
    def open(cls, handle: bytes) -> Memory:
        """What another process exported, to the end of its allocation."""
        pointer, base, length = c_void_p(), c_void_p(), c_size_t()
        call("ipc_open", bytes(handle), size(len(handle)), byref(pointer))
        call("mem_range", pointer, byref(base), byref(length))
        address = pointer.value or 0
        return cls(address, (base.value or 0) + length.value - address, "ipc_close")

    def export(self) -> bytes:
        """A handle for open(). Importers must close before the exporter does."""
        handle = ctypes.create_string_buffer(library.cu2hip_ipc_handle_size())
        call("ipc_export", c_void_p(self.address), handle, size(len(handle)))
        return handle.raw

    @property
    def address(self) -> int:
        if self._address is None:
            raise ValueError("the memory is closed")
        return self._address

    def __len__(self) -> int:
        return self._length

    def _part(self, offset: int, length: int) -> c_void_p:
        if not 0 <= offset <= offset + length <= self._length:
            raise ValueError(f"{length} bytes at {offset} do not lie within {self._length}")
        return c_void_p(self.address + offset)

    def read(self, length: int | None = None, offset: int = 0) -> bytes:
        length = self._length - offset if length is None else length
        source, data = self._part(offset, length), ctypes.create_string_buffer(length)
        call("mem_copy", data, source, size(length))
        return data.raw

    def write(self, data: bytes | bytearray | memoryview, offset: int = 0) -> None:
        raw = memoryview(data).tobytes()
        call("mem_copy", self._part(offset, len(raw)), raw, size(len(raw)))

    def fill(self, byte: int) -> None:
        call("mem_set", c_void_p(self.address), bytes([byte])[0], size(self._length))

    def close(self) -> None:
        address, self._address = self._address, None
        if self._release and address is not None:
            call(self._release, c_void_p(address))

    def __enter__(self) -> Memory:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Stream:
    def __init__(self, handle: int | None = None) -> None:
        """Makes one, or borrows the vendor's handle, as in Stream(torch_stream.cuda_stream)."""
        self._handle: c_void_p | None = c_void_p(handle)
        self._is_own = handle is None
        if self._is_own:
            call("stream_create", byref(self._handle))

    @property
    def handle(self) -> int:
        if self._handle is None:
            raise ValueError("the stream is closed")
        return self._handle.value or 0

    def synchronize(self) -> None:
        call("stream_synchronize", c_void_p(self.handle))

    def close(self) -> None:
        handle, self._handle = self._handle, None
        if self._is_own and handle is not None:
            call("stream_destroy", handle)

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
