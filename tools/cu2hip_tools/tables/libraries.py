"""The libraries that the tables cover: which names are theirs, and how AMD spells them."""

import re
from dataclasses import dataclass

CUDA_HEADERS = """
    cuda_runtime.h cuda_profiler_api.h cuda_gl_interop.h cuda.h cudaGL.h cudaProfiler.h
    cudaTypedefs.h nvrtc.h cuComplex.h cublas_v2.h cublasXt.h cublasLt.h cufft.h cufftXt.h
    curand.h cusparse.h cusolverDn.h cusolverSp.h cusolverSp_LOWLEVEL_PREVIEW.h cusolverRf.h
    cusolverMg.h nccl.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h
""".split()

ROCM_HEADERS = """
    hip/hip_runtime.h hip/hip_gl_interop.h hip/hiprtc.h hip/hip_complex.h hipblas/hipblas.h
    hipblaslt/hipblaslt.h hipfft/hipfft.h hipfft/hipfftXt.h hiprand/hiprand.h
    hipsparse/hipsparse.h hipsolver/hipsolver.h rccl/rccl.h
""".split()

# As api/hipblas.h asks for it.
ROCM_FLAGS = ["-D__HIP_PLATFORM_AMD__", "-DHIPBLAS_V2"]


@dataclass(frozen=True)
class Library:
    key: str  # names its table, its generated header and its default advice
    title: str
    names: str  # a pattern for the start of its names
    spellings: tuple[
        tuple[str, str], ...
    ]  # substitutions that each give a candidate twin, best first
    base: str  # the header of AMD's, or of ours, that its generated header starts from
    headers: str = (
        ""  # a pattern for the headers that declare its names, where the names do not tell
    )

    def owns(self, name: str, header: str) -> bool:
        return bool(re.match(self.names, name) and re.match(self.headers, header))

    def adapter_name(self, name: str) -> str:
        """Our spelling of one of its names."""
        for pattern, ours in DRIVER_PREFIXES if self.key == "driver" else PREFIXES:
            if start := re.match(pattern, name):
                rest = name[start.end() :]
                return ours + (rest[0].upper() + rest[1:] if ours.endswith("Drv") else rest)
        return name


DRIVER_PREFIXES = (("CU(DA)?_", "CU2HIP_DRV_"), ("CU|cu", "cu2hipDrv"))
PREFIXES = (
    ("cuda|cu|nv(?=rtc)", "cu2hip"),
    ("CUDA|CU|NV(?=RTC)", "CU2HIP"),
    ("make_cuda", "make_cu2hip"),
)


def plain(cuda: str, hip: str) -> tuple[tuple[str, str], ...]:
    return ((f"^{cuda}", hip), (f"^{cuda.upper()}", hip.upper()))


DRIVER_SPELLINGS = (
    (r"^cu(?=[A-Z])", "hipDrv"),
    (r"^cu(?=[A-Z])", "hipModule"),
    (r"^cu(?=[A-Z])", "hip"),
    (r"^CU(?=[a-z])", "HIP"),
    (r"^CU(DA)?_?", "HIP_"),
    (r"^CU_(TR_|AD_|CTX_)?", "hip"),
    (r"^CU_CTX_", "hipDevice"),
    (r"^CU_MEMHOST", "hipHost"),
    (r"^CUDA_ARRAY3D_", "hipArray"),
)

# The first library that owns a name gets it.
LIBRARIES = (
    Library(
        "blaslt", "cuBLASLt", "cublasLt|CUBLASLT_", plain("cublas", "hipblas"), '"../hipblaslt.h"'
    ),
    Library(
        "blas", "cuBLAS", "cublas[A-Z]|CUBLAS(?!API)", plain("cublas", "hipblas"), '"../hipblas.h"'
    ),
    Library("fft", "cuFFT", "cufft[A-Z]|CUFFT_", plain("cufft", "hipfft"), "<hipfft/hipfft.h>"),
    Library("rand", "cuRAND", "curand[A-Z]|CURAND_", plain("curand", "hiprand"), '"../hiprand.h"'),
    Library(
        "sparse",
        "cuSPARSE",
        r"cusparse[A-Z]|CUSPARSE_|\w+Info(_t)?$",
        (*plain("cusparse", "hipsparse"), (r"^(?=\w+Info(_t)?$)", "")),
        "<hipsparse/hipsparse.h>",
        "cusparse",
    ),
    Library(
        "solver",
        "cuSOLVER",
        r"cusolver[A-Z_]|CUSOLVER|(\w+j|csr(lu|qr|chol))Info(Host)?(_t)?$",
        (*plain("cusolver", "hipsolver"), (r"^(?=\w+jInfo_t$)", "hipsolver")),
        "<hipsolver/hipsolver.h>",
    ),
    Library("nccl", "NCCL", "p?nccl[A-Z]|NCCL_", (("^", ""),), "<rccl/rccl.h>"),
    Library(
        "nvtx",
        "NVTX",
        "nvtx[A-Z]|NVTX_(COLOR|MESSAGE|PAYLOAD|RESOURCE)_",
        (),
        "",
        "nvtx3/nvToolsExt",
    ),
    Library("rtc", "NVRTC", "nvrtc[A-Z]|NVRTC_", plain("nvrtc", "hiprtc"), "<hip/hiprtc.h>"),
    Library(
        "complex",
        "cuComplex",
        "(make_)?cu[A-Z]",
        (("cu", "hip"),),
        "<hip/hip_complex.h>",
        "cuComplex",
    ),
    Library(
        "driver",
        "CUDA driver",
        "cu[A-Z]|cuuint|CU(?!DART)|PFN_cu",
        DRIVER_SPELLINGS,
        "<hip/hip_runtime_api.h> <hip/hip_gl_interop.h>",
        r"cuda(GL|Profiler|Typedefs)?\.h",
    ),
    Library(
        "runtime",
        "CUDA runtime",
        "(make_)?cuda[A-Z]|libraryPropertyType|CUDA_|CU_UUID$|CUuuid|CU[a-z]\\w+_st$",
        (("cuda", "hip"), ("^CUDA_", "HIP_"), ("^CU", "hip")),
        "<hip/hip_runtime_api.h>",
    ),
)


def library_of(name: str, header: str) -> Library | None:
    return next((library for library in LIBRARIES if library.owns(name, header)), None)
