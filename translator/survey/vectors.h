/* The names of CUDA's vector types, such as float3. */
#pragma once

#include "base/text.h"

/* Also for double4_16a and its kin, and for CUDA's complex types. */
bool is_vector_name(Str name);
