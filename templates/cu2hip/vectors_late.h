/* Where HIP's vector types were declared first, by hipRTC or by another library's header, they
 * stay. Those of 32 bytes are aligned unlike CUDA's, which would move the members of a struct, so
 * macros give them ours. */
#ifndef CU2HIP_VECTORS_LATE_H
#define CU2HIP_VECTORS_LATE_H

#include "aligned_vectors.h"

#define long4 cu2hip_long4_16a
#define make_long4 cu2hip_make_long4_16a
#define ulong4 cu2hip_ulong4_16a
#define make_ulong4 cu2hip_make_ulong4_16a
#define longlong4 cu2hip_longlong4_16a
#define make_longlong4 cu2hip_make_longlong4_16a
#define ulonglong4 cu2hip_ulonglong4_16a
#define make_ulonglong4 cu2hip_make_ulonglong4_16a
#define double4 cu2hip_double4_16a
#define make_double4 cu2hip_make_double4_16a

#endif
