// A size that follows the device's own limit is right on any GPU.
__global__ void plain() {}

void launch(const cudaDeviceProp &device)
{
    const int bytes = device.sharedMemPerBlockOptin;
    cudaFuncSetAttribute(plain, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
    plain<<<1, 32, bytes>>>();
}
