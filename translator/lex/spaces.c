/* Tells where the code in each scope runs, from the head of its function or lambda. */
#include "lex/source.h"

enum { LONGEST_LAMBDA_HEAD = 16 };

unsigned spaces_of_word(Str word)
{
    if (word.length < strlen("__host__") || word.data[0] != '_')
        return 0;
    if (str_is(word, "__global__"))
        return AS_KERNEL | ON_DEVICE;
    return ON_HOST * str_is(word, "__host__") | ON_DEVICE * str_is(word, "__device__");
}

static unsigned spaces_of_macro(const Source *source, TokenId id, const SpaceMacros *macros)
{
    return macros && is_identifier(source, id) ? macros->read(macros->context, source, id) : 0;
}

static unsigned spaces_of_head(const Source *source, const Scope *scope, const SpaceMacros *macros)
{
    unsigned spaces = 0;

    for (TokenId id = scope->head; id && id < scope->open && id < scope->head + LONGEST_HEAD;
         id = next_outer_token(source, id))
        spaces |= spaces_of_word(token_text(source, id)) | spaces_of_macro(source, id, macros);
    return spaces;
}

/* A macro may hold the lambda's captures too. */
static unsigned spaces_of_lambda(const Source *source, const Scope *scope,
                                 const SpaceMacros *macros)
{
    unsigned written = 0, of_macros = 0;
    TokenId id = previous_token(source, scope->open);

    for (int steps = 0; id && steps < LONGEST_LAMBDA_HEAD; steps++) {
        if (token_is_one_of(source, id, "] ; { }"))
            break;
        written |= spaces_of_word(token_text(source, id));
        of_macros |= spaces_of_macro(source, id, macros);
        id = previous_token(source, token_is(source, id, ")") ? partner_of(source, id) : id);
    }
    return of_macros | (token_is(source, id, "]") ? written : 0);
}

void find_spaces(Source *source, const SpaceMacros *macros)
{
    for (size_t index = 1; index < source->scopes.count; index++) {
        Scope *scope = &source->scopes.items[index];
        const Scope *outer = &source->scopes.items[scope->parent];
        bool is_inner = outer->kind > SCOPE_CLASS;
        unsigned own = is_inner ? spaces_of_lambda(source, scope, macros)
                                : spaces_of_head(source, scope, macros);
        bool inherits = is_inner && !(own & ON_DEVICE);

        scope->is_kernel = is_inner ? outer->is_kernel : own & AS_KERNEL;
        scope->is_device = inherits ? outer->is_device : own & ON_DEVICE;
        scope->is_host = inherits ? outer->is_host : own & ON_HOST;
    }
}
