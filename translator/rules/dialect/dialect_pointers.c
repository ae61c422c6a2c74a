/* Pointers that nvcc lets a program use as numbers. */
#include "lex/declared.h"
#include "rules/dialect/dialect.h"

/* Whether the token is a variable that is a pointer, with nothing after it that would follow it. */
static bool is_bare_pointer(const Source *source, TokenId id)
{
    if (!is_identifier(source, id) ||
        token_is_one_of(source, next_token(source, id), "[ ( -> . ::") ||
        token_is_one_of(source, previous_token(source, id), "* . -> ::"))
        return false;

    Declared declared = declaration_of(source, id);

    return declared.type.first && (declared.stars || declared.is_array);
}

/* `p`, `&x`, `(p)` or `(p + n)`; a difference of pointers is none. */
static bool starts_address(const Source *source, TokenId id)
{
    if (!token_is(source, id, "("))
        return token_is(source, id, "&") || is_bare_pointer(source, id);
    for (TokenId inner = next_token(source, id); inner && inner < partner_of(source, id);
         inner = next_outer_token(source, inner))
        if (token_is_one_of(source, inner, "- == != < > <= >= ? && ||"))
            return false;
    return !token_is_one_of(source, next_outer_token(source, id), "[ ->") &&
           starts_address(source, next_token(source, id));
}

/* `(unsigned)p & 15` asks for the low bits, which clang gives only by way of a wide integer. */
void widen_pointer_cast(Unit *unit, TokenId word)
{
    const Source *source = unit->source;
    TokenId open = previous_token(source, word), close = partner_of(source, open);
    TokenId before = previous_token(source, open);

    if (!token_is(source, open, "(") || !close || close > word + 2 ||
        (is_identifier(source, before) && !token_is(source, before, "return")) ||
        token_is_one_of(source, before, ") >") ||
        token_is(source, before - (before > 0), "operator"))
        return;

    BasicType type = basic_type_of(source, inside_of(source, open));

    if (type >= TYPE_INT8 && type <= TYPE_UINT32 &&
        starts_address(source, next_token(source, close)))
        insert_after(unit, close, "(size_t)");
}

void compare_pointer_for_equality(Unit *unit, TokenId sign)
{
    const Source *source = unit->source;
    TokenId zero = next_token(source, sign), pointer = previous_token(source, sign);

    if (token_is(source, zero, "0") &&
        token_is_one_of(source, next_token(source, zero), ") && || ? ;") &&
        token_is_one_of(source, previous_token(source, pointer), "( && || = return") &&
        is_bare_pointer(source, pointer))
        replace_tokens(unit, (Span){sign, sign}, "!=");
}

/* nvcc, like gcc, counts a void pointer in bytes. */
void add_to_bytes(Unit *unit, TokenId plus)
{
    const Source *source = unit->source;
    TokenId pointer = previous_token(source, plus);

    if (!is_identifier(source, pointer) ||
        !token_is_one_of(source, previous_token(source, pointer), "( , = return"))
        return;

    Declared declared = declaration_of(source, pointer);

    if (declared.stars == 1 && !declared.is_array && token_is(source, declared.type.last, "void"))
        insert_before(unit, pointer,
                      span_has(source, declared.type, "const") ? "(const char *)" : "(char *)");
}
