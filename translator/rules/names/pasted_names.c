/* Names that a macro pastes together, as `cuda##name` does. Each use of such a macro is expanded.
 * Where one new prefix serves every use, the macro gets it; otherwise the names get aliases. */
#include "rules/rules.h"

typedef struct {
    TokenId use;
    const Macro *macro;
    Str name;
    const NameRow *row; /* NULL for a name of the project's. */
    bool is_settled;
} Pasted;
typedef VEC(Pasted) PastedNames;

static const NameRow *row_of_piece(Unit *unit, TokenId use, Pieces pieces, const Piece *piece)
{
    const NameRow *row = find_name_row(piece->text);
    Viewpoint from = viewpoint_at(unit, use);

    if (!row || (piece > pieces.items && str_is_one_of(piece[-1].text, ". ->")) ||
        find_macro(&from, piece->text, NULL))
        return NULL;
    for (const Declaration *declared = map_get(&unit->project->declarations, piece->text); declared;
         declared = declared->same_name)
        if (declared->hides_cuda_name && files_share_unit(declared->file, unit->file))
            return NULL;
    return row;
}

static bool comes_through(Pieces pieces, TokenId argument)
{
    vec_each (piece, &pieces)
        if (piece->origin == argument)
            return true;
    return false;
}

/* An argument that is part of a pasted name keeps its spelling, or that name would change. */
static void keep_pasted_arguments(Unit *unit, Span use, Pieces pieces, Str pasted)
{
    for (TokenId id = use.first + 1; id <= use.last; id++) {
        Str text = token_text(unit->source, id);
        const NameRow *row = is_claimed(unit, id) ? NULL : cuda_name_at(unit, id);

        if (!row || !memmem(pasted.data, pasted.length, text.data, text.length))
            continue;
        claim_token(unit, id);
        if (comes_through(pieces, id))
            apply_name_row(unit, id, row);
    }
}

static void find_pasted_names(Unit *unit, Span use, const Viewpoint *from, PastedNames *found)
{
    Pieces pieces;

    if (!expand_macros(unit->arena, from, pieces_of_span(unit->arena, unit->source, use), &pieces))
        return;
    vec_each (piece, &pieces) {
        if (!piece->pasted_in || piece->kind != TOKEN_IDENTIFIER)
            continue;
        keep_pasted_arguments(unit, use, pieces, piece->text);
        vec_push(unit->arena, found,
                 (Pasted){.use = use.first,
                          .macro = piece->pasted_in,
                          .name = piece->text,
                          .row = row_of_piece(unit, use.first, pieces, piece)});
    }
}

/* Each definition that some build may choose is tried. Gives the use's last token. */
static TokenId expand_use(Unit *unit, TokenId name, PastedNames *found)
{
    const Source *source = unit->source;
    TokenId open = next_token(source, name);
    Span use = {name, token_is(source, open, "(") && partner_of(source, open)
                          ? partner_of(source, open)
                          : name};
    Viewpoint from = viewpoint_at(unit, name);
    Macros candidates = candidate_macros(unit->arena, &from, token_text(source, name));

    vec_each (macro, &candidates) {
        from.preferred = *macro;
        if ((*macro)->file && !(*macro)->file->branches.items[(*macro)->branch].is_ported)
            find_pasted_names(unit, use, &from, found);
    }
    return use.last;
}

/* What the prefix becomes in this name; NULL if the name changes elsewhere too. */
static const char *new_prefix(Unit *unit, const Pasted *pasted, Str prefix)
{
    const char *rest = pasted->name.data + prefix.length;
    Str name =
        pasted->row && pasted->row->replacement ? str(pasted->row->replacement) : pasted->name;

    if (!str_ends_with(name, rest))
        return NULL;
    return str_copy(unit->arena, str_slice(name, 0, name.length - strlen(rest)));
}

static bool has_prefix(const Pasted *pasted, Str prefix)
{
    return pasted->name.length >= prefix.length &&
           str_equal(str_slice(pasted->name, 0, prefix.length), prefix);
}

/* The names that one #define has pasted. */
typedef VEC(Pasted *) Products;

static void rewrite_prefix(Unit *unit, TokenId token, Products products)
{
    Str prefix = token_text(unit->source, token);
    const char *agreed = NULL;

    vec_each (pasted, &products) {
        if (!has_prefix(*pasted, prefix))
            continue;

        const char *wanted = new_prefix(unit, *pasted, prefix);

        if (!wanted || (agreed && strcmp(agreed, wanted) != 0))
            return;
        agreed = wanted;
    }
    if (!agreed || str_is(prefix, agreed))
        return;
    replace_tokens(unit, (Span){token, token}, agreed);
    vec_each (pasted, &products)
        (*pasted)->is_settled |= has_prefix(*pasted, prefix);
}

static void rewrite_prefixes(Unit *unit, PastedNames *found)
{
    const Source *source = unit->source;
    Products *by_directive = arena_new(unit->arena, Products, source->directives.count);

    vec_each (pasted, found) {
        if (pasted->macro->file != unit->file)
            continue;

        const Token *name = token_at(source, token_at_offset(source, pasted->macro->offset));

        vec_push(unit->arena, &by_directive[name->directive], pasted);
    }
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (in_macro_body(source, id) && is_identifier(source, id) &&
            token_is(source, id + 1, "##") && !token_is(source, id - 1, "##") &&
            !is_macro_parameter(source, id))
            rewrite_prefix(unit, id, by_directive[token_at(source, id)->directive]);
}

void rewrite_pasted_names(Unit *unit)
{
    const Source *source = unit->source;
    PastedNames found = {0};

    for (TokenId id = 1; unit->project->pasting_macros.count && id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->kind == TOKEN_IDENTIFIER && !token->directive &&
            map_get_hashed(&unit->project->pasting_macros, token->text, token->hash) &&
            !is_ported(unit, id))
            id = expand_use(unit, id, &found);
    }
    /* A header's macros have uses that this file does not show. */
    if (found.count && unit->file->kind != FILE_HEADER && unit->file->reached_by.count == 1 &&
        !unit->outer && !unit->settings->single_source)
        rewrite_prefixes(unit, &found);
    vec_each (pasted, &found) {
        if (!pasted->row)
            continue;

        NameRow unchanged = *pasted->row;

        unchanged.cuda = unchanged.replacement ? unchanged.replacement : unchanged.cuda;
        apply_name_row(unit, pasted->use, pasted->is_settled ? &unchanged : pasted->row);
    }
}
