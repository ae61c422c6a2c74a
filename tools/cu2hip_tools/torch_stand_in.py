"""Makes a stand-in for a ROCm build of PyTorch, with which extensions compile and link.

The headers and torch.utils.cpp_extension are those of PyPI's wheel, and its own hipify makes the
headers for ROCm, as PyTorch's build does. `import torch` is a stub, and the libraries are empty.
"""

import os
import re
import tempfile
import zipfile
from pathlib import Path

from cu2hip_tools import toolchain

VERSION = "2.16.0"
FOLDER = toolchain.CACHE / "torch"  # For PYTHONPATH.

KEPT = (
    "torch/include/",
    "torch/_appdirs.py",
    "torch/_vendor/",
    "torch/torch_version.py",
    "torch/utils/_cpp_extension_versioner.py",
    "torch/utils/cpp_extension.py",
    "torch/utils/hipify/",
)
STUBS = {
    "__init__.py": """from types import SimpleNamespace as Space
from . import version
__version__ = version.__version__
cuda = Space(_is_compiled=lambda: True, is_available=lambda: False, device_count=lambda: 0)
xpu = Space(_is_compiled=lambda: False)
backends = Space(cuda=Space(is_built=lambda: True), mps=Space(is_built=lambda: False))
_C = Space(_GLIBCXX_USE_CXX11_ABI=True)
""",
    "_utils_internal.py": """import os
def get_file_path(*parts):
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), *parts)
""",
    "utils/__init__.py": "",
    "utils/_filelock.py": "from filelock import FileLock\n",
    "version.py": f"""__version__ = "{VERSION}+rocm7.2"
debug, cuda, xpu, hip, rocm = False, None, None, "7.2.0", "7.2.0"
""",
}
HIPIFY = """import sys
from torch.utils.hipify.hipify_python import hipify
root = sys.argv[1]
folders = "c10/cuda ATen/cuda ATen/native/cuda THC torch/csrc/cuda torch/headeronly".split()
hipify(root, output_directory=root, includes=[f"{root}/{name}/*" for name in folders],
       hip_clang_launch=True, show_progress=False)
"""
LIBRARIES = ["c10", "c10_hip", "torch", "torch_cpu", "torch_hip", "torch_python"]


def make() -> None:
    python, torch = toolchain.PYTHON_TOOLS / "bin/python", FOLDER / "torch"
    with tempfile.TemporaryDirectory() as scratch:
        download = ["download", "-q", "--no-deps", "-d", scratch, f"torch=={VERSION}"]
        toolchain.check(python, "-m", "pip", *download)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            wheel.extractall(FOLDER, [name for name in wheel.namelist() if name.startswith(KEPT)])
    for name, text in STUBS.items():
        (torch / name).write_text(text)
    (torch / "lib").mkdir(exist_ok=True)
    for name in LIBRARIES:
        toolchain.check("gcc", "-shared", "-x", "c", os.devnull, "-o", torch / f"lib/lib{name}.so")
    toolchain.check(python, "-c", HIPIFY, torch / "include", cwd=FOLDER)

    config = torch / "include/ATen/hip/HIPConfig.h"
    text = re.sub(r"(AT_(CUDNN|CUSPARSELT|MAGMA)_ENABLED\(\)) 1", r"\1 0", config.read_text())
    config.write_text(text.replace("AT_ROCM_ENABLED() 0", "AT_ROCM_ENABLED() 1"))
