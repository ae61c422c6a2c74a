/* The reader of declarations. It knows no types and no macros, so it serves a file as written and
 * the expanded words of a tree alike. */
#pragma once

#include "lex/source.h"

/* One declarator, with the words that stand before the first. */
typedef struct {
    Span type; /* Its words and template arguments, with the specifiers among them. */
    TokenId name;
    int stars;
    bool is_array, is_reference, is_pack, is_typedef;
    TokenId type_name; /* The last name of the type, outside its template arguments. */
    TokenId owner;     /* The class or namespace that qualifies the name. */
    TokenId open;      /* The '(' of its parameters, or of a constructor's arguments. */

    /* As `a * b` and `a < b > c` could. Only the place tells. */
    bool could_be_expression;
} Declared;

/* Reads from the start of a statement or a parameter. `name` is NO_TOKEN unless a declaration
 * starts there. `type` is empty for a constructor, and for a call or a lone name too. */
Declared first_declared(const Source *source, TokenId first);

/* The declarator after a comma, as in `int a, *b`. */
Declared further_declared(const Source *source, const Declared *first, TokenId comma);

/* Of the variable or function that the identifier most likely declares. `type` is empty if it is
 * just a use. */
Declared declared_at(const Source *source, TokenId name);

/* Whether the identifier is beyond doubt being declared, as anything. */
bool is_surely_declared(const Source *source, TokenId name);

/* The initialiser that follows an `=`. */
Span value_after(const Source *source, TokenId equals);

typedef struct {
    TokenId name;
    TokenId start; /* Where a specifier can be added: after any `template <...>`. */
    TokenId open;  /* Of its parameters. */
    bool is_template;
    bool is_instance; /* An explicit specialisation or instantiation. */
} FunctionHead;
typedef VEC(FunctionHead) FunctionHeads;

/* Those outside functions and directives. */
FunctionHeads find_function_heads(Arena *arena, const Source *source);
