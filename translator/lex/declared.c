#include "lex/declared.h"

/* A declaration further back than this is not looked for. */
enum { FURTHEST_DECLARATION = 4000 };

/* The first row with a word of the type counts. Its `without_sign` is for "unsigned". */
static const struct {
    const char *words;
    BasicType type, without_sign;
} basic_types[] = {
    {"double", TYPE_DOUBLE, TYPE_DOUBLE},
    {"float", TYPE_FLOAT, TYPE_FLOAT},
    {"bool", TYPE_BOOL, TYPE_BOOL},
    {"char int8_t", TYPE_INT8, TYPE_UINT8},
    {"uchar uint8_t", TYPE_UINT8, TYPE_UINT8},
    {"short int16_t", TYPE_INT16, TYPE_UINT16},
    {"ushort uint16_t", TYPE_UINT16, TYPE_UINT16},
    {"long longlong int64_t ptrdiff_t", TYPE_INT64, TYPE_UINT64},
    {"ulong ulonglong uint64_t size_t", TYPE_UINT64, TYPE_UINT64},
    {"int int32_t", TYPE_INT32, TYPE_UINT32},
    {"unsigned uint uint32_t", TYPE_UINT32, TYPE_UINT32},
};

bool span_has(const Source *source, Span span, const char *word)
{
    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id))
        if (token_is(source, id, word))
            return true;
    return false;
}

BasicType basic_type_of(const Source *source, Span type)
{
    if (span_has(source, type, "<"))
        return TYPE_UNKNOWN;
    if (span_has(source, type, "*"))
        return TYPE_POINTER;
    for (size_t row = 0; row < COUNT_OF(basic_types); row++)
        for (TokenId id = type.first; id && id <= type.last; id = next_token(source, id))
            if (token_is_one_of(source, id, basic_types[row].words))
                return span_has(source, type, "unsigned") ? basic_types[row].without_sign
                                                          : basic_types[row].type;
    return TYPE_UNKNOWN;
}

BasicType element_type_of(const Source *source, Span type)
{
    Str name = token_text(source, type.last);
    int count = name.length ? name.data[name.length - 1] - '0' : 0;

    if (str_is(name, "dim3"))
        return TYPE_UINT32;
    for (size_t row = 0; count >= 1 && count <= 4 && row < COUNT_OF(basic_types); row++)
        if (str_is_one_of(str_slice(name, 0, name.length - 1), basic_types[row].words))
            return basic_types[row].type;
    return TYPE_UNKNOWN;
}

static bool is_in_scope_at(const Source *source, TokenId declaration, TokenId use)
{
    const Scope *function = function_around(source, use);
    TokenId open = scope_of(source, declaration)->open, next = next_token(source, declaration);

    if (token_at(source, declaration)->directive != token_at(source, use)->directive)
        return false;
    if (open && partner_of(source, open) < use)
        return false;

    /* Outside functions, a name before these is most likely another function's parameter. */
    return scope_of(source, declaration)->kind >= SCOPE_FUNCTION ||
           (function && declaration > function->head) || !token_is_one_of(source, next, ", )");
}

Declared declaration_of(const Source *source, TokenId use)
{
    const Token *name = token_at(source, use);
    const Scope *function = function_around(source, use);

    if (!is_identifier(source, use))
        return (Declared){0};

    /* Outside functions an identifier is nearly always a constant's, and tables hold thousands. */
    TokenId reach = function ? FURTHEST_DECLARATION : FURTHEST_DECLARATION / 20;

    for (TokenId id = use - 1; id && id + reach > use; id--) {
        if (token_at(source, id)->hash != name->hash ||
            !str_equal(token_text(source, id), name->text) || !is_in_scope_at(source, id, use))
            continue;

        Declared declared = declared_at(source, id);

        if (declared.type.first)
            return declared;
    }
    return (Declared){0};
}

bool is_local_variable(const Source *source, TokenId use)
{
    const Scope *function = function_around(source, use);

    return function && declaration_of(source, use).name > function->head;
}

bool is_template_type_parameter(const Source *source, TokenId name, TokenId place)
{
    for (const Scope *scope = scope_of(source, place); name && scope->kind != SCOPE_FILE;
         scope = &source->scopes.items[scope->parent]) {
        if (!token_is(source, scope->head, "template"))
            continue;
        for (TokenId id = scope->head, end = template_end(source, id + 1); id < end; id++)
            if (token_is_one_of(source, id, "class typename") && mentions(source, id + 1, name))
                return true;
    }
    return false;
}
