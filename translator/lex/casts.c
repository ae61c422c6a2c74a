#include "lex/casts.h"

#define BUILT_IN_WORDS "signed unsigned char short int long float double"
#define QUALIFIERS "const volatile __restrict__ __restrict"
#define SPECIFIERS                                                                                 \
    "static extern register constexpr __shared__ __device__ __constant__ ( " ATTRIBUTE_WORDS
#define BEFORE_AN_EXPRESSION "return else do"

enum { LONGEST_TYPE = 40, LONGEST_SUM = 200, MOST_WRAPPINGS = 20 };

static TokenId start_of_qualified_name(const Source *source, TokenId last)
{
    TokenId id = last;

    for (;;) {
        if (token_is_one_of(source, id, "> >>"))
            id = previous_token(source, template_start(source, id));
        if (!is_identifier(source, id))
            return NO_TOKEN;

        TokenId before = previous_token(source, id);

        if (token_is(source, before, "template"))
            before = previous_token(source, before);
        if (!token_is(source, before, "::"))
            return token_is_one_of(source, before, "typename struct class union enum") ? before
                                                                                       : id;
        id = previous_token(source, before);
        if (token_is_one_of(source, id, QUALIFIERS " static < ( , ; { }"))
            return before;
    }
}

Span type_name_in(const Source *source, Span words)
{
    Span name = {NO_TOKEN, words.last};

    while (name.last > words.first && token_is_one_of(source, name.last, QUALIFIERS))
        name.last = previous_token(source, name.last);
    for (TokenId id = name.last;
         id >= words.first && token_is_one_of(source, id, BUILT_IN_WORDS " " QUALIFIERS);
         id = previous_token(source, id))
        if (token_is_one_of(source, id, BUILT_IN_WORDS))
            name.first = id;
    if (!name.first)
        name.first = start_of_qualified_name(source, name.last);

    /* Any other word before it may be a part of the type, or the type itself. */
    for (TokenId id = words.first; id && id < name.first; id = next_outer_token(source, id))
        if (!token_is_one_of(source, id, QUALIFIERS " " SPECIFIERS))
            return (Span){0};
    return name.first && name.first >= words.first &&
                   token_at(source, name.first)->branch == token_at(source, name.last)->branch
               ? name
               : (Span){0};
}

/* Reads the type between two brackets. */
static bool read_target(const Source *source, TokenId open, TokenId close, Cast *cast)
{
    TokenId id = next_token(source, open);
    Span words = {id, NO_TOKEN};

    while (id && id < close && id < open + LONGEST_TYPE &&
           (is_identifier(source, id) || token_is_one_of(source, id, ":: <"))) {
        words.last = token_is(source, id, "<") ? template_end(source, id) : id;
        id = words.last ? next_token(source, words.last) : NO_TOKEN;
    }

    bool has_rows = token_is(source, id, "(") && partner_of(source, id) == id + 2 &&
                    token_is(source, id + 3, "[");
    TokenId sign = id + has_rows;

    if (!words.last || !token_is_one_of(source, sign, "* &"))
        return false;
    id = next_outer_token(source, id);
    while (token_is_one_of(source, id, has_rows ? "[" : QUALIFIERS))
        id = next_outer_token(source, id);
    if (id != close)
        return false;
    cast->is_reference = token_is(source, sign, "&");
    cast->type = type_name_in(source, words);
    return cast->type.first != NO_TOKEN;
}

static bool opens_a_call(const Source *source, TokenId open)
{
    TokenId before = previous_token(source, open);

    return token_at(source, before)->kind == TOKEN_STRING || token_is(source, before, "]") ||
           (token_is_one_of(source, before, "> >>") && template_start(source, before)) ||
           (is_identifier(source, before) &&
            !token_is_one_of(source, before, BEFORE_AN_EXPRESSION));
}

/* The last token of the operand of a cast in C's style. */
static TokenId operand_end(const Source *source, TokenId first)
{
    TokenId id = first;

    while (token_is_one_of(source, id, "& * ++ -- ::") ||
           (token_is(source, id, "(") &&
            token_is(source, previous_token(source, partner_of(source, id)), "*")))
        id = next_outer_token(source, id);
    if (!is_identifier(source, id) && !token_is(source, id, "("))
        return NO_TOKEN;
    for (;;) {
        TokenId last = partner_of(source, id) > id ? partner_of(source, id) : id;
        TokenId next = next_token(source, last);

        if (token_is_one_of(source, next, ". -> ::"))
            id = next_token(source, next);
        else if (token_is_one_of(source, next, "[ ( ++ --"))
            id = next;
        else
            return last;
    }
}

Cast cast_at(const Source *source, TokenId first)
{
    Cast cast = {0};

    if (token_is(source, first, "(")) {
        TokenId close = partner_of(source, first);

        if (!close || !token_is_one_of(source, close - 1, "* & ] " QUALIFIERS) ||
            opens_a_call(source, first) || !read_target(source, first, close, &cast))
            return (Cast){0};
        cast.operand.first = next_token(source, close);
        cast.whole.last = cast.operand.last = operand_end(source, cast.operand.first);
    } else if (token_is_one_of(source, first, "reinterpret_cast static_cast") &&
               token_is(source, first + 1, "<")) {
        TokenId close = template_end(source, first + 1), open = next_token(source, close);

        if (!close || !token_is(source, open, "(") || !read_target(source, first + 1, close, &cast))
            return (Cast){0};
        cast.operand = inside_of(source, open);
        cast.whole.last = partner_of(source, open);
    }
    if (!cast.whole.last || !cast.operand.first)
        return (Cast){0};
    cast.whole.first = first;
    return cast;
}

/* The sum or the choice that the span is a part of. */
static Span whole_expression(const Source *source, Span span)
{
    for (int steps = 0; steps < LONGEST_SUM; steps++) {
        TokenId id = previous_token(source, span.first), opener = partner_of(source, id);

        if (!id || token_is_one_of(source, id, "( [ { } , ; = " BEFORE_AN_EXPRESSION))
            break;
        span.first = opener ? opener : id;
    }
    for (int steps = 0; steps < LONGEST_SUM; steps++) {
        TokenId id = next_token(source, span.last), closer = partner_of(source, id);

        if (!id || token_is_one_of(source, id, ") ] } , ;"))
            break;
        span.last = closer ? closer : id;
    }
    return span;
}

static PointerUse access_before(const Source *source, TokenId after)
{
    while (token_is_one_of(source, after, ") ["))
        after = next_outer_token(source, after);
    return (PointerUse){POINTER_ACCESSED, .takes_member = token_is_one_of(source, after, ". ->")};
}

/* `before` is the bracket or the comma that precedes an argument. */
static PointerUse use_in_list(const Source *source, TokenId before)
{
    PointerUse use = {.kind = POINTER_PASSED};

    for (; before && !token_is_one_of(source, before, "( [ { ;");
         before = previous_outer_token(source, before))
        use.argument += token_is(source, before, ",");
    if (token_is(source, before, "{"))
        return (PointerUse){.kind = POINTER_STORED};
    use.receiver = previous_token(source, before);
    if (token_is_one_of(source, use.receiver, "> >>"))
        use.receiver = previous_token(source, template_start(source, use.receiver));
    return token_is(source, before, "(") && is_identifier(source, use.receiver) &&
                   !token_is_one_of(source, use.receiver,
                                    "if while sizeof decltype reinterpret_cast static_cast")
               ? use
               : (PointerUse){0};
}

static PointerUse use_between(const Source *source, TokenId before, TokenId after)
{
    TokenId target = previous_token(source, before);

    /* What a macro stands for is there to be used. */
    if (!before && !after)
        return (PointerUse){.kind = POINTER_ACCESSED};
    if (after && !token_is_one_of(source, after, ") } , ;"))
        return (PointerUse){0};
    if (token_is(source, before, "=") && is_identifier(source, target))
        return (PointerUse){POINTER_STORED, .receiver = target};
    if (token_is_one_of(source, before, "= return"))
        return (PointerUse){.kind = POINTER_STORED};
    return token_is_one_of(source, before, "( { ,") ? use_in_list(source, before) : (PointerUse){0};
}

PointerUse use_of_pointer(const Source *source, Span pointer)
{
    for (int steps = 0; steps < MOST_WRAPPINGS; steps++) {
        TokenId before = previous_token(source, pointer.first);
        TokenId after = next_token(source, pointer.last);

        if (token_is(source, before, "&") && token_is(source, after, "[") &&
            partner_of(source, after) && !is_identifier(source, previous_token(source, before)) &&
            !token_is_one_of(source, previous_token(source, before), ") ]"))
            pointer = (Span){before, partner_of(source, after)};
        else if (token_is(source, before, "*") || token_is_one_of(source, after, "[ ->"))
            return access_before(source, after);
        else if (token_is(source, before, "(") && partner_of(source, before) == after &&
                 !opens_a_call(source, before))
            pointer = (Span){before, after};
        else if (token_is_one_of(source, after, "++ --"))
            pointer.last = after;
        else if (token_is_one_of(source, before, "++ --"))
            pointer.first = before;
        else if (token_is_one_of(source, after, "+ - :") || token_is_one_of(source, before, "+ :"))
            pointer = whole_expression(source, pointer);
        else
            return use_between(source, before, after);
    }
    return (PointerUse){0};
}
