/* What each header of the stand-in toolkit starts with. */
#ifndef CU2HIP_TOOLKIT_H
#define CU2HIP_TOOLKIT_H

/* What a project was cleaned for under -Wall -Werror must hold here too. HIP's statuses may not be
 * ignored, and its enums have other members than CUDA's. */
#if defined(__cplusplus) && !defined(__HIP__)
#pragma push_macro("nodiscard")
#undef nodiscard
#define nodiscard
#include "platform.h"
#pragma pop_macro("nodiscard")
#endif
#include "platform.h"
#pragma GCC diagnostic ignored "-Wswitch"

/* No -Wno- flag silences a pragma's warning, and -Werror makes it an error. */
#ifdef CU2HIP_QUIET
#define CU2HIP_WARN(pragma)
#else
#define CU2HIP_WARN(pragma) _Pragma(pragma)
#endif

#endif
