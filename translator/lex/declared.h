/* What tokens alone can tell of a variable's type, from its declaration in the same file. */
#pragma once

#include "lex/declarations.h"

typedef enum {
    TYPE_UNKNOWN,
    TYPE_POINTER,
    TYPE_BOOL,
    TYPE_INT8,
    TYPE_UINT8,
    TYPE_INT16,
    TYPE_UINT16,
    TYPE_INT32,
    TYPE_UINT32,
    TYPE_INT64,
    TYPE_UINT64,
    TYPE_FLOAT,
    TYPE_DOUBLE,
} BasicType;

/* Of the nearest declaration before a use that is in scope there. */
Declared declaration_of(const Source *source, TokenId use);

/* Whether the name is a parameter or a local variable of the function around. */
bool is_local_variable(const Source *source, TokenId use);

/* Whether a template around `place` declares the name with `class` or `typename`. */
bool is_template_type_parameter(const Source *source, TokenId name, TokenId place);

/* `function` may be NULL. */
static inline bool is_parameter_of(const Scope *function, const Declared *variable)
{
    return function && variable->name > function->head && variable->name < function->open;
}

/* Whether the token repeats a variable's name, other than as a member or with a qualifier. */
static inline bool mentions(const Source *source, TokenId id, TokenId variable)
{
    const Token *token = token_at(source, id), *name = token_at(source, variable);

    return token->hash == name->hash && str_equal(token->text, name->text) &&
           !token_is_one_of(source, id - 1, ". -> ::");
}

/* For words such as `const unsigned short` or `size_t`. */
BasicType basic_type_of(const Source *source, Span type);

/* The type of the members of dim3, or of a vector such as float4. */
BasicType element_type_of(const Source *source, Span type);

bool span_has(const Source *source, Span span, const char *word);
