/* RCCL, which has NCCL's names. */
#ifndef CU2HIP_API_RCCL_H
#define CU2HIP_API_RCCL_H

#include "host_half.h"

#include <rccl/rccl.h>

#endif
