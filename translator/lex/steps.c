/* Moving about in a Source. */
#include "lex/source.h"

/* A longer list of template arguments is taken for a comparison. */
enum { LONGEST_TEMPLATE_LIST = 400 };

TokenId next_token(const Source *source, TokenId id)
{
    if (id == NO_TOKEN)
        return NO_TOKEN;
    if (token_at(source, id)->directive)
        return id < directive_of(source, id)->span.last ? id + 1 : NO_TOKEN;
    for (id++; id < source->tokens.count; id = directive_of(source, id)->span.last + 1)
        if (!token_at(source, id)->directive)
            return id;
    return NO_TOKEN;
}

TokenId previous_token(const Source *source, TokenId id)
{
    if (id == NO_TOKEN)
        return NO_TOKEN;
    if (token_at(source, id)->directive) {
        const Directive *line = directive_of(source, id);

        return id == line->span.first || id == line->body ? NO_TOKEN : id - 1;
    }
    for (id--; token_at(source, id)->directive;)
        id = directive_of(source, id)->span.first - 1;
    return id;
}

TokenId next_outer_token(const Source *source, TokenId id)
{
    return next_token(source, partner_of(source, id) > id ? partner_of(source, id) : id);
}

TokenId previous_outer_token(const Source *source, TokenId id)
{
    TokenId opener = partner_of(source, id);

    return previous_token(source, opener && opener < id ? opener : id);
}

TokenId first_code_token(const Source *source)
{
    TokenId id = 1;

    while (token_at(source, id)->directive)
        id = directive_of(source, id)->span.last + 1;
    return id;
}

bool in_macro_body(const Source *source, TokenId id)
{
    TokenId body = directive_of(source, id)->body;

    return body != NO_TOKEN && id >= body;
}

bool is_macro_parameter(const Source *source, TokenId id)
{
    const Directive *line = directive_of(source, id);
    TokenId end = line->body ? line->body : line->span.last + 1;

    if (line->kind != DIRECTIVE_DEFINE || id <= line->span.first + 2 || !is_identifier(source, id))
        return false;
    for (TokenId parameter = line->span.first + 4; parameter < end; parameter++)
        if (str_equal(token_text(source, parameter), token_text(source, id)))
            return true;
    return token_is(source, id, "__VA_ARGS__");
}

bool branch_is_within(const Source *source, uint32_t inner, uint32_t outer)
{
    while (inner > outer)
        inner = source->branches.items[inner].parent;
    return inner == outer;
}

const Scope *function_around(const Source *source, TokenId id)
{
    const Scope *scope = scope_of(source, id);

    while (scope->kind != SCOPE_FILE && scope->kind != SCOPE_FUNCTION)
        scope = &source->scopes.items[scope->parent];
    return scope->kind == SCOPE_FUNCTION ? scope : NULL;
}

TokenId end_of_function_around(const Source *source, TokenId id)
{
    TokenId close = partner_of(source, function_around(source, id)->open);

    return close > id ? close : id;
}

Spans split_at_commas(Arena *arena, const Source *source, Span span)
{
    Spans parts = {0};
    Span part = {0};

    if (span.first == NO_TOKEN)
        return parts;
    for (TokenId id = span.first; id && id <= span.last; id = next_outer_token(source, id)) {
        if (token_is(source, id, ",")) {
            vec_push(arena, &parts, part);
            part = (Span){0};
        } else {
            part.first = part.first ? part.first : id;
            part.last = partner_of(source, id) > id ? partner_of(source, id) : id;
        }
    }
    vec_push(arena, &parts, part);
    return parts;
}

Span inside_of(const Source *source, TokenId open)
{
    TokenId first = next_token(source, open), close = partner_of(source, open);

    return first && first < close ? (Span){first, previous_token(source, close)} : (Span){0};
}

/* How many template lists a token closes; -1 if it opens one. */
static int angles_closed(const Source *source, TokenId id)
{
    if (token_is_one_of(source, id, "> >> >>>"))
        return (int)token_text(source, id).length;
    return token_is(source, id, "<") ? -1 : 0;
}

TokenId template_end(const Source *source, TokenId open)
{
    int depth = 0, steps = 0;

    for (TokenId id = open; id && steps++ < LONGEST_TEMPLATE_LIST;
         id = next_outer_token(source, id)) {
        if (token_is_one_of(source, id, "; ) ] }"))
            break;
        depth -= angles_closed(source, id);
        if (depth <= 0)
            return id == open ? NO_TOKEN : id;
    }
    return NO_TOKEN;
}

TokenId template_start(const Source *source, TokenId close)
{
    int depth = 0, steps = 0;

    for (TokenId id = close; id && steps++ < LONGEST_TEMPLATE_LIST;
         id = previous_token(source, id)) {
        if (token_is_one_of(source, id, "; ( [ { }"))
            break;
        if (token_is_one_of(source, id, ") ]"))
            id = partner_of(source, id);
        depth += angles_closed(source, id);
        if (depth <= 0)
            return id == close ? NO_TOKEN : id;
    }
    return NO_TOKEN;
}

Str span_text(const Source *source, Span span)
{
    if (span.first == NO_TOKEN || span.last < span.first)
        return str("");
    return str_slice(source->bytes, token_at(source, span.first)->start,
                     token_at(source, span.last)->end);
}

TokenId token_at_offset(const Source *source, uint32_t offset)
{
    TokenId low = 1, high = (TokenId)source->tokens.count;

    while (low < high) {
        TokenId middle = low + (high - low) / 2;

        if (token_at(source, middle)->end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < source->tokens.count ? low : NO_TOKEN;
}

uint32_t line_at_offset(const Source *source, uint32_t offset)
{
    uint32_t low = 0, high = (uint32_t)source->line_starts.count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;

        if (source->line_starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Str line_text(const Source *source, uint32_t line)
{
    const uint32_t *starts = source->line_starts.items;
    size_t end = line < source->line_starts.count ? starts[line] : source->bytes.length;
    Str text = str_slice(source->bytes, starts[line - 1], end);

    while (str_ends_with(text, "\n") || str_ends_with(text, "\r"))
        text.length--;
    return text;
}

TokenId boundary_before(const Source *source, TokenId id)
{
    for (int steps = 0; id && steps < LONGEST_STATEMENT; steps++) {
        id = previous_token(source, id);
        if (token_is_one_of(source, id, ") ]") ||
            (token_is(source, id, "}") && token_is(source, next_token(source, id), ",")))
            id = partner_of(source, id);
        else if (token_is_one_of(source, id, "; { } ( ["))
            break;
    }
    return id;
}

TokenId statement_start(const Source *source, TokenId id)
{
    TokenId boundary = boundary_before(source, id);

    if (boundary)
        return next_token(source, boundary);
    return in_macro_body(source, id) ? directive_of(source, id)->body : first_code_token(source);
}

TokenId statement_end(const Source *source, TokenId id)
{
    for (int steps = 0; steps < LONGEST_STATEMENT && !token_is_one_of(source, id, "; }"); steps++) {
        TokenId next = next_outer_token(source, id);

        if (!next || (token_is(source, id, "{") && !token_is_one_of(source, next, ", {")))
            return partner_of(source, id) > id ? partner_of(source, id) : id;
        id = next;
    }
    return id;
}
