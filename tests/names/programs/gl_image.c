/* An OpenGL image reaches its array at each mapping, and gets back what was written there. */
#include <cuda_gl_interop.h>
#include <cuda_runtime.h>
#include <stdio.h>

static int read_and_write(cudaGraphicsResource_t image, const char *second_row)
{
    char texels[7] = "";
    cudaArray_t array;
    if (cudaGraphicsMapResources(1, &image, 0) ||
        cudaGraphicsSubResourceGetMappedArray(&array, image, 0, 0) ||
        cudaMemcpy2DFromArray(texels, 3, array, 0, 0, 3, 2, cudaMemcpyDeviceToHost))
        return 1;
    printf("read %s\n", texels);
    return cudaMemcpy2DToArray(array, 0, 1, second_row, 3, 3, 1, cudaMemcpyHostToDevice) ||
           cudaGraphicsUnmapResources(1, &image, 0);
}

int main(void)
{
    cudaGraphicsResource_t image;
    return cudaGraphicsGLRegisterImage(&image, 1, 0x0DE1 /* GL_TEXTURE_2D */, 0) ||
           read_and_write(image, "uvw") || read_and_write(image, "xyz") ||
           cudaGraphicsUnregisterResource(image);
}
