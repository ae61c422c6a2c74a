/* Puts the marks of turns where a file's verdict asks for them. They mean nothing to nvcc. */
#include "lex/declared.h"
#include "rules/hazards/verdict.h"
#include "rules/rules.h"
#include "unit/edits.h"

static Str indent_of(const Source *source, TokenId token)
{
    Str line = line_text(source, line_at_offset(source, token_at(source, token)->start));

    return str_slice(line, 0, strspn(line.data, " \t"));
}

static bool share_a_line(const Source *source, TokenId first, TokenId second)
{
    return line_at_offset(source, token_at(source, first)->end - 1) ==
           line_at_offset(source, token_at(source, second)->start);
}

/* Under --single-source, text that is put beside a token would be for AMD alone. */
static bool stays_on_line(const Unit *unit, TokenId token, bool has_neighbour)
{
    return !unit->settings->single_source && !token_at(unit->source, token)->directive &&
           (has_neighbour || unit->settings->keep_line_numbers);
}

static TokenId first_code_in(const Source *source, Span span)
{
    while (span.first < span.last && token_at(source, span.first)->directive)
        span.first++;
    return span.first;
}

static void add_before(Unit *unit, Span span, const char *text)
{
    const Source *source = unit->source;
    Str indent = indent_of(source, first_code_in(source, span));

    if (stays_on_line(unit, span.first, share_a_line(source, span.first - 1, span.first)))
        insert_before(unit, span.first, format(unit->arena, "%s ", text));
    else
        insert_lines(unit, offset_before_line(source, span.first),
                     format(unit->arena, "%.*s%s\n", STR_ARG(indent), text));
}

/* The line goes after a comment that ends the last one, unless that goes on. */
static void add_after(Unit *unit, Span span, const char *text)
{
    const Source *source = unit->source;
    Str indent = indent_of(source, first_code_in(source, span));
    uint32_t end = token_at(source, span.last)->end;
    const char *cursor = source->bytes.data + end;
    const char *limit = source->bytes.data + source->bytes.length;
    TokenKind kind;

    while ((kind = lex_token(&cursor, limit)) == TOKEN_SPACE || kind == TOKEN_COMMENT)
        continue;
    if (stays_on_line(unit, span.last, kind != TOKEN_NEWLINE))
        insert_after(unit, span.last, format(unit->arena, " %s", text));
    else
        insert_lines(unit, kind == TOKEN_NEWLINE ? (uint32_t)(cursor - source->bytes.data) : end,
                     format(unit->arena, "%.*s%s\n", STR_ARG(indent), text));
}

/* Only the `const` of the variable itself goes. */
static const char *declare_before(Unit *unit, Span head)
{
    const Source *source = unit->source;
    Buffer text = {.arena = unit->arena};
    TokenId own = head.last;

    while (own > head.first && !token_is(source, own - 1, "*"))
        own--;
    if (own > head.first)
        buffer_add_text(&text, edited_text(unit, (Span){head.first, own - 1}));
    for (TokenId id = own; id <= head.last; id++)
        if (!token_is(source, id, "const"))
            buffer_format(&text, "%s%s",
                          unit->settings->single_source
                              ? str_copy(unit->arena, token_text(source, id))
                              : edited_text(unit, (Span){id, id}),
                          id < head.last ? " " : "; ");
    respell_tokens(unit, head, str_copy(unit->arena, token_text(source, head.last)));
    return text.data;
}

static void add_turns(Unit *unit, Mends all, const Mend *turns)
{
    Buffer start = {.arena = unit->arena};

    vec_each (mend, &all)
        if (mend->kind == MEND_DECLARATION && mend->block == turns->block &&
            mend->span.first >= turns->span.first && mend->span.last <= turns->span.last)
            buffer_add_text(&start, declare_before(unit, mend->span));
    buffer_format(&start, "CU2HIP_BEGIN_TURNS(%d);", turns->lanes);
    add_before(unit, turns->span, start.data);
    add_after(unit, turns->span, "CU2HIP_END_TURNS();");
}

static int compare_tokens(TokenId a, TokenId b)
{
    return (a > b) - (a < b);
}

/* Inner blocks come first, since a later insertion goes outside the earlier ones. */
static int compare_mends(const void *left, const void *right)
{
    const Mend *a = left, *b = right;

    if (a->block != b->block)
        return compare_tokens(b->block, a->block);
    if (a->kind != b->kind)
        return (int)b->kind - (int)a->kind;
    if (a->span.first != b->span.first)
        return compare_tokens(a->span.first, b->span.first);
    return compare_tokens(a->span.last, b->span.last);
}

/* Instances and launches find the same mends, or ones that overlap. */
static Mends merged(Unit *unit, Mends found)
{
    Mends kept = {0};

    vec_sort(&found, compare_mends);
    vec_each (mend, &found) {
        Mend *last = kept.count ? vec_last(&kept) : NULL;

        if (mend->span.last + 1 >= unit->source->tokens.count) /* The file has changed. */
            continue;
        if (!last || last->block != mend->block || last->kind != mend->kind ||
            last->span.last < mend->span.first) {
            vec_push(unit->arena, &kept, *mend);
            continue;
        }
        last->span.last = mend->span.last > last->span.last ? mend->span.last : last->span.last;
        last->lanes = mend->lanes > last->lanes ? mend->lanes : last->lanes;
    }
    return kept;
}

void mark_turns(Unit *unit)
{
    Mends mends =
        unit->file->verdict && !unit->outer ? merged(unit, unit->file->verdict->mends) : (Mends){0};

    vec_each (mend, &mends) {
        if (mend->kind == MEND_TURNS) {
            add_turns(unit, mends, mend);
            need_header(unit, mend->block, "turns.h");
        }
    }
}
