# As extensions for CUDA alone are written.
import torch
from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CUDAExtension

assert CUDA_HOME and not torch.version.hip and int(torch.version.cuda.split(".")[0]) >= 12
flags = {"cxx": ["-O0"], "nvcc": ["--use_fast_math", "-U__CUDA_NO_HALF_OPERATORS__"]}
setup(
    name="sums",
    ext_modules=[CUDAExtension("sums", ["host.cpp", "kernel.cu"], extra_compile_args=flags)],
    cmdclass={"build_ext": BuildExtension},
)
