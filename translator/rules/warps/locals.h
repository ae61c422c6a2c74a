/* What tokens surely show of a function's variables. Any doubt counts against a rewrite. */
#pragma once

#include "unit/unit.h"

/* Functions and casts that take values, and read nothing else. */
#define PURE_WORDS                                                                                 \
    "float double int half __half static_cast fmaxf fminf fmaf fabsf expf __expf tanhf sqrtf max " \
    "min __float2half __half2float __hadd __hmul __hmax fmax fmin"

/* Whether a use of a variable only reads it: nothing is assigned, and no reference is made. */
bool only_reads(const Source *source, TokenId use);

/* Whether an #include or a macro among the tokens could bring one of the names. */
bool may_hide_names(const Unit *unit, Span span, const Map *names);
