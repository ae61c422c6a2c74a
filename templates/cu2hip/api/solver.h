/* cuSOLVER's version queries. */
#ifndef CU2HIP_API_SOLVER_H
#define CU2HIP_API_SOLVER_H

#include "hipblas.h"
#include "library_property.h"

#include <hipsolver/hipsolver.h>

static inline hipsolverStatus_t cu2hipsolverGetVersion(int *version)
{
    CU2HIP_GIVE_VERSION(CU2HIPSOLVER, HIPSOLVER_STATUS_SUCCESS, HIPSOLVER_STATUS_INVALID_VALUE);
}

static inline hipsolverStatus_t cu2hipsolverGetProperty(cu2hipLibraryPropertyType part, int *value)
{
    CU2HIP_GIVE_PROPERTY(CU2HIPSOLVER, HIPSOLVER_STATUS_SUCCESS, HIPSOLVER_STATUS_INVALID_VALUE);
}

#endif
