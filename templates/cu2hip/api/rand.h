/* cuRAND's version queries. */
#ifndef CU2HIP_API_RAND_H
#define CU2HIP_API_RAND_H

#include "hiprand.h"
#include "library_property.h"

static inline hiprandStatus_t cu2hiprandGetVersion(int *version)
{
    CU2HIP_GIVE_VERSION(CU2HIPRAND, HIPRAND_STATUS_SUCCESS, HIPRAND_STATUS_OUT_OF_RANGE);
}

static inline hiprandStatus_t cu2hiprandGetProperty(cu2hipLibraryPropertyType part, int *value)
{
    CU2HIP_GIVE_PROPERTY(CU2HIPRAND, HIPRAND_STATUS_SUCCESS, HIPRAND_STATUS_OUT_OF_RANGE);
}

#endif
