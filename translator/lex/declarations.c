/* A declaration is a type and a name, with nothing but specifiers and marks between. The grammar
 * reads forwards; the other ways in only find where to start, and judge the place. */
#include "lex/declarations.h"

#define ACCESS_WORDS "public private protected"
#define TYPE_WORDS "void bool char short int long float double signed unsigned auto size_t"
#define SPECIFIER_WORDS                                                                            \
    "const volatile __restrict__ __restrict restrict static extern inline constexpr register "     \
    "mutable virtual explicit friend typedef thread_local __device__ __host__ __global__ "         \
    "__shared__ __constant__ __managed__ __forceinline__ __inline__ __noinline__"
#define KEY_WORDS "struct class union enum typename template requires"
#define OTHER_WORDS                                                                                \
    "return else case new delete throw sizeof do goto and or not xor bitand bitor not_eq "         \
    "co_return co_await co_yield using namespace defined " ACCESS_WORDS
#define AFTER_NAME "= ; , ) [ ( { :"

enum { MOST_WORDS = 48, LONGEST_OPERATOR = 12 };

/* ---- The grammar ---- */

static bool is_mark(const Source *source, TokenId id)
{
    return token_is_one_of(source, id, "* & && ...");
}

static void add_mark(const Source *source, TokenId mark, Declared *declared)
{
    declared->stars += token_is(source, mark, "*");
    declared->is_pack |= token_is(source, mark, "...");
    declared->is_reference |= token_is_one_of(source, mark, "& &&");
}

/* The last token of the attribute that starts at `id`, or NO_TOKEN. */
static TokenId end_of_attribute(const Source *source, TokenId id)
{
    TokenId next = next_token(source, id);

    if (token_is(source, id, "[") && token_is(source, next, "["))
        return partner_of(source, id);
    return token_is(source, next, "(") && token_is_one_of(source, id, ATTRIBUTE_WORDS)
               ? partner_of(source, next)
               : NO_TOKEN;
}

static TokenId with_template_arguments(const Source *source, TokenId name)
{
    TokenId open = next_token(source, name);
    TokenId close = token_is(source, open, "<") ? template_end(source, open) : NO_TOKEN;

    return close ? close : name;
}

/* The last token of the specifier that starts at `id`, or NO_TOKEN. */
static TokenId end_of_specifier(const Source *source, TokenId id)
{
    if (token_is(source, id, "template"))
        return with_template_arguments(source, id);
    if (token_at(source, id)->kind == TOKEN_STRING)
        return token_is(source, previous_token(source, id), "extern") ? id : NO_TOKEN;
    return token_is_one_of(source, id, SPECIFIER_WORDS " " KEY_WORDS) ? id : NO_TOKEN;
}

static TokenId end_of_operator(const Source *source, TokenId keyword)
{
    TokenId last = next_token(source, keyword);

    for (int steps = 0; steps < LONGEST_OPERATOR; steps++, last = next_token(source, last))
        if (token_is(source, next_token(source, last), "("))
            return last;
    return NO_TOKEN;
}

/* Reads a name with its qualifiers and template arguments. Gives its last token, or NO_TOKEN. */
static TokenId read_name(const Source *source, TokenId id, Declared *declared)
{
    declared->owner = NO_TOKEN;
    for (int parts = 0; parts < MOST_WORDS; parts++) {
        while (token_is_one_of(source, id, ":: ~ template"))
            id = next_token(source, id);
        if (!is_identifier(source, id) || token_is_one_of(source, id, OTHER_WORDS))
            break;
        declared->name = id;
        if (token_is(source, id, "operator"))
            return end_of_operator(source, id);

        TokenId last = with_template_arguments(source, id);

        if (!token_is(source, next_token(source, last), "::"))
            return last;
        declared->owner = id;
        id = next_token(source, last);
    }
    return NO_TOKEN;
}

/* Whether a name that ends at `last` is the one declared, and no part of the type. */
static bool ends_declarator(const Source *source, TokenId last, Declared *declared)
{
    TokenId after = next_token(source, last);

    while (is_identifier(source, after) && end_of_attribute(source, after))
        after = next_token(source, end_of_attribute(source, after));
    declared->is_array = token_is(source, after, "[");
    declared->open = token_is(source, after, "(") ? after : NO_TOKEN;
    return !after || token_is_one_of(source, after, AFTER_NAME " >");
}

static Declared finish(const Source *source, Declared declared, bool has_keyword)
{
    if (token_is_one_of(source, declared.name, TYPE_WORDS))
        return (Declared){0};
    if (!declared.type_name)
        declared.type = (Span){0};
    declared.could_be_expression =
        !has_keyword && (declared.stars || declared.is_reference ||
                         token_is_one_of(source, declared.type.last, "> >> >>>"));
    return declared;
}

Declared first_declared(const Source *source, TokenId first)
{
    Declared declared = {.type.first = first};
    bool has_keyword = false;
    TokenId id = first;

    for (int words = 0; id && words < MOST_WORDS; words++) {
        TokenId attribute = end_of_attribute(source, id);
        TokenId last = attribute ? attribute : end_of_specifier(source, id);

        if (attribute) {
            declared.type_name = token_is(source, id, "decltype") ? id : declared.type_name;
        } else if (last) {
            has_keyword = true;
            declared.is_typedef |= token_is(source, id, "typedef");
        } else if (is_mark(source, id) && declared.type_name) {
            last = id;
            add_mark(source, id, &declared);
        } else {
            last = read_name(source, id, &declared);
            if (!last)
                break;
            if (ends_declarator(source, last, &declared))
                return finish(source, declared, has_keyword);
            if (!declared.stars && !declared.is_reference) {
                has_keyword |= token_is_one_of(source, declared.name, TYPE_WORDS);
                declared.type_name = declared.name;
            }
        }
        if (!declared.stars && !declared.is_reference)
            declared.type.last = last;
        id = next_token(source, last);
    }
    return (Declared){0};
}

Declared further_declared(const Source *source, const Declared *first, TokenId comma)
{
    Declared declared = {
        .type = first->type, .type_name = first->type_name, .is_typedef = first->is_typedef};
    TokenId id = next_token(source, comma);

    for (; is_mark(source, id) || (declared.stars && token_is_one_of(source, id, SPECIFIER_WORDS));
         id = next_token(source, id))
        add_mark(source, id, &declared);
    declared.name = id;
    return is_identifier(source, id) && ends_declarator(source, id, &declared) ? declared
                                                                               : (Declared){0};
}

Span value_after(const Source *source, TokenId equals)
{
    Span value = {next_token(source, equals), NO_TOKEN};

    for (TokenId id = value.first; id && !token_is_one_of(source, id, "; , ) }");
         id = next_outer_token(source, id))
        value.last = partner_of(source, id) > id ? partner_of(source, id) : id;
    return value;
}

/* ---- From the name ---- */

static TokenId before_marks(const Source *source, TokenId name)
{
    TokenId id = previous_token(source, name);

    while (is_mark(source, id) || token_is_one_of(source, id, SPECIFIER_WORDS))
        id = previous_token(source, id);
    return id;
}

/* The first of the words before a name that could be its type. */
static TokenId start_of_type(const Source *source, TokenId name)
{
    TokenId first = NO_TOKEN, id = before_marks(source, name);

    for (int words = 0; id && words < MOST_WORDS / 2; words++) {
        TokenId open = token_is(source, id, ")") ? partner_of(source, id) : NO_TOKEN;

        if (token_is_one_of(source, id, "> >> >>>") && template_start(source, id))
            id = template_start(source, id);
        else if (token_is_one_of(source, previous_token(source, open), ATTRIBUTE_WORDS))
            id = open;
        else if (is_identifier(source, id) ? token_is_one_of(source, id, OTHER_WORDS)
                                           : !token_is(source, id, "::"))
            break;
        first = id;
        id = previous_token(source, id);
    }
    return first;
}

static Declared read_up_to(const Source *source, TokenId name)
{
    Declared declared = first_declared(source, start_of_type(source, name));

    return declared.name == name && declared.type.first && !declared.owner ? declared
                                                                           : (Declared){0};
}

/* The name that starts the list of declarators which a comma may be part of. */
static TokenId first_name_of_list(const Source *source, TokenId comma)
{
    TokenId boundary = boundary_before(source, comma), name = NO_TOKEN;
    bool is_for = token_is(source, previous_token(source, boundary), "for");

    if (token_is_one_of(source, boundary, "( [") && !is_for)
        return NO_TOKEN;
    for (TokenId id = statement_start(source, comma); id && id < comma;
         id = next_outer_token(source, id)) {
        if (token_is(source, id, "<") && template_end(source, id))
            id = template_end(source, id);
        else if (!name && token_is_one_of(source, next_token(source, id), "= , ( [ {") &&
                 !token_is_one_of(source, id, ATTRIBUTE_WORDS))
            name = id;
        if (id > comma)
            return NO_TOKEN;
    }
    return name;
}

/* `is_in_place` judges the first declarator of the name's declaration. */
static Declared read_around(const Source *source, TokenId name,
                            bool (*is_in_place)(const Source *, const Declared *))
{
    TokenId comma = before_marks(source, name);
    bool is_further = token_is(source, comma, ",");
    Declared first = read_up_to(source, is_further ? first_name_of_list(source, comma) : name);

    if (!first.name || !is_in_place(source, &first))
        return (Declared){0};
    return is_further ? further_declared(source, &first, comma) : first;
}

static bool is_local(const Source *source, TokenId id)
{
    return scope_of(source, id)->kind >= SCOPE_FUNCTION;
}

/* Neither a loop's condition nor an item of a list in braces is a statement. */
static bool is_statement(const Source *source, const Declared *declared)
{
    TokenId before = previous_token(source, declared->type.first), name = declared->name;

    if (!token_is_one_of(source, before, "; { }"))
        return !before && !in_macro_body(source, name);
    if (token_is(source, before, ";") && token_is(source, boundary_before(source, before), "("))
        return false;
    if (!is_local(source, name))
        return true;

    TokenId end = statement_end(source, name);
    bool has_list = token_is(source, previous_token(source, partner_of(source, end)), "=");

    return token_is(source, has_list ? next_token(source, end) : end, ";");
}

/* In the parentheses of a lambda, or of a function that a macro defines. */
static bool is_before_body(const Source *source, TokenId name)
{
    TokenId open = boundary_before(source, name);

    return token_is(source, open, "(") &&
           token_is_one_of(source, next_outer_token(source, open), "{ mutable const") &&
           !token_is_one_of(source, previous_token(source, open), "if constexpr while switch for");
}

static bool is_likely_in_place(const Source *source, const Declared *declared)
{
    TokenId before = previous_token(source, declared->type.first), name = declared->name;
    TokenId after = next_token(source, name);

    if (declared->is_typedef || (before && !token_is_one_of(source, before, "; { } ( , :")))
        return false;
    if (!declared->could_be_expression || !(is_local(source, name) || in_macro_body(source, name)))
        return true;
    return token_is(source, after, "=") || is_statement(source, declared) ||
           is_before_body(source, name) ||
           (token_is(source, after, ":") && token_is(source, before, "("));
}

Declared declared_at(const Source *source, TokenId name)
{
    return token_is_one_of(source, next_token(source, name), AFTER_NAME)
               ? read_around(source, name, is_likely_in_place)
               : (Declared){0};
}

static bool looks_like_macro(Str name)
{
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] >= 'a' && name.data[i] <= 'z')
            return false;
    return name.length > 2;
}

static bool is_surely_in_place(const Source *source, const Declared *declared)
{
    TokenId name = declared->name;

    if (declared->could_be_expression)
        return is_statement(source, declared);

    /* `UNROLL cudaFree(p);` is a call after a macro. */
    return !declared->open || declared->stars || declared->is_reference ||
           !looks_like_macro(token_text(source, declared->type.last)) ||
           (!is_local(source, name) && !in_macro_body(source, name));
}

/* Also an enumerator, and a type that is a template's parameter. */
static bool defines_type(const Source *source, TokenId name)
{
    TokenId before = previous_token(source, name), after = next_token(source, name);

    if (token_is_one_of(source, before, "struct class union enum typename"))
        return token_is_one_of(source, after, "{ : final") ||
               (token_is_one_of(source, after, ", > =") && token_is(source, before, "typename"));
    if (token_is(source, before, "using"))
        return token_is(source, after, "=");
    if (token_is(source, before, "}") && token_is_one_of(source, after, "; ,")) {
        ScopeKind closed = scope_of(source, before - 1)->kind;

        return closed == SCOPE_CLASS || closed == SCOPE_ENUM;
    }
    return scope_of(source, name)->kind == SCOPE_ENUM && token_is_one_of(source, before, "{ ,");
}

bool is_surely_declared(const Source *source, TokenId name)
{
    if (token_at(source, name)->directive && !in_macro_body(source, name))
        return false;
    return defines_type(source, name) ||
           (token_is_one_of(source, next_token(source, name), AFTER_NAME " >") &&
            read_around(source, name, is_surely_in_place).name);
}

/* ---- Functions ---- */

static FunctionHead read_function_head(const Source *source, TokenId first)
{
    FunctionHead head = {.start = first};

    while (token_is(source, head.start, "template")) {
        TokenId close = with_template_arguments(source, head.start);

        head.is_instance = close <= head.start + 2;
        head.is_template = !head.is_instance;
        head.start = next_token(source, close);
    }
    if (token_is(source, head.start, "extern") &&
        token_at(source, next_token(source, head.start))->kind == TOKEN_STRING)
        head.start = next_token(source, next_token(source, head.start));

    Declared declared = first_declared(source, head.start);

    /* `Result (*pointer)(int)` is a variable. */
    if (!declared.open || declared.is_typedef || token_is(source, declared.name, "static_assert") ||
        token_is(source, next_token(source, declared.open), "*"))
        return (FunctionHead){0};
    head.name = declared.name;
    head.open = declared.open;
    return head;
}

static bool starts_declaration(const Source *source, TokenId id)
{
    TokenId before = previous_token(source, id);
    Str text = token_text(source, before);

    return !before || (text.length == 1 && strchr(";{}", text.data[0])) ||
           (str_is(text, ":") && token_is_one_of(source, before - 1, ACCESS_WORDS));
}

FunctionHeads find_function_heads(Arena *arena, const Source *source)
{
    FunctionHeads heads = {0};

    for (TokenId id = first_code_token(source); id && id < source->tokens.count;
         id = next_token(source, id)) {
        if (scope_of(source, id)->kind > SCOPE_CLASS) {
            TokenId close = partner_of(source, scope_of(source, id)->open);

            id = close > id ? close : id;
        } else if (is_identifier(source, id) && starts_declaration(source, id)) {
            FunctionHead head = read_function_head(source, id);

            if (head.name)
                vec_push(arena, &heads, head);
        }
    }
    return heads;
}
