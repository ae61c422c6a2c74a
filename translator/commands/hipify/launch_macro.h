/* -hip-kernel-execution-syntax: launches by HIP's macro instead of chevrons. */
#pragma once

#include "base/text.h"

/* Takes translated text, which a NUL follows. A launch that the macro cannot express, such as one
 * within an expression, keeps its chevrons, which HIP reads too. */
Str with_launch_macros(Arena *arena, Str text);
