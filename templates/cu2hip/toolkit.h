/* What each header of the stand-in toolkit starts with. */
#ifndef CU2HIP_TOOLKIT_H
#define CU2HIP_TOOLKIT_H

/* What a project was cleaned for under -Wall -Werror must hold here too. HIP's enums have other
 * members than CUDA's. */
#include "platform.h"
#pragma GCC diagnostic ignored "-Wswitch"

/* No -Wno- flag silences a pragma's warning, and -Werror makes it an error. */
#ifdef CU2HIP_QUIET
#define CU2HIP_WARN(pragma)
#else
#define CU2HIP_WARN(pragma) _Pragma(pragma)
#endif

#endif
