/* Casts to a pointer or a reference, and what is done with a pointer, as far as tokens show. */
#pragma once

#include "lex/source.h"

typedef struct {
    Span whole, operand;
    Span type; /* The name of what it points or refers to. */
    bool is_reference;
} Cast;

/* Reads `(T *)x`, `(T &)x`, `(T (*)[4])x` or a named cast to one of those that starts at `first`.
 * For anything else, a pointer to a pointer included, `whole` is empty. */
Cast cast_at(const Source *source, TokenId first);

/* The type's own name at the end of a declaration's words: `unsigned int` of `static unsigned int
 * const`. Empty where the name cannot be set apart. */
Span type_name_in(const Source *source, Span words);

typedef enum {
    POINTER_UNUSED, /* It is compared, stepped or cast. */
    POINTER_ACCESSED,
    POINTER_STORED, /* In the variable or member `receiver`, or in another place if that is none. */
    POINTER_PASSED, /* To the function `receiver`. */
} PointerUseKind;

typedef struct {
    PointerUseKind kind;
    TokenId receiver;
    size_t argument;   /* Counted from 0. */
    bool takes_member; /* The access is to a member, not to the whole. */
} PointerUse;

/* What becomes of a pointer, past the sums, choices and parentheses around it. */
PointerUse use_of_pointer(const Source *source, Span pointer);
