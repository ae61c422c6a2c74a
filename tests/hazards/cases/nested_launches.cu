// Launches and calls of the runtime in device code.
#define START(kernel) kernel<<<1, 1>>>()

__global__ void child() {}

__device__ void start_child()
{
    child<<<1, 1>>>(); // expect: dynamic-parallelism
}

inline __host__ __device__ void start_anywhere()
{
    child<<<1, 1>>>();
}

__global__ void parent()
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); // expect: dynamic-parallelism
    START(child);                                              // expect: dynamic-parallelism
    start_anywhere();                                          // expect: dynamic-parallelism
    start_child();
#if __CUDA_ARCH__ < 350
    child<<<1, 1>>>();
#endif
}

void from_the_host()
{
    START(parent);
    start_anywhere();
    cudaDeviceSynchronize();
}
