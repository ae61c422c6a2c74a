"""Uses libcu2hip through ctypes in a PyTorch process: its tensors, its stream, its context."""

import ctypes
import sys
from ctypes import byref, c_int, c_size_t, c_uint, c_void_p

import torch

SOURCE = b'extern "C" __global__ void triple(float *x) { x[threadIdx.x] *= 3; }'


class Shape(ctypes.Structure):
    _fields_ = [
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared", c_uint),
        ("stream", c_void_p),
    ]


library = ctypes.CDLL(sys.argv[1])
library.cu2hip_last_error.restype = ctypes.c_char_p


def call(name, *arguments):
    assert getattr(library, f"cu2hip_{name}")(*arguments) == 0, library.cu2hip_last_error()


def current_context():
    context = c_void_p()
    if not torch.version.hip:
        assert ctypes.CDLL("libcuda.so.1").cuCtxGetCurrent(byref(context)) == 0
    return context.value


last_device = torch.cuda.device_count() - 1
torch.cuda.set_device(last_device)
stream = torch.cuda.Stream()
with torch.cuda.stream(stream):
    values = torch.arange(64, dtype=torch.float32, device="cuda")
context_before = current_context()

device, program, module, kernel = c_int(), c_void_p(), c_void_p(), c_void_p()
call("device_get", byref(device))
assert device.value == last_device
call("compile", SOURCE, None, byref(program))
call("module_load", program, byref(module))
call("module_kernel", module, b"triple", byref(kernel))
address = c_void_p(values.data_ptr())
shape = Shape((1, 1, 1), (64, 1, 1), 0, stream.cuda_stream)
call("kernel_launch", kernel, byref(shape), (c_void_p * 1)(ctypes.addressof(address)))
with torch.cuda.stream(stream):
    assert (values + 1).tolist() == [3 * number + 1 for number in range(64)]

# Neither another device nor a failure of ours may reach PyTorch.
memory = c_void_p()
call("device_set", 0)
assert library.cu2hip_mem_alloc(byref(memory), c_size_t(1 << 50), 0) != 0
assert (current_context(), torch.cuda.current_device()) == (context_before, last_device)
assert values.sum().item() == 3 * sum(range(64))
