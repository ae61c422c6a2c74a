"""Thrust's policies and CUB's algorithms for a whole device translate and compile."""

import pytest

from cu2hip_tools import toolchain

THRUST = """
#include <thrust/device_vector.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system/cuda/vector.h>
#include <thrust/system_error.h>
#include <cub/device/device_reduce.cuh>

static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA, "the GPU is the device");
static_assert(CUB_VERSION >= 200000 && CUB_PTX_WARP_THREADS == 32, "CUB's macros are there");
static_assert(std::numeric_limits<half>::digits == 11 &&
                  std::numeric_limits<nv_bfloat16>::digits == 8,
              "hipCUB finds where minima and maxima start");

int sum(thrust::cuda::vector<int> &items, int *raw, size_t size, cudaStream_t stream)
{
    thrust::fill(thrust::system::cuda::par.on(stream), raw, raw + 4, 1);
    CubDebugExit(cub::DeviceReduce::Reduce(raw, size, raw, raw, 4, cub::Max(), 0, stream));
    if (cudaError_t error = cudaGetLastError())
        throw thrust::system_error(error, thrust::cuda_category());
    return thrust::reduce(thrust::cuda::par_nosync.on(stream), items.begin(), items.end());
}
"""


@pytest.mark.parametrize("major", [6, 7])
def test_policies_and_device_algorithms_translate(major, request, translate):
    if major == 6:
        request.getfixturevalue("rocm6")
    output, result = translate({"sum.cu": THRUST}, "-Werror")
    assert result.returncode == 0, result.stderr
    flags = [f"--offload-arch={toolchain.WAVE64}", "--offload-host-only", "-fsyntax-only"]
    toolchain.compile_hip(output / "sum.cu", *flags, major=major)


def test_thrust_in_a_plain_host_file_is_reported_once(translate):
    uses = "#include <thrust/host_vector.h>\n#include <thrust/sort.h>\n"
    files = {
        "plain.cpp": uses,
        "kernels.cu": uses,
        "for_nvcc.cpp": uses + "__global__ void kernel() {}\n",
        "dead.cpp": f"#if 0\n{uses}#endif\n",
    }
    _, result = translate(files)
    reports = [line for line in result.stderr.splitlines() if "[thrust-in-host-file]" in line]
    assert len(reports) == 1 and "plain.cpp:1:" in reports[0], result.stderr
