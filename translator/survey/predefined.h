/* The macros that compilers, ROCm and our config.h define when the output is compiled. */
#pragma once

#include "survey/expression.h"

/* False for a name that is none of them. */
bool predefined_value(const Viewpoint *from, Str name, bool tests_definition, Value *value);

/* The row for the operand of __has_include, if it is one of NVIDIA's headers in angle brackets. */
const IncludeRow *tested_include_row(Arena *arena, Pieces operand);

/* Only AMD's compiler or headers define it. */
bool is_hip_macro(Str name);

/* As is_hip_macro(), or a project's own switch such as USE_ROCM. */
bool marks_hip_build(Str name);

/* Only NVIDIA's compiler or headers define it. */
bool is_nvidia_macro(Str name);
