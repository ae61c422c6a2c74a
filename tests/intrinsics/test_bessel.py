"""jn in a kernel agrees with the C library's, also where the order is far above the argument."""

from cu2hip_tools import emulator, toolchain

PROGRAM = r"""
#include <cstdio>
__global__ void evaluate(double x, double *values) { values[threadIdx.x] = jn(threadIdx.x, x); }
int main()
{
    double *device, values[64], worst = 0;
    cudaMalloc(&device, sizeof values);
    for (const double x : {0.0, 1e-3, 1.0, -7.5, 30.25, 200.0}) {
        evaluate<<<1, 64>>>(x, device);
        cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
        for (int order = 0; order < 64; order++) {
            const double error = fabs(values[order] - jn(order, x));
            worst = error <= worst ? worst : isnan(error) ? INFINITY : error;
        }
    }
    printf("%g", worst);
}
"""
NVIDIAS_BOUND = 5e-12


def test_jn_is_within_nvidias_bound(translate, tmp_path):
    output, _ = translate({"bessel.cu": PROGRAM}, "-Werror")
    program = emulator.build([output / "bessel.cu"], tmp_path / "program", archs=[toolchain.WAVE64])
    assert float(emulator.output_of(program)) <= NVIDIAS_BOUND
