// Launches and their bounds, in the spellings that nvcc takes.
#include "cu2hip/hip_runtime.h"
#include <vector>
#include "cu2hip/launch_bounds.h"

template <class T, int N> struct Tile { static constexpr int threads = N; };
#define BOUNDS 128, 4
#define CONFIGURE(blocks) <<<blocks, 64>>>

__global__ void __launch_bounds__(256) plain() {}
__global__ void cu2hip_launch_bounds(256, 2) dense() {}
__global__ void cu2hip_launch_bounds(BOUNDS) by_macro() {}
__global__ void cu2hip_launch_bounds(64, 1, 2) in_cluster() {}
template <class T> __global__ void cu2hip_launch_bounds(Tile<T, 64>::threads) tiled(T) {}
template <class T> constexpr int width = sizeof(T);

void launch(unsigned n)
{
    plain<<<1, 256>>>();
    dense <<<n >> 1, 256 >>> ();
    by_macro<<<1, 128>>>();
    in_cluster<<<dim3(n, 2), dim3(8, 8)>>>();
    tiled<int><<<1, width<Tile<int, 1> > >>>(1);
    plain CONFIGURE(2)();
}
