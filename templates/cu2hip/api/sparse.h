/* cuSPARSE's version queries, and functions whose parameters differ. */
#ifndef CU2HIP_API_SPARSE_H
#define CU2HIP_API_SPARSE_H

#include "library_property.h"

#include <hipsparse/hipsparse.h>

static inline hipsparseStatus_t cu2hipsparseGetVersion(hipsparseHandle_t handle, int *version)
{
    (void)handle;
    CU2HIP_GIVE_VERSION(CU2HIPSPARSE, HIPSPARSE_STATUS_SUCCESS, HIPSPARSE_STATUS_INVALID_VALUE);
}

static inline hipsparseStatus_t cu2hipsparseGetProperty(cu2hipLibraryPropertyType part, int *value)
{
    CU2HIP_GIVE_PROPERTY(CU2HIPSPARSE, HIPSPARSE_STATUS_SUCCESS, HIPSPARSE_STATUS_INVALID_VALUE);
}

/* hipSPARSE keeps the buffer that the analysis got, as cuSPARSE does, but still has a parameter for
 * it. */
static inline hipsparseStatus_t
cu2hipsparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t op_a,
                       hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a,
                       hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType type,
                       hipsparseSpSMAlg_t algorithm, hipsparseSpSMDescr_t analysis)
{
    return hipsparseSpSM_solve(handle, op_a, op_b, alpha, a, b, c, type, algorithm, analysis, NULL);
}

#endif
