/* Reads declarations backwards, from the name that they declare. */
#include "lex/declared.h"

/* A declaration further back than this is not looked for. */
enum { FURTHEST_DECLARATION = 4000, LONGEST_TYPE = 24, MOST_DECLARATORS = 200 };

static const char not_types[] = "return else do case new delete throw goto sizeof operator typedef";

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

/* The words that end at `last`, if they start a statement or a parameter. */
static Span type_ending_at(const Source *source, TokenId last)
{
    Span type = {0};
    TokenId id = last;

    for (int steps = 0; id && steps < LONGEST_TYPE; steps++) {
        TokenId open = token_is(source, id, ")") ? partner_of(source, id) : NO_TOKEN;

        if (token_is_one_of(source, id, "> >>") && template_start(source, id))
            id = template_start(source, id);
        else if (token_is_one_of(source, previous_token(source, open),
                                 "__align__ alignas __attribute__"))
            id = open;
        else if (token_is_one_of(source, id, not_types))
            return (Span){0};
        else if (!is_identifier(source, id) && !token_is(source, id, "::"))
            break;
        type = (Span){id, last};
        id = previous_token(source, id);
    }
    return !id || token_is_one_of(source, id, "; { } ( , :") ? type : (Span){0};
}

/* For a name after a comma: the first name of that list, as in `int a = 1, b`. */
static TokenId first_declarator(const Source *source, TokenId comma)
{
    TokenId first = NO_TOKEN, id = comma;

    for (int steps = 0; id && steps < MOST_DECLARATORS && !token_is_one_of(source, id, "; { ( [");
         steps++) {
        if (is_identifier(source, id) && token_is_one_of(source, next_token(source, id), "= , [ {"))
            first = id;
        if (token_is_one_of(source, id, ") ]") ||
            (token_is(source, id, "}") && token_is(source, next_token(source, id), ",")))
            id = partner_of(source, id);
        id = previous_token(source, id);
    }
    return token_is(source, id, "(") && !token_is(source, previous_token(source, id), "for")
               ? NO_TOKEN
               : first;
}

static TokenId before_marks(const Source *source, TokenId name, int *stars)
{
    TokenId id = previous_token(source, name);

    for (; token_is_one_of(source, id, "* & __restrict__ __restrict") ||
           (token_is(source, id, "const") && token_is(source, previous_token(source, id), "*"));
         id = previous_token(source, id))
        *stars += token_is(source, id, "*");
    return id;
}

Declared declared_at(const Source *source, TokenId name)
{
    TokenId next = next_token(source, name);
    Declared declared = {.name = name, .is_array = token_is(source, next, "[")};
    TokenId last = before_marks(source, name, &declared.stars);
    int other_stars = 0;

    if (!token_is_one_of(source, next, "= ; , ) [ ( { :"))
        return (Declared){0};
    if (token_is(source, last, ","))
        last = before_marks(source, first_declarator(source, last), &other_stars);
    if (!token_is(source, last, "::"))
        declared.type = type_ending_at(source, last);

    /* In `f(a * b)`, only a word of the language shows a type. */
    if ((declared.stars || token_is(source, next_token(source, last), "&")) &&
        declared.type.first == declared.type.last && !token_is_one_of(source, next, "= ;") &&
        !basic_type_of(source, declared.type) && !token_is(source, last, "void") &&
        scope_of(source, name)->kind >= SCOPE_FUNCTION)
        return (Declared){0};
    return declared;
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

Span value_after(const Source *source, TokenId equals)
{
    Span value = {next_token(source, equals), NO_TOKEN};

    for (TokenId id = value.first; id && !token_is_one_of(source, id, "; , ) }");
         id = next_outer_token(source, id))
        value.last = partner_of(source, id) > id ? partner_of(source, id) : id;
    return value;
}
