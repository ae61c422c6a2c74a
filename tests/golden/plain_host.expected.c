/* C that gcc compiles, with a forward declaration of NVIDIA's. */
#include "cu2hip/api/blas.h"
#include "cu2hip/api/properties.h"
typedef struct ihipStream_t *hipStream_t;

#include "cu2hip/api/hipblas.h"
#include "cu2hip/hip_runtime.h"
#include "cu2hip/api/hiprand.h"

int scale(float *values, int count, hipStream_t stream)
{
    const float two = 2;
    struct hipDeviceProp_t properties;
    hipblasHandle_t blas;

    cu2hipGetDeviceProperties(&properties, 0);
    cu2hipblasCreate(&blas);
    hipblasSetStream(blas, stream);
    return hipblasSscal(blas, count, &two, values, 1) == HIPBLAS_STATUS_SUCCESS;
}
