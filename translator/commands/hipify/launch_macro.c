#include "commands/hipify/launch_macro.h"

#include "lex/source.h"

enum { CONFIGURATION_SIZE = 4 };

typedef struct {
    Span kernel;
    TokenId open, close; /* The chevrons. */
    TokenId arguments;   /* Their opening parenthesis. */
    size_t configured;   /* How many values stand between the chevrons. */
} Launch;

/* Steps back over a name with its qualifiers and template arguments, or over parentheses. */
static TokenId kernel_start(const Source *source, TokenId last)
{
    if (token_is(source, last, ")"))
        return partner_of(source, last);
    for (TokenId id = last;;) {
        if (token_is_one_of(source, id, "> >> >>>"))
            id = previous_token(source, template_start(source, id));
        if (!is_identifier(source, id))
            return NO_TOKEN;

        TokenId joint = previous_token(source, id), before = previous_token(source, joint);

        if (!token_is_one_of(source, joint, ":: ##"))
            return id;
        if (token_is_one_of(source, before, "else do") ||
            !(is_identifier(source, before) || token_is_one_of(source, before, "> >> >>>")))
            return joint;
        id = before;
    }
}

/* The macro would split template arguments at their commas, so any '<' makes it give up. */
static TokenId closing_chevrons(const Source *source, TokenId open)
{
    TokenId id = next_token(source, open);

    while (id && !token_is_one_of(source, id, ">>> < { ; __VA_ARGS__"))
        id = next_outer_token(source, id);
    return token_is(source, id, ">>>") ? id : NO_TOKEN;
}

/* The macro is a statement, and no directive may stand among its arguments. */
static bool is_plain_statement(const Source *source, Span span)
{
    TokenId before = previous_token(source, span.first), after = next_token(source, span.last);

    for (TokenId id = span.first; id <= span.last; id++)
        if (token_at(source, id)->directive != token_at(source, span.first)->directive)
            return false;
    if (token_is(source, before, ")"))
        before = previous_token(source, partner_of(source, before));
    return (!before || token_is_one_of(source, before, "; { } else do if for while constexpr")) &&
           token_is(source, after, ";");
}

/* One value may be a macro that stands for several. */
static bool find_launch(Arena *arena, const Source *source, TokenId open, Launch *launch)
{
    launch->open = open;
    launch->close = closing_chevrons(source, open);
    launch->arguments = next_token(source, launch->close);
    launch->kernel.last = previous_token(source, open);
    launch->kernel.first = kernel_start(source, launch->kernel.last);
    if (!launch->close || !launch->kernel.first || !token_is(source, launch->arguments, "(") ||
        !partner_of(source, launch->arguments))
        return false;
    launch->configured = split_at_commas(arena, source, (Span){open + 1, launch->close - 1}).count;
    return launch->configured >= 2 && launch->configured <= CONFIGURATION_SIZE &&
           is_plain_statement(source,
                              (Span){launch->kernel.first, partner_of(source, launch->arguments)});
}

typedef struct {
    const Source *source;
    Buffer text;
    size_t copied;
} Rewriting;

static void copy_up_to(Rewriting *rewriting, size_t offset)
{
    buffer_add(&rewriting->text, str_slice(rewriting->source->bytes, rewriting->copied, offset));
    rewriting->copied = offset;
}

static void replace_token(Rewriting *rewriting, TokenId id, const char *text)
{
    copy_up_to(rewriting, token_at(rewriting->source, id)->start);
    buffer_add_text(&rewriting->text, text);
    rewriting->copied = token_at(rewriting->source, id)->end;
}

static void rewrite_launch(Rewriting *rewriting, const Launch *launch)
{
    const Source *source = rewriting->source;
    const char *defaults[] = {[2] = ", 0, 0", [3] = ", 0", [4] = ""};
    bool has_commas = str_contains(span_text(source, launch->kernel), ",");
    bool has_arguments = !token_is(source, launch->arguments + 1, ")");

    copy_up_to(rewriting, token_at(source, launch->kernel.first)->start);
    buffer_add_text(&rewriting->text, "hipLaunchKernelGGL(");
    buffer_add_text(&rewriting->text, has_commas ? "HIP_KERNEL_NAME(" : "");
    replace_token(rewriting, launch->open, has_commas ? "), " : ", ");
    replace_token(rewriting, launch->close, defaults[launch->configured]);
    replace_token(rewriting, launch->arguments, has_arguments ? ", " : "");
}

Str with_launch_macros(Arena *arena, Str text)
{
    const Source *source = lex_source(arena, text);
    Rewriting rewriting = {.source = source, .text.arena = arena};
    Launch launch;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (token_is(source, id, "<<<") && find_launch(arena, source, id, &launch) &&
            token_at(source, launch.kernel.first)->start >= rewriting.copied)
            rewrite_launch(&rewriting, &launch);
    }
    copy_up_to(&rewriting, text.length);
    return buffer_text(&rewriting.text);
}
