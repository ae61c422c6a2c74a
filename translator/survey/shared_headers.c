#include "survey/shared_headers.h"

#include "tables/templates.h"

static bool is_unconditional(const ProjectFile *file, uint32_t branch)
{
    const BranchFacts *facts = &file->branches.items[branch];

    return !branch || (!facts->parent && !facts->previous && strcmp(facts->condition, "1") == 0);
}

static bool uses_cuda(const Source *source, TokenId id)
{
    const Token *token = token_at(source, id);
    const Directive *line = directive_of(source, id);

    if (line->kind == DIRECTIVE_INCLUDE && id == line->span.first + 2 && token->text.length > 2) {
        Str name = str_slice(token->text, 1, token->text.length - 1);
        const IncludeRow *row = token->text.data[0] == '<' ? find_include_row(name) : NULL;

        return (row && row->replacements) || str_ends_with(name, ALIAS_HEADER);
    }
    if (token->kind != TOKEN_IDENTIFIER || !str_starts_with(token->text, "cuda") ||
        (token->directive && !in_macro_body(source, id)))
        return false;

    const NameRow *row = first_name_row(token->text, token->hash);

    return row && row->replacement && !row->qualifier;
}

void note_first_cuda_use(ProjectFile *file, const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count && !file->first_cuda_use; id++)
        if (is_unconditional(file, token_at(source, id)->branch) && uses_cuda(source, id))
            file->first_cuda_use = id;
}

bool brings_alias_header(const ProjectFile *file)
{
    return file->kind == FILE_HEADER && file->first_cuda_use && !file->is_context &&
           !file->is_excluded && !file->is_fragment;
}
