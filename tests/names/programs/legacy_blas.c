/* cublas.h: no handle, letters for options, scalars by value, and errors on request. */
#include <cublas.h>
#include <stdio.h>

int main(void)
{
    float x[] = {1, 2, 3}, y[] = {4, 5, 6};
    cublasStatus status = cublasInit();
    printf("dot %g\n", cublasSdot(3, x, 1, y, 1));
    cublasStrmm('R', 'l', 't', 'U', 1, 1, 2.5f, x, 1, y, 3);
    printf("fine: %d\n", status == cublasGetError());
    cublasStrmm('?', 'u', 'N', 'n', 1, 1, 1, x, 1, y, 3);
    cublasSdot(3, x, 1, y, 1);
    status = cublasGetError();
    printf("failed: %d, then fine: %d\n", status != CUBLAS_STATUS_SUCCESS,
           cublasGetError() == CUBLAS_STATUS_SUCCESS);
    return cublasShutdown() != CUBLAS_STATUS_SUCCESS;
}
