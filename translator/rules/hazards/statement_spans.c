/* Finds the tokens of statements, so that marks can be put around them. */
#include "rules/hazards/sections.h"

#include "syntax/instances.h"

bool can_edit(Flow *flow, const Nest *nest)
{
    const ProjectFile *file = nest->frame->function->file;

    if (!nest->block || !nest->statement->start || (file->is_context && !file->is_neighbour) ||
        file->is_excluded)
        return false;

    const Source *source = source_of(flow->unit, file);

    if (nest->statement->start >= source->tokens.count)
        return false;

    const Token *start = token_at(source, nest->statement->start);

    return !start->directive && !file->branches.items[start->branch].is_ported &&
           partner_of(source, nest->block->site) > nest->statement->start;
}

static TokenId start_in_block(const Source *source, const Node *block, const Node *statement)
{
    return start_of_use(source, next_token(source, block->site), statement->start);
}

static bool is_line_of(const Source *source, TokenId id, DirectiveKind kind, uint32_t branch)
{
    return directive_of(source, id)->kind == kind && token_at(source, id)->branch == branch;
}

static Span with_whole_branches(const Source *source, Span span)
{
    uint32_t common = token_at(source, span.first)->branch;

    while (!branch_is_within(source, token_at(source, span.last)->branch, common))
        common = source->branches.items[common].parent;
    if (token_at(source, span.first)->branch != common) {
        while (span.first > 1 && !is_line_of(source, span.first, DIRECTIVE_IF, common))
            span.first--;
        span.first = directive_of(source, span.first)->span.first;
    }
    if (token_at(source, span.last)->branch != common) {
        while (span.last + 1 < source->tokens.count &&
               !is_line_of(source, span.last, DIRECTIVE_ENDIF, common))
            span.last++;
        span.last = directive_of(source, span.last)->span.last;
    }
    return span;
}

/* A statement ends where the next begins, and one macro may give several. */
Span span_of_statements(Flow *flow, const Nest *first, const Node *last)
{
    const ProjectFile *file = first->frame->function->file;
    const Source *source = source_of(flow->unit, file);
    const Node *block = first->block, *next = last->next;
    TokenId last_start = start_in_block(source, block, last);

    while (next && (start_in_block(source, block, next) <= last_start ||
                    token_is(source, next->start, ";")))
        next = next->next;

    Span span = {start_in_block(source, block, first->statement),
                 previous_token(source, next ? start_in_block(source, block, next)
                                             : partner_of(source, block->site))};

    while (span.last > last_start && is_dead_on_device(file, token_at(source, span.last)))
        span.last = previous_token(source, span.last);
    while (directive_of(source, span.first - 1)->kind == DIRECTIVE_PRAGMA)
        span.first = directive_of(source, span.first - 1)->span.first;
    return with_whole_branches(source, span);
}
