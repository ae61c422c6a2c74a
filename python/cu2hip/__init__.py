"""Finds the GPU, describes it, shares its memory and runs CUDA kernels, on NVIDIA and on AMD.

>>> module = cu2hip.compile('extern "C" __global__ void set(int *x, int to) { *x = to; }').load()
>>> with cu2hip.Memory.allocate(4) as memory:
...     module.kernel("set").launch(1, 1, memory, ctypes.c_int(7))
...     memory.read()
"""

from cu2hip._library import Error, Status
from cu2hip.devices import Device, Peer, Process, backend, devices, target, versions
from cu2hip.kernels import CompileError, Kernel, Module, Program, compile
from cu2hip.memory import Memory, Stream, available_memory

__all__ = [
    "CompileError",
    "Device",
    "Error",
    "Kernel",
    "Memory",
    "Module",
    "Peer",
    "Process",
    "Program",
    "Status",
    "Stream",
    "available_memory",
    "backend",
    "compile",
    "devices",
    "target",
    "versions",
]
