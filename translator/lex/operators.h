/* The binary operators, for the parser of code and for the preprocessor's conditions. */
#pragma once

#include "base/text.h"

/* The precedences that the grammar has to tell apart. The others bind more tightly. */
enum { ASSIGNING = 1, CHOOSING, LOOSEST_BINARY };

typedef struct {
    const char *spelling;
    const char *sign; /* Such as "&&" for "and". */
    int precedence;
} Operator;

/* NULL if the token is none. */
const Operator *find_operator(Str spelling);
