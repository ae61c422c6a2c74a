/* Integer expressions, as in #if, whose operands need not all be known. */
#pragma once

#include "survey/macros.h"

typedef struct {
    int64_t number;         /* If it is open: the value when the build defines nothing more. */
    const char *open_macro; /* NULL if the value is sure. */
} Value;

/* Gives the value of an identifier, or of `defined` applied to it. */
typedef Value (*NameValue)(void *context, Str name, bool tests_definition);

/* What is no expression is open. */
Value evaluate(Pieces expression, NameValue name_value, void *context);
