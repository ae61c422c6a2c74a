#include "lex/type_names.h"

#define BUILT_IN_WORDS "signed unsigned char short int long float double"
#define QUALIFIERS "const volatile __restrict__ __restrict"
#define SPECIFIERS                                                                                 \
    "static extern register constexpr __shared__ __device__ __constant__ ( " ATTRIBUTE_WORDS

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
